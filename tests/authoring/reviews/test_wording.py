import pytest

from claimtest.authoring.reviews.prose import read_pasted

SUMMARY = "This paper proposes a pruning score."
FIRST, LAST = "The test set leaks.", "There are no error bars."


def concerns(*paragraphs):
    review = read_pasted("\n\n".join(paragraphs), everything=False)
    return [f"{concern.context} {concern.text}".strip() for concern in review.concerns]


@pytest.mark.parametrize(
    "opening",
    [
        "Large nets do not fit on phones. Old scores cannot rank filters. This work aims to rank them.",
        "The paper studies pruning. However, they find that random masks do as well.",
        "The paper studies pruning. Its score picks the weights that should be cut.",
        "This paper gives a unified view of pruning. Scores abound, but no theory covers them.",
        "To shrink the nets that run on phones, the authors develop a score.",
        "The paper studies pruning. It ranks filters. Finally they show that speed can be improved.",
        "A cheap score is proposed for pruning.",
        "Dear editors,\n\nScores rank the weights of a net. The aim is to cut those with the lowest.",
        "* Overview\n\nScores rank the weights of a net.\n\n* Criticism",
        "Pros.\n\n- It does not need labels.\n\nCons.",
        "Advantages\n\n- It does not need labels.\n\nDisadvantages",
        "== Summary ==\n\nOld scores do not scale.\n\n== Weaknesses ==",
    ],
)
def test_an_opening_summary_is_no_concern(opening):
    assert concerns(opening, LAST) == [LAST]


@pytest.mark.parametrize("heading", ["Review", "Weaknesses"])
@pytest.mark.parametrize(
    "remark",
    [
        "I look forward to your reply.",
        "Thanks for the new runs. The rebuttal resolves all my main concerns.",
        "I have not checked the appendix in detail.",
        "Disclaimer: this is not my field.",
        "I am in favour of acceptance.",
        "The score is elegant. I did not find any technical errors.",
        "Please find my detailed comments below.",
        "The score is neat, but there are some issues that must be fixed before publication.",
        "Below is a short list of slips:",
        "Related work",
        "Pruning at birth by chance\n\nAda Example, Bo Sample and Cy Case",
    ],
)
def test_a_remark_between_two_concerns_is_listed_and_not_imported(heading, remark):
    assert concerns(heading, FIRST, remark, LAST) == [FIRST, LAST]
    review = read_pasted("\n\n".join([heading, FIRST, remark, LAST]), everything=False)
    listed = [*review.passed_over, *(aside.text for aside in review.set_aside)]
    assert all(any(line in text for text in listed) for line in remark.split("\n\n"))


@pytest.mark.parametrize("before", [SUMMARY, FIRST, "Weaknesses"])
@pytest.mark.parametrize(
    "objection",
    [
        "The paper makes an assumption that is not realistic.",
        "However, the authors propose a heuristic with no guarantee.",
        "However, the authors present a single run.",
        "The bound is wrong. The authors argue that it follows from convexity.",
        "The paper argues that masks transfer, which is wrong.",
        "It is a shame that the code is not given.",
        "It might be worth timing it on a phone.",
        "There are serious numerical stability issues.",
        "There are too few data points.",
        "I did not find any analysis of the errors.",
        "I did not check the proofs, but Lemma 2 has no base case.",
        "I have read the rebuttal. The baseline is still not tuned.",
        "The rebuttal does not address my concerns about the baseline, which is not tuned.",
    ],
)
def test_an_objection_that_resembles_such_a_passage_is_kept(before, objection):
    assert concerns(before, objection, LAST)[-2:] == [objection, LAST]


def test_a_summary_is_cut_off_before_the_reservation_that_leads_to_a_request():
    rest = "The experiments cover only one net. Please add another."
    assert concerns(f"{SUMMARY} It ranks filters. {rest}") == [rest]


@pytest.mark.parametrize("heading", ["Comments after the rebuttal", "Update after the response."])
def test_a_reviewers_update_is_not_taken_for_the_authors_reply(heading):
    assert concerns(FIRST, heading, LAST) == [FIRST, LAST]


def test_a_confidential_update_stays_out():
    assert concerns(FIRST, "Confidential comments after the rebuttal", LAST) == [FIRST]


def test_a_plus_marks_a_strength_whatever_its_words():
    assert concerns(f"+ It does not need labels.\n- {LAST}") == [LAST]


def test_two_hyphens_mark_a_point():
    assert concerns(f"Weaknesses\n-- {FIRST}\n-- {LAST}") == [FIRST, LAST]


def test_a_sentence_that_counts_the_points_introduces_each():
    lead = "The study is not ready, for two reasons"
    assert concerns(SUMMARY, f"{lead}.", f"1. {FIRST}\n2. {LAST}") == [f"{lead}: {FIRST}", f"{lead}: {LAST}"]


@pytest.mark.parametrize(
    "parts",
    [
        [
            '"Our score is the first that ranks all the filters of a net in one pass."',
            "Magnitude pruning did so long ago.",
        ],
        ["The bound is wrong for n = 1.", "Even if n is large, the constant is negative."],
        [
            "The score is not new, see:",
            "Example et al. 2019: https://example.org/mix",
            "which ranks filters.",
        ],
    ],
)
def test_the_parts_of_one_point_stay_together(parts):
    assert concerns(FIRST, *parts, LAST) == [FIRST, "\n\n".join(parts), LAST]


def test_short_quotations_of_typos_stay_apart():
    assert concerns("Typos", '"a the net"', '"we prunes"') == ['"a the net"', '"we prunes"']


def test_a_title_above_its_authors_names_the_paper():
    review = read_pasted(f"Pruning at birth by chance\n\nAda Example, Bo Sample\n\n{LAST}", everything=False)
    assert review.title == "Pruning at birth by chance"
