"""A store's folder: its layout, its locks, and its two files that change."""

import hashlib
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from floorcall.model.errors import FloorcallError
from floorcall.store.disk import (
    RUN_REBUILD,
    DamagedStoreError,
    discard,
    explaining_failure,
    read_if_there,
    sync_folder,
)
from floorcall.store.manifest import EMPTY, Manifest
from floorcall.store.sealed import SealedFile
from floorcall.store.tables.leases import Lease, leased_paths
from floorcall.store.user_data import UserData

TABLES, SOURCES = "tables", "sources"
_WRITTEN_ONCE = {TABLES: "*.parquet", SOURCES: "*.txt.gz"}
_LEFT_BY_SYSTEMS = ("desktop.ini", "Thumbs.db", "lost+found")
# What users enter has a lock of its own, so that accepting a ruling never waits for a long import.
_WRITER_LOCK, _USER_LOCK = ".writer.lock", ".user.lock"


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.manifest_file = SealedFile(
            path / "manifest.json",
            Manifest,
            "put back the whole folder from a backup, or import your files into a new store. "
            f"All the imported text is in {path / SOURCES}",
        )
        self.user_file = SealedFile(
            path / "user.json",
            UserData,
            "put back the file from a backup, or delete it and user.spare.json to give up merges, "
            "chip values and decisions on rulings",
        )
        self._readers = path / ".readers"

    def is_vacant(self) -> bool:
        if not self.path.exists():
            return True
        return self.path.is_dir() and all(
            path.name.startswith(".") or path.name in _LEFT_BY_SYSTEMS for path in self.path.iterdir()
        )

    def version(self) -> str:
        files = (self.manifest_file, self.user_file)
        return hashlib.sha256(b"".join(read_if_there(file.path) or b"" for file in files)).hexdigest()[:16]

    def manifest(self) -> Manifest:
        """Refuses a newer store, and a folder of other things."""
        if self.is_vacant():
            return EMPTY
        try:
            return self.manifest_file.read()
        except DamagedStoreError:
            if self.manifest_file.spare_path.exists() or any(self._written(SOURCES)):
                raise
        raise FloorcallError(
            f"{self.path} is not a Floorcall store and is not an empty folder; give --store a new folder"
        )

    def leased_manifest(self) -> tuple[Manifest, Lease]:
        """No writer deletes the manifest's files until the lease is released."""
        while True:
            before = read_if_there(self.manifest_file.path)
            manifest = self.manifest()
            lease = Lease(self._readers, manifest.paths())
            # A writer that committed before the lease was there may have missed it.
            if read_if_there(self.manifest_file.path) == before:
                return manifest, lease
            lease.release()

    def check_manifest_is_latest(self) -> None:
        """Writing on from a manifest put back from a backup would delete all the text imported since."""
        spare = self.manifest_file.read_spare()
        if spare and spare.next_part > self.manifest().next_part:
            raise DamagedStoreError(self.manifest_file.path, "is older than its spare", RUN_REBUILD)

    def has_user_data(self) -> bool:
        return self.user_file.path.exists() or self.user_file.spare_path.exists()

    def user_data(self) -> UserData:
        return self.user_file.read() if self.has_user_data() else UserData()

    def change_user_data(self, change: Callable[[UserData], UserData]) -> UserData:
        if self.manifest() is EMPTY:
            with self.writing():  # Founds the store.
                pass
        with self._locked(_USER_LOCK):
            changed = change(self.user_data())
            self.user_file.write(changed)
            self.user_file.update_spare()
        return changed

    def restore_from_spares(self, on_wait: Callable[[], None]) -> None:
        """Mends the manifest and the user's data from their spares, and the spares from them."""
        with suppress(DamagedStoreError):
            self.manifest()  # Refuses before any lock is put in the folder.
        with self._locked(_WRITER_LOCK, on_wait), self._locked(_USER_LOCK):
            try:
                self.manifest()
                self.check_manifest_is_latest()
            except DamagedStoreError:
                if (manifest := self.manifest_file.read_spare()) is None:
                    raise
                self.manifest_file.write(manifest)
            try:
                self.user_data()
            except DamagedStoreError:
                if (user_data := self.user_file.read_spare()) is None:
                    raise
                self.user_file.write(user_data)
            self.user_file.update_spare()

    @contextmanager
    def writing(self, on_wait: Callable[[], None] | None = None) -> Iterator[Manifest]:
        """Makes the caller the one writer. Files that it writes and does not commit are deleted."""
        self.manifest()  # Refuses before any lock is put in the folder.
        with self._locked(_WRITER_LOCK, on_wait):
            if self.is_vacant():
                self.manifest_file.write(EMPTY)
            self.check_manifest_is_latest()
            for name in _WRITTEN_ONCE:
                (self.path / name).mkdir(exist_ok=True)
            self._tidy()
            try:
                yield self.manifest()
            finally:
                self._tidy()

    def new_path(self, subfolder: str, suffix: str) -> str:
        return f"{subfolder}/{secrets.token_hex(6)}.{suffix}"

    def commit(self, manifest: Manifest) -> None:
        for name in _WRITTEN_ONCE:
            sync_folder(self.path / name)
        self.manifest_file.write(manifest)

    def _tidy(self) -> None:
        """Brings the spare manifest up to date, and deletes what neither a manifest nor a reader needs."""
        self.manifest_file.update_spare()
        needed = self.manifest().paths() | (self.manifest_file.read_spare() or EMPTY).paths()
        with suppress(OSError):
            needed |= leased_paths(self._readers)
            for name in _WRITTEN_ONCE:
                for path in self._written(name):
                    if f"{name}/{path.name}" not in needed:
                        discard(path)

    def _written(self, subfolder: str) -> Iterator[Path]:
        return (self.path / subfolder).glob(_WRITTEN_ONCE[subfolder])

    @contextmanager
    def _locked(self, name: str, on_wait: Callable[[], None] | None = None) -> Iterator[None]:
        with explaining_failure(self.path):
            self.path.mkdir(parents=True, exist_ok=True)
            lock = FileLock(self.path / name)
            try:
                lock.acquire(timeout=0)
            except Timeout:
                if on_wait:
                    on_wait()
                lock.acquire()
            try:
                yield
            finally:
                lock.release()
