"""Reads, referees and stores files, all at once or not at all."""

import hashlib
from collections.abc import Iterable
from contextlib import ExitStack
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from msgspec import Struct, field
from msgspec.structs import replace

from floorcall.analytics.store import Store
from floorcall.analytics.store.gathering import Gathered
from floorcall.analytics.store.manifest import KeptFile, KeptPart, Manifest
from floorcall.analytics.store.texts import damage_to
from floorcall.grammar.source import ReadOptions
from floorcall.importing.earlier import EarlierFiles, TypedFiles, originals_first, overruling, retire
from floorcall.importing.files import (
    READ_ERRORS,
    Input,
    InputFile,
    Notice,
    Upload,
    find_files,
    name_of,
    total_size,
)
from floorcall.importing.sources import NO_HISTORIES, Part, read_parts
from floorcall.importing.stored import options_of, reading_again, rules_of, storable_options, storable_rules
from floorcall.importing.workers import Job, Workers, worker_count
from floorcall.model.house_rules import RuleChanges
from floorcall.model.records import Unreadable

if TYPE_CHECKING:
    from floorcall.analytics.store.transaction import Transaction

# These describe one saving of a file, and would be wrong for the next night saved under its name.
_NOT_HANDED_DOWN = ("date", "encoding")


class ImportReport(Struct, kw_only=True):
    imported: int = 0
    """Hands that are new, or that complete or correct a stored one."""
    duplicates: int = 0
    """The other hands read."""
    illegal: int = 0
    """Among those imported."""
    movements: int = 0
    """Buy-ins, cash-outs and results that are new or corrected."""
    kept: set[int] = field(default_factory=set)
    """The store's numbers for the histories among the input, changed or not."""
    unreadable: list[Unreadable] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)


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
    """Options and rules that are not given are those that a file was last imported with.

    Several ``workers`` (None is one per core) each import the program's main module, which must allow that.
    """
    inputs, progress = list(inputs), progress or Progress()
    with store.folder.writing(progress.waiting) as manifest, ExitStack() as resources:
        size = total_size(inputs, leave_out=store.path)
        progress.started(size)
        run = _Import(
            store=store,
            manifest=manifest,
            resources=resources,
            workers=resources.enter_context(Workers(worker_count(workers, size))),
            progress=progress,
            options=storable_options(options or ReadOptions()),
            rules=storable_rules(changes or {}),
            began=datetime.now(UTC).isoformat(timespec="microseconds"),
        )
        for given in inputs:
            run.take(given)
        return run.finish()


def pasted(text: str) -> Upload:
    """Named by its content, so that one paste is never taken for a correction of another."""
    data = text.encode(errors="replace")
    return Upload(f"pasted-{hashlib.sha256(data).hexdigest()[:8]}.txt", data)


class _Arrival(Struct):
    """A file on its way through the workers."""

    file: KeptFile
    parts: list[KeptPart] = field(default_factory=list)
    unreadable: list[Unreadable] = field(default_factory=list)


class _Import(Struct, kw_only=True, dict=True):
    store: Store
    manifest: Manifest
    resources: ExitStack
    workers: Workers
    progress: Progress
    options: dict[str, Any]
    rules: dict[str, Any]
    began: str
    report: ImportReport = field(default_factory=ImportReport)
    arrivals: list[_Arrival] = field(default_factory=list)

    @cached_property
    def earlier(self) -> EarlierFiles:
        return EarlierFiles(self.manifest.files)

    @cached_property
    def change(self) -> "Transaction":
        """Begun late, so that an import of unchanged files never waits for Polars to load."""
        from floorcall.analytics.store.transaction import Transaction

        return self.resources.enter_context(Transaction(self.store.folder, self.manifest))

    def take(self, given: Input) -> None:
        strays_only = True
        for found in find_files(given, leave_out=self.store.path):
            if isinstance(found, InputFile):
                strays_only &= not (self._skip_unchanged(found) or self._read(found))
            elif isinstance(found, Notice):
                self.report.notices.append(found)
            else:
                strays_only = False
                self.report.unreadable.append(found)
        if strays_only:
            self.report.unreadable.append(Unreadable(name_of(given), 1, NO_HISTORIES))

    def finish(self) -> ImportReport:
        self.workers.finish()
        report = self.report
        report.unreadable += [place for arrival in self.arrivals for place in arrival.unreadable]
        report.unreadable.sort(key=lambda place: (place.file, place.line))
        files = [replace(arrival.file, parts=tuple(arrival.parts)) for arrival in self.arrivals]
        if not files:
            return report
        self._keep(files)
        effect = self.change.commit(reading_again(self.store.folder))
        report.imported, report.illegal = effect.hands_added, effect.illegal_added
        report.movements = effect.movements_added
        report.duplicates += sum(file.hands for file in files) - effect.hands_added
        overruled = [overruling(loser, winner) for loser, winner in effect.overruled]
        report.notices = list(dict.fromkeys(report.notices + overruled))
        return report

    def _skip_unchanged(self, file: InputFile) -> bool:
        versions = self.earlier.at(file.origin)
        if not versions:
            return False
        last = versions[-1]
        same_reading = self.options.items() <= last.options.items() and self.rules in ({}, last.rules)
        if last.withdrawn or not same_reading or _digest(file) != last.digest:
            return False
        if damage_to(self.store.folder, last):
            return False
        self.report.duplicates += last.hands
        self.report.kept.add(last.number)
        self.report.unreadable += [
            replace(place, file=file.name + place.file.removeprefix(last.name)) for place in last.unreadable
        ]
        self.progress.advanced(file.size)
        return True

    def _read(self, file: InputFile) -> bool:
        """False for a stray."""
        digest = hashlib.sha256()

        def on_block(block: bytes) -> None:
            digest.update(block)
            self.progress.advanced(len(block))

        arrival = _Arrival(self._as_kept(file))
        options, rules = options_of(arrival.file), rules_of(arrival.file)
        unread, is_history = [], False
        for item in read_parts(replace(file, on_block=on_block), options.encoding):
            if isinstance(item, Part):
                is_history = True
                self.workers.submit(
                    Job(item.source, item.format.name, options, rules), partial(self._add, arrival)
                )
            elif isinstance(item, Notice):
                self.report.notices.append(item)
            else:
                unread.append(item)
        arrival.file = replace(arrival.file, digest=digest.hexdigest(), unread=tuple(unread))
        self.report.unreadable += unread
        if is_history:
            self.arrivals.append(arrival)
        return is_history or bool(unread)

    def _as_kept(self, file: InputFile) -> KeptFile:
        options, rules = self.options, self.rules
        if versions := self.earlier.at(file.origin):
            last = versions[-1]
            left_behind = () if _digest(file) == last.digest else _NOT_HANDED_DOWN
            options = {
                name: value for name, value in last.options.items() if name not in left_behind
            } | options
            rules = rules or last.rules
        return KeptFile(0, file.name, file.origin, "", self.began, (), options, rules)

    def _add(self, arrival: _Arrival, gathered: Gathered) -> None:
        arrival.parts.append(self.change.add_part(gathered))
        arrival.unreadable += gathered.unreadable

    def _keep(self, files: list[KeptFile]) -> None:
        folder, stored = self.store.folder, self.change.files
        typed = TypedFiles(self.change, folder)
        # One file may have been given twice, alone and in its folder.
        distinct = {(file.origin, file.digest): file for file in files}
        for file in map(self.change.add_file, sorted(distinct.values(), key=originals_first)):
            earlier = [
                stored[kept.number] for kept in self.earlier.perhaps_now(file) if kept.number in stored
            ]
            if notice := retire(self.change, folder, earlier, file):
                self.report.notices.append(notice)
            self.report.notices += typed.add(file)
            self.report.kept.add(file.number)


def _digest(file: InputFile) -> str | None:
    digest = hashlib.sha256()
    try:
        for block in file.blocks():
            digest.update(block)
    except READ_ERRORS:
        return None  # Reading it in earnest reports the cause.
    return digest.hexdigest()
