"""Run the experiments that a paper's reviewers ask for, and report the verdicts."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from claimtest.api import accept, lint, verify
    from claimtest.engine.worker.memo import cached
    from claimtest.engine.worker.trial import Trial
    from claimtest.errors import ClaimtestError, InputError

__version__ = "0.1.0"
__all__ = ["ClaimtestError", "InputError", "Trial", "accept", "cached", "lint", "verify"]

# Loaded on first use: a worker needs none of the API, and the API needs none of a worker.
_HOMES = {
    "ClaimtestError": "errors",
    "InputError": "errors",
    "Trial": "engine.worker.trial",
    "accept": "api",
    "cached": "engine.worker.memo",
    "lint": "api",
    "verify": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'claimtest' has no attribute {name!r}")
    return getattr(import_module(f"claimtest.{_HOMES[name]}"), name)
