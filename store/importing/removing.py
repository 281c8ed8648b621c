"""Takes files and sessions out of a store."""

from collections.abc import Iterable

from floorcall.model.errors import FloorcallError
from floorcall.store import Store
from floorcall.store.comparison import Effect
from floorcall.store.importing.importer import Progress
from floorcall.store.importing.stored import begin_change


def remove_files(store: Store, numbers: Iterable[int], progress: Progress | None = None) -> Effect:
    """Hands that another file also holds stay."""
    waiting = (progress or Progress()).waiting
    with store.folder.writing(waiting) as manifest, begin_change(store.folder, manifest) as change:
        for number in set(numbers):
            if change.files.pop(number, None) is None:
                raise FloorcallError(f"there is no import number {number}; see “floorcall remove --list”")
        return change.commit()


def remove_records(store: Store, ids: Iterable[str], progress: Progress | None = None) -> Effect:
    """Takes a session's hands and movements out of every file that holds them."""
    waiting = (progress or Progress()).waiting
    with store.folder.writing(waiting) as manifest, begin_change(store.folder, manifest) as change:
        unwanted = change.with_outdated_movements(ids)
        while unwanted:
            files = list(change.files.values())
            change.withdraw(unwanted, files)
            # What a file corrected would count again now that the file is gone.
            unwanted = [name for file in files if file.number not in change.files for name in file.corrects]
        return change.commit()
