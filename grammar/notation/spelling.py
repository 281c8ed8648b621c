"""Evens out how a line was typed, and finds players' names in it."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache

from floorcall.grammar.errors import quoted

_LOOK_ALIKES = {
    **dict.fromkeys("‘’‚‛′´ʼ", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("‐‑‒–—―−", "-"),
    **dict.fromkeys("、،", ","),
    "。": ".",
}
_PLAIN_PUNCTUATION = str.maketrans(_LOOK_ALIKES)
SOUNDS_LIKE_ACTION = re.compile(
    r"\b(check|bet|open|call|raise|fold|draw|discard|show|muck|win|ante|post|see|knock|passe)(s|e?d)\b"
)
_SHORT_FORM = re.compile(r"\b([^\W\d]|[djms]r|mr?s|st|esq)\.$", re.IGNORECASE)


class MisreadError(Exception):
    """Part of a line that cannot be taken as written. The message is in a player's words."""


@cache
def _fold_character(character: str) -> str:
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if character.isspace():
        return " "
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""
    parts = unicodedata.normalize("NFKD", character.casefold())
    return "".join(part for part in parts if not "\u0300" <= part <= "\u036f").lower()


def fold_with_columns(line: str) -> tuple[str, Sequence[int]]:
    """The line as the grammar sees it, and the column that each character, and the end, came from."""
    if line.isascii() and line.isprintable() and "  " not in line:
        folded = line.strip().lower()
        indent = len(line) - len(line.lstrip())
        return folded, range(indent, indent + len(folded) + 1)
    characters: list[str] = []
    columns = []
    for column, typed in enumerate(line.rstrip()):
        for character in _fold_character(typed):
            if character != " " or (characters and characters[-1] != " "):
                characters.append(character)
                columns.append(column)
    return "".join(characters).rstrip(), [*columns, len(line.rstrip())]


def fold(text: str) -> str:
    return fold_with_columns(text)[0]


def name_key(name: str) -> str:
    """Equal for two spellings of one name. Accents count, so that René and Rene can share a table."""
    plain = name.translate(_PLAIN_PUNCTUATION)
    return " ".join(unicodedata.normalize("NFKC", plain).casefold().split())


def written_name(text: str) -> str:
    """A name where it is first given. In quotes it may hold anything."""
    name = unicodedata.normalize("NFC", text).strip()
    if len(name) > 2 and fold(name[0] + name[-1]) == '""':
        return name[1:-1].replace('""', '"')
    return " ".join(name.split())


def without_full_stop(text: str) -> str:
    """Drops the stop that closes a line, but Uncle J. keeps his."""
    text = text.strip()
    return text if _SHORT_FORM.search(text) else text.removesuffix(".")


def nearest(word: str, candidates: Iterable[str], *, likeness: float = 0.6) -> str | None:
    scores = {candidate: similarity(word, candidate) for candidate in candidates}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best is not None and scores[best] >= likeness else None


def similarity(one: str, other: str) -> float:
    return SequenceMatcher(None, fold(one)[:80], fold(other)[:80]).ratio()


class Roster:
    """The names that a session knows."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self.names = names
        self._by_spelling: dict[str, list[str]] = {}
        for name in names:
            self._by_spelling.setdefault(fold(name), []).append(name)
        for name in names:
            for spelling in (fold(name).rstrip("."), '"{}"'.format(fold(name).replace('"', '""'))):
                self._by_spelling.setdefault(spelling, []).append(name)
        self._by_initial: dict[str, list[str]] = {}
        for spelling in sorted(filter(None, self._by_spelling), key=len, reverse=True):
            self._by_initial.setdefault(spelling[0], []).append(spelling)

    def end(self, folded: str, start: int) -> int:
        """Where the longest name that begins at ``start`` ends, or 0."""
        for spelling in self._by_initial.get(folded[start], ()):
            end = start + len(spelling)
            if folded.startswith(spelling, start) and not _runs_on(folded[end - 1 : end + 1]):
                return end
        return 0

    def find(self, typed: str) -> str | None:
        if typed in self.names:
            return typed
        names = self._by_spelling.get(fold(typed))
        if not names:
            return None
        if len(set(names)) == 1:
            return names[0]
        key = name_key(typed).strip('"')
        return next((name for name in names if name_key(name) == key), names[0])

    def unknown_name_message(self, typed: str) -> str:
        """What to tell someone who wrote a name that is not here."""
        if not self.names:
            return f"{quoted(typed)} is not at the table: list the players first, as in “Players: Ana, Bo”"
        if suggestion := nearest(typed, self.names, likeness=0.5):
            return f"{quoted(typed)} is not at the table. Did you mean {suggestion}?"
        return f"{quoted(typed)} is not at the table. The players are {', '.join(self.names)}"


def _runs_on(pair: str) -> bool:
    # Scripts that put no space between words need none after a name.
    return len(pair) == 2 and pair.isalnum() and unicodedata.east_asian_width(pair[0]) != "W"


roster_of = lru_cache(maxsize=64)(Roster)
NOBODY = roster_of(())
