"""The options that say how much of a report to show, and where it goes."""

from pathlib import Path
from typing import Annotated

import typer

TOP = 20
TopOption = Annotated[
    int, typer.Option("--top", min=0, metavar="N", help="Rows in each table on screen; 0 shows them all.")
]
OutputOption = Annotated[
    Path | None,
    typer.Option("--output", "-o", metavar="FILE", help="Write the whole report to a .csv or .parquet file."),
]
