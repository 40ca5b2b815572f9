"""Open a PDF and its pages, or say in plain words why that cannot be done."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2
import pypdfium2.raw as pdfium

from claimtest.readers.manuscripts.pdf import limits
from claimtest.readers.manuscripts.pdf.limits import UnreadablePdfError

_ENCRYPTED = "it is encrypted; save a copy without the password, and read that"
_CAUSES = {pdfium.FPDF_ERR_PASSWORD: _ENCRYPTED, pdfium.FPDF_ERR_SECURITY: _ENCRYPTED}


@contextmanager
def open_document(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    try:
        document = pypdfium2.PdfDocument(path)
    except pypdfium2.PdfiumError as error:
        raise UnreadablePdfError(_CAUSES.get(error.err_code, "it is damaged, or is not a PDF")) from None
    with closing(document):
        if len(document) > limits.MAX_PAGES:
            raise UnreadablePdfError(f"it has {len(document):,} pages, and the limit is {limits.MAX_PAGES:,}")
        yield document


@contextmanager
def open_page(document: pypdfium2.PdfDocument, number: int) -> Iterator[pypdfium2.PdfPage]:
    if not 1 <= number <= len(document):
        raise UnreadablePdfError(f"it has no page {number}")
    try:
        with closing(document[number - 1]) as page:
            yield page
    except pypdfium2.PdfiumError:
        raise UnreadablePdfError(f"page {number} is damaged") from None
