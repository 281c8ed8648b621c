"""``floorcall rake``: what the house took, and what another schedule would take."""

from decimal import Decimal
from enum import StrEnum
from typing import Annotated

import typer

from floorcall.analytics.filters import Filters
from floorcall.cli.filters import open_dataset, takes_filters
from floorcall.cli.options import JsonOption, StoreOption
from floorcall.cli.report_options import TOP, OutputOption, TopOption, with_quoting_hint
from floorcall.model.errors import FloorcallError
from floorcall.model.money import CURRENCY_OF_SIGN, Amount, AmountError, to_amount, to_decimal
from floorcall.model.stakes import RakeSchedule
from floorcall.reports.terminal.output import print_json
from floorcall.reports.terminal.questions import warn_of_questions

commands = typer.Typer()


class Report(StrEnum):
    PLAYERS = "players"
    GAMES = "games"
    SESSIONS = "sessions"
    SHARES = "shares"
    SCHEDULES = "schedules"
    DEPARTURES = "departures"


@commands.command()
@takes_filters
def rake(
    filters: Filters,
    report: Annotated[
        Report | None,
        typer.Option(
            metavar="NAME",
            help="players (the default), games, sessions; shares: the ways of attributing it; "
            "schedules: what each room appears to charge; departures: the hands that differ from that.",
        ),
    ] = None,
    what_if: Annotated[
        list[str] | None,
        typer.Option(metavar="SCHEDULE", help="Replay the hands under, say, '5% up to $3'. Repeatable."),
    ] = None,
    target: Annotated[
        str | None, typer.Option("--raise", metavar="AMOUNT", help="Find schedules that raise this a night.")
    ] = None,
    rakeback: Annotated[
        str | None, typer.Option(metavar="PERCENT", help="Work out rakeback at this rate on each share.")
    ] = None,
    top: TopOption = TOP,
    output: OutputOption = None,
    as_json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """What the rake cost, and who paid it. Also what another schedule would have cost."""
    from floorcall.cli.report_output import json_rows, write_rows
    from floorcall.reports.terminal import rake as rake_reports

    if rakeback is not None and report is Report.SHARES:
        report = None  # Rakeback is that report with more columns.
    if sum(option is not None for option in (report, what_if or None, target, rakeback)) > 1:
        raise FloorcallError(
            "--report, --what-if, --raise and --rakeback each ask their own question: give one"
        )
    dataset, filters = open_dataset(store, filters)
    if what_if:
        answer = rake_reports.under_schedules(dataset, filters, list(dict.fromkeys(map(_schedule, what_if))))
    elif target is not None:
        answer = rake_reports.plans(dataset, filters, _amount(target, "--raise"))
    elif rakeback is not None:
        answer = rake_reports.shares(dataset, filters, _percent(rakeback))
    else:
        answer = rake_reports.BY_NAME[report or Report.PLAYERS](dataset, filters)

    if output:
        write_rows(next(iter(answer.tables.values())), output)
    if as_json:
        print_json({name: json_rows(rows) for name, rows in answer.tables.items()})
    elif not output and not dataset.is_empty:
        answer.show(answer.tables, top)
    warn_of_questions(dataset.sessions.questions)


def _schedule(text: str) -> RakeSchedule:
    from floorcall.grammar.notation import parse_rake

    try:
        schedule = parse_rake(text)
    except FloorcallError as error:
        raise with_quoting_hint(error, text) from None
    if schedule.cap == 0:  # What a shell makes of "up to $10".
        raise with_quoting_hint(FloorcallError(f"“{text}” has a cap of nothing"), text)
    return schedule


def _amount(text: str, option: str) -> Amount:
    try:
        amount = to_amount(text.strip("".join(CURRENCY_OF_SIGN) + " "))
    except AmountError as error:
        raise FloorcallError(f"{option}: {error}. Write a plain number, such as 25 or 12.50") from None
    if amount <= 0:
        raise FloorcallError(f"{option} must be more than nothing")
    return amount


def _percent(text: str) -> Decimal:
    rate = to_decimal(_amount(text.strip().removesuffix("%"), "--rakeback"))
    if rate > 100:
        raise FloorcallError("--rakeback is a percentage of the rake, so at most 100")
    return rate
