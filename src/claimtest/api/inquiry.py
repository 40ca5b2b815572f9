"""One experiment on its way to a verdict: which trials it needs now, and what their outcomes say."""

from collections.abc import Callable, Iterator

from claimtest import judge
from claimtest.plan.planner import Planner
from claimtest.plan.task import Task
from claimtest.rules import Num
from claimtest.run.records import Failure, Record
from claimtest.spec import Cell, Setup
from claimtest.verdicts import Judgement, RuleResult

Lookup = Callable[[Task], Record | Failure | None]


class Inquiry:
    """Seeds are judged only in whole looks, so the order in which trials finish cannot matter."""

    def __init__(self, setup: Setup, planner: Planner) -> None:
        self.setup, self._planner = setup, planner
        self.subjects = planner.subjects(setup)
        self._looks = judge.looks(setup)
        self.tasks = self._tasks()
        self.missing: dict[str, Task] = {}
        self.records: dict[Cell, list[Record]] = {}
        self.sample: judge.Sample | None = None
        self.judgement: Judgement | None = None
        # The trial that failed, in words, and its traceback or output.
        self.log: tuple[str, str] | None = None

    @property
    def seeds(self) -> list[int]:
        return self._planner.seeds(self._looks[0].seeds)

    @property
    def most_seeds(self) -> int:
        return self._looks[-1].seeds

    def illustrated(self) -> dict[Cell, Task]:
        """The trials whose figures and tables are shown: each arm's first seed, at the end of the sweep."""
        last = max(len(self.setup.sweep) - 1, 0)
        return {cell: tasks[0] for cell, tasks in self.tasks.items() if cell.position == last}

    def each(self) -> Iterator[tuple[Cell, Task]]:
        return ((cell, task) for cell, tasks in self.tasks.items() for task in tasks)

    def label(self, cell: Cell, seed: int) -> str:
        where = [f"{self.setup.swept} = {Num(self.setup.sweep[cell.position])}"] if self.setup.sweep else []
        return ", ".join([f"arm {cell.arm}"] * bool(cell.arm) + where + [f"seed {seed}"])

    def advance(self, lookup: Lookup) -> None:
        """Go on until there is a `judgement`, or some trials are `missing`."""
        while self.judgement is None:
            self.missing, self.records = {}, {cell: [] for cell in self.tasks}
            for cell, task in self.each():
                outcome = lookup(task)
                if isinstance(outcome, Failure):
                    return self._fail(self.label(cell, task.seed), outcome)
                if outcome is None:
                    self.missing[task.key] = task
                else:
                    self.records[cell].append(outcome)
            if self.missing:
                return None
            try:
                self._look()
            except judge.UnjudgeableError as error:
                self.sample, self.judgement = None, Judgement(verdict="error", reason=str(error))
        return None

    def _tasks(self) -> dict[Cell, list[Task]]:
        return {
            cell: self._planner.tasks(subject, self._looks[0].seeds)
            for cell, subject in self.subjects.items()
        }

    def _fail(self, trial: str, failure: Failure) -> None:
        self.missing, self.records = {}, {}
        if failure.kind == "absent":
            self.judgement = Judgement(verdict="skipped", reason=failure.cause)
        else:
            self.judgement = Judgement(verdict="error", reason=f"On {trial}, {failure.cause.rstrip('.')}.")
            self.log = (trial, failure.log) if failure.log else None

    def _look(self) -> None:
        setup, alpha = self.setup, self._looks[0].alpha
        records = [record for found in self.records.values() for record in found]
        if records and (finding := records[0].finding):
            self.judgement = Judgement(
                **{key: finding[key] for key in ("verdict", "reason", "evidence", "notes")},
                rules=[RuleResult(rule=finding["rule"], quantity="", verdict=finding["verdict"])],
            )
            return
        if records:
            _require_same_inputs(records)
            numbers = {cell: [record.metrics for record in found] for cell, found in self.records.items()}
            drew = any(record.drew_random for record in records)
            sample = judge.sample_of_trials(setup, self.seeds, numbers, drew=drew)
        else:
            sample = judge.sample_of_runs(setup)
        judgement = judge.judge(setup, sample, alpha)
        if self._looks[1:] and not judge.is_settled(setup, sample, judgement):
            del self._looks[0]
            self.tasks = self._tasks()
        else:
            judge.advise(setup, sample, judgement, alpha)
            self.sample, self.judgement = sample, judgement


def _require_same_inputs(records: list[Record]) -> None:
    seen: dict[str, str] = {}
    for record in records:
        for name, state in record.inputs.items():
            if seen.setdefault(name, state) != state:
                raise judge.UnjudgeableError(
                    f"The input `{name.split(':')[-1]}` changed between trials; run again."
                )
