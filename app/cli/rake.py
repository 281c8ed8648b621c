"""floorcall rake"""

from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from floorcall.analytics.filters import Filters
from floorcall.cli import figures
from floorcall.cli.filters import takes_filters
from floorcall.cli.options import JsonOption, StoreOption
from floorcall.cli.output import print_json
from floorcall.model.errors import FloorcallError
from floorcall.model.money import CURRENCY_OF_SIGN, Amount, AmountError, to_amount, to_decimal

if TYPE_CHECKING:
    import polars as pl

    from floorcall.analytics.dataset import Dataset

commands = typer.Typer()

Tables = dict[str, "pl.DataFrame"]
"""By their names in JSON. The first is the one that --output writes."""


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
    top: figures.TopOption = figures.TOP,
    output: figures.OutputOption = None,
    as_json: JsonOption = False,
    store: StoreOption = None,
) -> None:
    """What the rake cost, who paid it, and what another schedule would have cost."""
    from floorcall.cli import rake_tables

    if sum(map(bool, (report or rakeback, what_if, target))) > 1 or (
        rakeback and report not in (None, "shares")
    ):
        raise FloorcallError(
            "--report, --what-if, --raise and --rakeback each ask their own question: give one"
        )
    dataset, filters = figures.open_dataset(store, filters)
    printer: Callable[[Tables, int], None]
    if what_if:
        tables, printer = _what_if(dataset, filters, what_if), rake_tables.print_what_if
    elif target:
        tables, printer = _plans(dataset, filters, _amount(target, "--raise")), rake_tables.print_plans
    else:
        report = report or (Report.SHARES if rakeback else Report.PLAYERS)
        tables = _report(dataset, filters, report, _percent(rakeback) if rakeback else None)
        printer = rake_tables.PRINTERS[report]

    if output:
        figures.write(next(iter(tables.values())), output)
    if as_json:
        print_json({name: figures.json_rows(rows) for name, rows in tables.items()})
    elif not output and not dataset.is_empty:
        printer(tables, top)


def _report(dataset: "Dataset", filters: Filters, report: Report, rakeback: Decimal | None) -> Tables:
    from floorcall.analytics.rake.inferred import infer_schedules
    from floorcall.analytics.rake.paid import rake_by_player, rake_totals

    if report in (Report.SCHEDULES, Report.DEPARTURES):
        inference = infer_schedules(dataset, filters)
        tables = {"schedules": inference.schedules, "departures": inference.departures}
        return {report.value: tables[report]} | tables
    totals = {"totals": rake_totals(dataset, filters)}
    if report is Report.SESSIONS:
        return {"sessions": rake_totals(dataset, filters, ["session"])} | totals
    games = {"games": rake_totals(dataset, filters, ["game", "stakes"])}
    if report is Report.GAMES:
        return games | totals
    return {"players": rake_by_player(dataset, filters, rakeback=rakeback)} | games | totals


def _what_if(dataset: "Dataset", filters: Filters, texts: list[str]) -> Tables:
    from floorcall.analytics.rake.paid import rake_totals
    from floorcall.analytics.rake.what_if import break_even_rates, what_if, what_if_totals, with_schedule_text
    from floorcall.grammar.notation import parse_rake

    schedules = list(dict.fromkeys(map(parse_rake, texts)))
    outcomes = what_if(dataset, schedules, filters)
    return {
        "what_if": with_schedule_text(outcomes, schedules),
        "what_if_totals": with_schedule_text(what_if_totals(outcomes), schedules),
        "break_even": break_even_rates(dataset, filters),
        "totals": rake_totals(dataset, filters),
    }


def _plans(dataset: "Dataset", filters: Filters, target: Amount) -> Tables:
    from floorcall.analytics.rake.target import schedules_raising

    return {"plans": schedules_raising(dataset, target, filters)}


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
