"""Verifies every file of a store against its checksum."""

from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl
from msgspec import Struct

from floorcall.store.disk import RUN_REBUILD, DamagedStoreError
from floorcall.store.folder import Folder
from floorcall.store.manifest import EMPTY, Manifest
from floorcall.store.tables.parquet import scan, verify
from floorcall.store.texts import damage_to


class Health(Struct):
    files: int = 0
    hands: int | None = None
    """None where damage keeps them from being counted."""
    damage: list[DamagedStoreError] = []

    @contextmanager
    def noting_damage(self) -> Iterator[None]:
        try:
            yield
        except DamagedStoreError as damage:
            self.damage.append(damage)


def check(folder: Folder) -> Health:
    health = Health()
    try:
        manifest, lease = folder.leased_manifest()
    except DamagedStoreError as damage:
        health.damage.append(damage)
        _check_listed_files(folder, folder.manifest_file.read_spare() or EMPTY, health)
    else:
        with lease:
            _check_listed_files(folder, manifest, health)
        with health.noting_damage():
            folder.check_manifest_is_latest()
            if manifest != EMPTY:  # A kill can come between a new store's manifest and its spare.
                folder.manifest_file.check_spare()
    if folder.has_user_data():
        with health.noting_damage():
            folder.user_file.read()
            folder.user_file.check_spare()
    return health


def _check_listed_files(folder: Folder, manifest: Manifest, health: Health) -> None:
    health.files = len(manifest.files)
    for segment in manifest.segments:
        for table_file in segment.files.values():
            with health.noting_damage():
                verify(folder, table_file)
    if not health.damage:
        ids = scan(folder, manifest.segments, "hands")
        health.hands, distinct = ids.select(pl.len(), pl.col("id").n_unique()).collect().row(0)
        if health.hands != distinct:
            twice = DamagedStoreError(folder.manifest_file.path, "lists some hands twice", RUN_REBUILD)
            health.damage.append(twice)
    health.damage += filter(None, (damage_to(folder, file) for file in manifest.files))
