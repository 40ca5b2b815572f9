import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_within_the_manual_leads_somewhere():
    links = [
        (page, (page.parent / path) if path else page, anchor)
        for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md"))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text())
    ]
    assert len(links) > 30
    assert [
        link for link in links if not link[1].exists() or (link[2] and link[2] not in anchors(link[1]))
    ] == []
