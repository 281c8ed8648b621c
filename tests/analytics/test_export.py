import csv
from decimal import Decimal

import polars as pl
import pytest

from floorcall.export.tables import write_frame
from floorcall.model.errors import FloorcallError

NAMES = ["=1+1", "+x", "-x", "@x", "\t=x", " =x", "Zoë; =x", "Ana"]
ROWS = pl.DataFrame({"player": NAMES, "net": [-4050] * len(NAMES), "winners": [[name] for name in NAMES]})


def test_text_in_a_csv_cannot_run_as_a_formula_and_losses_stay_numbers(tmp_path):
    write_frame(ROWS, tmp_path / "report.CSV")
    with (tmp_path / "report.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    safe = [f"'{name}" for name in NAMES[:6]] + NAMES[6:]
    assert [row["player"] for row in rows] == [row["winners"] for row in rows] == safe
    assert {Decimal(row["net"]) for row in rows} == {Decimal("-0.405")}


def test_parquet_keeps_names_and_money_exactly(tmp_path):
    write_frame(ROWS, tmp_path / "report.parquet")
    assert pl.read_parquet(tmp_path / "report.parquet").row(0) == ("=1+1", Decimal("-0.405"), ["=1+1"])


@pytest.mark.parametrize(
    ("name", "cause"), [("report.xls", ".csv or .parquet"), ("no/where.csv", "cannot write")]
)
def test_a_file_that_cannot_be_written(tmp_path, name, cause):
    with pytest.raises(FloorcallError, match=cause):
        write_frame(ROWS, tmp_path / name)
