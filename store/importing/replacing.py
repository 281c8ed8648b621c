"""Adds arriving files to a store, and takes out of its earlier files whatever they replace."""

from collections.abc import Iterable

from msgspec.structs import replace

from floorcall.model.records import Notice
from floorcall.model.text import base_name, first_listed
from floorcall.pipeline import read_records
from floorcall.store.folder import Folder
from floorcall.store.importing.corrections import (
    Correction,
    FileNight,
    corrections_in_copy,
    corrections_in_longer,
    corrections_in_place,
    nights_in,
)
from floorcall.store.importing.kept_files import FileIndex, oldest_first
from floorcall.store.importing.stored import kept_part, options_of
from floorcall.store.manifest import KeptFile
from floorcall.store.texts import damage_to, starts_with
from floorcall.store.transaction import Transaction

_MOST_NIGHTS_NAMED = 3


class Replacer:
    def __init__(self, change: Transaction, folder: Folder, stored: FileIndex) -> None:
        self.notices: list[Notice] = []
        self._change, self._folder = change, folder
        self._stored = stored
        self._with_arrivals = FileIndex(change.files.values())
        self._nights: dict[int, list[FileNight]] = {}

    def add(self, file: KeptFile) -> int:
        """Returns the file's number in the store."""
        files = self._change.files
        selves = self._still_kept(self._stored.earlier_selves(file.origin, file.digest))
        later = self._change.add_file(file)
        if not selves and (whole := self._whole_of(later)):
            del files[later.number]
            remedy = f"If it is a correction, remove {whole.name} first"
            self._say(later, f"is only the start of {whole.name}, which still counts. {remedy}")
            return whole.number
        for earlier in selves:
            self._replace(earlier, later)
            if earlier.number not in files:
                later = replace(later, corrects=later.corrects | earlier.corrects)
        last = selves[-1] if selves else None
        if last and last.digest == later.digest and last.number not in files:
            # Nobody wrote anything, so the file must not overtake its own corrections.
            del files[later.number]
            self._nights.pop(last.number, None)
            later = replace(later, number=last.number, imported_at=last.imported_at)
        else:
            later = replace(later, corrects=later.corrects | self._corrected_elsewhere(later))
        files[later.number] = later
        self._with_arrivals.add(later)
        return later.number

    def _whole_of(self, file: KeptFile) -> KeptFile | None:
        """A longer file of another name. What a person wrote last would otherwise win, even if cut off."""
        if not file.handwritten:
            return None
        for other in self._still_kept(self._related(file)):
            is_longer = other.handwritten and other.size > file.size and not other.withdrawn
            if is_longer and not damage_to(self._folder, other) and self._continues(file, other):
                return other
        return None

    def _related(self, file: KeptFile) -> list[KeptFile]:
        """Files of other names that are named like this one or share a night with it, oldest first."""
        found = self._with_arrivals.named_like(file.origin) + self._with_arrivals.sharing_a_night(file)
        return [other for other in oldest_first(found) if other.origin != file.origin]

    def _replace(self, earlier: KeptFile, later: KeptFile) -> None:
        # A sheet's name can give its date, so under another name the same text may be another night.
        is_renamed = later.handwritten and base_name(earlier.origin) != base_name(later.origin)
        if not is_renamed and self._continues(earlier, later):
            self._follow_into_longer(earlier, later)
            del self._change.files[earlier.number]
        elif earlier.handwritten and later.handwritten and not damage_to(self._folder, earlier):
            self._replace_nights(earlier, later)
        elif self._change.covers(later, earlier):
            del self._change.files[earlier.number]
        elif earlier.handwritten or (not earlier.hands and not self._is_dated(earlier)):
            self._say_what_stays(earlier, later, "the results")

    def _continues(self, earlier: KeptFile, later: KeptFile) -> bool:
        """The later file is the same again, or has grown, or is the whole of one that was cut off."""
        if earlier.digest == later.digest:
            return True
        is_comparable = earlier.options == later.options and not damage_to(self._folder, earlier)
        return is_comparable and starts_with(self._folder, later, earlier)

    def _replace_nights(self, earlier: KeptFile, later: KeptFile) -> None:
        nights = [night for night in self._nights_in(earlier) if not earlier.withdrawn.issuperset(night.ids)]
        corrections = corrections_in_place(nights, self._nights_in(later))
        self._follow(corrections)
        replaced = {correction.old.key for correction in corrections}
        if staying := [night for night in nights if night.key not in replaced]:
            ids = [record_id for correction in corrections for record_id in correction.old.ids]
            if ids:
                self._change.withdraw(ids, [earlier])
            self._say_what_stays(earlier, later, _named(staying))
        else:
            del self._change.files[earlier.number]
            self._say(later, "replaces the copy imported before")
        if struck_out := [correction.old for correction in corrections if correction.new is None]:
            self._say(later, f"no longer has {_named(struck_out)}, so the store drops that too")
        if rewritten := [correction.old for correction in corrections if correction.is_rewrite]:
            self._say(
                later, f"changes most of {_named(rewritten)}. If this is another night, its date is wrong"
            )

    def _corrected_elsewhere(self, later: KeptFile) -> set[str]:
        """The ids that the file corrects or completes in files of other names."""
        named_alike = {file.number for file in self._with_arrivals.named_like(later.origin)}
        corrected: set[str] = set()
        for earlier in self._still_kept(self._related(later)):
            if ids := self._corrected_in(earlier, later, named_alike=earlier.number in named_alike):
                self.notices.append(overruling(earlier, later))
                corrected |= ids
        return corrected

    def _corrected_in(self, earlier: KeptFile, later: KeptFile, *, named_alike: bool) -> set[str]:
        if named_alike and earlier.options == later.options and self._continues(earlier, later):
            self._follow_into_longer(earlier, later)
            return self._change.ids_only_in(earlier, later)
        if not (earlier.handwritten and later.handwritten):
            return set()
        nights = self._nights_in(later)
        corrections = corrections_in_copy(self._nights_in(earlier), nights, named_alike=named_alike)
        self._follow(corrections)
        restated = {record_id for correction in corrections for record_id in correction.restated_ids}
        return restated.difference(*(night.ids for night in nights))

    def _follow_into_longer(self, earlier: KeptFile, later: KeptFile) -> None:
        if earlier.handwritten or not earlier.hands:  # Rooms' hands keep their ids, and may be millions.
            self._follow(corrections_in_longer(self._nights_in(earlier), self._nights_in(later)))

    def _follow(self, corrections: Iterable[Correction]) -> None:
        for correction in corrections:
            self._change.successors |= correction.successors

    def _say_what_stays(self, earlier: KeptFile, later: KeptFile, what: str) -> None:
        message = (
            f"the store also keeps {what}, from an earlier file of this name. "
            f"If this file corrects that one, run “floorcall remove --number {earlier.number}”"
        )
        self._say(later, message)

    def _say(self, file: KeptFile, message: str) -> None:
        self.notices.append(Notice(file.name, message))

    def _still_kept(self, files: Iterable[KeptFile]) -> list[KeptFile]:
        """As they are now, part of the way through the change."""
        return [self._change.files[file.number] for file in files if file.number in self._change.files]

    def _is_dated(self, file: KeptFile) -> bool:
        return all(night.day for night in self._nights_in(file))

    def _nights_in(self, file: KeptFile) -> list[FileNight]:
        if file.number not in self._nights:
            parts = () if damage_to(self._folder, file) else file.parts
            texts, options = (kept_part(self._folder, part) for part in parts), options_of(file)
            self._nights[file.number] = nights_in(
                record for text in texts for record in read_records(text, options)
            )
        return self._nights[file.number]


def overruling(loser: KeptFile, winner: KeptFile) -> Notice:
    return Notice(winner.name, f"counts in place of {loser.name}, where the two cover the same play")


def _named(nights: list[FileNight]) -> str:
    names = [f"the night of {night.day}" if night.day else "an undated night" for night in nights]
    return first_listed(names, _MOST_NIGHTS_NAMED)
