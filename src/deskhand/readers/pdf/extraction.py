"""Extracts from one page of a PDF the text that a person sees on it, with the text's positions."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise
from statistics import median, mode
from typing import Any

from deskhand.readers.layout.page import Box, Frame, GridCell, Page, Span, Stroke, around, join, lines_of
from deskhand.readers.layout.tables.cells import MARKER, is_sign
from deskhand.readers.layout.tables.rules import down
from deskhand.readers.pdf import pdfium
from deskhand.readers.pdf.annotations import annotations_of
from deskhand.readers.pdf.geometry import Rect, original, upright
from deskhand.readers.pdf.graphics import Graphics, graphics_of
from deskhand.readers.pdf.pictures import charts_of, has_pictures
from deskhand.readers.pdf.tags import tagged_tables
from deskhand.readers.pdf.text_runs import PageText, TextRun
from deskhand.readers.pdf.tick_boxes import with_tick_boxes
from deskhand.readers.pdf.visibility import Visibility, is_unpainted
from deskhand.readers.pdf.walls import cut_at_walls

_SCAN_TEXT = 200  # A scan may carry this many characters of real text, such as a page number and the scanner's name.


class Omission(Enum):
    HIDDEN = auto()
    STRUCK = auto()
    COMMENTS = auto()
    PICTURES = auto()


@dataclass
class ExtractedPage:
    page: Page
    omissions: list[Omission]
    needs_ocr: bool


@dataclass
class _Drawing:
    """What a page draws and states besides its text, turned so that some of that text is upright."""

    graphics: Graphics
    turns: int
    page: Box
    horizontals: list[Box]
    verticals: list[Box]
    tagged: list[list[GridCell]]

    @classmethod
    def of(cls, source: Any, graphics: Graphics, turns: int, runs: list[TextRun], text: PageText) -> "_Drawing":
        page = upright(Rect(*source.get_bbox()), turns)
        lines = [upright(rect, turns) for rect in graphics.lines]
        shaded = [fill.rect for fill in graphics.fills if min(fill.colour[:3]) < 250] if graphics.white_lines else []
        if shaded:
            area = around(upright(rect, turns) for rect in shaded).padded(2, 2)
            lines += filter(area.meets, (upright(rect, turns) for rect in graphics.white_lines))
        # A line that runs far off the page is the trace of a web page's anchor, which is clipped away.
        verticals = [box for box in lines if box.height > box.width and box.top > page.top - 20]
        tagged = tagged_tables(source, graphics.objects, turns) if _may_have_tagged_table(runs, text) else []
        return cls(graphics, turns, page, [box for box in lines if box.height <= box.width], verticals, tagged)

    @cached_property
    def walls(self) -> list[Stroke]:
        """The vertical lines and the left edges of the tagged cells, from left to right."""
        edges = (Stroke(cell.box.left, cell.box.top, cell.box.bottom) for cells in self.tagged for cell in cells)
        return sorted([*down(self.verticals, 1), *edges])


def extract(source: Any, number: int) -> ExtractedPage:
    rotation = source.get_rotation()
    bounds = Rect(*source.get_bbox())
    graphics, annotations = graphics_of(source), annotations_of(source)
    text, runs = _text(source)
    if text.is_garbled():
        return ExtractedPage(Page(number, []), [], needs_ocr=True)
    source.set_rotation(0)
    visibility = Visibility(source, text, graphics, annotations.strikes)
    runs, watermarks = _without_watermarks(runs)
    turned: dict[int, list[TextRun]] = defaultdict(list)
    for run in runs:
        turned[run.style.turns].append(run)
    drawn = {turns: _Drawing.of(source, graphics, turns, own, text) for turns, own in turned.items()}
    seen = {}
    for turns, own in turned.items():
        own = cut_at_walls(own, drawn[turns].walls, text)
        seen[turns] = _spans(text, own, visibility.visible(own, turns))
    source.set_rotation(rotation)
    page = Page(number, [], [text.span(run).text for run in watermarks if visibility.is_painted(run)])
    main, *others = sorted(seen, key=lambda turns: -_length(seen[turns])) or [rotation // 90]
    fields = [(upright(rect, main), value) for rect, value in annotations.texts]
    frame = _frame(seen.get(main, []), fields, text, drawn.get(main) or _Drawing.of(source, graphics, main, [], text))
    page.frames = [frame, *(_frame(seen[turns], [], text, drawn[turns]) for turns in others)]
    for other, turns in zip(page.frames[1:], others, strict=True):
        other.charts = []
        frame.sideways += (_as_point(span, bounds, turns, main) for span in other.spans)
    needs_ocr = _is_scan(page, graphics, _area(bounds))
    found = {
        Omission.HIDDEN: visibility.has_hidden or annotations.has_hidden or len(page.watermarks) < len(watermarks),
        Omission.STRUCK: visibility.has_struck,
        Omission.COMMENTS: annotations.has_comments,
        Omission.PICTURES: bool(frame.charts) or _shows_pictures(graphics, bounds, text, runs),
    }
    return ExtractedPage(page, [omission for omission, is_found in found.items() if is_found], needs_ocr)


def _may_have_tagged_table(runs: list[TextRun], text: PageText) -> bool:
    """Return whether the page's tags are worth loading, which is slow in a long file.

    They are if marked text stands side by side. But tags that give each currency sign a cell only lay out the page.
    """
    if not any(pdfium.object_mark(run.source) >= 0 for run in runs[:: len(runs) // 8 + 1]):
        return False
    starts = [
        text.characters[run.start : run.end]
        for run, after in pairwise(runs)
        if after.left - run.right > 1.2 * run.style.size
    ]
    return sum(not MARKER.fullmatch(start) for start in starts) > 1 and sum(map(is_sign, starts)) < 2


def _text(source: Any) -> tuple[PageText, list[TextRun]]:
    """Return the page's text and its runs, after rotating the page so that most of the text is upright.

    PDFium orders and spaces text well only on an upright page.
    """
    text = PageText(source.get_textpage())
    runs = text.runs()
    lengths: Counter[int] = Counter()
    for run in runs:
        lengths[run.style.turns] += run.end - run.start
    if runs and (rotation := 90 * max(lengths, key=lengths.__getitem__)) != source.get_rotation():
        source.set_rotation(rotation)
        text = PageText(source.get_textpage())
        runs = text.runs()
    return text, runs


def _is_scan(page: Page, graphics: Graphics, page_area: float) -> bool:
    """Return whether the page needs OCR.

    A page with nothing drawn on it is merely blank, but one with only shapes may have its letters drawn as outlines.
    """
    length = sum(_length(frame.spans) for frame in page.frames)
    if not length:
        return bool(graphics.pictures) or len(graphics.fills) + len(graphics.shapes) > 3
    return length < _SCAN_TEXT and sum(_area(picture.rect) for picture in graphics.pictures) > page_area / 2


def _without_watermarks(runs: list[TextRun]) -> tuple[list[TextRun], list[TextRun]]:
    """Return the ordinary runs and the watermarks.

    A watermark is slanted, or is pale and very large. White text counts only if it is drawn across other text.
    """
    usual = median(run.style.size for run in runs) if runs else 0
    level: list[TextRun] = []
    watermarks: list[TextRun] = []
    for run in runs:
        is_watermark = run.style.is_slanted
        if run.style.size > 2.5 * usual and (min(run.style.colour[:3]) > 150 or run.style.colour[3] < 150):
            box = Box(run.left, run.baseline - run.style.size, run.right, run.baseline)
            is_watermark |= max(run.style.colour[:3]) < 250 or any(
                other is not run and box.top < other.baseline < box.bottom for other in runs
            )
        (watermarks if is_watermark else level).append(run)
    return level, watermarks


def _spans(text: PageText, runs: list[TextRun], visible: list[TextRun]) -> list[Span]:
    """Return the spans of the visible runs.

    Text that follows a deletion is widened over it, so that the gap does not look like the edge of a column.
    """
    spans = [text.span(run) for run in visible]
    if visible == runs:
        return spans
    drawn: dict[int, list[TextRun]] = defaultdict(list)
    for run in runs:
        drawn[round(run.baseline)].append(run)
    for line in lines_of(spans):
        for before, span in pairwise(line.spans):
            overlaps = (min(run.right, span.left) - max(run.left, before.right) for run in drawn[round(span.baseline)])
            deleted = sum(overlap for overlap in overlaps if overlap > 0)
            if deleted > 0.3 * span.size and span.left - before.right - deleted < 0.8 * span.size:
                span.left = before.right + 0.25 * span.size
    return spans


def _frame(pieces: list[Span], fields: list[tuple[Box, str]], text: PageText, drawing: _Drawing) -> Frame:
    graphics, page, turns = drawing.graphics, drawing.page, drawing.turns
    filled = [_field(box, value, pieces) for box, value in fields]
    pieces = with_tick_boxes(pieces, graphics.shapes, [box for box, _ in fields], turns)
    spans = join(pieces + filled, drawing.walls)
    charts = charts_of(graphics, page, turns, spans)
    for span in spans:
        span.baseline -= page.top

    def moved(box: Box) -> Box:
        return Box(box.left, box.top - page.top, box.right, box.bottom - page.top)

    return Frame(
        spans,
        page.height,
        list(map(moved, drawing.horizontals)),
        list(map(moved, drawing.verticals)),
        list(map(moved, charts)),
        [[cell._replace(box=moved(cell.box)) for cell in cells] for cells in drawing.tagged],
        word_edges=text.word_edges(turns, page.top),
    )


def _as_point(span: Span, bounds: Rect, own: int, turns: int) -> Span:
    """Return a span of the frame that is turned by `own` as a point at its middle, in the frame turned by `turns`."""
    x, y = span.middle
    y += upright(bounds, own).top
    x, y, *_ = upright(original(Box(x, y, x, y), own), turns)
    return replace(span, left=x, right=x, baseline=y - upright(bounds, turns).top + 0.3 * span.size)


def _field(box: Box, value: str, pieces: list[Span]) -> Span:
    """Return a span for a form field's value, on the line of the nearest text beside it, which is usually its label."""
    beside = [span for span in pieces if box.top < span.baseline - 0.3 * span.size < min(box.bottom, box.top + 24)]
    label = min(beside, key=lambda span: min(abs(span.right - box.left), abs(span.left - box.right)), default=None)
    size = label.size if label else median([span.size for span in pieces] or [10])
    baseline = label.baseline if label else box.top + min(box.height / 2 + 0.3 * size, 1.5 * size)
    left = box.left + 0.2 * size
    return Span(value, left, max(min(box.right - 0.2 * size, left + len(value) * size), left), baseline, size)


def _shows_pictures(graphics: Graphics, bounds: Rect, text: PageText, runs: list[TextRun]) -> bool:
    if not graphics.pictures:
        return False
    turns = mode([run.style.turns for run in runs] or [0])
    level = [run for run in runs if run.style.turns == turns]
    text_layer = [text.span(run) for run in level if is_unpainted(run)]
    return has_pictures(graphics, upright(bounds, turns), turns, list(map(text.span, level)), text_layer)


def _length(spans: list[Span]) -> int:
    return sum(len(span.text) for span in spans)


def _area(rect: Rect) -> float:
    return (rect.right - rect.left) * (rect.top - rect.bottom)
