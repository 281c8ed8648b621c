"""Finds the player's name in a line. A name can hold anything, so only the seat list says where it ends."""

import re
from collections.abc import Iterator

from floorcall.grammar.errors import LineError
from floorcall.grammar.limits import LINE_LENGTH, LINES_IN_HAND, PLAYERS
from floorcall.grammar.rooms.lines import Line
from floorcall.grammar.rooms.splitting import Passage
from floorcall.grammar.shapes import NAME, Misfit, Shape, Shapes

_SEAT_LIST = re.compile(r"\n[ \t]*Seat +\d+: .*(?:\n\s*Seat +\d+: .*)*")
_SEAT_AND_STACK = re.compile(r"\n[ \t]*Seat +\d+: +(\S.*) \([^()\d\n]{0,4}\d[^()\n]*\)")
_BEFORE_NAME = re.compile(r"\s*(?:Seat +\d+: +|Dealt to +|Uncalled bet \([^()]*\) returned to +)?")
_AFTER_NAME = re.compile(r"[:\s]|$")
_CHANGES_NOTHING = frozenset({"noise", "seat_folded"})
_LONGEST_STRANGER = 80
_STRAIGHT_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")


class HandParser:
    """Parses the lines of one hand."""

    def __init__(self, shapes: Shapes, passage: Passage) -> None:
        self.shapes = shapes
        self._lines = passage.lines[: LINES_IN_HAND.most]
        self._first_line = passage.first_line
        text = "\n".join(self._lines)
        seat_list = _SEAT_LIST.search(text)
        names = _SEAT_AND_STACK.findall(seat_list[0])[: PLAYERS.most] if seat_list else []
        self._seated: list[str] = sorted(names, key=len, reverse=True)
        """Longest first, since one name can hold another."""
        self.quick_lines = self._quick_lines(text, passage.whole_lines)
        """Of the whole lines, those that say something. An index stands for one that needs ``parse``.

        Those are rare: a name that is also a word or a number, a stranger's name, or a fault.
        """

    def _quick_lines(self, text: str, count: int) -> list[Line | int]:
        """Lifts the names out of the whole hand at once."""
        first = self._first_line
        if len(text) > LINE_LENGTH.most and max(map(len, self._lines)) > LINE_LENGTH.most:
            return [index for index, raw in enumerate(self._lines[:count]) if raw.strip()]
        for name in self._seated:
            text = text.replace(name, NAME)
        found: list[Line | int] = []
        numbers, shapes = range(first, first + count), self.shapes.fit_lines(text)
        for number, raw, lifted, shape in zip(numbers, self._lines, text.split("\n"), shapes, strict=False):
            if type(shape) is not Shape:
                if raw.strip():
                    found.append(number - first)
            elif shape.kind in _CHANGES_NOTHING:
                continue
            elif shape.only_name:
                found.append(Line(number, lifted, shape, raw[shape.only_name]))
            elif not shape.name_columns:
                found.append(Line(number, raw, shape, ""))
            else:
                found.append(number - first)
        return found

    def parse(self, index: int) -> Line:
        return self._parse(self._lines[index], self._first_line + index)

    def can_read(self, text: str) -> bool:
        """Whether the text is a line of this hand, with no guess at a stranger's name."""
        try:
            player = self._parse(text, 0).player
        except LineError:
            return False
        return not player or player in self._seated

    def _parse(self, text: str, number: int) -> Line:
        if len(text) > LINE_LENGTH.most:
            raise LineError(LINE_LENGTH.refusal)
        text = text.rstrip()
        misfits: list[tuple[Misfit, str, str]] = []
        for name, column, guessed in self._possible_names(text):
            lifted = text[:column] + NAME + text[column + len(name) :] if name else text
            # Mail and chat programs curl quotes and stretch dashes.
            lifted = lifted.translate(_STRAIGHT_PUNCTUATION)
            shape = self.shapes.fit(lifted)
            if isinstance(shape, Misfit):
                if not guessed:
                    misfits.append((shape, lifted, name))
            elif not name or self._is_plausible(name, shape, guessed):
                return Line(number, lifted, shape, name)
        furthest, lifted, name = max(misfits, key=lambda attempt: attempt[0].column)
        raise LineError(self.shapes.explain(furthest, lifted, name))

    def _possible_names(self, text: str) -> Iterator[tuple[str, int, bool]]:
        """Each name that the line might hold, its column, and whether it is a mere guess."""
        before = _BEFORE_NAME.match(text)
        indent = len(text) - len(text.lstrip())
        columns = dict.fromkeys((before.end() if before else indent, indent))
        for column in columns:
            for name in self._seated:
                if text.startswith(name, column) and _AFTER_NAME.match(text, column + len(name)):
                    yield name, column, False
        yield "", 0, False
        for column in columns:
            for end in _AFTER_NAME.finditer(text, column + 1):
                if end.start() > column + _LONGEST_STRANGER:
                    break
                yield text[column : end.start()], column, True

    def _is_plausible(self, name: str, shape: Shape, guessed: bool) -> bool:
        """A seated player's garbled line must not pass for the action of a stranger with a longer name."""
        if shape.name_in_text:
            return False
        if not guessed or shape.kind == "noise":
            return True
        words = f" {name} ".replace(":", " ")
        return not any(f" {seated} ".replace(":", " ") in words for seated in self._seated)
