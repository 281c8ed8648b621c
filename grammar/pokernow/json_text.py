"""Decodes JSON values one at a time, so that each keeps its line and a cut-off file its start."""

import json
import re
from collections.abc import Iterator
from typing import TypeVar

import msgspec

from floorcall.grammar.limits import NESTING
from floorcall.grammar.shapes import LineError
from floorcall.grammar.source import Source
from floorcall.model.text import printable

T = TypeVar("T")

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_KEY = re.compile(r'"(?:[^"\\]|\\.)*"\s*:\s*')


class JsonText:
    """Ask for lines in rising order. When a method raises LineError, ``line`` is where the fault is."""

    def __init__(self, source: Source) -> None:
        self.text = source.text
        self.line = source.first_line
        self._counted_to = 0

    def line_at(self, position: int) -> int:
        self.line += self.text.count("\n", self._counted_to, position)
        self._counted_to = max(position, self._counted_to)
        return self.line

    def items(self, key: str) -> Iterator[tuple[object, int, int]]:
        """Each value of the list or object under ``key``, with where it starts and ends."""
        opening = re.search(rf'"{key}"\s*:\s*([\[{{])', self.text)
        if not opening:
            raise LineError(f"found no “{key}”, expected them in a Poker Now export")
        is_list = opening[1] == "["
        end = opening.end()
        while True:
            start = _skip(_BETWEEN_ITEMS, self.text, end)
            if self.text.startswith("]" if is_list else "}", start):
                return
            start = start if is_list else _skip(_KEY, self.text, start)
            self.line_at(start)
            value, end = self._value_at(start)
            yield value, start, end

    def _value_at(self, start: int) -> tuple[object, int]:
        try:
            return _DECODER.raw_decode(self.text, start)
        except RecursionError:
            raise LineError(NESTING.refusal) from None
        except json.JSONDecodeError as error:
            if error.msg.startswith("Unterminated") or len(self.text[error.pos :].strip()) < 6:
                raise LineError("the file is cut off here; what comes before was read") from None
            self.line_at(error.pos)
            raise LineError(f"the JSON is broken here ({error.msg}), so the rest was not read") from None
        except (ValueError, ArithmeticError):
            raise LineError("a number is too long, so the rest was not read") from None


def checked(value: object, kind: type[T]) -> T:
    try:
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise LineError(f"not as Poker Now writes it: {printable(str(error))[:120]}") from None


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position
