"""Finds the tables in a sheet: under titles, one below another, or side by side."""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import pairwise

from floorcall.grammar.sheets import by_columns, by_rows
from floorcall.grammar.sheets.amounts import is_amount, is_blank, read_number
from floorcall.grammar.sheets.dates import WrittenDate, date_of_cell, date_within
from floorcall.grammar.sheets.tables import Line, NightMark, Table
from floorcall.grammar.sheets.words import MONEY, PAID_IN, Role, buy_in_named, night_name_in, role_of

_HEADER_WITHIN = 40
"""Rows from the top."""
_ROWS_TRIED = 30
_DERIVED = re.compile(r"running|cumulative|standings|leaderboard|totals|summary", re.IGNORECASE)


class _Detail(IntEnum):
    NETS_ONLY = auto()
    WITH_BUY_INS = auto()
    DATED = auto()


def find_tables(lines: list[Line]) -> tuple[str, list[Table]]:
    """The sheet's title and its tables."""
    lines = _without_side_notes(lines)
    tops = range(min(len(lines), _HEADER_WITHIN))
    first = next((index for index in tops if _begins_table(lines, index)), None)
    if first is None:
        return "", _without_header(lines)
    blocks = _side_by_side(lines, first) or [lines]
    tables = [
        table for number, block in enumerate(blocks) for table in _stacked(block, first, number * len(lines))
    ]
    return _title(lines[:first]), tables


def _without_side_notes(lines: list[Line]) -> list[Line]:
    """An amount in a header's row is a note to the right of the table, past an empty column."""
    for line in lines[:_HEADER_WITHIN]:
        if by_rows.is_header(line):
            break
        note = next((index for index, cell in enumerate(line.cells) if is_amount(cell)), 0)
        edge = max((index for index in range(note) if not line[index]), default=0)
        if edge and by_rows.is_header(Line(line.number, line.cells[:edge])):
            return [Line(each.number, each.cells[:edge]) for each in lines if any(each.cells[:edge])]
    return lines


def _title(lines: list[Line]) -> str:
    return " ".join(line.text for line in lines if not _is_export_note(line))


def _begins_table(lines: list[Line], index: int) -> bool:
    header, body = lines[index], lines[index + 1 : index + 1 + _ROWS_TRIED]
    if by_rows.is_header(header):
        return True
    # Any words could be players' names, so these need amounts right below them.
    columns = by_columns.owned_columns(header, lines[index - 1] if index else None)
    if not columns or not body or _is_header_again(body[0], header):
        return False
    below = [body[0][column.index] for column in columns if not is_blank(body[0][column.index])]
    if below and not any(map(is_amount, below)):
        return False
    return bool(by_columns.read_columns(header, columns, body, NightMark()).entries)


def _is_header_again(line: Line, earlier: Line) -> bool:
    if any(is_amount(cell) and not date_of_cell(cell) for cell in line.cells):
        return False
    if by_rows.is_header(line) or _lists_payments(line):
        return True
    shared = {cell for cell in line.cells if not is_blank(cell)}.intersection(earlier.cells)
    titled = any(role_of(cell) in (Role.DATE, Role.NIGHT, Role.PLAYER) for cell in shared)
    return len(shared) > 1 or (titled and bool(by_columns.owned_columns(line, earlier)))


def _lists_payments(header: Line) -> bool:
    return {"from", "to"} <= {cell.casefold() for cell in header.cells}


def _stacked(lines: list[Line], first: int, repeat: int) -> Iterator[Table]:
    starts = [first]
    for index in range(first + 1, len(lines)):
        if _is_header_again(lines[index], lines[starts[-1]]):
            starts.append(index)
    tops = [0] + [_top_of_title(lines, start, earlier) for earlier, start in pairwise(starts)]
    night, price = NightMark(), ""
    for number, (top, start, end) in enumerate(zip(tops, starts, [*tops[1:], len(lines)], strict=True)):
        header = lines[start]
        words = _title(lines[top:start])
        derived = _DERIVED.search(words)
        # Where the first table is headed "Totals" too, that is just the sheet's word for results.
        if number and (_lists_payments(header) or (derived and derived[0] not in _title(lines[:first]))):
            continue
        columns = by_columns.owned_columns(header, lines[start - 1] if start else None)
        dated = _date_above(lines[top:start], is_one_of_several=len(starts) > 1)
        if not dated and not columns:
            dated = date_within(header.text)
        label = night_name_in(words)
        if dated:
            night = NightMark(dated.text, label)
        else:
            night = NightMark(night.date if label else "", label, repeat + number)
        price = buy_in_named(words) or price
        yield _table(header, columns, lines[start + 1 : end], night, price)


def _date_above(lines: list[Line], *, is_one_of_several: bool) -> WrittenDate | None:
    """A bare 1/2 over a single table is more likely the blinds."""
    if is_one_of_several and lines and "/" in lines[-1].text and (dated := date_of_cell(lines[-1].text)):
        return None if _is_export_note(lines[-1]) else dated
    return date_within(_title(lines))


def _table(
    header: Line, columns: list[by_columns.Column], body: list[Line], night: NightMark, price: str
) -> Table:
    if not by_rows.is_header(header):
        return by_columns.read_columns(header, columns, body, night)
    # Beside "Player" and "Net", unknown titles are not players, unless there are no names under "Player".
    nights_or_pairs = any(by_columns.marks_night(c.owner) or c.role is not Role.NET for c in columns)
    if columns and (nights_or_pairs or not by_rows.has_names(header, body)):
        table = by_columns.read_columns(header, columns, body, night)
        if table.entries:
            return table
    return by_rows.read_rows(header, body, night, price)


def _top_of_title(lines: list[Line], start: int, earlier: int) -> int:
    while start - 1 > earlier and _is_title(lines[start - 1]):
        start -= 1
    return start


def _is_title(line: Line) -> bool:
    """One cell of words, or a pair such as "Date:" and the date."""
    cells = list(filter(None, line.cells))
    if any(map(is_amount, cells)):
        return False
    return len(cells) == 1 or bool(date_within(line.text) and (role_of(cells[0]) or night_name_in(cells[0])))


def _is_export_note(line: Line) -> bool:
    """Its date is not the night's."""
    words = line.text.casefold()
    return words.startswith("# ") or any(
        word in words for word in ("export", "updated", "printed", "generated")
    )


def _side_by_side(lines: list[Line], first: int) -> list[list[Line]]:
    """Where the header starts again with "Player", the lines of each block."""
    roles = [role_of(title) for title in lines[first].cells]
    if not by_rows.is_header(lines[first]) or Role.PLAYER not in roles:
        return []
    lead = roles.index(Role.PLAYER)
    edges = [0]
    for index, role in enumerate(roles):
        if role is Role.PLAYER and index > lead and MONEY.intersection(roles[edges[-1] + lead : index]):
            repeats_lead = roles[index - lead : index] == roles[:lead]
            edges.append(index - lead if repeats_lead else index)
    blocks = [
        [Line(line.number, line.cells[left:right]) for line in lines]
        for left, right in pairwise([*edges, len(roles) + 1])
    ]
    blocks = [block for block in blocks if by_rows.is_header(block[first])]
    return blocks if len(edges) > 1 else []


def league_tables(tables: list[Table]) -> list[Table]:
    """An undated table of the same players, beside fuller ones, would count their money twice."""
    most_detail = max(map(_detail, tables), default=None)
    full = [table for table in tables if _detail(table) == most_detail]
    titles = {table.header.text for table in full}
    players = {entry.player for table in full for entry in table.entries}
    return [
        table
        for table in tables
        if not table.by_columns
        and table.header.text not in titles
        and players.issuperset(entry.player for entry in table.entries)
    ]


def _detail(table: Table) -> _Detail:
    if any(entry.night.date or entry.night.label for entry in table.entries):
        return _Detail.DATED
    has_buy_ins = any(role_of(title) in PAID_IN for title in table.header.cells)
    return _Detail.WITH_BUY_INS if has_buy_ins else _Detail.NETS_ONLY


def _without_header(lines: list[Line]) -> list[Table]:
    """Names and nets need no titles. Two amounts do: either could be the buy-in."""
    rows = [line for line in lines if any(map(is_amount, line.cells))]
    if len(rows) < 2:
        return []
    header = Line(lines[0].number, [_title_for(cell) for cell in rows[-1].cells])
    titles = sorted(filter(None, header.cells))
    if titles in (["Amount", "Name"], ["Amount", "Date", "Name"]):
        dated = date_within(_title(lines[: lines.index(rows[0])]))
        return [
            by_rows.read_rows(header, lines[lines.index(rows[0]) :], NightMark(dated.text if dated else ""))
        ]
    if header.cells == ["Name", "Amount", "Amount"] and _columns_cancel(rows):
        table = Table(Line(header.number, ["Player", "Buy-in", "Cash-out"]))
        table.refuse(
            rows[0], "either amount could be the buy-in; add a header such as Player,Buy-in,Cash-out"
        )
        return [table]
    return []


def _title_for(cell: str) -> str:
    if date_of_cell(cell):
        return "Date"
    return "Amount" if is_amount(cell) else cell and "Name"


def _columns_cancel(rows: list[Line]) -> bool:
    nets = [(read_number(row[2]) or 0) - (read_number(row[1]) or 0) for row in rows]
    return any(nets) and not sum(nets)
