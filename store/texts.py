"""The kept text. Each import writes one gzip file, a pack, in which each part can be unpacked alone."""

import gzip
import os
import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import BinaryIO

from floorcall.store.disk import DamagedStoreError, read_checked
from floorcall.store.folder import SOURCES, Folder
from floorcall.store.manifest import KeptFile, KeptPart, TextPlace


def compress(text: str) -> bytes:
    # Higher levels take three times as long to save a fifth.
    return gzip.compress(text.encode(errors="replace"), compresslevel=3, mtime=0)


def kept_text(folder: Folder, part: KeptPart) -> str:
    return gzip.decompress(kept_bytes(folder, part)).decode()


def kept_bytes(folder: Folder, part: KeptPart) -> bytes:
    text = part.text
    remedy = f"import {part.file} again, or give it up with “floorcall rebuild --drop-damaged”"
    return read_checked(folder.path / text.path, text.offset, text.size, text.checksum, remedy)


def damage_to(folder: Folder, file: KeptFile) -> DamagedStoreError | None:
    try:
        for part in file.parts:
            kept_bytes(folder, part)
    except DamagedStoreError as damage:
        return damage
    return None


def starts_with(folder: Folder, file: KeptFile, start: KeptFile) -> bool:
    """Whether the file's text begins with all of the other's. They are compared a part at a time."""
    pieces, ahead = (kept_text(folder, part) for part in file.parts), ""
    for part in start.parts:
        text = kept_text(folder, part)
        while len(ahead) < len(text) and (piece := next(pieces, "")):
            ahead += piece
        if not ahead.startswith(text):
            return False
        ahead = ahead[len(text) :]
    return True


def packs_with_gaps(folder: Folder, parts: Iterable[KeptPart], among: set[str]) -> set[str]:
    """Those that still hold text of parts that are gone."""
    in_use = dict.fromkeys(among, 0)
    for part in parts:
        if part.text.path in in_use:
            in_use[part.text.path] += part.text.size
    paths = {name: folder.path / name for name in among}
    return {name for name, path in paths.items() if path.exists() and in_use[name] < path.stat().st_size}


class PackWriter:
    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._path = ""
        self._stream: BinaryIO | None = None

    def add(self, data: bytes) -> TextPlace:
        if self._stream is None:
            self._path = self._folder.new_path(SOURCES, "txt.gz")
            self._stream = (self._folder.path / self._path).open("wb")
        place = TextPlace(self._path, self._stream.tell(), len(data), zlib.crc32(data))
        self._stream.write(data)
        return place

    def finish(self) -> None:
        """Puts the file safely on disk. Text added later starts another."""
        if self._stream:
            self._stream.flush()
            os.fsync(self._stream.fileno())
        self.close()

    def close(self) -> None:
        if self._stream:
            with suppress(OSError):
                self._stream.close()
        self._stream = None
