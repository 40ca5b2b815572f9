"""Turn a search for a counterexample, and an attempt at a proof, into a verdict with its evidence."""

from fractions import Fraction

import numpy as np

from claimtest.builtins.formulas.claims.statement import Statement
from claimtest.builtins.formulas.decision import Decision
from claimtest.builtins.formulas.evaluation import precise
from claimtest.builtins.formulas.language.syntax import quoted
from claimtest.builtins.formulas.presentation import points
from claimtest.builtins.formulas.presentation.diagnosis import diagnose
from claimtest.builtins.formulas.proof import symbolic
from claimtest.builtins.formulas.proof.prover import prove
from claimtest.builtins.formulas.search.comparing import Examined, Status, examine
from claimtest.builtins.formulas.search.counterexample import Search
from claimtest.builtins.formulas.search.problem import ScalarProblem
from claimtest.builtins.formulas.search.sampling import exact, significant

# Just under a half, so that chance does not decide the common case of a side defined for x > 0 only.
MOSTLY = 0.45


def conclude(decision: Decision, search: Search) -> Decision:
    problem, even = search.problem, search.even
    for tie in search.ties[:3]:
        search.witness = search.witness or _tie_made_exact(problem, tie)
    proved = not search.witness and not _mostly_undefined(search) and prove(problem)
    if not proved and not search.witness:
        search.persist()
    if search.witness:
        if search.witness is not search.given:
            search.simplify(search.witness)
        reason = f"{points.failure(problem, search.witness)} {diagnose(problem, even)}"
        return decision.conclude("refuted", "counterexample" if problem.coordinates else "exact", reason)

    if _mostly_undefined(search):
        reason = (
            f"A side is undefined on {even.count(Status.UNDEFINED) / len(even.points):.0%} of the range. "
            "Give the variables a `range` or `kind` on which both are defined."
        )
        return decision.conclude("inconclusive", None, reason if problem.entries else "A side is undefined.")
    proviso = apart = ""
    if undefined := search.count(Status.UNDEFINED):
        missing = "a side is undefined or there is a kink" if problem.statement.wrt else "a side is undefined"
        proviso = ", wherever both sides are defined"
        apart = f" At {undefined:,} of the points tried, {missing}; they are not counted."
    # SymPy cancels terms without asking whether they have a value, so a proof needs points that do.
    if proved and even.count(Status.HOLDS, Status.TIED):
        return decision.conclude("supported", "proof", f"Proved by SymPy{proviso}.{_sizes(problem)}{apart}")
    if touching := search.ties[0] if search.ties else _touching(search):
        reason = (
            f"The sides meet, or nearly,{points.place(problem, touching) or ' here'}, so the strict "
            "inequality is in doubt. No point breaks it with `<=` or `>=`."
        )
        return decision.conclude("inconclusive", None, reason)
    if not search.enough:
        reason = (
            "Too few points could be settled, even in high precision: values are huge, terms vanish beside "
            "others, or a divisor cannot be told from zero. Narrower ranges or smaller shapes may help."
        )
        return decision.conclude("inconclusive", None, reason)
    if not problem.coordinates:
        reason = "Held when worked out to 700 digits; SymPy found no proof."
        return decision.conclude("supported", "sampled points", reason)
    if unresolved := even.count(Status.UNRESOLVED, Status.TIED):
        decision.notes.append(f"{unresolved / len(even.points):.1%} of the range could not be settled.")
    reason = f"Held at {search.count(Status.HOLDS):,} sampled points; SymPy found no proof.{_sizes(problem)}{apart}"
    return decision.conclude("supported", "sampled points", reason)


def _sizes(problem: ScalarProblem) -> str:
    """Return a sentence on the sizes that the verdict is limited to, if there are vectors or matrices."""
    names: dict[str, list[str]] = {}
    for name, nodes in problem.variables.items():
        if nodes.shape:
            names.setdefault(" × ".join(map(str, nodes.shape)), []).append(f"`{name}`")
    sizes = [f"{size} ({', '.join(group)})" for size, group in names.items()]
    if len(sizes) > 1:
        return f" Tried at sizes {', '.join(sizes[:-1])} and {sizes[-1]} only."
    return f" Tried at size {sizes[0]} only." if sizes else ""


def _mostly_undefined(search: Search) -> bool:
    even = search.even
    undefined = even.count(Status.UNDEFINED)
    return undefined > 0 and undefined >= MOSTLY * (undefined + even.count(Status.HOLDS, Status.TIED))


def _tie_made_exact(problem: ScalarProblem, tie: Examined) -> Examined | None:
    """Turn a tie into a counterexample if SymPy shows it to be exact, as digits cannot for cos(pi) = -1."""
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


def illustrate(decision: Decision, search: Search) -> None:
    problem, even, statement = search.problem, search.even, search.problem.statement
    if search.witness:
        points.add_point(decision, problem, search.witness, "counterexample", "The counterexample")
    if search.given and search.given is not search.witness:
        points.add_point(decision, problem, search.given, "point", "The point given under `at`")
    elif not search.witness and statement.wrt and even.count(Status.HOLDS):
        held = even.points[even.status == Status.HOLDS]
        row = significant(held[[np.abs(np.abs(held) - 1).sum(axis=1).argmin()]], 2)
        example = examine(problem, exact(search.sampler.legal(row)[0]))
        points.add_point(decision, problem, example, "point", "A sampled point")
    if problem.coordinates:
        kinds = ((Status.HOLDS,), (Status.FAILS,), (Status.UNDEFINED,), (Status.UNRESOLVED, Status.TIED))
        tried = [(label, batch) for label, batch in search.batches.items() if len(batch.points)]
        decision.table(
            "points",
            "The points tried. Undefined and unresolved points never count as agreement.",
            ["points", "held", "failed", "undefined", "unresolved"],
            [[label, *(str(batch.count(*kind)) for kind in kinds)] for label, batch in tried],
        )
    if search.witness and not even.count(Status.FAILS) and even.count(Status.HOLDS) > 500:
        decision.notes.append(
            "Float64 shows no failure at the evenly spread points: the error is tiny, or confined to a small "
            "part of the range. If the paper rules out such points, narrow `range`."
        )
    if search.witness and (norm := _matrix_norm(statement)):
        decision.notes.append(f"{quoted(norm)} is the Frobenius norm, not the spectral norm.")
    if decision.verdict == "supported" and (undefined := even.count(Status.UNDEFINED)):
        decision.notes.append(
            f"A side is undefined on {undefined / len(even.points):.1%} of the range. The verdict says nothing "
            "of that part."
        )
    if statement.wrt and statement.variables[statement.wrt].kind not in ("", "positive"):
        decision.notes.append(
            f"The derivative treats the entries of `{statement.wrt}` as independent. Its kind limits only the "
            "points at which the formula is tested."
        )


def _matrix_norm(statement: Statement) -> str:
    """Return the source of a `norm` of a whole matrix, if the statement has one."""
    for tree, shape in statement.shapes.items():
        if (
            tree.kind == "call"
            and tree.name == "norm"
            and not shape
            and statement.shapes[tree.children[0]][1:]
        ):
            return tree.source
    return ""
