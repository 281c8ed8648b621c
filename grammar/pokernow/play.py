"""The events of one hand. The log and the export word them differently, but count chips the same way."""

from floorcall.model.cards import Cards
from floorcall.model.events import Award, Bet, Call, Event, Forced, Measure, Post, Raise, Span, Street
from floorcall.model.money import Amount

_POSTED_AS_TOTALS = (Forced.EXTRA_BLIND, Forced.STRADDLE)


class Play:
    """A ``total`` is all that the player has bet on the street. Poker Now gives one for calls too."""

    def __init__(self) -> None:
        self.events: list[Event] = []
        self.highest_bet: Amount = 0
        self.someone_all_in = False
        self.is_over = False

    def post(self, at: Span, player: str, kind: Forced, amount: Amount, all_in: bool) -> None:
        self._note(0 if kind is Forced.ANTE else amount, all_in)
        measure = Measure.TOTAL if kind in _POSTED_AS_TOTALS else Measure.ADDED
        self.events.append(Post(at, player, kind, amount, measure, all_in))

    def call(self, at: Span, player: str, total: Amount, all_in: bool) -> None:
        self._note(total, all_in)
        self.events.append(Call(at, player, total, Measure.TOTAL, all_in))

    def bet(self, at: Span, player: str, total: Amount, all_in: bool) -> None:
        self._note(total, all_in)
        self.events.append(Bet(at, player, total, all_in))

    def raise_to(self, at: Span, player: str, total: Amount, all_in: bool) -> None:
        # A raise is trimmed to what the opponents can match, and that may leave only a call.
        if total == self.highest_bet and (all_in or self.someone_all_in):
            self.call(at, player, total, all_in)
        else:
            self._note(total, all_in)
            self.events.append(Raise(at, player, total, Measure.TOTAL, all_in))

    def deal_street(self, at: Span, number: int, cards: Cards, board: int) -> None:
        self.highest_bet = 0
        self.events.append(Street(at, number, cards, board))

    def events_to_judge(self) -> tuple[Event, ...]:
        """A hand that is cut off loses its awards: half a payout would look like a wrong one."""
        if self.is_over:
            return tuple(self.events)
        return tuple(event for event in self.events if not isinstance(event, Award))

    def _note(self, total: Amount, all_in: bool) -> None:
        if total > self.highest_bet:
            self.highest_bet = total
        if all_in:
            self.someone_all_in = True
