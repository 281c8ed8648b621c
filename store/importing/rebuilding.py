"""Rebuilds a store's tables from the text that it keeps."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from floorcall.model.errors import FloorcallError
from floorcall.model.house_rules import RuleChanges
from floorcall.model.records import Notice, Unreadable
from floorcall.store import Store
from floorcall.store.folder import Folder
from floorcall.store.importing.importer import Progress
from floorcall.store.importing.kept_files import files_called
from floorcall.store.importing.stored import begin_change, job_for, storable_rules
from floorcall.store.importing.workers import Workers, worker_count
from floorcall.store.manifest import KeptFile, KeptPart
from floorcall.store.tables.rows import Gathered
from floorcall.store.texts import damage_to
from floorcall.store.transaction import Transaction

_TYPICAL_COMPRESSION = 8


class Rebuilt(Struct, frozen=True, kw_only=True):
    files: int
    hands: int
    illegal: int
    movements: int
    dropped: list[str]
    """Files whose kept text was damaged."""
    unreadable: list[Unreadable]
    notices: list[Notice]


def rebuild(
    store: Store,
    changes: RuleChanges | None = None,
    *,
    only: Sequence[str] = (),
    drop_damaged: bool = False,
    workers: int | None = 1,
    progress: Progress | None = None,
) -> Rebuilt:
    """``changes`` become the house rules of every file, or of the files that ``only`` names."""
    folder, progress = store.folder, progress or Progress()
    folder.restore_from_spares(progress.waiting)
    with folder.writing(progress.waiting) as manifest, begin_change(folder, manifest) as change:
        if changes is not None:
            for file in _called(manifest.files, only) if only else manifest.files:
                change.files[file.number] = replace(file, rules=storable_rules(changes))
        dropped = []
        for file in manifest.files:
            if damage := damage_to(folder, file):
                if not drop_damaged:
                    raise damage
                dropped.append(change.files.pop(file.number).name)
        change.clear_tables()
        _read_all_again(folder, change, workers, progress)
        effect = change.commit()
    return Rebuilt(
        files=len(change.files),
        hands=effect.hands_added,
        illegal=effect.illegal_added,
        movements=effect.movements_added,
        dropped=dropped,
        unreadable=[place for file in change.files.values() for place in file.unreadable],
        notices=change.notices,
    )


def _called(files: Sequence[KeptFile], names: Sequence[str]) -> list[KeptFile]:
    chosen = []
    for name in names:
        if not (found := files_called(files, name)):
            raise FloorcallError(f"no imported file is called “{name}”; see “floorcall remove --list”")
        chosen += found
    return chosen


def _read_all_again(folder: Folder, change: Transaction, workers: int | None, progress: Progress) -> None:
    def store_part(file: KeptFile, part: KeptPart, gathered: Gathered) -> None:
        change.replace_part(file.number, part, gathered)
        progress.advanced(part.text.size)

    parts = [(file, part) for file in change.files.values() for part in file.parts]
    size = sum(part.text.size for _, part in parts)
    progress.started(size)
    with Workers(worker_count(workers, size * _TYPICAL_COMPRESSION)) as pool:
        for file, part in parts:
            pool.submit(job_for(folder, file, part), partial(store_part, file, part))
        pool.finish()
