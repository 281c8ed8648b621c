"""A store's folder: its layout, its locks, and its two files that change."""

import secrets
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout

from floorcall.analytics.store.disk import (
    DamagedStoreError,
    discard,
    explaining_failure,
    read_if_there,
    replace_atomically,
    sync_folder,
)
from floorcall.analytics.store.leases import leased_paths
from floorcall.analytics.store.manifest import EMPTY, FORMAT_VERSION, Manifest
from floorcall.analytics.store.user_data import UserData
from floorcall.model.errors import FloorcallError

TABLES, SOURCES = "tables", "sources"
RUN_REBUILD = "run “floorcall rebuild” to restore it"
_RESTORE_BACKUP = "put back the file from a backup"
_WRITTEN_ONCE = {TABLES: "*.parquet", SOURCES: "*.gz"}
_LEFT_BY_SYSTEMS = ("desktop.ini", "Thumbs.db", "lost+found")


class _Versioned(msgspec.Struct):
    """All that every format version must keep."""

    format_version: int


class _Sealed(_Versioned):
    checksum: int
    contents: msgspec.Raw


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.manifest_file = path / "manifest.json"
        self.spare_manifest_file = path / "manifest.spare.json"
        self.user_file = path / "user.json"
        self.readers = path / ".readers"

    def manifest_bytes(self) -> bytes:
        """Empty where there is no store yet."""
        data = read_if_there(self.manifest_file)
        if data is None and self.is_vacant():
            return b""
        # Another process may have founded the store since the first look.
        data = data or read_if_there(self.manifest_file)
        if data:
            return data
        if data is not None or self.spare_manifest_file.exists():
            raise DamagedStoreError(self.manifest_file, "is missing or empty", RUN_REBUILD)
        raise self._not_a_store()

    def manifest(self) -> Manifest:
        return self.decode_manifest(self.manifest_bytes())

    def decode_manifest(self, data: bytes) -> Manifest:
        if not data:
            return EMPTY
        with suppress(msgspec.DecodeError, UnicodeError):
            version = msgspec.json.decode(data, type=_Versioned).format_version
            if version > FORMAT_VERSION:
                raise FloorcallError(
                    f"the store in {self.path} has format version {version}, and this Floorcall reads up to "
                    f"version {FORMAT_VERSION}; upgrade Floorcall. The store was not touched"
                )
            sealed = msgspec.json.decode(data, type=_Sealed)
            if zlib.crc32(sealed.contents) == sealed.checksum:
                return msgspec.json.decode(sealed.contents, type=Manifest)
        if not self.spare_manifest_file.exists():
            raise self._not_a_store()
        raise DamagedStoreError(self.manifest_file, "is damaged", RUN_REBUILD)

    def spare_manifest(self) -> Manifest | None:
        data = read_if_there(self.spare_manifest_file)
        with suppress(DamagedStoreError):
            return self.decode_manifest(data) if data else None
        return None

    def restore_manifest(self) -> None:
        """Puts the spare in place of a damaged manifest."""
        with suppress(DamagedStoreError):
            self.manifest()
            return
        spare = self.spare_manifest()
        if spare is None:
            raise DamagedStoreError(self.manifest_file, "is damaged, and so is its spare", _RESTORE_BACKUP)
        with self._locked(".writer.lock"):
            replace_atomically(self.manifest_file, _sealed(spare))

    def decode_user_data(self, data: bytes | None) -> UserData:
        try:
            return UserData() if data is None else msgspec.json.decode(data, type=UserData)
        except (msgspec.DecodeError, UnicodeError) as error:
            remedy = f"{_RESTORE_BACKUP}, or delete it to lose merges, chip values and accepted rulings"
            raise DamagedStoreError(self.user_file, f"is damaged ({error})", remedy) from None

    def change_user_data(self, change: Callable[[UserData], UserData]) -> UserData:
        # A lock of its own, so that accepting a ruling never waits for a long import.
        if self.manifest() is EMPTY:
            with self.writing():
                pass
        with self._locked(".user.lock"):
            changed = change(self.decode_user_data(read_if_there(self.user_file)))
            encoded = msgspec.json.encode(changed, order="sorted")
            replace_atomically(self.user_file, msgspec.json.format(encoded) + b"\n")
        return changed

    @contextmanager
    def writing(self, on_wait: Callable[[], None] | None = None) -> Iterator[Manifest]:
        """Makes the caller the one writer. Files that it writes and does not commit are deleted."""
        self.manifest()  # Refuses a newer store or a stranger's folder before anything is put there.
        with self._locked(".writer.lock", on_wait):
            if self.manifest() is EMPTY:
                replace_atomically(self.manifest_file, _sealed(EMPTY))
            for name in _WRITTEN_ONCE:
                (self.path / name).mkdir(exist_ok=True)
            self._tidy()
            try:
                yield self.manifest()
            finally:
                self._tidy()

    def new_path(self, kind: str, suffix: str) -> str:
        return f"{kind}/{secrets.token_hex(6)}.{suffix}"

    def commit(self, manifest: Manifest) -> None:
        for name in _WRITTEN_ONCE:
            sync_folder(self.path / name)
        replace_atomically(self.manifest_file, _sealed(manifest))

    def _tidy(self) -> None:
        """Brings the spare manifest up to date, and deletes what neither a manifest nor a reader needs."""
        data = self.manifest_bytes()
        needed = self.decode_manifest(data).paths()
        if read_if_there(self.spare_manifest_file) != data:
            try:
                replace_atomically(self.spare_manifest_file, data)
            except OSError:
                needed |= (self.spare_manifest() or EMPTY).paths()
        with suppress(OSError):
            needed |= leased_paths(self.readers)
            for name, pattern in _WRITTEN_ONCE.items():
                for path in (self.path / name).glob(pattern):
                    if f"{name}/{path.name}" not in needed:
                        discard(path)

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

    def is_vacant(self) -> bool:
        if not self.path.exists():
            return True
        return self.path.is_dir() and all(
            path.name.startswith(".") or path.name in _LEFT_BY_SYSTEMS for path in self.path.iterdir()
        )

    def _not_a_store(self) -> FloorcallError:
        return FloorcallError(
            f"{self.path} is not a Floorcall store and is not an empty folder; give --store a new folder"
        )


def _sealed(manifest: Manifest) -> bytes:
    contents = msgspec.json.encode(manifest, order="deterministic")
    return msgspec.json.encode(_Sealed(FORMAT_VERSION, zlib.crc32(contents), msgspec.Raw(contents)))
