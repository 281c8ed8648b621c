"""Finds the player's name in a line. A name can hold anything, so only the seat list says where it ends."""

import re
from collections.abc import Iterable, Iterator

from floorcall.grammar.limits import LINE_LENGTH
from floorcall.grammar.rooms.lines import Line
from floorcall.grammar.shapes import NAME, LineError, Misfit, Shape, Shapes

_BEFORE_NAME = re.compile(r"Seat +\d+: +|Dealt to +|Uncalled bet \([^()]*\) returned to +")
_SEAT_AND_STACK = re.compile(r"Seat +\d+: +(\S.*) \([^()\d]{0,4}\d[^()]*\)")
_AFTER_NAME = re.compile(r"[: ]|$")
_LONGEST_STRANGER = 80
_AS_TYPED = str.maketrans("‘’“”–—", "''\"\"--")


class LineParser:
    """Parses the lines of one hand, learning the names from its seat lines."""

    def __init__(self, shapes: Shapes, after_name: str) -> None:
        self._shapes = shapes
        self._after_name = after_name
        self._seated: list[str] = []
        """Longest first, since one name can begin with another."""
        self._plain: set[str] = set()
        """The names that can be told at once by what follows them."""

    def seat(self, names: Iterable[str]) -> None:
        self._seated = sorted(names, key=len, reverse=True)
        self._plain = set(self._seated)
        self._plain -= {name.partition(self._after_name)[0] for name in names if self._after_name in name}

    def parse(self, number: int, text: str, indent: int) -> Line:
        """Tries the likeliest place for the name, which is nearly always right, before every other."""
        if len(text) > LINE_LENGTH.most:
            raise LineError(LINE_LENGTH.refusal)
        name, column = text.partition(self._after_name)[0], 0
        if name in self._plain:
            lifted = NAME + text[len(name) :]
        else:
            name, column = self._likeliest(text)
            lifted = text[:column] + NAME + text[column + len(name) :] if name else text
        shape = self._shapes.fit(lifted)
        if isinstance(shape, Shape):
            return Line(number, lifted, shape, name, column, indent)
        return self._search(number, text, indent)

    def knows(self, text: str) -> bool:
        """Whether the text is a line of this hand, with no guess at a stranger's name."""
        try:
            player = self.parse(0, text.strip(), 0).player
        except LineError:
            return False
        return not player or player in self._seated

    def _likeliest(self, text: str) -> tuple[str, int]:
        if not self._seated:
            seat = _SEAT_AND_STACK.match(text)
            return (seat[1], seat.start(1)) if seat else ("", 0)
        before = _BEFORE_NAME.match(text)
        column = before.end() if before else 0
        for name in self._seated:
            if text.startswith(name, column):
                return name, column
        return "", 0

    def _search(self, number: int, text: str, indent: int) -> Line:
        nearest: tuple[Misfit, str, str] | None = None
        for name, column, sure in self._readings(text):
            lifted = text[:column] + NAME + text[column + len(name) :] if name else text
            lifted = lifted.translate(_AS_TYPED)  # Mail and chat programs curl quotes and stretch dashes.
            shape = self._shapes.fit(lifted)
            if isinstance(shape, Misfit):
                if sure and (nearest is None or shape.column > nearest[0].column):
                    nearest = shape, lifted, name
            # A garbled line of a seated player is not the action of a stranger with a longer name.
            elif sure or shape.kind == "noise" or not self._begins_with_player(name):
                return Line(number, lifted, shape, name, column, indent)
        assert nearest
        raise LineError(self._shapes.explain(*nearest))

    def _readings(self, text: str) -> Iterator[tuple[str, int, bool]]:
        """Each name that the line might hold, its column, and whether more than a guess speaks for it."""
        before = _BEFORE_NAME.match(text)
        columns = (before.end(), 0) if before else (0,)
        if seat := _SEAT_AND_STACK.match(text):
            yield seat[1], seat.start(1), not self._seated
        for column in columns:
            for name in self._seated:
                if text.startswith(name, column) and _AFTER_NAME.match(text, column + len(name)):
                    yield name, column, True
        yield "", 0, True
        for column in columns:
            for end in _AFTER_NAME.finditer(text, column + 1, column + _LONGEST_STRANGER):
                yield text[column : end.start()], column, False

    def _begins_with_player(self, stranger: str) -> bool:
        return any(stranger.startswith((f"{name} ", f"{name}:")) for name in self._seated)
