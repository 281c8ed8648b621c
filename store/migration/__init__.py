"""Brings a store of format version 1 to the present one, by itself, the first time that it is opened.

The old files are not touched until the marker says version 2, so a kill leaves the old store whole.
"""

import atexit
import shutil
import tempfile
from contextlib import suppress
from pathlib import Path
from threading import Lock

from floorcall.model.errors import FloorcallError
from floorcall.store.book.database import FORMAT_VERSION
from floorcall.store.disk import CannotWriteError, DamagedStoreError, discard, read_if_there
from floorcall.store.folder import TABLES, Folder
from floorcall.store.migration import version_1
from floorcall.store.progress import Progress

_ONE_COPY_AT_A_TIME = Lock()
_copies: dict[tuple[Path, tuple[bytes | None, ...]], Folder] = {}
"""Of the stores that cannot be written, by their place and their state."""


def bring_up_to_date(folder: Folder, progress: Progress) -> None:
    if _is_version_1(folder):
        with folder.locked(progress.waiting):
            if _is_version_1(folder):  # Unless another process has just done it.
                _migrate_or_leave(folder, progress)
                folder.mark()
                folder.tidy()
    if folder.marked_version() == FORMAT_VERSION and version_1.has_traces(folder.path) and _serial(folder):
        version_1.clear_away(folder.path)


def readable(folder: Folder) -> Folder:
    if not _is_version_1(folder):
        return folder
    state = folder.path, tuple(read_if_there(folder.path / name) for name in version_1.SEALED)
    if state not in _copies:  # On a full disk, every try would cost a whole migration.
        with suppress(CannotWriteError):
            bring_up_to_date(folder, Progress())
            return folder
    with _ONE_COPY_AT_A_TIME:
        if state not in _copies:
            _copies[state] = _migrated_copy(folder.path)
        return _copies[state]


def _is_version_1(folder: Folder) -> bool:
    """A killed migration leaves a book beside the old files. It counts once added to, or alone."""
    if folder.is_vacant():
        return False
    version, has_traces = folder.marked_version(), version_1.has_traces(folder.path)
    if version == FORMAT_VERSION:  # Damage to the old manifest can make it say so.
        return has_traces and not (folder.book.path.exists() or folder.backup.path.exists())
    return (version == 1 or has_traces) and _serial(folder) <= (1 if has_traces else 0)


def _serial(folder: Folder) -> int:
    serials = [0]
    for book in (folder.book, folder.backup):
        with suppress(DamagedStoreError):
            serials.append(book.head().serial)
    return max(serials)


def _migrate_or_leave(folder: Folder, progress: Progress) -> None:
    """A failure leaves nothing behind to take up the room of a full disk."""
    from floorcall.store.migration.migrating import migrate  # It loads Polars.

    old_tables = set((folder.path / TABLES).glob("*"))
    try:
        migrate(folder, progress)
    except BaseException:
        for path in {folder.book.path, folder.backup.path, *(folder.path / TABLES).glob("*")} - old_tables:
            discard(path)
        raise


def _migrated_copy(path: Path) -> Folder:
    try:
        copy = Path(tempfile.mkdtemp(prefix="floorcall-"))
        atexit.register(shutil.rmtree, copy, ignore_errors=True)
        for file in version_1.files_in(path):
            target = copy / file.relative_to(path)
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, target)
        bring_up_to_date(Folder(copy), Progress())
    except DamagedStoreError as damage:
        remedy = damage.remedy.replace(str(copy), str(path))
        raise DamagedStoreError(path / damage.path.relative_to(copy), damage.fault, remedy) from None
    except PermissionError as error:
        raise FloorcallError(f"cannot read {error.filename}: {error.strerror}") from None
    except (OSError, CannotWriteError):
        raise FloorcallError(
            f"the store in {path} is from an earlier Floorcall, and neither it nor the folder for temporary "
            "files has room to bring it up to date. Free some space. Nothing was changed"
        ) from None
    return Folder(copy)
