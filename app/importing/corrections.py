"""A handwritten file arrives under a name seen before: is it a correction, or another night?

Counting a night twice shows at once and is soon undone. An erased night may be gone for good, so where the
records leave it open, both nights stay.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from datetime import date
from difflib import SequenceMatcher
from itertools import product

from msgspec import Struct
from msgspec.structs import astuple

from floorcall.grammar.notation.night import UNTITLED
from floorcall.model.events import Event, PlayerEvent
from floorcall.model.records import Hand, Movement, MovementKind, Record, Unreadable

_SHARE_OF_EVENTS_KEPT = 0.7
# Two players can end two nights alike by chance.
_FEWEST_RESULTS_TO_PROVE_A_REPEAT = 3


class Night(Struct, frozen=True):
    key: str | None
    title: str
    day: date | None
    hands: list[Hand]
    movements: list[Movement]

    @property
    def ids(self) -> list[str]:
        return [hand.id for hand in self.hands] + [movement.id for movement in self.movements]


def nights_in(records: Iterable[Record]) -> list[Night]:
    by_key: dict[str | None, list[Hand | Movement]] = defaultdict(list)
    for record in records:
        if not isinstance(record, Unreadable):
            by_key[record.session.key if record.session else None].append(record)
    return [
        Night(
            key=key,
            title=held[0].session.title if held[0].session else "",
            day=min((record.time.date() for record in held if record.time), default=None),
            hands=[record for record in held if isinstance(record, Hand)],
            movements=[record for record in held if isinstance(record, Movement)],
        )
        for key, held in by_key.items()
    ]


def corrected_nights(earlier: list[Night], later: list[Night]) -> list[Night]:
    """The earlier file's nights that the later file takes the place of."""
    in_both = {night.key for night in earlier} & {night.key for night in later}
    fresh = [night for night in later if night.key not in in_both]
    # A file that still reaches back before a night has had that night taken out on purpose.
    reach = min((night.day for night in earlier if night.key in in_both and night.day), default=date.max)
    return [
        old
        for old in earlier
        if old.key in in_both
        or (old.day and old.day > reach)
        or any(_is_corrected_by(old, new) for new in fresh)
    ]


def corrected_in_copy(earlier: list[Night], later: list[Night], *, named_alike: bool) -> set[str]:
    """The ids in a file of another name that the later file holds in a corrected form.

    One night's hands are also typed into several files, each from number 1, so a like number proves nothing.
    """
    corrected: set[str] = set()
    for old, new in product(earlier, later):
        shared = len({hand.id for hand in old.hands} & {hand.id for hand in new.hands})
        if (shared and 2 * shared >= len(old.hands)) or (named_alike and _is_corrected_by(old, new)):
            numbers = {hand.number for hand in new.hands}
            corrected |= {hand.id for hand in old.hands if hand.number in numbers}
            if new.movements and old.key != new.key:
                corrected |= {movement.id for movement in old.movements}
    return corrected.difference(*(night.ids for night in later))


def _is_corrected_by(old: Night, new: Night) -> bool:
    if old.day and old.day == new.day:
        return _is_mostly_kept(old, new)
    same_title = _bare_title(old) == _bare_title(new)
    if old.day and new.day:
        return same_title and _is_repeated(old, new)
    return _is_mostly_kept(old, new) if same_title else _is_repeated(old, new)


def _bare_title(night: Night) -> str:
    """A night with no title of its own may be called by its date."""
    is_default = str(night.day.year) in night.title if night.day else night.title == UNTITLED
    return "" if is_default else night.title.casefold()


def _is_repeated(old: Night, new: Night) -> bool:
    """Only the date or the title changed."""
    return (
        bool(old.hands or len(_results(old)) >= _FEWEST_RESULTS_TO_PROVE_A_REPEAT)
        and [_play(hand) for hand in old.hands] == [_play(hand) for hand in new.hands]
        and _entries(old.movements) == _entries(new.movements)
    )


def _is_mostly_kept(old: Night, new: Night) -> bool:
    if old.hands:
        later = {hand.number: hand for hand in new.hands}
        kept = sum(_events_kept(hand, later[hand.number]) for hand in old.hands if hand.number in later)
        return kept >= _SHARE_OF_EVENTS_KEPT * sum(len(hand.events) for hand in old.hands)
    if results := _results(old):
        return 2 * (results & _results(new)).total() >= results.total()
    return _entries(old.movements) <= _entries(new.movements)


def _events_kept(old: Hand, new: Hand) -> int:
    before, after = _play(old), _play(new)
    if [event[1:] for event in before] == [event[1:] for event in after]:
        return len(before)  # At most a name was put right.
    return sum(run.size for run in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks())


def _play(hand: Hand) -> list[tuple[object, ...]]:
    return [_what_happened(event) for event in hand.events]


def _what_happened(event: Event) -> tuple[object, ...]:
    """Who, then what, without the place in the file."""
    if isinstance(event, PlayerEvent):
        return event.player.casefold(), type(event), *astuple(event)[2:]
    return None, type(event), *astuple(event)[1:]


def _results(night: Night) -> Counter[tuple[str, str, int]]:
    """Buy-ins, and going broke, are alike from week to week and so tell nothing."""
    return _entries(
        entry for entry in night.movements if entry.kind is not MovementKind.BUY_IN and entry.amount
    )


def _entries(movements: Iterable[Movement]) -> Counter[tuple[str, str, int]]:
    return Counter((entry.kind, entry.player.casefold(), entry.amount) for entry in movements)
