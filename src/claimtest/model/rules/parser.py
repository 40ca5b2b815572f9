"""Text to expression trees, against an allow-list. Nothing here reaches `eval`."""

import math
import re
from collections.abc import Mapping

from claimtest.errors import choose
from claimtest.model.rules.syntax import Binary, Call, Expr, Metric, Negation, Num, RuleError, Swept

MAX_TOKENS = 300
MAX_NESTING = 30

_COMPARISONS = ("<", "<=", ">", ">=")
_ARITY = {"log": 1, "abs": 1, "min": None, "max": None, "slope": 2, "spearman": 2, "at": 2}
_PASTED = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "≤": "<=", "≥": ">=", "“": '"', "”": '"'})
_NAME = r"""(?:[^\W\d][\w\u0300-\u036f]*|"[^"\n]+"|`[^`"\n]+`)"""
_TOKEN = re.compile(
    rf"\s*(?:(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)|(?P<name>{_NAME})(?:\.(?P<member>{_NAME}))?"
    r"|(?P<symbol>\*\*|[<>=!]=|\S))"
)
_HINTS = {
    "=": "noisy numbers are never equal: state a margin, as in `-0.01 < a.x - b.x < 0.01`",
    "^": "write a power as `**`",
    "%": "a percent sign follows a number, as in `50%`",
    ",": "write decimals with a point",
    "and": "put each rule on its own line of a list",
    "or": "all rules must hold; make each alternative a claim of its own",
}
_HINTS |= {"==": _HINTS["="], "!=": "state a direction, with `<` or `>`"}


class _RuleParser:
    def __init__(self, text: str, names: Mapping[str, Expr]) -> None:
        self.tokens: list[re.Match[str]] = []
        for token in _TOKEN.finditer(text.translate(_PASTED).strip()):
            self.tokens.append(token)
            if len(self.tokens) > MAX_TOKENS:
                raise RuleError(f"longer than the limit of {MAX_TOKENS} numbers, names and signs")
        self.tokens.reverse()
        self.names, self.depth = names, 0

    def take(self, *symbols: str) -> str:
        """The next token if it is one of `symbols`, or nothing."""
        return self.tokens.pop()["symbol"] if self.tokens and self.tokens[-1]["symbol"] in symbols else ""

    def unexpected(self, wanted: str) -> RuleError:
        if not self.tokens:
            return RuleError(f"ends where {wanted} should follow")
        found = self.tokens[-1][0].strip()
        quoting = 'a name with spaces or signs, or a digit first, goes in quotes: `"ResNet-50".top_1`'
        hint = _HINTS.get(found) or (quoting if self.tokens[-1]["name"] or found == "." else "")
        return RuleError(f"found `{found[:40]}` where {wanted} should be" + (f"; {hint}" if hint else ""))

    def finish(self) -> None:
        if self.tokens:
            raise self.unexpected("an operator")

    def sum(self) -> Expr:
        expr = self.product()
        while operator := self.take("+", "-"):
            expr = Binary(operator, expr, self.product())
        return expr

    def product(self) -> Expr:
        expr = self.signed()
        while operator := self.take("*", "/"):
            expr = Binary(operator, expr, self.signed())
        return expr

    def signed(self) -> Expr:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise RuleError(f"nested deeper than the limit of {MAX_NESTING} levels")
        if sign := self.take("-", "+"):
            expr = Negation(self.signed()) if sign == "-" else self.signed()
        else:
            expr = self.atom()
            expr = Binary("**", expr, self.signed()) if self.take("**") else expr
        self.depth -= 1
        return expr

    def atom(self) -> Expr:
        if self.take("("):
            return self.closed(self.sum())
        if not self.tokens or self.tokens[-1]["symbol"]:
            raise self.unexpected("a number or a metric")
        token = self.tokens.pop()
        if token["number"]:
            if not math.isfinite(value := float(token["number"])):
                raise RuleError(f"the number `{token['number'][:40]}` is too large")
            return Num(value, percent=bool(self.take("%")))
        name = token["name"].strip('"`')
        if token["member"]:
            return Metric(name, token["member"].strip('"`'))
        return self.call(name) if self.take("(") else self.names.get(name, Metric("", name))

    def call(self, function: str) -> Expr:
        if function not in _ARITY:
            raise RuleError(f"unknown function `{function}`{choose(function, _ARITY)}")
        arguments = [self.sum()]
        while self.take(","):
            arguments.append(self.sum())
        arity = _ARITY[function]
        if len(arguments) != arity and (arity or len(arguments) < 2):
            wanted = {1: "one argument", 2: "two arguments", None: "two arguments or more"}
            raise RuleError(f"`{function}` takes {wanted[arity]}")
        return self.closed(Call(function, tuple(arguments)))

    def closed(self, expr: Expr) -> Expr:
        if not self.take(")"):
            raise self.unexpected("`)`")
        return expr


def parse_expression(text: str, names: Mapping[str, Num | Swept]) -> Expr:
    """`names` are the words that stand for something other than a metric."""
    parser = _RuleParser(text, names)
    expr = parser.sum()
    parser.finish()
    return expr


def parse_comparison(text: str, names: Mapping[str, Num | Swept]) -> tuple[list[Expr], list[str]]:
    """The sides of a comparison, and the operators between them."""
    parser = _RuleParser(text, names)
    sides, operators = [parser.sum()], []
    while operator := parser.take(*_COMPARISONS):
        operators.append(operator)
        sides.append(parser.sum())
    parser.finish()
    if not operators:
        raise RuleError("compares nothing; a rule needs `<`, `<=`, `>` or `>=`")
    if len({operator[0] for operator in operators}) > 1:
        raise RuleError("a chain of comparisons must point one way, as in `-0.01 < a.x - b.x < 0.01`")
    return sides, operators
