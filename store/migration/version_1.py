"""Reads the files of format version 1. None of this may change."""

import gzip
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from floorcall.model.records import Unreadable
from floorcall.store.book.entries import ChipValue, Decision
from floorcall.store.disk import DamagedStoreError, discard, read_checked, read_if_there, write_durably
from floorcall.store.tables.catalog import Segment

SEALED = ("manifest.json", "manifest.spare.json", "user.json", "user.spare.json")
DAMAGED = "damaged"
_Contents = TypeVar("_Contents")


class TextPlace(Struct, frozen=True):
    path: str
    offset: int
    size: int
    checksum: int


class OldPart(Struct, frozen=True):
    number: int
    file: str
    format: str
    first_line: int
    text: TextPlace
    hands: int
    movements: int
    handwritten: bool = False
    unreadable: tuple[Unreadable, ...] = ()


class OldFile(Struct, frozen=True, kw_only=True):
    number: int = 0
    name: str
    origin: str
    size: int = 0
    digest: str = ""
    imported_at: str
    parts: tuple[OldPart, ...] = ()
    options: dict[str, Any] = {}
    rules: dict[str, Any] = {}
    unread: tuple[Unreadable, ...] = ()
    withdrawn: frozenset[str] = frozenset()
    """The ids that were removed or replaced while the rest of the file stayed."""
    corrects: frozenset[str] = frozenset()
    """Ids in earlier files, which do not count for as long as this file is kept."""


class Manifest(Struct, frozen=True):
    next_file: int
    next_part: int
    files: tuple[OldFile, ...]
    segments: tuple[Segment, ...]


class UserData(Struct, frozen=True):
    people: dict[str, str] = {}
    chip_values: dict[str, ChipValue] = {}
    """By session key."""
    decisions: dict[str, Decision] = {}


class _Envelope(Struct):
    checksum: int
    contents: msgspec.Raw


def has_traces(folder: Path) -> bool:
    return (folder / "manifest.spare.json").exists() or any((folder / "sources").glob("*.txt.gz"))


def files_in(folder: Path) -> list[Path]:
    patterns = (*SEALED, "sources/*.txt.gz", "tables/*.parquet")
    return [path for pattern in patterns for path in folder.glob(pattern)]


def read_manifest(folder: Path) -> Manifest:
    """The later of its two copies that is sound."""
    if copies := _sound_copies(folder, "manifest", Manifest):
        return max(copies, key=lambda manifest: manifest.next_part)
    raise DamagedStoreError(
        folder / "manifest.json",
        "is missing or damaged, and has no sound spare",
        "put back the whole folder from a backup, or import your files into a new store. "
        f"All the imported text is in {folder / 'sources'}",
    )


def read_user_data(folder: Path) -> UserData:
    if copies := _sound_copies(folder, "user", UserData):
        return copies[0]
    if not any(folder.glob("user*.json")):
        return UserData()
    raise DamagedStoreError(
        folder / "user.json",
        "is missing or damaged, and has no sound spare",
        "put back the file from a backup, or delete it and user.spare.json to give up merges, "
        "chip values and decisions on rulings",
    )


def read_text(folder: Path, place: TextPlace) -> str | None:
    """None if it is damaged."""
    with suppress(DamagedStoreError):
        return gzip.decompress(
            read_checked(folder / place.path, place.offset, place.size, place.checksum, "")
        ).decode()
    return None


def keep_damaged(folder: Path, part: OldPart) -> None:
    """Most of a damaged text can often be had with gunzip, so its bytes outlast the old files."""
    source, data = folder / part.text.path, b""
    try:
        with suppress(FileNotFoundError), source.open("rb") as stream:
            stream.seek(part.text.offset)
            data = stream.read(part.text.size)
    except OSError as error:
        remedy = f"move it out of the store, and import {part.file} again"
        raise DamagedStoreError(source, f"cannot be read ({error.strerror})", remedy) from None
    if data:
        (folder / DAMAGED).mkdir(exist_ok=True)
        write_durably(folder / DAMAGED / f"{part.number}.txt.gz", data)


def clear_away(folder: Path) -> None:
    """Once the book has it all."""
    for path in (
        *(folder / name for name in (*SEALED[2:], ".user.lock")),
        *(folder / "sources").glob("*.txt.gz"),
        folder / "manifest.spare.json",  # Last, so that the next writer finishes this after a kill.
    ):
        discard(path)
    with suppress(OSError):
        (folder / "sources").rmdir()


def _sound_copies(folder: Path, name: str, kind: type[_Contents]) -> list[_Contents]:
    copies = []
    for path in (folder / f"{name}.json", folder / f"{name}.spare.json"):
        with suppress(msgspec.DecodeError, UnicodeError):
            envelope = msgspec.json.decode(read_if_there(path) or b"", type=_Envelope)
            # The checksum is of the contents without white space, so a change of line ends is no damage.
            contents = msgspec.json.format(bytes(envelope.contents), indent=-1)
            if zlib.crc32(contents) == envelope.checksum:
                copies.append(msgspec.json.decode(contents, type=kind))
    return copies
