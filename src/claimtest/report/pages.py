"""Rendering the HTML templates, with the filters and the links that they use."""

import base64
import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from jinja2 import Environment
from markupsafe import Markup

from claimtest.model.results import ClaimResult, Figure, Results
from claimtest.report import numbers, plain, plots, prose, wording
from claimtest.report.addresses import FIGURE, page_of, page_of_paper, slug, stem_of
from claimtest.report.mathml import typeset
from claimtest.report.outline import Paper, outline
from claimtest.report.rankings import ranking_plot
from claimtest.report.templating import template_environment
from claimtest.words import counted

_TEMPLATES = Path(__file__).parent / "templates"
_MOST_EMBEDDED_CELLS = 20_000


class Pages:
    """Renders the pages of a report, and gives the templates the address of each link."""

    single = False

    def __init__(self, results: Results, papers: dict[str, Paper], figures: set[str]) -> None:
        self.results = results
        self.papers = papers
        self.claims = {claim.id: claim for claim in results.claims}
        self.paper: Paper | None = None
        self._figures = figures
        self._environment = _environment(self.named)
        self._environment.globals.update(site=self, results=results)

    def render(self, template: str, paper: Paper | None = None, subject: object = None) -> str:
        self.paper = paper
        return self._environment.get_template(template).render(paper=paper, subject=subject)

    def to(self, address: str) -> str:
        """Turn a path in the report's folder into a link from the page that is being rendered."""
        if not self.paper:
            return address
        folder, _, name = address.partition("/")
        return name if folder == slug(self.paper.about.name) else f"../{address}"

    def claim(self, claim_id: str) -> str:
        return self.to(page_of(claim_id))

    def paper_page(self, paper: Paper) -> str:
        return self.to(page_of_paper(paper.about.name))

    def concern(self, paper: Paper, key: str) -> str:
        return f"{self.paper_page(paper)}#concern-{slug(key)}"

    def figure(self, figure: Figure) -> str | None:
        return self.to(figure.path) if figure.path in self._figures else None

    def csv(self, claim: ClaimResult) -> str:
        """Firefox does not simply save a file:// link, so all but the largest raw numbers are embedded."""
        table = claim.measurements
        if table and (self.single or len(table.rows) * len(table.columns) <= _MOST_EMBEDDED_CELLS):
            return _embedded("text/csv", plain.csv_text(table).encode())
        return self.to(f"{stem_of(claim.id)}.csv")

    def anchor(self, claim_id: str, section: str) -> str:
        return section

    def named(self, paper: Paper, name: str) -> str | None:
        """The address of the claim that a code span names, if it names one."""
        key = f"{paper.about.name}/{name}"
        return self.claim(key) if key in paper.groups or key in paper.claims else None


class SingleFile(Pages):
    """One paper as one file: links become anchors, and figures and numbers are embedded."""

    single = True

    def __init__(self, results: Results, folder: Path) -> None:
        super().__init__(results, outline(results), set())
        self._folder = folder

    def claim(self, claim_id: str) -> str:
        return f"#{self.anchor(claim_id, '')}"

    def paper_page(self, paper: Paper) -> str:
        return "#top"

    def concern(self, paper: Paper, key: str) -> str:
        return f"#concern-{slug(key)}"

    def figure(self, figure: Figure) -> str | None:
        with suppress(OSError):
            if FIGURE.fullmatch(figure.path):
                return _embedded("image/webp", (self._folder / figure.path).read_bytes())
        return None

    def anchor(self, claim_id: str, section: str) -> str:
        return f"claim-{slug(claim_id.partition('/')[2])}/{section}".rstrip("/")


def _embedded(kind: str, data: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(data).decode()}"


@cache
def _asset(name: str) -> Markup:
    return Markup((_TEMPLATES / name).read_text("utf-8"))


def compile_templates() -> None:
    """Do ahead of time what takes longest in rendering a first page."""
    environment = _environment(lambda paper, name: None)
    for name in environment.list_templates(extensions=["html"]):
        environment.get_template(name)


def _environment(named: Callable[[Paper, str], str | None]) -> Environment:
    environment = template_environment(_TEMPLATES)
    environment.globals.update(
        wording=wording,
        plots=plots,
        ranking_plot=ranking_plot,
        asset=_asset,
        script_digest=base64.b64encode(hashlib.sha256(_asset("filter.js").encode()).digest()).decode(),
    )
    environment.filters.update(
        block=lambda text, paper: prose.block(text, partial(named, paper)),
        inline=lambda text, paper: prose.inline(text, partial(named, paper)),
        heading=prose.title,
        sentence=prose.sentence,
        words=prose.words,
        preview=plain.preview,
        first_sentence=prose.first_sentence,
        typeset=typeset,
        number=numbers.number,
        estimate=numbers.estimate_text,
        counted=counted,
        slug=slug,
    )
    environment.tests.update(numeric=plain.looks_numeric)
    return environment
