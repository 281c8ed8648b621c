"""Reads, referees and stores files, all at once or not at all."""

import hashlib
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from msgspec.structs import replace

from floorcall.grammar.source import ReadOptions
from floorcall.inputs.files import (
    READ_ERRORS,
    Input,
    InputFile,
    Upload,
    find_files,
    name_of,
    total_size,
)
from floorcall.inputs.sources import NO_HISTORIES, Part, read_parts
from floorcall.model.house_rules import RuleChanges
from floorcall.model.records import Notice, Unreadable
from floorcall.store import Store
from floorcall.store.folder import Folder
from floorcall.store.importing.kept_files import FileIndex, originals_first
from floorcall.store.importing.stored import (
    begin_change,
    options_of,
    rules_of,
    storable_options,
    storable_rules,
)
from floorcall.store.importing.workers import Job, Workers, worker_count
from floorcall.store.manifest import KeptFile, KeptPart, Manifest
from floorcall.store.tables.rows import Gathered
from floorcall.store.texts import damage_to

if TYPE_CHECKING:
    from floorcall.store.transaction import Transaction

# These describe one saving of a file, and would be wrong for the next night saved under its name.
_FOR_ONE_SAVING = ("date", "encoding")


class ImportReport(Struct, kw_only=True):
    imported: int = 0
    """Hands that are new, or that complete or correct a stored one."""
    duplicates: int = 0
    """The other hands read."""
    illegal: int = 0
    """Among those imported."""
    movements: int = 0
    """Buy-ins, cash-outs and results that are new or corrected."""
    kept: set[int] = set()
    """The store's numbers for the histories among the input, changed or not."""
    unreadable: list[Unreadable] = []
    notices: list[Notice] = []


class Progress:
    """Hears how a change is going. This one does nothing about it."""

    def waiting(self) -> None:
        """Another process is writing to the store."""

    def started(self, total: int) -> None:
        """The work has begun, and has this many steps."""

    def advanced(self, steps: int) -> None:
        """Some more of the steps are done."""


def import_files(
    store: Store,
    inputs: Iterable[Input],
    options: ReadOptions | None = None,
    changes: RuleChanges | None = None,
    *,
    workers: int | None = 1,
    progress: Progress | None = None,
) -> ImportReport:
    """Options and rules that are not given are those of the file's earlier self, or of its original.

    Several ``workers`` (None is one per core) each import the program's main module, which must allow that.
    """
    inputs, progress = list(inputs), progress or Progress()
    with store.folder.writing(progress.waiting) as manifest:
        size = total_size(inputs, leave_out=store.path)
        progress.started(size)
        settings = _Settings(storable_options(options or ReadOptions()), storable_rules(changes or {}))
        with _Import(store.folder, manifest, settings, worker_count(workers, size), progress) as run:
            for given in inputs:
                run.take(given)
            return run.finish()


def pasted(text: str) -> Upload:
    """Named by its content, so that one paste is never taken for a correction of another."""
    data = text.encode(errors="replace")
    return Upload(f"pasted-{hashlib.sha256(data).hexdigest()[:8]}.txt", data)


class _Settings(Struct, frozen=True):
    """How a file is read, as the manifest keeps it."""

    options: dict[str, Any]
    rules: dict[str, Any]

    def completed_from(self, earlier: KeptFile, digest: str) -> "_Settings":
        lapsed = () if digest == earlier.digest else _FOR_ONE_SAVING
        options = {name: value for name, value in earlier.options.items() if name not in lapsed}
        return _Settings(options | self.options, self.rules or earlier.rules)


class _Arrival(Struct):
    """A file on its way through the workers."""

    file: KeptFile
    parts: list[KeptPart] = []
    unreadable: list[Unreadable] = []


class _Import(ExitStack):
    def __init__(
        self, folder: Folder, manifest: Manifest, settings: _Settings, workers: int, progress: Progress
    ) -> None:
        super().__init__()
        self._folder, self._manifest, self._settings, self._progress = folder, manifest, settings, progress
        self._workers = self.enter_context(Workers(workers))
        self._stored = FileIndex(manifest.files)
        self._began = datetime.now(UTC).isoformat(timespec="microseconds")
        self._report = ImportReport()
        self._arrivals: list[_Arrival] = []

    @cached_property
    def _change(self) -> "Transaction":
        """Begun late, so that an import of unchanged files never waits for Polars to load."""
        return self.enter_context(begin_change(self._folder, self._manifest))

    def take(self, given: Input) -> None:
        strays_only = True
        for found in find_files(given, leave_out=self._folder.path):
            if isinstance(found, Notice):
                self._report.notices.append(found)
            elif isinstance(found, Unreadable):
                strays_only = False
                self._report.unreadable.append(found)
            elif self._take_file(found):
                strays_only = False
        if strays_only:
            self._report.unreadable.append(Unreadable(name_of(given), 1, NO_HISTORIES))

    def finish(self) -> ImportReport:
        self._workers.finish()
        report = self._report
        report.unreadable += [place for arrival in self._arrivals for place in arrival.unreadable]
        report.unreadable.sort(key=lambda place: (place.file, place.line))
        if self._arrivals:
            self._keep([replace(arrival.file, parts=tuple(arrival.parts)) for arrival in self._arrivals])
        return report

    def _take_file(self, file: InputFile) -> bool:
        """False for a stray."""
        # Only a file of a known size can be a stored one, which spares hashing the rest twice.
        digest = _digest(file) if file.size in self._stored.sizes else ""
        earlier = self._stored.likeliest_original(file.origin, digest)
        if earlier is None:
            return self._read(file, self._settings)
        settings = self._settings.completed_from(earlier, digest)
        is_unchanged = (earlier.origin, earlier.digest) == (file.origin, digest)
        is_read_alike = settings == _Settings(earlier.options, earlier.rules)
        if is_unchanged and is_read_alike and not earlier.withdrawn and not damage_to(self._folder, earlier):
            self._report_again(file, earlier)
            return True
        if earlier.withdrawn and earlier.digest == digest:
            self._report.notices.append(Notice(file.name, "brings back the session that was removed from it"))
        is_history = self._read(file, settings)
        if is_history and earlier.origin != file.origin and settings != self._settings:
            said = f"read with the options and house rules given for {earlier.name}"
            self._report.notices.append(Notice(file.name, said))
        return is_history

    def _report_again(self, file: InputFile, kept: KeptFile) -> None:
        self._report.duplicates += kept.hands
        self._report.kept.add(kept.number)
        self._report.unreadable += [
            replace(place, file=file.name + place.file.removeprefix(kept.name)) for place in kept.unreadable
        ]
        self._progress.advanced(file.size)

    def _read(self, file: InputFile, settings: _Settings) -> bool:
        """False for a stray."""
        digest, size = hashlib.sha256(), 0

        def on_block(block: bytes) -> None:
            nonlocal size
            size += len(block)
            digest.update(block)
            self._progress.advanced(len(block))

        arrival = _Arrival(
            KeptFile(
                name=file.name,
                origin=file.origin,
                imported_at=self._began,
                options=settings.options,
                rules=settings.rules,
            )
        )
        options, rules = options_of(arrival.file), rules_of(arrival.file)
        unread, is_history = [], False
        for item in read_parts(replace(file, on_block=on_block), options.encoding):
            if isinstance(item, Part):
                is_history = True
                job = Job(item.source, item.format.name, options, rules)
                self._workers.submit(job, partial(self._add_part, arrival))
            elif isinstance(item, Notice):
                self._report.notices.append(item)
            else:
                unread.append(item)
        arrival.file = replace(arrival.file, size=size, digest=digest.hexdigest(), unread=tuple(unread))
        self._report.unreadable += unread
        if is_history:
            self._arrivals.append(arrival)
        return is_history or bool(unread)

    def _add_part(self, arrival: _Arrival, gathered: Gathered) -> None:
        arrival.parts.append(self._change.add_part(gathered))
        arrival.unreadable += gathered.unreadable

    def _keep(self, files: list[KeptFile]) -> None:
        from floorcall.store.importing.replacing import Replacer, overruling  # It loads Polars.

        change, report = self._change, self._report
        replacer = Replacer(change, self._folder, self._stored)
        # One file may have been given twice, alone and in its folder.
        distinct = {(file.origin, file.digest): file for file in files}
        numbers = {replacer.add(file) for file in sorted(distinct.values(), key=originals_first)}
        effect = change.commit()

        report.kept |= numbers
        report.imported, report.illegal = effect.hands_added, effect.illegal_added
        report.movements = effect.movements_added
        report.duplicates += sum(file.hands for file in files) - effect.hands_added
        overruled = [
            overruling(change.files[pair.loser], change.files[pair.winner])
            for pair in sorted(effect.overrulings)
            if pair.loser in numbers or pair.winner in numbers
        ]
        report.notices = list(dict.fromkeys(report.notices + replacer.notices + overruled + change.notices))


def _digest(file: InputFile) -> str:
    digest = hashlib.sha256()
    try:
        for block in file.blocks():
            digest.update(block)
    except READ_ERRORS:
        return ""  # Reading it properly reports the cause.
    return digest.hexdigest()
