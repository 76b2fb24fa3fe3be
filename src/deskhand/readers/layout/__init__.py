"""Turns text that is positioned on pages into headings, paragraphs and table rows, for PDFs, scans and pictures.

Start with `page.py`, which defines the input, and then `blocks`, below. It removes page headers and footers
(`margins.py`), takes out charts and the tables that the file states (`insets.py`), puts columns in reading order
(`reading_order.py`), and separates other tables from prose (`tables/finding.py`). Prose goes on to `paragraphs.py` and
`headings.py`, and tables to the `tables` package.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import assert_never

from deskhand.readers.blocks import Block, Caveat, Heading, Paragraph, Place
from deskhand.readers.captions import is_caption
from deskhand.readers.layout.headings import BodyType, Outline, Rank, is_only_a_number, is_trustworthy, rank_of
from deskhand.readers.layout.insets import Inset, in_order, take_insets
from deskhand.readers.layout.margins import take_margins
from deskhand.readers.layout.page import Frame, Line, Page
from deskhand.readers.layout.paragraphs import LineGroup, ParagraphFinder
from deskhand.readers.layout.reading_order import regions
from deskhand.readers.layout.tables.aligned import read_lines
from deskhand.readers.layout.tables.cells import is_amount
from deskhand.readers.layout.tables.finding import tables_and_prose
from deskhand.readers.layout.tables.grids import FilledGrid
from deskhand.readers.layout.tables.rules import take_typed_rules
from deskhand.readers.layout.tables.stated import read_grid
from deskhand.readers.layout.tables.writing import TableLayout

_DOUBTFUL = (
    "In a table on {}, it is unclear which heads belong to which columns. "
    "Its rows are given as they stand, under the header's lines."
)


@dataclass
class _RankedHeading:
    """A heading whose level is not known yet."""

    text: str
    rank: Rank


@dataclass
class _TableLines:
    lines: list[Line]
    frame: Frame


_Part = Paragraph | _RankedHeading | _TableLines | FilledGrid


def blocks(pages: list[Page], stated_title: str = "") -> Iterator[Block]:
    """Yield the blocks of a document's pages.

    `stated_title` is the title in the file's properties, which is used only if it also appears on the first page.
    """
    if not pages:
        return
    if not is_trustworthy(stated_title, " ".join(span.text for frame in pages[0].frames for span in frame.spans)):
        stated_title = ""
    body = _body(pages)
    for frame in (frame for page in pages for frame in page.frames[:1]):
        take_typed_rules(frame)
    margins = take_margins(pages, body.size)
    finder = ParagraphFinder(pages)
    parts = [_page_parts(page, finder, body) for page in pages]
    title = _take_title(parts)
    if stated_title and title.casefold() in stated_title.casefold():
        title = stated_title
    elif len(pages) > 3:
        title = _largest_print(pages[0], parts, body) or title
    if title:
        yield Heading(title, 0)
    sequence = _PageSequence()
    for page, own in zip(pages, parts, strict=True):
        yield Place(f"page {page.number}", page.number)
        yield from sequence.page(page, own, margins[page.number].head, margins[page.number].foot)
        # A cover page's large headings must not become the headings of later pages.
        if page is pages[0] and len(pages) > 3:
            later = {rank.size for each in parts[2:] for rank in _ranks(each)}
            yield from sequence.outline.close(
                {rank for rank in _ranks(own) if rank.size not in later or _is_official_cover(own)}
            )
    if sequence.doubtful:
        yield Caveat.about("page", sorted(sequence.doubtful), _DOUBTFUL)


class _PageSequence:
    """Reads pages in order, and carries the open headings and an unfinished table from one to the next."""

    def __init__(self) -> None:
        self.outline = Outline()
        self.doubtful: set[int] = set()
        """The numbers of the pages that have a table whose heads are unclear."""
        self._table: TableLayout | None = None
        self._watermarks: set[str] = set()
        self._ended_early = False

    def page(self, page: Page, parts: list[_Part], head: list[str], foot: list[str]) -> Iterator[Block]:
        if parts and not isinstance(parts[0], Paragraph) and (self._table or isinstance(parts[0], _RankedHeading)):
            # At the top of the page, the page header would split a table or join the previous section.
            head, foot = [], head + foot
        yield from map(Paragraph, head)
        for at, part in enumerate(parts):
            match part:
                case Paragraph():
                    yield part
                    # A short last line may be a page footer, and does not end the table.
                    if at < len(parts) - 1 or len(part.text) > 60:
                        self._table = None
                case _RankedHeading():
                    yield self.outline.heading(
                        part.text,
                        part.rank,
                        follows_heading=at > 0 and isinstance(parts[at - 1], _RankedHeading),
                        starts_afresh=at == 0 and (self._ended_early or any(map(_opens_table, parts[1:4]))),
                    )
                    self._table = None
                case _TableLines():
                    rows, self._table = read_lines(part.lines, part.frame, self._table)
                    yield from rows
                    if self._table.is_doubtful:
                        self.doubtful.add(page.number)
                case FilledGrid():
                    rows, self._table = read_grid(part, self._table)
                    yield from rows
                case _:
                    assert_never(part)
        watermarks = [text for text in dict.fromkeys(page.watermarks) if text not in self._watermarks]
        self._watermarks.update(watermarks)
        yield from map(Paragraph, foot + watermarks)
        self._ended_early = all(span.baseline < 0.7 * frame.height for frame in page.frames for span in frame.spans)


def _body(pages: list[Page]) -> BodyType:
    sizes: Counter[float] = Counter()
    bold = 0
    for span in (span for page in pages for frame in page.frames for span in frame.spans):
        sizes[span.size] += len(span.text)
        bold += len(span.text) * span.bold
    return BodyType(max(sizes, key=sizes.__getitem__, default=10), bold > 0.7 * sizes.total())


def _page_parts(page: Page, finder: ParagraphFinder, body: BodyType) -> list[_Part]:
    parts = [part for frame in page.frames[:1] for part in _parts(frame, finder, body)]
    # Turned text that a table took for its cells is not given again.
    taken = {id(span) for part in parts if isinstance(part, FilledGrid) for span in part.taken}
    points = iter(page.frames[0].sideways if page.frames else ())
    for frame in page.frames[1:]:
        frame.spans = [span for span in frame.spans if id(next(points, None)) not in taken]
        parts += _parts(frame, finder, body)
    return parts


def _found(frame: Frame, finder: ParagraphFinder, body: BodyType) -> list[LineGroup | _Part]:
    """Return the frame's paragraphs and tables in reading order."""
    found: list[LineGroup | _Part] = []
    insets, spans = take_insets(frame)
    for each in in_order(list(regions(spans, frame.horizontals)), insets):
        if isinstance(each, Inset):
            found += finder.paragraphs(each.caption, each.box.left, each.box.right) if each.caption else ()
            if isinstance(each.content, FilledGrid):
                found.append(each.content)
            else:
                found.append(
                    Paragraph("\n".join(" | ".join(span.text for span in line.spans) for line in each.content))
                )
            continue
        stretch, region = each
        left, right = min(line.left for line in region), max(line.right for line in region)
        for is_table, lines in tables_and_prose(stretch, frame):
            if not is_table:
                found += finder.paragraphs(lines, left, right)
            elif not found and _is_banner(lines, body):
                found += (
                    LineGroup([Line([span], span.baseline, span.size)], span.text, False) for span in lines[0].spans
                )
            else:
                found.append(_TableLines(lines, frame))
    return found


def _parts(frame: Frame, finder: ParagraphFinder, body: BodyType) -> list[_Part]:
    parts: list[_Part] = []
    for each, following in pairwise([*_found(frame, finder, body), None]):
        if isinstance(each, LineGroup):
            rank = rank_of(each, body, isinstance(following, LineGroup) and is_caption(following.text))
            last = parts[-1] if parts else None
            if rank and isinstance(last, _RankedHeading) and is_only_a_number(last.text) and not rank.is_numbered:
                last.text += f" {each.text}"
            else:
                parts.append(_RankedHeading(each.text, rank) if rank else Paragraph(each.text))
        elif each:
            parts.append(each)
    return parts


def _is_banner(lines: list[Line], body: BodyType) -> bool:
    """Return whether the lines are one heading with a name or a date across from it, as may open a page."""
    first, *others = lines[0].spans
    stands_out = first.bold or first.size > 1.14 * body.size
    return (
        len(lines) == len(others) == 1 and stands_out and not first.text.endswith(":") and not is_amount(others[0].text)
    )


def _opens_table(part: _Part) -> bool:
    return isinstance(part, _TableLines | FilledGrid) or (isinstance(part, Paragraph) and is_caption(part.text))


def _take_title(parts: list[list[_Part]]) -> str:
    """Return the document's title, or "", and turn that heading into a paragraph.

    The title is near the top of the first page, and clearly larger than any other heading there. It stays on that page
    as a paragraph, so that a search for it leads to the start of the document.
    """
    for at, part in enumerate(parts[0][:4]):
        if isinstance(part, _RankedHeading) and not part.rank.is_numbered:
            size = part.rank.size
            is_largest = sum(rank.size > 0.9 * size for rank in _ranks(parts[0])) == 1
            if is_largest and not any(rank.size == size for later in parts[1:] for rank in _ranks(later)):
                parts[0][at] = Paragraph(part.text)
                return part.text
    return ""


def _largest_print(cover: Page, parts: list[list[_Part]], body: BodyType) -> str:
    """Return the cover's largest text, if it is short and no section heading has its size, or else "".

    A cover may open with the name of an authority, and have its title lower down.
    """
    spans = [span for frame in cover.frames[:1] for span in frame.spans if sum(map(str.isalpha, span.text)) > 3]
    size = max((span.size for span in spans), default=0)
    text = " ".join(span.text for span in spans if span.size == size)
    sections = [rank for at, own in enumerate(parts) for rank in _ranks(own) if at > 1 or rank.is_numbered]
    is_its_own = size > 1.14 * body.size and all(abs(rank.size - size) > 0.25 for rank in sections)
    return text if is_its_own and len(text) <= 60 else ""


def _is_official_cover(parts: list[_Part]) -> bool:
    """Return whether a page has many centred headings, as the cover of an official form does."""
    return sum(rank.is_centred for rank in _ranks(parts)) > 3


def _ranks(parts: list[_Part]) -> list[Rank]:
    return [part.rank for part in parts if isinstance(part, _RankedHeading)]
