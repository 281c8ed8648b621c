"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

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


def pass_options_on(context: typer.Context, **options: object) -> None:
    """Lets an option stand before a subcommand as well as after it, rather than be ignored there."""
    given = {name: value for name, value in options.items() if value}
    context.default_map = {str(context.invoked_subcommand): given}
