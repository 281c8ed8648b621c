"""What happened in a simulated hand, for the writers of each format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from floorcall.model.cards import Card
from floorcall.model.events import Forced
from floorcall.model.findings import Rule
from floorcall.model.games import Game
from floorcall.model.house_rules import HouseRules
from floorcall.model.money import Amount
from floorcall.model.ruling import Move
from floorcall.model.stakes import Stakes
from tools.simulation.styles import Style


class Setup(NamedTuple):
    """Hold'em or one-draw high, at fixed limit or no limit."""

    game: Game
    stakes: Stakes
    rules: HouseRules
    buy_in: Amount


@dataclass
class Player:
    name: str
    style: Style
    seat: int
    stack: Amount


@dataclass(eq=False)
class Contestant:
    """A player for the length of one hand."""

    name: str
    style: Style
    seat: int
    started_with: Amount
    dealt: list[Card]
    cards: list[Card]
    put_in: Amount = 0
    bet: Amount = 0
    won: Amount = 0
    folded_on: int | None = None
    has_shown: bool = False

    @property
    def stack(self) -> Amount:
        return self.started_with - self.put_in


class Step(NamedTuple):
    player: Contestant
    move: Move
    added: Amount = 0
    total: Amount = 0
    over: Amount = 0
    """The bet that a raise faced."""
    all_in: bool = False
    forced: Forced | None = None
    cards: tuple[Card, ...] = ()
    """Discarded or shown."""


class Payout(NamedTuple):
    player: Contestant
    amount: Amount
    pot: int
    """The main pot is 0."""


@dataclass
class Played:
    setup: Setup
    contestants: list[Contestant]
    """Clockwise from the dealer's left, the dealer last."""
    carried_in: Amount
    rounds: list[list[Step]] = field(default_factory=list)
    board: list[Card] = field(default_factory=list)
    showdown: list[Step] = field(default_factory=list)
    payouts: list[Payout] = field(default_factory=list)
    opener: Contestant | None = None
    rake: Amount = 0
    carried_out: Amount = 0
    fault: Rule | None = None
    """The rule that was broken on purpose."""

    @property
    def dealer(self) -> Contestant:
        return self.contestants[-1]

    @property
    def by_seat(self) -> list[Contestant]:
        return sorted(self.contestants, key=lambda player: player.seat)

    @property
    def live(self) -> list[Contestant]:
        return [player for player in self.contestants if player.folded_on is None]

    @property
    def pot(self) -> Amount:
        return self.carried_in + sum(player.put_in for player in self.contestants)

    @property
    def net(self) -> dict[str, Amount]:
        return {player.name: player.won - player.put_in for player in self.contestants}

    def board_on(self, street: int) -> tuple[list[Card], list[Card]]:
        """The community cards dealt before this street, and those dealt on it."""
        sizes = self.setup.game.board
        earlier = sum(sizes[:street])
        return self.board[:earlier], self.board[earlier : earlier + sizes[street]]

    def starting_at(self, first: Contestant) -> list[Contestant]:
        index = self.contestants.index(first)
        return self.contestants[index:] + self.contestants[:index]
