"""floorcall audit"""

from pathlib import Path
from typing import Annotated

import typer

from floorcall.cli import reading
from floorcall.cli.options import JsonOption, StoreOption
from floorcall.model.errors import FloorcallError

commands = typer.Typer()


@commands.command()
def audit(
    paths: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PATH]...", help="Files, folders or zips.", show_default=False),
    ] = None,
    hand: Annotated[
        str | None,
        typer.Option(metavar="ID", help="One hand, by id or number: from the paths, or else from the store."),
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Tell each hand action by action.")] = False,
    report: Annotated[
        Path | None,
        typer.Option(metavar="FILE.html", help="Also write the rulings as one page, to send to the table."),
    ] = None,
    as_json: JsonOption = False,
    store: StoreOption = None,
    rules: reading.RulesOption = None,
    hero: reading.HeroOption = None,
    currency: reading.CurrencyOption = None,
    date: reading.DateOption = None,
    day_first: reading.DayFirstOption = None,
    decimal_comma: reading.DecimalCommaOption = None,
    encoding: reading.EncodingOption = None,
) -> None:
    """Referee hands without storing them. Exits with 1 on a violation, 2 if something could not be read."""
    from floorcall.cli.auditing import Audit
    from floorcall.importing.pipeline import referee_files

    if not paths and not hand:
        raise FloorcallError("give a file to audit, or --hand ID for a stored hand")
    changes = reading.rule_changes(rules)
    run = Audit(as_json=as_json, explain=explain, report=report, only=hand)
    if paths:
        options = reading.read_options(
            hero=hero,
            currency=currency,
            date=date,
            day_first=day_first,
            decimal_comma=decimal_comma,
            encoding=encoding,
        )
        for item in referee_files(paths, options, changes, explain=explain or bool(report)):
            run.take(item)
    elif hand:
        run.take_stored(store, hand, changes)
    raise typer.Exit(run.finish())
