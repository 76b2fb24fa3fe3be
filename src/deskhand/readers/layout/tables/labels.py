"""Builds the label of each column of a table on a page, from the lines of its header."""

import re
from dataclasses import dataclass
from itertools import pairwise

from deskhand.readers.captions import is_caption, states_period
from deskhand.readers.layout.page import Line, Span
from deskhand.readers.layout.tables.cells import is_year
from deskhand.readers.layout.tables.columns import ColumnExtent, column_of, overlapped
from deskhand.readers.layout.tables.rules import Rules
from deskhand.readers.layout.wrapping import unwrapped


@dataclass
class Heads:
    labels: list[str]
    shared: list[str]
    """Header text that stands over all the columns of values, such as "Years ended June 30"."""
    is_doubtful: bool
    """Whether a head is in no label, because its columns could not be told."""


def labels_of(header: list[Line], columns: list[ColumnExtent], rules: Rules) -> Heads:
    parts: list[list[str]] = [[] for _ in columns]
    shared: list[str] = []
    values = range(1, len(columns))
    is_doubtful = False
    for line in reversed(header):
        below = [" ".join(part) for part in parts]
        reaches = [_reach(span, line, columns, below, rules) for span in line.spans]
        if len(header) == 1 and len(line.spans) == len(columns):
            # A printed spreadsheet aligns its labels to the left of each column, and its numbers to the right.
            reaches = [[at] for at in range(len(columns))]
        elif _is_only_period(line, header) and all(re.search(r"\d{4}", text) for text in below[1:]):
            reaches = [list(values)]
        heads: dict[int, list[str]] = {}
        for span, reach in zip(line.spans, reaches, strict=True):
            if (len(reach) > 1 and set(values) <= set(reach) and any(below)) or (
                len(line.spans) == 1 and is_caption(span.text) and reach != [0]
            ):
                shared.insert(0, span.text)
                continue
            is_doubtful |= not reach
            for at in reach:
                heads.setdefault(at, []).append(span.text)
        for at, texts in heads.items():
            parts[at].insert(0, " ".join(texts))
    return Heads(list(map(label_of, parts)), [" ".join(shared)] if shared else [], is_doubtful)


def label_of(lines: list[str]) -> str:
    """Join the lines of a column's head."""
    return unwrapped("\n".join(lines)).rstrip(":：")


def _is_only_period(line: Line, header: list[Line]) -> bool:
    """Return whether the line is "Six months ended" or the like, and the header names no other period."""
    periods = [other for other in header if states_period(other.text)]
    return len(line.spans) == 1 and periods == [line] and line.text.lower().endswith(("ended", "ending"))


def _reach(span: Span, line: Line, columns: list[ColumnExtent], below: list[str], rules: Rules) -> list[int]:
    """Return the columns that a header cell applies to, or none if they cannot be told.

    `below` holds the columns' labels from the header's lower lines.
    """
    own = overlapped(span, columns) or [column_of(span, columns)]
    if own[0] == 0 and (len(own) == 1 or span.left < columns[0].left + 2 * span.size):
        return [0]
    if any(below[at] for at in own) and (walled := _walled(span, line, columns, rules)):
        return walled
    if not any(below[at] for at in own):
        if pair := _pair(span, line, own, columns, below):
            return pair
        shares = {at: min(span.right, columns[at].right) - max(span.left, columns[at].left) for at in own}
        return [
            at
            for at in own
            if shares[at] == max(shares.values()) or shares[at] > 0.4 * (columns[at].right - columns[at].left)
        ]
    if ruled := _underlined(span, line, columns, rules):
        return ruled
    others = [other for other in line.spans if other is not span]
    taken = {at for other in others for at in overlapped(other, columns)} - set(own)
    free = [at for at in range(1, len(columns)) if at not in taken and below[at]]
    is_inside = len(own) == 1 and abs(span.centre - columns[own[0]].centre) < max(span.width, 2 * span.size) / 2
    if is_inside and not is_year(below[own[0]]) and below.count(below[own[0]]) == 1:
        return own  # The span is the first line of a wrapped label.
    return _group(span, own, free, columns, below) or (own if len(own) == 1 else [])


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


def _walled(span: Span, line: Line, columns: list[ColumnExtent], rules: Rules) -> list[int]:
    """Return the columns between the vertical lines on either side of this header cell, if no other cell is there."""
    walls = [wall.at for wall in rules.walls if wall.start < span.middle[1] < wall.end]
    if not any(columns[0].centre < wall < columns[-1].centre for wall in walls):
        return []
    left = max((wall for wall in walls if wall < span.centre), default=columns[0].left)
    right = min((wall for wall in walls if wall > span.centre), default=columns[-1].right)
    reach = [at for at, column in enumerate(columns) if left < column.centre < right]
    is_alone = [other for other in line.spans if left < other.centre < right] == [span]
    is_placed = abs((left + right) / 2 - span.centre) < span.size or span.left - left < span.size
    return reach if is_alone and is_placed else []


def _underlined(span: Span, line: Line, columns: list[ColumnExtent], rules: Rules) -> list[int]:
    """Return the columns covered by a rule that is drawn under this header cell and under no other."""
    for _, left, right in (rule for rule in rules.horizontals if 0 < rule.at - span.baseline < 1.1 * span.size):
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
