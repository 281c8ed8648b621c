"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from floorcall.model.errors import FloorcallError

StoreOption = Annotated[
    Path | None,
    typer.Option(
        "--store",
        envvar="FLOORCALL_STORE",
        metavar="DIR",
        help="The store's folder. Default: in your data folder.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON alone on standard output.")]


def refuse_early_options(context: typer.Context) -> None:
    """A subcommand never sees the options before it, and would quietly use another store."""
    for option in context.command.params:
        source = context.get_parameter_source(option.name or "")
        if source and source.name == "COMMANDLINE":
            raise FloorcallError(f"put {option.opts[0]} after “{context.invoked_subcommand}”")
