"""The name under which the first release offered the formula checks."""

from claimtest.builtins.formulas import CHECKS, decide, validate

__all__ = ["CHECKS", "decide", "validate"]
