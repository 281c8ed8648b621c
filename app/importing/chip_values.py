"""Gives a value to the chips of the sessions that an import brought."""

import polars as pl

from floorcall.analytics.entries import value_chips
from floorcall.analytics.sessions import Sessions
from floorcall.analytics.store import Store
from floorcall.analytics.store.gathering import COPIES
from floorcall.analytics.store.user_data import ChipValue
from floorcall.importing.importer import ImportReport


def value_imported_chips(store: Store, report: ImportReport, value: ChipValue) -> list[str]:
    """Returns the sessions' names. A file's name would not do to find them: last week's had it too."""
    snapshot = store.snapshot()
    parts = [
        part.number for file in snapshot.manifest.files if file.number in report.kept for part in file.parts
    ]
    ids = snapshot.table_with_parts(COPIES).filter(pl.col("part").is_in(parts)).select("id")
    sessions = Sessions(snapshot)
    held = pl.concat(
        sessions.labelled(snapshot.table(table).join(ids, on="id", how="semi")).select("session")
        for table in ("hands", "movements")
    )
    names = set(held.unique().collect()["session"])
    in_chips = [
        name for name, session in sessions.by_name.items() if name in names and session.takes_chip_value
    ]
    return value_chips(store, in_chips, value)
