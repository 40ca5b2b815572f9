"""The command line. Each command imports what it needs when it is called, so that all start quickly."""

import atexit
import gc
import io
import os
import signal
import sys

import typer

from claimtest import __version__
from claimtest.cli import audit, authoring, columns, comment, housekeeping, inspecting, judging, manuscripts
from claimtest.cli.terminal import say
from claimtest.errors import ClaimtestError

app = typer.Typer(
    help="Run the experiments that a paper's reviewers ask for, and report the verdicts.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    *(judging.verify, judging.lint, judging.accept),
    *(inspecting.explain, inspecting.replay, inspecting.report, comment.comment),
    *(audit.audit, manuscripts.tables, columns.columns),
    *(authoring.init, authoring.new, authoring.import_, housekeeping.schema),
):
    app.command(command.__name__.rstrip("_"))(command)
app.add_typer(housekeeping.data, name="data")
app.add_typer(housekeeping.cache, name="cache")


@app.callback(invoke_without_command=True)
def _options(version: bool = typer.Option(False, "--version", help="Show the version.")) -> None:
    if version:
        say(f"claimtest {__version__}")
        raise typer.Exit


def main() -> None:
    # A run keeps nearly every object that it makes, so frequent garbage collection only costs time.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    # Trials run in workers. Here OpenBLAS's threads would only spin, on the cores that those need.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # A cancelled CI job is treated like Ctrl-C, and so leaves a report.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    """Carry out one command, and return its exit status."""
    try:
        app(arguments, prog_name="claimtest")
    except SystemExit as ended:
        return int(ended.code or 0)
    except ClaimtestError as error:
        say(str(error), error=True)
        return error.exit_code
    except OSError as error:
        say(f"{error.filename or 'claimtest'}: {error.strerror or error}", error=True)
        return 1
    return 0
