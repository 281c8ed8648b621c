"""Turns a file's bytes into text with ``\\n`` line ends, leaving every line its number."""

import codecs
import re
from collections.abc import Iterable, Iterator

from msgspec import Struct

from floorcall.model.errors import FloorcallError

_HEAD_LENGTH = 4096
# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_BINARY_SIGNATURES = (b"%PDF-", b"PK\x03\x04", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"PAR1")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_UNDECODED_LINE = re.compile("^.*[\udc80-\udcff].*$", re.MULTILINE)
# Chat programs and spreadsheets put these round names and amounts.
_INVISIBLE = "\u200b\u200e\u200f\u202a\u202c\u2060\u2066\u2067\u2068\u2069"
_INVISIBLE_MARKS = re.compile(f"[{_INVISIBLE}]+")
_DOS_END_OF_FILE = "\x1a"
_WINDOWS_NOTICE = "not UTF-8, so read as Windows-1252; if names look wrong, give --encoding"


class NotTextError(FloorcallError):
    """The bytes are a picture, an archive or some other binary file."""


class Decoded(Struct, frozen=True):
    text: str
    notice: str | None = None
    """What the user should be told about a guess."""


def decode(data: bytes, encoding: str | None = None) -> Decoded:
    decoder = Decoder(encoding)
    text = "".join(decoder.pieces([data]))
    return Decoded(text, decoder.notice)


class Decoder:
    """Decodes one file of any size piece by piece. Read ``notice`` after the last piece."""

    def __init__(self, encoding: str | None = None) -> None:
        self.notice: str | None = None
        self._encoding = encoding and known_encoding(encoding)
        self._seen_utf8 = False

    def pieces(self, blocks: Iterable[bytes]) -> Iterator[str]:
        """The text in runs of whole lines. The first block must hold the first 4 KB, or all there is."""
        decoder = None
        pending, line_end = "", None
        for block in blocks:
            decoder = decoder or self._decoder_for(block[:_HEAD_LENGTH])
            text = pending + self._decoded(decoder, block)
            if line_end is None:
                line_end = _unicode_line_end(text)
            if line_end:
                text = text.replace(line_end, "\n")
            # A carriage return at the very end may be the first half of a Windows line end.
            cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1
            if not cut and len(pending) > len(block):
                cut = len(text) - 1  # No reader accepts a line this long, so do not gather it.
            pending = text[cut:]
            if cut:
                yield self._tidied(text[:cut])
        if decoder:
            pending = self._tidied(pending)
            # Bytes left over are a character that was cut in two, unless the file was never UTF-8.
            if not self._seen_utf8 and not self._encoding:
                pending += self._tidied(decoder.decode(b"", final=True))
        if pending:
            yield pending

    def _decoder_for(self, head: bytes) -> codecs.IncrementalDecoder:
        marked = next((name for mark, name in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), None)
        if self._encoding in (None, "utf-16", "utf-32"):
            self._encoding = marked or _unmarked_utf16(head) or self._encoding
        sample = head.decode(self._encoding or "utf-8", "replace").rstrip("\x00")
        if head.startswith(_BINARY_SIGNATURES) or len(_CONTROL.findall(sample)) > 2 + len(sample) // 20:
            raise NotTextError("not a text file")
        errors = "replace" if self._encoding else "surrogateescape"
        return codecs.getincrementaldecoder(self._encoding or "utf-8")(errors)

    def _decoded(self, decoder: codecs.IncrementalDecoder, block: bytes) -> str:
        try:
            return decoder.decode(block)
        except UnicodeError:
            raise NotTextError(f"not {self._encoding} text") from None

    def _tidied(self, text: str) -> str:
        if "\r" in text:
            text = text.replace("\r\n", "\n").replace("\r", "\n")
        if not text.isascii():
            try:
                text.encode()
                self._seen_utf8 = True
            except UnicodeEncodeError:
                # Line by line, because files from different programs get joined into one.
                text = _UNDECODED_LINE.sub(_as_windows_text, text)
                self.notice = _WINDOWS_NOTICE
            if any(mark in text for mark in _INVISIBLE):  # Much quicker than the search.
                text = _INVISIBLE_MARKS.sub(_kept_if_nickname, text)
        return text.replace("\ufeff", "").replace("\x00", "").replace(_DOS_END_OF_FILE, "")


def known_encoding(name: str) -> str:
    """The usual name of a character set that a user gave."""
    try:
        b"a".decode(name, "replace")
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise FloorcallError(f"“{name}” is not an encoding; try utf-8, utf-16, cp1252 or cp1251") from None


def _unicode_line_end(head: str) -> str:
    """What some note-taking programs end lines with. Among more of the usual ends it is no line end."""
    ordinary = head.count("\n") + head.count("\r")
    return next((end for end in "\u2028\u2029\x85" if head.count(end) > ordinary), "")


def _unmarked_utf16(head: bytes) -> str | None:
    """Histories are mostly ASCII, which UTF-16 pads with a zero in every other byte."""
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 4 and min(even, odd) <= len(head) / 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _kept_if_nickname(marks: re.Match[str]) -> str:
    """Some players go by a name that cannot be seen."""
    text, start, end = marks.string, marks.start(), marks.end()
    is_whole_name = text.endswith('"', 0, start) and text.startswith(('"', " @ "), end)
    return marks[0] if is_whole_name else ""


def _as_windows_text(line: re.Match[str]) -> str:
    return line[0].encode("utf-8", "surrogateescape").decode("cp1252", "replace")
