"""Shows a query's rows as a table in the terminal."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import polars as pl
from rich.table import Table
from rich.text import Text

from floorcall.model.games import GAMES
from floorcall.model.money import CHIPS, SIGNS, UNIT, money_text, to_cent
from floorcall.model.text import counted
from floorcall.reports.terminal.output import plain, results, table

Row: TypeAlias = Mapping[str, Any]


class Column(NamedTuple):
    heading: str
    cells: Callable[[Sequence[Row]], list[Text]]
    is_number: bool = True


def words(heading: str, cell: str | Callable[[Row], str]) -> Column:
    """Of the field with this name, or of what a function makes of each row."""
    text = (lambda row: row[cell] or "") if isinstance(cell, str) else cell
    return Column(heading, lambda rows: [plain(text(row)) for row in rows], is_number=False)


def figure(heading: str, cell: Callable[[Row], str]) -> Column:
    return Column(heading, lambda rows: [plain(cell(row)) for row in rows])


def number(heading: str, name: str, pattern: str = "{:,}") -> Column:
    return figure(heading, lambda row: "" if row[name] is None else pattern.format(row[name]))


def money(heading: str, name: str, *, signed: bool = False) -> Column:
    return Column(heading, lambda rows: [plain(text) for text in _amounts(rows, name, signed=signed)])


def result(heading: str, name: str) -> Column:
    """Money won or lost, signed and in colour."""

    def cells(rows: Sequence[Row]) -> list[Text]:
        colours = {"+": "green", "-": "red"}
        return [plain(text, colours.get(text[:1], "")) for text in _amounts(rows, name, signed=True)]

    return Column(heading, cells)


PLAYER = words("Player", "player")
SESSION = words("Session", "session")
HANDS = number("Hands", "hands")
GAME = words("Game", lambda row: GAMES[row["game"]].title)
STAKES = words("Stakes", "stakes")


def show(title: str, rows: pl.DataFrame, columns: Sequence[Column], top: int, *, ends: bool = False) -> None:
    """A table for each currency. A long one is cut to its first ``top`` rows, or to both its ``ends``."""
    if "currency" not in rows.columns:
        _show_one(title, rows, columns, top, ends=ends)
        return
    for part in rows.partition_by("currency"):
        _show_one(f"{title} ({part['currency'][0]})", part, columns, top, ends=ends)


def note(text: str) -> None:
    results.print(plain(text, "dim"))
    results.print()


def _show_one(title: str, rows: pl.DataFrame, columns: Sequence[Column], top: int, *, ends: bool) -> None:
    if not top or rows.height <= top:
        results.print(_grid(title, rows, columns))
        return
    last = top // 2 if ends else 0
    shown = pl.concat([rows.head(top - last), rows.tail(last)])
    results.print(_grid(title, shown, columns, cut_before=top - last))
    note(f"{counted(rows.height - top, 'more row')}: --top 0 shows them all.")


def _grid(title: str, rows: pl.DataFrame, columns: Sequence[Column], cut_before: int | None = None) -> Table:
    """Leaves out columns with nothing in them."""
    grid = table(title, ())
    grid.collapse_padding = True
    records, filled = rows.to_dicts(), []
    for column in columns:
        if any(cells := column.cells(records)):
            filled.append(cells)
            grid.add_column(
                plain(column.heading),
                justify="right" if column.is_number else "left",
                overflow="fold",
                no_wrap=column.is_number,
            )
    for place, line in enumerate(zip(*filled, strict=True)):
        if place == cut_before:
            grid.add_row(plain("…", "dim"))
        grid.add_row(*line)
    return grid


def _amounts(rows: Sequence[Row], name: str, *, signed: bool) -> list[str]:
    """Where any has cents they all show them, so that the points line up."""
    with_cents = any(to_cent(row[name] or 0) % UNIT for row in rows)

    def text(row: Row) -> str:
        # The table's title names the currency, so one without a sign is left off.
        currency = row["currency"] if row["currency"] in SIGNS else CHIPS
        amount = money_text(to_cent(row[name]), currency, signed=signed)
        return f"{amount}.00" if with_cents and "." not in amount else amount

    return ["" if row[name] is None else text(row) for row in rows]
