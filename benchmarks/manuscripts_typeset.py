"""Typeset the tables of LaTeX papers in several conference layouts, to have more PDFs with a known answer.

This needs `pdflatex` (Debian: texlive-latex-extra, -fonts-recommended, -science, -publishers
and -plain-generic, and cm-super-minimal).
Nothing else in the project does.
"""

import hashlib
import os
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple


class PageLayout(NamedTuple):
    preamble: str
    two_columns: bool = False
    # Whether every third wide table is turned on its side.
    sideways: bool = False


LAYOUTS = {
    "one column, Times, line numbers": PageLayout(
        r"\documentclass{article}\usepackage[textwidth=5.5in,textheight=9in]{geometry}\usepackage[T1]{fontenc}"
        r"\usepackage{times,lineno}\linenumbers\setlength{\parindent}{0pt}\setlength{\parskip}{5.5pt}"
        r"\setlength{\belowcaptionskip}{4pt}"
    ),
    "two columns, Times, line numbers": PageLayout(
        r"\documentclass[11pt,twocolumn]{article}\usepackage[a4paper,margin=2.5cm]{geometry}\usepackage{times}"
        r"\usepackage[switch]{lineno}\linenumbers\setlength{\columnsep}{0.6cm}\usepackage[font=small]{caption}"
        r"\pagestyle{myheadings}\markright{Confidential review copy}",
        two_columns=True,
    ),
    "two columns, IEEEtran": PageLayout(r"\documentclass[conference]{IEEEtran}", two_columns=True),
    "one column, Computer Modern, LNCS": PageLayout(r"\documentclass{llncs}\pagestyle{plain}", sideways=True),
}

_PACKAGES = r"""
\usepackage[table,dvipsnames,svgnames]{xcolor}
\usepackage{amsmath,amssymb,bm,booktabs,multirow,array,tabularx,makecell,adjustbox,rotating,pifont,url,xspace}
"""
# Loaded only for the tables that use them, as they are slow or change the layout.
_OPTIONAL_PACKAGES = {
    r"subtable|subfigure|subcaption|subfloat|captionsetup|captionof": "subcaption",
    r"\\(num|SI|si|sisetup)\b|S\[": "siunitx",
    r"threeparttable": "threeparttable",
    r"dashline": "arydshln",
    r"\\hhline": "hhline",
    r"\\diagbox|slashbox": "diagbox",
    r"\\nicefrac": "nicefrac",
    r"tabulary": "tabulary",
    r"\\enquote": "csquotes",
    r"\\numprint": "numprint",
    r"\\uline|\\sout|\\useunder": "ulem",
}
_CITATIONS = r"""
\renewcommand{\cite}[2][]{[1]}\providecommand{\citep}[2][]{[1]}\providecommand{\citet}[2][]{[1]}
\providecommand{\href}[2]{#2}\providecommand{\hyperlink}[2]{#2}
"""
_PARAGRAPH = (
    "We trained every model for 90 epochs with a learning rate of $3 \\times 10^{-4}$, and report the mean "
    "of five runs. The differences between the methods are small on the easier tasks, where all of them "
    "exceed 91.5\\%, and grow with the length of the input. Table~NUMBER gives the full results. Neither "
    "longer training nor a larger batch changed the order of the methods, which agrees with Table~NUMBER. "
    "The remaining settings follow the original description as closely as the released code allows.\n\n"
)

_COMMENT = re.compile(r"(?<!\\)%.*\n?[ \t]*")
_FLOAT = re.compile(r"\\begin\{(table\*?|wraptable)\}(.*?)\\end\{\1\}", re.DOTALL)
_PLACEMENT = re.compile(r"\s*(\[[^\]]*\])?")
_WRAP_ARGUMENTS = re.compile(r"\s*(\[[^\]]*\])?\{[^{}]*\}(\[[^\]]*\])?\{[^{}]*\}")
_INPUT = re.compile(r"\\input\{([^{}]*)\}")
_TABULAR_EDGE = re.compile(r"\\(begin|end)\{tabular[xy*]?\}")
_DEFINITION = re.compile(
    r"\\(newcommand|def|DeclareMathOperator|definecolor|newcolumntype)\*?\s*\{?(\\?[A-Za-z]+)"
)


def typeset(paper: Path, cache: Path) -> Iterator[tuple[str, Path, int]]:
    """For each layout: its name, a folder with `paper.pdf` and `answer.tex`, and how many tables TeX refused."""
    text = "\n".join(_read(file) for file in sorted(paper.rglob("*.tex")))
    offered = tables = list(dict.fromkeys(_floats(text, paper)))
    definitions = _definitions(text, "".join(tables))
    for name, layout in LAYOUTS.items():
        while tables:
            source = _document(layout, definitions, tables)
            folder = cache / f"{paper.name}-{hashlib.sha256(source.encode()).hexdigest()[:10]}"
            refused = _compile(source, folder, len(tables))
            if not refused:
                floats = "".join(f"\\begin{{table}}{table}\\end{{table}}\n" for table in tables)
                start = f"{layout.preamble}\n{_CITATIONS}{definitions}\n\\begin{{document}}\n"
                (folder / "answer.tex").write_text(f"{start}{floats}\\end{{document}}\n", encoding="utf-8")
                yield name, folder, len(offered) - len(tables)
                break
            tables = [table for index, table in enumerate(tables) if index not in refused]


def _read(file: Path) -> str:
    return _COMMENT.sub("", file.read_text(encoding="utf-8", errors="replace"))


def _floats(text: str, paper: Path) -> Iterator[str]:
    """What is inside each table environment that has a tabular and a caption."""

    def included(match: re.Match[str]) -> str:
        name = Path(match[1]).name.removesuffix(".tex")
        return next((_read(file) for file in sorted(paper.rglob("*.tex")) if file.stem == name), "")

    for kind, body in _FLOAT.findall(text):
        options = (_WRAP_ARGUMENTS if kind == "wraptable" else _PLACEMENT).match(body)
        body = _INPUT.sub(included, body[options.end() if options else 0 :])
        # Negative spaces were fitted to the paper's own layout, and would print lines over each other.
        body = re.sub(r"\\[hv]space\*?\{\s*-[^{}]*\}", "", body)
        # What they refer to is not in this document.
        body = re.sub(r"\\(auto|eq|[cC])?ref\{[^{}]*\}", "1", body)
        body = re.sub(r"\\cite[a-z]*\*?(\[[^\]]*\])*\{[^{}]*\}", "{[1]}", body)
        if "\\caption" in body and _TABULAR_EDGE.search(body) and "\\includegraphics" not in body:
            yield body


def _definitions(text: str, tables: str) -> str:
    """The authors' own macros, colours and column types that the tables need."""
    found = {}
    for match in _DEFINITION.finditer(text):
        end, depth = match.start(), 0
        for end in range(match.start(), len(text)):
            depth += {"{": 1, "}": -1}.get(text[end], 0) if text[end - 1] != "\\" else 0
            if depth == 0 and text[end] == "}" and text[end + 1 : end + 2] not in "{[":
                break
        found[match[2]] = text[match.start() : end + 1]
    needed: dict[str, str] = {}
    for _ in range(3):
        used = tables + "".join(needed.values())
        needed = {
            name: definition
            for name, definition in found.items()
            if len(name) == 1 or re.search(re.escape(name) + "(?![A-Za-z])", used)
        }
    return "\n".join(definition for definition in needed.values() if definition not in tables)


def _document(layout: PageLayout, definitions: str, tables: list[str]) -> str:
    everything = definitions + "".join(tables)
    optional = [name for pattern, name in _OPTIONAL_PACKAGES.items() if re.search(pattern, everything)]
    parts = [layout.preamble, _PACKAGES, *(f"\\usepackage{{{name}}}" for name in optional), _CITATIONS]
    if re.search(r" [|<>] ", "".join(tables)):
        # TeX's default encoding prints other signs for these.
        parts.append(r"\usepackage[T1]{fontenc}")
    parts += [definitions, "\n\\begin{document}\\section{Results}\n"]
    for index, table in enumerate(tables):
        widest = max(
            len(re.sub(r"\\[a-zA-Z]+|[{}$\s]", "", row)) for row in table.split("\\\\")[1:-1] or [""]
        )
        is_wide = widest > 50 or "\\textwidth" in table or table.count("\\begin{tabular") > 1
        kind = "table*" if is_wide and layout.two_columns else "table"
        kind = "sidewaystable" if is_wide and layout.sideways and index % 3 == 0 else kind
        placement = "" if kind == "sidewaystable" else ("[tbp]", "[htbp]")[index % 2]
        parts.append(_PARAGRAPH.replace("NUMBER", str(index + 1)) * (1 + index % 3))
        parts.append(
            f"\\typeout{{TABLE {index}}}\\begin{{{kind}}}{placement}{_fitted(table)}\\end{{{kind}}}\n\n"
        )
    return "".join([*parts, _PARAGRAPH.replace("NUMBER", "1") * 2, "\\end{document}\n"])


def _fitted(table: str) -> str:
    """Shrink each outermost tabular to the width of the line if it is wider, as its authors would."""
    depth = 0

    def wrapped(edge: re.Match[str]) -> str:
        nonlocal depth
        depth += 1 if edge[1] == "begin" else -1
        if edge[1] == "begin":
            return r"\begin{adjustbox}{max width=\linewidth}" + edge[0] if depth == 1 else edge[0]
        return edge[0] + r"\end{adjustbox}" if depth == 0 else edge[0]

    return _TABULAR_EDGE.sub(wrapped, table)


def _compile(source: str, folder: Path, count: int) -> set[int]:
    """Run TeX unless that was done before, and return the tables in which it met an error."""
    log = folder / "paper.log"
    if not log.exists():
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "paper.tex").write_text(source, encoding="utf-8")
        subprocess.run(
            ["pdflatex", "-no-shell-escape", "-interaction=batchmode", "paper.tex"],
            cwd=folder,
            env=os.environ | {"openin_any": "p", "openout_any": "p"},
            capture_output=True,
            timeout=300,
            check=False,
        )
    refused, current = set(), None
    for line in log.read_text(errors="replace").splitlines():
        if line.startswith("TABLE "):
            current = int(line.split()[1])
        elif line.startswith("! ") and current is not None:
            refused.add(current)
    return refused if refused or (folder / "paper.pdf").exists() else set(range(count))
