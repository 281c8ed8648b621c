"""What the text says of the deal. Who still has chips, and so deals next, is for the referee."""

from typing import NamedTuple

from floorcall.model.positions import dealer_by_position


class Button(NamedTuple):
    dealer: str | None
    """None where the deal just moves on."""
    deals_missed: int


class Rotation:
    def __init__(self) -> None:
        self.number = 0
        self.stacks_are_lost = False
        self._is_first = True
        self._is_lost = False
        self._missed = 0
        self._missed_dealer: str | None = None
        """The dealer of the last hand, if that hand was unreadable and its dealer known."""

    def count(self, number: int | None) -> None:
        if number is not None and number != self.number + 1 and not self._is_first:
            self._is_lost = self.stacks_are_lost = True
        self.number = self.number + 1 if number is None else number

    def unnamed(self, order: list[str], players: list[str], last_listed: str | None) -> Button | None:
        """The button of a hand with no Dealer line, or None if nobody can tell."""
        if self._is_lost or not players:
            return None
        if dealer := dealer_by_position(players):
            return Button(dealer, 0)
        if self._is_first:
            return Button(last_listed if last_listed in players else players[-1], 0)
        if self._missed_dealer in order:
            start = order.index(self._missed_dealer) + 1
            return Button(next(name for name in order[start:] + order[:start] if name in players), 0)
        return Button(None, self._missed)

    def pass_on(self, button: Button | None, *, was_read: bool) -> None:
        self._is_first = False
        self._is_lost = button is None
        self._missed = 0 if was_read else self._missed + 1
        self._missed_dealer = button.dealer if button and not was_read else None
        self.stacks_are_lost |= not was_read
