from textwrap import dedent

import pytest

from claimtest.audit.examining import examine
from claimtest.readers.manuscripts import read_manuscript


def latex_table(rows, caption="Results.", label="t"):
    """Rows with `|` between the cells. `*76.3` is bold, and `--` is a rule."""
    lines = []
    for row in dedent(rows).strip().splitlines():
        cells = [cell.strip().replace("%", r"\%").replace("±", r"$\pm$") for cell in row.split("|")]
        cells = [rf"\textbf{{{cell[1:]}}}" if cell.startswith("*") else cell for cell in cells]
        lines.append(r"\midrule" if cells == ["--"] else " & ".join(cells) + r" \\")
    body = "\n".join([lines[0], r"\midrule", *lines[1:]])
    columns = "l" * (lines[0].count("&") + 1)
    return (
        f"\\begin{{table}}\\caption{{{caption}}}\\label{{{label}}}\n"
        f"\\begin{{tabular}}{{{columns}}}\n{body}\n\\end{{tabular}}\\end{{table}}\n"
    )


class Paper:
    """A small LaTeX paper in a folder of its own."""

    table = staticmethod(latex_table)

    def __init__(self, path):
        self.path = path

    def write(self, *parts):
        parts = [latex_table(part) if "|" in part else part for part in parts]
        self.path.write_text(
            "\\documentclass{article}\\begin{document}\n" + "\n\n".join(parts) + "\n\\end{document}\n",
            "utf-8",
        )
        return self.path

    def audit(self, *parts):
        return examine(read_manuscript(self.write(*parts)), str(self.path))

    def findings(self, *parts):
        return [(finding.level, finding.kind, finding.printed) for finding in self.audit(*parts).findings]


@pytest.fixture
def paper(tmp_path):
    return Paper(tmp_path / "paper.tex")
