"""The options of every command that works through a batch."""

from typing import Annotated

import typer

Workers = Annotated[
    int | None,
    typer.Option(
        "--workers", metavar="N", help="Local processes. Unless told: as many as the batch repays."
    ),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Work on this Dask cluster instead."),
]
