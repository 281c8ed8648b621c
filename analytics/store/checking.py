"""Verifies every file of a store against its checksum, and the tables against each other."""

import polars as pl
from msgspec import Struct

from floorcall.analytics.store.disk import DamagedStoreError, read_if_there
from floorcall.analytics.store.folder import RUN_REBUILD, Folder
from floorcall.analytics.store.manifest import EMPTY, Manifest
from floorcall.analytics.store.segments import Segments
from floorcall.analytics.store.snapshot import leased_manifest, verify
from floorcall.analytics.store.texts import damage_to


class Health(Struct, frozen=True):
    files: int
    hands: int | None
    """None where damage keeps them from being counted."""
    damage: list[DamagedStoreError]


def check(folder: Folder) -> Health:
    try:
        _, manifest, lease = leased_manifest(folder)
    except DamagedStoreError as damage:
        return _check_files(folder, folder.spare_manifest() or EMPTY, [damage])
    try:
        if folder.spare_manifest_file.exists() and folder.spare_manifest() is None:
            spare_damage = DamagedStoreError(folder.spare_manifest_file, "is damaged", RUN_REBUILD)
            return _check_files(folder, manifest, [spare_damage])
        return _check_files(folder, manifest, [])
    finally:
        lease.release()


def _check_files(folder: Folder, manifest: Manifest, damage: list[DamagedStoreError]) -> Health:
    for segment in manifest.segments:
        for file in segment.files.values():
            try:
                verify(folder, file)
            except DamagedStoreError as fault:
                damage.append(fault)
    hands = None
    if not damage:
        ids = Segments(folder, manifest.segments).scan("hands").select("id")
        hands, distinct = ids.select(pl.len(), pl.col("id").n_unique()).collect().row(0)
        if hands != distinct:
            damage.append(DamagedStoreError(folder.manifest_file, "lists some hands twice", RUN_REBUILD))
    damage += filter(None, (damage_to(folder, file) for file in manifest.files))
    try:
        folder.decode_user_data(read_if_there(folder.user_file))
    except DamagedStoreError as fault:
        damage.append(fault)
    return Health(len(manifest.files), hands, damage)
