"""Times every query on a large store, beside a plain Polars scan and group-by of the same table.

    uv run python benchmarks/queries.py PATH... [--hands 1000000]

The hands in PATH are copied, with new ids and later dates, until there are enough.
"""

import argparse
import tempfile
import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path

import polars as pl

from floorcall.analytics import (
    draw,
    hosting,
    inferred_rake,
    luck,
    rake,
    search,
    standings,
    style,
    what_if,
    winnings,
)
from floorcall.analytics.dataset import Dataset
from floorcall.analytics.filters import Filters
from floorcall.analytics.store import Store
from floorcall.analytics.store.user_data import UserData
from floorcall.analytics.tables import TABLES
from floorcall.grammar.notation import parse_rake
from floorcall.importing.importer import import_files
from floorcall.model.money import UNIT

REPEATS = 2


class Copies:
    """Stands in for a store's snapshot."""

    def __init__(self, paths: list[Path], hands: int, folder: Path) -> None:
        self.folder, self.user_data = folder, UserData()
        store = Store(folder / "seed")
        import_files(store, paths)
        seed = store.snapshot()
        copies = -(-hands // seed.table("hands").collect().height)
        for name in TABLES:
            rows = seed.table(name).collect().lazy()
            pl.concat(_copy(rows, n) for n in range(copies)).sink_parquet(folder / f"{name}.parquet")

    def table(self, name: str) -> pl.LazyFrame:
        return pl.scan_parquet(self.folder / f"{name}.parquet")


def _copy(rows: pl.LazyFrame, n: int) -> pl.LazyFrame:
    renamed = pl.col("^(id|file|session_key|tournament)$") + f"~{n}"
    return rows.with_columns(renamed, pl.col("^time$") + timedelta(days=100 * n))


def seconds(work: Callable[[], object]) -> tuple[float, float]:
    """The best wall time, and the best processor time."""
    runs = []
    for _ in range(REPEATS):
        wall, processor = time.perf_counter(), time.process_time()
        work()
        runs.append((time.perf_counter() - wall, time.process_time() - processor))
    return min(wall for wall, _ in runs), min(processor for _, processor in runs)


def queries(tables: Copies) -> dict[str, Callable[[], object]]:
    data = Dataset(tables)
    one = Filters(players=(style.style(data)["player"][0],))
    plain = tables.table("players").group_by("player", "currency").agg(pl.len(), pl.sum("net", "rake_paid"))
    for_everyone = (
        *(
            standings.standings,
            style.style,
            rake.rake_totals,
            rake.rake_by_player,
        ),
        *(what_if.break_even_rates, inferred_rake.infer_schedules, winnings.winnings_over_time),
        *(search.search_hands, search.search_findings),
    )
    for_one = (
        *(standings.standings, standings.pace, standings.results_by_session),
        *(luck.luck, winnings.downswings, winnings.rivals, draw.draw_habits),
    )
    return {
        "plain scan and group-by": plain.collect,
        "who is who, and the sessions (once a store)": lambda: Dataset(tables).sessions.table,
        **{query.__name__: partial(query, data) for query in for_everyone},
        "what_if": partial(what_if.what_if, data, [parse_rake("5% up to $3")]),
        "schedules_raising": partial(hosting.schedules_raising, data, 10 * UNIT),
        **{f"{query.__name__}, the busiest player": partial(query, data, one) for query in for_one},
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--hands", type=int, default=1_000_000)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        baseline = None
        print(f"{'':46}{'wall':>7}{'CPU':>7}{'CPU/plain':>11}")
        for name, query in queries(Copies(given.paths, given.hands, Path(folder))).items():
            wall, processor = seconds(query)
            baseline = baseline or processor
            print(f"{name:46}{wall:7.2f}{processor:7.2f}{processor / baseline:11.1f}", flush=True)


if __name__ == "__main__":
    main()
