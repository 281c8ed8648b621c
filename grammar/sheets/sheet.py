"""Reads a sheet of results into buy-ins, cash-outs and nets."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import date, datetime, time
from statistics import median

from floorcall.grammar.limits import COLUMNS, LINE_LENGTH
from floorcall.grammar.shapes import LineError
from floorcall.grammar.sheets.amounts import currency_in
from floorcall.grammar.sheets.dates import date_within
from floorcall.grammar.sheets.dating import Calendar
from floorcall.grammar.sheets.delimited import separators_in, split_rows
from floorcall.grammar.sheets.keys import digest
from floorcall.grammar.sheets.layouts import find_tables
from floorcall.grammar.sheets.readings import AmbiguousError, outcomes_of, settled
from floorcall.grammar.sheets.results import Result
from floorcall.grammar.sheets.tables import Entry, Line, Night, Table, tidy
from floorcall.grammar.sheets.words import MONEY, Role, is_summary, night_name_in, role_of, speaks_of_poker
from floorcall.grammar.source import ReadOptions, Source
from floorcall.model.money import CHIPS, Currency
from floorcall.model.records import Movement, MovementKind, Record, Session, Unreadable
from floorcall.model.text import counted, listed

NAME = "sheet"
TAB_MARK = "#"
"""Stands between a workbook's name and a tab's in ``Source.file``."""
UNNAMED_TAB = re.compile(r"(sheet|tabelle|feuil|hoja|foglio|blad|planilha) ?\d*", re.IGNORECASE)

_LINES_SAMPLED = 200
_DOLLARS = frozenset({"CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "ARS", "CLP", "COP", "TWD"})
_NO_TABLE = (
    "found no table of results, expected titles such as Player, Buy-in and Cash-out, or a column a player"
)


def is_sheet(head: str) -> bool:
    return _separator_of(head) is not None


def results_in(head: str) -> int:
    """How many results the text holds, if it is read as a sheet."""
    separator = _separator_of(head)
    tables = find_tables(_lines_of(Source("", head), separator)[0])[1] if separator else []
    return sum(len(outcomes_of(table.entries, None)[0].results) for table in tables)


def has_dates(source: Source) -> bool:
    lines, _ = _lines_of(source, _separator_of(source.text) or ",")
    return any(entry.night.date for table in find_tables(lines)[1] for entry in table.entries)


def read_sheet(source: Source, options: ReadOptions) -> Iterator[Record]:
    lines, cut = _lines_of(source, _separator_of(source.text) or ",")
    title, tables = find_tables(lines)
    sheet = _Sheet(source.file, title, tables, options)
    problems = sheet.problems or ([] if tables else [(source.first_line, _NO_TABLE)])
    yield from sheet.movements
    yield from (Unreadable(source.file, line, message) for line, message in sorted(problems))
    if cut:
        yield cut


def _lines_of(source: Source, separator: str) -> tuple[list[Line], Unreadable | None]:
    rows, cut = split_rows(source, separator)
    lines: list[Line] = []
    for number, cells in rows:
        if any(cells[COLUMNS.most :]):
            return lines, Unreadable(source.file, number, COLUMNS.refusal)
        if any(len(cell) > LINE_LENGTH.most for cell in cells):
            return lines, Unreadable(source.file, number, LINE_LENGTH.refusal)
        lines.append(Line(number, [tidy(cell) for cell in cells[: COLUMNS.most]]))
    return lines, cut


def _separator_of(text: str) -> str | None:
    """The one with which the text begins as a table of poker results."""
    head = Source("", "\n".join(text[:65_536].split("\n")[:_LINES_SAMPLED]))
    for separator in separators_in(head.text):
        title, tables = find_tables(_lines_of(head, separator)[0])
        if any(_is_about_poker(title, table) for table in tables):
            return separator
    return None


def _is_about_poker(title: str, table: Table) -> bool:
    """Either its words say so, or it has winners and losers as a poker game does."""
    roles = {role_of(cell) for cell in table.header.cells}
    if not table.by_columns and any(speaks_of_poker(c) and role_of(c) in MONEY for c in table.header.cells):
        return True
    outcome = outcomes_of(table.entries, None)[0]
    if len(outcome.results) <= len(outcome.problems):
        return False
    titles = table.header.text.casefold()
    pays_in = any(Role.BUY_IN in entry.cells for entry in table.entries)
    if speaks_of_poker(f"{title} {titles}") or (pays_in and Role.KIND in roles and Role.PLAYER in roles):
        return True
    if "player" in titles and re.search(r"\b(net|profit)\b", titles):
        return True
    losers = sum(result.net < 0 for result in outcome.results)
    if Role.NET in roles and Role.PLAYER in roles and 0.25 <= losers / len(outcome.results) < 1:
        return True
    shares = [gap / moved for gap, moved in outcome.gaps if moved]
    return bool(shares) and median(shares) <= (0.25 if table.by_columns else 0.4)


class _Sheet:
    def __init__(self, file: str, title: str, tables: list[Table], options: ReadOptions) -> None:
        self.movements: list[Movement] = []
        self.problems = [problem for table in tables for problem in table.problems]
        self._file, self._title, self._options = file, title, options
        book, mark, tab = re.split(r"[/\\]", file)[-1].rpartition(TAB_MARK)
        book, self._tab = (book, tab) if mark and ".xls" in book.lower() else (book + mark + tab, "")

        entries = [entry for table in tables for entry in table.entries]
        self._signs: dict[Night, set[Currency]] = {}
        for entry in entries:
            self._signs.setdefault(entry.night, set()).update(_currencies_of(entry))
        everywhere = set().union(*self._signs.values())
        titled = currency_in(" ".join(table.header.text for table in tables)) or currency_in(title)
        self._usual_currency = titled or (everywhere.pop() if len(everywhere) == 1 else None)
        self._mixed = len(everywhere) > 1
        self._calendar = Calendar({entry.night.date for entry in entries}, [title, self._tab, book], options)
        try:
            outcome = settled(entries, options.decimal_comma)
        except AmbiguousError as error:
            self.problems.append((error.line, str(error)))
            return
        self.problems += outcome.problems
        self._add_nights(outcome.results)

    def _add_nights(self, results: list[Result]) -> None:
        nights: dict[tuple[date | None, str, int, Currency], list[Result]] = {}
        refused: dict[str, list[tuple[int, str]]] = {}
        for result in results:
            night = result.night
            try:
                marks = (
                    self._calendar.date_of(night.date),
                    night.label,
                    night.repeat,
                    self._currency_of(night),
                )
            except LineError as error:
                refused.setdefault(str(error).rpartition("; ")[2], []).append((result.line, str(error)))
            else:
                nights.setdefault(marks, []).append(result)
        for (line, message), *rest in refused.values():  # One message for each remedy.
            more = len({other for other, _ in rest} - {line})
            self.problems.append(
                (line, f"{message} (also for {counted(more, 'more row')})" if more else message)
            )
        for (day, label, repeat, currency), night_results in nights.items():
            self._add_night(day, label, repeat, currency, night_results)

    def _currency_of(self, night: Night) -> Currency:
        signs, given = self._signs[night], self._options.currency
        if len(signs) > 1:
            raise LineError(f"one night mixes {listed(sorted(signs))}; write all its amounts in one currency")
        if not signs and self._mixed and not (self._usual_currency or given):
            raise LineError("other nights name several currencies, and this one none; give --currency")
        written = next(iter(signs), self._usual_currency)
        return (
            given if given and (not written or (written == "USD" and given in _DOLLARS)) else written or CHIPS
        )

    def _add_night(
        self, day: date | None, label: str, repeat: int, currency: Currency, results: list[Result]
    ) -> None:
        # "ana" and "Ana" on one night are one person, and "Ana" twice has played twice.
        nets: Counter[str] = Counter()
        for result in results:
            nets[result.player.casefold()] += result.net
        contents = digest(*sorted(nets.items()))
        tab = "" if UNNAMED_TAB.fullmatch(self._tab) or is_summary(self._tab) else self._tab
        which = (label.casefold(), night_name_in(tab) if date_within(tab) else tab, repeat)
        key = f"{NAME}:{day}:{digest(*which)}" if day else f"{NAME}:undated:{digest(*which, contents)}"
        session = Session(key, label or _without_date(self._title) or _without_date(tab) or "Results")

        rake = sum(result.rake for result in results)
        if rake and rake == -sum(nets.values()):
            results.append(Result(results[0].line, results[0].night, "Rake", [(MovementKind.RAKE, rake)]))
        seen: Counter[str] = Counter()
        for result in results:
            for kind, amount in result.parts:
                identity = digest(key, contents, currency, result.player.casefold(), kind, amount)
                seen[identity] += 1
                self.movements.append(
                    Movement(
                        id=f"{NAME}:{identity}:{seen[identity]}",
                        file=self._file,
                        line=result.line,
                        format=NAME,
                        session=session,
                        kind=kind,
                        player=result.player,
                        amount=amount,
                        currency=currency,
                        time=datetime.combine(day, time()) if day else None,
                    )
                )


def _currencies_of(entry: Entry) -> set[Currency]:
    cells = (
        cell
        for role, cells in entry.cells.items()
        if role in MONEY or role is Role.CURRENCY
        for cell in cells
    )
    return set(filter(None, map(currency_in, cells)))


def _without_date(title: str) -> str:
    dated = date_within(title)
    words = (title.replace(dated.text, "") if dated else title).strip(" ,:;-–—()")
    return "" if role_of(words) else words[:80]
