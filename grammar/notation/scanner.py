"""Cuts a line into the grammar's clauses.

What a word is depends on where it stands: ``5c`` is a card or money, and ``Al`` a name or not. So the scanner
asks the parser which terminals may come next, and backs up when a choice leads nowhere. The parser's answer
depends only on the terminals so far, the clause's shape, so Lark works out each shape once.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput
from lark.lexer import Lexer

from floorcall.grammar.notation.spelling import Roster, fold_with_columns
from floorcall.grammar.parsers import lalr_parser

_NOT_MID_WORD = r"(?!(?<=[^\W\d_])[^\W\d_]|(?<=\d)\d)"
_LINE_END = re.compile(r"""[ .,;:!*_=~)\]-]{0,200}("[.!]?$)?(#(?!\d).*)?$""")
_WRAPPERS = {"opening", "further", "player_action"}
_MOST_STEPS = 20_000
_MOST_WORDS_IN_A_CLAUSE = 100


class Word(NamedTuple):
    terminal: str
    text: str
    """Folded, as the grammar saw it."""
    typed: str
    """As written. For a seated player, the name as it was first written."""
    start: int
    end: int


class Clause:
    """One setting, heading or action. Its kind is the name of its rule in the grammar."""

    __slots__ = ("_first", "ends_in_and", "kind", "words")

    def __init__(self, kind: str, words: Sequence[Word]) -> None:
        self.kind = kind
        self.ends_in_and = bool(words) and words[-1].text.endswith(("and", "&", "then"))
        self.words = [word for word in words if word.terminal != "SEPARATOR"]
        self._first = {word.terminal: word for word in reversed(self.words)}

    def __contains__(self, terminal: str) -> bool:
        return terminal in self._first

    def __getitem__(self, terminal: str) -> Word:
        return self._first[terminal]

    def get(self, terminal: str) -> Word | None:
        return self._first.get(terminal)

    def has_any(self, *terminals: str) -> bool:
        return not self._first.keys().isdisjoint(terminals)

    def every(self, *terminals: str) -> list[Word]:
        return [word for word in self.words if word.terminal in terminals]


class Stuck(NamedTuple):
    """The furthest that any reading of a line got."""

    clauses: tuple[Clause, ...]
    words: tuple[Word, ...]
    """Of the clause that could not be finished."""
    rest: str
    expected: frozenset[str]


class _Line(NamedTuple):
    typed: str
    folded: str
    columns: Sequence[int]
    """Where each character of ``folded`` stands in ``typed``."""


class _Terminal(NamedTuple):
    name: str
    pattern: re.Pattern[str]
    priority: int


class _Shape(NamedTuple):
    kind: str | None
    """None unless a clause may end here."""
    expected: frozenset[str]
    terminals: tuple[_Terminal, ...]


class _Attempt(NamedTuple):
    position: int
    shape: tuple[str, ...]
    """The start rule, then the terminals of the clause so far."""
    words: tuple[Word, ...]
    clauses: tuple[Clause, ...]


class _NoLexer(Lexer):
    """Tokens are fed to the parser one by one, so Lark need not build a lexer."""

    def __init__(self, *_: object) -> None:
        pass

    def lex(self, *_: object) -> Iterator[Token]:
        return iter(())


@cache
def _parser() -> Lark:
    return lalr_parser("notation/notation.lark", lexer=_NoLexer, start=["opening", "further", "rake"])


@cache
def _terminal(name: str) -> _Terminal:
    definition = _parser().get_terminal(name)
    pattern = re.compile(f"(?:{definition.pattern.to_regexp()}){_NOT_MID_WORD}")
    return _Terminal(name, pattern, definition.priority)


def fits(terminal: str, folded: str) -> bool:
    return _terminal(terminal).pattern.fullmatch(folded) is not None


@lru_cache(maxsize=8192)
def _shape(shape: tuple[str, ...]) -> _Shape | None:
    parser = _parser().parse_interactive("", start=shape[0])
    try:
        for terminal in shape[1:]:
            parser.feed_token(Token(terminal, ""))
    except UnexpectedInput:
        return None
    choices = parser.choices()  # type: ignore[no-untyped-call]
    expected = frozenset(symbol for symbol in choices if symbol.isupper() and symbol != "$END")
    terminals = tuple(_terminal(name) for name in sorted(expected - {"NAME"}))
    try:
        tree = parser.feed_token(Token("$END", ""))
    except UnexpectedInput:
        return _Shape(None, expected, terminals)
    while tree.data in _WRAPPERS:
        tree = next(child for child in tree.children if isinstance(child, Tree))
    return _Shape(str(tree.data), expected, terminals)


def _matches(terminals: Sequence[_Terminal], folded: str, start: int) -> list[tuple[str, int]]:
    """Each terminal that fits here and where it ends: the longest first, and those of low priority last."""
    found = [
        (min(priority, 0), match.end(), name != "SEPARATOR", name)
        for name, pattern, priority in terminals
        if (match := pattern.match(folded, start))
    ]
    return [(name, end) for _, end, _, name in sorted(found, reverse=True)]


def _candidates(shape: _Shape, folded: str, start: int, roster: Roster) -> Iterator[tuple[str, int]]:
    """Keys with their colon, then seated names, then the rest, which a name usually spares matching."""
    if ":" in folded:
        keys = _matches([terminal for terminal in shape.terminals if terminal.priority > 0], folded, start)
        yield from ((name, end) for name, end in keys if ":" in folded[start : end + 1])
    if "NAME" in shape.expected:
        yield from (("NAME", end) for end in roster.ends(folded, start))
    yield from _matches(shape.terminals, folded, start)


def _continuations(reading: _Attempt, shape: _Shape, line: _Line, roster: Roster) -> Iterator[_Attempt]:
    """The ways to read one more word, the most likely first."""
    position, terminals, words, clauses = reading
    start = position + line.folded.startswith(" ", position)
    if start >= len(line.folded):
        return
    column = line.columns[start]
    for terminal, end in _candidates(shape, line.folded, start, roster):
        typed = line.typed[column : line.columns[end]].rstrip()
        spelled = (roster.find(typed) or typed) if terminal == "NAME" else typed
        word = Word(terminal, line.folded[start:end], spelled, column, column + len(typed))
        yield _Attempt(end, (*terminals, terminal), (*words, word), clauses)


def scan(typed: str, roster: Roster, start: str = "opening") -> tuple[Clause, ...] | Stuck:
    """A depth-first search for a reading of the whole line."""
    line = _Line(typed, *fold_with_columns(typed))
    furthest = _Attempt(0, (start,), (), ())
    untried = [iter([furthest])]
    seen: set[tuple[int, tuple[str, ...]]] = set()
    while untried and len(seen) < _MOST_STEPS:
        reading = next(untried[-1], None)
        if reading is None:
            untried.pop()
            continue
        position, terminals, words, clauses = reading
        if len(words) > _MOST_WORDS_IN_A_CLAUSE or (position, terminals) in seen:
            continue
        if (shape := _shape(terminals)) is None:
            continue
        seen.add((position, terminals))
        if _LINE_END.match(line.folded, position):
            if shape.kind and shape.kind != "prefix":
                return (*clauses, Clause(shape.kind, words))
            if not words and not roster.begins(line.folded, position):
                return clauses
        if shape.kind == "prefix":
            untried.append(iter([_Attempt(position, (start,), (), clauses)]))
        elif shape.kind and terminals[-1] == "SEPARATOR":
            finished = (*clauses, Clause(shape.kind, words))
            untried.append(iter([_Attempt(position, ("further",), (), finished)]))
        else:
            if position > furthest.position:
                furthest = reading
            untried.append(_continuations(reading, shape, line, roster))
    shape = _shape(furthest.shape)
    rest = typed[line.columns[furthest.position] :].strip()
    return Stuck(furthest.clauses, furthest.words, rest, shape.expected if shape else frozenset())
