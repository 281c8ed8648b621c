"""Which written results are of a night that the store also has in another form.

Pairing two different games would lose one of them, so it takes more evidence the less the records share.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import date, timedelta
from fractions import Fraction

from msgspec import Struct

from floorcall.analytics.sessions.chips import worth_of
from floorcall.analytics.sessions.parts import Part
from floorcall.analytics.store.user_data import ChipValue
from floorcall.model.money import Amount

_ROUNDING = Fraction(1, 20)
"""How far results copied by hand may be from the room's, as a share of all wins and losses."""


class Evening(Struct, frozen=True):
    """A night as one source tells it."""

    parts: list[Part]
    nets: Mapping[str, Amount]
    has_results: bool
    """The nets are from cash-outs or written results, rather than from hands or buy-ins alone."""
    chip_value: ChipValue | None

    @property
    def lead(self) -> Part:
        return self.parts[0]

    def nets_like(self, written: "Evening") -> Mapping[str, Amount] | None:
        """In the other's currency, if they can be."""
        if self.lead.currency == written.lead.currency:
            return self.nets
        value = self.chip_value
        if value and value.currency == written.lead.currency and not self.lead.is_written_money:
            return {player: round(net * worth_of(value)) for player, net in self.nets.items()}
        return None


def days_around(day: date) -> list[date]:
    """A room's clock may be in another zone than the host's."""
    return [day + timedelta(days=offset) for offset in (-1, 0, 1)]


def same_evenings(evenings: list[Evening]) -> Iterator[tuple[Part, Part]]:
    """A night's hands in one file and its results in another, or the same results written down twice."""
    by_day = defaultdict(list)
    for evening in evenings:
        by_day[evening.lead.date].append(evening)
    proved: set[frozenset[int]] = set()
    likely: set[frozenset[int]] = set()
    for written in evenings:
        if not (written.lead.is_written_money and written.lead.date):
            continue
        near = (other for day in days_around(written.lead.date) for other in by_day.get(day, ()))
        others = [other for other in near if _may_be_of(written, other)]
        for group in _with_same_results(written, others):
            proved.add(frozenset(evening.lead.number for evening in (written, *group)))
        alike = (other for other in others if _has_same_people(written, other))
        likely |= {frozenset((written.lead.number, other.lead.number)) for other in alike}

    # With two games on a day, a guess at which one a sheet is of could lose the other.
    settled = frozenset().union(*proved)
    likely = {pair for pair in likely if not pair & settled}
    partners = Counter(number for pair in likely for number in pair)
    leads = {evening.lead.number: evening.lead for evening in evenings}
    for first, *rest in (*proved, *(pair for pair in likely if all(partners[n] == 1 for n in pair))):
        yield from ((leads[first], leads[number]) for number in rest)


def _may_be_of(written: Evening, other: Evening) -> bool:
    return (
        other.nets_like(written) is not None
        and (other.lead.date == written.lead.date or not other.lead.is_handwritten)
        and not any(file in part.files for part in other.parts for file in written.lead.files)
    )


def _with_same_results(written: Evening, others: list[Evening]) -> list[list[Evening]]:
    """Each other record of these results, or else the several tables whose hands add up to them."""
    if not written.has_results:
        return []
    alone = [other for other in others if _agree(written, [other])]
    if sum(not other.lead.is_written_money for other in alone) > 1:
        return []
    tables = [
        other
        for other in others
        if other.lead.hands
        and other.nets.keys() & written.nets.keys()
        and not (other.has_results or other.chip_value)
    ]
    return [[other] for other in alone] or ([tables] if len(tables) > 1 and _agree(written, tables) else [])


def _agree(written: Evening, others: list[Evening]) -> bool:
    gaps = Counter(written.nets)
    for other in others:
        gaps.subtract(other.nets_like(written))
    moved = sum(map(abs, written.nets.values()))
    # Two written nights that differ at all may be two games for the same stakes.
    slack = 0 if others[0].lead.is_written_money else moved * _ROUNDING
    return moved > 0 and sum(map(abs, gaps.values())) <= slack


def _has_same_people(written: Evening, other: Evening) -> bool:
    shared = len(written.nets.keys() & other.nets.keys())
    return (
        written.has_results != other.has_results
        and written.lead.date == other.lead.date
        and 2 * shared > max(len(written.nets), len(other.nets))
    )
