"""Estimates without a verdict: a claim's `show`, and the curves of its sweep."""

from claimtest.judge.quantities import described, is_binary, measure
from claimtest.judge.samples import Sample
from claimtest.judge.stopping import ALPHA, is_exact
from claimtest.rules import Call, Expr, Metric, Num, Swept, follows_sweep, linear, metrics, walk
from claimtest.spec import Setup
from claimtest.verdicts import Curve, Estimate, Over, Series


def shown(setup: Setup, sample: Sample) -> list[Estimate]:
    return [
        _estimate(expr, position, sample, setup, f" at {setup.swept} = {Num(value)}" if each else "")
        for expr in setup.show
        for each in [bool(setup.sweep) and follows_sweep(expr)]
        for position, value in enumerate(setup.sweep if each else [0.0])
    ]


def curves(setup: Setup, sample: Sample) -> list[Curve]:
    """A curve for each metric that a rule or `show` names, on log axes where they take its logarithm."""
    exprs = [*(rule.quantity for rule in setup.rules), *setup.show] if setup.sweep else []
    logged = [
        node.arguments[0]
        for e in exprs
        for node in walk(e)
        if isinstance(node, Call) and node.function == "log"
    ]
    order = sorted(range(len(setup.sweep)), key=setup.sweep.__getitem__)
    named = metrics(*exprs)
    return [
        Curve(
            metric=name,
            argument=setup.swept,
            values=sorted(setup.sweep),
            log_x=min(setup.sweep) > 0
            and (Swept(setup.swept) in logged or max(setup.sweep) > 30 * min(setup.sweep)),
            log_y=any(isinstance(expr, Metric) and expr.name == name for expr in logged),
            series=[
                Series(
                    label=metric.arm or name, estimates=[_estimate(metric, p, sample, setup) for p in order]
                )
                for metric in named
                if metric.name == name
            ],
        )
        for name in dict.fromkeys(metric.name for metric in named)
    ]


def _estimate(expr: Expr, position: int, sample: Sample, setup: Setup, where: str = "") -> Estimate:
    over: Over = "median" if setup.over == "median" else "mean"
    if setup.over == "rate" and all(
        isinstance(term, Metric) and is_binary(sample.columns[term]) for term in linear(expr)[0]
    ):
        over = "rate"
    quantity = measure(expr, position, sample, setup, over)
    without_spread = quantity.constant or (is_exact(setup) and setup.unit == "seed")
    return described(
        f"{expr}{where}", quantity, None if without_spread else quantity.estimator.interval(ALPHA), ALPHA
    )
