import re
from dataclasses import replace
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from claimtest.errors import UsageError
from claimtest.model.results import ConcernResult, PaperResult, Results
from claimtest.report.comment import comment_with_warnings, review_comment
from claimtest.report.outline import outline
from tests.report.samples import MARK, Page, awkward, claim, lock, sample


def concern(key, weight=None, outcome="open", **fields):
    return ConcernResult(key=key, text=f"The {key} is not given.", weight=weight, outcome=outcome, **fields)


def results(*claims, **about):
    return Results(
        profile="quick", papers=[PaperResult(name="nets", title="Nets", **about)], claims=list(claims)
    )


def write(found, limit=5000):
    return comment_with_warnings(found, "nets", limit=limit, workspace=Path("/home/someone/reviews"))


def read(found, limit=5000):
    return Page(MarkdownIt("commonmark", {"html": True}).render(write(found, limit)[0])).text


def order(text):
    return re.findall(r"The claim called (\w+)", text)


def test_named_findings_lead_and_the_others_follow_by_weight_and_side():
    found = results(
        claim("small", "refuted", concerns=["b"]),
        claim("held", concerns=["a"]),
        claim("loose", "refuted", requires=["nets/gate"]),
        claim("gate", by="testers"),
        claim("fell", "refuted", concerns=["a"]),
        claim("named", concerns=["b"]),
        concerns=[concern("b", "minor"), concern("a", "major")],
        findings=["named"],
    )
    assert order(read(found)) == ["named", "fell", "loose", "held", "small"]


def test_a_finding_has_its_place_evidence_scope_and_request():
    wrong = claim(
        "eq",
        "refuted",
        concerns=["a"],
        evidence="counterexample",
        reason="False at `x = [1, 0]`.",
        scope="Two dimensions; `other` tries more, and so does `unrun`.",
    )
    concerns = [concern("a", "major", where="Eq. 7"), concern("width", outcome="untestable")]
    text = read(results(wrong, claim("other"), claim("unrun", "error"), concerns=concerns))
    assert (
        "Against the paper (Eq. 7). Tested: The claim called eq. Result: It does not hold. False at x = [1, 0]. "
        "Scope: Two dimensions; finding 2 tries more, and so does another test."
    ) in text
    assert "Finding 1: please check this" in text
    assert "Please clarify: The width is not given." in text
    assert text.endswith("1 further test gave no current result.")


@pytest.mark.parametrize(
    ("fields", "heading"),
    [
        ({"by": "reviewer", "verdict": "refuted"}, "Against the review"),
        ({"by": "reviewer"}, "In the review’s favour"),
        ({"by": "testers", "verdict": "refuted"}, "Our own check"),
        ({"verdict": "refuted", "fragile": True}, "Mixed"),
        ({"verdict": "inconclusive"}, "Open"),
    ],
)
def test_only_a_firm_verdict_on_the_authors_statement_counts_against_them(fields, heading):
    text = read(results(claim("a", reason="`x` is 2, above 1 as claimed.", **fields)))
    assert f"Findings {heading}. Tested" in text
    assert "x is 2, above 1." in text


def test_a_named_case_comes_with_its_fellows():
    cases = [
        claim(f"a[k={k}]", v, case={"k": k})
        for k, v in zip("xyz", ["supported", "refuted", "error"], strict=True)
    ]
    text = read(results(*cases, findings=["a[k=x]"]))
    assert "It does not hold for k = y." in text
    assert "It holds for k = x. There is no result for 1 other case." in text


def test_a_locked_result_counts_only_while_it_is_current_and_a_full_run_that_differs_is_told():
    text = read(
        results(
            claim("kept", "skipped", recorded=lock("refuted", "full")),
            claim("stale", "skipped", recorded=lock("refuted", "full", code_changed=True)),
            claim("quick", locked=[lock("inconclusive", "full")]),
        )
    )
    assert order(text) == ["kept", "quick"]
    assert "an estimate of 0.50 (interval 0.25 to 0.75)" in text
    assert "In our full-size run, it is undecided." in text


def test_a_missing_number_is_asked_for_in_plain_words():
    reason = "The verdict depends on `runs`, which the claim does not give: it is supported only for 9 runs or more."
    text, warnings = write(results(claim("a", "inconclusive", reason=reason)))
    assert "depends on the number of runs, which we do not know" in text
    assert "- Finding 1: please state the number of runs." in text
    assert "nets/a lacks `runs`" in warnings[0]


@pytest.mark.parametrize("limit", [600, 1000, 1777, 5000])
def test_it_fits_and_counts_what_it_left_out(limit):
    found = results(
        *(claim(f"c{n}", "refuted" if n < 30 else "supported", scope="𝔼" * 20) for n in range(40))
    )
    text = write(found, limit)[0]
    shown = len(order(text))
    assert limit - 300 < len(f"{text}\n".encode("utf-16-le")) // 2 <= limit
    assert order(text) == [f"c{n}" for n in range(shown)]
    tally = f"{30 - shown} in the review’s favour, 10 in the paper’s favour"
    assert text.endswith(f"Left out to fit: {40 - shown} more findings ({tally}).")


def test_without_room_or_a_verdict_there_is_no_comment():
    with pytest.raises(UsageError, match=r"the first one needs (\d+)") as refused:
        write(results(claim("a")), 50)
    assert order(write(results(claim("a")), int(str(refused.value).split()[-1]))[0]) == ["a"]
    with pytest.raises(UsageError, match="has no verdict"):
        write(results(claim("a", "error")))


def test_outdated_results_say_so_first():
    text, warnings = write(replace(results(claim("a")), outdated=["Changed since the run: secret-name."]))
    assert text.startswith("**These results are out of date:**")
    assert "secret-name" not in text
    assert warnings == ["Changed since the run: secret-name."]


def test_paths_and_names_are_cut_and_what_may_remain_is_listed():
    scope = "From /home/someone/Dropbox/runs.csv, by someone, on gpu3.lab.example.edu."
    found = results(
        claim("a", concerns=["a"], scope=scope), concerns=[concern("a", reviewer="Reviewer x7Qp")]
    )
    text, warnings = write(found)
    assert not re.search("someone|home|Dropbox|x7Qp", text)
    assert "gpu3.lab.example.edu" in warnings[0]


def test_users_text_stays_text_where_html_is_allowed():
    found = awkward(sample())
    text = review_comment(found, outline(found)["nets"], 50_000)
    page = Page(MarkdownIt("commonmark", {"html": True}).render(text))
    assert {tag for tag, _ in page.elements} <= {"p", "ol", "ul", "li", "strong", "em", "code"}
    assert MARK in page.text


def test_a_metric_with_the_name_of_a_claim_stays_a_metric():
    found = results(claim("accuracy", reason="`accuracy` is 2.", scope="Only `accuracy` is measured."))
    assert "accuracy is 2. Scope: Only accuracy is measured." in read(found)
