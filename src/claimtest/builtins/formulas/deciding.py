"""Decide a `derivative`, `identity` or `inequality`, under both readings if its matrices allow two."""

from dataclasses import replace

from claimtest.builtins.formulas.claims.ambiguity import MatrixReading, matrix_reading
from claimtest.builtins.formulas.claims.statement import Statement
from claimtest.builtins.formulas.decision import Decision
from claimtest.builtins.formulas.evaluation.graph import UndecidableError
from claimtest.builtins.formulas.language.syntax import SEMIDEFINITE, Tree, quoted
from claimtest.builtins.formulas.presentation.latex import typeset
from claimtest.builtins.formulas.presentation.spellings import spellings
from claimtest.builtins.formulas.search.comparing import asymmetric
from claimtest.builtins.formulas.search.counterexample import Search
from claimtest.builtins.formulas.search.problem import ScalarProblem
from claimtest.builtins.formulas.search.sampling import Sampler
from claimtest.builtins.formulas.verdict import conclude, illustrate

SYMMETRY_POINTS = 200
MAX_SPELLINGS = 4
_AS_IN_NUMPY = "is taken entry by entry, as in NumPy."


def decide_statement(statement: Statement, seed: int) -> Decision:
    decision, search = _decide(statement, seed)
    if search is None:
        return decision
    reading = matrix_reading(statement)
    # Only a symmetric difference has a meaning in the semidefinite order.
    orders = [link for link in reading.orders if _is_symmetric(search, link)]
    reading = replace(reading, orders=orders, uses_entries=reading.uses_entries or orders != reading.orders)
    if not reading.meanings and not reading.orders:
        if reading.products and decision.verdict == "refuted":
            decision.notes.append(f"{quoted(reading.products[0].source)} {_AS_IN_NUMPY}")
        return decision
    first = quoted(spellings(statement, reading)[0][0])
    if decision.verdict == "supported" and reading.uses_entries:
        decision.notes.append(f"{first} {_AS_IN_NUMPY}")
        return decision
    links = [
        (left, SEMIDEFINITE[relation] if number in reading.orders else relation, right)
        for number, (left, relation, right) in enumerate(statement.links)
    ]
    other, _ = _decide(replace(statement, links=links), seed, reading.meanings)
    if other.verdict == decision.verdict or (decision.verdict, other.verdict) == (
        "supported",
        "inconclusive",
    ):
        decision.notes.append(f"{first} {_AS_IN_NUMPY} Read as whole matrices, the claim is {other.verdict}.")
        return decision
    return _two_readings(statement, reading, decision, other)


def _decide(
    statement: Statement, seed: int, meanings: dict[Tree, str] | None = None
) -> tuple[Decision, Search | None]:
    """Decide one reading. There is no search if the statement cannot be tested."""
    decision = Decision(str(statement), typeset(statement))
    try:
        problem = ScalarProblem(statement, meanings)
        for source, matrix in problem.symmetric:
            if asymmetric(problem, matrix, Sampler(problem, seed).even(SYMMETRY_POINTS)):
                raise UndecidableError(
                    f"{quoted(source)} is not symmetric, which `psd`, `pd`, `sqrtm` and `logm` need. Give the "
                    "variables the kind `symmetric` or `spd`, or use the symmetric part, `(M + M.T) / 2`."
                )
        search = Search(problem, Sampler(problem, seed)).run()
    except UndecidableError as error:
        return decision.conclude("inconclusive", None, str(error)), None
    conclude(decision, search)
    illustrate(decision, search)
    return decision, search


def _is_symmetric(search: Search, link: int) -> bool:
    return not asymmetric(search.problem, search.problem.gaps[link], search.even.points[:SYMMETRY_POINTS])


def _two_readings(
    statement: Statement, reading: MatrixReading, entries: Decision, matrices: Decision
) -> Decision:
    advice = [
        f"For `{typed}`, write `{as_matrices}` if you mean matrices, or `{as_entries}`."
        for typed, as_matrices, as_entries in spellings(statement, reading)[:MAX_SPELLINGS]
    ]
    reason = (
        f"Read as whole matrices the claim is {matrices.verdict}, but entry by entry it is {entries.verdict}."
    )
    decision = Decision(entries.rule, entries.maths, reason=" ".join([reason, *advice]))
    for label, each in (("As whole matrices", matrices), ("Entry by entry", entries)):
        decision.notes.append(f"{label}: {each.reason}")
        if each.verdict == "refuted":
            decision.tables = [{**table, "caption": f"{label}: {table['caption']}"} for table in each.tables]
    return decision
