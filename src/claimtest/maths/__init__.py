"""The built-in checks on formulas. Validating is light; only deciding loads the numerical libraries."""

from dataclasses import asdict
from typing import Any

from claimtest.errors import CheckError, Fault
from claimtest.maths.printed import Arithmetic, read_arithmetic
from claimtest.maths.reader import Reader
from claimtest.maths.statement import Statement, read_statement

__all__ = ["CHECKS", "decide", "validate"]

CHECKS = ("derivative", "identity", "inequality", "arithmetic")


def validate(check: str, arguments: dict[str, Any]) -> list[Fault]:
    """Return every fault in a claim's `with`, whose scalars are the text that was typed."""
    return _read(check, arguments)[1]


def decide(check: str, arguments: dict[str, Any], *, seed: int) -> dict[str, Any]:
    """Decide a claim, and return the finding as plain JSON.

    Its keys are verdict, evidence, rule, reason, maths, tables and notes. Call this in the main thread:
    SymPy is stopped by a signal.
    """
    claim, faults = _read(check, arguments)
    if faults:
        raise CheckError("; ".join(fault.message for fault in faults))
    if isinstance(claim, Arithmetic):
        from claimtest.maths.arithmetic import decide_arithmetic

        return asdict(decide_arithmetic(claim))
    from claimtest.maths.deciding import decide_statement

    return asdict(decide_statement(claim, seed))


def _read(check: str, arguments: dict[str, Any]) -> tuple[Statement | Arithmetic, list[Fault]]:
    reader = Reader()
    if check == "arithmetic":
        return read_arithmetic(reader, arguments), reader.finish()
    return read_statement(reader, check, arguments), reader.finish()
