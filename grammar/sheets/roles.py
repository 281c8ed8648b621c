"""Which column holds what in a table of rows: by its title, and by its cells where titles leave it open."""

import re
from collections import defaultdict
from typing import TypeAlias

from floorcall.grammar.sheets.amounts import is_amount, read_number
from floorcall.grammar.sheets.dates import date_of_cell
from floorcall.grammar.sheets.tables import Line
from floorcall.grammar.sheets.words import MONEY, PAID_IN, RESULTS, Role, is_summary, meaning_of, role_of

Columns: TypeAlias = dict[Role, list[int]]

_BOUNTY = re.compile(r"bount|knock.?out|\bko", re.IGNORECASE)
_PRICE = re.compile(r"[$€£₹¥]\d+|\d+ ?[$€£₹¥]|\d+(?= each)")
_CLOCK = re.compile(r"\d\d?(:\d\d){1,2} ?([ap]m)?|\d\d? ?[ap]m", re.IGNORECASE)


def columns_of(header: Line) -> Columns:
    """For each role, the columns with the surest title. Rebuys and add-ons all count."""
    ranks: dict[Role, dict[int, int]] = defaultdict(dict)
    for column, title in enumerate(header.cells):
        if meaning := meaning_of(title):
            ranks[meaning.role][column] = 0 if meaning.role is Role.REBUY else meaning.rank
    columns = {}
    for role, rank_of in ranks.items():
        surest = min(rank_of.values())
        columns[role] = [column for column, rank in rank_of.items() if rank == surest]
    if Role.KIND not in columns and columns.keys() & (RESULTS - {Role.AMOUNT}):
        columns.pop(Role.AMOUNT, None)
    for role in columns.keys() - PAID_IN - {Role.CASH_OUT, Role.NIGHT}:
        del columns[role][1:]
    return columns


def columns_in_use(header: Line, body: list[Line]) -> Columns:
    columns = columns_of(header)
    if Role.KIND in columns and not any(kind_of(line, columns) for line in body):
        del columns[Role.KIND]
    if Role.PLAYER not in columns and (names := _untitled_names(header, body)) is not None:
        columns[Role.PLAYER] = [names]
    _leave_out_clock_times(columns, body)
    _leave_out_settling_up(columns, header)
    _adopt_other_half(columns, header, body)
    _adopt_what_the_sums_need(columns, header, body)
    _doubt_nets_without_losers(columns, body)
    return columns


def _adopt_other_half(columns: Columns, header: Line, body: list[Line]) -> None:
    """With only buy-ins or only cash-outs, a sole further column of amounts is the other half.

    Whether it is a cash-out or a net is left to which of the two adds up.
    """
    money = columns.keys() & MONEY
    if money != {Role.CASH_OUT} and not money <= PAID_IN:
        return
    spare = [
        column
        for column in _unused(columns, header)
        if column
        and header[column]
        and role_of(header[column]) in (None, Role.IGNORED, Role.CASH_OUT)
        and any(is_amount(line[column]) for line in body)
    ]
    if len(spare) == 1:
        columns[Role.AMOUNT if money <= PAID_IN else Role.BUY_IN] = spare


def _unused(columns: Columns, header: Line) -> list[int]:
    used = {column for role, found in columns.items() if role is not Role.IGNORED for column in found}
    return [column for column in range(len(header.cells)) if column not in used]


def _leave_out_settling_up(columns: Columns, header: Line) -> None:
    """Beside a net alone, "Paid" says who has settled up."""
    is_paid = [header[column].casefold().rstrip("?") == "paid" for column in columns.get(Role.BUY_IN, ())]
    if is_paid == [True] and columns.keys() & MONEY == {Role.BUY_IN, Role.NET}:
        del columns[Role.BUY_IN]


def _leave_out_clock_times(columns: Columns, body: list[Line]) -> None:
    """Columns titled "Start" and "End", or "In" and "Out", may be when a player came and went."""
    for role in columns.keys() & MONEY:
        cells = [line[column] for line in body for column in columns[role] if line[column]]
        if cells and all(map(_CLOCK.fullmatch, cells)):
            del columns[role]


def _adopt_what_the_sums_need(columns: Columns, header: Line, body: list[Line]) -> None:
    """Columns of any title between the buy-in and the cash-out may be rebuys, and "Bounties" may be money."""
    if not {Role.PLAYER, Role.BUY_IN, Role.CASH_OUT} <= columns.keys():
        return
    unused = [column for column in _unused(columns, header) if role_of(header[column]) in (None, Role.BUY_IN)]
    if not unused:
        return
    rows = [line for line in body if (name := line[columns[Role.PLAYER][0]]) and not is_summary(name)]

    def total(wanted: list[int]) -> int:
        return sum(read_number(line[column]) or 0 for line in rows for column in wanted)

    rebuys = columns.get(Role.REBUY, [])
    gap = total(columns[Role.CASH_OUT]) - total(columns.get(Role.TOTAL_IN, columns[Role.BUY_IN] + rebuys))
    between = [c for c in unused if columns[Role.BUY_IN][0] < c < columns[Role.CASH_OUT][0] and total([c])]
    bounties = [column for column in unused if _BOUNTY.search(header[column])]
    if bounties and total(bounties) == -gap != 0:
        columns[Role.BOUNTY] = columns.get(Role.BOUNTY, []) + bounties
    elif between and Role.TOTAL_IN not in columns and 2 * abs(gap - total(between)) < gap:
        columns[Role.REBUY] = rebuys + between


def _doubt_nets_without_losers(columns: Columns, body: list[Line]) -> None:
    """Beside buy-ins, a "Result" that is never negative may be the cash-out. The sums will tell."""
    if columns.keys() & RESULTS != {Role.NET} or not columns.keys() & PAID_IN or Role.PLAYER not in columns:
        return
    players = {line[columns[Role.PLAYER][0]] for line in body}
    if len(players) > 1 and all((read_number(line[columns[Role.NET][0]]) or 0) >= 0 for line in body):
        columns[Role.AMOUNT] = columns.pop(Role.NET)


def price_of(columns: Columns, header: Line, named_above: str) -> str:
    """Where no column gives the buy-in: from a title like "Buy-ins ($20 each)", or from above the table."""
    if columns.keys() & {Role.BUY_IN, Role.TOTAL_IN, Role.KIND}:
        return ""
    counted = [*columns.get(Role.BUY_INS, ()), *columns.get(Role.BUY_IN_COUNT, ())]
    if counted and (priced := _PRICE.search(header[counted[0]])):
        return priced[0]
    return named_above if counted or columns.keys() & RESULTS == {Role.CASH_OUT} else ""


def kind_of(line: Line, columns: Columns) -> Role | None:
    role = role_of(line[columns[Role.KIND][0]])
    if role in PAID_IN:
        return Role.BUY_IN
    return role if role in RESULTS else None


def _untitled_names(header: Line, body: list[Line]) -> int | None:
    """The first column of words, where its title is blank, a date or the name of the game."""
    for column, title in enumerate(header.cells):
        if column and role_of(header[column - 1]) in MONEY and (title or any(r[column - 1] for r in body)):
            break
        cells = [line[column] for line in body if line[column]]
        words = [cell for cell in cells if not is_amount(cell) and not date_of_cell(cell)]
        if not role_of(title) and len(words) * 2 > len(cells):
            return column
    return None
