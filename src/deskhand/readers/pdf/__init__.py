"""Reads PDF files. PDFium gives each page's text and its positions, and pages without text go to OCR.

Start with `blocks`, below, and then `extraction.py`, which gathers what is visible on one page. The `layout` package
turns the result into headings, paragraphs and rows.
"""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import pypdfium2  # type: ignore[import-untyped]
import pypdfium2.raw as raw  # type: ignore[import-untyped]

from deskhand.core.errors import InputError, TooLarge, how_to_install
from deskhand.readers import layout, ocr
from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.layout.page import Page
from deskhand.readers.ocr.scans import PIXELS, Scans
from deskhand.readers.office.archive import ENCRYPTED
from deskhand.readers.pdf.extraction import Omission, extract

MAX_PAGES = 5000

_OMISSIONS = {
    Omission.HIDDEN: "Hidden or covered text on {} was left out.",
    Omission.STRUCK: "Struck-out text on {} was left out.",
    Omission.COMMENTS: "Comments and stamps on {} were left out.",
    Omission.PICTURES: "Pictures on {} were not read.",
}
_NO_OCR = "No text was found on {}. Scans are read by OCR, which is an extra. " + how_to_install("ocr")
_OF_PICTURES = (_NO_OCR, _OMISSIONS[Omission.PICTURES])
_lock = threading.Lock()  # PDFium is not thread-safe.


def blocks(content: bytes) -> Iterator[Block]:
    with _lock, closing(_open(content)) as document:
        if len(document) > MAX_PAGES:
            raise TooLarge(f"The file has over {MAX_PAGES:,} pages. Split it into smaller files.")
        pages, caveats = _pages(document)
        title = document.get_metadata_value("Title")
    yield from layout.blocks(pages, title)
    yield from caveats


def _open(content: bytes) -> Any:
    try:
        document = pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError(ENCRYPTED) from error
        raise InputError("The file is corrupt, or is not a PDF. Open it and save it again.") from error
    if document.get_formtype() != raw.FORMTYPE_XFA_FULL:
        document.init_forms()
    return document


def _pages(document: Any) -> tuple[list[Page], list[Caveat]]:
    pages, scans = [], Scans()
    noted: dict[str, list[int]] = defaultdict(list)
    for number in range(1, len(document) + 1):
        try:
            source = document[number - 1]
        except pypdfium2.PdfiumError:
            noted["The file is damaged, and {} could not be read."].append(number)
            continue
        with closing(source):
            extracted, scan = extract(source, number), None
            if extracted.needs_ocr and ocr.installed():
                scan = scans.read(source.render(scale=PIXELS / max(*source.get_size(), 72)).to_pil(), number)
            elif extracted.needs_ocr:
                noted[_NO_OCR].append(number)
        pages.append(scan or extracted.page)
        for omission in extracted.omissions:
            noted[_OMISSIONS[omission]].append(number)
    caveats = list(scans.caveats())
    caveats += [Caveat.about("page", noted[said], said, are_pictures=said in _OF_PICTURES) for said in noted]
    if document.count_attachments():
        caveats.append(Caveat("Files attached to the PDF were not read."))
    if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
        caveats.append(Caveat("The fields of this XFA form were not read. Print it to a new PDF."))
    return pages, caveats
