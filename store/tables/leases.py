"""Readers say which files they use, so that no writer deletes one from under a query.

A lease is a list of paths beside a lock. The system frees the lock when its process ends, however it ends.
"""

import secrets
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from floorcall.store.disk import discard


class Lease:
    def __init__(self, readers: Path, paths: set[str]) -> None:
        self._list = readers / f"{secrets.token_hex(8)}.list"
        self._lock = _lock_for(self._list)
        if not paths:
            return
        # A store on a read-only or full disk can still be read.
        with suppress(OSError):
            self._lock.acquire()
            self._list.write_text("\n".join(paths), encoding="utf-8")

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()

    def release(self) -> None:
        discard(self._list)
        self._lock.release()
        discard(Path(self._lock.lock_file))


def leased_paths(readers: Path) -> set[str]:
    """The paths that living readers use. What dead readers left is cleared away."""
    paths: set[str] = set()
    for listing in readers.glob("*.list"):
        lock = _lock_for(listing)
        try:
            with lock:
                discard(listing)
            discard(Path(lock.lock_file))
        except Timeout:
            with suppress(FileNotFoundError):
                paths.update(listing.read_text(encoding="utf-8").split())
    return paths


def _lock_for(listing: Path) -> FileLock:
    return FileLock(listing.with_suffix(".lock"), timeout=0, thread_local=False)
