import pytest

from claimtest.readers.manuscripts.pdf.document import read_document
from tests.readers.manuscripts.pdf.writer import Paper, write_pdf


@pytest.fixture
def page():
    return Paper()


@pytest.fixture
def read(tmp_path):
    """Write pages as a PDF, and read it in this process."""
    return lambda *pages, **options: read_document(write_pdf(tmp_path / "paper.pdf", *pages, **options))
