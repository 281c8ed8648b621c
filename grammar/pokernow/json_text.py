"""Decodes JSON values one at a time, so that each keeps its line and a cut-off file its start."""

import json
import re
from collections.abc import Callable, Iterator
from typing import TypeVar

import msgspec

from floorcall.grammar.errors import LineError
from floorcall.grammar.limits import NESTING
from floorcall.grammar.source import Source
from floorcall.model.records import Unreadable
from floorcall.model.text import printable

Written = TypeVar("Written")
Read = TypeVar("Read")

_DECODER = json.JSONDecoder(strict=False)
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_KEY = re.compile(r'"(?:[^"\\]|\\.)*"\s*:\s*')


class JsonText:
    """``start`` and ``end`` bound the value being read, and ``line`` is the last line asked for."""

    def __init__(self, source: Source) -> None:
        self.text = source.text
        self.line = source.first_line
        self.start = self.end = 0
        self._file = source.file
        self._counted_to = 0

    def line_at(self, position: int) -> int:
        """Ask in rising order."""
        self.line += self.text.count("\n", self._counted_to, position)
        self._counted_to = max(position, self._counted_to)
        return self.line

    def read_each(
        self, key: str, kind: type[Written], read: Callable[[Written], Read]
    ) -> Iterator[Read | Unreadable]:
        """Reads each value of the list or object under ``key``. A LineError from ``read`` costs one value."""
        try:
            for value in self._values(key):
                try:
                    yield read(_checked(value, kind))
                except LineError as error:
                    yield Unreadable(self._file, self.line, str(error))
        except LineError as error:
            yield Unreadable(self._file, self.line, str(error))

    def _values(self, key: str) -> Iterator[object]:
        opening = re.search(rf'"{key}"\s*:\s*([\[{{])', self.text)
        if not opening:
            raise LineError(f"found no “{key}”, expected them in a Poker Now export")
        is_list = opening[1] == "["
        self.end = opening.end()
        while True:
            start = _skip(_BETWEEN_ITEMS, self.text, self.end)
            if self.text.startswith("]" if is_list else "}", start):
                return
            self.start = start if is_list else _skip(_KEY, self.text, start)
            self.line_at(self.start)
            value, self.end = self._value_at(self.start)
            yield value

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


def _checked(value: object, kind: type[Written]) -> Written:
    try:
        return msgspec.convert(value, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise LineError(f"not as Poker Now writes it: {printable(str(error))[:120]}") from None


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position
