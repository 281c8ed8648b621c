"""The options that say how much of a report to show, and where it goes."""

from pathlib import Path
from typing import Annotated

import typer

from floorcall.model.errors import FloorcallError
from floorcall.model.money import CURRENCY_OF_SIGN

TOP = 20
TopOption = Annotated[
    int, typer.Option("--top", min=0, metavar="N", help="Rows in each table on screen; 0 shows them all.")
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write the whole report to a .csv or .parquet file."),
]


def with_quoting_hint(error: FloorcallError, argument: str) -> FloorcallError:
    """Unquoted or in double quotes, ``$4`` never reaches us."""
    if any(sign in argument for sign in CURRENCY_OF_SIGN):
        return error
    return FloorcallError(f"{error}. Use single quotes, so that the shell leaves a $ alone")
