"""Numbers in, verdict out. Nothing here runs a trial or touches a file."""

from claimtest.judge.advice import advise
from claimtest.judge.deciding import judge
from claimtest.judge.exhibits import curves, shown
from claimtest.judge.guards import concern_outcome, control_passes, guarded, is_fragile
from claimtest.judge.samples import Numbers, Sample, UnjudgeableError, sample_of_runs, sample_of_trials
from claimtest.judge.stopping import Look, is_settled, looks

__all__ = [
    "Look",
    "Numbers",
    "Sample",
    "UnjudgeableError",
    "advise",
    "concern_outcome",
    "control_passes",
    "curves",
    "guarded",
    "is_fragile",
    "is_settled",
    "judge",
    "looks",
    "sample_of_runs",
    "sample_of_trials",
    "shown",
]
