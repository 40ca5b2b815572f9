"""The built-in checks on formulas. Only `decide` loads the numerical libraries."""

from dataclasses import asdict
from typing import Any

from claimtest.builtins.formulas.claims.arithmetic import ArithmeticClaim, read_arithmetic
from claimtest.builtins.formulas.claims.reader import ArgumentReader
from claimtest.builtins.formulas.claims.statement import Statement, read_statement
from claimtest.errors import CheckError, Fault

__all__ = ["CHECKS", "decide", "validate"]

CHECKS = ("derivative", "identity", "inequality", "arithmetic")


def validate(check: str, arguments: dict[str, Any]) -> list[Fault]:
    """Return every fault in a claim's `with`, whose scalars are the text that was typed."""
    return _read(check, arguments)[1]


def decide(check: str, arguments: dict[str, Any], *, seed: int) -> dict[str, Any]:
    """Decide a claim, and return the result as plain JSON.

    Its keys are verdict, evidence, rule, reason, maths, tables and notes. Call this in the main thread:
    SymPy is stopped by a signal.
    """
    claim, faults = _read(check, arguments)
    if faults:
        raise CheckError("; ".join(fault.message for fault in faults))
    if isinstance(claim, ArithmeticClaim):
        from claimtest.builtins.formulas.arithmetic.deciding import decide_arithmetic

        return asdict(decide_arithmetic(claim))
    from claimtest.builtins.formulas.deciding import decide_statement

    return asdict(decide_statement(claim, seed))


def _read(check: str, arguments: dict[str, Any]) -> tuple[Statement | ArithmeticClaim, list[Fault]]:
    reader = ArgumentReader()
    if check == "arithmetic":
        return read_arithmetic(reader, arguments), reader.finish()
    return read_statement(reader, check, arguments), reader.finish()
