"""What every layout of a sheet comes down to: for a night and a player, some cells with known roles."""

import unicodedata
from typing import TypeAlias

from msgspec import Struct, field

from floorcall.grammar.sheets.amounts import is_blank, read_number
from floorcall.grammar.sheets.words import Role


class Line(Struct, frozen=True):
    """A row of the sheet."""

    number: int
    cells: list[str]

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))


class Night(Struct, frozen=True):
    """As the sheet marks it. Either part may be empty."""

    date: str = ""
    label: str = ""
    repeat: int = 0
    """Tells apart nights that are marked alike."""


Cells: TypeAlias = dict[Role, list[str]]


class Entry(Struct):
    line: int
    night: Night
    player: str
    cells: Cells


class Table(Struct):
    header: Line
    entries: list[Entry] = field(default_factory=list)
    problems: list[tuple[int, str]] = field(default_factory=list)
    """Lines that cannot be read, and why."""
    by_columns: bool = False
    """Each player, or each night, has columns of its own."""


def tidy(cell: str) -> str:
    text = unicodedata.normalize("NFC", " ".join(cell.replace("\0", "").split()))
    is_bold = len(text) > 4 and text.startswith("**") and text.endswith("**")
    return text[2:-2] if is_bold else text


def is_amount(text: str) -> bool:
    return read_number(text, decimal_comma=False) is not None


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
        return any(
            all(read_number(line[c], comma) == total for c, total in sums.items() if not is_blank(line[c]))
            for comma, sums in self._sums.items()
        )


def spills_over(line: Line, header: Line) -> bool:
    """An unquoted 12,50 or 1,250 in a comma-separated file pushes the row past its header."""
    return any(cell for cell in line.cells[len(header.cells) : len(header.cells) + 1] if cell.isdecimal())


SPILLED = "the row has more cells than the header; put quotation marks round an amount that has a comma in it"
