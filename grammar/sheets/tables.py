"""What every layout of a sheet comes down to: for a night and a player, some cells with known roles."""

import unicodedata
from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct, field

from floorcall.grammar.sheets.amounts import read_number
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
    return unicodedata.normalize("NFC", " ".join(cell.replace("\0", "").split())).strip("*")


def is_amount(text: str) -> bool:
    return read_number(text, decimal_comma=False) is not None


def adds_up(total: Line, lines: list[Line], columns: Iterable[int]) -> bool:
    """Whether a row with no label is the sum of others."""
    filled = [column for column in columns if is_amount(total[column])]
    return any(
        all(
            read_number(total[column], comma) == sum(read_number(line[column], comma) or 0 for line in lines)
            for column in filled
        )
        for comma in (False, True)
    )


def spills_over(line: Line, header: Line) -> bool:
    """An unquoted 12,50 or 1,250 in a comma-separated file pushes the row past its header."""
    return any(cell for cell in line.cells[len(header.cells) : len(header.cells) + 1] if cell.isdecimal())


SPILLED = "the row has more cells than the header; put quotation marks round an amount that has a comma in it"
