"""Runs ``floorcall import`` in this one process and prints, last, the seconds in each stage as JSON.

uv run python benchmarks/stages.py PATH STORE
"""

import json
import sys
import time
from collections import Counter
from collections.abc import Callable
from typing import Any

from floorcall import pipeline
from floorcall.store import change
from floorcall.store.book import texts
from floorcall.store.importing import importer, keeping, workers

STAGES = {
    "reading": (pipeline, "read_records"),
    "refereeing": (pipeline, "referee_records"),
    "rows and habits": (workers, "build_rows"),
    "compressing the source": (texts.gzip, "compress"),
    "Polars and Parquet": (change.Change, "add_part"),
    "duplicates and commit": (keeping, "commit"),
    "finding, decoding and hashing files": (importer, "import_files"),
}
seconds: Counter[str] = Counter()


def timed(stage: str, work: Callable[..., Any]) -> Callable[..., Any]:
    """A stage's time leaves out the stages inside it."""

    def timing(*args: Any, **kwargs: Any) -> Any:
        began, counted = time.perf_counter(), seconds.total()
        result = work(*args, **kwargs)
        seconds[stage] += time.perf_counter() - began - (seconds.total() - counted)
        return result

    return timing


if __name__ == "__main__":
    from floorcall.cli import app

    for stage, (owner, name) in STAGES.items():
        setattr(owner, name, timed(stage, getattr(owner, name)))
    app(["import", sys.argv[1], "--store", sys.argv[2], "--workers", "1", "--json"], standalone_mode=False)
    print(json.dumps({stage: seconds[stage] for stage in STAGES}))
