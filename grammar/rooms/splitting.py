"""Cuts a file into the lines of each hand, however it was saved, pasted or cut short."""

import re
from collections.abc import Iterator

from msgspec import Struct

from floorcall.grammar.shapes import NAME
from floorcall.grammar.source import Source

_TERMINAL_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_QUOTING = re.compile(r"[ \t]*(>[ \t]*)+")


class Passage(Struct):
    """The lines from one header up to the next. The first passage of a file may have no header."""

    first_line: int
    lines: list[str]
    has_header: bool
    ragged: bool
    """The last line has no line end, so it may have been cut anywhere."""

    @property
    def whole_lines(self) -> int:
        return (len(self.lines) - self.ragged) or 1


def passages(source: Source, header: re.Pattern[str]) -> Iterator[Passage]:
    """Text that is no part of a line, such as an e-mail's quoting, turns into blanks, so columns stay."""
    text = _TERMINAL_COLOUR.sub("", source.text) if "\x1b" in source.text else source.text
    lines = text.replace("\xa0", " ").replace(NAME, "\N{REPLACEMENT CHARACTER}").split("\n")
    start, has_header, quoting = 0, False, ""
    for index in [index for index, line in enumerate(lines) if "#" in line]:
        line = lines[index]
        found = header.search(line)
        while found and (later := header.search(line, found.end())):
            found = later
        if not found or _is_chat(line, found.start()):
            continue
        before = line[: found.start()]
        next_quoting = before if before and _QUOTING.fullmatch(before) else ""
        # After a crash, a header can follow the broken last line of the hand before it.
        fragment = "" if next_quoting else before.strip() and before
        yield _passage(source.first_line + start, [*lines[start:index], fragment], has_header, quoting)
        lines[index] = " " * len(before) + line[found.start() :]
        start, has_header, quoting = index, True, next_quoting
    yield _passage(source.first_line + start, lines[start:], has_header, quoting)


def _is_chat(line: str, column: int) -> bool:
    return column > 0 and ' said, "' in line[:column] and line.rstrip().endswith('"')


def _passage(first_line: int, lines: list[str], has_header: bool, quoting: str) -> Passage:
    if quoting:
        mark = re.compile(rf"([ \t]*>){{1,{quoting.count('>')}}}")
        lines = [
            " " * found.end() + line[found.end() :] if (found := mark.match(line)) else line for line in lines
        ]
    return Passage(first_line, lines, has_header, ragged=bool(lines[-1].strip()))
