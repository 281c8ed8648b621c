"""One change to a store: files added, dropped or partly withdrawn, all made visible at once."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Self, TypeAlias

import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from floorcall.analytics.store.copies import IS_HAND, best_hands, current_movements, standing, uncorrected
from floorcall.analytics.store.disk import DamagedStoreError
from floorcall.analytics.store.folder import Folder
from floorcall.analytics.store.gathering import COPIES, Gathered
from floorcall.analytics.store.manifest import KeptFile, KeptPart, Manifest, Packed
from floorcall.analytics.store.segments import ROW_KEY, Segments
from floorcall.analytics.store.texts import PackWriter, kept_bytes, packs_with_gaps
from floorcall.analytics.store.totals import check_totals
from floorcall.model.records import Unreadable

MOST_UNREADABLE_KEPT = 100
"""Of one part. The manifest is read by every command, so it must stay small."""

ReadAgain: TypeAlias = Callable[[KeptFile, KeptPart], Gathered]

_COMPARED = [*ROW_KEY, "file", "handwritten", "format", "line", "decided", "illegal", "events", "fingerprint"]


class Effect(Struct, frozen=True):
    """What a change did to the hands and movements that count."""

    hands_added: int
    """New, completed or corrected."""
    illegal_added: int
    movements_added: int
    hands_removed: int
    movements_removed: int
    overruled: list[tuple[KeptFile, KeptFile]]
    """Pairs of kept files that disagree, where the second now counts."""


class Transaction:
    """Use it while holding ``Folder.writing``. Until ``commit``, no reader sees anything."""

    def __init__(self, folder: Folder, manifest: Manifest, *, from_scratch: bool = False) -> None:
        self.files = {file.number: file for file in manifest.files}
        self._folder = folder
        self._before = replace(manifest, files=(), segments=()) if from_scratch else manifest
        self._old_packs = {part.text.path for file in manifest.files for part in file.parts}
        self._segments = Segments(folder, self._before.segments)
        self._pack = PackWriter(folder)
        self._next_file, self._next_part = manifest.next_file, manifest.next_part
        self._added_parts: set[int] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pack.close()

    def add_file(self, file: KeptFile) -> KeptFile:
        """Gives the file its number. Its text can be read back from now on."""
        self._pack.finish()
        self.files[self._next_file] = numbered = replace(file, number=self._next_file)
        self._next_file += 1
        return numbered

    def add_part(self, gathered: Gathered, kept_at: Packed | None = None) -> KeptPart:
        """Its rows count only if a file in ``files`` lists the part by the time of the commit."""
        number = self._next_part
        self._next_part += 1
        self._added_parts.add(number)
        self._segments.add(gathered.columns, number)
        return KeptPart(
            number=number,
            file=gathered.file,
            format=gathered.format,
            first_line=gathered.first_line,
            text=kept_at or self._pack.add(gathered.compressed_text),
            hands=gathered.hands,
            movements=gathered.movements,
            handwritten=gathered.handwritten,
            typed_sessions=gathered.typed_sessions,
            unreadable=_abridged(gathered.unreadable),
        )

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
        copies = self._standing([later, earlier]).collect()
        current, _ = current_movements(
            copies.filter(~IS_HAND), {file.number: file for file in (later, earlier)}
        )
        counting = pl.concat([copies.filter(IS_HAND), current]).filter(pl.col("file") == earlier.number)
        offered = copies.filter(pl.col("file") == later.number)
        lacking = counting.join(offered.filter("decided"), on="id", how="anti")
        return lacking.join(offered, on=["id", "decided"], how="anti").is_empty()

    def commit(self, read_again: ReadAgain) -> Effect:
        """Leaves in the tables the rows of the copies that count, and no others."""
        self._pack.finish()
        touched = self._touched_ids()
        before = self._copies_in_tables(touched, self._before)
        arrived = set(self._added_parts)
        while True:
            copies = self._standing(self.files.values()).join(touched.lazy(), on="id", how="semi")
            copies = uncorrected(copies, self.files.values())
            hands = copies.filter(IS_HAND).select(_COMPARED).collect()
            movements, outdated = current_movements(copies.filter(~IS_HAND).collect(), self.files)
            wanted = pl.concat([best_hands(hands), movements.select(_COMPARED)])
            stored = _row_keys(self._segments, touched)
            # A copy that did not count before has no rows, so its text is read again.
            missing = set(wanted.join(stored, on=ROW_KEY, how="anti")["part"]) - self._added_parts
            if not missing:
                break
            self._read_again(missing, read_again)
            touched = self._touched_ids()

        gone = (_part_numbers(self._before.files) | self._added_parts) - _part_numbers(self.files.values())
        self._segments.delete(gone, stored.join(wanted, on=ROW_KEY, how="anti"))
        if arrived:
            check_totals(self._segments.scan)
        self._segments.compact()
        self._close_gaps_in_packs()
        effect = self._effect(before, wanted, arrived, outdated | _corrections(hands, wanted))
        self._folder.commit(
            Manifest(
                next_file=self._next_file,
                next_part=self._next_part,
                files=tuple(sorted(self.files.values(), key=lambda file: file.number)),
                segments=self._segments.written(),
            )
        )
        return effect

    def _standing(self, files: Iterable[KeptFile]) -> pl.LazyFrame:
        return standing(self._segments.scan(COPIES), files)

    def _touched_ids(self) -> pl.DataFrame:
        """The hands of changed files, and all movements and corrections, which are few and interdependent."""
        changed = (file for file in self._before.files if self.files.get(file.number) != file)
        parts = _part_numbers(changed) | self._added_parts
        ids = (
            self._segments.scan(COPIES).filter(pl.col("part").is_in(parts) | ~IS_HAND).select("id").collect()
        )
        corrected = [name for file in (*self._before.files, *self.files.values()) for name in file.corrects]
        return ids.vstack(pl.DataFrame({"id": corrected}, schema=ids.schema))

    def _copies_in_tables(self, ids: pl.DataFrame, manifest: Manifest) -> pl.DataFrame:
        segments = Segments(self._folder, manifest.segments)
        copies = segments.scan(COPIES).select(*ROW_KEY, "decided", "events", "fingerprint")
        return copies.join(_row_keys(segments, ids).lazy(), on=ROW_KEY, how="semi").collect()

    def _read_again(self, numbers: set[int], read_again: ReadAgain) -> None:
        for file in list(self.files.values()):
            if any(part.number in numbers for part in file.parts):
                parts = tuple(
                    self.add_part(read_again(file, part), part.text) if part.number in numbers else part
                    for part in file.parts
                )
                self.files[file.number] = replace(file, parts=parts)

    def _close_gaps_in_packs(self) -> None:
        """Text that was removed must leave the disk, so its neighbours move to a new file."""
        parts = [part for file in self.files.values() for part in file.parts]
        gappy = packs_with_gaps(self._folder, parts, self._old_packs)
        for file in list(self.files.values()):
            if any(part.text.path in gappy for part in file.parts):
                with suppress(DamagedStoreError):  # It stays where "floorcall check" can name it.
                    moved = tuple(
                        replace(part, text=self._pack.add(kept_bytes(self._folder, part)))
                        for part in file.parts
                    )
                    self.files[file.number] = replace(file, parts=moved)
        self._pack.finish()

    def _effect(
        self, before: pl.DataFrame, after: pl.DataFrame, arrived: set[int], overruled: set[tuple[int, int]]
    ) -> Effect:
        earlier = before.select("id", was_decided="decided", old_fingerprint="fingerprint")
        corrected = pl.col("handwritten") & (pl.col("fingerprint") != pl.col("old_fingerprint"))
        added = (
            after.filter(pl.col("part").is_in(arrived))
            .join(earlier, on="id", how="left")
            .filter(
                pl.col("was_decided").is_null() | (pl.col("decided") & ~pl.col("was_decided")) | corrected
            )
        )
        removed = before.join(after, on="id", how="anti")
        new_files = {file.number for file in self.files.values() if _part_numbers([file]) & arrived}
        return Effect(
            hands_added=added.filter(IS_HAND).height,
            illegal_added=added.filter("illegal").height,
            movements_added=added.filter(~IS_HAND).height,
            hands_removed=removed.filter(IS_HAND).height,
            movements_removed=removed.filter(~IS_HAND).height,
            overruled=[
                (self.files[loser], self.files[winner])
                for loser, winner in sorted(overruled)
                if new_files & {loser, winner}
            ],
        )


def _row_keys(segments: Segments, ids: pl.DataFrame) -> pl.DataFrame:
    keys = pl.concat([segments.scan(table).select(ROW_KEY) for table in ("hands", "movements")])
    return keys.join(ids.lazy(), on="id", how="semi").collect()


def _corrections(copies: pl.DataFrame, best: pl.DataFrame) -> set[tuple[int, int]]:
    """Pairs of files in which the second has a handwritten hand that differs from the first's."""
    rivals = copies.join(best.filter("handwritten"), on="id", suffix="_best")
    differing = rivals.filter(pl.col("fingerprint") != pl.col("fingerprint_best"))
    return set(differing.select("file", "file_best").unique().iter_rows())


def _part_numbers(files: Iterable[KeptFile]) -> set[int]:
    return {part.number for file in files for part in file.parts}


def _abridged(places: list[Unreadable]) -> tuple[Unreadable, ...]:
    kept, rest = places[:MOST_UNREADABLE_KEPT], places[MOST_UNREADABLE_KEPT:]
    if len(rest) > 1:
        message = f"{len(rest):,} more unreadable places from here on; “floorcall audit” lists them all"
        rest = [replace(rest[0], message=message)]
    return (*kept, *rest)
