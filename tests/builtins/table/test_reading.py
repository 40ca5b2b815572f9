"""When a manuscript is read again, and what the lock makes of it."""

import claimtest


def rows(ours):
    return "Method & A & B", "Base & 70.0 & 60.0", f"Ours & {ours} & 65.0"


def outcome(bench):
    results = bench.verify()
    return results.trials.run, results.claims[0].verdict


def test_one_trial_serves_all_claims_until_a_file_that_it_read_or_missed_changes(reviewer, bench):
    bench.write("paper.tex", reviewer.document(r"\input{early}", r"\input{tables/main}"))
    bench.write("tables/main.tex", reviewer.tabular(*rows("75.0")))
    reviewer.claim("a", "ours.data > base.data", {"for_each": {"data": ["a", "b"]}})
    reviewer.claim("b", "ours.b > other_rows.b", file="./paper.tex")
    assert outcome(bench) == (1, "supported")
    assert "`early` was not read" in bench.results()["claims"][0]["notes"][0]
    bench.write("unrelated.tex", "Notes.")
    assert outcome(bench) == (0, "supported")
    bench.write("tables/main.tex", reviewer.tabular(*rows("65.0")))
    assert outcome(bench) == (1, "refuted")
    bench.write("early.tex", reviewer.tabular(*rows("80.0")))
    assert outcome(bench) == (1, "supported")


def test_an_input_that_could_not_be_read_is_read_once_it_is_repaired(reviewer, bench):
    bench.write("paper.tex", reviewer.document(r"\input{early}", reviewer.tabular(*rows("65.0"))))
    bench.write("early.tex", bytes(range(256)))
    reviewer.claim("a", "ours.a > base.a")
    assert outcome(bench) == (1, "refuted")
    bench.write("early.tex", reviewer.tabular(*rows("80.0")))
    assert outcome(bench) == (1, "supported")


def test_a_folder_that_holds_the_reports_is_read_again_only_for_its_latex(reviewer, bench):
    bench.write("draft.tex", reviewer.document(r"\input{reports}", reviewer.tabular(*rows("75.0"))))
    reviewer.claim("a", "ours.a > base.a", file=".")
    assert [outcome(bench) for _ in range(3)] == [(1, "supported"), (0, "supported"), (0, "supported")]
    bench.write("main.tex", reviewer.document(reviewer.tabular(*rows("65.0"))))
    assert outcome(bench) == (1, "refuted")


def test_a_new_row_changes_the_numbers_and_does_not_amend_the_claim(reviewer, bench):
    reviewer.paper(*rows("75.0"))
    reviewer.claim("a", "ours.a > other_rows.a")
    before = bench.one()
    claimtest.accept(workspace=bench.root)
    reviewer.paper(*rows("75.0"), "New & 80.0 & 1.0")
    after = bench.one()
    assert (after.fingerprint, after.amended, after.change) == (before.fingerprint, False, "swapped")
    assert after.code != before.code


def test_a_damaged_pdf_is_bad_input(reviewer, bench):
    bench.write("paper.pdf", b"%PDF-1.4 and nothing more")
    reviewer.claim("a", "ours.a > 1", file="paper.pdf")
    (problem,) = bench.problems()
    assert problem.startswith("paper.pdf: cannot read this PDF")
