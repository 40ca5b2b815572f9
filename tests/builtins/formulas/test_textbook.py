"""True formulas are supported, and each with one planted error is refuted."""

import pytest

from claimtest.builtins.formulas.claims.reader import ArgumentReader
from claimtest.builtins.formulas.claims.statement import read_statement
from claimtest.builtins.formulas.proof.prover import prove
from claimtest.builtins.formulas.search.problem import ScalarProblem

# The statement, then the text to replace and the error to put in its place.
FORMULAS = [
    ("d/dx sigmoid(x) = sigmoid(x) * (1 - sigmoid(x))", "1 -", "1 +"),
    ("d/dx tanh(x) = 1 - tanh(x)**2", "= 1", "= 1.0001"),
    ("d/dx log(1 + exp(x)) = sigmoid(x)", "sigmoid(x)", "sigmoid(-x)"),
    ("d/da a**a = a**a * (log(a) + 1)", " + 1", ""),
    ("d/dx arctan(x) = 1 / (1 + x**2)", "x**2", "abs(x)"),
    ("d/dt arccos(t) = -1 / sqrt(1 - t**2)", "-1", "1"),
    ("d/dx tan(x) = 1 / cos(x)**2", "cos", "sin"),
    ("d/dx x * abs(x) = 2 * abs(x)", "2 * abs(x)", "2 * x"),
    ("d/dx max(0, 1 - x)**2 = -2 * max(0, 1 - x)", "-2 * max(0, 1 - x)", "-2 * (1 - x)"),
    ("d/da log(a) + x**2 / (2 * a**2) = 1 / a - x**2 / a**3", "a**3", "a**2"),
    ("d/du u @ A @ u = (A + A.T) @ u", "A + A.T", "A + A"),
    ("d/du u @ S @ u = 2 * S @ u", "2 *", "2.0002 *"),
    ("d/dw sum((X @ w - v)**2) = 2 * X.T @ (X @ w - v)", "= 2 *", "="),
    ("d/du norm(u) = u / norm(u)", "/ norm(u)", "/ norm(u)**2"),
    ("d/du logsumexp(u) = softmax(u)", "softmax", "sigmoid"),
    ("d/du softmax(u) = diag(softmax(u)) - outer(softmax(u), softmax(u))", " - ", " + "),
    ("d/du -sum(p * log(softmax(u))) = softmax(u) - p", "softmax(u) - p", "p - softmax(u)"),
    ("d/du u / norm(u) = (eye(3) - outer(u, u) / (u @ u)) / norm(u)", " / (u @ u)", ""),
    ("d/du A @ u = A", "= A", "= A.T"),
    ("d/dA det(A) = det(A) * inv(A).T", ".T", ""),
    ("d/dS logdet(S) = inv(S)", "= inv", "= 2 * inv"),
    ("d/dA trace(A @ B) = B.T", ".T", ""),
    ("d/dA u @ A @ v = outer(u, v)", "u, v", "v, u"),
    ("d/dp -sum(p * log(p)) = -log(p) - 1", " - 1", ""),
    ("sin(x + y) = sin(x) * cos(y) + cos(x) * sin(y)", ") + cos", ") - cos"),
    ("cos(2 * x) = 1 - 2 * sin(x)**2", "- 2 *", "- 2.0002 *"),
    ("tanh(x) = 2 * sigmoid(2 * x) - 1", "(2 * x)", "(x)"),
    ("log(a * b) = log(a) + log(b)", "a * b", "a + b"),
    ("max(x, y) = (x + y + abs(x - y)) / 2", "+ abs", "- abs"),
    ("softmax(u + x) = softmax(u)", "u + x", "u * x"),
    ("norm(u - v)**2 = u @ u - 2 * u @ v + v @ v", "2 * u", "u"),
    ("mean((u - mean(u))**2) = mean(u**2) - mean(u)**2", "- mean(u)**2", "- mean(u)"),
    ("inv(A @ B) = inv(B) @ inv(A)", "inv(B) @ inv(A)", "inv(A) @ inv(B)"),
    ("det(A + outer(u, v)) = det(A) * (1 + v @ solve(A, u))", "v @ solve(A, u)", "u @ solve(A, v)"),
    (
        "inv(S + outer(u, u)) = inv(S) - outer(solve(S, u), solve(S, u)) / (1 + u @ solve(S, u))",
        "1 + u",
        "1 - u",
    ),
    ("norm(Q @ u) = norm(u)", "Q @", "Q * Q @"),
    ("abs(det(Q)) = 1", "abs(det(Q))", "det(Q)"),
    ("norm(u - (u @ d) * d)**2 = u @ u - (u @ d)**2", "u @ u -", "u @ u +"),
    ("exp(x) >= 1 + x", ">=", ">"),
    ("log(a) <= a - 1", "- 1", "- 1.0001"),
    ("sqrt(a * b) <= (a + b) / 2", "/ 2", "/ 2.0002"),
    ("(u @ v)**2 <= (u @ u) * (v @ v)", "<=", "<= 0.9999 *"),
    ("norm(u + v) <= norm(u) + norm(v)", "u) + norm", "u) - norm"),
    ("max(u) <= logsumexp(u) <= max(u) + log(3)", "log(3)", "log(2.9997)"),
    ("sum(p * log(p / q)) >= sum(abs(p - q))**2 / 2", "/ 2", "/ 1.99"),
    ("-sum(p * log(p)) <= log(3)", "log(3)", "1.0985"),
    ("det(S) <= prod(diag(S))", "prod", "sum"),
    ("sin(h) <= h", "<= h", "<= 0.9999 * h"),
    ("exp(t * x + (1 - t) * y) <= t * exp(x) + (1 - t) * exp(y)", "<=", ">="),
    ("(1 + t)**n >= 1 + n * t", "n * t", "n**2 * t"),
]


@pytest.mark.usefixtures("without_sympy")
@pytest.mark.parametrize(("seed", "formula"), list(enumerate(FORMULAS)), ids=[row[0] for row in FORMULAS])
def test_the_formula_is_supported_and_its_planted_error_refuted(judge, seed, formula):
    text, right, wrong = formula
    assert judge(text, seed=seed)["verdict"] == "supported"
    assert judge(text.replace(right, wrong, 1), seed=seed)["verdict"] == "refuted"


@pytest.mark.parametrize("row", [0, 7, 11, 13, 14, 24, 27, 28, 35, 37, 46])
def test_sympy_proves_the_formula_and_not_its_planted_error(claim, monkeypatch, row):
    text, right, wrong = FORMULAS[row]
    true, false = (
        ScalarProblem(read_statement(ArgumentReader(), *claim(each)))
        for each in (text, text.replace(right, wrong, 1))
    )
    monkeypatch.setattr("claimtest.builtins.formulas.proof.symbolic.CPU_SECONDS", 60)
    assert prove(true)
    monkeypatch.setattr("claimtest.builtins.formulas.proof.symbolic.CPU_SECONDS", 0.3)
    assert not prove(false)
