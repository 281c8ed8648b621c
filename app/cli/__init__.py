"""The command line. Commands import Polars and Streamlit inside their bodies, so that others start fast."""

import io
import sys

import typer

from floorcall.cli import (
    audit,
    chips,
    dashboard,
    disputes,
    export,
    importing,
    maintenance,
    players,
    rake,
    rules,
    sessions,
    settle,
    stats,
)
from floorcall.cli.output import EXIT_BAD_INPUT, messages, plain
from floorcall.model.errors import FloorcallError

app = typer.Typer(
    help="Referee poker hand histories, settle home games and see what the rake costs.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for module in (
    dashboard,
    importing,
    audit,
    sessions,
    settle,
    stats,
    rake,
    players,
    chips,
    disputes,
    rules,
    export,
    maintenance,
):
    app.add_typer(module.commands)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # An old Windows console cannot show every name.
            stream.reconfigure(errors="replace")
    try:
        app()
    except FloorcallError as error:
        messages.print(plain("error", "bold red") + plain(f": {error}"), soft_wrap=True)
        sys.exit(EXIT_BAD_INPUT)
