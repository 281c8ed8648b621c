"""Turns the clauses of one hand into events."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from floorcall.grammar.notation.amounts import last_amount, read_money
from floorcall.grammar.notation.cards import cards_of, down_and_up
from floorcall.grammar.notation.draws import Draws, with_kept_cards_held
from floorcall.grammar.notation.payouts import Awards, side_payments
from floorcall.grammar.notation.scanner import Clause
from floorcall.grammar.notation.spelling import MisreadError
from floorcall.grammar.notation.statements import Statement
from floorcall.grammar.notation.streets import street_of
from floorcall.model import events as e
from floorcall.model.cards import UNSEEN
from floorcall.model.events import Event, Forced, Measure
from floorcall.model.games import Family, Game
from floorcall.model.money import UNIT, Amount
from floorcall.model.stakes import Stakes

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
_FEWEST_BARE_CENTS = 5 * UNIT
"""Less than a nickel is more likely a bet over the limit."""
_ABOUT_BETS = {"post", "brings_in", "check", "fold", "bet", "call", "raise", "all_in", "declares_open"}
_ABOUT_THE_DRAW = {"stands_pat", "discards", "draws", "draws_to", "keeps"}
_ABOUT_CARDS = {"holds", "gets", "show", "muck", "loses", *_ABOUT_THE_DRAW}
_ABOUT_PAYOUTS = {"award", "refund", "side_payment", "insured"}
PLAYER_ACTIONS = _ABOUT_BETS | _ABOUT_CARDS | _ABOUT_PAYOUTS
"""The kinds of clause that begin with a player's name."""


class Transcript:
    """One hand's events so far. A clause adds events, or finishes one that an earlier clause began."""

    def __init__(self, game: Game, stakes: Stakes, seated: Sequence[str]) -> None:
        self.events: list[Event] = []
        self.game = game
        self.stakes = stakes
        self._seated = seated
        self._draws = Draws(self.events, game)
        self._awards = Awards(self.events, game, stakes.chip, seated)
        self._follows_and = False
        self._is_paid = False

    def add(self, statement: Statement) -> None:
        kind = statement.clause.kind
        if kind not in PLAYER_ACTIONS:
            self._append(self._table_events(statement))
        for player in statement.players:
            if kind in _ABOUT_BETS:
                self._append(self._betting_events(statement, player))
                if "HOLDING" in statement.clause:
                    # Before the wager, which a later clause may add to.
                    self.events[-1:-1] = self._holds(statement, player)
            elif kind in _ABOUT_CARDS:
                self._append(self._card_events(statement, player))
            else:
                self._append(self._payout_events(statement, player))
        self._follows_and = statement.clause.ends_in_and

    def finish(self) -> list[Event]:
        """Raises UnnamedSplitError."""
        return list(with_kept_cards_held(self._awards.finish(), self.game))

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

    def _table_events(self, statement: Statement) -> Iterable[Event]:
        clause, at, amount = statement.clause, statement.at, last_amount(statement.clause)
        match clause.kind:
            case "street" | "numbered_street" | "board" | "draw_heading":
                yield street_of(clause, at, self.game, self.events)
            case "after_the_draw" if not self._has_just_drawn():
                yield e.Street(at, None)
            case kind if kind in _BARE_EVENTS:
                yield _BARE_EVENTS[kind](at)
            case "everyone_folds":
                yield e.EveryoneFolds(at, clause["NAME"].typed if "NAME" in clause else None)
            case "everyone_antes":
                yield from (e.Post(at, player, Forced.ANTE, amount) for player in self._seated)
            case _:
                yield from self._pot_events(statement)

    def _pot_events(self, statement: Statement) -> Iterable[Event]:
        clause, at, amount = statement.clause, statement.at, last_amount(statement.clause)
        match clause.kind:
            case "house_takes":
                yield e.HouseTakes(at, amount or 0, clause.has_any("JACKPOT", "FOR_JACKPOT"))
            case "house_adds":
                yield e.HouseAdds(at, amount or 0)
            case "stated_pot":
                yield e.StatedPot(at, amount or 0)
            case "winner":
                winner = clause["NAME"].typed
                yield from self._awards.take(statement._replace(players=[winner]), winner)
            case "split_pot":
                self._awards.note_split(at)
            case "returned":
                yield e.Refund(at, clause["NAME"].typed, amount)

    def _betting_events(self, statement: Statement, player: str) -> Iterable[Event]:
        clause, at, amount = statement.clause, statement.at, last_amount(statement.clause)
        match clause.kind:
            case "post":
                yield from self._post(statement, player)
            case "brings_in":
                yield e.BringIn(at, player, amount, "ALL_IN" in clause)
            case "check":
                yield e.Check(at, player)
            case "fold":
                yield from self._holds(statement, player)
                yield e.Fold(at, player)
            case "bet":
                yield from self._bet(statement, player)
            case "call":
                yield from self._call(statement, player)
            case "raise":
                yield from self._raise(statement, player)
            case "all_in":
                yield from self._all_in(statement, player)
            case "declares_open":
                yield e.DeclaresOpen(at, player)

    def _card_events(self, statement: Statement, player: str) -> Iterable[Event]:
        clause, at = statement.clause, statement.at
        match clause.kind:
            case "holds" | "loses":
                yield from self._holds(statement, player)
            case "gets":
                yield from self._gets(statement, player)
            case kind if kind in _ABOUT_THE_DRAW:
                self._draws.take(clause, at, player)
            case "show":
                yield e.Show(at, player, cards_of(clause, expected=self.game.hand_size), "OPENERS" in clause)
            case "muck":
                yield from self._holds(statement, player)
                yield e.Muck(at, player)

    def _payout_events(self, statement: Statement, player: str) -> Iterable[Event]:
        clause, at, amount = statement.clause, statement.at, last_amount(statement.clause)
        match clause.kind:
            case "award" if clause.has_any("WINS", "SPLITS"):
                yield from self._awards.take(statement, player)
            case "award":
                yield from self._awards.take_further(statement, player, follows_and=self._follows_and)
            case "refund":
                yield e.Refund(at, player, amount)
            case "side_payment":
                yield from side_payments(statement, player)
            case "insured":
                yield e.CashOut(at, player, amount or 0)

    def _wagered(self, clause: Clause) -> Amount | None:
        """Where the limit is in cents, so is the last number of "sees 10c and raises another 10"."""
        words = clause.every("MONEY")
        if not words:
            return None
        money = read_money(words[-1].text)
        is_in_cents = 0 < self.stakes.high_bet < UNIT and money.is_bare and money.amount >= _FEWEST_BARE_CENTS
        return money.amount // 100 if is_in_cents and not money.amount % UNIT else money.amount

    def _has_just_drawn(self) -> bool:
        turning_points = (
            event for event in self.events[::-1] if isinstance(event, (*BETTING, e.Street, e.Draw))
        )
        return isinstance(next(turning_points, None), e.Street | e.Draw)

    def _just_before(self, statement: Statement) -> Event | None:
        """The same player's previous event, where this clause goes on from it."""
        goes_on = statement.continues and len(statement.players) == 1
        return self.events[-1] if goes_on and self.events else None

    def _post(self, statement: Statement, player: str) -> Iterable[Event]:
        clause = statement.clause
        kind = next((_FORCED[word.terminal] for word in clause.every(*_FORCED)), Forced.BLIND)
        measure = Measure.TOTAL if "TO" in clause else Measure.ADDED
        yield e.Post(statement.at, player, kind, last_amount(clause), measure, "ALL_IN" in clause)

    def _bet(self, statement: Statement, player: str) -> Iterable[Event]:
        clause = statement.clause
        if "COMPLETES" in clause and "TO" not in clause and self.game.family is not Family.STUD:
            return self._call(statement, player)
        if clause.has_any("MORE", "BY"):
            return self._raise(statement, player)
        return [e.Bet(statement.at, player, self._wagered(clause), "ALL_IN" in clause, _is_pot_sized(clause))]

    def _call(self, statement: Statement, player: str) -> Iterable[Event]:
        clause = statement.clause
        measure = Measure.ADDED if "MORE" in clause else Measure.UNSTATED
        yield e.Call(statement.at, player, self._wagered(clause), measure, "ALL_IN" in clause)

    def _raise(self, statement: Statement, player: str) -> Iterable[Event]:
        clause, amount = statement.clause, self._wagered(statement.clause)
        # "Sees 10c and raises 10c" is one action, and what follows the call is the increase.
        before = self._just_before(statement)
        after_call = before if isinstance(before, e.Call) else None
        if after_call:
            self.events.pop()
        if clause.has_any("TO", "MAKES_IT", "TOTAL"):
            measure = Measure.TOTAL
        elif clause.has_any("BY", "MORE") or after_call:
            measure = Measure.BY
        else:
            measure = Measure.UNSTATED
        all_in = "ALL_IN" in clause
        if all_in and "FOR" in clause and measure is Measure.UNSTATED:
            return [e.AllIn(statement.at, player, amount)]
        seen = after_call.amount if after_call else None
        return [e.Raise(statement.at, player, amount, measure, all_in, _is_pot_sized(clause), seen)]

    def _all_in(self, statement: Statement, player: str) -> Iterable[Event]:
        clause, amount, before = (
            statement.clause,
            self._wagered(statement.clause),
            self._just_before(statement),
        )
        if not isinstance(before, e.Post | e.BringIn | e.Call | e.Bet | e.Raise):
            measure = Measure.TOTAL if clause.has_any("TO", "TOTAL") else Measure.UNSTATED
            return [e.AllIn(statement.at, player, amount, measure)]
        if amount is None or amount == before.amount:
            self.events[-1] = replace(before, all_in=True)
        elif before.amount is not None:
            raise MisreadError(f"{player}'s action names two amounts: keep one of them")
        elif isinstance(before, e.Raise):
            self.events[-1] = e.AllIn(statement.at, player, amount)
        else:
            self.events[-1] = replace(before, at=statement.at, amount=amount, all_in=True)
        return ()

    def _holds(self, statement: Statement, player: str) -> Iterable[Event]:
        cards = cards_of(statement.clause, expected=self.game.hand_size)
        if not cards:
            return
        if self.game.family is not Family.STUD:
            # "Ana has K K" names the cards that matter. A hand just one card short is a misdeal.
            untold = self.game.hand_size - len(cards)
            if self.game.family is Family.DRAW and untold > 1:
                cards += (UNSEEN,) * untold
            yield e.Holds(statement.at, player, cards)
            return
        down, up = down_and_up(statement.clause)
        if down and (up or len(down) < 3):
            yield e.Holds(statement.at, player, down, up)
        elif len(cards) == 1:
            yield e.Holds(statement.at, player, (UNSEEN, UNSEEN), cards)
        else:
            yield e.Holds(statement.at, player, cards[:2] + cards[6:], cards[2:6])

    def _gets(self, statement: Statement, player: str) -> Iterable[Event]:
        """Cards that a player gets are the deal, a stud card or a draw, by where they stand."""
        clause, family = statement.clause, self.game.family
        has_bet = any(isinstance(event, BETTING) for event in self.events)
        is_part_of_a_hand = len(cards_of(clause)) < self.game.hand_size
        if family is Family.STUD and has_bet:
            yield e.Receives(statement.at, player, *down_and_up(clause, expected=1))
        elif self._draws.is_open(player) or (family is Family.DRAW and has_bet and is_part_of_a_hand):
            self._draws.take(clause, statement.at, player)
        else:
            yield from self._holds(statement, player)


def _is_pot_sized(clause: Clause) -> bool:
    return clause.has_any("POT_SIZED", "POTS", "RE_POTS") and "MONEY" not in clause
