"""What every layout of a sheet comes down to: for a night and a player, some cells with known roles."""

import unicodedata
from collections.abc import Container, Iterable
from typing import TypeAlias

from msgspec import Struct, field

from floorcall.grammar.limits import NAME_LENGTH
from floorcall.grammar.sheets.amounts import is_blank, is_formula, read_number
from floorcall.grammar.sheets.dates import date_of_cell
from floorcall.grammar.sheets.words import Role

NO_PLAYER = "the row has an amount but names no player"
_SPILLED = (
    "the row has more cells than the header; put quotation marks round an amount that has a comma in it"
)


class Line(Struct, frozen=True):
    """A row of the sheet. A cell past its end, or in no column, is blank."""

    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    def joined(self, columns: Iterable[int]) -> str:
        return " ".join(filter(None, (self[column] for column in columns)))


class Problem(Struct, frozen=True, order=True):
    """A line that cannot be read, and why."""

    line: int
    message: str


class SheetError(Exception):
    """A problem that leaves none of the sheet readable."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.problem = Problem(line, message)


class NightMark(Struct, frozen=True):
    """As the sheet marks it. Either part may be empty."""

    date: str = ""
    label: str = ""
    repeat: int = 0
    """Tells apart nights that are marked alike."""

    @property
    def without_time(self) -> "NightMark":
        """A form stamps each row with a time of its own."""
        written = date_of_cell(self.date)
        return NightMark(written.text, self.label, self.repeat) if written else self


Cells: TypeAlias = dict[Role, list[str]]


class Entry(Struct):
    """One player's cells for one night."""

    line: int
    night: NightMark
    player: str
    cells: Cells

    def cells_of(self, roles: Container[Role]) -> list[str]:
        return [cell for role, cells in self.cells.items() if role in roles for cell in cells]


class Table(Struct):
    header: Line
    entries: list[Entry] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    by_columns: bool = False
    """Each player, or each night, has columns of its own."""

    def refuse(self, line: Line, message: str) -> None:
        self.problems.append(Problem(line.number, message))

    def admits(self, line: Line) -> bool:
        """Refuses a row that an unquoted 12,50 or 1,250 has pushed past the header."""
        spills_over = line[len(self.header.cells)].isdecimal()
        if spills_over:
            self.refuse(line, _SPILLED)
        return not spills_over


class Sums:
    """Running totals of some columns, under either decimal mark, to tell a total that has no label."""

    def __init__(self, columns: list[int]) -> None:
        self.rows = 0
        self._sums = {comma: dict.fromkeys(columns, 0) for comma in (False, True)}

    def add(self, line: Line) -> None:
        self.rows += 1
        for comma, sums in self._sums.items():
            for column in sums:
                sums[column] += read_number(line[column], comma) or 0

    def match(self, line: Line) -> bool:
        """A formula saved without its value is taken to match."""
        stated = [
            column
            for column in self._sums[False]
            if not is_blank(line[column]) and not is_formula(line[column])
        ]
        return any(
            all(read_number(line[column], comma) == sums[column] for column in stated)
            for comma, sums in self._sums.items()
        )


def tidy(cell: str) -> str:
    """With single spaces, and without the stars that a chat puts round bold text."""
    text = " ".join(cell.replace("\0", "").split())
    if len(text) <= 3 * NAME_LENGTH.most:  # Longer text is no name, and a long run of accents is very slow.
        text = unicodedata.normalize("NFC", text)
    is_bold = len(text) > 4 and text.startswith("**") and text.endswith("**")
    return text[2:-2] if is_bold else text
