import pytest


def tabular(*rows, caption="Results."):
    """A LaTeX table. Each row is its cells, with `&` between them."""
    header, *body = (row.replace("%", r"\%").replace("±", r"$\pm$") + r" \\" for row in rows)
    columns = "l" + "c" * rows[-1].count("&")
    grid = "\n".join(
        [rf"\begin{{tabular}}{{{columns}}} \toprule", header, r"\midrule", *body, r"\bottomrule"]
    )
    return f"\\begin{{table}}\\caption{{{caption}}}\n{grid}\\end{{tabular}}\\end{{table}}\n"


def document(*parts):
    return "\\documentclass{article}\n\\begin{document}\n" + "\n".join(parts) + "\n\\end{document}\n"


class Reviewer:
    """Writes a paper and claims on its tables. All claims of one test are judged in one run."""

    tabular, document = staticmethod(tabular), staticmethod(document)

    def __init__(self, bench):
        self.bench = bench

    def paper(self, *rows):
        self.bench.write("paper.tex", document(tabular(*rows)))

    def claim(self, name, holds_if, keys=None, **arguments):
        arguments = {"file": "paper.tex", "table": 1} | arguments
        return self.bench.claim(name, check="table", arguments=arguments, holds_if=holds_if, **keys or {})

    def refusals(self):
        """Each claim's fault, by the claim's name."""
        return {text.partition(".yaml")[0].rpartition("/")[2]: text for text in self.bench.problems()}


@pytest.fixture
def reviewer(bench):
    return Reviewer(bench)
