"""``floorcall stats``: who is winning, and how they play."""

from enum import StrEnum
from typing import Annotated

import typer

from floorcall.analytics.filters import Filters
from floorcall.cli.filters import open_dataset, takes_filters
from floorcall.cli.options import JsonOption, StoreOption
from floorcall.cli.report_options import TOP, OutputOption, TopOption
from floorcall.reports.terminal.output import print_json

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
    CARDS_DRAWN = "cards-drawn"
    PASSED_OUT = "passed-out"


@commands.command()
@takes_filters
def stats(
    filters: Filters,
    report: Annotated[
        Report, typer.Option(metavar="NAME", help=f"One of: {', '.join(Report)}.")
    ] = Report.PLAYERS,
    top: TopOption = TOP,
    output: OutputOption = None,
    as_json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """Who is winning, whether it is skill, and how they play."""
    from floorcall.cli.report_output import json_rows, write_rows
    from floorcall.reports.terminal.questions import questions_json
    from floorcall.reports.terminal.stats import full_report, print_report, warn_of_doubts

    dataset, filters = open_dataset(store, filters)
    if output or as_json:
        rows = full_report(report, dataset, filters)
        if output:
            write_rows(rows, output)
        if as_json:
            print_json(
                {
                    report.replace("-", "_"): json_rows(rows),
                    "questions": questions_json(dataset.sessions.questions),
                }
            )
    elif not dataset.is_empty:
        print_report(report, dataset, filters, top)
    if report in (Report.PLAYERS, Report.SESSIONS):
        warn_of_doubts(dataset, filters)
