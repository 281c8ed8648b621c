"""Tells players from the expenses, notes and checks that a sheet lists among them, by what adds up."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping
from itertools import combinations
from typing import TypeAlias, TypeVar

from floorcall.grammar.sheets.results import Result
from floorcall.grammar.sheets.words import is_discrepancy, is_expense, is_payment, is_summary

Nets: TypeAlias = Counter[Hashable]
"""A sum of money for each night."""
Candidate = TypeVar("Candidate")

_MOST_CANDIDATES = 6


def best_additions(nets: Nets, candidates: Mapping[Candidate, Nets]) -> tuple[Candidate, ...]:
    """The fewest candidates with which the nights come closest to adding up."""

    def gap(chosen: tuple[Candidate, ...]) -> int:
        together = nets.copy()
        for candidate in chosen:
            together.update(candidates[candidate])
        return sum(map(abs, together.values()))

    tried = list(candidates)[:_MOST_CANDIDATES]
    return min((chosen for size in range(len(tried) + 1) for chosen in combinations(tried, size)), key=gap)


def may_be_no_player(name: str) -> bool:
    """``Pizza``, ``Total out`` or ``Bo pays Ana``, but also the nicknames ``Beer`` and ``Average Joe``."""
    return is_summary(name) or is_expense(name) or is_payment(name) or is_discrepancy(name)


def non_players(names: set[str], results: list[Result]) -> set[str]:
    """Of all the names in a sheet, some of which may have no readable result."""
    nets = _nets_by_name(results)
    doubtful = set(filter(may_be_no_player, names))
    # A row for the discrepancy always makes the night add up, and would hide that it does not.
    candidates = [
        name
        for name in sorted(doubtful, key=lambda name: (is_payment(name), name))
        if not is_discrepancy(name)
    ]
    needed = set(best_additions(_summed(nets, names - doubtful), {name: nets[name] for name in candidates}))
    gaps = _summed(nets, names - doubtful | needed)
    players = names - doubtful | {name for name in needed if _mostly_add_up(nets[name], gaps)}

    gaps = _summed(nets, players)
    surplus = {name for name in players if len(nets[name]) > 1 and _is_the_gap(nets[name], gaps)}
    if len(surplus) == 1 and len(players) > 2:
        players -= surplus
    return names - players


def surplus_last_row(results: list[Result]) -> Result | None:
    """One night is too little to leave out a name that might be a player's, but enough to ask."""
    if len(results) < 3:
        return None
    last = results[-1]
    gap = sum(result.net for result in results if result.night.without_time == last.night.without_time)
    return last if gap and gap == last.net else None


def _mostly_add_up(nights: Nets, gaps: Nets) -> bool:
    return 2 * sum(not gaps[night] for night in nights) >= len(nights)


def _is_the_gap(nets: Nets, gaps: Nets) -> bool:
    return all(net and net == gaps[night] for night, net in nets.items())


def _nets_by_name(results: list[Result]) -> defaultdict[str, Nets]:
    nets: defaultdict[str, Nets] = defaultdict(Counter)
    for result in results:
        nets[result.player][result.night.without_time] += result.net
    return nets


def _summed(nets: Mapping[str, Nets], names: set[str]) -> Nets:
    total: Nets = Counter()
    for name in names:
        total.update(nets[name])
    return total
