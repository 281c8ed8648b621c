"""Settles what a sheet's cells leave open by the one thing that poker guarantees: a night adds up."""

from collections import Counter, defaultdict
from itertools import product

from msgspec import Struct

from floorcall.grammar.errors import LineError, quoted
from floorcall.grammar.sheets.amounts import as_sum, decimal_comma_in, is_ambiguous, is_amount
from floorcall.grammar.sheets.players import non_players
from floorcall.grammar.sheets.results import CellChoices, Result, may_be_counts, may_be_gross, result_of
from floorcall.grammar.sheets.tables import Entry, NightMark, Problem, SheetError
from floorcall.grammar.sheets.words import MONEY, PAID_IN
from floorcall.model.money import Amount, AmountError, decimal_text
from floorcall.model.records import MovementKind

_CLEARLY_BETTER = 4
"""One reading beats another when its gap is this many times smaller."""
_OTHER_UNIT = 10
"""Cash-outs this many times the buy-ins are no miscount."""


class Balance(Struct, frozen=True):
    """Of one night."""

    gap: Amount
    """How far it is from adding up."""
    moved: Amount
    """All wins and losses together."""


class Outcome(Struct, frozen=True):
    """What a sheet's entries come to under one reading."""

    reading: CellChoices
    results: list[Result]
    problems: list[Problem]
    passed_over: list[str]
    """Names that have amounts, but are no player's."""

    @property
    def balances(self) -> list[Balance]:
        nights: dict[NightMark, Counter[str]] = defaultdict(Counter)
        for result in self.results:
            nights[result.night.without_time][result.player] += result.net
        return [Balance(abs(nets.total()), sum(map(abs, nets.values()))) for nets in nights.values()]

    @property
    def imbalance(self) -> float:
        """From 0 where all adds up to 1 where everybody won, or nothing could be read."""
        balances = self.balances
        gap, moved = sum(night.gap for night in balances), sum(night.moved for night in balances)
        read, unread = len(self.results), len(self.problems)
        return (read * gap / (moved or 1) + unread) / (read + unread or 1)


def outcomes_of(entries: list[Entry], decimal_comma: bool | None = None) -> list[Outcome]:
    """Under every reading that is still open, the best first."""
    may_be_lists = bool(_possible_lists(entries, decimal_comma))
    if decimal_comma is None:
        cells = {cell for entry in entries for cell in entry.cells_of(MONEY)}
        decimal_comma = decimal_comma_in(cells) if any(map(is_ambiguous, cells)) else False
    choices = product(
        (False, True) if decimal_comma is None else (decimal_comma,),
        (False, True) if may_be_counts(entries) else (False,),
        (True, False) if may_be_gross(entries) else (False,),
        (False, True) if may_be_lists else (False,),
    )
    outcomes = [_outcome(entries, CellChoices(*choice)) for choice in choices]
    return sorted(outcomes, key=lambda outcome: outcome.imbalance) if len(outcomes) > 1 else outcomes


def sure_outcome(entries: list[Entry], decimal_comma: bool | None) -> Outcome:
    """Raises SheetError if another reading adds up about as well, or if the best cannot be results."""
    best, *others = outcomes_of(entries, decimal_comma)
    for other in others:
        differs = [result.net for result in other.results] != [result.net for result in best.results]
        if differs and other.imbalance <= best.imbalance * _CLEARLY_BETTER:
            raise _ambiguity(entries, best.reading, other.reading)
    if not best.problems:
        _check_plausible(best.results)
    return best


def _possible_lists(entries: list[Entry], decimal_comma: bool | None) -> set[str]:
    """The buy-ins that can be read both as one amount and as several."""
    paid_in = {cell for entry in entries for cell in entry.cells_of(PAID_IN)}
    lists = {cell for cell in paid_in if as_sum(cell) and is_amount(cell)}
    if lists and decimal_comma is None:
        decimal_comma = decimal_comma_in({cell for e in entries for cell in e.cells_of(MONEY)} - lists)
    return {cell for cell in lists if not (decimal_comma and "," in cell)}


def _outcome(entries: list[Entry], reading: CellChoices) -> Outcome:
    results, unread = [], []
    for entry in entries:
        try:
            results.append(result_of(entry, reading))
        except (LineError, AmountError) as error:
            unread.append((entry, error))
    others = non_players({entry.player for entry in entries}, results)
    return Outcome(
        reading,
        [result for result in results if result.player not in others and result.parts],
        [
            Problem(entry.line, f"{quoted(entry.player)[1:-1]}: {error}")
            for entry, error in unread
            if entry.player not in others
        ],
        sorted({result.player for result in results if result.player in others and result.net}),
    )


def _ambiguity(entries: list[Entry], one: CellChoices, other: CellChoices) -> SheetError:
    if one.lists != other.lists:
        lists = _possible_lists(entries, decimal_comma=False)
        line, cell = next((e.line, cell) for e in entries for cell in e.cells_of(PAID_IN) if cell in lists)
        return SheetError(
            line,
            f"{quoted(cell)} could be one amount or several; "
            f"write {as_sum(cell)} for several, or one with no comma or space in it",
        )
    if one.decimal_comma != other.decimal_comma:
        line, cell = next((e.line, cell) for e in entries for cell in e.cells_of(MONEY) if is_ambiguous(cell))
        return SheetError(
            line,
            f"{quoted(cell)} could be thousands or have decimals; give --decimal-point or --decimal-comma",
        )
    if one.counts != other.counts:
        return SheetError(
            entries[0].line,
            "the buy-ins or rebuys add up neither as amounts nor as counts; title amounts “Buy-in” "
            "or “Rebuy amount”, and a count “Number of rebuys”, beside the “Buy-in” that prices it",
        )
    return SheetError(
        entries[0].line,
        "the money adds up neither as cash-outs nor as nets; title the results “Cash-out” or “Net”",
    )


def _check_plausible(results: list[Result]) -> None:
    """A miscount is for settling up to report. These are tables of something other than they seem."""
    totals: Counter[MovementKind] = Counter()
    for result in results:
        for kind, amount in result.parts:
            totals[kind] += amount
    bought, cashed = totals[MovementKind.BUY_IN], totals[MovementKind.CASH_OUT]
    winners = {result.player for result in results if result.net > 0}
    if len(winners) < 2:
        return
    if not bought and not cashed and all(result.net >= 0 for result in results):
        raise SheetError(
            results[0].line,
            "nobody lost, so these are not nets; write losses with a minus, or give buy-ins and cash-outs",
        )
    if 0 < bought * _OTHER_UNIT <= cashed:
        sums = f"the cash-outs come to {decimal_text(cashed)} and the buy-ins to {decimal_text(bought)}"
        raise SheetError(results[0].line, f"{sums}; write both in money, or both in chips")
