"""Tables with a row for each player and night, or for each buy-in and cash-out."""

import re
from collections import defaultdict

from floorcall.grammar.errors import quoted
from floorcall.grammar.sheets import words
from floorcall.grammar.sheets.amounts import is_amount, is_blank, read_number
from floorcall.grammar.sheets.dates import date_of_cell, date_within
from floorcall.grammar.sheets.roles import Columns, columns_in_use, columns_of, kind_of, price_of
from floorcall.grammar.sheets.tables import NO_PLAYER, Cells, Entry, Line, NightMark, Sums, Table
from floorcall.grammar.sheets.words import MONEY, PAID_IN, RESULTS, Role, night_name_in, role_of

_TOTAL_OR_NAME = re.compile(
    r"(in )?(the )?(bank|box)|table|all|everyone|tot|totaal|totalt|summ?a|cassa|kass[ae]|caisse",
    re.IGNORECASE,
)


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


def read_rows(header: Line, body: list[Line], night: NightMark, price: str = "") -> Table:
    """``night``, and the ``price`` of a buy-in, are what the lines above the header say."""
    table = Table(header)
    columns = columns_in_use(header, body)
    price = price_of(columns, header, price)
    if Role.PLAYER not in columns:
        table.refuse(header, "no column names the players; title one “Player”")
    elif not columns.keys() & RESULTS:
        table.refuse(header, "no column gives a result; add one titled “Cash-out” or “Net”")
    elif columns.keys() & MONEY == {Role.CASH_OUT} and not price:
        table.refuse(header, "there are cash-outs but no buy-ins; add a column “Buy-in”")
    else:
        reader = _Rows(table, columns, night, body, price)
        for line in body:
            reader.take(line)
    return table


class _Rows:
    def __init__(
        self, table: Table, columns: Columns, night: NightMark, body: list[Line], price: str
    ) -> None:
        self._table = table
        self._columns = columns
        self._money = [column for role in columns.keys() & MONEY for column in columns[role]]
        self._night = night
        self._sums: defaultdict[NightMark | None, Sums] = defaultdict(lambda: Sums(self._money))
        """For each night, and under None for all."""
        self._price = price
        self._past_results = False
        """Under a heading such as "Expenses"."""
        marking = [*columns.get(Role.DATE, ()), *columns.get(Role.NIGHT, ())]
        self._date = next((c for c in marking if any(date_of_cell(line[c]) for line in body)), None)
        self._labels = [column for column in marking if column != self._date]

    def take(self, line: Line) -> None:
        player = line.joined([*self._columns[Role.PLAYER], *self._columns.get(Role.SURNAME, ())])
        if self._sums_up(line, player):
            return
        amounts = [line[column] for column in self._money if not is_blank(line[column])]
        if not any(map(is_amount, amounts)):
            if self._begins_night(line, player):
                self._past_results = False
                return
            if self._table.entries and words.heads_other_matters(line.text):
                self._past_results = True
        if date_of_cell(line[self._date]):
            self._past_results = False
        if self._past_results:
            return
        self._follow_night(line)
        if not amounts or not self._table.admits(line):
            return
        if player:
            self._add(line, player)
        elif any(read_number(amount) != 0 for amount in amounts) and not self._is_total(line):
            self._table.refuse(line, NO_PLAYER)

    def _sums_up(self, line: Line, player: str) -> bool:
        if words.is_summary(line[self._date]):
            return True
        if not player:
            return words.is_summary(line.text[:40])
        # Someone called "Count" has a buy-in and a cash-out. Whether such a row counts is left to the sums.
        if words.is_total(player) and sum(is_amount(line[column]) for column in self._money) < 2:
            return True
        return bool(words.is_summary(player) or _TOTAL_OR_NAME.fullmatch(player)) and self._is_total(line)

    def _is_total(self, line: Line) -> bool:
        return self._sums[self._night].match(line) or self._sums[None].match(line)

    def _begins_night(self, line: Line, player: str) -> bool:
        """A row of its own that begins a night, such as ``Friday 6 March`` or ``Game 2``."""
        names_player = player and not (date_within(player) or night_name_in(player) or role_of(player))
        dated, label = date_within(line.text) or date_of_cell(line.text), night_name_in(line.text)
        if names_player or not (dated or label):
            return False
        self._night = NightMark(dated.text if dated else self._night.date, label, self._night.repeat)
        return True

    def _follow_night(self, line: Line) -> None:
        """People write a date once, or merge its cells, and mean it for the rows below."""
        date = line[self._date].strip('"〃') or self._night.date
        label = line.joined(self._labels)
        if label or date != self._night.date:
            self._night = NightMark(date, label, 0 if line[self._date] else self._night.repeat)

    def _add(self, line: Line, player: str) -> None:
        cells: Cells = {role: [line[column] for column in columns] for role, columns in self._columns.items()}
        if self._price:
            cells[Role.BUY_IN] = [self._price]
        if Role.KIND in cells and Role.AMOUNT in cells:
            kind = kind_of(line, self._columns)
            if not kind:
                found = quoted(cells[Role.KIND][0])
                self._table.refuse(line, f"found {found}, expected buy-in, rebuy or cash-out")
                return
            amount = cells.pop(Role.AMOUNT)
            cells = {Role.CURRENCY: cells.get(Role.CURRENCY, []), kind: amount}
        self._table.entries.append(Entry(line.number, self._night, player, cells))
        if not words.is_summary(player):
            self._sums[self._night].add(line)
            self._sums[None].add(line)
