"""Each case is a paper that adds up, and an edit that breaks it. Every case's claim is also verified."""

from typing import NamedTuple

import pytest

from claimtest.audit.claims import write_claims


class Case(NamedTuple):
    parts: tuple
    right: str
    wrong: str
    finding: tuple

    def broken(self):
        assert sum(part.count(self.right) for part in self.parts) == 1
        return [part.replace(self.right, self.wrong) for part in self.parts]


SCORES = """
Method | North | South | West | Avg
Ash | 61.2 | 70.4 | 48.1 | 59.9
Birch | 64.9 | 75.3 | 52.7 | 64.3
Cedar | 70.1 | 72.8 | 58.4 | 67.1
Elm | 73.6 | 80.2 | 55.9 | 69.9
Fir | 77.5 | 83.1 | 63.2 | 74.6
Oak | 81.3 | 88.6 | 69.5 | 79.8
"""
COUNTS = """
Split | Pages | Lines | Words
Train | 1,204 | 35,118 | 402,377
Dev | 151 | 4,390 | 50,212
Test | 298 | 8,871 | 99,046
--
Total | 1,653 | 48,379 | 551,635
"""
LONE_TOTAL = "Part | Items\nA | 1,204\nB | 2,151\nC | 3,298\nD | 407\nTotal | 7,060"
GAINS = """
Task | Base | Ours | Gain
Sort | 41.27 | 46.02 | +4.75
Copy | 63.90 | 65.11 | +1.21
Add | 28.44 | 37.79 | +9.35
Count | 77.18 | 74.56 | -2.62
"""
ABLATION = """
Variant | Accuracy
Full | 84.63
No gate | 81.27 (-3.36)
No norm | 83.91 (-0.72)
No skip | 76.48 (-8.15)
No bias | 79.05 (-5.58)
"""
OVER_THE_BEST = """
Data | Ash | Birch | Cedar | Ours | Improv.
One | 0.2140 | 0.2315 | 0.2201 | 0.2544 | 9.89%
Two | 0.4120 | 0.3980 | 0.4055 | 0.4262 | 3.45%
Three | 0.1030 | 0.1105 | 0.1288 | 0.1501 | 16.54%
Four | 0.6010 | 0.6233 | 0.6107 | 0.6310 | 1.24%
"""
SPEED = """
Size | Dense | Sparse | Speed-up
Small | 41.2 | 30.5 | 1.35
Medium | 96.8 | 52.3 | 1.85
Large | 251.0 | 98.4 | 2.55
Huge | 804.6 | 216.9 | 3.71
"""
TIMES = """
Model | Time | Size
Base | 41.20 | 310.5
Ash | 30.90 | 121.4
Birch | 22.35 | 254.0
Elm | 63.77 | 88.2
Fir | 12.08 | 402.9
"""
RELATIVE = """
Model | Time | Size
Base | 1.000 | 1.000
Ash | 0.750 | 0.391
Birch | 0.542 | 0.818
Elm | 1.548 | 0.284
Fir | 0.293 | 1.298
"""
BOLD = """
Method | North | South | West | East | Error
Ash | 61.2 | 70.4 | 48.1 | 66.0 | 9.4
Birch | 64.9 | *75.3 | 52.7 | 68.2 | 7.7
Cedar | *70.1 | 72.8 | *58.4 | *69.3 | *5.2
"""
BLOCKS = """
Method | North | South | West
Ash S | 61.2 | 70.4 | 48.1
Birch S | *64.9 | 71.3 | *52.7
Elm S | 60.3 | *72.0 | 50.2
--
Ash L | 73.6 | *84.2 | 55.9
Birch L | *77.5 | 83.1 | *63.2
Elm L | 71.9 | 80.6 | 57.4
"""
F_SCORES = """
Tagger | P | R | F1
Ash | 80.0 | 60.0 | 68.6
Birch | 91.2 | 74.5 | 82.0
Cedar | 55.4 | 88.1 | 68.0
Elm | 70.3 | 64.9 | 67.5
Fir | 62.0 | 93.0 | 74.4
Oak | 85.5 | 79.1 | 82.2
"""
BOUNDS = "Model | Bound\nAsh | -114.3\nBirch | -101.2\nCedar | -111.1\nElm | -122.4\nFir | -115.8"
ACCURACY = "Model | Accuracy\nAsh | 91.4\nBirch | 93.0\nCedar | 88.7\nElm | 95.2\nFir | 90.6"
INTERVALS = """
Model | Score
Ash | 61.2 [60.1, 62.4]
Birch | 64.9 [63.0, 66.1]
Cedar | 70.1 [69.5, 71.3]
Elm | 73.6 [72.2, 74.8]
Fir | 77.5 [76.1, 78.0]
"""
RECALL = """
Model | R@1 | R@10
Ash | 21.4 | 48.0
Birch | 25.9 | 57.3
Cedar | 33.1 | 61.8
Elm | 35.6 | 70.2
Fir | 42.7 | 74.5
"""
AGAIN = "Variant | North | South | West | Avg\nNo gate | 79.0 | 85.2 | 66.4 | 76.9\nOak | 81.3 | 88.6 | 69.5 | 79.8 "
SPREADS = """
Method | North | South | West
Ash | 61.24 ± 0.31 | 70.42 ± 1.25 | 48.13 ± 0.44
Birch | 64.91 ± 0.22 | 75.36 ± 1.61 | 52.75 ± 0.38
"""
LEADS = """
Method | North | South
Ash | 61.2 ± 0.3 | 70.4 ± 0.5
Birch | *64.9 ± 0.2 | *75.3 ± 0.6
"""
SHARES = """
Model | n | Accuracy
Ash | 37 | 62.16
Birch | 37 | 70.27
Cedar | 41 | 73.17
Elm | 41 | 85.37
Fir | 53 | 58.49
Oak | 53 | 90.57
"""
WITH_GAINS = """
Method | North | South | East
Ash | 61.2 | 70.4 | 66.0
Cedar | *70.1 | *72.8 | *69.3
Δ | +8.9 | +2.4 | +3.3
"""
OWN_ROW = "Method | Birds Acc. | Cars Acc.\nAsh | 51.0 | 42.9\nOurs | *52.7 | *47.5"
SHORT = """
Group | n | Seen | New | Gap
Rare | 126 | 0.299 | 0.259 | +0.040
Usual | 127 | 0.614 | 0.533 | +0.081
Common | 39 | 0.728 | 0.473 | +0.255
"""
ONE_COLUMN = (
    "Method | North | Cost\nAsh | 61.2 | 9.3\nBirch | 64.9 | 2.7\nCedar | 70.1 | 4.4\nElm | 73.6 | 8.1"
)
YIELD = "Property | Value\nPages sought | 14,210\nSites | 312\nPages fetched | 13,377\nSuccess rate | 94.1%"

CASES = {
    "average": Case((SCORES,), "| 67.1", "| 76.1", ("mismatch", "average", "76.1")),
    "average, last digit": Case((SCORES,), "| 67.1", "| 67.3", ("query", "average", "67.3")),
    "total": Case((COUNTS,), "48,379", "48,739", ("mismatch", "total", "48739")),
    "lone total": Case((LONE_TOTAL,), "7,060", "7,160", ("query", "total", "7160")),
    "difference": Case((GAINS,), "+9.35", "+9.53", ("mismatch", "difference", "+9.53")),
    "lost sign of a gain": Case((GAINS,), "-2.62", "2.62", ("mismatch", "difference", "2.62")),
    "gain in brackets": Case((ABLATION,), "-8.15", "-8.51", ("mismatch", "difference", "-8.51")),
    "gain over the best": Case((OVER_THE_BEST,), "16.54", "15.64", ("mismatch", "percentage", "15.64%")),
    "speed-up": Case((SPEED,), "2.55", "2.95", ("mismatch", "ratio", "2.95")),
    "relative table": Case((TIMES, RELATIVE), "0.818", "0.881", ("mismatch", "ratio", "0.881")),
    "rate": Case((YIELD,), "94.1", "94.6", ("query", "percentage", "94.6%")),
    "bold": Case((BOLD,), "68.2", "69.8", ("query", "bold", "69.3")),
    "bold, by one digit": Case((BLOCKS,), "71.3", "72.1", ("query", "bold", "72.0")),
    "bold in a block": Case((BLOCKS,), "57.4", "64.4", ("query", "bold", "63.2")),
    "bold that the text explains": Case(
        (BLOCKS, r"In Table~\ref{t}, the best results are bold."),
        "57.4",
        "64.4",
        ("mismatch", "bold", "63.2"),
    ),
    "bold that the text qualifies": Case(
        (BLOCKS, r"In Table~\ref{t}, the best without extra data is bold."),
        "57.4",
        "64.4",
        ("query", "bold", "63.2"),
    ),
    "bold on a row of gains": Case(
        (WITH_GAINS,),
        "*69.3\nΔ | +8.9 | +2.4 | +3.3",
        "69.3\nΔ | +8.9 | +2.4 | *+3.3",
        ("query", "bold", "+3.3"),
    ),
    "a method that is bold throughout": Case((OWN_ROW,), "42.9", "49.2", ("query", "bold", "47.5")),
    "a gain in three rows": Case((SHORT,), "0.473", "0.743", ("query", "difference", "+0.255")),
    "a method with a summary's word": Case(
        (SCORES.replace("Elm", "Elm with a weighted loss term"),),
        "| 69.9",
        "| 96.9",
        ("query", "average", "96.9"),
    ),
    "a column of two tables": Case(
        (SCORES, ONE_COLUMN), "70.1 | 4.4", "71.0 | 4.4", ("mismatch", "repeat", "71.0")
    ),
    "F1 too high": Case((F_SCORES,), "74.4", "77.4", ("mismatch", "f-score", "77.4")),
    "F1 too low": Case((F_SCORES,), "74.4", "71.4", ("query", "f-score", "71.4")),
    "lost sign": Case((BOUNDS,), "-111.1", "111.1", ("query", "range", "111.1")),
    "over 100": Case((ACCURACY,), "95.2", "105.2", ("mismatch", "range", "105.2")),
    "shifted point": Case((ACCURACY,), "93.0", "9.30", ("query", "range", "9.30")),
    "outside its interval": Case((INTERVALS,), "73.6", "76.3", ("mismatch", "range", "76.3")),
    "order": Case((RECALL,), "61.8", "16.8", ("mismatch", "order", "33.1")),
    "two tables": Case((SCORES, AGAIN), "69.5 | 79.8 ", "69.5 | 78.9 ", ("mismatch", "repeat", "78.9")),
    "pasted": Case((SPREADS,), "52.75 ± 0.38", "75.36 ± 1.61", ("query", "repeat", "75.36")),
    "granularity": Case((SHARES,), "85.37", "84.37", ("query", "granularity", "84.37")),
    "noise": Case((LEADS,), "70.4", "75.0", ("query", "noise", "75.3")),
    "called significant": Case(
        (LEADS.replace("*", ""), r"In Table~\ref{t}, Birch is significantly better than Ash on South."),
        "70.4",
        "75.0",
        ("query", "noise", "75.3"),
    ),
    "text": Case(
        (SCORES, r"In Table~\ref{t}, Cedar reaches 58.4 on West."),
        "58.4 on",
        "58.0 on",
        ("mismatch", "text", "58.0"),
    ),
    "abstract": Case(
        (r"\begin{abstract}Oak scores 88.6 on South.\end{abstract}", SCORES),
        "88.6 on",
        "86.8 on",
        ("query", "text", "86.8"),
    ),
    "share": Case(
        (r"We kept 1,342 of 1,409 pages (95.2\%).",), "95.2", "95.7", ("mismatch", "percentage", "95.7%")
    ),
    "share first": Case((r"It solves 35\% (21/60).",), "35", "38", ("mismatch", "percentage", "38%")),
    "change": Case(
        (r"The error falls from 3.08 to 1.88, 39\% lower.",), "39", "41", ("mismatch", "percentage", "41%")
    ),
    "points": Case(
        (r"It gains by 2.7 points (78.8 vs. 76.1).",), "2.7", "3.2", ("mismatch", "difference", "3.2")
    ),
    # The p-values are those of printed tables: t(20) = 2.086, F(2, 30) = 5.39 and z = 1.96.
    "t": Case(("It helps, t(20) = 2.086, p = .050.",), ".050", ".005", ("mismatch", "p-value", ".005")),
    "F": Case(("They differ, F(2, 30) = 5.39, p < .02.",), ".02", ".001", ("mismatch", "p-value", ".001")),
    "z, adjusted": Case(
        ("After Holm's correction, z = 1.96, p = .05.",), ".05", ".20", ("query", "p-value", ".20")
    ),
    "p from means": Case(
        ("Experts (N = 11, M = 12.09, SD = 2.35) beat novices (N = 11, M = 10.00, SD = 2.35), p = .05.",),
        ".05",
        ".001",
        ("query", "p-value", ".001"),
    ),
    "count": Case(
        ("There were adults (N = 95) and children (N = 85). They lived north (N = 120) or south (N = 60).",),
        "N = 60",
        "N = 61",
        ("query", "count", "181"),
    ),
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES)
def test_a_fault_is_found_and_the_paper_without_it_is_clean(paper, case):
    assert paper.findings(*case.parts) == []
    assert paper.findings(*case.broken()) == [case.finding]


def test_verify_refutes_the_claim_of_each_mismatch_and_of_no_query(paper, bench):
    levels = {}
    for number, case in enumerate(CASES.values()):
        paper.path = bench.root / f"paper-{number}.tex"
        audit = paper.audit(*case.broken())
        (file,) = write_claims(audit, bench.root, f"p{number}").new
        levels[f"p{number}/{file.stem}"] = case.finding[:2]
    verdicts = {claim.id: (claim.verdict, claim.by) for claim in bench.verify().claims}
    expected = {
        key: ("refuted", "authors")
        if level == "mismatch"
        else ("inconclusive", "authors")
        if kind == "noise"
        else ("supported", "testers")
        for key, (level, kind) in levels.items()
    }
    assert verdicts == expected


LOOK_ALIKES = {
    "a weighted mean": """
        Method | North | South | Avg
        Ash | 61.2 | 70.4 | 63.5
        Birch | 64.9 | 75.3 | 67.5
        Cedar | 70.1 | 70.3 | 70.2
        Elm | 73.6 | 80.2 | 75.3
        """,
    "digits that are cut off": SCORES.replace("48.1", "48.3").replace("52.7", "52.9").replace("58.4", "58.6"),
    "a rate among counts": """
        Site | Views | Clicks | Sales | Rate
        Ash | 14,210 | 1,312 | 211 | 9.23
        Birch | 20,377 | 2,841 | 364 | 13.94
        Cedar | 8,902 | 655 | 129 | 7.36
        Total | 43,489 | 4,808 | 704 | 11.06
        """,
    "equal columns beside one of ones": """
        Model | Fit | Cover | Reach
        Ash | 0.96 | 1.00 | 0.96
        Birch | 0.22 | 1.00 | 0.22
        Cedar | 0.67 | 1.00 | 0.67
        Elm | 0.40 | 1.00 | 0.51
        Fir | 0.83 | 1.00 | 0.83
        Oak | 0.54 | 1.00 | 0.54
        """,
    "a score on its own scale": """
        Test | Base | Tuned
        Sort | 61.4 | 70.7
        Chat | 7.99 | 8.21
        Copy | 77.9 | 80.1
        Add | 70.2 | 91.1
        Count | 68.0 | 73.2
        """,
    "gains below scores that rise": RECALL + "95% CI | 1.2 | 0.8\nBetter by | 9.1% | 4.2%",
    "a row without a gain that is no baseline": """
        Model | Accuracy | Δ
        Small | 69.54 | +0.00
        Ash | 66.61 | -2.93
        Birch | 68.12 | -1.42
        Cedar | 70.25 | +0.71
        Large | 76.14 | +0.00
        Elm | 71.47 | -4.67
        Fir | 75.18 | -0.96
        Oak | 75.76 | -
        Pine | 75.87 | -0.27
        """,
    "a baseline for each pair": """
        Model | Decay
        Ash | 8.20 (1x)
        Ash+ | 3.82 (0.47x)
        Elm | 6.09 (1x)
        Elm+ | 4.94 (0.81x)
        Oak | 6.91 (1x)
        Oak+ | 1.17 (0.17x)
        """,
    "changes in a score, which pass 100": ACCURACY.replace("91.4", "-4.1").replace("95.2", "112.5"),
    "a ratio of the means": """
        Size | Dense | Sparse | Cached | Speed-up
        Small | 41.2 | 30.5 | 11.7 | 1.35
        Medium | 96.8 | 52.3 | 29.4 | 1.85
        Large | 251.0 | 98.4 | 64.1 | 2.55
        Huge | 804.6 | 216.9 | 170.2 | 3.71
        Average | 298.4 | 99.5 | 68.9 | 3.00
        """,
    "settings that are multiples": """
        Data | Train | Dev | Test
        Ash | 4 | 2 | 2
        Birch | 160 | 80 | 80
        Cedar | 48 | 24 | 24
        Elm | 1024 | 512 | 512
        Fir | 400 | 200 | 200
        Oak | 720 | 360 | 360
        Pine | 256 | 32 | 48
        """,
    "ties within noise": BOLD.replace("68.2", "*68.2"),
    "an oracle": BOLD + "Oracle | 90.1 | 92.8 | 88.4 | 89.3 | 1.2",
    "methods as columns": "Task | Ash | Birch | Cedar\nSort | 31 | *12 | 40\nCopy | *207 | 388 | 251\nAdd | 9 | 7 | *4",
    "F1 averaged over classes": """
        Tagger | P | R | F1
        Ash | 80.0 | 60.0 | 66.1
        Birch | 91.2 | 74.5 | 80.3
        Elm | 55.4 | 88.1 | 64.9
        """,
    "two kinds of pooling": RECALL.replace("R@1 |", "Mean pool |")
    .replace("R@10", "Max pool")
    .replace("61.8", "30.8"),
    "a one-sided test": "It helps, t(20) = 2.086, p = .025.",
    "a hedged share": r"We kept over 90\% (1,342 of 1,409).",
    "a share of the errors": r"Accuracy rises from 90.0 to 92.5, a 25\% reduction in errors.",
}


@pytest.mark.parametrize("text", LOOK_ALIKES.values(), ids=LOOK_ALIKES)
def test_what_only_looks_like_a_fault_is_not_reported(paper, text):
    assert paper.findings(text) == []


# Each has one exception to a relation that is well shown, and the words that should say why it may be right.
INNOCENT = {
    "a footnote on the row": (SCORES.replace("Cedar", "Cedar†").replace("| 67.1", "| 66.1"), "footnote"),
    "a second number in a cell": (
        SCORES.replace("72.8 |", "72.8/72.0 |").replace("| 67.1", "| 68.3"),
        "one more",
    ),
    "distinct words": (COUNTS.replace("551,635", "431,090"), "overlap"),
    "a metric where lower is better": (
        GAINS.replace("Count", "Error").replace("-2.62", "+2.62"),
        "another way of comparing",
    ),
    "one gain in percent": (GAINS.replace("+9.35", "+32.88"), "another way of comparing"),
    "a row with its own baseline": (ABLATION.replace("-5.58", "+2.57"), "another reference"),
    "a mean of changes": (r"The error falls from 3.08 to 1.88, 41\% lower on average.", "41%"),
    "corrections that the methods state": (
        "We use Bonferroni's method throughout.\n\nIt helps, t(20) = 2.086, p = .15.",
        "p = .15",
    ),
    "accuracy after so many epochs": (RECALL.replace("R@", "Acc@").replace("61.8", "31.8"), "31.8"),
}


@pytest.mark.parametrize(("text", "words"), INNOCENT.values(), ids=INNOCENT)
def test_an_exception_with_an_innocent_reading_is_only_a_query(paper, text, words):
    (finding,) = paper.audit(text).findings
    assert finding.level == "query"
    assert words in finding.message


def test_a_column_in_which_several_rows_differ_between_tables_is_only_a_query(paper):
    first = "Model | North | South | West | Time\nAsh | 61.2 | 70.4 | 48.1 | 31.5\nOak | 81.3 | 88.6 | 69.5 | 44.2"
    one_differs = first.replace("31.5", "32.9")
    assert paper.findings(first, one_differs) == [("mismatch", "repeat", "32.9")]
    assert [level for level, _, _ in paper.findings(first, one_differs.replace("44.2", "46.0"))] == [
        "query"
    ] * 2


def test_a_row_that_nearly_agrees_in_tables_that_otherwise_differ_is_only_a_query(paper):
    header = "Data | Ash | Birch | Elm | Oak\n"
    test = header + "Large | 75.18 | 75.19 | 75.22 | 74.69\nSmall | 85.26 | 85.82 | 86.12 | 84.71"
    validation = header + "Large | 75.18 | 75.19 | 75.22 | 74.64\nSmall | 91.13 | 91.92 | 91.78 | 90.49"
    assert paper.findings(test, validation) == [("query", "repeat", "74.64")]


def test_bold_is_left_alone_if_the_caption_gives_it_another_meaning(paper):
    broken = BLOCKS.replace("57.4", "64.4")
    assert paper.findings(paper.table(broken, "Bold numbers were run again.")) == []


def test_bold_that_is_beaten_by_one_digit_is_refuted_where_the_caption_says_what_bold_means(paper, bench):
    audit = paper.audit(paper.table(BLOCKS.replace("71.3", "72.1"), "The best of each size is bold."))
    write_claims(audit, bench.root, "p")
    assert (audit.findings[0].level, bench.one().verdict) == ("mismatch", "refuted")


def test_bold_for_the_best_few_is_only_a_query(paper):
    table = paper.table(BLOCKS.replace("57.4", "64.4"), "The top two with pruning are bold.")
    assert paper.findings(table) == [("query", "bold", "63.2")]


def test_a_row_whose_ties_are_not_bold_may_not_compete(paper):
    tied = BOLD.replace("| 48.1", "| *58.4") + "Elm | 60.0 | 71.0 | 58.4 | 69.9 | 8.1"
    assert paper.findings(paper.table(tied, "The best is bold.")) == [("query", "bold", "69.3")]


def test_a_result_that_may_stand_for_several_rows_is_only_a_query(paper):
    fused = SPEED.replace("Large | 251.0", "Wide | 100.0 | |\nLarge | 151.0")
    assert paper.findings(fused) == [("query", "ratio", "2.55")]


def test_a_mean_that_passes_over_a_like_column_is_only_a_query(paper):
    rows = SCORES.replace("| 67.1", "| 76.1").strip().splitlines()[:5]
    extra = ["East", "66.0", "58.2", "69.3", "71.8"]
    table = [row.replace(" | ", f" | {cell} | ", 1) for row, cell in zip(rows, extra, strict=True)]
    assert paper.findings("\n".join(rows)) == [("mismatch", "average", "76.1")]
    assert paper.findings("\n".join(table)) == [("query", "average", "76.1")]


def test_a_sentence_with_several_numbers_from_elsewhere_is_only_a_query(paper):
    sentence = r"Beyond Table~\ref{t}, Cedar reaches 58.0 and 33.7 on West of two other maps."
    assert paper.findings(SCORES, sentence) == [("query", "text", "58.0")]


def test_an_average_is_learnt_without_a_heading_that_says_so(paper):
    (finding,) = paper.audit(SCORES.replace("Avg", "Compass").replace("| 67.1", "| 76.1")).findings
    assert (
        finding.convention == "Column “Compass” is the mean of “North”, “South” and “West” in 5 other rows."
    )
    assert "(70.1 + 72.8 + 58.4) / 3 = 67.10" in finding.message


def test_a_table_past_the_limits_is_listed_as_unread(paper):
    audit = paper.audit("Run | Loss\n" + "\n".join(f"r{row} | 0.{row}" for row in range(251)))
    assert [(table.number, "250 rows" in table.cause) for table in audit.unread] == [("1", True)]


def test_a_ratio_may_be_of_the_larger_number_to_the_smaller(paper):
    table = SPEED + "Tiny | 12.4 | 19.7 | 1.59\nWide | 431.9 | 141.3 | 3.06"
    assert paper.findings(table) == [("query", "ratio", "1.59")]
    assert paper.findings(table.replace("1.59", "1.95")) == [("mismatch", "ratio", "1.95")]


def test_a_cell_that_lists_more_numbers_is_not_held_to_the_formula_of_the_others(paper):
    table = """
    Task | Items | Classes
    Birds | 3120 | 1204 / 1916
    Leaves | 877 | 351 / 526
    Stones | 5408 | 613 / 4795
    Shells | 1966 | 1490 / 476
    Seeds | 742 | 95 / 647
    Moths | 6235 | 2871 / 3364
    Ferns | 930 | {}"""
    assert [level for level, _, _ in paper.findings(table.format("210 / 305 / 415"))] == ["query"]
    assert [level for level, _, _ in paper.findings(table.format("210 / 305"))] == ["mismatch"]


def test_a_share_in_brackets_may_come_from_a_rounded_mean_count(paper):
    counts = [[41, 87, 19], [152, 66, 94], [23, 58, 201], [77, 130, 18], [64, 29, 111], [12, 95, 48]]
    rows = ["Site | North | South | West | Mean"]
    for site, row in zip("ABCDEF", counts, strict=True):
        cells = [f"{count} ({count / 8:.2f}%)" for count in [*row, round(sum(row) / 3)]]
        rows.append(" | ".join([site, *cells]))
    assert paper.findings("\n".join(rows)) == [("query", "average", "6.50%")]


def test_a_row_of_means_may_hold_a_statistic_that_is_no_mean(paper):
    table = """
    Task | Ash | Birch | Elm | Oak | Gum
    Sort | 0.8131 | 0.7752 | 0.6418 | 0.9027 | {}
    Copy | 0.6274 | 0.9113 | 0.7385 | 0.5841 | {}
    Add | 0.7719 | 0.5366 | 0.8942 | 0.7153 | {}
    Average | 0.7375 | 0.7410 | 0.7582 | 0.7340 | {}"""
    statistic = table.replace("Gum", "t").format("41.27", "12.90", "63.55", "21.06")
    assert paper.findings(statistic) == [("query", "average", "21.06")]
    score = table.format("0.4127", "0.8290", "0.6355", "0.6527")
    assert paper.findings(score) == [("mismatch", "average", "0.6527")]


def test_a_sentence_that_fits_several_columns_is_only_a_query(paper):
    table = r"""\begin{table}\caption{Results.}\label{t}\begin{tabular}{lllll}
    & \multicolumn{2}{c}{Small} & \multicolumn{2}{c}{Large} \\ Model & IoU & FPS & IoU & FPS \\ \midrule
    Ash & 61.2 & 310 & 88.4 & 95 \\ Oak & 43.9 & 270 & 70.5 & 64 \\ \end{tabular}\end{table}"""
    vague = r"A far wider network than Ash (Table~\ref{t}) has an IoU of 62.3."
    assert paper.findings(table, vague) == [("query", "text", "62.3")]
    exact = r"On Small, Ash has an IoU of 62.3 (Table~\ref{t})."
    assert paper.findings(table, exact) == [("mismatch", "text", "62.3")]


@pytest.mark.parametrize(
    ("groups", "rows", "sentence"),
    [
        (("A", "B"), ("Ash", "Oak"), "A far wider network than Ash has an IoU of 62.3"),
        (("Day", "Night"), ("Ours small", "Ours large"), "By Day, we reach an IoU of 62.3"),
    ],
)
def test_neither_an_article_nor_a_we_chooses_between_cells(paper, groups, rows, sentence):
    table = rf"""\begin{{table}}\caption{{Results.}}\label{{t}}\begin{{tabular}}{{lllll}}
    & \multicolumn{{2}}{{c}}{{{groups[0]}}} & \multicolumn{{2}}{{c}}{{{groups[1]}}} \\
    Model & IoU & FPS & IoU & FPS \\ \midrule
    {rows[0]} & 61.2 & 310 & 88.4 & 95 \\ {rows[1]} & 43.9 & 270 & 70.5 & 64 \\ \end{{tabular}}\end{{table}}"""
    assert paper.findings(table, sentence + r" (Table~\ref{t}).") == [("query", "text", "62.3")]


@pytest.mark.parametrize(("gap", "level"), [("31.2614%", "query"), ("32.1514%", "mismatch")])
def test_a_percentage_that_is_barely_off_may_be_a_mean_over_items(paper, gap, level):
    lengths = {"Ant": 21.4417, "Bee": 23.9052, "Cat": 20.7731, "Dog": 27.1186, "Eel": 22.3009}
    rows = [f"{name} | {length} | {100 * (length / 20.1234 - 1):.4f}%" for name, length in lengths.items()]
    table = "\n".join(["Solver | Length | Gap", "Exact | 20.1234 | 0.0000%", *rows, f"Fox | 26.4101 | {gap}"])
    assert paper.findings(table) == [(level, "percentage", gap)]
