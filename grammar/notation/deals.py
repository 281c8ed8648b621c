"""A hand while it is being read, and the passing of the deal from one hand to the next."""

from dataclasses import dataclass, field
from typing import NamedTuple

from floorcall.grammar.limits import PLAYERS
from floorcall.grammar.notation.actions import BETTING, Said, Transcript
from floorcall.grammar.notation.night import FORMAT_NAME
from floorcall.grammar.notation.players import Listed
from floorcall.grammar.notation.settings import Settings
from floorcall.grammar.notation.spelling import MisreadError, Roster, fold
from floorcall.grammar.notation.table import Table
from floorcall.model.events import AddsChips, Event, Fold, Span, StatedPot
from floorcall.model.money import Amount
from floorcall.model.records import Hand, Record, Seat


class Fault(NamedTuple):
    line: int
    message: str


class Button(NamedTuple):
    dealer: str | None
    """None where the deal just moves on."""
    deals_missed: int
    after_gap: bool


class Rotation:
    """What the text says of the deal. Who still has chips, and so deals next, is for the referee."""

    def __init__(self) -> None:
        self.number = 0
        self._is_first = True
        self._is_lost = False
        self._missed = 0
        self._missed_dealer: str | None = None
        """The dealer of the last hand, if that hand was unreadable and its dealer known."""
        self.stacks_are_lost = False

    def count(self, number: int | None) -> None:
        if number is not None and number != self.number + 1 and not self._is_first:
            self._is_lost = self.stacks_are_lost = True
        self.number = self.number + 1 if number is None else number

    def button(
        self, named: str | None, order: list[str], players: list[str], last_listed: str | None
    ) -> Button | None:
        """None if nobody can tell who deals."""
        if named is None and self._is_lost:
            return None
        if named is None and self._is_first:
            named = last_listed if last_listed in players else players[-1]
        elif named is None and self._missed_dealer in order:
            start = order.index(self._missed_dealer) + 1
            named = next(name for name in order[start:] + order[:start] if name in players)
        return Button(named, 0 if named else self._missed, self.stacks_are_lost)

    def pass_on(self, button: Button | None, *, was_read: bool) -> None:
        self._is_first = False
        self._is_lost = button is None
        self._missed = 0 if was_read else self._missed + 1
        self._missed_dealer = button.dealer if button and not was_read else None
        self.stacks_are_lost |= not was_read


@dataclass
class Deal:
    """Settings for the next hand alone gather here even before its Hand line."""

    settings: Settings = field(default_factory=Settings)
    line: int = 0
    last_line: int = 0
    number: str = ""
    corrects: str = ""
    carried_in: Amount = 0
    dealer: tuple[int, str] | None = None
    stacks: list[tuple[int, Listed]] = field(default_factory=list)
    """By line. An empty name stands for everyone."""
    own_players: list[str] | None = None
    fault: Fault | None = None
    waiting: list[Said] = field(default_factory=list)
    """Cards and posts written before the play begins, while settings may still change."""
    has_begun: bool = False
    transcript: Transcript | None = None
    seats: tuple[Seat, ...] = ()
    button: Button | None = None
    button_seat: int | None = None
    afterwards: list[Record] = field(default_factory=list)
    """Records of lines that stand after the hand's first action."""

    def fail(self, line: int, message: str) -> None:
        self.fault = self.fault or Fault(line, message)

    def begin(self, table: Table, rotation: Rotation) -> None:
        """Fixes who plays and by which settings. Whatever follows belongs to later hands."""
        if self.has_begun:
            return
        self.has_begun = True
        order = self.own_players or table.order
        players = self.own_players or table.present
        stacks = table.deal_to(players)
        self._check_settings(players)
        dealer = self._find(*self.dealer, table.roster) if self.dealer else None
        if players and (dealer or not self.dealer):
            self.button = rotation.button(
                dealer, order, players, None if self.own_players else table.last_listed
            )
        rotation.stacks_are_lost = False
        if self.button is None:
            self.fail(
                self.line,
                f"hand {self.number} needs a “Dealer:” line, as the deal before it is not known",
            )
        elif self.button.dealer in order:
            self.button_seat = order.index(self.button.dealer) + 1
        elif self.dealer:
            self.fail(self.dealer[0], f"{dealer} has no seat in this hand, and so cannot deal")
        for line, (name, stack) in self.stacks:
            for player in [self._find(line, name, table.roster)] if name else players:
                if player and stack:
                    stacks[player] = stack.amount
        self.seats = tuple(Seat(order.index(name) + 1, name, stacks.get(name)) for name in players)
        if self.settings.game and not self.fault:
            self.transcript = Transcript(self.settings.game, self.settings.stakes.chip, players)
        for said in self.waiting:
            self.add(said)

    def _check_settings(self, players: list[str]) -> None:
        hand = f"hand {self.number}"
        for key, line in self.settings.unread.items():
            self.fail(self.line, f"{hand} was not ruled, because “{key}:” on line {line} could not be read")
        if self.settings.game is None:
            reason = (
                "in dealer's choice each hand names its game"
                if self.settings.is_dealers_choice
                else "no game is named"
            )
            self.fail(self.line, f"{reason}: give {hand} a line such as “Game: jacks or better”")
        if len(players) < 2:
            self.fail(self.line, f"{hand} needs two players or more: list them, as in “Players: Ana, Bo”")
        if len(players) > PLAYERS.most:
            self.fail(self.line, PLAYERS.refusal)

    def _find(self, line: int, typed: str, roster: Roster) -> str | None:
        name = roster.find(typed)
        if name is None:
            self.fail(line, roster.stranger(typed))
        return name

    def add(self, said: Said) -> None:
        if self.transcript and not self.fault:
            try:
                self.transcript.add(said)
            except MisreadError as error:
                self.fail(said.line, str(error))

    def add_chips(self, at: Span, player: str, amount: Amount) -> None:
        if not self.has_begun:
            self.stacks = [
                (
                    line,
                    Listed(
                        name,
                        stack._replace(amount=stack.amount + amount)
                        if stack and fold(name) == fold(player)
                        else stack,
                    ),
                )
                for line, (name, stack) in self.stacks
            ]
        elif self.transcript and any(seat.player == player for seat in self.seats):
            events = self.transcript.events
            if not any(isinstance(event, Fold) and event.player == player for event in events):
                events.append(AddsChips(at, player, amount))

    def hand(self, file: str, roster: Roster) -> Hand | Fault:
        """Its id, session and currency wait for the end of the session."""
        settings = self.settings
        if self.fault or not (self.transcript and settings.game and self.button):
            return self.fault or Fault(self.line, "the hand could not be read")
        return Hand(
            id=self.corrects,
            number=self.number,
            file=file,
            line=self.line,
            last_line=self.last_line,
            format=FORMAT_NAME,
            game=settings.game,
            stakes=settings.stakes_for(settings.game),
            currency=settings.currency or "",
            rules=settings.rules,
            conventions=settings.conventions,
            seats=self.seats,
            button=self.button_seat,
            events=_within_play(self.transcript.events),
            time=settings.time,
            table=settings.table,
            tournament=settings.tournament,
            hero=settings.hero and roster.find(settings.hero),
            after_gap=self.button.after_gap,
            deals_missed=self.button.deals_missed,
            carried_in=self.carried_in,
        )


def _within_play(events: list[Event]) -> tuple[Event, ...]:
    """Money added after the last bet is between hands, and a pot stated before it is only a running total."""
    last_bet = max((index for index, event in enumerate(events) if isinstance(event, BETTING)), default=-1)
    return tuple(
        event
        for index, event in enumerate(events)
        if not isinstance(event, AddsChips if index > last_bet else StatedPot)
    )
