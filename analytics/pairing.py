"""Which parts record the same night, so that they are reconciled rather than added up."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from itertools import combinations
from math import gcd

import polars as pl
from msgspec import Struct

from floorcall.analytics.session_parts import Part
from floorcall.model.money import Amount
from floorcall.model.records import MovementKind

_CLOCK_SLACK = timedelta(minutes=10)


class _Night(Struct, frozen=True):
    """What a part says about who played."""

    part: Part
    ids: frozenset[str]
    nets: dict[str, Amount]
    has_results: bool
    """It records cash-outs or nets."""

    @property
    def shape(self) -> frozenset[tuple[str, int]]:
        """The results, whatever their unit."""
        unit = gcd(*self.nets.values())
        return frozenset((player, net // unit) for player, net in self.nets.items() if net)


def signed_amount() -> pl.Expr:
    """What a movement adds to its player's result."""
    return pl.when(pl.col("kind") == MovementKind.BUY_IN).then(-pl.col("amount")).otherwise("amount")


def pair_up(parts: list[Part], players: pl.LazyFrame, movements: pl.LazyFrame) -> list[list[Part]]:
    """Groups of parts, each led by the one that says most. The frames name people and have a ``part``."""
    group_of = {part.number: [part] for part in parts}
    marked = [part for part in parts if part.marked_out]
    if len(marked) > 1:
        nights = _read_nights(marked, players, movements)
        for one, other in (*_same_games(nights), *_same_evenings(nights)):
            kept, joined = group_of[one.number], group_of[other.number]
            if kept is not joined:
                kept += joined
                group_of.update({part.number: kept for part in joined})
    groups = {id(group): group for group in group_of.values()}.values()
    return [sorted(group, key=lambda part: (not part.hands, part.format, part.key)) for group in groups]


def _read_nights(parts: list[Part], players: pl.LazyFrame, movements: pl.LazyFrame) -> list[_Night]:
    ids = pl.col("player_id").drop_nulls().unique()
    seated, moved = pl.collect_all(
        [
            players.group_by("part", "player").agg(ids, pl.sum("net"), closed=False),
            movements.filter(pl.col("kind") != MovementKind.RAKE)
            .group_by("part", "player")
            .agg(ids, net=signed_amount().sum(), closed=(pl.col("kind") != MovementKind.BUY_IN).any()),
        ]
    )
    by_hands = seated.rows_by_key("part")
    by_books = moved.rows_by_key("part")
    nights = []
    for part in parts:
        books = by_books.get(part.number, [])
        has_results = not part.has_partial_books and any(closed for *_, closed in books)
        rows = books if has_results else by_hands.get(part.number, books)
        every_id = frozenset(player_id for _, room_ids, _, _ in rows for player_id in room_ids)
        nights.append(_Night(part, every_id, {player: net for player, _, net, _ in rows}, has_results))
    return nights


def _same_games(nights: list[_Night]) -> Iterator[tuple[Part, Part]]:
    """A room's logs, exports and ledgers of one game, told by the room's player ids and its clock."""
    with_ids = [night for night in nights if night.ids]
    for night in with_ids:
        candidates = [other for other in with_ids if other is not night and _one_game(night, other)]
        if not night.part.is_ledger:
            yield from ((night.part, other.part) for other in candidates if not other.part.is_ledger)
        elif candidates:
            # The same people may have played at two tables at once, and a ledger is of only one.
            yield night.part, max(candidates, key=lambda other: _fit(night, other)).part
            yield from ((night.part, other.part) for other in candidates if other.part.key == night.part.key)


def _one_game(night: _Night, other: _Night) -> bool:
    a, b = night.part, other.part
    if a.key == b.key:
        return True
    if not (a.start and a.end and b.start and b.end):
        return bool(night.ids & other.ids) and len(night.shape) > 2 and night.shape == other.shape
    overlap = min(a.end, b.end) - max(a.start, b.start)
    if overlap < -_CLOCK_SLACK or 2 * len(night.ids & other.ids) <= min(len(night.ids), len(other.ids)):
        return False
    if a.is_ledger and b.is_ledger:
        return False  # Two downloads of one ledger begin at the same moment, and so share a key.
    if a.is_ledger or b.is_ledger:
        return overlap >= timedelta(0)
    # Hands are stored once, so two records of one game follow each other. Two tables would overlap.
    return overlap <= timedelta(0) and a.currency == b.currency


def _fit(ledger: _Night, other: _Night) -> tuple[bool, bool, float]:
    shared = len(ledger.ids & other.ids) / len(ledger.ids | other.ids)
    return other.part.hands > 0, ledger.part.key == other.part.key, shared


def _same_evenings(nights: list[_Night]) -> Iterator[tuple[Part, Part]]:
    """A night's hands in one file and its results in another, or the same results written down twice."""
    by_day = defaultdict(list)
    for night in nights:
        if night.part.date and not night.part.is_ledger:
            by_day[night.part.date, night.part.currency].append(night)
    for day in by_day.values():
        pairs = [(one.part, other.part) for one, other in combinations(day, 2) if _one_evening(one, other)]
        numbers = [part.number for pair in pairs for part in pair]
        # With two games on a day, a guess at which one a sheet is of could lose the other.
        yield from (pair for pair in pairs if all(numbers.count(part.number) == 1 for part in pair))


def _one_evening(one: _Night, other: _Night) -> bool:
    if set(one.part.files) & set(other.part.files) or (one.part.hands and other.part.hands):
        return False
    if one.has_results and other.has_results:
        return one.nets == other.nets
    shared = len(one.nets.keys() & other.nets.keys())
    return (one.has_results or other.has_results) and 2 * shared > max(len(one.nets), len(other.nets))
