"""Tables with a row for each player and night, or for each buy-in and cash-out."""

import re
from collections import defaultdict

from floorcall.grammar.shapes import quoted
from floorcall.grammar.sheets.amounts import is_blank, read_number
from floorcall.grammar.sheets.dates import date_of_cell, date_within
from floorcall.grammar.sheets.tables import (
    SPILLED,
    Cells,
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
    RESULTS,
    Role,
    is_payment,
    is_summary,
    meaning_of,
    night_name_in,
    role_of,
)

_PRICE = re.compile(r"[$€£₹¥]\d+|\d+ ?[$€£₹¥]|\d+(?= each)")
_TOTALS_OR_NAMES = {"bank", "table", "all", "everyone", "tot", "totaal", "totalt", "suma", "summa"}


def columns_of(header: Line) -> dict[Role, list[int]]:
    """For each role, the columns with the surest title. Rebuys and add-ons all count."""
    ranked: dict[Role, list[tuple[int, int]]] = {}
    for column, title in enumerate(header.cells):
        if meaning := meaning_of(title):
            role, rank = meaning
            ranked.setdefault(role, []).append((0 if role is Role.REBUY else rank, column))
    columns = {
        role: [column for rank, column in found if rank == min(found)[0]] for role, found in ranked.items()
    }
    if Role.KIND not in columns and columns.keys() & (RESULTS - {Role.AMOUNT}):
        columns.pop(Role.AMOUNT, None)
    for role in columns.keys() - PAID_IN - {Role.CASH_OUT, Role.NIGHT}:
        del columns[role][1:]
    return columns


def is_header(line: Line) -> bool:
    roles = columns_of(line).keys()
    if any(map(is_amount, line.cells)):
        return False
    return bool(roles & MONEY and Role.PLAYER in roles) or bool(roles & PAID_IN and roles & RESULTS)


def has_names(header: Line, body: list[Line]) -> bool:
    """Whether the column of players holds words, rather than amounts, dates or "Buy-in"."""
    columns = columns_of(header).get(Role.PLAYER)
    cells = [line[columns[0]] for line in body if line[columns[0]]] if columns else []
    others = sum(bool(is_amount(cell) or date_of_cell(cell) or role_of(cell) in MONEY) for cell in cells)
    return others * 2 <= len(cells)


def read_rows(header: Line, body: list[Line], night: Night, price: str = "") -> Table:
    """``night``, and the ``price`` of a buy-in, are what the lines above the header say."""
    table = Table(header)
    columns = columns_of(header)
    if Role.KIND in columns and not any(_kind_of(line, columns) for line in body):
        del columns[Role.KIND]
    if Role.PLAYER not in columns and (names := _untitled_names(header, body)) is not None:
        columns[Role.PLAYER] = [names]
    _adopt_other_half(columns, header, body)
    _doubt_nets_without_losers(columns, body)
    price = _price_of(columns, header, price)
    if Role.PLAYER not in columns:
        table.problems.append((header.number, "no column names the players; title one “Player”"))
    elif not columns.keys() & RESULTS:
        table.problems.append((header.number, "no column gives a result; add one titled “Cash-out” or “Net”"))
    elif columns.keys() & MONEY == {Role.CASH_OUT} and not price:
        table.problems.append((header.number, "there are cash-outs but no buy-ins; add a column “Buy-in”"))
    else:
        reader = _Rows(table, columns, night, body, price)
        for line in body:
            reader.take(line)
    return table


class _Rows:
    def __init__(
        self, table: Table, columns: dict[Role, list[int]], night: Night, body: list[Line], price: str
    ) -> None:
        self._table = table
        self._columns = columns
        self._money = [column for role in columns.keys() & MONEY for column in columns[role]]
        self._night = night
        self._sums: defaultdict[Night | None, Sums] = defaultdict(lambda: Sums(self._money))
        """For each night, and under None for all."""
        self._price = price
        marking = [*columns.get(Role.DATE, ()), *columns.get(Role.NIGHT, ())]
        self._date = next((c for c in marking if any(date_of_cell(line[c]) for line in body)), None)
        self._labels = [column for column in marking if column != self._date]

    def take(self, line: Line) -> None:
        names = (*self._columns[Role.PLAYER], *self._columns.get(Role.SURNAME, ()))
        player = " ".join(filter(None, (line[column] for column in names)))
        if any(is_summary(label) for label in (player, line[self._date], "" if player else line.text[:40])):
            return
        if is_payment(player) or (player.casefold() in _TOTALS_OR_NAMES and self._is_total(line)):
            return
        amounts = [line[column] for column in self._money if not is_blank(line[column])]
        if not any(map(is_amount, amounts)) and self._is_heading(line, player):
            return
        self._follow_night(line)
        if not amounts:
            return
        if spills_over(line, self._table.header):
            self._table.problems.append((line.number, SPILLED))
        elif player:
            self._add(line, player)
        elif not self._is_total(line):
            self._table.problems.append((line.number, "the row has an amount but names no player"))

    def _is_total(self, line: Line) -> bool:
        return self._sums[self._night].match(line) or self._sums[None].match(line)

    def _is_heading(self, line: Line, player: str) -> bool:
        """A row of its own that begins a night, such as ``Friday 6 March`` or ``Game 2``."""
        names_player = player and not (date_within(player) or night_name_in(player) or role_of(player))
        dated, label = date_within(line.text) or date_of_cell(line.text), night_name_in(line.text)
        if names_player or not (dated or label):
            return False
        self._night = Night(dated.text if dated else self._night.date, label, self._night.repeat)
        return True

    def _follow_night(self, line: Line) -> None:
        """People write a date once, or merge its cells, and mean it for the rows below."""
        date = line[self._date].strip('"〃') or self._night.date
        label = " ".join(filter(None, (line[column] for column in self._labels)))
        if label or date != self._night.date:
            self._night = Night(date, label, 0 if line[self._date] else self._night.repeat)

    def _add(self, line: Line, player: str) -> None:
        cells: Cells = {role: [line[column] for column in columns] for role, columns in self._columns.items()}
        if self._price:
            cells[Role.BUY_IN] = [self._price]
        if Role.KIND in cells and Role.AMOUNT in cells:
            kind = _kind_of(line, self._columns)
            if not kind:
                found = quoted(cells[Role.KIND][0])
                self._table.problems.append(
                    (line.number, f"found {found}, expected buy-in, rebuy or cash-out")
                )
                return
            amount = cells.pop(Role.AMOUNT)
            cells = {Role.CURRENCY: cells.get(Role.CURRENCY, []), kind: amount}
        self._table.entries.append(Entry(line.number, self._night, player, cells))
        self._sums[self._night].add(line)
        self._sums[None].add(line)


def _adopt_other_half(columns: dict[Role, list[int]], header: Line, body: list[Line]) -> None:
    """With only buy-ins or only cash-outs, a sole further column of amounts is the other half.

    Whether it is a cash-out or a net is left to which of the two adds up.
    """
    money = columns.keys() & MONEY
    missing = Role.BUY_IN if money == {Role.CASH_OUT} else Role.AMOUNT if money <= PAID_IN else None
    if not missing:
        return
    spare = [
        column
        for column, title in enumerate(header.cells)
        if title
        and column
        and role_of(title) in (None, Role.IGNORED)
        and any(is_amount(line[column]) for line in body)
    ]
    if len(spare) == 1:
        columns[missing] = spare


def _doubt_nets_without_losers(columns: dict[Role, list[int]], body: list[Line]) -> None:
    """Beside buy-ins, a "Result" that is never negative may be the cash-out. The sums will tell."""
    if columns.keys() & RESULTS != {Role.NET} or not columns.keys() & PAID_IN or Role.PLAYER not in columns:
        return
    players = {line[columns[Role.PLAYER][0]] for line in body}
    if len(players) > 1 and all((read_number(line[columns[Role.NET][0]], False) or 0) >= 0 for line in body):
        columns[Role.AMOUNT] = columns.pop(Role.NET)


def _price_of(columns: dict[Role, list[int]], header: Line, named_above: str) -> str:
    """Where no column gives the buy-in: from a title like "Buy-ins ($20 each)", or from above the table."""
    if columns.keys() & {Role.BUY_IN, Role.TOTAL_IN, Role.KIND}:
        return ""
    counted = [*columns.get(Role.BUY_INS, ()), *columns.get(Role.BUY_IN_COUNT, ())]
    if counted and (priced := _PRICE.search(header[counted[0]])):
        return priced[0]
    return named_above if counted or columns.keys() & RESULTS == {Role.CASH_OUT} else ""


def _kind_of(line: Line, columns: dict[Role, list[int]]) -> Role | None:
    role = role_of(line[columns[Role.KIND][0]])
    return Role.BUY_IN if role in PAID_IN else role if role in RESULTS else None


def _untitled_names(header: Line, body: list[Line]) -> int | None:
    """The first column of words, where its title is blank, a date or the name of the game."""
    for column, title in enumerate(header.cells):
        if (
            column
            and (title or any(line[column - 1] for line in body))
            and role_of(header[column - 1]) in MONEY
        ):
            break
        cells = [line[column] for line in body if line[column]]
        words = [cell for cell in cells if not is_amount(cell) and not date_of_cell(cell)]
        if not role_of(title) and len(words) * 2 > len(cells):
            return column
    return None
