"""The language of `holds_if` and `show`."""

from claimtest.rules.expansion import Rule, constant, linear, rules_from
from claimtest.rules.parser import parse_comparison, parse_expression
from claimtest.rules.syntax import (
    Binary,
    Call,
    Expr,
    Metric,
    Negation,
    Num,
    RuleError,
    Swept,
    follows_sweep,
    metrics,
    walk,
)

__all__ = [
    "Binary",
    "Call",
    "Expr",
    "Metric",
    "Negation",
    "Num",
    "Rule",
    "RuleError",
    "Swept",
    "constant",
    "follows_sweep",
    "linear",
    "metrics",
    "parse_comparison",
    "parse_expression",
    "rules_from",
    "walk",
]
