"""Turns the clauses of one hand into events."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from floorcall.grammar.notation.amounts import last_amount
from floorcall.grammar.notation.cards import cards_of, down_and_up
from floorcall.grammar.notation.draws import Draws
from floorcall.grammar.notation.scanner import Clause
from floorcall.grammar.notation.spelling import MisreadError
from floorcall.grammar.notation.streets import not_in_game, ordinal_in, street_of
from floorcall.model import events as e
from floorcall.model.cards import UNSEEN
from floorcall.model.events import Event, Forced, Measure, Span
from floorcall.model.games import Family, Game
from floorcall.model.money import Amount

BETTING = (
    e.BringIn,
    e.Fold,
    e.Check,
    e.Call,
    e.Bet,
    e.Raise,
    e.AllIn,
    e.EveryoneChecks,
    e.EveryoneCalls,
    e.EveryoneFolds,
)
_FORCED = {
    "ANTES": Forced.ANTE,
    "AN_ANTE": Forced.ANTE,
    "STRADDLES": Forced.STRADDLE,
    "A_STRADDLE": Forced.STRADDLE,
    **{kind.name: kind for kind in Forced},
}
_BARE_EVENTS = {
    "showdown": e.Showdown,
    "passed_out": e.PassedOut,
    "cancelled": e.Cancelled,
    "reshuffle": e.Reshuffle,
    "everyone_checks": e.EveryoneChecks,
    "everyone_calls": e.EveryoneCalls,
}


class Said(NamedTuple):
    """A clause, where it stands, and whom it is about."""

    clause: Clause
    line: int
    players: Sequence[str]
    continues: bool
    """It takes its players from the clause before."""

    @property
    def at(self) -> Span:
        words = self.clause.words
        marked = self.clause.every("MONEY")[-1:] or self.clause.every("CARDS", "CARD_LIST", "COUNT") or words
        return Span(self.line, marked[0].start, marked[-1].end)


class Transcript:
    def __init__(self, game: Game, chip: Amount, seated: Sequence[str]) -> None:
        self.events: list[Event] = []
        self.game = game
        self._chip = chip
        self._seated = seated
        self._draws = Draws(self.events, game)
        self._follows_and = False
        self._is_paid = False

    def add(self, said: Said) -> None:
        kind = said.clause.kind
        if kind in _PLAYER_EVENTS:
            for player in said.players:
                self._append(_PLAYER_EVENTS[kind](self, said, player))
        elif kind in _BARE_EVENTS:
            self._append([_BARE_EVENTS[kind](said.at)])
        else:
            self._append(self._table_events(said))
        self._follows_and = said.clause.ends_in_and

    def _append(self, events: Iterable[Event]) -> None:
        for event in events:
            if isinstance(event, (*BETTING, e.Street)):
                self._draws.close()
            if self._is_paid and isinstance(event, e.Check | e.Bet | e.Raise | e.EveryoneChecks):
                raise MisreadError(
                    "the pot has been paid, so this seems to be a new hand: put “Hand” before it"
                )
            self._is_paid |= isinstance(event, e.Award)
            self.events.append(event)

    def _table_events(self, said: Said) -> Iterable[Event]:
        clause, at, amount = said.clause, said.at, last_amount(said.clause)
        match clause.kind:
            case "street" | "numbered_street" | "board" | "draw_heading":
                return [street_of(clause, at, self.game, self.events)]
            case "everyone_folds":
                return [e.EveryoneFolds(at, clause["NAME"].typed if "NAME" in clause else None)]
            case "everyone_antes":
                return [e.Post(at, player, Forced.ANTE, amount) for player in self._seated]
            case "house_takes":
                return [e.HouseTakes(at, amount or 0, bool(clause.every("JACKPOT", "FOR_JACKPOT")))]
            case "house_adds":
                return [e.HouseAdds(at, amount or 0)]
            case "stated_pot":
                return [e.StatedPot(at, amount or 0)]
            case "winner":
                return self._award(said._replace(players=[clause["NAME"].typed]), clause["NAME"].typed)
            case "returned":
                return [e.Refund(at, clause["NAME"].typed, amount)]
            case "after_the_draw" if not self._has_just_drawn():
                return [e.Street(at, None)]
        return ()

    def _has_just_drawn(self) -> bool:
        turning_points = (
            event for event in self.events[::-1] if isinstance(event, (*BETTING, e.Street, e.Draw))
        )
        return isinstance(next(turning_points, None), e.Street | e.Draw)

    def _just_before(self, said: Said) -> Event | None:
        """The same player's previous event, where this clause goes on from it."""
        return self.events[-1] if said.continues and len(said.players) == 1 and self.events else None

    def _post(self, said: Said, player: str) -> Iterable[Event]:
        clause = said.clause
        kind = next((_FORCED[word.terminal] for word in clause.every(*_FORCED)), Forced.BLIND)
        measure = Measure.TOTAL if "TO" in clause else Measure.ADDED
        yield e.Post(said.at, player, kind, last_amount(clause), measure, "ALL_IN" in clause)

    def _bet(self, said: Said, player: str) -> Iterable[Event]:
        clause = said.clause
        if "COMPLETES" in clause and "TO" not in clause and self.game.family is not Family.STUD:
            return self._call(said, player)
        if clause.every("MORE", "BY"):
            return self._raise(said, player)
        return [e.Bet(said.at, player, last_amount(clause), "ALL_IN" in clause, _is_pot_sized(clause))]

    def _call(self, said: Said, player: str) -> Iterable[Event]:
        clause = said.clause
        measure = Measure.ADDED if "MORE" in clause else Measure.UNSTATED
        yield e.Call(said.at, player, last_amount(clause), measure, "ALL_IN" in clause)

    def _raise(self, said: Said, player: str) -> Iterable[Event]:
        clause, amount = said.clause, last_amount(said.clause)
        # "Sees 10c and raises 10c" is one action, and what follows the call is the increase.
        before = self._just_before(said)
        after_call = before if isinstance(before, e.Call) else None
        if after_call:
            self.events.pop()
        if clause.every("TO", "MAKES_IT", "TOTAL"):
            measure = Measure.TOTAL
        elif clause.every("BY", "MORE") or after_call:
            measure = Measure.BY
        else:
            measure = Measure.UNSTATED
        if "ALL_IN" in clause and "FOR" in clause and measure is Measure.UNSTATED:
            return [e.AllIn(said.at, player, amount)]
        seen = after_call.amount if after_call else None
        return [e.Raise(said.at, player, amount, measure, "ALL_IN" in clause, _is_pot_sized(clause), seen)]

    def _all_in(self, said: Said, player: str) -> Iterable[Event]:
        clause, amount, before = said.clause, last_amount(said.clause), self._just_before(said)
        if not isinstance(before, e.Post | e.BringIn | e.Call | e.Bet | e.Raise):
            measure = Measure.TOTAL if clause.every("TO", "TOTAL") else Measure.UNSTATED
            return [e.AllIn(said.at, player, amount, measure)]
        if amount is None or amount == before.amount:
            self.events[-1] = replace(before, all_in=True)
        elif before.amount is not None:
            raise MisreadError(f"{player}'s action names two amounts: keep one of them")
        elif isinstance(before, e.Raise):
            self.events[-1] = e.AllIn(said.at, player, amount)
        else:
            self.events[-1] = replace(before, at=said.at, amount=amount, all_in=True)
        return ()

    def _holds(self, said: Said, player: str) -> Iterable[Event]:
        cards = cards_of(said.clause)
        if not cards:
            return
        if self.game.family is not Family.STUD:
            # "Ana has K K" names the cards that matter. A hand just one card short is a misdeal.
            untold = self.game.hand_size - len(cards) if self.game.family is Family.DRAW else 0
            yield e.Holds(said.at, player, cards + (UNSEEN,) * untold * (untold > 1))
            return
        down, up = down_and_up(said.clause)
        if down and (up or len(down) < 3):
            yield e.Holds(said.at, player, down, up)
        elif len(cards) == 1:
            yield e.Holds(said.at, player, (UNSEEN, UNSEEN), cards)
        else:
            yield e.Holds(said.at, player, cards[:2] + cards[6:], cards[2:6])

    def _gets(self, said: Said, player: str) -> Iterable[Event]:
        cards = cards_of(said.clause)
        if self._draws.is_open(player):
            return self._draw(said, player)
        has_bet = any(isinstance(event, BETTING) for event in self.events)
        if self.game.family is Family.STUD and has_bet:
            return [e.Receives(said.at, player, *down_and_up(said.clause, may_be_one=True))]
        if has_bet and self.game.family is Family.DRAW and len(cards) < self.game.hand_size:
            return self._draw(said, player)
        return self._holds(said, player)

    def _draw(self, said: Said, player: str) -> Iterable[Event]:
        if self.game.family is not Family.DRAW:
            raise not_in_game(said.clause, self.game)
        self._draws.take(said.clause, said.at, player)
        return ()

    def _show(self, said: Said, player: str) -> Iterable[Event]:
        yield e.Show(said.at, player, cards_of(said.clause), "OPENERS" in said.clause)

    def _award(self, said: Said, player: str) -> Iterable[Event]:
        clause = said.clause
        if len(clause.every("MONEY")) > 1:
            raise MisreadError(f"{player}'s winnings name two amounts: keep one of them")
        side_pot = clause.get("SIDE_POT")
        pot = e.PotName.SIDE if side_pot else e.PotName.MAIN if "MAIN_POT" in clause else None
        half = e.Half.HIGH if "HIGH" in clause else e.Half.LOW if "LOW" in clause else None
        number = ordinal_in(side_pot.text) if side_pot else None
        if not clause.every("WINS", "SPLITS", "NAME"):
            index = self._last_award(player, clause)
            before = self.events[index]
            # In "wins $33 (main pot)", the last words only say what the money was.
            if isinstance(before, e.Award) and not (self._follows_and or "MONEY" in clause):
                labelled = replace(before, pot=before.pot or pot, half=before.half or half)
                if labelled != before and not (pot and before.pot) and not (half and before.half):
                    self.events[index] = replace(labelled, side_pot_number=before.side_pot_number or number)
                    return
        if cards := cards_of(clause):
            shown = any(isinstance(event, e.Show) and event.player == player for event in self.events)
            yield e.Holds(said.at, player, cards) if shown else e.Show(said.at, player, cards)
        winners = list(dict.fromkeys([*said.players, *(word.typed for word in clause.every("NAME"))]))
        amount = last_amount(clause)
        if amount is not None and len(winners) > 1 and "EACH" not in clause:
            # Who gets an odd chip is for the referee to say, so only an even split has amounts to check.
            amount = None if amount % (len(winners) * self._chip) else amount // len(winners)
        partners = winners[len(said.players) :] if player == said.players[-1] else []
        for winner in (player, *partners):
            yield e.Award(said.at, winner, amount, pot, number, half, len(winners) > 1 or "SPLITS" in clause)

    def _last_award(self, player: str, clause: Clause) -> int:
        for index in reversed(range(len(self.events))):
            if not isinstance(event := self.events[index], e.Award):
                break
            if event.player == player:
                return index
        raise MisreadError(f"expected “wins” before “{clause.words[0].typed}”")

    def _side_payment(self, said: Said, player: str) -> Iterable[Event]:
        amount = last_amount(said.clause) or 0
        yield e.SidePayment(said.at, player, -amount if "PAYS" in said.clause else amount)
        for word in said.clause.every("NAME"):
            if "PAYS" in said.clause and word.start > said.clause["PAYS"].start:
                yield e.SidePayment(said.at, word.typed, amount)


def _is_pot_sized(clause: Clause) -> bool:
    return bool(clause.every("POT_SIZED", "POTS", "RE_POTS")) and "MONEY" not in clause


_PLAYER_EVENTS: dict[str, Callable[[Transcript, Said, str], Iterable[Event]]] = {
    "post": Transcript._post,
    "brings_in": lambda _, said, player: [
        e.BringIn(said.at, player, last_amount(said.clause), "ALL_IN" in said.clause)
    ],
    "check": lambda _, said, player: [e.Check(said.at, player)],
    "fold": lambda hand, said, player: [*hand._holds(said, player), e.Fold(said.at, player)],
    "bet": Transcript._bet,
    "call": Transcript._call,
    "raise": Transcript._raise,
    "all_in": Transcript._all_in,
    "declares_open": lambda _, said, player: [e.DeclaresOpen(said.at, player)],
    "holds": Transcript._holds,
    "gets": Transcript._gets,
    "stands_pat": Transcript._draw,
    "discards": Transcript._draw,
    "draws": Transcript._draw,
    "draws_to": Transcript._draw,
    "keeps": Transcript._draw,
    "loses": Transcript._holds,
    "show": Transcript._show,
    "muck": lambda hand, said, player: [*hand._holds(said, player), e.Muck(said.at, player)],
    "award": Transcript._award,
    "refund": lambda _, said, player: [e.Refund(said.at, player, last_amount(said.clause))],
    "side_payment": Transcript._side_payment,
    "insured": lambda _, said, player: [e.CashOut(said.at, player, last_amount(said.clause) or 0)],
}
PLAYER_ACTIONS = frozenset(_PLAYER_EVENTS)
