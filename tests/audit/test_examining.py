from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from claimtest.audit import listing
from claimtest.audit.claims import write_claims
from claimtest.audit.page import render_page

NUMBERS = st.sampled_from(
    [
        "0",
        "0.0",
        "-0.00",
        "1",
        "1.00",
        "100",
        "+0.5",
        "-3.25",
        "61.2",
        "16.2",
        "70.4",
        "250.5",
        "1e300",
        "1e-300",
    ]
)
FORMS = st.sampled_from(
    [
        "{}",
        "{}",
        "*{}",
        "*{}",
        "{} ± 0.0",
        "*{} ± 0.4",
        "{} (+0.5)",
        "{}/1.00",
        "{} [0, 1]",
        "{}%",
        "-",
        "$<$ {}",
    ]
)
LABELS = st.sampled_from(
    ["Avg", "Total", "Gain", "P", "R", "F1", "n", "Accuracy", "R@1", "R@5", "Success rate", ""]
)


@st.composite
def tables(draw):
    width = draw(st.integers(1, 5))
    rows = [["Method", *(draw(LABELS) for _ in range(width))]]
    for _ in range(draw(st.integers(1, 7))):
        rows.append([draw(LABELS), *(draw(FORMS).format(draw(NUMBERS)) for _ in range(width))])
    return "\n".join(" | ".join(row) for row in rows)


SENTENCES = st.builds(
    str.format,
    st.sampled_from(
        [
            r"In Table~\ref{{t}}, Avg has {} on Total, and Gain is significantly better than P at {}.",
            r"It falls from {} to {}, 12\% lower, in 0 of 0 (0\%).",
            "So t({}) = {}, p = 0, and r(0) = 1.00, p < .05, and F(0, 0) = 0, p > 1.",
            "A (N = 2, M = {}, SD = 0.2) and B (N = 2, M = 1, SD = {}), p = .5.",
        ]
    ),
    NUMBERS,
    NUMBERS,
)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(tables(), tables(), SENTENCES)
def test_odd_numbers_give_findings_that_can_be_shown_and_written(paper, first, second, sentence):
    audit = paper.audit(first, second, sentence)
    text, page = listing.as_text(audit), render_page([audit])
    write_claims(audit, paper.path.parent, "p")
    for finding in audit.findings:
        assert finding.id in text and finding.id in page
        assert (paper.path.parent / f"claims/p/audit-{finding.id}.yaml").exists()


def test_a_search_that_is_cut_short_says_so_and_reports_nothing_from_it(paper, monkeypatch):
    rows = [
        "Method | North | South | Avg",
        "A | 61.2 | 70.4 | 65.8",
        "B | 64.9 | 75.3 | 70.1",
        "C | 70.1 | 82.9 | 76.5",
    ]
    table = "\n".join([*rows, "D | 73.6 | 80.2 | 67.9"])
    assert paper.findings(table) == [("mismatch", "average", "67.9")]
    monkeypatch.setattr("claimtest.audit.grids.MAX_EFFORT", 10)
    audit = paper.audit(table)
    assert audit.findings == [] and "only partly checked" in audit.unread[0].cause
