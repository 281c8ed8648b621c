"""floorcall stats"""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from floorcall.analytics.filters import Filters
from floorcall.cli import figures
from floorcall.cli.figures import (
    GAME,
    HANDS,
    PLAYER,
    STAKES,
    Column,
    money,
    note,
    number,
    result,
    show,
    words,
)
from floorcall.cli.filters import takes_filters
from floorcall.cli.options import JsonOption, StoreOption
from floorcall.cli.output import messages, print_json

if TYPE_CHECKING:
    import polars as pl

    from floorcall.analytics.dataset import Dataset

commands = typer.Typer()


class Report(StrEnum):
    PLAYERS = "players"
    STYLE = "style"
    LUCK = "luck"
    SESSIONS = "sessions"
    GAMES = "games"
    STAKES = "stakes"
    POSITIONS = "positions"
    RIVALS = "rivals"
    DOWNSWINGS = "downswings"
    POTS = "pots"
    DRAW = "draw"
    OPENS = "opens"
    DRAWS = "cards-drawn"
    PASSED_OUT = "passed-out"


_NET = result("Net", "net")
_WIN_RATE = number("bb/100", "bb_per_100", "{:+,.1f}")
_RESULTS = (HANDS, _NET, money("Rake paid", "rake_paid"), _WIN_RATE)


def _rate(heading: str, name: str) -> Column:
    return number(heading, name, "{:.0f}%")


def _out_of(heading: str, name: str) -> Column:
    def cell(row: figures.Row) -> str:
        return "" if row[name] is None else f"{row[name]:.0f}% of {row[f'{name}_chances']:,}"

    return Column(heading, cell)


_TABLES: dict[Report, tuple[str, tuple[Column, ...]]] = {
    Report.LUCK: (
        "Luck when all in",
        (
            PLAYER,
            number("All-ins", "all_ins"),
            result("Net in hands", "net"),
            result("Luck", "luck"),
            result("Adjusted", "adjusted"),
        ),
    ),
    Report.SESSIONS: (
        "Results by session",
        (words("Session", "session"), PLAYER, HANDS, _NET, result("So far", "running_net")),
    ),
    Report.GAMES: ("Results by game", (PLAYER, GAME, *_RESULTS)),
    Report.STAKES: ("Results by stakes", (PLAYER, STAKES, *_RESULTS)),
    Report.POSITIONS: ("Results by position", (PLAYER, words("Position", "position"), *_RESULTS)),
    Report.RIVALS: (
        "Who wins from whom",
        (PLAYER, words("Opponent", "opponent"), money("Won", "won"), money("Lost", "lost"), _NET),
    ),
    Report.DOWNSWINGS: ("Worst downswings", (PLAYER, money("Fall from a high", "downswing"), HANDS)),
    Report.POTS: (
        "Biggest pots",
        (
            *(words("Session", "session"), words("Hand", "number"), GAME),
            *(Column("Won by", lambda row: ", ".join(row["winners"]), is_number=False), money("Pot", "pot")),
        ),
    ),
    Report.DRAW: (
        "Draw habits",
        (
            *(PLAYER, HANDS, _out_of("Opens", "opened"), _out_of("Checks openers", "checked_openers")),
            *(_out_of("Stands pat", "pat"), number("Draws", "cards_drawn", "{:.1f}")),
        ),
    ),
    Report.OPENS: (
        "Opens in draw games",
        (PLAYER, number("Seats left of the dealer", "turn"), _out_of("Opens", "opened")),
    ),
    Report.DRAWS: (
        "Results by cards drawn",
        (PLAYER, number("Drew", "drew"), HANDS, _rate("Won", "won"), _NET, result("Per hand", "per_hand")),
    ),
    Report.PASSED_OUT: (
        "Passed-out deals",
        (GAME, number("Players", "dealt_in"), number("Deals", "deals"), _rate("Passed out", "passed_out")),
    ),
}


@commands.command()
@takes_filters
def stats(
    filters: Filters,
    report: Annotated[
        Report, typer.Option(metavar="NAME", help=f"One of: {', '.join(Report)}.")
    ] = Report.PLAYERS,
    top: figures.TopOption = figures.TOP,
    output: figures.OutputOption = None,
    as_json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Who is winning, whether it is skill, and how they play."""
    dataset, filters = figures.open_dataset(store, filters)
    rows = _query(report, dataset, filters, top, in_full=as_json or output is not None)
    if output:
        figures.write(rows, output)
    if as_json:
        print_json({report.value.replace("-", "_"): [_paired(row) for row in figures.json_rows(rows)]})
    elif not output and not dataset.is_empty:
        _print(report, _with_pace(rows, dataset, filters, top) if report is Report.PLAYERS else rows, top)


def _query(
    report: Report, dataset: "Dataset", filters: Filters, top: int, *, in_full: bool
) -> "pl.DataFrame":
    from floorcall.analytics import search
    from floorcall.analytics.stats import draw, luck, standings, style, winnings

    most = None if in_full else top or None
    queries = {
        Report.PLAYERS: standings.player_stats if in_full else standings.standings,
        Report.STYLE: style.style,
        Report.LUCK: luck.luck,
        Report.SESSIONS: standings.results_by_session,
        Report.GAMES: lambda dataset, filters: standings.results_by(dataset, "game", filters),
        Report.STAKES: lambda dataset, filters: standings.results_by(dataset, "stakes", filters),
        Report.POSITIONS: lambda dataset, filters: standings.results_by(dataset, "position", filters),
        Report.RIVALS: winnings.rivals,
        Report.DOWNSWINGS: winnings.downswings,
        Report.POTS: lambda dataset, filters: search.biggest_pots(dataset, filters, limit=most),
        Report.DRAW: draw.draw_habits,
        Report.OPENS: draw.opens_by_position,
        Report.DRAWS: draw.results_by_draw,
        Report.PASSED_OUT: draw.passed_out_deals,
    }
    return queries[report](dataset, filters)


def _with_pace(rows: "pl.DataFrame", dataset: "Dataset", filters: Filters, top: int) -> "pl.DataFrame":
    """Works it out only for those near enough to either end to be shown."""
    from floorcall.analytics.stats.standings import pace

    if top and rows.height > 2 * top:
        currencies = rows.group_by("currency")
        filters = filters.but(players=(*currencies.head(top)["player"], *currencies.tail(top)["player"]))
    return rows.join(pace(dataset, filters), on=["player", "currency"], how="left", maintain_order="left")


def _paired(row: dict[str, object]) -> dict[str, object]:
    """JSON can hold an interval's two ends together, as a table cannot."""
    if "interval_low" in row:
        ends = [row.pop("interval_low"), row.pop("interval_high")]
        row["interval"] = None if None in ends else ends
    return row


def _print(report: Report, rows: "pl.DataFrame", top: int) -> None:
    if rows.is_empty():
        messages.print(f"No hands fit the {report} report and the filters given.")
    elif report is Report.PLAYERS:
        _print_players(rows, top)
    elif report is Report.STYLE:
        _print_style(rows, top)
    elif report is Report.LUCK:
        _print_luck(rows, top)
    else:
        ends = report in (Report.SESSIONS, Report.RIVALS)
        if report is Report.RIVALS and rows["player"].n_unique() > 1:
            rows, ends = rows.filter(rows["net"] > 0).sort("net", descending=True, maintain_order=True), False
        title, columns = _TABLES[report]
        show(title, rows, columns, top, ends=ends)


def _print_players(rows: "pl.DataFrame", top: int) -> None:
    from floorcall.analytics.stats.intervals import FEWEST_HANDS

    per = result("Per session", "per_session"), result("Per hour", "per_hour")
    counts = (
        [number("Sessions", "sessions"), HANDS] if rows["hands"].sum() else [number("Sessions", "sessions")]
    )
    rulings = [result("Rulings", "owed")] if (rows["owed"] != 0).any() else []
    show("Results", rows, (PLAYER, *counts, _NET, *rulings, *per), top, ends=True)
    if rulings:
        note("Net is as the hands were paid. Rulings that you accepted move money on top of it.")
    if rows["per_hour"].count() and (rows["timed_sessions"] < rows["sessions"]).any():
        note("Per hour covers only the sessions with times of day, so it can point the other way from Net.")
    if not rows["hands"].sum():
        note("These results come from buy-ins and cash-outs. Win rates and style need hands.")
        return
    if (rows["net"] != rows["net_in_hands"]).any():
        note("Where buy-ins and cash-outs are recorded, the net comes from them. Win rates come from hands.")

    rated = rows.filter(rows["bb_per_100"].is_not_null()).sort("hands", descending=True, maintain_order=True)
    if rated.height:
        columns = (
            PLAYER,
            HANDS,
            _WIN_RATE,
            Column("95% interval", _interval),
            Column("Outlook", _outlook, False),
        )
        show("Is it skill?", rated, columns, top)
        note(
            "bb/100 is big blinds (in ante games, small bets) won per 100 hands. While the interval takes in "
            f"zero, luck alone could explain the result; under {FEWEST_HANDS} hands there is no interval. "
            "“Needs” is about how many it would take in all to tell, if the rate held."
        )
    note("For more, add --report style, luck or rivals; --help lists the rest.")


def _interval(row: figures.Row) -> str:
    return (
        "" if row["interval_low"] is None else f"{row['interval_low']:+,.0f} to {row['interval_high']:+,.0f}"
    )


def _outlook(row: figures.Row) -> str:
    needed = row["hands_needed"]
    return f"too early: needs {needed:,} hands" if needed else str(row["outlook"])


def _print_style(rows: "pl.DataFrame", top: int) -> None:
    from floorcall.analytics.stats.style import FIGURES

    first_round = ("vpip", "pfr", "three_bet", "fold_to_three_bet", "steal", "fold_to_steal")
    later = [name for name in FIGURES if name not in first_round]
    for title, names in (("The first round", first_round), ("After the first round", later)):
        columns = [
            number(FIGURES[name][0], name, "{:.1f}" if name == "aggression_factor" else "{:.0f}%")
            for name in names
        ]
        show(title, rows, (PLAYER, HANDS, *columns), top)
        note("\n".join(": ".join(FIGURES[name]) for name in names))


def _print_luck(rows: "pl.DataFrame", top: int) -> None:
    from floorcall.analytics.stats.luck import LARGEST_ALL_INS

    title, columns = _TABLES[Report.LUCK]
    show(title, rows.filter(rows["all_ins"] > 0), columns, top, ends=True)
    scope = "all-ins in hold'em and Omaha with board cards to come and every hand shown"
    if rows["all_ins"].sum():
        note(
            "Adjusted is the net had each all-in paid its odds. "
            f"It covers up to {LARGEST_ALL_INS} of the largest {scope}."
        )
    else:
        messages.print(f"There are no {scope}.")
