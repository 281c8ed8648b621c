"""Wording helpers for messages, and making users' text safe to show."""

import re
from collections.abc import Iterable

# Control characters drive terminals, and direction overrides reorder the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_BREAKS_AS_SPACES = str.maketrans("\t\n\r", "   ")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub("\N{REPLACEMENT CHARACTER}", text)


def one_line(text: str) -> str:
    """Fit to keep as a name. A line break would let it pose as a line of a report."""
    return printable(text.translate(_BREAKS_AS_SPACES))


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    """``Ana``, ``Ana and Bo``, ``Ana, Bo and Cy``."""
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def counted(count: int, noun: str) -> str:
    """``1 hand``, ``1,200 hands``."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
