"""Could numbers that round to the printed values give the reported result?

Yes needs such numbers, or two sets of them on either side of the result with no jump between. No needs
bounds on the formula over all of them, from interval arithmetic.
"""

import math
from collections import deque
from fractions import Fraction
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from claimtest.maths import precise
from claimtest.maths.derivatives import jacobian
from claimtest.maths.finding import Finding
from claimtest.maths.graph import MAX_NODES, Graph, Program, TooLargeError
from claimtest.maths.latex import latex
from claimtest.maths.lowering import Lowering
from claimtest.maths.percentages import HUNDREDTH, ONE, Reading, readings
from claimtest.maths.precise import BITS, Missing, shown
from claimtest.maths.printed import Arithmetic, Printed

WORK = 30_000  # interval operations for one reading

Span = tuple[Fraction, Fraction]
Box = tuple[Span, ...]


class _Formula:
    def __init__(self, claim: Arithmetic) -> None:
        graph = Graph()
        lower = Lowering(graph)
        inputs: list[int] = []
        for name, value in claim.values.items():
            nodes = [graph.fresh("input") for _ in (value if isinstance(value, list) else [value])]
            lower.names[name] = np.array(nodes if isinstance(value, list) else nodes[0])
            inputs += nodes
        output = int(lower(claim.formula))
        self.value = Program(graph, inputs, [output])
        self.slopes = Program(graph, inputs, [*jacobian(graph, [output], inputs), output])
        self.jumps = any(node.op == "sign" for _, node, _ in self.value.steps)
        self.work = 0

    def _run(self, program: Program, box: Box) -> list[precise.Value]:
        self.work += len(program)
        spans = [
            low if low == high else (precise.interval(low)[0], precise.interval(high)[1]) for low, high in box
        ]
        return precise.run(program, spans, BITS[0])

    def bounds(self, box: Box) -> Span | None:
        """Return bounds on the formula over the box, or None if it may be undefined there."""
        return _span(self._run(self.value, box)[0])

    def extremes(self, box: Box) -> tuple[list[Span | None], Span | None]:
        """Return the values at the likely lowest and highest corners, and bounds over the whole box."""
        slopes = [_span(slope) for slope in self._run(self.slopes, box)[:-1]]
        centre = _centre(box)
        rising = [sum(_span(slope) or (0,)) >= 0 for slope in self._run(self.slopes, centre)[:-1]]
        corners, faces = [], []
        for top in (False, True):
            corner = tuple((span[up == top],) * 2 for span, up in zip(box, rising, strict=True))
            corners.append(self.bounds(corner))
            # Along a value in which the formula is monotone, the extreme lies at the corner.
            monotone = [slope is not None and (slope[0] >= 0 if up else slope[1] <= 0)
                        for slope, up in zip(slopes, rising, strict=True)]  # fmt: skip
            faces.append(
                self.bounds(tuple(c if m else s for c, s, m in zip(corner, box, monotone, strict=True)))
            )
        low, high = faces
        return [*corners, self.bounds(centre)], (low[0], high[1]) if low and high and self.bounds(
            box
        ) else None


def _centre(box: Box) -> Box:
    return tuple(((low + high) / 2,) * 2 for low, high in box)


def _span(value: Any) -> Span | None:
    if isinstance(value, Fraction):
        return value, value
    if isinstance(value, Missing) or precise.magnitude(value) > 5000:
        return None
    low, high = (
        (-1) ** sign * int(mantissa) * Fraction(2) ** max(exponent, -6000)
        for sign, mantissa, exponent, _ in value
    )
    return low, high


class _Outcome(NamedTuple):
    consistent: bool | None
    reached: Span | None  # the least and greatest results seen, in the reported number's unit
    centre: Fraction | None


def _box(numbers: list[Printed], reading: Reading, counts: bool) -> Box:
    spans = []
    for number in numbers:
        slack = 0 if counts and number.maybe_count else number.slack
        scale = reading.percent if number.percent else 1
        spans.append(((number.value - slack) * scale, (number.value + slack) * scale))
    return tuple(spans)


def _solve(formula: _Formula, claim: Arithmetic, reading: Reading, *, counts: bool = False) -> _Outcome:
    """Halve the box of unrounded values until a part reaches the result, or all parts are seen to miss it."""
    whole, reported = _box(list(claim.numbers().values()), reading, counts), claim.reported
    least, most = sorted((reported.value + way * reported.slack) * reading.unit for way in (-1, 1))
    if not (centre := formula.bounds(_centre(whole))):
        return _Outcome(None, None, None)
    pending, seen, formula.work = deque([whole]), [], 0
    consistent: bool | None = False
    while pending and not consistent and formula.work < WORK:
        box = pending.popleft()
        corners, bounds = formula.extremes(box)
        seen += (values := [value for value in corners if value])
        straddled = any(high <= most for _, high in values) and any(low >= least for low, _ in values)
        if any(least <= low and high <= most for low, high in values) or (
            straddled and bounds and not formula.jumps
        ):
            consistent = True
        elif not bounds or (bounds[0] <= most and bounds[1] >= least):
            shares = [
                (high - low) / (end - start or 1)
                for (low, high), (start, end) in zip(box, whole, strict=True)
            ]
            if not any(shares):
                consistent = None
                break
            i = shares.index(max(shares))
            halves = (box[i][0], sum(box[i]) / Fraction(2)), (sum(box[i]) / Fraction(2), box[i][1])
            pending += [(*box[:i], half, *box[i + 1 :]) for half in halves]
    reached = (min(seen)[0] / reading.unit, max(seen)[1] / reading.unit) if seen else None
    return _Outcome(consistent or (None if pending else consistent), reached, centre[0] / reading.unit)


def decide_arithmetic(claim: Arithmetic) -> Finding:
    rule = f"{claim.formula.source} rounds to {claim.reported.text}"
    finding = Finding(rule, [{"label": "formula", "latex": latex(claim.formula)}])
    try:
        formula = _Formula(claim)
    except TooLargeError:
        return finding.conclude("inconclusive", None, f"The formula takes over {MAX_NODES:,} operations.")
    outcomes = {reading: _solve(formula, claim, reading) for reading in readings(claim)}

    def promise(reading: Reading) -> tuple[int, Fraction]:
        outcome = outcomes[reading]
        return [True, None, False].index(outcome.consistent), abs(
            (outcome.centre or 0) - claim.reported.value
        )

    reading = min(outcomes, key=promise)
    _tabulate(finding, claim, outcomes[reading])
    return _conclude(finding, formula, claim, reading, outcomes[reading])


def _conclude(
    finding: Finding, formula: _Formula, claim: Arithmetic, reading: Reading, outcome: _Outcome
) -> Finding:
    reported = f"`{claim.reported.text}`"
    if outcome.centre is None:
        return finding.conclude(
            "inconclusive", None, "The formula is undefined, or out of reach, at the printed values."
        )
    gives = f"The printed values give {_result(claim, outcome.centre)}"
    if outcome.reached and len(ends := {_result(claim, end): 0 for end in outcome.reached}) > 1:
        gives += f", and {' to '.join(ends)} allowing for their rounding"
    if outcome.consistent is None:
        reason = f"{gives}. Whether {reported} is in reach stayed open: it lies on the edge, or the formula has a pole."
        return finding.conclude("inconclusive", None, reason)
    if outcome.consistent:
        counts = [name for name, number in claim.numbers().items() if number.maybe_count]
        if not counts or _solve(formula, claim, reading, counts=True).consistent:
            return finding.conclude("supported", "exact", f"{gives}. That is consistent with {reported}.")
        names = ", ".join(dict.fromkeys(f"`{name.partition('[')[0]}`" for name in counts))
        reason = (
            f"{reported} is consistent only if whole numbers ({names}) were rounded, and they may be counts. "
            "List each under `exact` or `rounded`."
        )
        return finding.conclude("inconclusive", None, reason)

    def fits(percent: Fraction, unit: Fraction) -> bool:
        """Fits squarely, and not just because rounding leaves much room."""
        other, value = _solve(formula, claim, Reading(percent, unit)), claim.reported.value
        return bool(other.consistent and other.centre and abs(other.centre - value) < abs(value) / 2)

    # A slip in typing `%` must not refute a paper.
    marked = any(number.percent for number in claim.numbers().values())
    if any(fits(*each) for each in product((HUNDREDTH, ONE)[: 1 + marked], (HUNDREDTH, ONE))):
        reason = (
            f"{gives}, which fits {reported} only if percentages are read another way. "
            "Put `%` on every percentage, and leave factors of 100 out of the formula."
        )
        return finding.conclude("inconclusive", None, reason)
    slip = " Its sign is the opposite." * fits(reading.percent, -reading.unit)
    return finding.conclude("refuted", "exact", f"{gives}, which cannot round to {reported}.{slip}")


def _result(claim: Arithmetic, value: Fraction) -> str:
    digits = math.log10(min(abs(value) / claim.reported.slack, Fraction(10**20)) + 1)
    return shown(value, max(4, int(digits) + 2)) + "%" * claim.reported.percent


def _tabulate(finding: Finding, claim: Arithmetic, outcome: _Outcome) -> None:
    def row(label: str, number: Printed) -> list[str]:
        ends = (shown(number.value + way * number.slack, 20) + "%" * number.percent for way in (-1, 1))
        return [label, number.text, *ends]

    rows = [row(label, number) for label, number in claim.numbers().items()]
    if outcome.reached and outcome.centre is not None:
        rows.append(["the formula", *(_result(claim, x) for x in (outcome.centre, *outcome.reached))])
    rows.append(row("reported", claim.reported))
    finding.table(
        "rounding",
        "What each number may have been before rounding.",
        ["number", "printed", "from", "to"],
        rows,
    )
