"""From text that stands on pages to headings, paragraphs and rows. It serves PDFs, scans and pictures alike."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

from deskhand.knowledge.blocks import Block, Heading, Paragraph, Place
from deskhand.knowledge.readers.layout.columns import regions
from deskhand.knowledge.readers.layout.grid import tables_and_prose
from deskhand.knowledge.readers.layout.headings import Outline, Rank, is_trustworthy, rank_of
from deskhand.knowledge.readers.layout.margins import take_margins
from deskhand.knowledge.readers.layout.page import Frame, Line, Page
from deskhand.knowledge.readers.layout.prose import Prose
from deskhand.knowledge.readers.layout.tables import Table, read_table


@dataclass
class _Ranked:
    text: str
    rank: Rank


@dataclass
class _Grid:
    lines: list[Line]
    frame: Frame


_Part = Paragraph | _Ranked | _Grid


def blocks(pages: list[Page], stated_title: str = "") -> Iterator[Block]:
    """`stated_title` is the one in the file's properties, which is used only if the first page bears it out."""
    first_page = " ".join(span.text for frame in pages[0].frames for span in frame.spans) if pages else ""
    size, is_bold = _body_type(pages)
    margins = take_margins(pages, size)
    prose = Prose(pages)
    parts = [[part for frame in page.frames for part in _parts(frame, prose, size, is_bold)] for page in pages]
    title = _take_title(parts) if parts else ""
    if title := title or (stated_title if is_trustworthy(stated_title, first_page) else ""):
        yield Heading(title, 0)
    outline, stamps = Outline(), set[str]()
    table: Table | None = None
    for page, own in zip(pages, parts, strict=True):
        yield Place(f"page {page.number}", page.number)
        if not (table and own and isinstance(own[0], _Grid)):
            yield from map(Paragraph, margins[page.number].head)
            margins[page.number].head = []
        for at, part in enumerate(own):
            match part:
                case Paragraph():
                    yield part
                    table = None
                case _Ranked():
                    yield outline.heading(part.text, part.rank, at > 0 and isinstance(own[at - 1], _Ranked))
                    table = None
                case _Grid():
                    rows, table = read_table(part.lines, part.frame, table)
                    yield from rows
                case _:
                    assert_never(part)
        unseen = [stamp for stamp in dict.fromkeys(page.stamps) if stamp not in stamps]
        stamps.update(unseen)
        yield from map(Paragraph, [*margins[page.number].head, *margins[page.number].foot, *unseen])
        if page is pages[0] and len(pages) > 3:  # The large print of a cover heads nothing on later pages.
            later = {rank.size for each in parts[2:] for rank in _ranks(each)}
            yield from outline.close({rank for rank in _ranks(own) if rank.size not in later or len(_ranks(own)) > 6})


def _body_type(pages: list[Page]) -> tuple[float, bool]:
    """The size of most of the text, and whether most is bold."""
    sizes: Counter[float] = Counter()
    bold = 0
    for span in (span for page in pages for frame in page.frames for span in frame.spans):
        sizes[span.size] += len(span.text)
        bold += len(span.text) * span.bold
    return max(sizes, key=sizes.__getitem__, default=10), bold > 0.7 * sizes.total()


def _parts(frame: Frame, prose: Prose, body_size: float, is_body_bold: bool) -> Iterator[_Part]:
    for region in regions(frame.spans, frame.horizontals):
        left, right = min(line.left for line in region), max(line.right for line in region)
        for is_table, lines in tables_and_prose(region):
            if is_table:
                yield _Grid(lines, frame)
                continue
            for stretch in prose.stretches(lines, left, right):
                rank = rank_of(stretch, body_size, is_body_bold)
                yield _Ranked(stretch.text, rank) if rank else Paragraph(stretch.text)


def _take_title(parts: list[list[_Part]]) -> str:
    """The title is near the top of the first page, and clearly larger than any other heading there.

    It stays on that page as a paragraph, so that a search for it leads to the start of the document.
    """
    for at, part in enumerate(parts[0][:4]):
        if isinstance(part, _Ranked) and not part.rank.is_numbered:
            size = part.rank.size
            is_largest = sum(rank.size > 0.9 * size for rank in _ranks(parts[0])) == 1
            if is_largest and not any(rank.size == size for later in parts[1:] for rank in _ranks(later)):
                parts[0][at] = Paragraph(part.text)
                return part.text
    return ""


def _ranks(parts: list[_Part]) -> list[Rank]:
    return [part.rank for part in parts if isinstance(part, _Ranked)]
