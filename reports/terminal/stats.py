"""Each report of ``floorcall stats``: its query, and how it looks in a terminal."""

from collections.abc import Callable
from typing import NamedTuple

import polars as pl

from floorcall.analytics.dataset import Dataset
from floorcall.analytics.filters import Filters
from floorcall.analytics.search import biggest_pots
from floorcall.analytics.stats import draw, luck, standings, style, winnings
from floorcall.analytics.stats.intervals import FEWEST_HANDS
from floorcall.model.money import CHIPS, UNIT
from floorcall.model.text import counted
from floorcall.reports.terminal.columns import (
    GAME,
    HANDS,
    PLAYER,
    SESSION,
    STAKES,
    Column,
    Row,
    figure,
    money,
    note,
    number,
    result,
    show,
    words,
)
from floorcall.reports.terminal.output import messages, plain
from floorcall.reports.terminal.questions import warn_of_questions

_NET = result("Net", "net")
_WIN_RATE = number("bb/100", "bb_per_100", "{:+,.1f}")
_FIRST_ROUND = ("vpip", "pfr", "three_bet", "fold_to_three_bet", "steal", "fold_to_steal")


class _Report(NamedTuple):
    query: Callable[[Dataset, Filters], pl.DataFrame]
    show: Callable[[pl.DataFrame, int], None]
    quick_query: Callable[[Dataset, Filters, int], pl.DataFrame] | None = None
    """Works out no more than a screen of so many rows needs."""
    internal: tuple[str, ...] = ()
    """The query's columns that serve the screen or the dashboard alone."""


def full_report(name: str, dataset: Dataset, filters: Filters) -> pl.DataFrame:
    """For JSON and files, whose fields are kept from release to release."""
    report = _REPORTS[name]
    return report.query(dataset, filters).drop(report.internal)


def print_report(name: str, dataset: Dataset, filters: Filters, top: int) -> None:
    report = _REPORTS[name]
    if filters.picks_hands and name in ("players", "sessions"):
        messages.print("These filters pick out hands, so buy-ins, cash-outs and time charges do not count.")
    rows = report.quick_query(dataset, filters, top) if report.quick_query else report.query(dataset, filters)
    if rows.is_empty():
        messages.print(f"Nothing fits the {name} report and the filters given.")
    else:
        report.show(rows, top)


def warn_of_doubts(dataset: Dataset, filters: Filters) -> None:
    """The totals take each session as it stands, so say where that may be wrong."""
    warn_of_questions(dataset.sessions.questions)
    if found := [night for night in dataset.nights(filters) if night.gap]:
        latest = found[-1].session.name
        where = latest if len(found) == 1 else f"{counted(len(found), 'session')}, most recently {latest}"
        messages.print(plain("warning", "bold yellow") + plain(f": the money does not add up in {where}."))
        messages.print(plain(f"  To see why: floorcall sessions {latest}"))


def _league(dataset: Dataset, filters: Filters, top: int) -> pl.DataFrame:
    """Without style, and with the pace only of those near enough to either end to be shown."""
    rows = standings.standings(dataset, filters)
    if top and rows.height > 2 * top:
        currencies = rows.group_by("currency")
        filters = filters.but(players=(*currencies.head(top)["player"], *currencies.tail(top)["player"]))
    pace = standings.pace(dataset, filters)
    return rows.join(pace, on=["player", "currency"], how="left", maintain_order="left")


def _show_league(rows: pl.DataFrame, top: int) -> None:
    has_hands, has_balances = rows["hands"].sum() > 0, (rows["balance"] != rows["net"]).any()
    columns = [PLAYER, number("Sessions", "sessions")]
    if has_hands:
        columns.append(HANDS)
    columns.append(_NET)
    if has_balances:
        columns.append(result("Balance", "balance"))
    columns += [result("Per session", "per_session"), result("Per hour", "per_hour")]
    show("Results", rows, columns, top, ends=True)

    if has_balances:
        note("Net is as paid at the table. Balance adds accepted rulings, and time charges paid apart.")
    if rows["per_hour"].count() and (rows["timed_sessions"] < rows["sessions"]).any():
        note("Per hour covers only the sessions with times of day, so it can point the other way from Net.")
    if rows.filter(pl.col("currency") == CHIPS, pl.col("sessions") > 1).height:
        note("Chips are added up as if all were worth the same. `floorcall chips` sets a value.")
    if not has_hands:
        note("These results come from buy-ins and cash-outs. Win rates and style need hands.")
        return
    if ((rows["net"] - rows["net_in_hands"]).abs() >= UNIT).any():  # Less may be the rounding of chips.
        note("Where buy-ins and cash-outs are recorded, the net comes from them. Win rates come from hands.")
    _show_win_rates(rows.drop_nulls("bb_per_100"), top)
    note("For more, add --report style, luck or rivals; --help lists the rest.")


def _show_win_rates(rows: pl.DataFrame, top: int) -> None:
    def interval(row: Row) -> str:
        low, high = row["interval_low"], row["interval_high"]
        return "" if low is None else f"{low:+,.0f} to {high:+,.0f}"

    def outlook(row: Row) -> str:
        needed = row["hands_needed"]
        return f"too early: needs {needed:,} hands" if needed else str(row["outlook"])

    if rows.is_empty():
        return
    columns = PLAYER, HANDS, _WIN_RATE, figure("95% interval", interval), words("Outlook", outlook)
    show("Is it skill?", rows.sort("hands", descending=True, maintain_order=True), columns, top)
    meanings = ["bb/100 is big blinds (in ante games, small bets) won per 100 hands."]
    if rows["interval_low"].count():
        meanings.append("While the interval takes in zero, luck alone could explain the result.")
    if rows["interval_low"].null_count():
        meanings.append(f"Under {FEWEST_HANDS} hands there is no interval.")
    if rows["hands_needed"].count():
        meanings.append("“Needs” is about how many hands it would take in all to tell, if the rate held.")
    note(" ".join(meanings))


def _show_style(rows: pl.DataFrame, top: int) -> None:
    later = [name for name in style.FIGURES if name not in _FIRST_ROUND]
    for title, names in (("The first round", _FIRST_ROUND), ("After the first round", later)):
        columns = [
            number(style.FIGURES[name][0], name, "{:.1f}" if name == "aggression_factor" else "{:.0f}%")
            for name in names
        ]
        show(title, rows, (PLAYER, HANDS, *columns), top)
        note("\n".join(": ".join(style.FIGURES[name]) for name in names))


def _show_luck(rows: pl.DataFrame, top: int) -> None:
    scope = "all-ins in hold'em and Omaha with board cards to come and every hand shown"
    if not rows["all_ins"].sum():
        messages.print(f"There are no {scope}.")
        return
    amounts = result("Net in hands", "net_in_hands"), result("Luck", "luck"), result("Adjusted", "adjusted")
    columns = PLAYER, number("All-ins", "all_ins"), *amounts
    show("Luck when all in", rows.filter(pl.col("all_ins") > 0), columns, top, ends=True)
    note(
        "Adjusted is the net had each all-in paid its odds. "
        f"It covers up to {luck.LARGEST_ALL_INS} of the largest {scope}."
    )


def _show_rivals(rows: pl.DataFrame, top: int) -> None:
    """Among several players, each pair is shown once, from its winner's side."""
    of_one_player = rows["player"].n_unique() == 1
    if not of_one_player:
        rows = rows.filter(pl.col("net") >= 0).sort("net", descending=True, maintain_order=True)
    columns = PLAYER, words("Opponent", "opponent"), money("Won", "won"), money("Lost", "lost"), _NET
    show("Who wins from whom", rows, columns, top, ends=of_one_player)


def _table(title: str, *columns: Column, ends: bool = False) -> Callable[[pl.DataFrame, int], None]:
    return lambda rows, top: show(title, rows, columns, top, ends=ends)


def _results_by(by: standings.Breakdown, column: Column) -> _Report:
    return _Report(
        lambda dataset, filters: standings.results_by(dataset, by, filters),
        _table(f"Results by {by}", PLAYER, column, HANDS, _NET, money("Rake paid", "rake_paid"), _WIN_RATE),
    )


def _out_of(heading: str, name: str) -> Column:
    def cell(row: Row) -> str:
        return "" if row[name] is None else f"{row[name]:.0f}% of {row[f'{name}_chances']:,}"

    return figure(heading, cell)


_REPORTS = {
    "players": _Report(standings.player_stats, _show_league, quick_query=_league),
    "style": _Report(style.style, _show_style),
    "luck": _Report(luck.luck, _show_luck),
    "sessions": _Report(
        standings.results_by_session,
        _table(
            "Results by session", SESSION, PLAYER, HANDS, _NET, result("So far", "running_net"), ends=True
        ),
        internal=("running_before_rake",),
    ),
    "games": _results_by("game", GAME),
    "stakes": _results_by("stakes", STAKES),
    "positions": _results_by("position", words("Position", "position")),
    "rivals": _Report(winnings.rivals, _show_rivals),
    "downswings": _Report(
        winnings.downswings, _table("Worst downswings", PLAYER, money("Fall from a high", "downswing"), HANDS)
    ),
    "pots": _Report(
        biggest_pots,
        _table(
            "Biggest pots",
            SESSION,
            words("Hand", "number"),
            GAME,
            words("Won by", lambda row: ", ".join(row["winners"])),
            money("Pot", "pot"),
        ),
        quick_query=lambda dataset, filters, top: biggest_pots(dataset, filters, limit=top or None),
        internal=("time", "verdict", "dealt_in", "rules"),
    ),
    "draw": _Report(
        draw.draw_habits,
        _table(
            "Draw habits",
            PLAYER,
            HANDS,
            *(_out_of(label, name) for name, (label, _) in draw.FIGURES.items()),
            number("Cards drawn", "cards_drawn", "{:.1f}"),
        ),
    ),
    "opens": _Report(
        draw.opens_by_position,
        _table(
            "Opens in draw games",
            PLAYER,
            number("Seats left of the dealer", "turn"),
            _out_of("Opens", "opened"),
        ),
    ),
    "cards-drawn": _Report(
        draw.results_by_draw,
        _table(
            "Results by cards drawn",
            PLAYER,
            number("Drew", "drew"),
            HANDS,
            number("Won", "won", "{:.0f}%"),
            _NET,
            result("Per hand", "per_hand"),
        ),
        internal=("won",),
    ),
    "passed-out": _Report(
        draw.passed_out_deals,
        _table(
            "Passed-out deals",
            GAME,
            number("Players", "dealt_in"),
            HANDS,
            number("Passed out", "passed_out", "{:.0f}%"),
        ),
    ),
}
