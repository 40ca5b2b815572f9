"""The semidefinite order, functions of whole matrices, and statements that can be read either way."""

import re

import pytest

pytestmark = pytest.mark.usefixtures("without_sympy")


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("psd(outer(u, u))", "supported"),
        ("pd(outer(u, u))", "refuted"),
        ("pd(S)", "supported"),
        ("psd(S ⊙ T)", "supported"),
        ("psd(S - T)", "refuted"),
        ("psd(S @ T + T @ S)", "refuted"),
        ("psd([[0, 0], [0, -1]])", "refuted"),
        ("psd([[1, 1, 1], [1, 1, 1], [1, 1, 1 - 1e-30]])", "refuted"),
        ("0 ⪯ outer(u, u) ⪯ (u @ u) * eye(3)", "supported"),
        ("S + T ≺ S", "refuted"),
        ("psd(sqrtm(S + T) - sqrtm(S))", "supported"),
        ("psd((S + T) @ (S + T) - S @ S)", "refuted"),
        ("trace(logm(S)) = logdet(S)", "supported"),
        ("sqrtm(S + T) = sqrtm(S) + sqrtm(T)", "refuted"),
        ("expm([[0, -pi], [pi, 0]]) = -eye(2)", "supported"),
        ("sqrtm(M) @ sqrtm(M) = M", "inconclusive"),
    ],
)
def test_verdicts(judge, text, verdict):
    assert judge(text)["verdict"] == verdict


def test_a_counterexample_names_the_negative_minor(judge):
    reason = judge("[[1, 0, 2], [0, 1, 0], [2, 0, 2]] ⪰ eye(3) / 2")["reason"]
    assert re.search(r"rows and columns \[0, 2\] of `.*` have the determinant -3.25\.", reason)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("psd(S @ T)", "`S @ T` is not symmetric"),
        ("sqrtm(A) = A", "`A` is not symmetric"),
        ("d/dx expm(x * A) = A", "`expm` in it cannot be differentiated"),
    ],
)
def test_what_cannot_be_tested_is_inconclusive(judge, text, reason):
    decision = judge(text)
    assert decision["verdict"] == "inconclusive"
    assert reason in decision["reason"]


@pytest.mark.parametrize(
    ("text", "as_matrices", "by_entry"),
    [
        ("S + T >= S", "supported", "refuted"),
        ("S < S + T", "supported", "refuted"),
        ("S + a * eye(3) >= a", "supported", "refuted"),
        ("sqrt(S + T) >= sqrt(S)", "supported", "refuted"),
        ("sqrt(S) @ sqrt(S) = S", "supported", "refuted"),
        ("S**(-1/2) @ S = inv(inv(S**0.5))", "supported", "refuted"),
        ("trace(log(S)) = logdet(S)", "supported", "refuted"),
        ("d/dA trace(A**2) = 2 * A.T", "supported", "refuted"),
        ("(A + B)**2 = A**2 + 2 * A * B + B**2", "refuted", "supported"),
        ("exp(A + B) = exp(A) * exp(B)", "refuted", "supported"),
    ],
)
def test_two_readings_with_different_verdicts_give_two_spellings_that_work(
    judge, text, as_matrices, by_entry
):
    decision = judge(text)
    assert decision["verdict"] == "inconclusive"
    assert f"matrices the claim is {as_matrices}, but entry by entry it is {by_entry}." in decision["reason"]
    advice = re.findall(r"For `(.*?)`, write `(.*?)` if you mean matrices, or `(.*?)`\.", decision["reason"])
    for column, verdict in ((1, as_matrices), (2, by_entry)):
        spelt = text
        for row in advice:
            spelt = spelt.replace(row[0], row[column])
        assert judge(spelt)["verdict"] == verdict


def test_a_definition_may_be_the_ambiguous_part(judge):
    given = "vars: {S: {shape: [2, 2], kind: spd}}, let: {R: sqrt(S)}"
    assert "write `sqrtm(S)`" in judge("R @ R = S", given)["reason"]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("sum(A * B) = trace(A.T @ B)", "supported"),
        ("d/dA sum(A**3) = 3 * A**2", "supported"),
        ("d/dA sum(A**3) = 2 * A**2", "refuted"),
        ("exp(A) / sum(exp(A), axis=1, keepdims=True) = softmax(A, axis=1)", "supported"),
        ("A**2 >= 0", "supported"),
        ("A + B >= A", "refuted"),
        ("A ⊙ B = B ⊙ A", "supported"),
        ("(A * B).T = B.T * A.T", "supported"),
        ("S - T >= S", "refuted"),
    ],
)
def test_one_plausible_reading_or_two_that_agree_give_a_verdict(judge, text, verdict):
    assert judge(text)["verdict"] == verdict


def test_a_refutation_points_out_a_reading_that_may_surprise(judge):
    assert judge("A * B = A @ B")["notes"] == ["`A * B` is taken entry by entry, as in NumPy."]
    assert judge("norm(Q) = 1")["notes"] == ["`norm(Q)` is the Frobenius norm, not the spectral norm."]
    assert judge("A * 2 = A @ A")["notes"] == []
