"""A JSON file that carries the format version and a checksum, and has a spare copy beside it."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from floorcall.model.errors import FloorcallError
from floorcall.store.disk import RUN_REBUILD, DamagedStoreError, read_if_there, replace_atomically

FORMAT_VERSION = 1

T = TypeVar("T")


class _Versioned(msgspec.Struct):
    """All that every format version must keep."""

    format_version: int


class _Envelope(_Versioned):
    checksum: int
    """The CRC-32 of ``contents`` without white space, so that a change of line ends is no damage."""
    contents: msgspec.Raw


class SealedFile(Generic[T]):
    """Callers of the methods that write hold the lock that guards the file."""

    def __init__(self, path: Path, kind: type[T], last_resort: str) -> None:
        """``last_resort`` says what to do when both copies are lost."""
        self.path = path
        self.spare_path = path.with_suffix(".spare.json")
        self._kind = kind
        self._last_resort = last_resort

    def read(self) -> T:
        return self.decode(read_if_there(self.path))

    def read_spare(self) -> T | None:
        """None if it is missing or damaged."""
        return self._unseal(read_if_there(self.spare_path))

    def decode(self, data: bytes | None) -> T:
        """``data`` is what the file held at some moment, or None if it was not there."""
        value = self._unseal(data)
        if value is not None:
            return value
        fault = "is missing" if data is None else "is damaged"
        if self.read_spare() is None:
            raise DamagedStoreError(self.path, f"{fault}, and has no sound spare", self._last_resort)
        raise DamagedStoreError(self.path, fault, RUN_REBUILD)

    def check_spare(self) -> None:
        if self.read_spare() is None:
            fault = "is damaged" if self.spare_path.exists() else "is missing"
            raise DamagedStoreError(self.spare_path, fault, RUN_REBUILD)

    def write(self, value: T) -> None:
        contents = msgspec.json.encode(value, order="deterministic")
        envelope = _Envelope(FORMAT_VERSION, zlib.crc32(contents), msgspec.Raw(contents))
        replace_atomically(self.path, msgspec.json.format(msgspec.json.encode(envelope), indent=1) + b"\n")

    def update_spare(self) -> None:
        """The change has been made, so a full disk is no reason to fail it now."""
        data = read_if_there(self.path)
        if data != read_if_there(self.spare_path) and data and self._unseal(data) is not None:
            with suppress(OSError):
                replace_atomically(self.spare_path, data)

    def _unseal(self, data: bytes | None) -> T | None:
        with suppress(msgspec.DecodeError, UnicodeError):
            version = msgspec.json.decode(data or b"", type=_Versioned).format_version
            if version > FORMAT_VERSION:
                raise FloorcallError(
                    f"the store in {self.path.parent} has format version {version}, and this Floorcall reads "
                    f"up to version {FORMAT_VERSION}; upgrade Floorcall. The store was not touched"
                )
            envelope = msgspec.json.decode(data or b"", type=_Envelope)
            contents = msgspec.json.format(bytes(envelope.contents), indent=-1)
            if zlib.crc32(contents) == envelope.checksum:
                return msgspec.json.decode(contents, type=self._kind)
        return None
