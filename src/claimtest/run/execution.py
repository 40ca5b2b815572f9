"""One trial, start to end, in this process."""

import os
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, chdir, contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from claimtest.errors import CheckError
from claimtest.plan.task import Subject, Task
from claimtest.run import memo, modes, seeding
from claimtest.run.inputs import current, require_unchanged
from claimtest.run.loader import Importer
from claimtest.run.metrics import checked_metrics
from claimtest.run.records import Record
from claimtest.run.store import Store
from claimtest.run.trial import Trial
from claimtest.sources import Libraries


def _directly(function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    return function(*args, **kwargs)


def execute(
    task: Task, root: Path, store: Store | None, libraries: Libraries, call: Callable[..., Any] = _directly
) -> Record:
    """Run a trial. `store` serves cached functions, and `call` makes the call to a Python check."""
    subject, started, clock = task.subject, _cpu_time(), time.perf_counter()
    _require_libraries(subject, libraries)
    trial = Trial(seed=task.seed, root=root, device=subject.device, draws=task.draws)
    fresh, extra = trial.rng.bit_generator.state, dict[str, Any]()
    returned: Any
    seeding.seed_all(task.seed)
    with _leaving_no_trace(root):
        if subject.kind == "maths":
            from claimtest.builtins.formulas import decide

            returned, extra["finding"] = {}, decide(subject.check, subject.arguments, seed=task.seed)
        elif subject.kind == "command":
            from claimtest.run.commands import run_command

            returned, extra["output"] = run_command(trial, **subject.arguments)
        else:
            returned = _call_check(subject, trial, None if subject.exclusive else store, libraries, call)
            extra["drew_random"] = trial.rng.bit_generator.state != fresh or seeding.were_drawn_from()
    if subject.exclusive:
        trial.inputs["cpu"] = current(root, "cpu")
    require_unchanged(root, trial.inputs)
    return Record(
        metrics=checked_metrics(returned),
        inputs=trial.inputs,
        figures=[(str(name), *picture) for name, picture in trial.figures.items()],
        tables=list(trial.tables.values()),
        left_undrawn=trial.left_undrawn,
        cpu_seconds=_cpu_time() - started,
        seconds=time.perf_counter() - clock,
        **extra,
    )


def _call_check(
    subject: Subject, trial: Trial, store: Store | None, libraries: Libraries, call: Callable[..., Any]
) -> Any:
    module, _, name = subject.check.partition(":")
    with Importer(trial.root, subject.code) as importer:
        memo.session = memo.Session(trial, store, importer.sources, libraries, importer.late)
        try:
            function = getattr(import_module(module), name)
            # A library that is loaded for the first time may have drawn numbers; a warm one has not.
            seeding.seed_all(trial.seed)
            returned = call(function, trial, **subject.arguments)
        finally:
            memo.session = None
    trial.inputs |= importer.late
    return returned


def _require_libraries(subject: Subject, libraries: Libraries) -> None:
    here = libraries.versions(subject.code.outside)
    for name in sorted(here | subject.libraries):
        if (found := here.get(name, "absent")) != (planned := subject.libraries.get(name, "absent")):
            raise CheckError(f"the worker's `{name}` is {found}, but the run was planned for {planned}")


def _cpu_time() -> float:
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


@contextmanager
def _leaving_no_trace(root: Path) -> Iterator[None]:
    """Undo the global settings that checks commonly change, so that the order of trials cannot matter."""
    environment = dict(os.environ)
    with ExitStack() as stack:
        for context in (chdir(root), warnings.catch_warnings(), np.errstate(**np.geterr())):
            stack.enter_context(context)
        try:
            yield
        finally:
            if os.environ != environment:
                os.environ.clear()
                os.environ.update(environment)
            _reset_libraries()


def _reset_libraries() -> None:
    torch: Any = sys.modules.get("torch")
    if torch:
        torch.set_default_device(None)
        torch.set_grad_enabled(True)
        torch.set_flush_denormal(False)
        modes.restore({})
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
    if matplotlib := sys.modules.get("matplotlib"):
        dict.update(matplotlib.rcParams, dict.items(matplotlib.rcParamsOrig))
