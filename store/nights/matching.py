"""Which parts record the same night, so that they are reconciled rather than added up."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import timedelta
from itertools import combinations
from math import gcd

import polars as pl
from msgspec import Struct

from floorcall.model.money import CHIPS, UNIT, Amount
from floorcall.model.records import MovementKind
from floorcall.store.nights.matching_results import NightRecord, days_around, lookalikes, same_nights
from floorcall.store.nights.strands import LONGEST_BREAK, Strand, ledger_unit
from floorcall.store.user_data import ChipValue

_CLOCK_SLACK = timedelta(minutes=10)


class _Roster(Struct, frozen=True):
    """Who played in a part, and with what result."""

    part: Strand
    ids: frozenset[str]
    nets: dict[str, Amount]
    has_results: bool
    """It records cash-outs or nets."""

    @property
    def shape(self) -> frozenset[tuple[str, int]]:
        """The results, whatever their unit."""
        unit = gcd(*self.nets.values())
        return frozenset((player, net // unit) for player, net in self.nets.items() if net)


class Pairing(Struct, frozen=True):
    groups: list[list[Strand]]
    """The parts of each night, led by the one that says most."""
    lookalikes: list[tuple[NightRecord, NightRecord]]
    """Those that may be of one night. Some may have been joined by way of a third."""


def _signed_amount() -> pl.Expr:
    """What a movement adds to its player's result."""
    return pl.when(pl.col("kind") == MovementKind.BUY_IN).then(-pl.col("amount")).otherwise("amount")


def pair_up(
    parts: list[Strand],
    rows_of: Callable[[str, list[Strand]], pl.LazyFrame],
    value_of: Callable[[list[Strand]], ChipValue | None],
) -> Pairing:
    """``rows_of`` gives at least these parts' rows of a table, with people named and a ``part``."""
    groups = [[part] for part in parts]
    days = {day for part in parts if part.is_written_money and part.date for day in days_around(part.date)}
    candidates = [part for part in parts if part.marked_out or part.date in days]
    if len(candidates) < 2:
        return Pairing(groups, [])
    rosters = _read_rosters(candidates, rows_of("players", candidates), rows_of("movements", candidates))
    groups = _joined(groups, _same_games([roster for roster in rosters if roster.part.marked_out]))
    by_number = {roster.part.number: roster for roster in rosters}
    records = [
        _night_record([by_number[part.number] for part in group], value_of(group))
        for group in groups
        if group[0].number in by_number
    ]
    return Pairing(_joined(groups, same_nights(records)), list(lookalikes(records)))


def _joined(groups: list[list[Strand]], pairs: Iterable[tuple[Strand, Strand]]) -> list[list[Strand]]:
    group_of = {part.number: group for group in groups for part in group}
    for one, other in pairs:
        kept, joined = group_of[one.number], group_of[other.number]
        if kept is not joined:
            kept += joined
            group_of.update({part.number: kept for part in joined})
    return [
        sorted(group, key=_lead_first) for group in {id(group): group for group in group_of.values()}.values()
    ]


def _lead_first(part: Strand) -> tuple[bool, bool, bool, str, str]:
    return not part.hands, not part.is_ledger, part.currency == CHIPS, part.format, part.key


def _night_record(game: list[_Roster], chip_value: ChipValue | None) -> NightRecord:
    parts = [roster.part for roster in game]
    ledgers = [roster for roster in game if roster.part.is_ledger]
    unit = ledger_unit(parts) if ledgers else UNIT
    nets: Counter[str] = Counter()
    for roster in ledgers[:1] or game:
        nets.update({player: net * unit // UNIT for player, net in roster.nets.items()})
    return NightRecord(parts, nets, any(roster.has_results for roster in game), chip_value)


def _read_rosters(parts: list[Strand], players: pl.LazyFrame, movements: pl.LazyFrame) -> list[_Roster]:
    ids = pl.col("player_id").drop_nulls().unique()
    seated, moved = pl.collect_all(
        [
            players.group_by("part", "player").agg(ids, pl.sum("net")),
            movements.filter(pl.col("kind") != MovementKind.RAKE)
            .group_by("part", "player")
            .agg(ids, net=_signed_amount().sum(), closed=(pl.col("kind") != MovementKind.BUY_IN).any()),
        ]
    )
    by_hands, by_books = seated.rows_by_key("part", named=True), moved.rows_by_key("part", named=True)
    rosters = []
    for part in parts:
        books = by_books.get(part.number, [])
        has_results = not part.has_partial_books and any(row["closed"] for row in books)
        rows = books if has_results else by_hands.get(part.number, books)
        every_id = frozenset(player_id for row in rows for player_id in row["player_id"])
        rosters.append(_Roster(part, every_id, {row["player"]: row["net"] for row in rows}, has_results))
    return rosters


def _same_games(rosters: list[_Roster]) -> Iterator[tuple[Strand, Strand]]:
    """A room's logs, exports and ledgers of one game, told by their key or by player ids and the clock."""
    by_key = defaultdict(list)
    for roster in rosters:
        if roster.ids or roster.part.is_ledger:
            by_key[roster.part.key].append(roster)
    for same in by_key.values():
        for one, other in combinations(same, 2):
            if _compatible(one.part, other.part):
                yield one.part, other.part

    logs = [roster for same in by_key.values() for roster in same if not roster.part.is_ledger]
    for later in (log for log in logs if log.part.begins_late):
        yield from ((earlier.part, later.part) for earlier in logs if _continues(earlier, later))

    lone = [same[0] for same in by_key.values() if len({roster.part.is_ledger for roster in same}) == 1]
    yield from _ledgers_partners(lone)


def _ledgers_partners(lone: list[_Roster]) -> Iterator[tuple[Strand, Strand]]:
    """The same people may play at two tables at once, so a log and a ledger each take one partner at most."""
    ledgers = [roster for roster in lone if roster.part.is_ledger]
    fits = [
        (one, other) for one in ledgers for other in lone if other is not one and _accounts_for(one, other)
    ]
    paired: set[tuple[str, str]] = set()
    for ledger, other in sorted(fits, key=lambda pair: -_share_of_same_ids(*pair)):
        places = {(ledger.part.key, "ledger"), (other.part.key, ledger.part.format)}
        if not places & paired:
            paired |= places
            yield ledger.part, other.part


def _compatible(one: Strand, other: Strand) -> bool:
    return one.currency == other.currency or one.is_ledger or other.is_ledger


def _share_of_same_ids(one: _Roster, other: _Roster) -> float:
    return len(one.ids & other.ids) / len(one.ids | other.ids)


def _mostly_same_ids(one: _Roster, other: _Roster) -> bool:
    return 2 * len(one.ids & other.ids) > min(len(one.ids), len(other.ids))


def _continues(earlier: _Roster, later: _Roster) -> bool:
    """A download holds only the latest rows. Hands are stored once, so what it adds follows the rest."""
    a, b = earlier.part, later.part
    if not (a.end and b.start and a.currency == b.currency):
        return False
    return (
        -_CLOCK_SLACK <= b.start - a.end <= LONGEST_BREAK
        and (a.first_number or 0) < (b.first_number or 0)
        and _mostly_same_ids(earlier, later)
    )


def _accounts_for(ledger: _Roster, other: _Roster) -> bool:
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
