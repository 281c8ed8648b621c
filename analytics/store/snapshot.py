"""A store as it stood at one moment."""

import hashlib
import weakref
import zlib
from collections.abc import Iterable
from typing import TYPE_CHECKING

from floorcall.analytics.store.disk import DamagedStoreError, read_if_there
from floorcall.analytics.store.folder import RUN_REBUILD, Folder
from floorcall.analytics.store.leases import Lease
from floorcall.analytics.store.manifest import Manifest, Segment, TableFile
from floorcall.model.records import Unreadable

if TYPE_CHECKING:
    import polars as pl

# Above this, reading every byte would cost a query more than the query does, so only sizes are compared.
_MOST_TO_VERIFY = 8 * 2**20


class Snapshot:
    """Later writes do not show in it, and its files stay for as long as this object lives."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        data, self.manifest, lease = leased_manifest(folder)
        weakref.finalize(self, lease.release)
        user_bytes = read_if_there(folder.user_file)
        self.user_data = folder.decode_user_data(user_bytes)
        self.version = version_of(data, user_bytes)
        self._tables: dict[str, pl.LazyFrame] = {}

    def table(self, name: str) -> "pl.LazyFrame":
        """One of ``tables.TABLES``. A hand's rows are adjacent and in order; hands are in no order."""
        from floorcall.analytics.table_frames import SCHEMAS

        if name not in self._tables:
            self._tables[name] = scan(self.folder, self.manifest.segments, name, SCHEMAS[name])
        return self._tables[name]

    def table_with_parts(self, name: str) -> "pl.LazyFrame":
        """With the column ``part``, which leads to the text that a row came from."""
        from floorcall.analytics.store.segments import STORED

        return scan(self.folder, self.manifest.segments, name, STORED[name])

    @property
    def unreadable(self) -> list[Unreadable]:
        """The places in stored files that could not be read."""
        return [place for file in self.manifest.files for place in file.unreadable]


def leased_manifest(folder: Folder) -> tuple[bytes, Manifest, Lease]:
    while True:
        data = folder.manifest_bytes()
        manifest = folder.decode_manifest(data)
        lease = Lease(folder.readers, manifest.paths())
        # A writer that committed before the lease was there may have missed it.
        if folder.manifest_bytes() == data:
            return data, manifest, lease
        lease.release()


def version_of(manifest: bytes, user_data: bytes | None) -> str:
    return hashlib.sha256(manifest + (user_data or b"")).hexdigest()[:16]


def scan(folder: Folder, segments: Iterable[Segment], table: str, schema: "pl.Schema") -> "pl.LazyFrame":
    import polars as pl

    files = [segment.files[table] for segment in segments if table in segment.files]
    if not files:
        return pl.LazyFrame(schema=schema)
    thorough = sum(file.size for file in files) <= _MOST_TO_VERIFY
    for file in files:
        verify(folder, file, thorough=thorough)
    paths = [folder.path / file.path for file in files]
    return pl.scan_parquet(
        paths,
        schema=schema,
        glob=False,
        hive_partitioning=False,
        missing_columns="insert",
        extra_columns="ignore",
    )


def verify(folder: Folder, file: TableFile, *, thorough: bool = True) -> None:
    path = folder.path / file.path
    if not path.is_file():
        raise DamagedStoreError(path, "is missing", RUN_REBUILD)
    if path.stat().st_size != file.size or (
        thorough and zlib.crc32(read_if_there(path) or b"") != file.checksum
    ):
        raise DamagedStoreError(path, "is damaged", RUN_REBUILD)
