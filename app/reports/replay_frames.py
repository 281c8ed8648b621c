"""The table as it stood after each step of a hand, for the replayer."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct, field

from floorcall.model.cards import UNSEEN, Cards
from floorcall.model.events import AddsChips, Award, Forced, Holds, HouseAdds, PassedOut, Receives, Street
from floorcall.model.findings import Finding
from floorcall.model.games import Family
from floorcall.model.money import Amount
from floorcall.model.ruling import Action, Move, PlayerResult, Ruling
from floorcall.reports import narration

_LAST_STUD_STREET = 4


class Place(Struct, frozen=True):
    """One seat at one moment."""

    player: str
    stack: Amount | None
    bet: Amount
    cards: Cards
    status: str
    """The player's last move in this round, in a word or two."""
    folded: bool
    net: Amount | None
    """Once the hand is over."""


class Moment(Struct, kw_only=True):
    street: str
    told: list[str]
    lines: list[int]
    """Where the record says so."""
    places: list[Place]
    boards: list[Cards]
    pots: list[Amount]
    """What lies in the middle, without the bets still in front of the players."""
    actor: str | None = None
    choices: str = ""
    findings: list[Finding] = field(default_factory=list)

    @property
    def total_pot(self) -> Amount:
        return sum(self.pots) + sum(place.bet for place in self.places)


def moments(ruling: Ruling) -> list[Moment]:
    """Every finding is on exactly one of them. A card is face up while it is known to be held."""
    replay = _Replay(ruling)
    steps = [*replay.play(), (None, replay.ending())]
    for finding in ruling.findings:
        exact = (
            m for action, m in steps if action and (action.at, action.player) == (finding.at, finding.player)
        )
        place = replay.order(finding.at.line)
        on_its_line = (m for _, m in reversed(steps) if finding.at.line in m.lines)
        later = (m for _, m in steps if any(replay.order(line) >= place for line in m.lines))
        moment = next(exact, None) or next(on_its_line, None) or next(later, steps[-1][1])
        moment.findings.append(finding)
    return [moment for _, moment in steps]


class _Replay:
    def __init__(self, ruling: Ruling) -> None:
        self._ruling, self._hand = ruling, ruling.hand
        self._street = 0
        self._line = self._hand.line
        self._pot = self._hand.carried_in
        self._spent: Counter[str] = Counter()
        self._drawn: Counter[str] = Counter()
        self._draws = Counter(action.player for action in ruling.actions if action.move is Move.DRAW)
        self._bets: dict[str, Amount] = {}
        self._last_moves: dict[str, str] = {}
        self._folded: set[str] = set()
        self._all_in: set[str] = set()
        self._shown: set[str] = set()

    def order(self, line: int) -> int:
        """Rises as the hand goes on. A Poker Now log runs from the bottom up."""
        return line if self._hand.last_line >= self._hand.line else -line

    def play(self) -> Iterator[tuple[Action | None, Moment]]:
        yield None, self._moment(["The hand begins."], [self._hand.line])
        for (street, forced), run in groupby(self._ruling.actions, lambda a: (a.street, a.move is Move.POST)):
            yield from self._streets_up_to(street)
            actions = list(run)
            for step in [actions] if forced else [[action] for action in actions]:
                yield step[-1], self._take(step)
        yield from self._streets_up_to(self._ruling.last_street)

    def ending(self) -> Moment:
        ruling, events = self._ruling, self._hand.events
        lines = [event.at.line for event in events if isinstance(event, Award | PassedOut)]
        self._line = self._hand.last_line
        self._shown |= {result.player for result in ruling.players if result.at_showdown}
        self._bets, self._last_moves = {}, {}
        moment = self._moment(narration.pot_lines(ruling), lines or [self._line], over=ruling.decided)
        moment.street = "The result"
        moment.pots = [pot.amount for pot in ruling.pots] or [ruling.pot]
        moment.boards = list(ruling.boards)
        return moment

    def _streets_up_to(self, last: int) -> Iterator[tuple[None, Moment]]:
        while self._street < last:
            self._street += 1
            self._bets, self._last_moves = {}, {}
            game = self._hand.game
            name = game.rounds[self._street]
            text = f"The {name} is dealt." if game.board else f"{name.capitalize()} is dealt."
            yield None, self._moment(["The draw." if game.family is Family.DRAW else text], self._headings())

    def _headings(self) -> list[int]:
        lines, number = [], 0
        for event in self._hand.events:
            if isinstance(event, Street):
                number = number + (not event.board) if event.number is None else event.number
                lines += [event.at.line] if number == self._street else []
        return lines

    def _take(self, actions: list[Action]) -> Moment:
        for action in actions:
            name, move = action.player, action.move
            self._line = action.at.line
            self._pot += action.added
            self._spent[name] += action.added
            self._last_moves[name] = _in_brief(action)
            self._drawn[name] += move is Move.DRAW
            if action.added:
                self._bets[name] = action.total or (self._bets.get(name, 0) if action.added > 0 else 0)
                (self._all_in.add if action.all_in else self._all_in.discard)(name)
            if move in (Move.FOLD, Move.MUCK):
                self._folded.add(name)
            if move is Move.SHOW:
                self._shown.add(name)
        told = [f"{narration.action_text(self._ruling, action)}." for action in actions]
        moment = self._moment(told, [action.at.line for action in actions])
        if len(actions) == 1:
            moment.actor, moment.choices = actions[0].player, narration.choices_text(self._ruling, actions[0])
        return moment

    def _moment(self, told: list[str], lines: list[int], *, over: bool = False) -> Moment:
        game = self._hand.game
        dealt = sum(game.board[: self._street + 1]) if game.board else int(self._street == _LAST_STUD_STREET)
        so_far = [e for e in self._hand.events if self.order(e.at.line) <= self.order(self._line)]
        from_house = sum(event.amount for event in so_far if isinstance(event, HouseAdds))
        stacks = {seat.player: seat.stack for seat in self._hand.seats}
        for event in so_far:
            if isinstance(event, AddsChips) and (stack := stacks.get(event.player)) is not None:
                stacks[event.player] = stack + event.amount
        return Moment(
            street=game.rounds[self._street].capitalize(),
            told=told,
            lines=lines,
            places=[self._place(result, stacks.get(result.player), over) for result in self._ruling.players],
            boards=list(dict.fromkeys(board[:dealt] for board in self._ruling.boards)),
            pots=[self._pot + from_house - sum(self._bets.values())],
        )

    def _place(self, result: PlayerResult, brought: Amount | None, over: bool) -> Place:
        name = result.player
        folded = name in self._folded
        status = "all in" if name in self._all_in and not over else self._last_moves.get(name, "")
        return Place(
            player=name,
            stack=None if brought is None else brought + (result.net if over else -self._spent[name]),
            bet=self._bets.get(name, 0),
            cards=self._cards(result),
            status=status,
            folded=folded,
            net=result.net if over else None,
        )

    def _cards(self, result: PlayerResult) -> Cards:
        game, name = self._hand.game, result.player
        known = result.cards
        if game.family is Family.STUD:
            street = min(self._street, result.last_street)
            if name not in self._shown:
                return self._stud_cards(result, street)
            return _padded(known, street + 3)
        if game.family is Family.DRAW and name not in self._shown:
            drawn, draws = self._drawn[name], self._draws[name]
            if not drawn and (draws or not self._street):
                known = result.dealt
            elif drawn < draws:
                known = ()
        return _padded(known, game.hand_size)

    def _stud_cards(self, result: PlayerResult, street: int) -> Cards:
        down: Cards = ()
        up: Cards = ()
        for event in self._hand.events:
            if isinstance(event, Holds) and event.player == result.player and event.up:
                down, up = event.down, event.up
            elif isinstance(event, Receives) and event.player == result.player:
                down, up = down + event.down, up + event.up
        if up and not set(down) - {UNSEEN}:
            down = tuple(card for card in result.cards if card not in up)
        down = _padded(down, 3)
        last = down[2:3] if street == _LAST_STUD_STREET and not any(self._ruling.boards) else ()
        return (*down[:2], *_padded(up, 4)[: street + 1], *last)


def _padded(cards: Cards, size: int) -> Cards:
    return cards + (UNSEEN,) * (size - len(cards))


def _in_brief(action: Action) -> str:
    if action.move is Move.DRAW:
        return f"drew {action.count}" if action.count else "pat"
    if action.move is Move.POST:
        return "" if action.forced is Forced.ANTE else str(action.forced or "")
    return "" if action.move in (Move.REFUND, Move.SHOW) else str(action.move)
