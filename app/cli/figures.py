"""Shows a query's rows in the terminal, as JSON or in a file. Polars loads only when one of these runs."""

from collections.abc import Callable, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, TypeAlias

import typer
from rich.text import Text

from floorcall.analytics.filters import Filters
from floorcall.cli.output import messages, plain, results, table
from floorcall.model.games import GAMES
from floorcall.model.money import CHIPS, SIGNS, UNIT, decimal_text, money_text, to_cent
from floorcall.model.text import counted

if TYPE_CHECKING:
    import polars as pl

    from floorcall.analytics.dataset import Dataset

Row: TypeAlias = Mapping[str, Any]

_WITH_CENTS = "columns with cents"

TOP = 20
TopOption = Annotated[
    int, typer.Option("--top", min=0, metavar="N", help="Rows in each table on screen; 0 shows them all.")
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write the whole report to a .csv or .parquet file."),
]


class Column(NamedTuple):
    heading: str
    cell: Callable[[Row], str | Text]
    is_number: bool = True
    amount: str | None = None


def words(heading: str, name: str) -> Column:
    return Column(heading, lambda row: "" if row[name] is None else str(row[name]), is_number=False)


def number(heading: str, name: str, pattern: str = "{:,}") -> Column:
    return Column(heading, lambda row: "" if row[name] is None else pattern.format(row[name]))


def money(heading: str, name: str) -> Column:
    return Column(heading, lambda row: _money(row, name), amount=name)


def result(heading: str, name: str) -> Column:
    def cell(row: Row) -> Text:
        gain = to_cent(row[name] or 0)
        return plain(_money(row, name, signed=True), "green" if gain > 0 else "red" if gain < 0 else "")

    return Column(heading, cell, amount=name)


PLAYER = words("Player", "player")
HANDS = number("Hands", "hands")
GAME = Column("Game", lambda row: GAMES[row["game"]].title, is_number=False)
STAKES = words("Stakes", "stakes")


def open_dataset(store: Path | None, typed: Filters) -> tuple["Dataset", Filters]:
    from floorcall.analytics.dataset import Dataset
    from floorcall.analytics.filter_lookup import looked_up

    dataset = Dataset.open(store)
    if dataset.is_empty:
        messages.print(
            "The store is empty. `floorcall import PATH` adds hand histories, a ledger or a results sheet; "
            "`floorcall demo` shows the samples."
        )
        return dataset, typed
    return dataset, looked_up(typed, dataset)


def show(
    title: str, rows: "pl.DataFrame", columns: Sequence[Column], top: int, *, ends: bool = False
) -> None:
    """A table for each currency. A long one is cut to its first ``top`` rows, or to both its ``ends``."""
    split = "currency" in rows.columns
    for part in rows.partition_by("currency") if split else [rows] * (not rows.is_empty()):
        hidden = max(0, part.height - top) if top else 0
        head = (top + 1) // 2 if ends and hidden else part.height - hidden
        cells = _cells(part[:head].vstack(part[head + hidden :]).to_dicts(), columns)
        filled = [place for place in range(len(columns)) if any(line[place] for line in cells)]
        grid = table(f"{title} ({part['currency'][0]})" if split else title, ())
        for column in (columns[place] for place in filled):
            justify: Any = "right" if column.is_number else "left"
            grid.add_column(plain(column.heading), justify=justify, overflow="fold", no_wrap=column.is_number)
        grid.collapse_padding = True
        for place, line in enumerate(cells):
            if hidden and place == head:
                grid.add_row(plain("…", "dim"))
            grid.add_row(*(_text(line[place]) for place in filled))
        results.print(grid)
        if hidden:
            note(f"{counted(hidden, 'more row')}: --top 0 shows them all.")


def note(text: str) -> None:
    results.print(plain(text, "dim"))
    results.print()


def json_rows(rows: "pl.DataFrame") -> list[dict[str, Any]]:
    """Amounts become decimal strings, and dates ISO text."""
    import polars as pl

    amounts = [name for name, dtype in rows.schema.items() if dtype == pl.Int64]
    dates = [name for name, dtype in rows.schema.items() if dtype.is_temporal()]
    records = rows.with_columns(pl.col(pl.Float64).round(4)).to_dicts()
    for record in records:
        record.update((name, decimal_text(record[name])) for name in amounts if record[name] is not None)
        record.update((name, record[name].isoformat()) for name in dates if isinstance(record[name], date))
    return records


def write(rows: "pl.DataFrame", path: Path) -> None:
    from floorcall.analytics.export import write_frame

    write_frame(rows, path)
    messages.print(plain(f"Wrote {counted(rows.height, 'row')} to {path}."), soft_wrap=True)


def _cells(rows: list[dict[str, Any]], columns: Sequence[Column]) -> list[list[str | Text]]:
    """Where any amount in a column has cents they all show them, so that the points line up."""
    amounts = [column.amount for column in columns if column.amount]
    with_cents = {name for name in amounts if any(to_cent(row[name] or 0) % UNIT for row in rows)}
    return [[column.cell(row | {_WITH_CENTS: with_cents}) for column in columns] for row in rows]


def _text(cell: str | Text) -> Text:
    return plain(cell) if isinstance(cell, str) else cell


def _money(row: Row, name: str, *, signed: bool = False) -> str:
    if row[name] is None:
        return ""
    # The table's title names the currency, so one without a sign is left off.
    text = money_text(
        to_cent(row[name]), row["currency"] if row["currency"] in SIGNS else CHIPS, signed=signed
    )
    return f"{text}.00" if name in row[_WITH_CENTS] and "." not in text else text
