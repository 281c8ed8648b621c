"""The ways out for a report other than the screen: JSON, and a CSV or Parquet file."""

from pathlib import Path
from typing import Any

import polars as pl

from floorcall.export.tables import write_frame
from floorcall.model.money import decimal_text
from floorcall.model.text import counted
from floorcall.reports.terminal.output import messages, plain


def json_rows(rows: pl.DataFrame) -> list[dict[str, Any]]:
    """Amounts become decimal strings, dates ISO text, and the two ends of an interval a pair."""
    if "interval_low" in rows.columns:
        ends = pl.col("interval_low", "interval_high")
        pair = pl.when(pl.col("interval_low").is_not_null()).then(pl.concat_list(ends.round(4)))
        rows = rows.with_columns(interval=pair).drop("interval_low", "interval_high")
    amounts = [name for name, dtype in rows.schema.items() if dtype == pl.Int64]
    records = rows.with_columns(pl.col(pl.Float64).round(4), pl.col(pl.Date).cast(pl.String)).to_dicts()
    for record in records:
        record.update((name, decimal_text(record[name])) for name in amounts if record[name] is not None)
    return records


def write_rows(rows: pl.DataFrame, path: Path) -> None:
    write_frame(rows, path)
    messages.print(plain(f"Wrote {counted(rows.height, 'row')} to {path}."), soft_wrap=True)
