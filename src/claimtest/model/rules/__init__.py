"""The language of `holds_if` and `show`."""

from claimtest.model.rules.expansion import Rule, constant, linear, rules_from
from claimtest.model.rules.parser import parse_comparison, parse_expression
from claimtest.model.rules.syntax import (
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
    substituted,
    walk,
)
