"""Turns a player's cells into buy-ins and a cash-out, or a net."""

from typing import NamedTuple

from msgspec import Struct

from floorcall.grammar.errors import LineError
from floorcall.grammar.sheets.amounts import as_sum, is_formula, read_cell
from floorcall.grammar.sheets.tables import Entry, NightMark
from floorcall.grammar.sheets.words import MONEY, PAID_IN, PAID_OUT, Role, role_of
from floorcall.model.money import UNIT, Amount, decimal_text
from floorcall.model.records import MovementKind

_MOST_REBUYS = 20
_AS_COUNT = {Role.REBUY: Role.REBUY_COUNT, Role.BUY_INS: Role.BUY_IN_COUNT}
_WORKED_OUT = (Role.NET, Role.TOTAL_IN, Role.AMOUNT)
"""A formula here can be done without, since the other cells give the same."""
_YES = {"yes", "y", "true", "x", "✓", "✔"}
_NO = {"no", "n", "false"}


class CellChoices(Struct, frozen=True):
    """The choices that a table's cells leave open."""

    decimal_comma: bool = False
    counts: bool = False
    """Small whole numbers under "Rebuys" or "Buy-ins" say how many."""
    winnings_are_gross: bool = False
    """Beside a buy-in, "Winnings" or "Total" is the cash-out rather than the net."""
    lists: bool = False
    """A buy-in of ``20,20`` or ``100 100`` is two amounts."""


class MoneyLine(NamedTuple):
    kind: MovementKind
    amount: Amount


class Result(Struct, frozen=True):
    line: int
    night: NightMark
    player: str
    parts: list[MoneyLine]
    """Empty for a player who stayed away."""
    cash_out_is_blank: bool = False
    rake: Amount = 0
    """From a column that some sheets have only for interest."""

    @property
    def net(self) -> Amount:
        return _net_of(self.parts)


def result_of(entry: Entry, reading: CellChoices) -> Result:
    """Raises LineError or AmountError."""
    terms = _terms_of(entry, reading)
    buy_ins = _buy_ins(terms)
    cash_out, net = _sum(terms, Role.CASH_OUT), _sum(terms, Role.NET)
    if reading.winnings_are_gross:
        cash_out = _winnings(terms)
    elif net is None and cash_out is None:
        net = _winnings(terms)
    if Role.BOUNTY in terms:
        cash_out = (cash_out or 0) + sum(terms[Role.BOUNTY])
    if not buy_ins and not cash_out and not net and not PAID_IN.isdisjoint(entry.cells):
        return Result(entry.line, entry.night, entry.player, [])  # Only a template's formulas fill the row.

    parts = _parts(buy_ins, cash_out, net)
    if _is_rake(entry.player, parts):
        return Result(
            entry.line, entry.night, entry.player, [MoneyLine(MovementKind.RAKE, abs(_net_of(parts)))]
        )
    is_blank = cash_out is None and net is None and not PAID_OUT.isdisjoint(entry.cells)
    return Result(entry.line, entry.night, entry.player, parts, is_blank, _sum(terms, Role.RAKE) or 0)


def may_be_counts(entries: list[Entry]) -> bool:
    cells = {cell for entry in entries for cell in entry.cells_of(_AS_COUNT)}
    return any(_is_count(cell) and int(cell) for cell in map(_as_count, cells))


def may_be_gross(entries: list[Entry]) -> bool:
    roles = {role for entry in entries for role in entry.cells}
    loose, stated = roles & {Role.WON, Role.AMOUNT}, roles & {Role.CASH_OUT, Role.LOST}
    return bool(roles & PAID_IN and loose and not stated)


def _as_count(cell: str) -> str:
    """A tick under "Rebuy" is one rebuy."""
    return "1" if cell.casefold() in _YES else "0" if cell.casefold() in _NO else cell


def _is_count(cell: str) -> bool:
    return cell.isdecimal() and len(cell) < 3 and int(cell) < _MOST_REBUYS


def _terms_of(entry: Entry, reading: CellChoices) -> dict[Role, list[Amount]]:
    terms: dict[Role, list[Amount]] = {}
    for role, cells in entry.cells.items():
        if role not in MONEY and role is not Role.RAKE:
            continue
        for cell in cells:
            if role is Role.REBUY and (reading.counts or cell.casefold() in _NO):
                cell = _as_count(cell)
            if reading.lists and role in PAID_IN:
                cell = as_sum(cell) or cell
            if is_formula(cell):
                if role in _WORKED_OUT and entry.cells.keys() & (PAID_IN - {role}):
                    continue
                raise LineError(
                    "a formula was saved without its value; open the file in a spreadsheet and save it"
                )
            if amounts := read_cell(cell, reading.decimal_comma):
                is_count = reading.counts and role in _AS_COUNT and _is_count(cell)
                terms.setdefault(_AS_COUNT[role] if is_count else role, []).extend(amounts)
    return terms


def _sum(terms: dict[Role, list[Amount]], role: Role) -> Amount | None:
    return sum(terms[role]) if role in terms else None


def _winnings(terms: dict[Role, list[Amount]]) -> Amount | None:
    """From the columns whose titles do not say whether they include the buy-in."""
    if Role.WON in terms or Role.LOST in terms:
        return sum(terms.get(Role.WON, ())) - abs(sum(terms.get(Role.LOST, ())))
    return _sum(terms, Role.AMOUNT)


def _net_of(parts: list[MoneyLine]) -> Amount:
    return sum(-amount if kind is MovementKind.BUY_IN else amount for kind, amount in parts)


def _buy_ins(terms: dict[Role, list[Amount]]) -> list[Amount]:
    """Some people write what they pay in as a negative amount."""
    if Role.TOTAL_IN in terms:
        return [abs(term) for term in terms[Role.TOTAL_IN]]
    first = terms.get(Role.BUY_INS) or terms.get(Role.BUY_IN, [])
    times, rebuys = _sum(terms, Role.BUY_IN_COUNT), _sum(terms, Role.REBUY_COUNT) or 0
    if times is not None or rebuys:
        count = (UNIT if times is None else times) + rebuys
        if len(first) != 1:
            raise LineError(
                "buy-ins are counted but not priced; add a column “Buy-in” with the amount of one"
            )
        if count % UNIT or not 0 <= count <= 10 * _MOST_REBUYS * UNIT:
            raise LineError(f"found {decimal_text(count)} buy-ins, expected a small whole number")
        first = first * (count // UNIT)
    return [abs(term) for term in (*first, *terms.get(Role.REBUY, ())) if term]


def _parts(buy_ins: list[Amount], cash_out: Amount | None, net: Amount | None) -> list[MoneyLine]:
    paid = sum(buy_ins)
    if net is not None and not buy_ins and cash_out != net:
        return [MoneyLine(MovementKind.NET, net)]
    if net is not None and cash_out is None:
        cash_out = paid + net
        if cash_out < 0:
            raise LineError(
                f"the loss of {decimal_text(-net)} is more than the buy-in of {decimal_text(paid)}"
            )
    if net is not None and cash_out is not None and cash_out - paid != net:
        raise LineError(
            f"the net is {decimal_text(net)}, but a cash-out of {decimal_text(cash_out)} on a buy-in of "
            f"{decimal_text(paid)} makes {decimal_text(cash_out - paid)}; correct one of them"
        )
    if cash_out is not None and cash_out < 0:
        raise LineError(
            f"found a cash-out of {decimal_text(cash_out)}; if the column holds results, title it “Net”"
        )
    parts = [MoneyLine(MovementKind.BUY_IN, amount) for amount in buy_ins]
    return parts if cash_out is None else [*parts, MoneyLine(MovementKind.CASH_OUT, cash_out)]


def _is_rake(player: str, parts: list[MoneyLine]) -> bool:
    """A "House" that buys in, or loses, is somebody's name."""
    if role_of(player) is Role.RAKE:
        return True
    only_takes = all(kind is not MovementKind.BUY_IN and amount >= 0 for kind, amount in parts)
    return player.casefold() in ("house", "the house") and only_takes
