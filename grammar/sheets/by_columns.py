"""Tables in which each player has a column and each night a row, or the other way round.

An owner may have several columns ("Ana in", "Ana out", or its name over "In" and "Out"), or the rows may be
titled "Buy-in" and "Cash-out".
"""

import re
from collections import Counter
from itertools import chain, combinations

from msgspec import Struct

from floorcall.grammar.sheets.amounts import is_blank, read_number, without_currency
from floorcall.grammar.sheets.dates import date_of_cell, is_month
from floorcall.grammar.sheets.tables import (
    SPILLED,
    Entry,
    Line,
    Night,
    Sums,
    Table,
    is_amount,
    spills_over,
)
from floorcall.grammar.sheets.words import (
    MONEY,
    PAID_IN,
    Role,
    is_summary,
    night_name_in,
    role_of,
    split_title,
)

_MOST_DOUBTFUL = 6
_UNIT = re.compile(r" ?\(([^)]{0,80})\)$| ([$€£₹¥])$")


class Column(Struct, frozen=True):
    index: int
    owner: str
    """A player, or a night."""
    role: Role = Role.NET
    doubtful: bool = False
    """The title is also a word that sheets use, as "Nick" and "Host" are."""


def owned_columns(header: Line, above: Line | None) -> list[Column]:
    """Empty unless the line can head such a table."""
    roles = [role_of(title) for title in header.cells]
    money = [role for role in roles if role in MONEY]
    if above and len(money) >= 2 * len(set(money)) >= 4 and len(columns := _under_owners(header, above)) >= 4:
        return columns
    splits = {index: found for index, title in enumerate(header.cells) if (found := split_title(title))}
    paying = {owner for owner, role in splits.values() if role in PAID_IN and not role_of(owner)}
    if len(paying) > 1 and all(sum(owner == other for other, _ in splits.values()) > 1 for owner in paying):
        return [Column(index, owner, role) for index, (owner, role) in splits.items() if owner in paying]
    nights = [Column(index, title) for index, title in enumerate(header.cells) if marks_night(title)]
    if nights and not (PAID_IN.intersection(roles) and Role.CASH_OUT in roles):
        is_first = not any(header.cells[: nights[0].index])
        return nights if Role.PLAYER in roles or (nights[0].index and (is_first or len(nights) > 1)) else []
    if any(is_amount(title) or date_of_cell(title) for title in header.cells):
        return []
    players = [
        Column(index, _without_unit(title), doubtful=role not in (None, Role.RAKE))
        for index, (title, role) in enumerate(zip(header.cells, roles, strict=True))
        if title
        and role not in (Role.DATE, Role.CHECK, Role.HEADCOUNT)
        and not is_summary(title)
        and title.casefold() != "players"
    ]
    names = [column.owner for column in players]
    if names[: len(names) // 2] == names[len(names) // 2 :]:
        del players[len(names) // 2 :]  # The same players again, for their running totals.
    return players if len(players) > 1 and not all(column.doubtful for column in players) else []


def marks_night(title: str) -> bool:
    return bool(date_of_cell(title) or (night_name_in(title) and re.search(r"\d", title)) or is_month(title))


def _under_owners(header: Line, above: Line) -> list[Column]:
    """A merged cell holds its text in its first column alone."""
    columns, owner = [], ""
    for index, title in enumerate(header.cells):
        owner = above[index] or owner
        if (role := role_of(title)) in MONEY and role and owner and not is_summary(owner):
            columns.append(Column(index, owner, role))
    return columns if len({column.owner for column in columns}) > 1 else []


def _without_unit(title: str) -> str:
    unit = _UNIT.search(title)
    return title[: unit.start()] if unit and not without_currency(unit[1] or unit[2]) else title


def read_columns(header: Line, columns: list[Column], body: list[Line], night: Night) -> Table:
    """``night`` is what the lines above the header say."""
    table = Table(header, by_columns=True)
    columns = _needed([column for column in columns if _holds_amounts(column, body)], body)
    taken = {column.index for column in columns}
    others = [index for index in range(len(header.cells)) if index not in taken]
    body = [line for line in body if not all(is_blank(line[index]) for index in taken)]
    table.problems += [(line.number, SPILLED) for line in body if spills_over(line, header)]
    body = [line for line in body if not spills_over(line, header)]
    if columns and all(marks_night(column.owner) for column in columns):
        _read_players(table, columns, others, body)
    elif len({column.owner for column in columns}) > 1:
        _read_nights(table, columns, others, body, night)
    table.entries = _merged(table.entries)
    return table


def _holds_amounts(column: Column, body: list[Line]) -> bool:
    """One amount, or one attempt at it, is enough. Other columns are remarks, or the dates."""
    cells = [line[column.index] for line in body if not is_blank(line[column.index])]
    if column.index:
        return any(
            is_amount(cell) or (re.search(r"^#|\d", cell) and not date_of_cell(cell)) for cell in cells
        )
    return sum(is_amount(cell) and not date_of_cell(cell) for cell in cells) * 2 > len(cells)


def _needed(columns: list[Column], body: list[Line]) -> list[Column]:
    """A doubtful column is a player's if the nights add up better with it."""
    if not any(column.doubtful for column in columns):
        return columns
    kinds = range(columns[0].index)
    signs = [-1 if any(role_of(line[index]) in PAID_IN for index in kinds) else 1 for line in body]
    amounts = {c: [read_number(line[c.index], False) or 0 for line in body] for c in columns}

    def gap(kept: list[Column]) -> int:
        sums = [sign * sum(amounts[column][row] for column in kept) for row, sign in enumerate(signs)]
        return abs(sum(sums)) if -1 in signs else sum(map(abs, sums))

    doubtful = [column for column in columns if column.doubtful][:_MOST_DOUBTFUL]
    sure = [column for column in columns if not column.doubtful]
    choices = ([*sure, *some] for size in range(len(doubtful) + 1) for some in combinations(doubtful, size))
    return sorted(min(choices, key=gap), key=lambda column: column.index)


def _read_players(table: Table, columns: list[Column], others: list[int], body: list[Line]) -> None:
    """A row for each player."""
    titled = (index for index in others if role_of(table.header[index]) is Role.PLAYER)
    worded = (index for index in others if any(line[index] and not is_amount(line[index]) for line in body))
    names = next(titled, next(worded, None))
    nights, seen = {}, Counter[tuple[str, Role]]()
    for column in columns:
        dated = date_of_cell(column.owner)
        label = night_name_in(column.owner) if dated else column.owner
        nights[column] = Night(dated.text if dated else "", label, seen[column.owner, column.role])
        seen[column.owner, column.role] += column.role is Role.NET
    sums = Sums([column.index for column in columns])
    for line in body:
        if is_summary(line[names]) or role_of(line[names]) in (Role.CHECK, Role.HEADCOUNT):
            continue
        if line[names]:
            sums.add(line)
            _add(table, line, [(nights[column], line[names], column) for column in columns])
        elif not sums.match(line):
            table.problems.append((line.number, "the row has an amount but names no player"))


def _read_nights(
    table: Table, columns: list[Column], others: list[int], body: list[Line], night: Night
) -> None:
    """A row for each night, or several if they are titled as buy-ins and cash-outs."""
    header = table.header
    dates = next((index for index in others if any(date_of_cell(line[index]) for line in body)), None)
    kinds = next((index for index in others if any(role_of(line[index]) in PAID_IN for line in body)), None)
    labels = [i for i in others if i not in (dates, kinds) and role_of(header[i]) in (Role.DATE, Role.NIGHT)]
    labels = labels or [index for index in others[:1] if index == 0 and index not in (dates, kinds)]
    sums = Sums([column.index for column in columns])
    seen = Counter[tuple[str, str]]()
    past_totals = False
    for line in body:
        label = " ".join(filter(None, (line[index] for index in labels)))
        role = role_of(line[kinds])
        if kinds is not None and role in MONEY and role and not is_summary(line[dates]):
            night = Night(line[dates] or night.date, label or night.label, night.repeat)
            _add(table, line, [(night, c.owner, Column(c.index, c.owner, role)) for c in columns])
        elif (len(body) > 1 and any(is_summary(line[index]) for index in (dates, kinds, *labels))) or (
            not re.search(r"\d", line[dates] + label)
            and _is_total(line, sums, undated=dates is None or bool(label))
        ):
            past_totals = True
        elif dates is not None and not date_of_cell(line[dates]) and (past_totals or not line[dates]):
            if not past_totals:
                table.problems.append((line.number, "the row has amounts but no date"))
        elif kinds is not None:
            table.problems.append((line.number, "the row is not titled as a buy-in, a cash-out or a net"))
        else:
            sums.add(line)
            marks = line[dates] or night.date, label or night.label
            tonight = Night(*marks, night.repeat + seen[marks])
            seen[marks] += 1
            _add(table, line, [(tonight, column.owner, column) for column in columns])


def _is_total(line: Line, sums: Sums, *, undated: bool) -> bool:
    """With no dates to go by, a second night that happens to equal the first is still a night."""
    return sums.rows > undated and sums.match(line)


def _add(table: Table, line: Line, places: list[tuple[Night, str, Column]]) -> None:
    table.entries += (
        Entry(line.number, night, player, {column.role: [line[column.index]]})
        for night, player, column in places
    )


def _merged(entries: list[Entry]) -> list[Entry]:
    """One entry for each player and night, and none for those who stayed away."""
    merged: dict[tuple[Night, str], Entry] = {}
    for entry in entries:
        first = merged.setdefault(
            (entry.night, entry.player), Entry(entry.line, entry.night, entry.player, {})
        )
        for role, cells in entry.cells.items():
            first.cells.setdefault(role, []).extend(cells)
    return [entry for entry in merged.values() if not all(map(is_blank, chain(*entry.cells.values())))]
