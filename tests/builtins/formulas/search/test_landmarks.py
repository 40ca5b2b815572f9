"""Counterexamples that a person would try first, and that random points miss."""

import numpy as np
import pytest

from claimtest.builtins.formulas.claims.reader import ArgumentReader
from claimtest.builtins.formulas.claims.statement import read_statement
from claimtest.builtins.formulas.evaluation import precise
from claimtest.builtins.formulas.search.landmarks import small_integers, special_points
from claimtest.builtins.formulas.search.problem import ScalarProblem
from claimtest.builtins.formulas.search.sampling import Sampler, exact

pytestmark = pytest.mark.usefixtures("without_sympy")

SIGNS = [1 if i * i % 7 < 2 else -1 for i in range(30)]


@pytest.fixture
def sampler(claim):
    def build(variables):
        check, given = claim("1 > 0", f"vars: {{{variables}}}")
        return Sampler(ScalarProblem(read_statement(ArgumentReader(), check, given)), 0)

    return build


@pytest.mark.parametrize(
    ("text", "variables", "place"),
    [
        ("trace(R) < 7", "R: {shape: [7, 7], kind: orthogonal}", "`R = eye(7)`"),
        ("norm(R - eye(8)) >= 1e-3", "R: {shape: [8, 8], kind: orthogonal}", "`R = eye(8)`"),
        ("trace(S) - logdet(S) > 6", "S: {shape: [6, 6], kind: spd}", "`S = eye(6)`"),
        ("max(min(x - y), 0) = 0", "x: {shape: [30]}, y: {shape: [30]}", "`x = ["),
        ("max(min(x[1:] - x[:-1]), 0) = 0", "x: {shape: [25]}", "`x = ["),
        ("u @ v > -0.99", "u: {shape: [40], kind: unit}, v: {shape: [40], kind: unit}", ""),
        (f"min(x * {SIGNS}) <= 0.99", "x: {shape: [30], range: [-1, 1]}", f"`x = {SIGNS}`"),
        (f"max(min(x * {SIGNS}), 0) = 0", "x: {shape: [30]}", ""),
        ("abs(sin(n)) > 5e-5", "n: {kind: integer, range: [1, 100000]}", "`n = 355`"),
        (
            "abs(n**2 + m**3 - 250**2 - 21**3) > 0",
            "n: {kind: integer, range: [1, inf]}, m: {kind: integer, range: [1, 99]}",
            "",
        ),
        ("abs(sin(x**2) - sin(y**2)) <= 500 * abs(x - y)", "x: {}, y: {}", ""),
        ("norm(softmax(u) - softmax(v)) <= 0.49 * norm(u - v)", "u: {shape: [6]}, v: {shape: [6]}", ""),
        (
            "norm(softmax(X @ X.T, axis=1) @ X - softmax(Y @ Y.T, axis=1) @ Y) <= 100 * norm(X - Y)",
            "X: {shape: [3, 2]}, Y: {shape: [3, 2]}",
            "",
        ),
    ],
    ids=lambda value: value[:25],
)
def test_the_counterexample_is_found(judge, text, variables, place):
    decision = judge(text, f"vars: {{{variables}}}")
    assert decision["verdict"] == "refuted"
    assert place in decision["reason"]


@pytest.mark.parametrize(
    ("variable", "wanted"),
    [
        ("shape: [4, 4], kind: orthogonal", [np.eye(4), -np.eye(4), np.eye(4)[::-1], np.diag([1, 1, 1, -1])]),
        ("shape: [5, 2], kind: orthogonal", [np.eye(5, 2), np.eye(5)[::-1, :2]]),
        ("shape: [5, 5], kind: spd", [np.eye(5), 4 * np.eye(5)]),
        ("shape: [3, 3], kind: symmetric", [np.eye(3), np.zeros((3, 3)), -np.ones((3, 3))]),
        ("shape: [4], kind: simplex", [[1, 0, 0, 0], [0.25] * 4]),
        ("shape: [3], range: [2, 7]", [[2, 2, 2], [7, 7, 7], [7, 2, 7]]),
    ],
)
def test_special_values_are_met_exactly(sampler, variable, wanted):
    drawn = sampler(f"A: {{{variable}}}")
    values = [
        list(map(precise.nearest, drawn.problem.entries_at(exact(row)))) for row in special_points(drawn, 600)
    ]
    for value in wanted:
        assert np.ravel(value).tolist() in values


def test_a_small_range_of_integers_is_tried_in_full(sampler):
    points = small_integers(
        sampler("n: {kind: integer, range: [-3, 4000]}, m: {kind: integer, range: [5, 7]}")
    )
    assert sorted(map(tuple, points)) == [(n, m) for n in range(-3, 4001) for m in (5, 6, 7)]
