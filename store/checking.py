"""Verifies every file of a store."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct

from floorcall.store import Store
from floorcall.store.book.database import FORMAT_VERSION, TextReader
from floorcall.store.book.mending import NO_SOUND_COPY
from floorcall.store.disk import RUN_REBUILD, DamagedStoreError
from floorcall.store.folder import Folder
from floorcall.store.snapshot import Snapshot, lost_text
from floorcall.store.tables import effect
from floorcall.store.tables.parquet import verify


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


def check(store: Store) -> Health:
    health = Health()
    with health.noting_damage():
        folder = store.readable_folder()
        if not folder.has_book():
            return Health(hands=0)
        if _check_book(folder, health):
            _check_contents(store.snapshot(), health)
    return health


def _check_book(folder: Folder, health: Health) -> bool:
    """Whether the book itself is sound."""
    is_new = False
    with health.noting_damage():
        is_new = not folder.book.verify().serial
        folder.check_book_is_latest()
    is_sound = not health.damage
    if not is_new:  # A kill can come between a new store's book and its other files.
        with health.noting_damage():
            folder.backup.verify()
        if len(health.damage) > 1:
            remedy = f"{RUN_REBUILD}; if that cannot, {NO_SOUND_COPY}"
            health.damage = [DamagedStoreError(it.path, it.fault, remedy) for it in health.damage]
        if folder.marked_version() != FORMAT_VERSION:
            fault = "is damaged" if folder.marker.exists() else "is missing"
            health.damage.append(DamagedStoreError(folder.marker, fault, RUN_REBUILD))
    return is_sound


def _check_contents(snapshot: Snapshot, health: Health) -> None:
    health.files, known = len(snapshot.imports), len(health.damage)
    for file in snapshot.catalog.files():
        with health.noting_damage():
            verify(snapshot.folder, file)
    if len(health.damage) == known:
        health.hands = effect.total(snapshot).hands
    with snapshot.folder.book.opened() as database:
        texts = TextReader(database)
        for kept in snapshot.files:
            lost = [part for part in kept.parts if not texts.rows(part.text)]
            health.damage += [lost_text(snapshot.folder, part) for part in lost[:1]]
