"""Compares the copies that should count after a change with the rows that the tables hold."""

from collections.abc import Iterable

import polars as pl
from msgspec import Struct

from floorcall.store.copies import (
    IS_HAND,
    Overruling,
    best_hands,
    current_movements,
    standing,
    uncorrected,
)
from floorcall.store.manifest import KeptFile, part_numbers
from floorcall.store.tables.rows import COPIES
from floorcall.store.tables.segments import ROW_KEY, Segments

HANDS_PER_BATCH = 200_000
"""Bounds the memory that a comparison takes."""

_COMPARED = [*ROW_KEY, "format", "line", "decided", "illegal", "events", "fingerprint"]


class Effect(Struct):
    """What a change does to the hands and movements that count."""

    hands_added: int = 0
    """New, completed or corrected."""
    illegal_added: int = 0
    movements_added: int = 0
    hands_removed: int = 0
    movements_removed: int = 0
    overrulings: set[Overruling] = set()


class Comparison:
    """Looks only at the records that the change can have touched."""

    def __init__(
        self, segments: Segments, before: Iterable[KeptFile], after: dict[int, KeptFile], arrived: set[int]
    ) -> None:
        """``arrived`` are the parts that the change brought, rather than read again for a copy."""
        self.effect = Effect()
        self.parts_to_read: set[int] = set()
        """Their copies did not count before, and so have no rows."""
        self._surplus: list[pl.DataFrame] = []
        self._files, self._arrived = after, arrived
        self._copies = segments.scan(COPIES)
        before = list(before)
        self._old_parts = part_numbers(before)
        self._kept_parts = part_numbers(after.values())

        # Movements are few, and one can put others out of date, so all are compared.
        self._compare_movements(segments.scan("movements"))
        changed_parts = part_numbers(file for file in before if after.get(file.number) != file)
        corrected = [name for file in (*before, *after.values()) for name in file.corrects]
        part = pl.col("part")
        touched = part.is_in(changed_parts) | ~part.is_in(self._old_parts) | pl.col("id").is_in(corrected)
        ids, hands = self._copies.filter(IS_HAND, touched).select("id"), segments.scan("hands")
        for in_batch in batches(ids):
            self._compare_hands(ids.filter(in_batch).collect().lazy(), hands)

    @property
    def surplus(self) -> pl.DataFrame:
        """The keys of rows that must leave the tables although their part stays."""
        return pl.concat(self._surplus)

    def _compare_hands(self, ids: pl.LazyFrame, table: pl.LazyFrame) -> None:
        copies = self._copies.join(ids, on="id", how="semi").select(_COMPARED).collect()
        candidates = self._candidates(copies)
        wanted = best_hands(candidates)
        rows = table.select(ROW_KEY).join(ids, on="id", how="semi").collect()
        added, removed = self._compare(copies, wanted, rows)
        self.effect.hands_added += added.height
        self.effect.illegal_added += added.filter("illegal").height
        self.effect.hands_removed += removed.height

        rivals = candidates.join(wanted.filter("handwritten"), on="id", suffix="_best")
        differing = rivals.filter(pl.col("fingerprint") != pl.col("fingerprint_best"))
        self.effect.overrulings.update(Overruling(*pair) for pair in differing["file", "file_best"].rows())

    def _compare_movements(self, table: pl.LazyFrame) -> None:
        copies = self._copies.filter(~IS_HAND).collect()
        wanted, overrulings = current_movements(self._candidates(copies), self._files)
        added, removed = self._compare(copies, wanted, table.select(ROW_KEY).collect())
        self.effect.movements_added, self.effect.movements_removed = added.height, removed.height
        self.effect.overrulings |= overrulings

    def _candidates(self, copies: pl.DataFrame) -> pl.DataFrame:
        files = self._files.values()
        return uncorrected(standing(copies.lazy(), files), files).collect()

    def _compare(
        self, copies: pl.DataFrame, wanted: pl.DataFrame, rows: pl.DataFrame
    ) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Returns the copies that are news to the user, and those that go with nothing in their place."""
        part = pl.col("part")
        self.parts_to_read |= self._old_parts.intersection(wanted.join(rows, on=ROW_KEY, how="anti")["part"])
        self._surplus.append(rows.filter(part.is_in(self._kept_parts)).join(wanted, on=ROW_KEY, how="anti"))

        before = copies.join(rows.filter(part.is_in(self._old_parts)), on=ROW_KEY, how="semi")
        earlier = before.select("id", was_decided="decided", old_fingerprint="fingerprint")
        is_new = pl.col("was_decided").is_null()
        completes = pl.col("decided") & ~pl.col("was_decided")
        corrects = pl.col("handwritten") & (pl.col("fingerprint") != pl.col("old_fingerprint"))
        arrivals = wanted.filter(part.is_in(self._arrived)).join(earlier, on="id", how="left")
        return arrivals.filter(is_new | completes | corrects), before.join(wanted, on="id", how="anti")


def batches(copies: pl.LazyFrame) -> list[pl.Expr]:
    """Filters that divide the rows into batches, and keep the copies of one hand together."""
    count = copies.select(pl.len()).collect().item() // HANDS_PER_BATCH + 1
    return [pl.col("id").hash() % count == batch for batch in range(count)]
