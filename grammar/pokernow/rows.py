"""The rows of a game log, oldest first, however a spreadsheet has saved them since."""

import re
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from itertools import pairwise

import msgspec

from floorcall.grammar.delimited import column_key, separators_in, split_rows
from floorcall.grammar.pokernow.clock import Clock, from_milliseconds
from floorcall.grammar.pokernow.entries import STACKS, try_entry
from floorcall.grammar.pokernow.repairs import repaired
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
_ABSENT = -1
_LONGEST_TIME = 40
_ORDER_DIGITS = 15
_HEAD_LENGTH = 8000
_ROWS_SAMPLED = 50
_ROWS_THAT_VOTE = 500


class Row(msgspec.Struct, gc=False):
    line: int
    entry: str
    at: str = ""
    order: str = ""


class _Layout(msgspec.Struct):
    separator: str
    entry: int = 0
    at: int = _ABSENT
    order: int = _ABSENT


class _Served(msgspec.Struct):
    msg: str
    at: str = ""
    created_at: str | int = ""


class _ServedLog(msgspec.Struct):
    logs: list[_Served]


def is_log(head: str) -> bool:
    return bool(_RECOGNISED.search(repaired(head)) or _HEADER.search(head[:200]))


class Log:
    """``rows`` run oldest first. ``problem`` says why some of the file is missing from them."""

    def __init__(self, source: Source, options: ReadOptions) -> None:
        self.problem: Unreadable | None = None
        self.rows: list[Row] = []
        self.order_is_guessed = False
        """The rows had to be sorted by times that have lost their milliseconds."""
        source = Source(source.file, repaired(source.text), source.first_line)
        if source.text.lstrip().startswith("{"):
            self._read_served(source)
        else:
            self._read_table(source)
            self._drop_surrounding_text()
        self.clock = Clock((row.at for row in self.rows), options.day_first)
        self._put_oldest_first()

    def time_of(self, row: Row) -> datetime | None:
        """``order`` begins with the time, which makes up for an ``at`` that a spreadsheet reformatted."""
        if row.at.endswith("Z") or not _ORDER.fullmatch(row.order):
            return self.clock.read(row.at)
        counted = from_milliseconds(int(float(row.order.replace(",", "."))) // 100)
        return counted if _is_exact(row.order) else self.clock.read(row.at, near=counted)

    def _read_table(self, source: Source) -> None:
        layout = _layout(source.text)
        if layout is None:
            lines = enumerate(source.text.split("\n"), source.first_line)
            # Without quotation marks, each setting under "Game Config Changes" is a line of its own.
            self.rows = [Row(line, text.strip()) for line, text in lines if not _BARE_FILLER.fullmatch(text)]
            return
        table, self.problem = split_rows(source, layout.separator)
        entry, at, order = layout.entry, layout.at, layout.order
        padding = [""] * (max(entry, at, order) + 2)  # A short row, or an absent column, gives an empty cell.
        for line, cells in table:
            cells += padding
            if cells[entry] not in ("entry", "Entry", "ENTRY"):
                self.rows.append(Row(line, cells[entry].strip(), cells[at].strip(), cells[order].strip()))

    def _drop_surrounding_text(self) -> None:
        """A title or greeting above the log, and a total or signature below it."""
        start, end = 0, len(self.rows)
        while start < end and not _is_log_row(self.rows[start]):
            start += 1
        while start < end and not _is_log_row(self.rows[end - 1]):
            end -= 1
        if start < end:  # Otherwise nothing is a log's row, and each is reported.
            self.rows = self.rows[start:end]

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
        if not rows:
            return
        if not _blinds_follow_stacks(rows):
            rows.reverse()
        # Sorting by time leaves the rows of one moment as they were, so the two directions can differ.
        # Only then are rows sorted again: otherwise their order is the record.
        first, last = rows[0], rows[-1]
        if _is_exact(first.order) and _is_exact(last.order):
            if first.order > last.order:
                rows.sort(key=lambda row: row.order)
        elif (began := self.time_of(first)) and (ended := self.time_of(last)) and began > ended:
            rows.sort(key=lambda row: self.time_of(row) or ended)
            self.order_is_guessed = not (began.microsecond or ended.microsecond)


def _layout(text: str) -> _Layout | None:
    """None for bare lines."""
    head = Source("", text[:_HEAD_LENGTH])
    for separator in (*separators_in(head.text), "\t"):
        table, _ = split_rows(head, separator)
        rows = [cells for _, cells in table[:_ROWS_SAMPLED]]
        # A greeting and a signature must not outvote the rows of a short log.
        with_digits = [cells for cells in rows if any(map(str.isdecimal, "".join(cells)))]
        at, order = _column_of(_TIME, with_digits), _column_of(_ORDER, with_digits)
        titles = _titles(rows)
        entry = titles.index("entry") if titles else _fullest_column(rows, _ENTRY.search)[0]
        if entry != _ABSENT and (len(titles) > 1 or at != _ABSENT or order != _ABSENT):
            return _Layout(separator, entry, at, order)
    is_one_quoted_column = " @ " in text and '""' in text
    return _Layout("\t") if is_one_quoted_column else None


def _titles(rows: list[list[str]]) -> list[str]:
    for cells in rows[:5]:
        if "entry" in (keys := [column_key(cell) for cell in cells]):
            return keys
    return []


def _column_of(value: re.Pattern[str], rows: list[list[str]]) -> int:
    """The column with such a value in at least half of the rows. An entry is too long to pass for one."""
    several_cells = [cells for cells in rows if len(cells) > 1]
    column, count = _fullest_column(
        several_cells, lambda cell: len(cell) < _LONGEST_TIME and value.fullmatch(cell)
    )
    return column if 2 * count >= len(rows) else _ABSENT


def _fullest_column(rows: list[list[str]], fits: Callable[[str], object]) -> tuple[int, int]:
    """The column in which most cells fit, and how many do."""
    counts = Counter(column for cells in rows for column, cell in enumerate(cells) if fits(cell.strip()))
    return counts.most_common(1)[0] if counts else (_ABSENT, 0)


def _is_exact(order: str) -> bool:
    """A spreadsheet rounds ``order`` to 1.77283E+14, and may write that out again with zeros."""
    return len(order) == _ORDER_DIGITS and order.isdecimal() and not order.endswith("0" * 7)


def _is_log_row(row: Row) -> bool:
    timed = _TIME.fullmatch(row.at) or _ORDER.fullmatch(row.order)
    return bool(timed or _ENTRY.search(row.entry) or try_entry(row.entry))


def _blinds_follow_stacks(rows: list[Row]) -> bool:
    """Whether rows of the same moment run oldest first, going by the blinds that follow each stack line."""
    votes = 0
    for earlier, later in pairwise(rows[:_ROWS_THAT_VOTE]):
        if earlier.entry.startswith(STACKS):
            votes += 1 if _follows_stacks(later.entry) else -1
    return votes > 0


def _follows_stacks(entry: str) -> bool:
    return entry.startswith(('"', "Your hand", "Dead Small"))
