"""Settles what a sheet's cells leave open by the one thing that poker guarantees: a night adds up."""

from collections import Counter
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from floorcall.grammar.shapes import LineError, quoted
from floorcall.grammar.sheets.amounts import decimal_comma_in, is_ambiguous
from floorcall.grammar.sheets.dates import date_of_cell
from floorcall.grammar.sheets.results import Reading, Result, may_be_counts, may_be_gross, result_of
from floorcall.grammar.sheets.tables import Entry, Night
from floorcall.grammar.sheets.words import MONEY
from floorcall.model.money import Amount, AmountError

_CLEARLY_BETTER = 4
"""One reading beats another when its gap is this many times smaller."""


class Outcome(Struct):
    reading: Reading
    results: list[Result]
    problems: list[tuple[int, str]]

    @property
    def gaps(self) -> list[tuple[Amount, Amount]]:
        """For each night, how far it is from adding up, and how much changed hands."""
        nets: Counter[tuple[Night, str]] = Counter()
        for result in self.results:
            nets[_without_time(result.night), result.player] += result.net
        nights: dict[Night, list[Amount]] = {}
        for (night, _), net in nets.items():
            nights.setdefault(night, []).append(net)
        return [(abs(sum(amounts)), sum(map(abs, amounts))) for amounts in nights.values()]

    @property
    def imbalance(self) -> float:
        """From 0 where all adds up to 1 where everybody won, or nothing could be read."""
        gaps = self.gaps
        moved = sum(moved for _, moved in gaps)
        share = sum(gap for gap, _ in gaps) / moved if moved else 0
        return (share * len(self.results) + len(self.problems)) / (
            len(self.results) + len(self.problems) or 1
        )


class AmbiguousError(LineError):
    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def outcomes_of(entries: list[Entry], decimal_comma: bool | None) -> list[Outcome]:
    """Under every reading that is still open, the best first."""
    cells = [cell for entry in entries for cell in _amount_cells(entry)]
    if decimal_comma is None:
        decimal_comma = decimal_comma_in(cells) if any(map(is_ambiguous, cells)) else False
    choices = product(
        (False, True) if decimal_comma is None else (decimal_comma,),
        (False, True) if may_be_counts(entries) else (False,),
        (True, False) if may_be_gross(entries) else (False,),
    )
    return sorted((_outcome(entries, Reading(*choice)) for choice in choices), key=lambda o: o.imbalance)


def settled(entries: list[Entry], decimal_comma: bool | None) -> Outcome:
    """Raises AmbiguousError if a second reading gives other results and adds up about as well."""
    best, *others = outcomes_of(entries, decimal_comma)
    for other in others:
        differs = [result.net for result in other.results] != [result.net for result in best.results]
        if differs and other.imbalance <= best.imbalance * _CLEARLY_BETTER:
            raise _doubt(entries, best.reading, other.reading)
    return best


def _outcome(entries: list[Entry], reading: Reading) -> Outcome:
    outcome = Outcome(reading, [], [])
    for entry in entries:
        try:
            outcome.results.append(result_of(entry, reading))
        except (LineError, AmountError) as error:
            outcome.problems.append((entry.line, f"{quoted(entry.player)[1:-1]}: {error}"))
    return outcome


def _doubt(entries: list[Entry], one: Reading, other: Reading) -> AmbiguousError:
    if one.decimal_comma != other.decimal_comma:
        line, cell = next((e.line, cell) for e in entries for cell in _amount_cells(e) if is_ambiguous(cell))
        message = (
            f"{quoted(cell)} could be thousands or have decimals; give --decimal-point or --decimal-comma"
        )
        return AmbiguousError(line, message)
    if one.counts != other.counts:
        message = (
            "the buy-ins or rebuys add up neither as amounts nor as counts; title amounts “Buy-in” "
            "or “Rebuy amount”, and a count “Number of rebuys”, beside the “Buy-in” that prices it"
        )
    else:
        message = "the money adds up neither as cash-outs nor as nets; title the results “Cash-out” or “Net”"
    return AmbiguousError(entries[0].line, message)


def _without_time(night: Night) -> Night:
    written = date_of_cell(night.date)
    return replace(night, date=written.text) if written else night


def _amount_cells(entry: Entry) -> list[str]:
    return [cell for role, cells in entry.cells.items() if role in MONEY for cell in cells]
