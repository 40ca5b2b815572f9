"""Writing and reading `results.json`."""

import json
from pathlib import Path

from pydantic import TypeAdapter, ValidationError
from pydantic_core import PydanticSerializationError, to_json

from claimtest import formats
from claimtest.errors import InputError, Problem, UsageError
from claimtest.files import read_text
from claimtest.model.results import Results

REPORTS = "reports"
RESULTS = f"{REPORTS}/results.json"
MAX_BYTES = 1 << 30


def dump_results(results: Results) -> bytes:
    return as_json(results) + b"\n"


def as_json(value: object) -> bytes:
    """Results, or any of their parts, as JSON."""
    try:
        return to_json(value)
    except PydanticSerializationError:
        # Text made from undecodable bytes has lone surrogates, which only this slower writer can escape.
        return json.dumps(value, default=vars).encode()


def load_results(root: Path) -> Results:
    """The results of the workspace's last run."""
    if not (root / RESULTS).exists():
        raise UsageError(f"there is no {RESULTS} yet; run `claimtest verify` first")
    text = read_text(root / RESULTS, shown=RESULTS, limit=MAX_BYTES)
    line = None
    try:
        data = json.loads(text)
        cause = formats.refusal(data.get("format"), formats.RESULTS) if isinstance(data, dict) else ""
        if not cause:
            return _upgraded(TypeAdapter(Results).validate_python(data))
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"]))
        cause = f"is damaged at `{place}`; run `claimtest verify` again"
    except (ValueError, RecursionError) as error:
        line, cause = getattr(error, "lineno", None), "is not whole JSON; run `claimtest verify` again"
    raise InputError(Problem(RESULTS, line, None, cause))


def _upgraded(results: Results) -> Results:
    """Format 1 did not store whether a rule's bounds may be touched, but its text shows it."""
    for claim in results.claims if results.format == 1 else ():
        for experiment in filter(None, (claim, claim.control_result, *claim.assumptions)):
            for rule in experiment.rules:
                closed = any(sign in rule.rule for sign in ("<=", ">=", "≤", "≥"))
                rule.closed = (closed, closed)
    return results
