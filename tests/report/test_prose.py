import pytest

from claimtest.report import prose
from tests.report.samples import Page


def block(text):
    return Page(prose.block(text, {"fidelity": "fidelity.html"}.get))


@pytest.mark.parametrize(
    ("text", "tags", "shown"),
    [
        ("*a* $x_1 * y_2 * z$", {"em", "math", "msub"}, "a x1*y2*z"),
        ("$$\\frac{a}{b}$$", {"mfrac"}, "ab"),
        ("$a<b$", {"math"}, "a<b"),
        ("$\\text{<b>x</b>}$", {"mtext"}, "<b>x</b>"),
    ],
)
def test_maths_is_typeset(text, tags, shown):
    page = block(text)
    assert tags <= {tag for tag, _ in page.elements}
    assert page.text.replace("∗", "*") == shown


@pytest.mark.parametrize(
    "text",
    [
        "costs $5 or $10",
        "<i>x</i> &amp;",
        "# of runs",
        "[a](javascript:void(0))",
        "[a](notes.md)",
        "a $ b $ c",
    ],
)
def test_this_stays_as_it_was_typed(text):
    page = block(text)
    assert (page.text, page.elements) == (text, [("p", {})])


@pytest.mark.parametrize("latex", ["x^", "\\def\\a{\\a\\a}\\a", "{" * 3000 + "x" + "}" * 3000, "x" * 10_001])
def test_maths_that_cannot_be_typeset_is_shown_as_its_source(latex):
    page = block(f"${latex}$")
    assert (page.text, page.elements[-1][0]) == (latex, "code")


def test_maths_carries_no_link_or_style():
    page = block(r"$\href{https://example.org}{a} \style{color:red}{b} \hspace{900em}$")
    assert {name for _, attributes in page.elements for name in attributes} == {"display"}


def test_a_picture_is_not_fetched():
    assert block("![a](https://example.org/a.png)").values("src") == []


def test_a_claims_name_is_a_link_but_not_within_one():
    assert block("`fidelity`, `other`, [`fidelity`](https://example.org)").values("href") == [
        "fidelity.html",
        "https://example.org",
    ]
    assert "<a" not in prose.title("[a](https://example.org) <https://example.org>")
