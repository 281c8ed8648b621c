"""Which written results are of a night that the store also has in another form.

Pairing two different games would lose one of them, so it takes more evidence the less the records share.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, time, timedelta
from fractions import Fraction
from itertools import product

from msgspec import Struct

from floorcall.model.money import CHIPS, Amount, is_real_money
from floorcall.store.chips import worth_of
from floorcall.store.nights.strands import Strand
from floorcall.store.user_data import ChipValue

_DAWN = time(6)
_ROUNDING = Fraction(1, 20)
"""How far results copied by hand may be from the room's, as a share of all wins and losses."""
FEWEST_RESULTS_TO_PROVE_A_REPEAT = 3
"""Two players can end two nights alike by chance."""
MOST_RESULTS_PUT_RIGHT = 2
"""One wrong result is balanced by another."""


class NightRecord(Struct, frozen=True):
    """A night as one source tells it."""

    parts: list[Strand]
    nets: Mapping[str, Amount]
    has_results: bool
    """The nets are from cash-outs or written results, rather than from hands or buy-ins alone."""
    chip_value: ChipValue | None

    @property
    def lead(self) -> Strand:
        return self.parts[0]

    @property
    def shares(self) -> dict[str, Fraction]:
        """Each win or loss as a share of them all, which is the same in any unit."""
        moved = sum(map(abs, self.nets.values()))
        return {player: Fraction(net, moved) for player, net in self.nets.items() if moved}

    def has_names_of(self, other: "NightRecord") -> bool:
        """A sheet may leave out someone who broke even."""
        return self.nets.keys() <= other.nets.keys() or other.nets.keys() <= self.nets.keys()

    def nets_like(self, written: "NightRecord") -> Mapping[str, Amount] | None:
        """In the other's currency, if they can be."""
        if self.lead.currency == written.lead.currency:
            return self.nets
        if written.lead.currency == CHIPS and is_real_money(self.lead.currency):
            return self.nets  # Hosts leave out the currency's sign.
        value = self.chip_value
        if value and value.currency == written.lead.currency and not self.lead.is_written_money:
            return {player: round(net * worth_of(value)) for player, net in self.nets.items()}
        return None


def days_around(day: date) -> list[date]:
    """A room's clock may be in another zone than the host's."""
    return [day + timedelta(days=offset) for offset in (-1, 0, 1)]


def same_nights(records: list[NightRecord]) -> Iterator[tuple[Strand, Strand]]:
    """A night's hands in one file and its results in another, or the same results written down twice."""
    proved: set[frozenset[int]] = set()
    likely: set[frozenset[int]] = set()
    for written, near in _written_with_neighbours(records):
        others = [other for other in near if _may_be_of(written, other)]
        for group in _with_same_results(written, others):
            proved.add(frozenset(record.lead.number for record in (written, *group)))
        alike = (other for other in others if _has_same_people(written, other))
        likely |= {frozenset((written.lead.number, other.lead.number)) for other in alike}

    # With two games on a day, a guess at which one a sheet is of could lose the other.
    settled = frozenset().union(*proved)
    likely = {pair for pair in likely if not pair & settled}
    partners = Counter(number for pair in likely for number in pair)
    leads = {record.lead.number: record.lead for record in records}
    unrivalled = [pair for pair in likely if all(partners[number] == 1 for number in pair)]
    for first, *rest in (*proved, *unrivalled):
        yield from ((leads[first], leads[number]) for number in rest)


def lookalikes(records: list[NightRecord]) -> Iterator[tuple[NightRecord, NightRecord]]:
    """Records with the same results in another unit, under other names, or with no date to go by.

    They are not joined, since only the host can say which is right and who is who.
    """
    for written, near in _written_with_neighbours(records):
        for other in near:
            if not _share_a_file(written, other) and _look_alike(written, other):
                yield written, other
    undated = [record for record in records if record.lead.is_handwritten and not record.lead.date]
    for written, other in product(undated, records):
        if _may_be_corrected_copies(written, other) and not _share_a_file(written, other):
            yield written, other


def _written_with_neighbours(records: list[NightRecord]) -> Iterator[tuple[NightRecord, list[NightRecord]]]:
    """Each night of written money, with the records dated within a day of it."""
    by_day = defaultdict(list)
    for record in records:
        by_day[record.lead.date].append(record)
    for written in records:
        if written.lead.is_written_money and written.lead.date:
            yield written, [other for day in days_around(written.lead.date) for other in by_day.get(day, ())]


def _share_a_file(one: NightRecord, other: NightRecord) -> bool:
    return any(file in part.files for part in other.parts for file in one.lead.files)


def _look_alike(written: NightRecord, other: NightRecord) -> bool:
    ours, theirs = written.shares, other.shares
    same_day, from_room = written.lead.date == other.lead.date, not other.lead.is_handwritten
    if not (written.has_results and ours and theirs and (same_day or from_room)):
        return False
    if len(ours) <= 2:  # One winner and one loser are in proportion to any other such pair.
        return same_day and from_room and ours == theirs
    if written.has_names_of(other):
        return _distance(ours, theirs) <= _slack(other)
    # Without names to go by, three results are too often near another three by chance.
    return _distance(_by_rank(ours), _by_rank(theirs)) <= (_slack(other) if len(ours) > 3 else 0)


def _may_be_corrected_copies(one: NightRecord, other: NightRecord) -> bool:
    """Players lose whole buy-ins every week, so equal losses count once, and a win must be alike too."""
    alike = one.nets.items() & other.nets.items()
    amounts = {net for _, net in alike if net}
    return (
        len(amounts) >= FEWEST_RESULTS_TO_PROVE_A_REPEAT
        and max(amounts) > 0
        and max(len(one.nets), len(other.nets)) - len(alike) <= MOST_RESULTS_PUT_RIGHT
    )


def _by_rank(shares: Mapping[str, Fraction]) -> dict[str, Fraction]:
    """Counted from both ends, so that it makes no difference if someone near even is left out."""
    wins = sorted((share for share in shares.values() if share > 0), reverse=True)
    losses = sorted(share for share in shares.values() if share < 0)
    winners = {f"winner {rank}": share for rank, share in enumerate(wins)}
    return winners | {f"loser {rank}": share for rank, share in enumerate(losses)}


def _distance(ours: Mapping[str, Fraction], theirs: Mapping[str, Fraction]) -> Fraction:
    even = Fraction(0)
    return sum((abs(ours.get(name, even) - theirs.get(name, even)) for name in {*ours, *theirs}), even)


def _slack(other: NightRecord) -> Fraction:
    """Two written nights that differ at all may be two games for the same stakes."""
    return Fraction(0) if other.lead.is_written_money else _ROUNDING


def _may_be_of(written: NightRecord, other: NightRecord) -> bool:
    return (
        other.nets_like(written) is not None
        and (other.lead.date in _days_of(written.lead) or not other.lead.is_handwritten)
        and not _share_a_file(written, other)
    )


def _days_of(part: Strand) -> list[date | None]:
    """What is written in the small hours may be of the evening before."""
    if part.start and time.min < part.start.time() < _DAWN:
        return [part.date, part.start.date() - timedelta(days=1)]
    return [part.date]


def _with_same_results(written: NightRecord, others: list[NightRecord]) -> list[list[NightRecord]]:
    """Each other record of these results, or else the several tables whose hands add up to them."""
    if not written.has_results:
        return []
    alone = [other for other in others if _agree(written, [other])]
    if sum(not other.lead.is_written_money for other in alone) > 1:
        return []
    if alone:
        return [[other] for other in alone]
    tables = [
        other
        for other in others
        if other.lead.hands
        and other.nets.keys() & written.nets.keys()
        and not (other.has_results or other.chip_value)
    ]
    return [tables] if len(tables) > 1 and _agree(written, tables) else []


def _agree(written: NightRecord, others: list[NightRecord]) -> bool:
    gaps = Counter(written.nets)
    for other in others:
        gaps.subtract(other.nets_like(written))
    moved = sum(map(abs, written.nets.values()))
    return moved > 0 and sum(map(abs, gaps.values())) <= moved * _slack(others[0])


def _has_same_people(written: NightRecord, other: NightRecord) -> bool:
    shared = len(written.nets.keys() & other.nets.keys())
    return (
        written.has_results != other.has_results
        and written.lead.date == other.lead.date
        and (written.lead.currency != CHIPS or not is_real_money(other.lead.currency))
        and 2 * shared > max(len(written.nets), len(other.nets))
    )
