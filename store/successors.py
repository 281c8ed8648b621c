"""Keeps what refers to a hand or a night attached to it when its id changes.

A typed hand's id comes from its words, and an undated night's key from all of its hands. So a correction
changes them, and so does a better reader.
"""

from collections.abc import Iterable, Mapping
from typing import TypeAlias, TypeVar

import polars as pl
from msgspec import Struct
from msgspec.structs import replace

from floorcall.model.findings import Severity
from floorcall.model.money import Amount
from floorcall.model.records import Notice
from floorcall.store.folder import Folder
from floorcall.store.manifest import KeptFile, part_numbers
from floorcall.store.tables.rows import COPIES
from floorcall.store.tables.segments import Segments
from floorcall.store.user_data import LEDGER_PREFIX, Decision, UserData

Successors: TypeAlias = dict[str, str]
"""From a record's id, or a session's key, to the one that takes its place."""

T = TypeVar("T")


class _Ruling(Struct, frozen=True):
    file: str
    number: str
    violations: list[str]
    owed: list[tuple[int, Amount]]
    """By turn rather than by name, so that putting a name right changes no ruling."""

    def is_like(self, other: "_Ruling") -> bool:
        return (self.violations, self.owed) == (other.violations, other.owed)


def successors_in_text(
    before: Segments, after: Segments, new_parts: dict[int, int], ids: Iterable[str]
) -> Successors:
    """Of these ids and of all sessions, in text that was read again: what is now found in the same place."""
    place = ["part", "line", "player"]
    columns = [*place, "id", "session_key"]
    matters = pl.col("id").is_in(list(ids)) | pl.col("session_key").is_not_null()
    old = (
        before.scan(COPIES)
        .filter(pl.col("part").is_in(list(new_parts)), matters)
        .select(columns)
        .with_columns(pl.col("part").replace(new_parts))
        .collect()
    )
    same_lines = after.scan(COPIES).join(old.lazy(), on=["part", "line"], how="semi", maintain_order="left")
    new = same_lines.select(columns).collect()
    # A line of a sheet can hold several amounts for one player.
    old, new = (rows.with_columns(nth=pl.int_range(pl.len()).over(place)) for rows in (old, new))
    pairs = old.join(new, on=[*place, "nth"], nulls_equal=True, maintain_order="left")
    successors: Successors = {}
    for column in ("id", "session_key"):
        vanished = pairs.join(new.select(column), on=column, how="anti")
        successors.update(vanished.select(column, f"{column}_right").drop_nulls().iter_rows())
    return successors


def with_successors(file: KeptFile, successors: Successors, before: Segments, after: Segments) -> KeptFile:
    """What was removed from the file, or corrected by it, stays so."""

    def followed(ids: frozenset[str]) -> frozenset[str]:
        return ids | {successors[old] for old in ids if old in successors}

    withdrawn = followed(file.withdrawn)
    if withdrawn:
        # A hand that could not be read when its night was removed must not bring the night back.
        copies = after.scan(COPIES).filter(pl.col("part").is_in(part_numbers([file])))
        nights = copies.join(copies.filter(pl.col("id").is_in(withdrawn)), on="session_key", how="semi")
        withdrawn |= set(nights.join(before.scan(COPIES), on="id", how="anti").collect()["id"])
    return replace(file, withdrawn=withdrawn, corrects=followed(file.corrects))


def carry_entries(folder: Folder, before: Segments, after: Segments, successors: Successors) -> list[Notice]:
    """Gives successors their chip values and decisions, and tells of decided rulings that have changed.

    It writes only under keys that the store does not use yet, so it is safe to do ahead of the commit.
    """
    entered = folder.user_data()
    decided = entered.decisions.keys()
    followed = {old: new for old, new in successors.items() if old in decided or new in decided}
    ids = list({*decided, *followed, *followed.values()})
    old_rulings, new_rulings = _rulings(before, ids), _rulings(after, ids)

    hands: Successors = {}
    notices = []
    for old_id, old in old_rulings.items():
        new_id = old_id if old_id in new_rulings else successors.get(old_id, old_id)
        new = new_rulings.get(new_id)
        if new and new.is_like(old):
            if new_id not in old_rulings:
                hands[old_id] = new_id
        elif decision := entered.decisions.get(old_id):
            notices.append(_changed_ruling(old, new, decision, still_holds=new_id == old_id))
    nights = _new_nights(before, after, successors) if entered.chip_values else {}

    def carry(data: UserData) -> UserData:
        chip_values, decisions = _carried(data.chip_values, nights), _carried(data.decisions, hands)
        return replace(data, chip_values=chip_values, decisions=decisions)

    if carry(entered) != entered:
        folder.change_user_data(carry)
    return notices


def _rulings(segments: Segments, ids: list[str]) -> dict[str, _Ruling]:
    if not ids:
        return {}

    def rows(table: str, *filters: pl.Expr) -> pl.DataFrame:
        return segments.scan(table).filter(pl.col("id").is_in(ids), *filters).collect()

    violations = rows("findings", pl.col("severity") == Severity.VIOLATION)["id", "rule"].rows_by_key("id")
    owed = rows("players", pl.col("owed") != 0)["id", "turn", "owed"].rows_by_key("id")
    return {
        hand_id: _Ruling(file, number, sorted(rule for (rule,) in violations[hand_id]), owed[hand_id])
        for hand_id, file, number in rows("hands")["id", "file", "number"].iter_rows()
    }


def _changed_ruling(old: _Ruling, new: _Ruling | None, decision: Decision, *, still_holds: bool) -> Notice:
    decided = "accepted" if decision.accepted else "dismissed"
    if new is None:
        return Notice(old.file, f"hand {old.number}, whose ruling was {decided}, is no longer stored")
    if not new.violations:
        return Notice(new.file, f"hand {new.number}, whose ruling was {decided}, now breaks no rule")
    state = f"It stays {decided}" if still_holds else "It is open again"
    return Notice(
        new.file,
        f"the ruling on hand {new.number} has changed since it was {decided}. {state}; "
        "see “floorcall disputes”",
    )


def _new_nights(before: Segments, after: Segments, successors: Successors) -> Successors:
    """Among the keys of chip values. A night that was already stored keeps its own value."""
    old, new = _session_keys(before), _session_keys(after)
    # A log's key is the time of its first deal, and so changes when earlier rows arrive.
    moved = old.join(new, on="id").select("session_key", "session_key_right").unique(maintain_order=True)
    stored = set(old["session_key"].unique())
    return {
        prefix + old_key: prefix + new_key
        for old_key, new_key in [*moved.iter_rows(), *successors.items()]
        for prefix in ("", LEDGER_PREFIX)
        if old_key in stored and new_key not in stored
    }


def _session_keys(segments: Segments) -> pl.DataFrame:
    tables = (segments.scan(table).select("id", "session_key") for table in ("hands", "movements"))
    return pl.concat(tables).drop_nulls().collect()


def _carried(entries: Mapping[str, T], successors: Successors) -> dict[str, T]:
    """The old keys keep their entries, for the day that the correction is removed."""
    new_keys = set(successors.values())
    others = {key: entry for key, entry in entries.items() if key not in new_keys}
    return others | {new: entries[old] for old, new in successors.items() if old in entries}
