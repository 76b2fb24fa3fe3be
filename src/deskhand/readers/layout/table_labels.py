"""Builds the label of each column of a table on a page, from the lines of its header."""

import re
from itertools import pairwise

from deskhand.readers.blocks import unwrap
from deskhand.readers.captions import is_caption, states_period
from deskhand.readers.layout.page import Box, Line, Span
from deskhand.readers.layout.table_grid import ColumnExtent, column_of, is_year, overlapped


def labels_of(header: list[Line], columns: list[ColumnExtent], horizontals: list[Box]) -> tuple[list[str], list[str]]:
    """Return the columns' labels, and any header text that spans all value columns, such as "Years ended June 30"."""
    parts: list[list[str]] = [[] for _ in columns]
    shared: list[str] = []
    values = range(1, len(columns))
    for line in reversed(header):
        below = [" ".join(part) for part in parts]
        reaches = [_reach(span, line, columns, below, horizontals) for span in line.spans]
        if len(header) == 1 and len(line.spans) == len(columns):
            # A printed spreadsheet aligns its labels to the left of each column, and its numbers to the right.
            reaches = [[at] for at in range(len(columns))]
        elif _is_only_period(line, header) and all(re.search(r"\d{4}", text) for text in below[1:]):
            reaches = [list(values)]
        for span, reach in zip(line.spans, reaches, strict=True):
            if (len(reach) > 1 and set(values) <= set(reach)) or (
                len(line.spans) == 1 and is_caption(span.text) and reach != [0]
            ):
                shared.insert(0, span.text)
            else:
                for at in reach:
                    parts[at].insert(0, span.text)
    return [unwrap("\n".join(part)) for part in parts], [" ".join(shared)] if shared else []


def _is_only_period(line: Line, header: list[Line]) -> bool:
    """Return whether the line is "Six months ended" or the like, and the header names no other period."""
    periods = [other for other in header if states_period(other.text)]
    return len(line.spans) == 1 and periods == [line] and line.text.lower().endswith(("ended", "ending"))


def _reach(span: Span, line: Line, columns: list[ColumnExtent], below: list[str], horizontals: list[Box]) -> list[int]:
    """Return the columns that a header cell applies to. `below` holds their labels from the header's lower lines."""
    own = overlapped(span, columns) or [column_of(span, columns)]
    if own[0] == 0 and (len(own) == 1 or span.left < columns[0].left + 2 * span.size):
        return [0]
    if not any(below[at] for at in own):
        if pair := _pair(span, line, own, columns, below):
            return pair
        shares = {at: min(span.right, columns[at].right) - max(span.left, columns[at].left) for at in own}
        return [
            at
            for at in own
            if shares[at] == max(shares.values()) or shares[at] > 0.4 * (columns[at].right - columns[at].left)
        ]
    if ruled := _underlined(span, line, columns, horizontals):
        return ruled
    others = [other for other in line.spans if other is not span]
    taken = {at for other in others for at in overlapped(other, columns)} - set(own)
    free = [at for at in range(1, len(columns)) if at not in taken and below[at]]
    is_inside = len(own) == 1 and abs(span.centre - columns[own[0]].centre) < max(span.width, 2 * span.size) / 2
    if is_inside and not is_year(below[own[0]]) and below.count(below[own[0]]) == 1:
        return own  # The span is the first line of a wrapped label.
    return _group(span, own, free, columns, below) or own


def _pair(span: Span, line: Line, own: list[int], columns: list[ColumnExtent], below: list[str]) -> list[int]:
    """Return the two unlabelled columns that a header cell is centred over, such as an amount and its percentage."""
    taken = {column_of(other, columns) for other in line.spans if other is not span}
    for first in (own[0], own[0] - 1):
        if 0 < first < len(columns) - 1 and set(own) <= {first, first + 1} and not taken & {first, first + 1}:
            left, right = columns[first : first + 2]
            is_between = abs((left.left + right.right) / 2 - span.centre) < (right.centre - left.centre) / 3
            if is_between and not below[first] and not below[first + 1]:
                return [first, first + 1]
    return []


def _underlined(span: Span, line: Line, columns: list[ColumnExtent], horizontals: list[Box]) -> list[int]:
    """Return the columns covered by a rule that is drawn under this header cell and under no other."""
    near = sorted(rule for rule in horizontals if 0 < rule.top - span.baseline < 0.9 * span.size)
    rules: list[list[float]] = []
    for rule in near:
        if rules and rule.left < rules[-1][1] + 1:
            rules[-1][1] = max(rules[-1][1], rule.right)
        else:
            rules.append([rule.left, rule.right])
    for left, right in rules:
        if [other for other in line.spans if left < other.centre < right] == [span] and left > columns[0].centre:
            return [at for at, column in enumerate(columns) if left < column.centre < right]
    return []


def _group(span: Span, own: list[int], free: list[int], columns: list[ColumnExtent], below: list[str]) -> list[int]:
    """Return the widest run of free columns, with no label twice, that the header cell is centred over or starts."""
    best: list[int] = []
    for first in free:
        stretch: list[int] = []
        for at in range(first, len(columns)):
            if at not in free or below[at] in (below[other] for other in stretch):
                break
            stretch.append(at)
            left, right = columns[first].left, columns[at].right
            pitch = min((columns[b].centre - columns[a].centre for a, b in pairwise(stretch)), default=0)
            is_placed = abs((left + right) / 2 - span.centre) < 0.4 * pitch or abs(left - span.left) < 1
            is_whole = (
                below.count(below[first]) > 1
                and below.index(below[first], 1) == 1
                and below[at + 1 : at + 2] in ([], [below[first]])
            )
            if (is_placed or is_whole) and set(own) <= set(stretch) and len(stretch) > len(best):
                best = list(stretch)
    return best
