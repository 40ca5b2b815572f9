import pytest

from claimtest.readers.manuscripts.grid import RawParagraph
from claimtest.readers.manuscripts.model import Place
from claimtest.readers.manuscripts.sentences import split_sentences


def split(*lines):
    pieces = tuple((f"{line} ", Place("a.tex", number)) for number, line in enumerate(lines, 1))
    return list(split_sentences([RawParagraph(pieces)], ["1", "2", "3", "4", "IV", "A.1"]))


def test_a_sentence_ends_at_a_full_stop_but_not_at_an_abbreviation_or_a_decimal_point():
    found = split(
        "Lee et al. (2020) reach 76.3 vs. 75.1, e.g. Fig. 2. We use", "method B. It is fast.", "Why?"
    )
    assert [(sentence.text, sentence.place.line) for sentence in found] == [
        ("Lee et al. (2020) reach 76.3 vs. 75.1, e.g. Fig. 2.", 1),
        ("We use method B.", 1),
        ("It is fast.", 2),
        ("Why?", 3),
    ]


@pytest.mark.parametrize(
    ("text", "tables"),
    [
        ("See Table 2.", ("2",)),
        ("See Tab. 2b and table A.1.", ("2", "A.1")),
        ("Tables 1, 2 and 4 agree.", ("1", "2", "4")),
        ("Tables 1–3 agree.", ("1", "2", "3")),
        ("TABLE IV has it.", ("IV",)),
        ("In Table 1, 3 methods fail.", ("1",)),
        ("Table 9 is not here, and a stable 2 is no table.", ()),
        ("Table 2 of the original paper, Table 3 in [4] and their Table 1 differ.", ()),
    ],
)
def test_a_sentence_names_this_papers_tables(text, tables):
    assert [sentence.tables for sentence in split(text)] == [tables]
