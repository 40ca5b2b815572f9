"""Find the file at which a folder of LaTeX starts."""

import posixpath
import re

from claimtest.readers.manuscripts.latex.folder import PaperFolder
from claimtest.readers.manuscripts.latex.limits import MAX_COUNTS, refusal
from claimtest.readers.manuscripts.model import Place

_COMMENT = re.compile(r"(?<!\\)%.*")
_CLASS = re.compile(r"\\document(?:class|style)\s*+(?:\[[^\[\]]{0,2000}\])?\s*+\{([^{}]{0,200})\}")
_INPUT = re.compile(r"\\(?:input|include|subfile)\s*+\{([^{}]{1,200})\}")
_PARTS_OF_A_PAPER = ("standalone", "subfiles")
_SIDE_DOCUMENT = re.compile(r"supp|appendix|rebuttal|response|letter|template|slides|poster")
_USUAL_NAMES = ("main.tex", "ms.tex", "paper.tex", "article.tex", "manuscript.tex")
_MAX_DOCUMENTS = 200


def find_main_file(folder: PaperFolder) -> tuple[str, list[str]]:
    """The main file, and the other files that start a document of their own."""
    names = [name for name in folder.names() if name.lower().endswith((".tex", ".ltx"))]
    if not names:
        raise refusal(Place(str(folder.root)), "holds no .tex file; for a PDF, name the file itself")
    texts = {name: _COMMENT.sub("", folder.read_if_possible(name)) for name in names}
    classes = {name: found[1] for name in names if (found := _CLASS.search(texts[name]))}
    documents = [name for name in names if name in classes or r"\begin{document}" in texts[name]]
    candidates = [name for name in documents if classes.get(name) not in _PARTS_OF_A_PAPER] or documents
    if (not candidates and len(names) > 1) or len(candidates) > _MAX_DOCUMENTS:
        message = r"has no one file with \documentclass; name the .tex file that you want read"
        raise refusal(Place(str(folder.root)), message)
    inputs = {name: list(dict.fromkeys(_INPUT.findall(text))) for name, text in texts.items()}
    reached = {name: _reached(inputs, name) for name in candidates or names}
    included = {name for start, files in reached.items() for name in files - {start}}

    sizes = {name: sum(len(texts[file]) for file in files) for name, files in reached.items()}
    starts = [name for name in reached if name not in included] or list(reached)
    others = sorted(starts, key=lambda name: (_rank(name), name))
    best = [name for name in others if _rank(name) == _rank(others[0])]
    # Two documents of nearly one size are versions of one paper, and an edit should not swap them.
    main = next(name for name in best if sizes[name] >= 0.8 * max(map(sizes.__getitem__, best)))
    others.remove(main)
    return main, others


def _rank(name: str) -> tuple[bool, int, bool]:
    """Lower for a file whose name and place make it more likely to be the main one."""
    base = posixpath.basename(name).lower()
    return bool(_SIDE_DOCUMENT.search(base)), name.count("/"), base not in _USUAL_NAMES


def _reached(inputs: dict[str, list[str]], start: str) -> set[str]:
    """The files that `start` plainly inputs, directly or not, and itself."""
    most = MAX_COUNTS["inputs"]
    reached, waiting = {start}, inputs[start][:most]
    for _ in range(most):
        if not waiting:
            break
        typed = waiting.pop().strip().removesuffix(".tex") + ".tex"
        for name in (posixpath.normpath(posixpath.join(posixpath.dirname(start), typed)), typed):
            if name in inputs and name not in reached:
                reached.add(name)
                waiting += inputs[name][:most]
    return reached
