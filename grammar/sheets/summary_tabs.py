"""Finds the tabs of a workbook that only sum up the others, and would count their money twice."""

import re
from collections import Counter

from msgspec import Struct

from floorcall.grammar.sheets.dates import date_within
from floorcall.grammar.sheets.nights import book_and_tab
from floorcall.grammar.sheets.sheet import results_of
from floorcall.grammar.sheets.words import is_summary, night_name_in
from floorcall.grammar.source import Source

_ONE_SEASON = re.compile(r"season\W*\d.*", re.IGNORECASE)


class _Tab(Struct, frozen=True):
    file: str
    name: str
    nets: dict[str, int]
    dates: set[str]
    parts: int
    """How many amounts it has: a measure of its detail."""


def summary_tabs(sheets: list[Source]) -> set[str]:
    """Their ``Source.file``. One tab at least is always left."""
    if len(sheets) < 2:
        return set()
    tabs = [_tab(sheet) for sheet in sheets]
    kept = [
        tab for tab in tabs if tab.dates or not is_summary(tab.name) or _ONE_SEASON.fullmatch(tab.name)
    ] or tabs
    # Of two tabs that repeat each other, the one with less detail goes, or else the later one.
    for tab in sorted(kept, key=lambda tab: (bool(tab.dates), tab.parts, -tabs.index(tab))):
        if _repeats(tab, [other for other in kept if other is not tab]):
            kept.remove(tab)
    return {tab.file for tab in tabs if tab not in kept}


def _tab(sheet: Source) -> _Tab:
    results = results_of(sheet)
    nets: Counter[str] = Counter()
    for result in results:
        nets[result.player.casefold()] += result.net
    dates = {result.night.without_time.date for result in results} - {""}
    parts = sum(len(result.parts) for result in results)
    return _Tab(sheet.file, book_and_tab(sheet.file)[1], _without_zeros(nets), dates, parts)


def _repeats(tab: _Tab, others: list[_Tab]) -> bool:
    names_night = date_within(tab.name) or night_name_in(tab.name)
    if names_night or not tab.nets or not tab.dates <= {date for other in others for date in other.dates}:
        return False
    # Another league table among the others must not be added in.
    nets: Counter[str] = Counter()
    for other in [other for other in others if other.nets != tab.nets] or others[:1]:
        nets.update(other.nets)
    return _without_zeros(nets) == tab.nets


def _without_zeros(nets: Counter[str]) -> dict[str, int]:
    return {player: net for player, net in nets.items() if net}
