"""Finds tick boxes that are drawn as shapes, as in a printed or flattened form."""

from deskhand.readers.layout.page import Box, Span
from deskhand.readers.pdf.geometry import upright
from deskhand.readers.pdf.graphics import Shape

_TICKS = ("x", "X", "✓", "✔", "✗", "✘", "×", "√", "•", "■")
_MAX_SHAPES = 1000  # A page with more is a chart or a map.


def with_tick_boxes(spans: list[Span], shapes: list[Shape], fields: list[Box], turns: int) -> list[Span]:
    """Add ☐ or ☒ for each small outlined square on a line of text, and remove any tick that was typed into it."""
    if not 0 < len(shapes) <= _MAX_SHAPES:
        return spans
    boxes = [upright(shape.rect, turns) for shape in shapes]
    taken, added = list(fields), []
    for shape, box in sorted(zip(shapes, boxes, strict=True), key=lambda each: -each[1].width):
        is_square = shape.is_rectangle and shape.is_outline and box.width > 5 and 0.8 < box.width / box.height < 1.25
        if not is_square or any(other.holds(*_middle(box)) for other in taken):
            continue
        taken.append(box)
        beside = [span for span in spans if box.top < span.baseline - 0.3 * span.size < box.bottom]
        typed = [span for span in beside if box.left < span.centre < box.right]
        labels = [span for span in beside if span not in typed]
        if not labels or any(span.text not in _TICKS for span in typed):
            continue
        drawn = (other for other, inner in zip(shapes, boxes, strict=True) if box.holds(*_middle(inner)))
        is_ticked = typed or any(
            not other.is_rectangle or (not other.is_outline and other.rect[2] - other.rect[0] < 0.8 * box.width)
            for other in drawn
        )
        label = min(labels, key=lambda span: abs(span.left - box.right))
        spans = [span for span in spans if span not in typed]
        added.append(Span("☒" if is_ticked else "☐", box.left + 2, box.right - 2, label.baseline, label.size))
    return spans + added


def _middle(box: Box) -> tuple[float, float]:
    return (box.left + box.right) / 2, (box.top + box.bottom) / 2
