"""Recognises a sheet of results, and reads it into buy-ins, cash-outs and nets.

text ─▶ lines ─▶ tables (``layouts``) ─▶ results (``readings``) ─▶ movements (``nights``)
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from statistics import median_low

from msgspec import Struct

from floorcall.grammar.delimited import separators_in, split_rows
from floorcall.grammar.errors import quoted
from floorcall.grammar.limits import COLUMNS, LINE_LENGTH, PLAYERS_IN_SHEET
from floorcall.grammar.sheets.layouts import find_tables, league_tables
from floorcall.grammar.sheets.nights import Nights
from floorcall.grammar.sheets.players import surplus_last_row
from floorcall.grammar.sheets.readings import outcomes_of, sure_outcome
from floorcall.grammar.sheets.results import Result
from floorcall.grammar.sheets.spaced import split_on_spaces
from floorcall.grammar.sheets.tables import Entry, Line, Problem, SheetError, Table, tidy
from floorcall.grammar.sheets.words import MONEY, Role, role_of, speaks_of_poker
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.records import Record, Unreadable
from floorcall.model.text import listed

_SPACES = " "
_LINES_SAMPLED = 200
_TEXT_SAMPLED = 65_536
_NAMES_LISTED = 8
_MOST_IMBALANCE = 0.4
_OWN_REPORT_TITLES = ({"player", "rake_paid"}, {"Sessions", "Hands", "Per session"})
"""A report that Floorcall wrote sums up what a store already holds."""
_NO_TABLE = (
    "found no table of results, expected titles such as Player, Buy-in and Cash-out, or a column a player"
)


class _Sheet(Struct, frozen=True):
    title: str
    tables: list[Table]
    league_tables: list[Table]
    problems: list[Problem]
    """Lines that could not be split into cells."""

    @property
    def entries(self) -> list[Entry]:
        return [entry for table in self.tables for entry in table.entries]


def is_sheet(head: str) -> bool:
    return _separator_of(head) is not None


def results_in(head: str) -> int:
    """How many results the text holds, if it is a sheet. Typed lines can pass for cells parted by spaces."""
    separator = _separator_of(head)
    if separator is None or separator == _SPACES:
        return 0
    tables = _parse(Source("", head), separator).tables
    return sum(len(outcomes_of(table.entries)[0].results) for table in tables)


def results_of(source: Source) -> list[Result]:
    """Under the likeliest reading, and before their nights are dated."""
    return outcomes_of(_sheet_of(source).entries)[0].results


def read_sheet(source: Source, options: ReadOptions) -> Iterator[Record]:
    sheet = _sheet_of(source)
    problems = sheet.problems + [problem for table in sheet.tables for problem in table.problems]
    if not sheet.tables:
        problems.append(Problem(source.first_line, _NO_TABLE))
    try:
        if extra := _first_player_too_many(sheet.entries):
            raise SheetError(extra.line, PLAYERS_IN_SHEET.refusal)
        outcome = sure_outcome(sheet.entries, options.decimal_comma)
    except SheetError as error:
        problems.append(error.problem)
    else:
        nights = Nights(source.file, sheet.title, sheet.tables, outcome.results, options)
        yield from nights.movements()
        problems += outcome.problems + nights.problems
    yield from (Unreadable(source.file, problem.line, problem.message) for problem in sorted(problems))


def remark_on(source: Source) -> str | None:
    """Says which rows were taken for no player's results, or look like none."""
    sheet = _sheet_of(source)
    if _first_player_too_many(sheet.entries):
        return None
    return "; ".join(_remarks(sheet, source)) or None


def _remarks(sheet: _Sheet, source: Source) -> Iterator[str]:
    for table in sheet.league_tables:
        yield f"passed over line {table.header.number}'s table as a league table (date it if it is a night)"
    outcome = outcomes_of(sheet.entries)[0]
    if sheet.tables and not outcome.results and not outcome.problems:
        yield "it has the titles of a results sheet, but no results"
    if outcome.passed_over:
        names = listed(map(quoted, outcome.passed_over[:_NAMES_LISTED]))
        yield f"passed over {names} as no player's result (rename any that is a player)"
    if last := surplus_last_row(outcome.results):
        yield (
            f"the night would add up without {quoted(last.player)} on line {last.line} "
            "(if that is no player, put a row “Expenses” above it)"
        )
    if outcome.results and outcome.results[-1].line == source.last_line and outcome.balances[-1].gap:
        yield f"line {source.last_line} has no line end and its night does not add up (was the file cut off?)"


def _first_player_too_many(entries: list[Entry]) -> Entry | None:
    names = set()
    for entry in entries:
        names.add(entry.player)
        if len(names) > PLAYERS_IN_SHEET.most:
            return entry
    return None


@lru_cache(1)  # A sheet is remarked on and then read.
def _sheet_of(source: Source) -> _Sheet:
    return _parse(source, _separator_of(source.text) or ",")


def _parse(source: Source, separator: str) -> _Sheet:
    rows, problems = _split(source, separator)
    lines = []
    for row in rows:
        if any(row.cells[COLUMNS.most :]):
            problems = [Problem(row.number, COLUMNS.refusal)]
            break
        if any(len(cell) > LINE_LENGTH.most for cell in row.cells):
            problems = [Problem(row.number, LINE_LENGTH.refusal)]
            break
        lines.append(Line(row.number, [tidy(cell) for cell in row.cells[: COLUMNS.most]]))
    title, tables = find_tables(lines)
    leagues = league_tables(tables)
    return _Sheet(title, [table for table in tables if table not in leagues], leagues, problems)


def _split(source: Source, separator: str) -> tuple[list[Line], list[Problem]]:
    if separator == _SPACES:
        return split_on_spaces(source)
    rows, cut = split_rows(source, separator)
    return [Line(*row) for row in rows], [Problem(cut.line, cut.message)] if cut else []


def _separator_of(text: str) -> str | None:
    """The one with which the text begins as a table of poker results."""
    head = Source("", "\n".join(text[:_TEXT_SAMPLED].split("\n")[:_LINES_SAMPLED]))
    for separator in separators_in(head.text):
        sheet = _parse(head, separator)
        if any(_is_about_poker(sheet.title, table) for table in sheet.tables):
            return separator
    return _SPACES if _is_spaced_table(head) else None


def _is_spaced_table(head: Source) -> bool:
    """Any text has spaces, so titles prove nothing: a good part of it must be results that roughly cancel."""
    sheet = _parse(head, _SPACES)
    outcome = outcomes_of(sheet.entries)[0]
    fewest = max(2, len(sheet.problems), sum(map(bool, head.text.split("\n"))) // 4)
    if len(outcome.results) < fewest or outcome.imbalance > _MOST_IMBALANCE:
        return False
    return any(_is_about_poker(sheet.title, table) for table in sheet.tables)


def _is_about_poker(title: str, table: Table) -> bool:
    """Either its words say so, or it has winners and losers as a poker game does."""
    header = table.header
    if any(titles.issubset(header.cells) for titles in _OWN_REPORT_TITLES):
        return False
    if not table.by_columns and any(
        speaks_of_poker(cell) and role_of(cell) in MONEY for cell in header.cells
    ):
        return True
    outcome = outcomes_of(table.entries)[0]
    if len(outcome.results) <= len(outcome.problems):
        return False
    titles, roles = header.text.casefold(), set(map(role_of, header.cells))
    lists_buy_ins = {Role.KIND, Role.PLAYER} <= roles and any(Role.BUY_IN in e.cells for e in table.entries)
    if lists_buy_ins or speaks_of_poker(f"{title} {titles}"):
        return True
    if "player" in titles and re.search(r"\b(net|profit)\b", titles):
        return True
    losers = sum(result.net < 0 for result in outcome.results)
    if {Role.NET, Role.PLAYER} <= roles and 0.25 <= losers / len(outcome.results) < 1:
        return True
    imbalances = [balance.gap / balance.moved for balance in outcome.balances if balance.moved]
    return bool(imbalances) and median_low(imbalances) <= (0.25 if table.by_columns else _MOST_IMBALANCE)
