"""Tables in which each player has a column and each night a row, or the other way round.

An owner may have several columns ("Ana in", "Ana out", or its name over "In" and "Out"), or the rows may be
titled "Buy-in" and "Cash-out".
"""

import re
from collections import Counter
from itertools import chain

from msgspec import Struct

from floorcall.grammar.sheets.amounts import is_amount, is_blank, read_number, without_currency
from floorcall.grammar.sheets.dates import date_of_cell, is_month
from floorcall.grammar.sheets.players import Nets, best_additions, may_be_no_player
from floorcall.grammar.sheets.tables import NO_PLAYER, Entry, Line, NightMark, Sums, Table
from floorcall.grammar.sheets.words import (
    MONEY,
    PAID_IN,
    Role,
    is_discrepancy,
    is_summary,
    is_total,
    night_name_in,
    role_of,
    split_title,
)

_UNIT = re.compile(r" ?\([^)]{0,80}\)$| [$€£₹¥]$")


class Column(Struct, frozen=True):
    index: int
    owner: str
    """A player, or a night."""
    role: Role = Role.NET
    doubtful: bool = False
    """The title is also a word that sheets use, as "Nick" and "Host" are."""


def owned_columns(header: Line, above: Line | None) -> list[Column]:
    """Empty unless the line can head such a table."""
    if columns := (_under_owners(header, above) if above else []) or _titled_with_owners(header):
        return columns
    roles = [role_of(title) for title in header.cells]
    nights = [Column(index, title) for index, title in enumerate(header.cells) if marks_night(title)]
    if nights and not (PAID_IN.intersection(roles) and Role.CASH_OUT in roles):
        first = nights[0].index
        has_room_for_names = first > 0 and (len(nights) > 1 or not any(header.cells[:first]))
        return nights if Role.PLAYER in roles or has_room_for_names else []
    return _titled_with_players(header)


def marks_night(title: str) -> bool:
    return bool(date_of_cell(title) or (night_name_in(title) and re.search(r"\d", title)) or is_month(title))


def _under_owners(header: Line, above: Line) -> list[Column]:
    """Names or dates over "In" and "Out". A merged cell holds its text in its first column alone."""
    money = [role for role in map(role_of, header.cells) if role in MONEY]
    if len(set(money)) < 2 or len(money) < 2 * len(set(money)):
        return []
    columns, owner = [], ""
    for index, title in enumerate(header.cells):
        owner = above[index] or owner
        if (role := role_of(title)) and role in MONEY and owner and not is_summary(owner):
            columns.append(Column(index, owner, role))
    return columns if len(columns) >= 4 and len({column.owner for column in columns}) > 1 else []


def _titled_with_owners(header: Line) -> list[Column]:
    """Titles such as "Ana in" and "Ana out"."""
    columns = [
        Column(index, *parts) for index, title in enumerate(header.cells) if (parts := split_title(title))
    ]
    counts = Counter(column.owner for column in columns)
    paying = {column.owner for column in columns if column.role in PAID_IN and not role_of(column.owner)}
    if len(paying) < 2 or any(counts[owner] < 2 for owner in paying):
        return []
    return [column for column in columns if column.owner in paying]


def _titled_with_players(header: Line) -> list[Column]:
    if any(is_amount(title) or date_of_cell(title) for title in header.cells):
        return []
    players = []
    for index, title in enumerate(header.cells):
        role = role_of(title)
        if (
            title
            and role not in (Role.DATE, Role.HEADCOUNT)
            and not (is_total(title) or is_discrepancy(title))
        ):
            doubtful = role not in (None, Role.RAKE) or may_be_no_player(title)
            players.append(Column(index, _without_unit(title), doubtful=doubtful))
    names, half = [column.owner for column in players], len(players) // 2
    if names[:half] == names[half:]:
        del players[half:]  # The same players again, for their running totals.
    return players if len(players) > 1 and not all(column.doubtful for column in players) else []


def _without_unit(title: str) -> str:
    unit = _UNIT.search(title)
    return title[: unit.start()] if unit and not without_currency(unit[0].strip(" ()")) else title


def read_columns(header: Line, columns: list[Column], body: list[Line], night: NightMark) -> Table:
    """``night`` is what the lines above the header say."""
    table = Table(header, by_columns=True)
    columns = _needed([column for column in columns if _holds_amounts(column, body)], body)
    taken = {column.index for column in columns}
    others = [index for index in range(len(header.cells)) if index not in taken]
    body = [line for line in body if not all(is_blank(line[index]) for index in taken)]
    body = [line for line in body if table.admits(line)]
    if columns and all(marks_night(column.owner) for column in columns):
        _read_players(table, columns, others, body)
    elif len({column.owner for column in columns}) > 1:
        _NightRows(table, columns, others, body, night).read()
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
    labels = range(columns[0].index)
    buy_in_rows = {line.number for line in body if any(role_of(line[index]) in PAID_IN for index in labels)}
    nets: dict[Column, Nets] = {column: Counter() for column in columns}
    sure: Nets = Counter()
    for line in body:
        # Rows of buy-ins and cash-outs cancel only when taken together.
        night = None if buy_in_rows else line.number
        sign = -1 if line.number in buy_in_rows else 1
        for column in columns:
            (nets[column] if column.doubtful else sure)[night] += sign * (
                read_number(line[column.index]) or 0
            )
    likeliest_first = sorted(columns, key=lambda column: may_be_no_player(column.owner))
    needed = best_additions(sure, {column: nets[column] for column in likeliest_first if column.doubtful})
    return [column for column in columns if not column.doubtful or column in needed]


def _read_players(table: Table, columns: list[Column], others: list[int], body: list[Line]) -> None:
    """A row for each player."""
    titled = (index for index in others if role_of(table.header[index]) is Role.PLAYER)
    worded = (index for index in others if any(line[index] and not is_amount(line[index]) for line in body))
    names = next(titled, next(worded, None))
    nights = _nights_of(columns)
    sums = Sums([column.index for column in columns])
    for line in body:
        player = line[names]
        if is_total(player) or role_of(player) is Role.HEADCOUNT:
            continue
        if player:
            sums.add(line)
            table.entries += (
                Entry(line.number, nights[column], player, {column.role: [line[column.index]]})
                for column in columns
            )
        elif any(read_number(line[column.index]) for column in columns) and not sums.match(line):
            table.refuse(line, NO_PLAYER)


def _nights_of(columns: list[Column]) -> dict[Column, NightMark]:
    """Two columns of nets under one date are two games."""
    nights, nets_seen = {}, Counter[str]()
    for column in columns:
        dated = date_of_cell(column.owner)
        repeat = nets_seen[column.owner] if column.role is Role.NET else 0
        if dated:
            nights[column] = NightMark(dated.text, night_name_in(column.owner), repeat)
        else:
            nights[column] = NightMark("", column.owner, repeat)
        nets_seen[column.owner] += column.role is Role.NET
    return nights


class _NightRows:
    """A row for each night, or several if they are titled as buy-ins and cash-outs."""

    def __init__(
        self, table: Table, players: list[Column], others: list[int], body: list[Line], night: NightMark
    ) -> None:
        self._table, self._players, self._body, self._night = table, players, body, night
        self._dates = next((i for i in others if any(date_of_cell(line[i]) for line in body)), None)
        self._kinds = next((i for i in others if any(role_of(line[i]) in PAID_IN for line in body)), None)
        rest = [index for index in others if index not in (self._dates, self._kinds)]
        titled = [index for index in rest if role_of(table.header[index]) in (Role.DATE, Role.NIGHT)]
        self._labels = titled or [index for index in rest if index == 0]
        self._sums = Sums([column.index for column in players])
        self._times_marked = Counter[tuple[str, str]]()

    def read(self) -> None:
        below_total = False
        for line in self._body:
            date, label, kind = line[self._dates], line.joined(self._labels), role_of(line[self._kinds])
            if kind in MONEY and not is_summary(date):
                self._night = NightMark(
                    date or self._night.date, label or self._night.label, self._night.repeat
                )
                self._add(line, self._night, kind)
            elif self._is_total(line):
                below_total = True
            elif self._is_statistic(line, below_total):
                continue
            elif self._dates is not None and not date:
                self._table.refuse(line, "the row has amounts but no date")
            elif self._kinds is not None:
                self._table.refuse(line, "the row is not titled as a buy-in, a cash-out or a net")
            else:
                marks = date or self._night.date, label or self._night.label
                self._add(line, NightMark(*marks, self._night.repeat + self._times_marked[marks]))
                self._times_marked[marks] += 1
                self._sums.add(line)

    def _is_total(self, line: Line) -> bool:
        labels = [line[index] for index in (self._dates, self._kinds, *self._labels)]
        if len(self._body) > 1 and any(map(is_summary, labels)):
            return True
        label = line.joined(self._labels)
        if re.search(r"\d", line[self._dates] + label):
            return False
        # With no dates to go by, a second night that happens to equal the first is still a night.
        fewest_rows = 2 if self._dates is None or label else 1
        return self._sums.rows >= fewest_rows and self._sums.match(line)

    def _is_statistic(self, line: Line, below_total: bool) -> bool:
        """A row such as "Nights played" under dated ones. It may have any name, but is no night's results."""
        date = line[self._dates]
        if self._dates is None or date_of_cell(date):
            return False
        nets = [
            (read_number(line[column.index]) or 0) * (-1 if column.role in PAID_IN else 1)
            for column in self._players
        ]
        has_losers = min(nets) < 0
        if below_total:
            return not has_losers or sum(nets) != 0
        return bool(date) and not has_losers and not re.search(r"\d", date)

    def _add(self, line: Line, night: NightMark, role: Role | None = None) -> None:
        self._table.entries += (
            Entry(line.number, night, column.owner, {role or column.role: [line[column.index]]})
            for column in self._players
        )


def _merged(entries: list[Entry]) -> list[Entry]:
    """One entry for each player and night, and none for those who stayed away."""
    merged: dict[tuple[NightMark, str], Entry] = {}
    for entry in entries:
        first = merged.setdefault(
            (entry.night, entry.player), Entry(entry.line, entry.night, entry.player, {})
        )
        for role, cells in entry.cells.items():
            first.cells.setdefault(role, []).extend(cells)
    return [entry for entry in merged.values() if not all(map(is_blank, chain(*entry.cells.values())))]
