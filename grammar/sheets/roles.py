"""Which column holds what in a table of rows: by its title, and by its cells where titles leave it open."""

import re

from floorcall.grammar.sheets.amounts import read_number
from floorcall.grammar.sheets.dates import date_of_cell
from floorcall.grammar.sheets.tables import (
    Line,
    is_amount,
)
from floorcall.grammar.sheets.words import (
    MONEY,
    PAID_IN,
    RESULTS,
    Role,
    is_summary,
    meaning_of,
    role_of,
)

_PRICE = re.compile(r"[$€£₹¥]\d+|\d+ ?[$€£₹¥]|\d+(?= each)")
_CLOCK = re.compile(r"\d\d?(:\d\d){1,2} ?([ap]m)?|\d\d? ?[ap]m", re.IGNORECASE)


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


def columns_in_use(header: Line, body: list[Line]) -> dict[Role, list[int]]:
    columns = columns_of(header)
    if Role.KIND in columns and not any(kind_of(line, columns) for line in body):
        del columns[Role.KIND]
    if Role.PLAYER not in columns and (names := _untitled_names(header, body)) is not None:
        columns[Role.PLAYER] = [names]
    _leave_out_clock_times(columns, body)
    _adopt_other_half(columns, header, body)
    _adopt_further_buy_ins(columns, header, body)
    _doubt_nets_without_losers(columns, body)
    return columns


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


def _leave_out_clock_times(columns: dict[Role, list[int]], body: list[Line]) -> None:
    """ "Start" and "End", or "In" and "Out", may be when a player came and went."""
    for role in columns.keys() & MONEY:
        cells = [line[column] for line in body for column in columns[role] if line[column]]
        if cells and all(map(_CLOCK.fullmatch, cells)):
            del columns[role]


def _adopt_further_buy_ins(columns: dict[Role, list[int]], header: Line, body: list[Line]) -> None:
    """Columns of any title between the buy-in and the cash-out are rebuys if the sums need them."""
    if not {Role.PLAYER, Role.BUY_IN, Role.CASH_OUT} <= columns.keys() or Role.TOTAL_IN in columns:
        return
    taken = {column for found in columns.values() for column in found}
    between = range(columns[Role.BUY_IN][0], columns[Role.CASH_OUT][0])
    spare = [c for c in between if c not in taken and role_of(header[c]) in (None, Role.BUY_IN)]
    rows = [line for line in body if (name := line[columns[Role.PLAYER][0]]) and not is_summary(name)]

    def total(wanted: list[int]) -> int:
        return sum(read_number(line[column], False) or 0 for line in rows for column in wanted)

    spare = [column for column in spare if total([column])]
    rebuys = columns.get(Role.REBUY, [])
    gap = total(columns[Role.CASH_OUT]) - total(columns[Role.BUY_IN] + rebuys)
    if spare and 2 * abs(gap - total(spare)) < gap:
        columns[Role.REBUY] = rebuys + spare


def _doubt_nets_without_losers(columns: dict[Role, list[int]], body: list[Line]) -> None:
    """Beside buy-ins, a "Result" that is never negative may be the cash-out. The sums will tell."""
    if columns.keys() & RESULTS != {Role.NET} or not columns.keys() & PAID_IN or Role.PLAYER not in columns:
        return
    players = {line[columns[Role.PLAYER][0]] for line in body}
    if len(players) > 1 and all((read_number(line[columns[Role.NET][0]], False) or 0) >= 0 for line in body):
        columns[Role.AMOUNT] = columns.pop(Role.NET)


def price_of(columns: dict[Role, list[int]], header: Line, named_above: str) -> str:
    """Where no column gives the buy-in: from a title like "Buy-ins ($20 each)", or from above the table."""
    if columns.keys() & {Role.BUY_IN, Role.TOTAL_IN, Role.KIND}:
        return ""
    counted = [*columns.get(Role.BUY_INS, ()), *columns.get(Role.BUY_IN_COUNT, ())]
    if counted and (priced := _PRICE.search(header[counted[0]])):
        return priced[0]
    return named_above if counted or columns.keys() & RESULTS == {Role.CASH_OUT} else ""


def kind_of(line: Line, columns: dict[Role, list[int]]) -> Role | None:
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
