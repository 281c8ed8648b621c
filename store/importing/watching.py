"""Follows files and folders while a game is on."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TypeAlias

_Stamps: TypeAlias = dict[Path, tuple[int, int]]
"""Each file's size and time of change."""

_SECONDS_BETWEEN_POLLS = 0.5
_MOST_POLLS_TO_SETTLE = 10


def changes_to(paths: Iterable[Path], *, leave_out: Path) -> Iterator[None]:
    """Yields at once, then for ever after each change.

    Polling, unlike the systems' own notifications, also works on network drives and synced folders.
    """
    paths = list(paths)
    seen = _stamps(paths, leave_out)
    yield
    while True:
        time.sleep(_SECONDS_BETWEEN_POLLS)
        if (now := _stamps(paths, leave_out)) == seen:
            continue
        # A file that is still being saved or downloaded gets a moment to be finished.
        for _ in range(_MOST_POLLS_TO_SETTLE):
            time.sleep(_SECONDS_BETWEEN_POLLS)
            seen, now = now, _stamps(paths, leave_out)
            if now == seen:
                break
        seen = now
        yield


def _stamps(paths: Iterable[Path], leave_out: Path) -> _Stamps:
    stamps: _Stamps = {}
    for path in paths:
        with suppress(OSError):  # Gone since it was listed; the next poll will tell.
            if not path.is_dir():
                status = path.stat()
                stamps[path] = status.st_size, status.st_mtime_ns
            elif path.resolve() != leave_out.resolve():
                stamps |= _stamps(filter(_is_followed, path.iterdir()), leave_out)
    return stamps


def _is_followed(path: Path) -> bool:
    return not path.name.startswith(".") and not (path.is_symlink() and path.is_dir())
