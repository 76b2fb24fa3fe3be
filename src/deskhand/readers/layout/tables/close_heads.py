"""Separates the heads of neighbouring columns that stand so close that they were taken for one span."""

from dataclasses import replace
from itertools import groupby, pairwise

from deskhand.readers.layout.page import Frame, Line, Span, joined_words
from deskhand.readers.layout.tables.columns import ColumnExtent, overlapped


def heads_apart(header: list[Line], columns: list[ColumnExtent], frame: Frame) -> list[Line]:
    """Return the header with each span that holds several columns' heads cut into those."""
    lines: list[Line] = []
    for line in reversed(header):
        below = [span for each in lines for span in each.spans]
        spans = [part for span in line.spans for part in _parts(span, columns, below, frame)]
        lines.insert(0, replace(line, spans=spans))
    return lines


def _parts(span: Span, columns: list[ColumnExtent], below: list[Span], frame: Frame) -> list[Span]:
    if " " not in span.text or len(overlapped(span, columns)) < 2:
        return [span]
    words = frame.words_of(span)
    gaps = [after.left - before.right for before, after in pairwise(words)]
    space = min(*gaps, 0.62 * span.size)
    phrases = [[words[0]]]
    for gap, word in zip(gaps, words[1:], strict=True):
        if gap > max(1.45 * space, 0.4 * span.size):
            phrases.append([])
        phrases[-1].append(word)
    wholes = list(map(joined_words, phrases))
    if any(set(overlapped(one, columns)) & set(overlapped(other, columns)) for one, other in pairwise(wholes)):
        phrases = [words]
    return [part for phrase in phrases for part in _by_alignment(phrase, columns, below)]


def _by_alignment(words: list[Span], columns: list[ColumnExtent], below: list[Span]) -> list[Span]:
    """Cut the words into heads that are all aligned with their columns in one way, or else return them as one.

    A head over a group of columns may have a space above the gap between two, but its words are aligned with neither.
    """
    whole = joined_words(words)
    under = overlapped(whole, columns)
    if len(under) < 2:
        return [whole]
    own = [columns[at] for at in under]
    size = whole.size
    ways = {
        "right": [column.right + 0.6 * size for column in own[:-1]],
        "left": [column.left - 0.6 * size for column in own[1:]],
        "centre": [(one.centre + other.centre) / 2 for one, other in pairwise(own)],
    }
    is_lowest = not any(whole.left < span.right and span.left < whole.right for span in below)
    for edge, cuts in ways.items():
        places = [sum(getattr(word, edge) > cut for cut in cuts) for word in words]
        parts = [
            joined_words([word for _, word in run])
            for _, run in groupby(zip(places, words, strict=True), lambda pair: pair[0])
        ]
        if len(parts) < len(own):
            continue
        offsets = [getattr(part, edge) - getattr(column, edge) for part, column in zip(parts, own, strict=True)]
        slack = 0.12 * size + 0.4 * size * (is_lowest and len(parts) > 2)
        if max(offsets) - min(offsets) < slack and max(map(abs, offsets)) < size:
            return parts
        if all(any(abs(getattr(part, edge) - getattr(span, edge)) < 0.1 * size for span in below) for part in parts):
            return parts
    is_wide = all(after.left - before.right > 0.4 * size for before, after in pairwise(words))
    if is_lowest and is_wide and [overlapped(word, columns) for word in words] == [[at] for at in under]:
        return words
    return [whole]
