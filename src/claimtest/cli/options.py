"""Arguments that several commands share."""

from typing import Annotated

import typer

Patterns = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[PATTERN]...",
        help="Which claims: ids, paper names, claim files, or globs of these (default: all).",
    ),
]
Profile = Annotated[str, typer.Option(metavar="NAME", help="The profile to use: quick or full.")]
SeedOffset = Annotated[
    int, typer.Option(metavar="N", help="Start counting seeds at N, to run on fresh seeds.")
]
Device = Annotated[
    str,
    typer.Option(metavar="NAME", help="The torch device that checks get as `trial.device`, such as cuda."),
]
