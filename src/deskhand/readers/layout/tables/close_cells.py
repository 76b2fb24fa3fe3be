"""Separates the cells of neighbouring columns that stand so close that they were taken for one span."""

from dataclasses import replace
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter

from deskhand.readers.captions import states_period
from deskhand.readers.layout.page import Frame, Line, Span, joined_words
from deskhand.readers.layout.tables.cells import MARKER, is_sign
from deskhand.readers.layout.tables.columns import ColumnExtent, overlapped


def cells_apart(line: Line, columns: list[ColumnExtent], frame: Frame) -> Line:
    """Cut each span that lies across columns at the gaps between them that are wider than its spaces."""
    spans = [part for span in line.spans for part in _at_wide_gaps(span, columns, frame)]
    return replace(line, spans=spans) if len(spans) > len(line.spans) else line


def _at_wide_gaps(span: Span, columns: list[ColumnExtent], frame: Frame) -> list[Span]:
    if " " not in span.text or len(overlapped(span, columns)) < 2 or MARKER.fullmatch(span.text.split()[0]):
        return [span]
    words = frame.words_of(span)
    gaps = [after.left - before.right for before, after in pairwise(words)]
    pitches = [word.width / len(word.text) for word in words]
    is_typed = max(pitches) - min(pitches) < 0.01 * span.size and not all(word.text[-1].isdigit() for word in words)
    space = pitches[0] if is_typed else min(*gaps, 0.3 * span.size)
    phrases = [[words[0]]]
    for gap, word in zip(gaps, words[1:], strict=True):
        if gap > max(1.35 * space, 0.38 * span.size) and not is_sign(phrases[-1][-1].text):
            phrases.append([])
        phrases[-1].append(word)
    parts: list[Span] = []
    for phrase in map(joined_words, phrases):
        if parts and set(overlapped(parts[-1], columns)) & set(overlapped(phrase, columns)):
            phrase = joined_words([parts.pop(), phrase])
        parts.append(phrase)
    is_justified = len(gaps) > 2 and len(phrases) == len(words) > len(parts)
    return [span] if is_justified else parts


def heads_apart(header: list[Line], columns: list[ColumnExtent], frame: Frame) -> list[Line]:
    """Cut each span that holds several columns' heads with no more than a space between them."""
    lines: list[Line] = []
    for line in reversed(header):
        below = [span for each in lines for span in each.spans]
        spans = [part for span in line.spans for part in _by_alignment(span, columns, below, frame)]
        if below and len(spans) == 2:
            spans = line.spans  # Two words alone above other heads are likelier to be one head, aligned by chance.
        lines.insert(0, replace(line, spans=spans))
    return lines


def _by_alignment(span: Span, columns: list[ColumnExtent], below: list[Span], frame: Frame) -> list[Span]:
    """Cut the span into heads that are all aligned with their columns in one way, or else return it whole.

    A head over a group of columns may have a space above the gap between two, but its words are aligned with neither.
    """
    own = [columns[at] for at in overlapped(span, columns)]
    if len(own) < 2 or " " not in span.text or states_period(span.text):
        return [span]
    words, size = frame.words_of(span), span.size
    ways = (
        (attrgetter("right"), [column.right + 0.6 * size for column in own[:-1]]),
        (attrgetter("left"), [column.left - 0.6 * size for column in own[1:]]),
        (attrgetter("centre"), [(one.centre + other.centre) / 2 for one, other in pairwise(own)]),
    )
    under = [each for each in below if span.left < each.right and each.left < span.right]
    for edge, cuts in ways:
        placed = [(sum(edge(word) > cut for cut in cuts), word) for word in words]
        parts = [joined_words([word for _, word in run]) for _, run in groupby(placed, itemgetter(0))]
        if len(parts) < len(own):
            continue
        offsets = [edge(part) - edge(column) for part, column in zip(parts, own, strict=True)]
        spread = (max(offsets) - min(offsets)) / size
        if under:
            errors = [min(abs(edge(part) - edge(each)) for each in under) / size for part in parts]
            if max(errors) < (0.4 if len(parts) > 2 else 0.03):
                return parts
        elif spread < (0.5 if len(parts) > 2 else 0.12) and max(map(abs, offsets)) < size:
            return parts
    return [span]
