"""Finds a store's files by what a user calls them, and by what an arriving file has in common with them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path, PureWindowsPath

from floorcall.inputs.files import origin_of
from floorcall.model.text import base_name
from floorcall.store.manifest import KeptFile

# What browsers, file managers and people add to the name of a copy.
_COPY_MARKS = re.compile(r"(?: ?\(\d+\)|[-_ ]+(?:copy(?: \d+)?|corrected|fixed|final|v\d+))+$", re.IGNORECASE)


class FileIndex:
    """Each answer lists the oldest first."""

    def __init__(self, files: Iterable[KeptFile]) -> None:
        self.sizes: set[int] = set()
        self._by_origin: dict[str, list[KeptFile]] = defaultdict(list)
        self._by_digest: dict[str, list[KeptFile]] = defaultdict(list)
        self._by_original: dict[PureWindowsPath, list[KeptFile]] = defaultdict(list)
        self._handwritten_by_name: dict[str, list[KeptFile]] = defaultdict(list)
        self._by_session: dict[str, list[KeptFile]] = defaultdict(list)
        self._is_still_there = cache(_is_still_there)
        for file in files:
            self.add(file)

    def add(self, file: KeptFile) -> None:
        self.sizes.add(file.size)
        self._by_origin[file.origin].append(file)
        self._by_digest[file.digest].append(file)
        original = _original(file.origin)
        # An upload has no folder, so it may be a copy of a file in any.
        for path in {original, PureWindowsPath(original.name)}:
            self._by_original[path].append(file)
        if file.handwritten:
            self._handwritten_by_name[base_name(file.origin)].append(file)
        for key in file.typed_sessions:
            self._by_session[key].append(file)

    def likeliest_original(self, origin: str, digest: str) -> KeptFile | None:
        """The file whose options and house rules should go on holding for this one."""
        candidates = (
            self._by_origin[origin]
            or self._by_digest[digest]
            or self.earlier_selves(origin, digest)
            or self.named_like(origin)
        )
        return candidates[-1] if candidates else None

    def earlier_selves(self, origin: str, digest: str) -> list[KeptFile]:
        """Those from the same place, and those that have left theirs and may have been moved or renamed."""
        alike = self._handwritten_by_name[base_name(origin)] + self._by_digest[digest]
        return oldest_first(
            self._by_origin[origin] + [file for file in alike if not self._is_still_there(file.origin)]
        )

    def named_like(self, origin: str) -> list[KeptFile]:
        """As ``night.txt`` is like ``night (1).txt``."""
        return self._by_original[_original(origin)]

    def sharing_a_night(self, file: KeptFile) -> list[KeptFile]:
        return oldest_first(other for key in file.typed_sessions for other in self._by_session[key])


def files_called(files: Iterable[KeptFile], name: str) -> list[KeptFile]:
    """By the file's path, by a folder or zip that held it, by its path as given, or by its bare name."""
    if not name.strip():
        return []
    files, path = list(files), Path(origin_of(Path(name)))
    return (
        [file for file in files if Path(file.origin).is_relative_to(path)]
        or [file for file in files if file.name == name]
        or [file for file in files if base_name(file.origin) == name]
    )


def originals_first(file: KeptFile) -> tuple[int, str]:
    """Sorts ``night.txt`` before ``night (1).txt``, and leaves other files in their order."""
    marks = _COPY_MARKS.search(PureWindowsPath(file.origin).stem)
    return (len(marks[0]), marks[0]) if marks else (0, "")


def _original(origin: str) -> PureWindowsPath:
    """The path without its extension, or the marks of a copy."""
    path = PureWindowsPath(origin)
    return path.parent / _COPY_MARKS.sub("", path.stem)


def oldest_first(files: Iterable[KeptFile]) -> list[KeptFile]:
    by_number = {file.number: file for file in files}
    return [by_number[number] for number in sorted(by_number)]


def _is_still_there(origin: str) -> bool:
    """As a file, or inside a zip that is. An upload never was."""
    path = Path(origin)
    try:
        return path.is_absolute() and any(place.is_file() for place in (path, *path.parents))
    except OSError:
        return False
