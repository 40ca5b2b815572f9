"""From a search and an attempt at a proof to the verdict on a `derivative`, `identity` or `inequality`."""

from fractions import Fraction

import numpy as np

from claimtest.maths import precise, showing, symbolic
from claimtest.maths.comparing import Examined, Status, examine
from claimtest.maths.diagnosis import diagnose
from claimtest.maths.finding import Finding
from claimtest.maths.graph import MAX_NODES, TooLargeError
from claimtest.maths.latex import typeset
from claimtest.maths.problem import Problem
from claimtest.maths.proof import prove
from claimtest.maths.sampling import Sampler, exact, significant
from claimtest.maths.search import Search
from claimtest.maths.statement import Statement
from claimtest.maths.syntax import quoted

# Just under a half, so that chance does not decide the common case of a side defined for x > 0 only.
MOST = 0.45


def decide_statement(statement: Statement, seed: int) -> Finding:
    finding = Finding(str(statement), typeset(statement))
    try:
        problem = Problem(statement)
        search = Search(problem, Sampler(problem, seed)).run()
    except TooLargeError:
        reason = f"Spelled out, the maths takes over {MAX_NODES:,} operations. Test it at smaller shapes."
        return finding.conclude("inconclusive", None, reason)
    _conclude(finding, search)
    _illustrate(finding, search)
    return finding


def _conclude(finding: Finding, search: Search) -> Finding:
    problem, even = search.problem, search.batches[0]
    for tie in search.ties[:3]:
        search.witness = search.witness or _tie_made_exact(problem, tie)
    proved = not search.witness and not _mostly_undefined(search) and prove(problem)
    if not proved and not search.witness:
        search.persist()
    if search.witness:
        reason = f"{showing.failure(problem, search.witness)} {diagnose(problem, even.screened)}"
        return finding.conclude("refuted", "counterexample" if problem.coordinates else "exact", reason)

    held, undefined = search.count(Status.HOLDS), search.count(Status.UNDEFINED)
    if _mostly_undefined(search):
        where = f" on {even.count(Status.UNDEFINED) / len(even.points):.0%} of the range" * bool(
            problem.entries
        )
        advice = " Give the variables a `range` or `kind` on which both are defined." * bool(problem.entries)
        return finding.conclude("inconclusive", None, f"A side is undefined{where}.{advice}")
    missing = "a side is undefined" + " or there is a kink" * bool(problem.statement.wrt)
    apart = f" At {undefined:,} of the points tried, {missing}; they are not counted." * bool(undefined)
    # SymPy cancels terms without asking whether they have a value, so a proof needs points that do.
    if proved and even.count(Status.HOLDS, Status.TIED):
        sizes = " at these sizes" * any(variable.shape for variable in problem.statement.variables.values())
        proviso = ", wherever both sides are defined" * bool(undefined)
        return finding.conclude("supported", "proof", f"Proved by SymPy{sizes}{proviso}.{apart}")
    if touching := search.ties[0] if search.ties else _touching(search):
        reason = (
            f"The sides meet, or nearly,{showing.place(problem, touching) or ' here'}, so the strict "
            "inequality is in doubt. No point breaks it with `<=` or `>=`."
        )
        return finding.conclude("inconclusive", None, reason)
    if not search.enough:
        reason = (
            "Too few points could be settled, even in high precision: values are huge, terms vanish beside "
            "others, or a divisor cannot be told from zero. Narrower ranges or smaller shapes may help."
        )
        return finding.conclude("inconclusive", None, reason)
    if not problem.coordinates:
        reason = "Held when worked out to 700 digits; SymPy found no proof."
        return finding.conclude("supported", "sampled points", reason)
    if unresolved := even.count(Status.UNRESOLVED, Status.TIED):
        finding.notes.append(
            f"{unresolved / len(even.points):.1%} of the range could not be settled either way."
        )
    reason = f"Held at {held:,} sampled points; SymPy found no proof.{apart}"
    return finding.conclude("supported", "sampled points", reason)


def _mostly_undefined(search: Search) -> bool:
    even = search.batches[0]
    undefined = even.count(Status.UNDEFINED)
    return undefined > 0 and undefined >= MOST * (undefined + even.count(Status.HOLDS, Status.TIED))


def _tie_made_exact(problem: Problem, tie: Examined) -> Examined | None:
    """No number of digits shows that cos(pi) is -1, but SymPy does."""
    row = tie.statuses.index(Status.TIED)
    if not symbolic.vanishes_at(problem, problem.pairs[row].gap, tie.point):
        return None
    tie.statuses[row], tie.values[row] = Status.FAILS, (*tie.values[row][:2], Fraction(0))
    return tie


def _touching(search: Search) -> Examined | None:
    """Find where a strict inequality's gap dips to next to nothing, as (x² - 2)² does near √2."""
    problem, sampler = search.problem, search.sampler
    strict = [row for row, pair in enumerate(problem.pairs) if pair.strict]
    for point in search.lowest[-12:] if strict else ():
        row = np.array([float(x) for x in point])
        step = 1e-2 * np.abs(row) * sampler.rng.uniform(-1, 1, len(row))
        sides = (exact(each) for each in sampler.legal(np.array([row - step, row + step])))
        here, *around = (examine(problem, each) for each in (point, *sides))
        if all(each.status == Status.HOLDS for each in (here, *around)):
            for i in strict:
                dip, *rims = (precise.magnitude(each.values[i][2]) for each in (here, *around))
                if dip < min(rims) - 20:
                    return here
    return None


def _illustrate(finding: Finding, search: Search) -> None:
    problem, even, statement = search.problem, search.batches[0], search.problem.statement
    if search.witness:
        showing.add_point(finding, problem, search.witness, "counterexample", "The counterexample")
    if search.given and search.given is not search.witness:
        showing.add_point(finding, problem, search.given, "point", "The point given under `at`")
    elif not search.witness and statement.wrt and even.count(Status.HOLDS):
        held = even.points[even.screened.status == Status.HOLDS]
        row = significant(held[[np.abs(np.abs(held) - 1).sum(axis=1).argmin()]], 2)
        example = examine(problem, exact(search.sampler.legal(row)[0]))
        showing.add_point(finding, problem, example, "point", "A sampled point")
    if problem.coordinates:
        kinds = ((Status.HOLDS,), (Status.FAILS,), (Status.UNDEFINED,), (Status.UNRESOLVED, Status.TIED))
        finding.table(
            "points",
            "The points tried. Undefined and unresolved points never count as agreement.",
            ["points", "held", "failed", "undefined", "unresolved"],
            [[b.label, *(str(b.count(*kind)) for kind in kinds)] for b in search.batches if len(b.points)],
        )
    if (
        search.witness
        and problem.coordinates
        and not even.count(Status.FAILS)
        and even.count(Status.HOLDS) > 500
    ):
        finding.notes.append(
            "Float64 shows no failure at the evenly spread points: the error is tiny, or confined to a small "
            "part of the range. If the paper rules out such points, narrow `range`."
        )
    if search.witness and problem.entrywise:
        finding.notes.append(f"{quoted(problem.entrywise[0])} is taken entry by entry, as in NumPy.")
    if finding.verdict == "supported" and (undefined := even.count(Status.UNDEFINED)):
        finding.notes.append(
            f"A side is undefined on {undefined / len(even.points):.1%} of the range. The verdict says nothing "
            "of that part."
        )
    if statement.wrt and statement.variables[statement.wrt].kind not in ("", "positive"):
        finding.notes.append(
            f"The derivative treats the entries of `{statement.wrt}` as independent. Its kind limits only the "
            "points at which the formula is tested."
        )
