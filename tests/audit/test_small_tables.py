"""Tables with little to learn from: a fault in them is worth a question, and never an accusation."""

import pytest

from claimtest.audit.vocabulary import usual_direction

TWO_ROWS = """
    Model | P | R | F1
    Tagger | 0.50 | 0.80 | 0.62
    Parser | 0.70 | {} | 0.76
"""
THREE_TASKS = """
    Agent | Maze | Ferry | Tower
    Greedy | 940 | 52000 | {}
    Search | 610 | 31000 | 5.2
    Planner | *380 | *17000 | {}
"""


def test_one_row_that_fits_a_named_formula_raises_a_query_on_the_other(paper):
    assert paper.findings(TWO_ROWS.format("0.83")) == []
    assert paper.findings(TWO_ROWS.format("0.38")) == [("query", "f-score", "0.76")]


def test_bold_at_the_far_end_from_the_row_that_wins_elsewhere_is_a_query(paper):
    assert paper.findings(THREE_TASKS.format("7.9", "*3.1")) == []
    assert paper.findings(THREE_TASKS.format("*7.9", "3.1")) == [("query", "bold", "7.9")]


def test_the_winner_may_also_be_a_column(paper):
    rows = """
        Task | Greedy | Search | Planner
        Maze | 940 | 610 | *380
        Ferry | 52000 | 31000 | *17000
        Tower | *7.9 | 5.2 | 3.1
    """
    assert paper.findings(rows) == [("query", "bold", "7.9")]


@pytest.mark.parametrize("method", ["Weighted loss", "Weighted kNN", "Weighted BCE"])
def test_a_weighted_method_is_no_weighted_mean(paper, method):
    rows = f"""
        Model | Cats | Dogs | Birds | Mean
        Plain | 71.3 | 64.9 | 88.0 | 74.7
        Wide | 93.9 | 75.7 | 85.2 | 84.9
        Deep | 67.8 | 97.3 | 77.1 | 80.7
        Tall | 58.4 | 69.6 | 91.7 | 73.2
        {method} | 81.2 | 49.5 | 90.3 | 88.7
    """
    assert [finding[1:] for finding in paper.findings(rows)] == [("average", "88.7")]


@pytest.mark.parametrize("heading", ["Neg. log-likelihood", "negative ELBO", "Negative log lik.", "Neg LL"])
def test_a_negated_likelihood_is_better_when_lower(heading):
    assert usual_direction(heading) == "lowest"
