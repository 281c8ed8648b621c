"""A source's lines by their numbers in the file as saved."""

from functools import cached_property

from floorcall.grammar.source import Source
from floorcall.model.records import Hand


class SourceLines:
    def __init__(self, source: Source) -> None:
        self._source = source

    @cached_property
    def _lines(self) -> list[str]:
        return self._source.text.split("\n")

    def line(self, number: int) -> str:
        index = number - self._source.first_line
        return self._lines[index] if 0 <= index < len(self._lines) else ""

    def of_hand(self, hand: Hand) -> list[tuple[int, str]]:
        """In the order of play, which in a Poker Now log is from the bottom up."""
        step = 1 if hand.last_line >= hand.line else -1
        numbered = ((number, self.line(number)) for number in range(hand.line, hand.last_line + step, step))
        return [(number, text) for number, text in numbered if text.strip()]
