"""Arguments that several commands share."""

from typing import Annotated

import typer

Patterns = Annotated[
    list[str] | None,
    typer.Argument(metavar="[PATTERN]...", help="Ids, papers, claim files, or globs of them. All, if none."),
]
Profile = Annotated[str, typer.Option(metavar="NAME", help="quick or full.")]
SeedOffset = Annotated[
    int, typer.Option(metavar="N", help="Start from seed N, to repeat all on fresh seeds.")
]
Device = Annotated[str, typer.Option(metavar="NAME", help="What checks get as `trial.device`, such as cuda.")]
