"""The commands that write a workspace's files: `init`, `new` and `import`."""

import os
import shlex
from pathlib import Path
from typing import Annotated

import typer

from claimtest.authoring import TEMPLATES, init_workspace, new_claim
from claimtest.cli.terminal import say
from claimtest.files import find_root
from claimtest.words import counted

_WIDTH = 100


def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to put the workspace.")] = Path("."),
    examples: Annotated[bool, typer.Option("--examples", help="Copy in the bundled papers.")] = False,
) -> None:
    """Make a workspace. Files that are already there stay as they are."""
    made = init_workspace(folder, examples=examples)
    if made.written:
        say(f"Made a workspace in {folder.resolve()}: {counted(len(made.written), 'new file')}.")
    else:
        say(f"{folder.resolve()} is a workspace already; nothing was changed.")
    for path in made.kept:
        say(f"Kept your own {_shown(path)}")
    steps = [] if folder.resolve() == Path.cwd() else [f"cd {shlex.quote(str(folder))}"]
    if examples:
        steps += ["claimtest verify", "claimtest report --open"]
    else:
        steps += ["claimtest import REVIEW --paper PAPER", "claimtest new PAPER/CLAIM --template summary"]
    say("\n  ".join(["\nNext:", *steps]))


def new(
    claim: Annotated[str, typer.Argument(metavar="PAPER/CLAIM", help="The new claim's id.")],
    template: Annotated[
        str | None,
        typer.Option(
            "--template", "-t", help=f"One of {', '.join(TEMPLATES)}. Leave it out to see what each is for."
        ),
    ] = None,
) -> None:
    """Write a commented claim that runs as it is, for you to edit."""
    written = new_claim(claim, workspace=find_root(), template=template)
    for path in written:
        say(f"Wrote {_shown(path)}")
    pattern = f"{written[0].parent.name}/{written[0].stem}"
    say(f"\nIt holds an invented example. Put in the paper's own, then:\n  claimtest verify {pattern}")


def import_(
    review: Annotated[
        Path,
        typer.Argument(
            metavar="REVIEW", help="The review's file: text, Markdown, OpenReview notes or review JSON."
        ),
    ],
    paper: Annotated[str, typer.Option(metavar="NAME", help="The paper's folder under claims/.")],
    everything: Annotated[
        bool, typer.Option("--all", help="Also import passages that look like summary or praise.")
    ] = False,
) -> None:
    """Add a review's concerns to a paper's paper.yaml. Your edits there are kept."""
    from claimtest.authoring.importing import import_review

    done = import_review(review, workspace=find_root(), paper=paper, everything=everything)
    say(f"Added {counted(len(done.added), 'concern')} to {_shown(done.path)}")
    column = max(map(len, done.added), default=0)
    for key, concern in done.added.items():
        say(f"  {key:{column}}  {_opening(concern['text'], _WIDTH - column - 4)}")
    if done.already_there:
        say(f"Already there: {counted(len(done.already_there), 'concern')}")
    if done.deleted:
        say(f"Left out, since you deleted them before: {counted(done.deleted, 'concern')}")
    if done.passed_over:
        say("Passed over as summary or praise (`--all` imports these too):")
        for passage in done.passed_over:
            say(f"  {_opening(passage, _WIDTH - 2)}")
    if done.added:
        say(f"\nNext, for each concern:\n  claimtest new {done.path.parent.name}/CLAIM --template T")


def _opening(text: str, width: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= width else f"{line[: width - 3].rstrip()}..."


def _shown(path: Path) -> str:
    return Path(os.path.relpath(path)).as_posix()
