"""Groups a sheet's results into nights, gives each its date, currency and session, and writes movements."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time

from msgspec import Struct

from floorcall.grammar.errors import LineError
from floorcall.grammar.keys import digest
from floorcall.grammar.limits import PLAYERS_IN_SESSION
from floorcall.grammar.sheets.amounts import currency_in
from floorcall.grammar.sheets.dates import date_within
from floorcall.grammar.sheets.dating import Calendar
from floorcall.grammar.sheets.results import MoneyLine, Result
from floorcall.grammar.sheets.tables import NightMark, Problem, Table
from floorcall.grammar.sheets.words import MONEY, Role, is_summary, night_name_in, role_of
from floorcall.grammar.source import ReadOptions
from floorcall.model.money import CHIPS, Currency
from floorcall.model.records import Movement, MovementKind, Session
from floorcall.model.text import counted, listed

FORMAT = "sheet"
TAB_MARK = "#"
"""Stands between a workbook's name and a tab's in ``Source.file``."""
UNNAMED_TAB = re.compile(r"(sheet|tabelle|feuil|hoja|foglio|blad|planilha) ?\d*", re.IGNORECASE)

_DOLLARS = frozenset({"CAD", "AUD", "NZD", "SGD", "HKD", "MXN", "ARS", "CLP", "COP", "TWD"})
_LONGEST_TITLE = 80


class _DatedNight(Struct, frozen=True):
    day: date | None
    label: str
    repeat: int
    currency: Currency


class Nights:
    """``problems`` holds the results that could be given no night."""

    def __init__(
        self, file: str, title: str, tables: list[Table], results: list[Result], options: ReadOptions
    ) -> None:
        self._file, self._title = file, title
        book, self._tab = book_and_tab(file)
        calendar = Calendar({result.night.date for result in results}, title, [self._tab, book], options)
        currencies = _Currencies(title, tables, options.currency)
        self._results: dict[_DatedNight, list[Result]] = defaultdict(list)
        problems = []
        for result in results:
            night = result.night
            try:
                dated = _DatedNight(
                    calendar.date_of(night.date), night.label, night.repeat, currencies.of(night)
                )
            except LineError as error:
                problems.append(Problem(result.line, str(error)))
            else:
                self._results[dated].append(result)
        self.problems = _one_for_each_remedy(problems)
        for dated, tonight in list(self._results.items()):
            if len({result.player for result in tonight}) > PLAYERS_IN_SESSION.most:
                self.problems.append(Problem(tonight[0].line, PLAYERS_IN_SESSION.refusal))
                del self._results[dated]

    def movements(self) -> Iterator[Movement]:
        for night, results in self._results.items():
            yield from self._movements_of(night, results)

    def _movements_of(self, night: _DatedNight, results: list[Result]) -> Iterator[Movement]:
        # "ana" and "Ana" on one night are one person, and "Ana" twice has played twice.
        nets: Counter[str] = Counter()
        for result in results:
            nets[result.player.casefold()] += result.net
        contents = digest(*sorted(nets.items()))
        session = self._session(night, contents)
        seen: Counter[str] = Counter()
        for result, (kind, amount) in _parts_of(results):
            identity = digest(session.key, contents, night.currency, result.player.casefold(), kind, amount)
            seen[identity] += 1
            yield Movement(
                id=f"{FORMAT}:{identity}:{seen[identity]}",
                file=self._file,
                line=result.line,
                format=FORMAT,
                session=session,
                kind=kind,
                player=result.player,
                amount=amount,
                currency=night.currency,
                time=datetime.combine(night.day, time()) if night.day else None,
            )

    def _session(self, night: _DatedNight, contents: str) -> Session:
        """A dated night keeps its key when it is corrected. Undated ones differ only by their contents."""
        tab = "" if UNNAMED_TAB.fullmatch(self._tab) or is_summary(self._tab) else self._tab
        which = (night.label.casefold(), night_name_in(tab) if date_within(tab) else tab, night.repeat)
        key = f"{night.day}:{digest(*which)}" if night.day else f"undated:{digest(*which, contents)}"
        title = night.label or _without_date(self._title) or _without_date(tab) or "Results"
        return Session(f"{FORMAT}:{key}", title)


class _Currencies:
    """The currency of each night: as its cells write it, or else as the sheet's titles or other nights do."""

    def __init__(self, title: str, tables: list[Table], given: Currency | None) -> None:
        self._given = given
        self._written: dict[NightMark, set[Currency]] = defaultdict(set)
        for table in tables:
            for entry in table.entries:
                cells = entry.cells_of(MONEY | {Role.CURRENCY})
                self._written[entry.night].update(filter(None, map(currency_in, cells)))
        everywhere = set().union(*self._written.values())
        self._is_mixed = len(everywhere) > 1
        titled = currency_in(" ".join(table.header.text for table in tables)) or currency_in(title)
        self._usual = titled or (None if self._is_mixed else next(iter(everywhere), None))

    def of(self, night: NightMark) -> Currency:
        """Raises LineError."""
        written = self._written[night]
        if len(written) > 1:
            raise LineError(
                f"one night mixes {listed(sorted(written))}; write all its amounts in one currency"
            )
        currency = next(iter(written), self._usual)
        if currency is None and self._is_mixed and not self._given:
            raise LineError("other nights name several currencies, and this one none; give --currency")
        if self._given in _DOLLARS and currency == "USD":
            currency = None
        return currency or self._given or CHIPS


def _parts_of(results: list[Result]) -> Iterator[tuple[Result, MoneyLine]]:
    is_over = any(part.kind is not MovementKind.BUY_IN for result in results for part in result.parts)
    for result in results:
        yield from ((result, part) for part in result.parts)
        # Once others have cashed out, a blank is how most people write that nothing was left.
        if result.cash_out_is_blank and is_over:
            yield result, MoneyLine(MovementKind.CASH_OUT, 0)
    rake = sum(result.rake for result in results)
    if rake and rake == -sum(result.net for result in results):
        yield Result(results[0].line, results[0].night, "Rake", []), MoneyLine(MovementKind.RAKE, rake)


def _one_for_each_remedy(problems: list[Problem]) -> list[Problem]:
    by_remedy = defaultdict(list)
    for problem in problems:
        by_remedy[problem.message.rpartition("; ")[2]].append(problem)
    summed_up = []
    for first, *rest in by_remedy.values():
        more = len({problem.line for problem in rest} - {first.line})
        also = f" (also for {counted(more, 'more row')})" if more else ""
        summed_up.append(Problem(first.line, first.message + also))
    return summed_up


def book_and_tab(file: str) -> tuple[str, str]:
    name = re.split(r"[/\\]", file)[-1]
    found = re.fullmatch(rf"(.*\.xls\w?){TAB_MARK}(.*)", name, re.IGNORECASE)
    return (found[1], found[2]) if found else (name, "")


def _without_date(title: str) -> str:
    dated = date_within(title)
    words = (title.replace(dated.text, "") if dated else title).strip(" ,:;-–—()")
    return "" if role_of(words) else words[:_LONGEST_TITLE]
