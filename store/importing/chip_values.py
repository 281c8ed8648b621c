"""Gives a value to the chips of the sessions that an import brought."""

import polars as pl

from floorcall.store import Store
from floorcall.store.edits import value_chips_of_records
from floorcall.store.importing.importer import ImportReport
from floorcall.store.tables.rows import COPIES
from floorcall.store.user_data import ChipValue


def value_imported_chips(store: Store, report: ImportReport, value: ChipValue) -> list[str]:
    """Returns the sessions' names. A file's name would not do to find them: last week's had it too."""
    snapshot = store.snapshot()
    parts = [
        part.number for file in snapshot.manifest.files if file.number in report.kept for part in file.parts
    ]
    ids = snapshot.table_with_parts(COPIES).filter(pl.col("part").is_in(parts)).select("id")
    return value_chips_of_records(store, ids, value)
