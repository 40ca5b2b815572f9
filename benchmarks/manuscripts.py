"""Measure how well, and how fast, manuscripts are read: `make bench-manuscripts PAPERS=folder`.

`docs/manuscripts-accuracy.md` has the method and the figures.
"""

import argparse
import shutil
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path

from benchmarks import manuscripts_latex, manuscripts_speed
from benchmarks.manuscripts_compare import compare
from benchmarks.manuscripts_typeset import typeset
from claimtest.errors import InputError
from claimtest.readers.manuscripts import read_manuscript

PARTS = ("latex", "pairs", "typeset", "speed")
_WRONG = ("wrong number", "wrong bold", "wrong header")
_LEFT_OUT = (
    "tables of another version",
    "extra tables",
    "tables that TeX refused",
    "papers that were refused",
)

Tallies = dict[tuple[str, str], Counter[str]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "papers", type=Path, help="a folder with a folder of LaTeX for each paper, and any paper.pdf"
    )
    parser.add_argument(
        "--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run (default: all)"
    )
    parser.add_argument("--seen", action="store_true", help="leave the held-out papers unopened")
    parser.add_argument(
        "--differences", action="store_true", help="print each table on which the sources differ"
    )
    parser.add_argument(
        "--cache",
        type=Path,
        default=Path(tempfile.gettempdir(), "claimtest-typeset"),
        help="where typeset PDFs are kept",
    )
    options = parser.parse_args()
    show = print if options.differences else lambda text: None
    held_out = manuscripts_latex.held_out(options.papers)
    shares = {
        paper: "held out" if paper.name in held_out else "seen"
        for paper in manuscripts_latex.papers(options.papers)
        if any(paper.rglob("*.tex")) and not (options.seen and paper.name in held_out)
    }
    with_pdf = {paper: share for paper, share in shares.items() if (paper / "paper.pdf").exists()}
    without_pdf = {paper: share for paper, share in shares.items() if paper not in with_pdf}
    if "latex" in options.only:
        manuscripts_latex.report(options.papers, "seen" if options.seen else None)
    if "pairs" in options.only and with_pdf:
        _print("Papers with both forms (target: 95% agree)", _pairs(with_pdf, show))
    if "typeset" in options.only and without_pdf and not shutil.which("pdflatex"):
        print("\nThe other papers' tables were not typeset: pdflatex is not installed.")
    elif "typeset" in options.only and without_pdf:
        _print(
            "The other papers' tables, typeset",
            _typeset(without_pdf, options.cache, show),
        )
    if "speed" in options.only and with_pdf:
        manuscripts_speed.report(options.papers)


def _measure(latex: Path, pdf: Path, show: Callable[[str], None]) -> Counter[str]:
    try:
        return compare(read_manuscript(latex), read_manuscript(pdf), pdf, show) + Counter(PDFs=1)
    except InputError as error:
        print(error)
        return Counter({"papers that were refused": 1})


def _pairs(papers: dict[Path, str], show: Callable[[str], None]) -> Tallies:
    tallies: Tallies = defaultdict(Counter)
    for paper, share in papers.items():
        tallies[share, "all"] += _measure(paper, paper / "paper.pdf", show)
    return tallies


def _typeset(papers: dict[Path, str], cache: Path, show: Callable[[str], None]) -> Tallies:
    tallies: Tallies = defaultdict(Counter)
    for paper, share in papers.items():
        for layout, folder, refused in typeset(paper, cache):
            counts = _measure(folder / "answer.tex", folder / "paper.pdf", show)
            counts["tables that TeX refused"] = refused
            tallies[share, layout] += counts
            tallies[share, "all"] += counts
    return tallies


def _print(title: str, tallies: Tallies) -> None:
    print(f"\n{title}")
    print(
        f"  {'':45}{'PDFs':>5}{'tables':>7}{'values':>7}{'agree':>8}{'unread':>8}{'wrong':>8}  (number, bold, header)"
    )
    for (share, layout), counts in sorted(
        tallies.items(), key=lambda item: (item[0][0] != "seen", item[0][1])
    ):
        wrong = [counts[kind] for kind in _WRONG]
        rates = (
            count / max(counts["values"], 1) for count in (counts["agree"], counts["unread"], sum(wrong))
        )
        print(
            f"  {f'{share}: {layout}':45}{counts['PDFs']:5}{counts['tables']:7}{counts['values']:7}"
            f"{''.join(f'{rate:8.2%}' for rate in rates)}  {tuple(wrong)}"
        )
        if layout == "all" and (left_out := [f"{counts[kind]} {kind}" for kind in _LEFT_OUT if counts[kind]]):
            print(f"    not counted: {', '.join(left_out)}")


if __name__ == "__main__":
    main()
