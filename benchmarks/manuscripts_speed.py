"""Time the PDF reader beside pypdfium2 alone: `python -m benchmarks.manuscripts_speed PAPERS`.

The peer opens the file, and asks each page for its text and for the box of each character. That is the
least from which a table could be read. `read_pdf` starts a Python process, so the peer runs in one too.
"""

import argparse
import compileall
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import pypdfium2

import claimtest
from claimtest.readers.manuscripts.pdf import read_pdf

PAGES = 20
REPEATS = 5

_PEER = """
import pypdfium2
for page in pypdfium2.PdfDocument(path):
    text = page.get_textpage()
    text.get_text_range()
    if with_boxes:
        [text.get_charbox(index) for index in range(text.count_chars())]
"""


def report(folder: Path) -> None:
    # As an installation does, and as it has done for the peer.
    compileall.compile_dir(Path(claimtest.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        short, long = Path(scratch, "short.pdf"), Path(scratch, "long.pdf")
        _write_pages(sorted(folder.glob("*/paper.pdf")), short, 1)
        _write_pages([short], long, 10)
        times = _fastest(
            {
                "ours": lambda: read_pdf(short),
                "peer": lambda: _peer_in_child(short, with_boxes=True),
                "peer, with no process to start": lambda: exec(_PEER, {"path": short, "with_boxes": True}),
                "peer, text without boxes": lambda: _peer_in_child(short, with_boxes=False),
            },
            REPEATS,
        )
        ours = times.pop("ours")
        longer = _fastest({"ours": lambda: read_pdf(long)}, 2)["ours"]
    print(f"\nSpeed: the first {PAGES} pages of the PDFs, fastest of {REPEATS} runs")
    print(f"  {'read_pdf':32}{ours:6.2f} s")
    for name, seconds in times.items():
        target = "  (target: at most 3)" if name == "peer" else ""
        print(f"  {name:32}{seconds:6.2f} s   read_pdf takes {ours / seconds:.1f} times as long{target}")
    print(
        f"  {f'read_pdf, {10 * PAGES} pages':32}{longer:6.2f} s   {longer / ours:.1f} times as long (target: 10)"
    )


def _write_pages(sources: list[Path], target: Path, copies: int) -> None:
    joined = pypdfium2.PdfDocument.new()
    for _ in range(copies):
        missing = PAGES
        for source in sources:
            document = pypdfium2.PdfDocument(source)
            if count := min(missing, len(document)):
                joined.import_pages(document, list(range(count)))
                missing -= count
        if missing:
            sys.exit(f"the folder's PDFs have fewer than {PAGES} pages")
    joined.save(target)


def _peer_in_child(path: Path, *, with_boxes: bool) -> None:
    subprocess.run(
        [sys.executable, "-c", f"path, with_boxes = {str(path)!r}, {with_boxes}{_PEER}"], check=True
    )


def _fastest(jobs: dict[str, Callable[[], object]], repeats: int) -> dict[str, float]:
    """The jobs take turns, so that a busy moment slows them all."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(repeats):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append(time.perf_counter() - start)
    return {name: min(found) for name, found in times.items()}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("papers", type=Path, help="a folder with a folder for each paper, holding paper.pdf")
    report(parser.parse_args().papers)
