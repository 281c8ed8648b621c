"""Turns a player's cells into buy-ins and a cash-out, or a net."""

import re

from msgspec import Struct

from floorcall.grammar.shapes import LineError
from floorcall.grammar.sheets.amounts import read_cell
from floorcall.grammar.sheets.tables import Entry, Night
from floorcall.grammar.sheets.words import MONEY, PAID_IN, Role, role_of
from floorcall.model.money import UNIT, Amount, decimal_text
from floorcall.model.records import MovementKind

_MOST_REBUYS = 20
_AS_COUNT = {Role.REBUY: Role.REBUY_COUNT, Role.BUY_INS: Role.BUY_IN_COUNT}
_YES = {"yes", "y", "true", "x", "✓", "✔"}
_NO = {"no", "n", "false"}
_FORMULA = re.compile(r"=.*[A-Za-z?]")


class Reading(Struct, frozen=True):
    """The choices that a table's cells leave open."""

    decimal_comma: bool = False
    counts: bool = False
    """Small whole numbers under "Rebuys" or "Buy-ins" say how many."""
    winnings_are_gross: bool = False
    """Beside a buy-in, "Winnings" or "Total" is the cash-out rather than the net."""


class Result(Struct, frozen=True):
    line: int
    night: Night
    player: str
    parts: list[tuple[MovementKind, Amount]]
    rake: Amount = 0
    """From a column that some sheets have only for interest."""

    @property
    def net(self) -> Amount:
        return sum(-amount if kind is MovementKind.BUY_IN else amount for kind, amount in self.parts)


def result_of(entry: Entry, reading: Reading) -> Result:
    """Raises LineError or AmountError."""
    terms = _terms_of(entry, reading)
    buy_ins = _buy_ins(terms)
    cash_out, net = _sum(terms, Role.CASH_OUT), _sum(terms, Role.NET)
    won, lost = _sum(terms, Role.WON), _sum(terms, Role.LOST)
    loose = _sum(terms, Role.AMOUNT) if won is None and lost is None else (won or 0) - abs(lost or 0)
    if reading.winnings_are_gross:
        cash_out = loose
    elif net is None and cash_out is None:
        net = loose
    if Role.BOUNTY in terms:
        cash_out = (cash_out or 0) + sum(terms[Role.BOUNTY])

    parts = _parts(buy_ins, cash_out, net, has_cash_out_cell=bool(entry.cells.keys() & (MONEY - PAID_IN)))
    if _is_rake(entry.player, parts):
        parts = [(MovementKind.RAKE, abs(Result(0, entry.night, "", parts).net))]
    return Result(entry.line, entry.night, entry.player, parts, _sum(terms, Role.RAKE) or 0)


def may_be_counts(entries: list[Entry]) -> bool:
    cells = [
        cell for entry in entries for role in (Role.REBUY, Role.BUY_INS) for cell in entry.cells.get(role, ())
    ]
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


def _terms_of(entry: Entry, reading: Reading) -> dict[Role, list[Amount]]:
    terms: dict[Role, list[Amount]] = {}
    for role, cells in entry.cells.items():
        for cell in cells if role in MONEY or role is Role.RAKE else ():
            if role is Role.REBUY and (reading.counts or cell.casefold() in _NO):
                cell = _as_count(cell)
            if _FORMULA.match(cell):
                if role in (Role.NET, Role.TOTAL_IN, Role.AMOUNT) and entry.cells.keys() & (PAID_IN - {role}):
                    continue  # Worked out from the other cells, as it is here.
                raise LineError(
                    "a formula was saved without its value; open the file in a spreadsheet and save it"
                )
            if written := read_cell(cell, reading.decimal_comma):
                counted = reading.counts and _is_count(cell) and role in _AS_COUNT
                terms.setdefault(_AS_COUNT[role] if counted else role, []).extend(written.terms)
    return terms


def _sum(terms: dict[Role, list[Amount]], role: Role) -> Amount | None:
    return sum(terms[role]) if role in terms else None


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


def _parts(
    buy_ins: list[Amount], cash_out: Amount | None, net: Amount | None, *, has_cash_out_cell: bool
) -> list[tuple[MovementKind, Amount]]:
    paid = sum(buy_ins)
    if net is not None and not buy_ins and cash_out != net:
        return [(MovementKind.NET, net)]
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
    parts = [(MovementKind.BUY_IN, amount) for amount in buy_ins]
    # A blank beside a buy-in is how most people write that nothing was left.
    if cash_out is not None or (buy_ins and has_cash_out_cell):
        parts.append((MovementKind.CASH_OUT, cash_out or 0))
    return parts


def _is_rake(player: str, parts: list[tuple[MovementKind, Amount]]) -> bool:
    """A "House" that buys in, or loses, is somebody's name."""
    if role_of(player) is Role.RAKE:
        return True
    only_takes = all(kind is not MovementKind.BUY_IN and amount >= 0 for kind, amount in parts)
    return player.casefold() in ("house", "the house") and only_takes
