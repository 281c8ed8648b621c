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
from floorcall.store.nights.matching_results import (
    FEWEST_RESULTS_TO_PROVE_A_REPEAT,
    MOST_RESULTS_PUT_RIGHT,
)

_SHARE_OF_EVENTS_KEPT = 0.7
# A few short hands can go alike by chance.
_FEWEST_EVENTS_TO_PROVE_A_REPEAT = 20


class FileNight(Struct, frozen=True):
    key: str | None
    title: str
    day: date | None
    hands: list[Hand]
    movements: list[Movement]

    @property
    def ids(self) -> list[str]:
        return [hand.id for hand in self.hands] + [movement.id for movement in self.movements]


class Correction(Struct, frozen=True):
    old: FileNight
    new: FileNight | None
    """None where the night was struck out."""

    @property
    def is_rewrite(self) -> bool:
        """So much differs that this may be next week's game under last week's date."""
        if not self.new or not _is_telling(self.old) or _is_mostly_kept(self.old, self.new):
            return False
        plays = set(map(_play, self.new.hands))  # A hand put in early renumbers the rest.
        return 2 * sum(_play(hand) in plays for hand in self.old.hands) <= len(self.old.hands)

    @property
    def restated_ids(self) -> set[str]:
        """What the new night gives again. The store itself chooses between two accounts under one key."""
        if not self.new:
            return set()
        numbers = {hand.number for hand in self.new.hands}
        ids = {hand.id for hand in self.old.hands if hand.number in numbers}
        if self.new.movements and self.old.key != self.new.key:
            ids |= {movement.id for movement in self.old.movements}
        return ids

    @property
    def successors(self) -> dict[str, str]:
        """The new id of each old hand, though it was edited or renumbered, and the night's new key."""
        if not self.new:
            return {}
        new_ids = {hand.id for hand in self.new.hands}
        by_number = {hand.number: hand for hand in self.new.hands}
        by_play = {_play(hand): hand for hand in self.new.hands}
        successors = {}
        for hand in self.old.hands:
            play, heir = _play(hand), by_number.get(hand.number)
            if heir is None or _play(heir) != play:
                heir = by_play.get(play, heir)
            if heir and hand.id not in new_ids:
                successors[hand.id] = heir.id
        if self.old.key and self.new.key and self.old.key != self.new.key:
            successors[self.old.key] = self.new.key
        return successors


def nights_in(records: Iterable[Record]) -> list[FileNight]:
    by_key: dict[str | None, list[Hand | Movement]] = defaultdict(list)
    for record in records:
        if not isinstance(record, Unreadable):
            by_key[record.session.key if record.session else None].append(record)
    return [
        FileNight(
            key=key,
            title=held[0].session.title if held[0].session else "",
            day=min((record.time.date() for record in held if record.time), default=None),
            hands=[record for record in held if isinstance(record, Hand)],
            movements=[record for record in held if isinstance(record, Movement)],
        )
        for key, held in by_key.items()
    ]


def corrections_in_place(earlier: list[FileNight], later: list[FileNight]) -> list[Correction]:
    """For each of the earlier file's nights that the later file takes the place of."""
    later_by_key = {night.key: night for night in later}
    earlier_keys = {night.key for night in earlier}
    fresh = [night for night in later if night.key not in earlier_keys]
    # A file that still reaches back before a night has had that night taken out on purpose.
    reach = min((night.day for night in earlier if night.key in later_by_key and night.day), default=date.max)
    corrections = []
    for old in earlier:
        new = later_by_key.get(old.key) or next((new for new in fresh if _is_corrected_by(old, new)), None)
        if new or (old.day and old.day > reach):
            corrections.append(Correction(old, new))
    return corrections


def corrections_in_longer(earlier: list[FileNight], later: list[FileNight]) -> list[Correction]:
    """Where the later text begins with the earlier, it has every night, if perhaps under another key."""
    later_by_key = {night.key: night for night in later}
    earlier_keys = {night.key for night in earlier}
    fresh = (night for night in later if night.key not in earlier_keys)
    return [Correction(old, later_by_key.get(old.key) or next(fresh, None)) for old in earlier]


def corrections_in_copy(
    earlier: list[FileNight], later: list[FileNight], *, named_alike: bool
) -> list[Correction]:
    """Between files of different names.

    One night's hands are also typed into several files, each from number 1, so a like number proves nothing.
    """
    corrections = []
    for old, new in product(earlier, later):
        shared = len({hand.id for hand in old.hands} & {hand.id for hand in new.hands})
        if (shared and 2 * shared >= len(old.hands)) or (named_alike and _is_corrected_by(old, new)):
            corrections.append(Correction(old, new))
    return corrections


def _is_corrected_by(old: FileNight, new: FileNight) -> bool:
    if old.day and old.day == new.day:
        return _is_mostly_kept(old, new)
    if _bare_title(old) != _bare_title(new):
        return _is_too_alike_for_chance(old, new) or (not (old.day and new.day) and _is_repeated(old, new))
    if old.day and new.day:
        return _is_too_alike_for_chance(old, new) or _is_repeated(old, new)
    return _is_mostly_kept(old, new)


def _bare_title(night: FileNight) -> str:
    """A night with no title of its own may be called by its date."""
    is_default = str(night.day.year) in night.title if night.day else night.title == UNTITLED
    return "" if is_default else night.title.casefold()


def _is_repeated(old: FileNight, new: FileNight) -> bool:
    """Only the date or the title changed."""
    return (
        bool(old.hands or len(_results(old)) >= FEWEST_RESULTS_TO_PROVE_A_REPEAT)
        and [_play(hand) for hand in old.hands] == [_play(hand) for hand in new.hands]
        and _entries(old.movements) == _entries(new.movements)
    )


def _is_too_alike_for_chance(old: FileNight, new: FileNight) -> bool:
    """The heading changed, and something else with it."""
    if old.hands:
        return _is_telling(old) and _is_mostly_kept(old, new)
    kept = (_results(old) & _results(new)).total()
    return (
        kept >= FEWEST_RESULTS_TO_PROVE_A_REPEAT
        and max(_results(old).total(), _results(new).total()) - kept <= MOST_RESULTS_PUT_RIGHT
        and _players(old) == _players(new)
    )


def _is_telling(night: FileNight) -> bool:
    """It holds enough to be told from another night."""
    if night.hands:
        return _event_count(night) >= _FEWEST_EVENTS_TO_PROVE_A_REPEAT
    return _results(night).total() >= FEWEST_RESULTS_TO_PROVE_A_REPEAT


def _is_mostly_kept(old: FileNight, new: FileNight) -> bool:
    if old.hands:
        later = {hand.number: hand for hand in new.hands}
        kept = sum(_events_kept(hand, later[hand.number]) for hand in old.hands if hand.number in later)
        return kept >= _SHARE_OF_EVENTS_KEPT * _event_count(old)
    if results := _results(old):
        return 2 * (results & _results(new)).total() >= results.total()
    return _entries(old.movements) <= _entries(new.movements)


def _event_count(night: FileNight) -> int:
    return sum(len(hand.events) for hand in night.hands)


def _players(night: FileNight) -> set[str]:
    return {movement.player.casefold() for movement in night.movements}


def _events_kept(old: Hand, new: Hand) -> int:
    before, after = _play(old), _play(new)
    if [event[1:] for event in before] == [event[1:] for event in after]:
        return len(before)  # At most a name was put right.
    return sum(run.size for run in SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks())


def _play(hand: Hand) -> tuple[tuple[object, ...], ...]:
    return tuple(map(_what_happened, hand.events))


def _what_happened(event: Event) -> tuple[object, ...]:
    """Who, then what, without the place in the file."""
    if isinstance(event, PlayerEvent):
        return event.player.casefold(), type(event), *astuple(event)[2:]
    return None, type(event), *astuple(event)[1:]


def _results(night: FileNight) -> Counter[tuple[str, str, int]]:
    """Buy-ins, and going broke, are alike from week to week and so tell nothing."""
    return _entries(
        entry for entry in night.movements if entry.kind is not MovementKind.BUY_IN and entry.amount
    )


def _entries(movements: Iterable[Movement]) -> Counter[tuple[str, str, int]]:
    return Counter((entry.kind, entry.player.casefold(), entry.amount) for entry in movements)
