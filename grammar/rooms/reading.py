"""Runs a room's handlers over the lines of one hand."""

from floorcall.grammar.errors import LineError
from floorcall.grammar.limits import LINES_IN_HAND
from floorcall.grammar.rooms import pasted
from floorcall.grammar.rooms.draft import Draft, Handlers
from floorcall.grammar.rooms.lines import Line
from floorcall.grammar.rooms.names import HandParser
from floorcall.grammar.rooms.splitting import Passage

_MOST_LINES_MENDED = 50


class HandError(Exception):
    """A hand that cannot be read. ``index`` counts from the first line of its passage."""

    def __init__(self, index: int, message: str) -> None:
        super().__init__(message)
        self.index = index


def read_hand(passage: Passage, parser: HandParser, handlers: Handlers) -> tuple[Draft, int]:
    """The hand, and how many of the passage's lines it takes up. Raises HandError."""
    for _ in range(_MOST_LINES_MENDED):
        try:
            return _read_lines(passage, parser, handlers)
        except HandError as error:
            if not pasted.mend(passage.lines, error.index, parser):
                raise
            parser = HandParser(parser.shapes, passage)
    return _read_lines(passage, parser, handlers)


def _read_lines(passage: Passage, parser: HandParser, handlers: Handlers) -> tuple[Draft, int]:
    hand, lines = Draft(blank_line_follows=passage.ends_with_blank_line), passage.lines
    for found in parser.quick_lines:
        try:
            line = found if isinstance(found, Line) else parser.parse(found)
            handlers[line.shape.kind](hand, line)
        except LineError as error:
            index = found.number - passage.first_line if isinstance(found, Line) else found
            if hand.paid and pasted.is_other_text(lines, index, parser):
                return hand, index
            raise HandError(index, str(error)) from None
    if len(lines) > LINES_IN_HAND.most:
        if not hand.paid:
            raise HandError(0, LINES_IN_HAND.refusal)
        return hand, LINES_IN_HAND.most
    last = passage.whole_lines
    if last < len(lines) and not _read_unended_line(hand, parser, handlers, last):
        return hand, last
    return hand, len(lines)


def _read_unended_line(hand: Draft, parser: HandParser, handlers: Handlers, index: int) -> bool:
    """A cut can turn "calls 100" into "calls 1", so a line with no end counts only if it is surely whole."""
    try:
        line = parser.parse(index)
        if not pasted.is_surely_whole(hand, line):
            return False
        handlers[line.shape.kind](hand, line)
    except LineError:
        return False
    return True
