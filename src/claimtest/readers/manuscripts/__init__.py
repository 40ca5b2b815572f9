"""Read a paper's tables and sentences from its PDF or its LaTeX."""

from pathlib import Path

from claimtest.readers.manuscripts.model import Manuscript

__all__ = ["Manuscript", "read_manuscript"]


def read_manuscript(path: Path) -> Manuscript:
    """Read a PDF, a `.tex` file, a folder of LaTeX, or an archive of one. Bad input raises `InputError`."""
    # Each reader is imported only when it is needed, so that neither pays for the other's library.
    if path.suffix.lower() == ".pdf" and not path.is_dir():
        from claimtest.readers.manuscripts.pdf import read_pdf

        return read_pdf(path)
    from claimtest.readers.manuscripts.latex import read_latex

    return read_latex(path)
