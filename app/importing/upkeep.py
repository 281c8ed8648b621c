"""Takes files and sessions out of a store, and rebuilds its tables from the text that it keeps."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from floorcall.analytics.store import Store
from floorcall.analytics.store.gathering import Gathered
from floorcall.analytics.store.manifest import KeptFile, KeptPart, Packed
from floorcall.analytics.store.texts import damage_to
from floorcall.analytics.store.transaction import Effect, Transaction
from floorcall.importing.earlier import base_name
from floorcall.importing.files import origin_of
from floorcall.importing.importer import Progress
from floorcall.importing.stored import job_for, reading_again, storable_rules
from floorcall.importing.workers import Workers, worker_count
from floorcall.model.errors import FloorcallError
from floorcall.model.house_rules import RuleChanges
from floorcall.model.records import Unreadable

_TYPICAL_COMPRESSION = 8


class Rebuilt(Struct, frozen=True):
    files: int
    hands: int
    illegal: int
    movements: int
    dropped: list[str]
    """Files whose kept text was damaged."""
    unreadable: list[Unreadable]


def files_called(files: Iterable[KeptFile], name: str) -> list[KeptFile]:
    """By the file's path, by a folder or zip that held it, by its path as given, or by its bare name."""
    files, path = list(files), Path(origin_of(Path(name)))
    if not name.strip():
        return []
    return (
        [file for file in files if Path(file.origin).is_relative_to(path)]
        or [file for file in files if file.name == name]
        or [file for file in files if base_name(file.origin) == name]
    )


def remove_files(store: Store, numbers: Iterable[int], progress: Progress | None = None) -> Effect:
    """Hands that another file also holds stay."""
    waiting = (progress or Progress()).waiting
    with store.folder.writing(waiting) as manifest, Transaction(store.folder, manifest) as change:
        for number in set(numbers):
            if change.files.pop(number, None) is None:
                raise FloorcallError(f"there is no import number {number}; see “floorcall remove --list”")
        return change.commit(reading_again(store.folder))


def remove_records(store: Store, ids: Iterable[str], progress: Progress | None = None) -> Effect:
    """Takes a session's hands and movements out of every file that holds them."""
    waiting = (progress or Progress()).waiting
    with store.folder.writing(waiting) as manifest, Transaction(store.folder, manifest) as change:
        change.withdraw(change.with_outdated_movements(ids), manifest.files)
        return change.commit(reading_again(store.folder))


def rebuild(
    store: Store,
    changes: RuleChanges | None = None,
    *,
    only: Iterable[str] = (),
    drop_damaged: bool = False,
    workers: int | None = 1,
    progress: Progress | None = None,
) -> Rebuilt:
    """``changes`` become the house rules of every file, or of the files that ``only`` names."""
    folder, progress = store.folder, progress or Progress()
    folder.restore_from_spares(progress.waiting)
    with (
        folder.writing(progress.waiting) as manifest,
        Transaction(folder, manifest, from_scratch=True) as change,
    ):
        if changes is not None:
            for file in _chosen(manifest.files, list(only)):
                change.files[file.number] = replace(file, rules=storable_rules(changes))
        dropped = []
        for file in manifest.files:
            if damage := damage_to(folder, file):
                if not drop_damaged:
                    raise damage
                dropped.append(change.files.pop(file.number).name)
        _read_all_again(store, change, workers, progress)
        effect = change.commit(reading_again(folder))
    files = change.files.values()
    unreadable = [place for file in files for place in file.unreadable]
    return Rebuilt(
        len(files), effect.hands_added, effect.illegal_added, effect.movements_added, dropped, unreadable
    )


def _chosen(files: tuple[KeptFile, ...], names: list[str]) -> Iterable[KeptFile]:
    for name in names:
        if not files_called(files, name):
            raise FloorcallError(f"no imported file is called “{name}”; see “floorcall remove --list”")
    return [file for name in names for file in files_called(files, name)] if names else files


def _read_all_again(store: Store, change: Transaction, workers: int | None, progress: Progress) -> None:
    parts: dict[int, list[KeptPart]] = {number: [] for number in change.files}

    def add(file: KeptFile, text: Packed, gathered: Gathered) -> None:
        parts[file.number].append(change.add_part(gathered, text))
        progress.advanced(text.size)

    size = sum(part.text.size for file in change.files.values() for part in file.parts)
    progress.started(size)
    with Workers(worker_count(workers, size * _TYPICAL_COMPRESSION)) as pool:
        for file in change.files.values():
            for part in file.parts:
                pool.submit(job_for(store.folder, file, part), partial(add, file, part.text))
        pool.finish()
    for number, file in change.files.items():
        change.files[number] = replace(file, parts=tuple(parts[number]))
