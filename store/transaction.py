"""One change to a store: files added, dropped or partly withdrawn, all made visible at once."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Self, TypeAlias

import polars as pl
from msgspec.structs import replace

from floorcall.model.records import Notice, Unreadable
from floorcall.store.comparison import Comparison, Effect, batches
from floorcall.store.copies import IS_HAND, current_movements, standing
from floorcall.store.disk import DamagedStoreError
from floorcall.store.folder import Folder
from floorcall.store.manifest import KeptFile, KeptPart, Manifest, TextPlace, part_numbers
from floorcall.store.successors import (
    Successors,
    carry_entries,
    successors_in_text,
    with_successors,
)
from floorcall.store.tables.rows import COPIES, Gathered
from floorcall.store.tables.segments import Segments
from floorcall.store.tables.totals import check_totals
from floorcall.store.texts import PackWriter, damage_to, kept_bytes, packs_with_gaps

MOST_UNREADABLE_KEPT = 100
"""Of one part. The manifest is read by every command, so it must stay small."""

ReadAgain: TypeAlias = Callable[[KeptFile, KeptPart], Gathered]


class Transaction:
    """Use it while holding ``Folder.writing``. Until ``commit``, no reader sees anything."""

    def __init__(self, folder: Folder, manifest: Manifest, read_again: ReadAgain) -> None:
        self.files = {file.number: file for file in manifest.files}
        self.successors: Successors = {}
        self.notices: list[Notice] = []
        """After the commit: the accepted or dismissed rulings that it changed."""
        self._folder, self._manifest, self._read_again = folder, manifest, read_again
        self._files_in_tables = manifest.files
        self._segments = Segments(folder, manifest.segments)
        self._old_segments = Segments(folder, manifest.segments)
        self._pack = PackWriter(folder)
        self._next_file, self._next_part = manifest.next_file, manifest.next_part
        self._new_part_numbers: dict[int, int] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pack.close()

    def clear_tables(self) -> None:
        """The caller must then replace every part."""
        self._files_in_tables = ()
        self._segments = Segments(self._folder, ())

    def add_file(self, file: KeptFile) -> KeptFile:
        """Gives the file its number. Its text can be read back from now on."""
        self._pack.finish()
        self.files[self._next_file] = numbered = replace(file, number=self._next_file)
        self._next_file += 1
        return numbered

    def add_part(self, gathered: Gathered) -> KeptPart:
        """Its rows count only if a file in ``files`` lists the part by the time of the commit."""
        return self._add_rows(gathered, self._pack.add(gathered.compressed_text))

    def replace_part(self, file_number: int, old: KeptPart, gathered: Gathered) -> None:
        """With a new reading of the same text."""
        file, new = self.files[file_number], self._add_rows(gathered, old.text)
        parts = tuple(new if part.number == old.number else part for part in file.parts)
        self.files[file_number] = replace(file, parts=parts)
        self._new_part_numbers[old.number] = new.number

    def with_outdated_movements(self, ids: Iterable[str]) -> list[str]:
        """Adds those of an older ledger of the same game, which would count again if these went alone."""
        ids = list(ids)
        movements = self._segments.scan(COPIES).filter(~IS_HAND).select("id", "session_key")
        same_games = movements.join(movements.filter(pl.col("id").is_in(ids)), on="session_key", how="semi")
        return ids + same_games.collect()["id"].to_list()

    def withdraw(self, ids: Iterable[str], files: Iterable[KeptFile]) -> None:
        """Takes these hands and movements out of the files. A file left with none goes altogether."""
        unwanted = pl.col("id").is_in(list(ids))
        holdings = (
            self._standing(files).group_by("file").agg(pl.col("id").filter(unwanted), rest=(~unwanted).sum())
        )
        for number, taken, rest in holdings.collect().iter_rows():
            file = self.files[number]
            if not rest:
                del self.files[number]
            elif taken:
                self.files[number] = replace(file, withdrawn=file.withdrawn.union(taken))

    def covers(self, later: KeptFile, earlier: KeptFile) -> bool:
        """Whether nothing that counts would be lost with the earlier file."""
        copies = self._standing([later, earlier])

        def covered(rows: pl.DataFrame) -> bool:
            offered = rows.filter(file=later.number)
            lacking = rows.filter(file=earlier.number).join(offered.filter("decided"), on="id", how="anti")
            return lacking.join(offered, on=["id", "decided"], how="anti").is_empty()

        files = {file.number: file for file in (later, earlier)}
        movements = copies.filter(~IS_HAND).collect()
        counting = current_movements(movements, files)[0].filter(file=earlier.number)
        hands = copies.filter(IS_HAND).select("id", "file", "decided")
        return covered(pl.concat([counting, movements.filter(file=later.number)])) and all(
            covered(hands.filter(in_batch).collect()) for in_batch in batches(hands)
        )

    def ids_only_in(self, file: KeptFile, other: KeptFile) -> set[str]:
        ids = self._standing([file]).join(self._standing([other]), on="id", how="anti").select("id")
        return set(ids.collect()["id"])

    def commit(self) -> Effect:
        """Leaves in the tables the rows of the copies that count, and no others."""
        self._pack.finish()
        arrived = self._added_parts()
        while True:
            self._follow_changed_ids()
            comparison = Comparison(self._segments, self._files_in_tables, self.files, arrived)
            if not comparison.parts_to_read:
                break
            self._read_parts_again(comparison.parts_to_read)

        gone = (part_numbers(self._files_in_tables) | self._added_parts()) - part_numbers(self.files.values())
        self._segments.delete(gone, comparison.surplus)
        if arrived:
            check_totals(self._segments.scan)
        self._segments.compact()
        self._close_gaps_in_packs()
        with self._unless_rebuilding_damaged_tables():
            self.notices = carry_entries(self._folder, self._old_segments, self._segments, self.successors)
        self._folder.commit(
            Manifest(
                next_file=self._next_file,
                next_part=self._next_part,
                files=tuple(self.files[number] for number in sorted(self.files)),
                segments=self._segments.written(),
            )
        )
        return comparison.effect

    def _add_rows(self, gathered: Gathered, text: TextPlace) -> KeptPart:
        number = self._next_part
        self._next_part += 1
        self._segments.add(gathered.columns, number)
        return KeptPart(
            number=number,
            file=gathered.file,
            format=gathered.format,
            first_line=gathered.first_line,
            text=text,
            hands=gathered.hands,
            movements=gathered.movements,
            handwritten=gathered.handwritten,
            typed_sessions=gathered.typed_sessions,
            unreadable=_abridged(gathered.unreadable),
        )

    def _added_parts(self) -> set[int]:
        return set(range(self._manifest.next_part, self._next_part))

    def _standing(self, files: Iterable[KeptFile]) -> pl.LazyFrame:
        return standing(self._segments.scan(COPIES), files)

    def _read_parts_again(self, numbers: set[int]) -> None:
        for file in list(self.files.values()):
            for part in file.parts:
                if part.number in numbers:
                    self.replace_part(file.number, part, self._read_again(file, part))

    def _follow_changed_ids(self) -> None:
        """A later Floorcall may find other ids in the text that was read again."""
        new_parts, self._new_part_numbers = self._new_part_numbers, {}
        if not new_parts:
            return
        ids = set(self._folder.user_data().decisions)
        for file in self.files.values():
            ids |= file.withdrawn | file.corrects
        with self._unless_rebuilding_damaged_tables():
            before, after = self._old_segments, self._segments
            self.successors |= successors_in_text(before, after, new_parts, ids)
            for number, file in self.files.items():
                self.files[number] = with_successors(file, self.successors, before, after)

    @contextmanager
    def _unless_rebuilding_damaged_tables(self) -> Iterator[None]:
        """For steps that consult the old tables, which a rebuild must be able to do without."""
        try:
            yield
        except DamagedStoreError:
            if self._files_in_tables:
                raise

    def _close_gaps_in_packs(self) -> None:
        """Text that was removed must leave the disk, so its neighbours move to a new file."""
        old_packs = {part.text.path for file in self._manifest.files for part in file.parts}
        parts = [part for file in self.files.values() for part in file.parts]
        with_gaps = packs_with_gaps(self._folder, parts, old_packs)
        for file in list(self.files.values()):
            # Damaged text stays where "floorcall check" can name it.
            if any(part.text.path in with_gaps for part in file.parts) and not damage_to(self._folder, file):
                moved = (
                    replace(part, text=self._pack.add(kept_bytes(self._folder, part))) for part in file.parts
                )
                self.files[file.number] = replace(file, parts=tuple(moved))
        self._pack.finish()


def _abridged(places: list[Unreadable]) -> tuple[Unreadable, ...]:
    kept, rest = places[:MOST_UNREADABLE_KEPT], places[MOST_UNREADABLE_KEPT:]
    if len(rest) > 1:
        message = f"{len(rest):,} more unreadable places from here on; “floorcall audit” lists them all"
        rest = [replace(rest[0], message=message)]
    return (*kept, *rest)
