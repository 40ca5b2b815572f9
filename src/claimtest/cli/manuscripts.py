"""The commands that read a paper itself: `tables`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from claimtest.cli.terminal import say


def tables(
    paper: Annotated[
        Path,
        typer.Argument(
            metavar="PAPER", help="A PDF, a .tex file, a folder of LaTeX, or a .zip, .tar.gz or .gz."
        ),
    ],
    table: Annotated[
        str | None, typer.Option(metavar="NUMBER", help="Show only this table, such as 2, 2a or A.1.")
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print JSON, with an entry for each value.")
    ] = False,
) -> None:
    """Show a paper's tables as they were understood, with the names that a rule uses. Needs no workspace."""
    from claimtest.readers.manuscripts import listing, read_manuscript

    manuscript = read_manuscript(paper)
    if table is not None:
        manuscript = listing.only_table(manuscript, table)
    say(json.dumps(listing.as_json(manuscript), indent=2) if as_json else listing.as_text(manuscript))
