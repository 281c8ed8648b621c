"""The command line. Commands import Polars and Streamlit inside their bodies, so that others start fast."""

import io
import sys
from typing import NoReturn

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
        _fail(str(error))
    except OSError as error:  # Such as output sent to a full disk. Status 1 would report a violation.
        _fail(": ".join(str(part) for part in (error.filename, error.strerror or error) if part))


def _fail(message: str) -> NoReturn:
    messages.print(plain("error", "bold red") + plain(f": {message}"), soft_wrap=True)
    sys.exit(EXIT_BAD_INPUT)
