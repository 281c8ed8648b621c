"""What both standards share: the text of one hand, and turning its parsed fields into checked values."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cached_property
from hashlib import blake2b
from typing import TypeAlias, TypeVar

import msgspec
from msgspec.structs import replace

from floorcall.grammar.limits import NESTING, PLAYERS, STRUCTURED_HAND
from floorcall.grammar.shapes import quoted
from floorcall.grammar.source import Source
from floorcall.model.events import Span
from floorcall.model.money import MAX_DIGITS, Amount, AmountError, to_amount
from floorcall.model.text import printable

Fields = TypeVar("Fields")
Path: TypeAlias = list[str | int]

HIGHEST_SEAT = 1000
YEARS = range(1900, 2200)

_FENCE = re.compile(r"^[ \t]*```\w*[ \t]*$", re.MULTILINE)
_FLOAT_NOISE = Decimal("1e-7")
_SMALLEST_AMOUNT = Decimal("0.0001")
_TYPE_WORDS = {
    "array": "a list",
    "bool": "true or false",
    "date": "a date",
    "datetime": "a date and time",
    "decimal": "a number",
    "decimal.Decimal": "a decimal number",
    "float": "a decimal number",
    "int": "a whole number",
    "null": "nothing",
    "object": "a group of fields",
    "str": "text",
    "time": "a time of day",
}


class BadHand(Exception):  # noqa: N818
    """Why a hand cannot be read, in words fit for users."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Passage:
    """A stretch of a file, which knows the line and column of each of its characters."""

    def __init__(self, text: str, first_line: int, first_column: int = 0) -> None:
        self.text = text
        self.first_line = first_line
        self._first_column = first_column

    @cached_property
    def _line_starts(self) -> list[int]:
        return [-self._first_column, *(match.end() for match in re.finditer("\n", self.text))]

    def span(self, start: int, end: int) -> Span:
        index = bisect_right(self._line_starts, start) - 1
        offset = self._line_starts[index]
        return Span(self.first_line + index, start - offset, end - offset)

    def line_at(self, position: int) -> int:
        return self.span(position, position).line

    def check_size(self) -> None:
        if len(self.text) > STRUCTURED_HAND.most:
            raise BadHand(self.first_line, STRUCTURED_HAND.refusal)

    def check_depth(self, depth: int, position: int) -> None:
        if depth > NESTING.most:
            raise BadHand(self.line_at(position), NESTING.refusal)


def without_fences(source: Source) -> Source:
    """Chat programs and forums put a line of backticks above and below pasted code."""
    return replace(source, text=_FENCE.sub("", source.text)) if "```" in source.text else source


def convert(fields: object, kind: type[Fields], line_of: Callable[[Path], int]) -> Fields:
    """The fields as the given struct. A number written as text passes, as the standards' examples have it."""
    try:
        return msgspec.convert(fields, kind, strict=False)
    except msgspec.ValidationError as error:
        problem, _, where = str(error).partition(" - at `$")
        path: Path = [int(step) if step.isdigit() else step for step in re.findall(r"\w+", where)]
        raise BadHand(line_of(path), _in_words(problem, path)) from None


def _in_words(problem: str, path: Path) -> str:
    names = [step for step in path if isinstance(step, str)]
    subject = f"“{names[-1]}”" if names else "the hand"
    if path and isinstance(path[-1], int):
        subject = f"entry {path[-1] + 1} of {subject}"
    if missing := re.match(r"Object missing required field `(\w+)`", problem):
        return f"{subject} has no “{missing[1]}”"
    if wrong := re.match(r"Expected `(.+)`, got `(.+)`", problem):
        wanted = " or ".join(_TYPE_WORDS.get(name, name) for name in wrong[1].split(" | ") if name != "null")
        return f"{subject} should be {wanted}, but is {_TYPE_WORDS.get(wrong[2], wrong[2])}"
    if problem.startswith("Invalid decimal"):
        return f"{subject} should be a number, but is text"
    return f"{subject} cannot be read: {printable(problem[:100])}"


def amount_of(number: Decimal, field: str, line: int, *, signed: bool = False) -> Amount:
    """Writers that count in binary floats print 0.3 as 0.30000000000000004: such noise is dropped."""
    nearest = rounded(number)
    if nearest is not number and abs(nearest - number) < _FLOAT_NOISE:
        number = nearest
    try:
        amount = to_amount(number)
    except AmountError as error:
        raise BadHand(line, f"“{field}” is {quoted(str(number))}, but {error}") from None
    if amount < 0 and not signed:
        raise BadHand(line, f"“{field}” is {number}, but cannot be negative")
    return amount


def rounded(number: Decimal) -> Decimal:
    """To four places. What is no amount at all is left for ``amount_of`` to refuse."""
    if number.is_finite() and number.adjusted() < MAX_DIGITS:
        return number.quantize(_SMALLEST_AMOUNT)
    return number


def check_players(names: list[str], line: int) -> None:
    if len(names) > PLAYERS.most:
        raise BadHand(line, PLAYERS.refusal)
    if len(names) < 2:
        raise BadHand(line, "a hand needs at least two players")
    if repeated := next((name for name in names if names.count(name) > 1), None):
        raise BadHand(line, f"two players are called {quoted(repeated)}")


def hand_id(format_name: str, facts: Iterable[object]) -> str:
    """Neither standard makes a hand's number unique, so the id is a digest of what tells hands apart."""
    text = "\x1f".join(map(str, facts))
    return f"{format_name}:{blake2b(text.encode('utf-8', 'replace'), digest_size=8).hexdigest()}"
