"""The commands of every day: `verify`, `lint` and `accept`."""

import os
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from claimtest.cli.options import Device, Patterns, Profile, SeedOffset
from claimtest.cli.terminal import Terminal, counted, duration, say

if TYPE_CHECKING:
    from claimtest.api.forecast import Forecast

_NO_CLAIMS = "There are no claims yet. Write one with `claimtest new PAPER/CLAIM --template summary`."
_INTERRUPTED = 130


def verify(
    patterns: Patterns = None,
    profile: Profile = "quick",
    jobs: Annotated[
        int | None, typer.Option("--jobs", "-j", metavar="N", help="Workers; one a core.")
    ] = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on any difference from the locks.")] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only list the trials to run, and their cost.")
    ] = False,
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Run every trial afresh.")] = False,
    seed_offset: SeedOffset = 0,
    device: Device = "cpu",
    scheduler: Annotated[str | None, typer.Option(metavar="URL", help="Run on this Dask scheduler.")] = None,
) -> None:
    """Run and judge claims, and write the reports. A refuted claim is a finding, and exits 0."""
    from claimtest import api
    from claimtest.spec import find_root

    options: dict = {
        "profile": profile,
        "use_cache": not no_cache,
        "seed_offset": seed_offset,
        "device": device,
    }
    if dry_run:
        return _print_forecasts(api.dry_run(patterns or [], **options))
    terminal = Terminal()
    try:
        results = api.verify(
            patterns or [], jobs=jobs, scheduler=scheduler, strict=strict, observer=terminal, **options
        )
    finally:
        terminal.close()
    counts = Counter(
        claim.verdict for claim in results.claims if claim.selected and claim.skipped_for != "profile"
    )
    outside = sum(claim.selected and claim.skipped_for == "profile" for claim in results.claims)
    tally = [f"{n:,} {verdict}" for verdict, n in counts.most_common()] + [
        f"{outside:,} not in `{profile}`"
    ] * bool(outside)
    trials = f"{counted(results.trials.run, 'trial')} run, {results.trials.cached:,} cached"
    say(f"\n{', '.join(tally)}; {trials}" if results.claims else _NO_CLAIMS)
    say(f"Report: {os.path.relpath(find_root() / 'reports' / 'index.html')}")
    failures = results.failures(strict=strict)
    for claim, cause in failures:
        say(f"FAILED: {claim.id} {cause}", error=True)
    if results.interrupted:
        say("Interrupted. Finished trials are kept; run again to resume.", error=True)
    raise typer.Exit(_INTERRUPTED if results.interrupted else int(bool(failures)))


def _print_forecasts(forecasts: "list[Forecast]") -> None:
    for forecast in forecasts:
        cost = (
            f", about {duration(forecast.seconds)}"
            if forecast.seconds
            else ", never timed" * bool(forecast.to_run)
        )
        trials = (
            f"{forecast.to_run:,} to run{' or more' * forecast.may_grow}, {forecast.cached:,} cached{cost}"
        )
        say(f"{forecast.id}: {f'skipped. {forecast.skipped}' if forecast.skipped else trials}")
    seconds = sum(forecast.seconds or 0 for forecast in forecasts)
    untimed = sum(forecast.to_run for forecast in forecasts if not forecast.seconds)
    say(
        f"\n{counted(sum(f.to_run for f in forecasts), 'trial')} to run, {sum(f.cached for f in forecasts):,} cached"
        + f"; about {duration(seconds)} on one worker" * bool(seconds)
        + f"; the cost of {untimed:,} is unknown until their checks have run once" * bool(untimed)
    )


def lint() -> None:
    """Validate every file, and list concerns that have no claim. Runs no check."""
    from claimtest import api

    workspace = api.lint()
    for warning in (*workspace.warnings, *workspace.unclaimed):
        say(f"warning: {warning}")
    claims = {key for found in workspace.claims.values() for key in found}
    say(
        f"{counted(len(claims), 'claim')} in {counted(len(workspace.papers), 'paper')}: no errors."
        if claims
        else _NO_CLAIMS
    )


def accept(
    patterns: Patterns = None,
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="Insist on the last run's profile.")
    ] = None,
) -> None:
    """Write the last run's verdicts into the locks."""
    from claimtest import api

    accepted = api.accept(patterns or [], profile=profile)
    for claim in accepted:
        if claim.change or claim.amended:
            say(f"{claim.verdict:13}{claim.id} ({claim.change or 'amended'})")
    say(f"Accepted {counted(len(accepted), 'verdict')}.")
