"""What becomes of a stored file when it arrives again, under its own name or as a corrected copy."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import filterfalse
from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING

from msgspec.structs import replace

from floorcall.analytics.store.folder import Folder
from floorcall.analytics.store.manifest import KeptFile
from floorcall.analytics.store.texts import damage_to
from floorcall.importing.corrections import Night, corrected_in_copy, corrected_nights, nights_in
from floorcall.importing.files import Notice
from floorcall.importing.pipeline import read_records
from floorcall.importing.stored import kept_part, options_of
from floorcall.model.text import listed

if TYPE_CHECKING:
    from floorcall.analytics.store.transaction import Transaction

_MOST_NIGHTS_NAMED = 3
# What browsers, file managers and people add to the name of a copy.
_COPY_MARKS = re.compile(r"(?: ?\(\d+\)|[-_ ]+(?:copy(?: \d+)?|corrected|fixed|final|v\d+))+$", re.IGNORECASE)


class EarlierFiles:
    def __init__(self, files: Iterable[KeptFile]) -> None:
        self._by_origin: dict[str, list[KeptFile]] = defaultdict(list)
        self._by_name: dict[str, set[str]] = defaultdict(set)
        for file in files:
            self._by_origin[file.origin].append(file)
            self._by_name[base_name(file.origin)].add(file.origin)

    def at(self, origin: str) -> list[KeptFile]:
        """Oldest first. There are several where different nights were saved under one name."""
        return self._by_origin.get(origin, [])

    def perhaps_now(self, file: KeptFile) -> list[KeptFile]:
        """Those from the same place and, for a file that people edit, namesakes that may have moved."""
        namesakes = self._by_name.get(base_name(file.origin), set()) if file.handwritten else set()
        origins = {file.origin, *filterfalse(_is_still_there, namesakes)}
        earlier = (kept for origin in origins for kept in self.at(origin))
        return sorted(earlier, key=lambda kept: kept.number)


def base_name(origin: str) -> str:
    """A store can move between systems, and Windows' rules know both kinds of slash."""
    return PureWindowsPath(origin).name


def originals_first(file: KeptFile) -> tuple[int, str]:
    """Sorts ``night.txt`` before ``night (1).txt``, and leaves other files in their order."""
    marks = _COPY_MARKS.search(PureWindowsPath(file.origin).stem)
    return (len(marks[0]), marks[0]) if marks else (0, "")


class TypedFiles:
    """Finds what a handwritten file corrects in files of other names."""

    def __init__(self, change: "Transaction", folder: Folder) -> None:
        self._change, self._folder = change, folder
        self._by_original: dict[PureWindowsPath, set[int]] = defaultdict(set)
        self._by_session: dict[str, set[int]] = defaultdict(set)
        self._nights: dict[int, list[Night]] = {}
        for file in change.files.values():
            if file.handwritten:
                self._remember(file)

    def add(self, later: KeptFile) -> Iterator[Notice]:
        if not later.handwritten:
            return
        files, named_alike = self._change.files, set(self._by_original[_original(later)])
        related = named_alike.union(*(self._by_session[key] for key in _typed_sessions(later)))
        self._remember(later)
        for earlier in (files[number] for number in sorted(related) if number in files):
            if earlier.origin == later.origin:
                continue
            nights = self._nights_in(earlier), self._nights_in(later)
            if ids := corrected_in_copy(*nights, named_alike=earlier.number in named_alike):
                files[later.number] = replace(later, corrects=files[later.number].corrects | ids)
                yield overruling(earlier, later)

    def _nights_in(self, file: KeptFile) -> list[Night]:
        if file.number not in self._nights:
            self._nights[file.number] = (
                [] if damage_to(self._folder, file) else _nights_of(self._folder, file)
            )
        return self._nights[file.number]

    def _remember(self, file: KeptFile) -> None:
        original = _original(file)
        # An upload has no folder, so it may be a copy of a file in any.
        for path in (original, PureWindowsPath(original.name)):
            self._by_original[path].add(file.number)
        for key in _typed_sessions(file):
            self._by_session[key].add(file.number)


def overruling(loser: KeptFile, winner: KeptFile) -> Notice:
    return Notice(winner.name, f"counts in place of {loser.name}, where the two cover the same play")


def _typed_sessions(file: KeptFile) -> set[str]:
    return {key for part in file.parts for key in part.typed_sessions}


def _original(file: KeptFile) -> PureWindowsPath:
    """The path without its extension, or the marks of a copy."""
    path = PureWindowsPath(file.origin)
    return path.parent / _COPY_MARKS.sub("", path.stem)


def retire(change: "Transaction", folder: Folder, earlier: list[KeptFile], later: KeptFile) -> Notice | None:
    """Takes out of the earlier files whatever the later one replaces."""
    corrected, staying = False, None
    for file in earlier:
        if file.digest == later.digest:
            del change.files[file.number]
        elif not (file.handwritten and later.handwritten) or damage_to(folder, file):
            if change.covers(later, file):
                del change.files[file.number]
        elif nights := _correct(change, folder, file, later):
            staying = file, nights
        else:
            corrected = True
    if corrected:
        return Notice(later.name, "replaces the copy imported before")
    return staying and _still_kept(later, *staying)


def _correct(change: "Transaction", folder: Folder, earlier: KeptFile, later: KeptFile) -> list[Night]:
    """Returns the earlier file's nights that stay."""
    nights = [night for night in _nights_of(folder, earlier) if not earlier.withdrawn.issuperset(night.ids)]
    corrected = corrected_nights(nights, _nights_of(folder, later))
    if len(corrected) == len(nights):
        del change.files[earlier.number]
    elif corrected:
        change.withdraw((record_id for night in corrected for record_id in night.ids), [earlier])
    return [night for night in nights if night not in corrected]


def _still_kept(later: KeptFile, earlier: KeptFile, nights: list[Night]) -> Notice:
    names = [f"the night of {night.day}" if night.day else "an undated night" for night in nights]
    if len(names) > _MOST_NIGHTS_NAMED + 1:
        names[_MOST_NIGHTS_NAMED:] = [f"{len(names) - _MOST_NIGHTS_NAMED} more"]
    return Notice(
        later.name,
        f"the store also keeps {listed(names)}, from an earlier file of this name. "
        f"If this file corrects that one, run “floorcall remove --number {earlier.number}”",
    )


def _nights_of(folder: Folder, file: KeptFile) -> list[Night]:
    options = options_of(file)
    return nights_in(
        record for part in file.parts for record in read_records(kept_part(folder, part), options)
    )


def _is_still_there(origin: str) -> bool:
    """As a file, or inside a zip that is. An upload never was."""
    path = Path(origin)
    try:
        return path.is_absolute() and any(place.is_file() for place in (path, *path.parents))
    except OSError:
        return False
