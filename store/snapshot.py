"""A store as it stood at one moment."""

import weakref
from typing import TYPE_CHECKING

from floorcall.model.records import Unreadable
from floorcall.store.folder import Folder

if TYPE_CHECKING:
    import polars as pl


class Snapshot:
    """Later writes do not show in it, and its files stay for as long as this object lives."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.version = folder.version()
        self.manifest, lease = folder.leased_manifest()
        weakref.finalize(self, lease.release)
        self.user_data = folder.user_data()
        self._tables: dict[str, pl.LazyFrame] = {}

    def table(self, name: str) -> "pl.LazyFrame":
        """One of ``tables.TABLES``. A hand's rows are adjacent and in order; hands are in no order."""
        return self.table_with_parts(name).drop("part")

    def table_with_parts(self, name: str) -> "pl.LazyFrame":
        """With the column ``part``, which leads to the text that a row came from."""
        from floorcall.store.tables.parquet import scan

        if name not in self._tables:
            self._tables[name] = scan(self.folder, self.manifest.segments, name)
        return self._tables[name]

    @property
    def unreadable(self) -> list[Unreadable]:
        """The places in stored files that could not be read."""
        return [place for file in self.manifest.files for place in file.unreadable]
