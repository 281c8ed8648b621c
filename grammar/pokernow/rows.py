"""The rows of a game log, oldest first, however a spreadsheet has saved them since."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from itertools import dropwhile, pairwise

import msgspec

from floorcall.grammar.pokernow.clock import Clock, from_milliseconds
from floorcall.grammar.pokernow.entries import STACKS
from floorcall.grammar.sheets.delimited import column_key, separators_in, split_rows
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.records import Unreadable

_ENTRY = re.compile(r'-- (starting|ending) hand #\d| @ [\w-]+"(?![^ .)])')
_RECOGNISED = re.compile(
    r'-- (starting|ending) hand #\d|(Player stacks: #\d+|[Tt]he player) \\?""?.{1,80}? @ [\w-]+\\?"'
)
_HEADER = re.compile(r"^\W*entry\W+at\W+order\W*$", re.MULTILINE)
_ORDER = re.compile(r"1\d{14}(\.0*)?|1[.,]\d+e\+?14", re.IGNORECASE)
_TIME = re.compile(r".*\d:\d\d.*|\d{5}[.,]\d+")
_SERVED_ENTRY = re.compile(r'"msg"\s*:')
_BARE_FILLER = re.compile(r"\s*|entry\s*|```\w*|\* .*")
_UNNAMED_ENTRIES = ("flop", "turn", "river", "your hand")
_ORDER_DIGITS = 15
_HEAD_LENGTH = 8000
_ROWS_SAMPLED = 50


class Row(msgspec.Struct, gc=False):
    line: int
    entry: str
    at: str = ""
    order: str = ""


class _Served(msgspec.Struct):
    msg: str
    at: str = ""
    created_at: str | int = ""


class _ServedLog(msgspec.Struct):
    logs: list[_Served]


def is_log(head: str) -> bool:
    return bool(_RECOGNISED.search(head.replace("\xa0", " ")) or _HEADER.search(head[:200]))


class Log:
    """``rows`` run oldest first. ``problem`` says why some of the file is missing from them."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.problem: Unreadable | None = None
        self.rows: list[Row] = []
        text = _with_suits_restored(source.text)
        if "\xa0@\xa0" in text:  # Copied from a web page.
            text = text.replace("\xa0", " ")
        source = Source(source.file, text, source.first_line)
        if source.text.lstrip().startswith("{"):
            self._read_served(source)
        else:
            self._read_table(source)
        self.clock = Clock((row.at for row in self.rows), options.day_first)
        self._put_oldest_first()

    def time_of(self, row: Row) -> datetime | None:
        """``order`` begins with the time, which makes up for an ``at`` that a spreadsheet reformatted."""
        if row.at.endswith("Z") or not _ORDER.fullmatch(row.order):
            return self.clock.read(row.at)
        counted = from_milliseconds(int(float(row.order.replace(",", "."))) // 100)
        return counted if row.order.isdecimal() else self.clock.read(row.at, near=counted)

    def _read_table(self, source: Source) -> None:
        separator, columns = _layout(source.text)
        if separator is None:
            lines = enumerate(source.text.split("\n"), source.first_line)
            # Without quotation marks, each setting under "Game Config Changes" is a line of its own.
            self.rows = [Row(line, text.strip()) for line, text in lines if not _BARE_FILLER.fullmatch(text)]
            return
        table, self.problem = split_rows(source, separator)
        entry, at, order = columns
        padding = [""] * (max(columns) + 2)
        for _, cells in table:
            cells += padding
        rows = [
            Row(line, cells[entry].strip(), cells[at].strip(), cells[order].strip()) for line, cells in table
        ]
        # Above the first row of the log proper, any other text is a title.
        self.rows = [
            row for row in dropwhile(_is_title, rows) if row.entry not in ("entry", "Entry", "ENTRY")
        ]

    def _read_served(self, source: Source) -> None:
        """The log as the game's own page fetches it."""
        try:
            served = msgspec.json.decode(source.text, type=_ServedLog).logs
        except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
            self.problem = Unreadable(source.file, source.first_line, f"not a whole Poker Now log: {error}")
            return
        line, position = source.first_line, 0
        for item, found in zip(served, _SERVED_ENTRY.finditer(source.text), strict=False):
            line += source.text.count("\n", position, found.start())
            position = found.start()
            self.rows.append(Row(line, item.msg.strip(), item.at, str(item.created_at)))

    def _put_oldest_first(self) -> None:
        rows = self.rows
        if not _stacks_follow_starts(rows):
            rows.reverse()
        # Sorting by time leaves the rows of one moment as they were, so the two directions can differ.
        # Only then are rows sorted again: otherwise their order is the record.
        if not rows:
            return
        first, last = rows[0], rows[-1]
        if all(len(row.order) == _ORDER_DIGITS and row.order.isdecimal() for row in (first, last)):
            if first.order > last.order:
                rows.sort(key=lambda row: row.order)
        elif (began := self.time_of(first)) and (ended := self.time_of(last)) and began > ended:
            rows.sort(key=lambda row: self.time_of(row) or ended)


def _layout(text: str) -> tuple[str | None, tuple[int, int, int]]:
    """The separator and the columns of entry, at and order (-1 if absent). No separator means bare lines."""
    head = Source("", text[:_HEAD_LENGTH])
    for separator in (*separators_in(head.text), "\t"):
        rows = [cells for _, cells in split_rows(head, separator)[0][:_ROWS_SAMPLED]]
        at, order = _column(rows, _TIME.fullmatch), _column(rows, _ORDER.fullmatch)
        named = next((keys for cells in rows[:5] if "entry" in (keys := [*map(column_key, cells)])), [])
        entry = named.index("entry") if named else _column(rows, _ENTRY.search, share=0)
        if entry >= 0 and (len(named) > 1 or at >= 0 or order >= 0):
            return separator, (entry, at, order)
    return ("\t" if " @ " in text and '""' in text else None), (0, -1, -1)


def _column(rows: list[list[str]], fits: Callable[[str], object], share: float = 0.5) -> int:
    """The column in which most cells fit. Entries never count as times."""
    counts: dict[int, int] = {}
    for cells in rows:
        for column, cell in enumerate(cells):
            if (not share or (len(cell) < 40 and len(cells) > 1)) and fits(cell.strip()):
                counts[column] = counts.get(column, 0) + 1
    best = max(counts, key=counts.__getitem__, default=-1)
    return best if counts.get(best, 0) >= share * len(rows) else -1


def _is_title(row: Row) -> bool:
    timed = _TIME.fullmatch(row.at) or _ORDER.fullmatch(row.order)
    return not timed and not _ENTRY.search(row.entry) and not row.entry.lower().startswith(_UNNAMED_ENTRIES)


def _stacks_follow_starts(rows: list[Row]) -> bool:
    """Whether rows of the same moment run oldest first, going by the blinds that follow each stack line."""
    votes = 0
    for earlier, later in pairwise(rows):
        if earlier.entry.startswith(STACKS):
            votes += 1 if _follows_stacks(later.entry) else -1
    return votes > 0


def _follows_stacks(entry: str) -> bool:
    return entry.startswith(('"', "Your hand", "Dead Small"))


def _with_suits_restored(text: str) -> str:
    """Undoes what Excel does to UTF-8 when it opens the log as Windows-1252 and saves it as Unicode."""
    if "â™" not in text:
        return text

    def restored(found: re.Match[str]) -> str:
        with suppress(UnicodeError):
            return b"".join(c.encode("latin-1" if c < "\u0100" else "cp1252") for c in found[0]).decode()
        return found[0]

    return re.sub(r"[^\x00-\x7f]+", restored, text)
