"""Undoes what spreadsheets, web pages and mail programs do to the characters of a game log."""

import re
from contextlib import suppress

_QUOTED_START = re.compile(r"^>[> ]*\W?-- starting hand", re.MULTILINE)
_QUOTING = re.compile(r"^(> ?)+", re.MULTILINE)
_CURLED_PLAYER = re.compile(r" @ [\w-]+”")
_STRAIGHT_QUOTES = str.maketrans("“”’", '""\'')


def repaired(text: str) -> str:
    """Each repair waits for a sign that it is needed, since a nickname can hold any of these characters."""
    if "â™" in text:
        text = re.sub(r"[^\x00-\x7f]+", _as_utf8, text)
    if "\xa0@\xa0" in text:
        text = text.replace("\xa0", " ")
    if "”" in text and _CURLED_PLAYER.search(text):
        text = text.translate(_STRAIGHT_QUOTES)
    if "\n>" in text and _QUOTED_START.search(text):
        text = _QUOTING.sub("", text)
    return text


def _as_utf8(found: re.Match[str]) -> str:
    """Excel opens UTF-8 as Windows-1252, and then saves each byte of a suit as a character."""
    with suppress(UnicodeError):
        return b"".join(c.encode("latin-1" if c < "\u0100" else "cp1252") for c in found[0]).decode()
    return found[0]
