"""PDF files. LiteParse finds the columns, headings and tables of each page; pages without text go to OCR."""

from collections.abc import Iterator
from typing import Any

from liteparse.parser import LiteParse
from liteparse.types import ParsedPage, ParseError, ParseResult

from deskhand.errors import InputError, TooLarge
from deskhand.knowledge.blocks import Block, Caveat, Place
from deskhand.knowledge.readers import ocr
from deskhand.knowledge.readers.layout import Layout

MAX_PAGES = 5000
_STAMP = 80  # A scan may carry this many characters of real text: a page number, or the scanner's name.


def blocks(content: bytes) -> Iterator[Block]:
    # LiteParse would hand any other type of file to LibreOffice.
    if (start := content.find(b"%PDF-", 0, 1024)) < 0:
        raise InputError("The file is corrupt, or is not a PDF. Open it and save it again.")
    content = content[start:]
    layout = Layout()
    recognised, unread = [], []
    for page in _pages(content):
        yield Place(f"page {page.page_num}", page.page_num)
        if _lacks_text(page):
            if ocr.installed() and (paragraphs := ocr.paragraphs(_picture(content, page))):
                recognised.append(page.page_num)
                yield from paragraphs
                continue
            unread.append(page.page_num)
        yield from layout.blocks(page)
    if recognised:
        yield Caveat.about("page", recognised, "OCR read {}. It may misread figures, and loses Vietnamese accents.")
    if unread:
        remedy = ", not even by OCR." if ocr.installed() else ". To read scans by OCR, install deskhand[ocr]."
        yield Caveat.about("page", unread, "No text was found on {}" + remedy)


def _pages(content: bytes) -> list[ParsedPage]:
    if _parse(content, max_pages=1).total_pages > MAX_PAGES:
        raise TooLarge(f"The file has over {MAX_PAGES:,} pages. Split it into smaller files.")
    # Headers and footers are kept, because LiteParse takes the number and total of each invoice in a batch for one.
    options = ("extract_blocks", "emit_word_boxes", "include_complexity", "keep_headers_footers")
    return _parse(content, max_pages=MAX_PAGES, **dict.fromkeys(options, True)).pages


def _parse(content: bytes, **options: Any) -> ParseResult:
    """LiteParse's own OCR stays off, because it downloads its models."""
    try:
        return LiteParse(ocr_enabled=False, extract_links=False, quiet=True, **options).parse(content)
    except ParseError as error:
        if "password" in str(error).lower():
            raise InputError("The file is encrypted. Save it without a password.") from error
        raise InputError(f"The file is corrupt ({error}). Open it and save it again.") from error


def _lacks_text(page: ParsedPage) -> bool:
    length = len("".join(page.text.split()))
    return length == 0 or (length < _STAMP and page.complexity is not None and page.complexity.full_page_image)


def _picture(content: bytes, page: ParsedPage) -> bytes:
    dpi = 72 * ocr.PIXELS / max(page.width, page.height, 72)
    [screenshot] = _parse(content, target_pages=str(page.page_num), extract_screenshots=True, dpi=dpi).screenshots
    return screenshot.image_bytes
