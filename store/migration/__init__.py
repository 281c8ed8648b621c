"""Brings a store of format version 1 to the present one, by itself, the first time that it is opened.

The old files are not touched until the marker says version 2, so a kill leaves the old store whole.
"""

import atexit
import shutil
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path
from threading import Lock

from floorcall.model.errors import FloorcallError
from floorcall.store.book.database import FORMAT_VERSION
from floorcall.store.disk import CannotWriteError, DamagedStoreError, read_if_there
from floorcall.store.folder import Folder
from floorcall.store.migration import version_1
from floorcall.store.progress import Progress

_ONE_COPY_AT_A_TIME = Lock()


def bring_up_to_date(folder: Folder, progress: Progress) -> None:
    if _is_version_1(folder):
        with folder.locked(progress.waiting):
            if _is_version_1(folder):  # Unless another process has just done it.
                from floorcall.store.migration.migrating import migrate  # It loads Polars.

                try:
                    migrate(folder, progress)
                except FloorcallError:
                    for book in (folder.book, folder.backup):
                        book.path.unlink(missing_ok=True)
                    raise
                folder.mark()
                folder.tidy()
    if folder.marked_version() == FORMAT_VERSION:
        version_1.clear_away(folder.path)


def readable(folder: Folder) -> Folder:
    if not _is_version_1(folder):
        return folder
    with suppress(CannotWriteError):
        bring_up_to_date(folder, Progress())
        return folder
    with _ONE_COPY_AT_A_TIME:
        return _migrated_copy(
            folder.path, tuple(read_if_there(folder.path / name) for name in version_1.SEALED)
        )


def _is_version_1(folder: Folder) -> bool:
    """A killed migration leaves a book beside the old files. It counts only if it was added to."""
    version = None if folder.is_vacant() else folder.marked_version()
    if version == FORMAT_VERSION or not (version == 1 or version_1.has_traces(folder.path)):
        return False
    for book in (folder.book, folder.backup):
        with suppress(DamagedStoreError):
            if book.head().serial > 1:
                return False
    return True


@cache
def _migrated_copy(path: Path, contents: object) -> Folder:
    """``contents`` tell one state of the store from another."""
    copy = Path(tempfile.mkdtemp(prefix="floorcall-"))
    atexit.register(shutil.rmtree, copy, ignore_errors=True)
    try:
        for file in version_1.files_in(path):
            target = copy / file.relative_to(path)
            target.parent.mkdir(exist_ok=True)
            shutil.copyfile(file, target)
    except OSError as error:
        raise FloorcallError(f"cannot open the store in {path}: {error.filename}: {error.strerror}") from None
    bring_up_to_date(Folder(copy), Progress())
    return Folder(copy)
