"""The one file that says what a store holds. Replacing it is what makes a change visible."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from floorcall.model.records import Unreadable


class TableFile(Struct, frozen=True):
    path: str
    """Within the store's folder."""
    size: int
    checksum: int


class Segment(Struct, frozen=True):
    """One Parquet file for each table that has rows in it. Files are written once and never changed."""

    records: int
    files: dict[str, TableFile]


class TextPlace(Struct, frozen=True):
    """Where some compressed text lies."""

    path: str
    offset: int
    size: int
    checksum: int


class KeptPart(Struct, frozen=True, omit_defaults=True):
    """Text that can be read alone: a file, a workbook's sheet, or a run of whole hands from a large file."""

    number: int
    """What the tables' rows from this text hold in their ``part`` column. Never reused."""
    file: str
    format: str
    first_line: int
    text: TextPlace
    hands: int
    movements: int
    handwritten: bool = False
    """People edit such files, so a later copy is a correction."""
    typed_sessions: frozenset[str] = frozenset()
    """The keys of the sessions that have handwritten hands here."""
    unreadable: tuple[Unreadable, ...] = ()


class KeptFile(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """An imported file, with all that is needed to read it again."""

    number: int = 0
    """Rises with each file imported. A file that is only moved, or read with other options, keeps it."""
    name: str
    """The path as given."""
    origin: str
    """The full path, or the name of an upload."""
    size: int = 0
    digest: str = ""
    """The SHA-256 of the file's bytes."""
    imported_at: str
    parts: tuple[KeptPart, ...] = ()
    options: dict[str, Any] = {}
    rules: dict[str, Any] = {}
    unread: tuple[Unreadable, ...] = ()
    """Places whose text never reached a reader."""
    withdrawn: frozenset[str] = frozenset()
    """The ids of hands and movements that were removed or replaced while the rest of the file stayed."""
    corrects: frozenset[str] = frozenset()
    """Ids in earlier files of other names, which do not count for as long as this file is kept."""

    @property
    def handwritten(self) -> bool:
        return any(part.handwritten for part in self.parts)

    @property
    def typed_sessions(self) -> set[str]:
        return {key for part in self.parts for key in part.typed_sessions}

    @property
    def hands(self) -> int:
        return sum(part.hands for part in self.parts)

    @property
    def movements(self) -> int:
        return sum(part.movements for part in self.parts)

    @property
    def unreadable(self) -> list[Unreadable]:
        return [place for part in self.parts for place in part.unreadable] + list(self.unread)


class Manifest(Struct, frozen=True, kw_only=True):
    next_file: int
    next_part: int
    files: tuple[KeptFile, ...]
    segments: tuple[Segment, ...]

    def paths(self) -> set[str]:
        tables = {file.path for segment in self.segments for file in segment.files.values()}
        return tables | {part.text.path for file in self.files for part in file.parts}


def part_numbers(files: Iterable[KeptFile]) -> set[int]:
    return {part.number for file in files for part in file.parts}


EMPTY = Manifest(next_file=1, next_part=1, files=(), segments=())
