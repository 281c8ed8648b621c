"""Which parts record the same night, so that they are reconciled rather than added up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from itertools import combinations
from math import gcd

import polars as pl
from msgspec import Struct

from floorcall.analytics.sessions.matching_results import Evening, days_around, same_evenings
from floorcall.analytics.sessions.parts import LONGEST_BREAK, Part, ledger_unit
from floorcall.analytics.store.user_data import ChipValue
from floorcall.model.money import UNIT, Amount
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


def pair_up(
    parts: list[Part],
    rows_of: Callable[[str, list[Part]], pl.LazyFrame],
    value_of: Callable[[list[Part]], ChipValue | None],
) -> list[list[Part]]:
    """Groups of parts, each led by the one that says most.

    ``rows_of`` gives at least these parts' rows of a table, with people named and a ``part``.
    """
    groups = [[part] for part in parts]
    days = {day for part in parts if part.is_written_money and part.date for day in days_around(part.date)}
    candidates = [part for part in parts if part.marked_out or part.date in days]
    if len(candidates) < 2:
        return groups
    nights = _read_nights(candidates, rows_of("players", candidates), rows_of("movements", candidates))
    groups = _joined(groups, _same_games([night for night in nights if night.part.marked_out]))
    told = {night.part.number: night for night in nights}
    evenings = [
        _evening([told[part.number] for part in group], value_of(group))
        for group in groups
        if group[0].date in days
    ]
    return _joined(groups, same_evenings(evenings))


def _joined(groups: list[list[Part]], pairs: Iterable[tuple[Part, Part]]) -> list[list[Part]]:
    group_of = {part.number: group for group in groups for part in group}
    for one, other in pairs:
        kept, joined = group_of[one.number], group_of[other.number]
        if kept is not joined:
            kept += joined
            group_of.update({part.number: kept for part in joined})
    return [
        sorted(group, key=lambda part: (not part.hands, not part.is_ledger, part.format, part.key))
        for group in {id(group): group for group in group_of.values()}.values()
    ]


def _evening(game: list[_Night], chip_value: ChipValue | None) -> Evening:
    parts = [night.part for night in game]
    ledgers = [night for night in game if night.part.is_ledger]
    unit = ledger_unit(parts) if ledgers else UNIT
    nets: Counter[str] = Counter()
    for night in ledgers[:1] or game:
        nets.update({player: net * unit // UNIT for player, net in night.nets.items()})
    return Evening(parts, nets, any(night.has_results for night in game), chip_value)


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
    """A room's logs, exports and ledgers of one game, told by their key or by player ids and the clock."""
    by_key = defaultdict(list)
    for night in nights:
        if night.ids or night.part.is_ledger:
            by_key[night.part.key].append(night)
    for same in by_key.values():
        yield from (
            (one.part, other.part)
            for one, other in combinations(same, 2)
            if _compatible(one.part, other.part)
        )

    logs = [night for same in by_key.values() for night in same if not night.part.is_ledger]
    yield from (
        (one.part, other.part)
        for other in logs
        if other.part.begins_late
        for one in logs
        if _continues(one, other)
    )

    # The same people may play at two tables at once, so a log and a ledger each take one partner at most.
    lone = [same[0] for same in by_key.values() if len({night.part.is_ledger for night in same}) == 1]
    ledgers = [night for night in lone if night.part.is_ledger]
    fits = [
        (one, other) for one in ledgers for other in lone if other is not one and _accounts_for(one, other)
    ]
    paired: set[tuple[str, str]] = set()
    for ledger, other in sorted(
        fits, key=lambda pair: -len(pair[0].ids & pair[1].ids) / len(pair[0].ids | pair[1].ids)
    ):
        places = {(ledger.part.key, "ledger"), (other.part.key, ledger.part.format)}
        if not places & paired:
            paired |= places
            yield ledger.part, other.part


def _compatible(one: Part, other: Part) -> bool:
    return one.currency == other.currency or one.is_ledger or other.is_ledger


def _mostly_same_ids(one: _Night, other: _Night) -> bool:
    return 2 * len(one.ids & other.ids) > min(len(one.ids), len(other.ids))


def _continues(earlier: _Night, later: _Night) -> bool:
    """A download holds only the latest rows. Hands are stored once, so what it adds follows the rest."""
    a, b = earlier.part, later.part
    if not (a.end and b.start and a.currency == b.currency):
        return False
    return (
        -_CLOCK_SLACK <= b.start - a.end <= LONGEST_BREAK
        and (a.first_number or 0) < (b.first_number or 0)
        and _mostly_same_ids(earlier, later)
    )


def _accounts_for(ledger: _Night, other: _Night) -> bool:
    a, b = ledger.part, other.part
    if not _mostly_same_ids(ledger, other):
        return False
    if not (a.start and a.end and b.start and b.end):
        # Without a clock only the results can tell one week from the next.
        return len(ledger.shape) > 2 and ledger.shape == other.shape
    if b.is_ledger:
        return False  # Two downloads of one ledger begin at the same moment, and so share a key.
    if b.begins_late:
        return a.start <= b.start <= a.end
    return abs(a.start - b.start) <= _CLOCK_SLACK
