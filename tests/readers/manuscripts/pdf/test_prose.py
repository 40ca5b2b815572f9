"""The running text as sentences."""

from tests.readers.manuscripts.pdf.writer import SENTENCE, Paper


def test_a_sentence_goes_on_over_a_footnote_a_page_and_a_table(page, read):
    page.text(100, 600, "2 Results", size=12, font="bold")
    page.text(
        100, 620, "Our method is the best of those that we have tried. As Table 1 shows, it is more accu-"
    )
    page.text(100, 700, "The code will be released when the paper is accepted.", size=8)
    second = Paper()
    second.text(100, 100, "Table 1: Accuracy. Higher is better.")
    y = second.table(100, 110, [["Method", "Acc"], ["Ours", "76.3"]])
    second.text(100, y + 30, "rate than the plain network by a wide margin. It is also the fastest of them.")
    sentences = [(s.text, s.place.page, s.tables, s.caption_of) for s in read(page, second).sentences]
    assert sentences == [
        ("Our method is the best of those that we have tried.", 1, (), None),
        ("As Table 1 shows, it is more accurate than the plain network by a wide margin.", 1, ("1",), None),
        ("It is also the fastest of them.", 2, (), None),
        ("The code will be released when the paper is accepted.", 1, (), None),
        ("Accuracy.", 2, (), "1"),
        ("Higher is better.", 2, (), "1"),
    ]


def test_two_columns_are_read_one_after_the_other(page, read):
    page.text(70, 100, "The first column starts with this line of text")
    page.text(70, 112, "and it goes on with a second line of text")
    page.text(320, 100, "before the second column brings it to an end.")
    (sentence,) = read(page).sentences
    assert sentence.text.endswith("a second line of text before the second column brings it to an end.")


def test_an_exponent_is_kept_and_a_footnote_mark_is_dropped(page, read):
    x = page.text(page.text(100, 100, "With a learning rate of 10"), 96.4, "−3", size=7)
    x = page.text(page.text(x, 100, " the accuracy of the model rises to 41.0"), 96.4, "2", size=7)
    page.text(x, 100, " in the end.")
    assert [sentence.text for sentence in read(page).sentences] == [
        "With a learning rate of 10^−3 the accuracy of the model rises to 41.0 in the end."
    ]


def test_sections_are_named_and_references_are_left_out(page, read):
    for index, heading in enumerate(["Abstract", "1 Introduction", "References", "A Proofs"]):
        page.text(100, 100 + 60 * index, heading, size=12, font="bold")
        page.text(100, 120 + 60 * index, SENTENCE)
    assert [sentence.section for sentence in read(page).sentences] == ["Abstract", "Introduction", "Proofs"]
