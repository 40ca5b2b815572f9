import pytest

import claimtest

CLAIM = """\
title: Précision, 3.10
check: noisy:measure
with: {shift: 1e-3}
seeds: 5
holds_if: x > 0
"""


def loaded(bench):
    (claim,) = claimtest.lint(bench.root).claims["quick"].values()
    return claim


@pytest.mark.parametrize(
    "saved",
    [
        CLAIM.encode("utf-8-sig"),
        CLAIM.encode("utf-16"),
        CLAIM.encode("utf-16-le"),
        CLAIM.encode("utf-16-be"),
        CLAIM.encode("cp1252"),
        CLAIM.replace("\n", "\r\n").encode(),
        CLAIM.replace("\n", "  \n\n").encode(),
        CLAIM.replace(": ", ":\xa0").encode(),
        CLAIM.replace("seeds: 5", 'seeds: "5"').encode(),
        f"---\n{CLAIM}...\n".encode(),
        f"```yaml\n{CLAIM}```\n".encode(),
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(bench, saved):
    bench.write("claims/p/c.yaml", CLAIM)
    clean = loaded(bench)
    bench.write("claims/p/c.yaml", saved)
    assert (loaded(bench).fingerprint, loaded(bench).file.title) == (clean.fingerprint, "Précision, 3.10")


def test_names_may_have_accents_and_spaces_and_end_in_yml(bench):
    bench.write("claims/Mu\u0308ller 2024/première idée.yml", CLAIM)
    assert loaded(bench).id == "Müller 2024/première idée"


def test_scalars_are_what_they_look_like(bench):
    bench.check("any", "def f(trial, *, version: str, **others): ...")
    bench.write("claims/p/paper.yaml", "title: 3.10\nsource: 2501.12340\n")
    arguments = "{rate: 1e-3, answer: no, version: 3.10, flag: true, n: 010, quoted: '5'}"
    bench.write("claims/p/c.yaml", f"title: no\ncheck: any:f\nwith: {arguments}\nholds_if: x > 0\n")
    paper, claim = claimtest.lint(bench.root).papers["p"], loaded(bench)
    assert (paper.title, paper.source, claim.file.title) == ("3.10", "2501.12340", "no")
    expected = {"rate": 0.001, "answer": "no", "version": "3.10", "flag": True, "n": 10, "quoted": "5"}
    assert list(claim.setup.conditions.values()) == [expected]


BOMB = "a0: &a0 [x, x, x, x, x, x, x, x, x]\n" + "".join(
    f"a{i + 1}: &a{i + 1} [{', '.join([f'*a{i}'] * 9)}]\n" for i in range(12)
)


@pytest.mark.parametrize(
    ("extra", "expected"),
    [
        ('statement: "$\\theta$ is small"', ":6:12: `\\theta` would be mangled"),
        ('statement: "$\\frac{a}{b}$"', "single quotes"),
        ('statement: "$\\sigma$"', "single quotes"),
        ("seeds: 6", ":6:1: duplicate key `seeds`, first on line 4"),
        ("scope: Note: small", "needs single quotes"),
        ("arms:\n\ta: {}", "indent with spaces"),
        ("scope: !!python/object/apply:os.getcwd []", "is not read"),
        ("arms: &x {a: *x}", "names no finished anchor"),
        ("format: 2", "upgrade claimtest"),
        ("---\ntitle: another", "a second document"),
        pytest.param("scope: " + "[" * 5000, "nested deeper than the limit", id="deep"),
        pytest.param(BOMB, "values, aliases expanded", id="aliases"),
        pytest.param("# padding\n" * 120_000, "larger than the limit of 1 MB", id="large"),
    ],
)
def test_what_cannot_be_read_is_explained(bench, extra, expected):
    bench.write("claims/p/c.yaml", f"{CLAIM}{extra}\n".encode())
    assert any(problem.startswith("claims/p/c.yaml") and expected in problem for problem in bench.problems())


def test_a_binary_file_is_refused(bench):
    bench.write("claims/p/c.yaml", bytes(range(256)))
    assert bench.problems() == ["claims/p/c.yaml: is not a text file; save it as UTF-8"]
