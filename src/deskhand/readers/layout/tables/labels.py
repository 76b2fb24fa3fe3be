"""Builds the label of each column of a table on a page, from the lines of its header.

The lines are read from the bottom up. Each span starts a column's head, adds a line to one, or heads a group.
"""

import re
from dataclasses import dataclass, field

from deskhand.readers.captions import is_caption, states_period
from deskhand.readers.layout.page import Line, Span
from deskhand.readers.layout.tables.cells import is_year
from deskhand.readers.layout.tables.columns import ColumnExtent, column_of, overlapped
from deskhand.readers.layout.tables.groups import drawn_group, placed_groups
from deskhand.readers.layout.tables.rules import Rules
from deskhand.readers.layout.wrapping import unwrapped


@dataclass
class Heads:
    labels: list[str]
    shared: list[str]
    """Header text that stands over all the columns of values, such as "Years ended June 30"."""
    is_doubtful: bool
    """Whether a head is in no label, because its columns could not be told."""


@dataclass(eq=False)
class _Head:
    """The head of one column or of a group, as far as it has been read."""

    columns: range
    lines: list[Span] = field(default_factory=list)
    """The highest line comes first."""


def labels_of(header: list[Line], columns: list[ColumnExtent], rules: Rules) -> Heads:
    if len(header) == 1 and len(header[0].spans) == len(columns):
        return Heads([label_of([span.text]) for span in header[0].spans], [], False)
    reader = _HeaderReader(header, columns, rules)
    for line in reversed(header):
        reader.read(line)
    return reader.heads()


def label_of(lines: list[str]) -> str:
    """Join the lines of a column's head."""
    return unwrapped("\n".join(lines)).rstrip(":：")


class _HeaderReader:
    def __init__(self, header: list[Line], columns: list[ColumnExtent], rules: Rules) -> None:
        self._header, self._body, self._rules = header, columns, rules
        self._columns = [ColumnExtent(column.left, column.right) for column in columns]
        """The columns, widened by their heads."""
        self._stacks: list[list[_Head]] = [[] for _ in columns]
        """The heads over each column, with the highest last."""
        self._shared: list[Span] = []
        self._is_doubtful = False

    def heads(self) -> Heads:
        last = self._stacks[-1]
        over_all = [head for head in last if len(last) > 1 and len(head.columns) > 1 and head.columns.start <= 1]
        shared = sorted([*self._shared, *(span for head in over_all for span in head.lines)], key=lambda s: s.baseline)
        labels = [
            label_of([span.text for head in reversed(stack) if head not in over_all for span in head.lines])
            for stack in self._stacks
        ]
        return Heads(labels, [" ".join(span.text for span in shared)] if shared else [], self._is_doubtful)

    def read(self, line: Line) -> None:
        if self._is_outside(line) or (len(line.spans) == 1 and self._is_about_all(line)):
            self._shared += line.spans
            return
        if self._read_in_order(line):
            return
        found: list[tuple[Span, _Head]] = []
        others: list[Span] = []
        for span in line.spans:
            if head := self._head_of(span, line):
                found.append((span, head))
            else:
                others.append(span)
        found += self._groups(others, line, {at for _, head in found for at in head.columns})
        found = self._tiled(found)
        groups = [head.columns for _, head in found if len(head.columns) > 1]
        if contested := {group for group in groups if groups.count(group) > 1}:
            found, self._is_doubtful = [pair for pair in found if pair[1].columns not in contested], True
        # Justified words of one head's line may stand far apart.
        heads = {head.columns: head for _, head in sorted(found, key=lambda pair: len(pair[1].lines))}
        for span, head in sorted(found, key=lambda pair: -pair[0].left):
            self._add(span, heads[head.columns])

    def _add(self, span: Span, head: _Head) -> None:
        head.lines.insert(0, span)
        for at in head.columns:
            if head not in self._stacks[at]:
                self._stacks[at].append(head)
        if len(head.columns) == 1 and overlapped(span, self._columns) in ([], [head.columns.start]):
            column = self._columns[head.columns.start]
            column.left, column.right = min(column.left, span.left), max(column.right, span.right)

    def _label(self, at: int) -> str:
        return " ".join(span.text for head in reversed(self._stacks[at]) for span in head.lines)

    def _is_outside(self, line: Line) -> bool:
        """Return whether the line runs across above the table's frame, within which the columns have their heads."""
        sides = [wall.start for wall in self._rules.walls if wall.at < self._columns[0].left]
        is_above = bool(sides) and line.baseline < min(sides) < self._header[-1].baseline
        return is_above and line.left < self._columns[0].right and all(self._stacks[1:])

    def _is_about_all(self, line: Line) -> bool:
        """Return whether the line states units, or is "Six months ended" in a header that names no other period."""
        if line.left < self._columns[0].left + 2 * line.size or line.right < self._columns[0].right:
            return False
        if is_caption(line.text):
            return True
        periods = [other for other in self._header if states_period(other.text)]
        are_dated = all(re.search(r"\d{4}", self._label(at)) for at in range(1, len(self._columns)))
        return periods == [line] and line.text.lower().endswith(("ended", "ending")) and are_dated

    def _read_in_order(self, line: Line) -> bool:
        """Read a lowest line that has one head for each column of values, however the two are aligned."""
        first = len(self._columns) - len(line.spans)
        if first not in (0, 1) or any(self._stacks[1:]):
            return False
        pairs = list(enumerate(line.spans, first))
        if any(overlapped(span, self._body) and at not in overlapped(span, self._body) for at, span in pairs):
            return False
        for at, span in pairs:
            self._add(span, _Head(range(at, at + 1)))
        return True

    def _head_of(self, span: Span, line: Line) -> _Head | None:
        """Return the head that the span starts or adds a line to, or None if it may head a group that is not drawn."""
        own = overlapped(span, self._columns) or [column_of(span, self._columns)]
        if own[0] == 0 and (len(own) == 1 or span.left < self._columns[0].left + 2 * span.size):
            return self._stacks[0][-1] if self._stacks[0] else _Head(range(1))
        if not any(self._stacks[at] for at in own):
            return _Head(self._lowest(span, line, own))
        tops = list(dict.fromkeys(self._stacks[at][-1] for at in own if self._stacks[at]))
        floor = min(head.lines[0].middle[1] for head in tops)
        drawn = drawn_group(span, line, floor, self._body, self._rules)
        if len(drawn) > 1:
            return _Head(drawn)
        if wrapped := [head for head in tops if self._is_next_line(span, head, own)]:
            return wrapped[0]
        bare = [at for at in own if not self._stacks[at] and self._share(span, at) > span.width / 2]
        return _Head(range(bare[0], bare[0] + 1)) if bare else _Head(drawn) if drawn else None

    def _share(self, span: Span, at: int) -> float:
        return min(span.right, self._columns[at].right) - max(span.left, self._columns[at].left)

    def _lowest(self, span: Span, line: Line, own: list[int]) -> range:
        """Return the columns of a head with none below it. It may be centred over an amount and its share."""
        columns = self._columns
        taken = {column_of(other, columns) for other in line.spans if other is not span}
        above = [each for other in self._header if other is not line for each in other.spans]
        for first in (own[0], own[0] - 1):
            pair = {first, first + 1}
            if 0 < first < len(columns) - 1 and set(own) <= pair and not taken & pair:
                left, right = columns[first : first + 2]
                is_between = abs((left.left + right.right) / 2 - span.centre) < (right.centre - left.centre) / 3
                is_shared = not any(overlapped(each, columns) == [at] for each in above for at in pair - set(own))
                if is_between and is_shared and not self._stacks[first] and not self._stacks[first + 1]:
                    return range(first, first + 2)
        most = max(own, key=lambda at: self._share(span, at))
        wide = [at for at in own if at not in taken and self._share(span, at) > 0.4 * columns[at].width]
        return range(min([most, *wide]), max([most, *wide]) + 1)

    def _is_next_line(self, span: Span, head: _Head, own: list[int]) -> bool:
        """Return whether the span is the line above in a wrapped head: close to it, and aligned with it."""
        below, size = head.lines[0], span.size
        is_ruled = any(
            span.baseline < rule.at < below.baseline - size / 2 and rule.start < span.centre < rule.end
            for rule in self._rules.horizontals
        )
        if is_ruled or below.baseline - span.baseline > 1.6 * size:
            return False
        sides = min(abs(span.left - below.left), abs(span.right - below.right))
        error = min(sides, abs(span.centre - below.centre))
        if any(self._share(span, at) > size for at in own if at not in head.columns):
            return False
        label = self._label(head.columns.start)
        twins = [at for at in range(1, len(self._columns)) if at not in head.columns and self._label(at) == label]
        at = head.columns.start
        is_amid_years = all(is_year(self._label(each)) for each in (at - 1, at, min(at + 1, len(self._columns) - 1)))
        if len(head.columns) == 1 and (twins or (is_amid_years and sides > 0.1 * size)):
            # Something higher must tell these columns apart. That is a group's head, unless others have such a line.
            level = [each for other in self._header for each in other.spans if abs(each.baseline - span.baseline) < 1]
            others = (each for each in level if each is not span)
            return error < size and any(
                each.text == span.text
                or (overlapped(each, self._columns) in ([at - 1], [at + 1]) and each.left > self._columns[0].right)
                for each in others
            )
        has_mark = bool(re.search(r"[⁾¹²³⁴-⁹*]$|\^", below.text + "\n" + span.text, re.MULTILINE))
        return error < (1.2 if has_mark else 0.35) * size

    def _groups(self, spans: list[Span], line: Line, taken: set[int]) -> list[tuple[Span, _Head]]:
        """Return the head that each span is, going by its place over the columns that are still free."""
        if not spans:
            return []
        level = [other for other in self._header if 0 < abs(line.baseline - other.baseline) < 0.8 * line.size]
        taken |= {own[0] for other in level for each in other.spans if len(own := overlapped(each, self._columns)) == 1}
        found = []
        for span, group in zip(spans, self._placed(spans, taken), strict=True):
            own = overlapped(span, self._columns) or [column_of(span, self._columns)]
            own = [at for at in own if self._share(span, at) > 0.2 * span.width or len(own) == 1]
            tops = [stack[-1].columns if (stack := self._stacks[at]) else range(at, at + 1) for at in own]
            if group := group or (tops[0] if len(set(tops)) == 1 else range(0)):
                found.append((span, _Head(group)))
            elif len(line.spans) == 1 and span.left < self._columns[0].right:
                self._shared.append(span)
            else:
                self._is_doubtful = True
        return found

    def _placed(self, spans: list[Span], taken: set[int]) -> list[range]:
        parts = list(dict.fromkeys(stack[-1] for stack in self._stacks[1:] if stack))
        free = [head.columns for head in parts if head.columns.start and taken.isdisjoint(head.columns)]
        return placed_groups(spans, {own: self._label(own.start) for own in free}, self._columns)

    def _tiled(self, found: list[tuple[Span, _Head]]) -> list[tuple[Span, _Head]]:
        """Return the line's spans as groups' heads if together they head most columns, and else as they were found.

        A group's head that is centred over its middle column looks like a line of that column's own head, but it is
        set further above that.
        """
        lines = [(span, head) for span, head in found if len(head.columns) == 1 and head.lines and head.columns.start]
        centred = [
            span
            for span, head in lines
            if abs(span.centre - head.lines[0].centre) < 0.35 * span.size
            and head.lines[0].baseline - span.baseline > 1.28 * span.size
        ]
        kept = [(span, head) for span, head in found if span not in centred]
        names = {span.text for span in centred} | {span.text for span, head in kept if len(head.columns) > 1}
        if not centred or len(centred) < len(lines) or len(names) < 2:
            return found
        groups = self._placed(centred, {at for _, head in kept for at in head.columns})
        tiled = kept + [(span, _Head(group)) for span, group in zip(centred, groups, strict=True)]
        is_whole = all(groups) and sum(len(head.columns) for _, head in tiled) >= len(self._columns) - 2
        return tiled if is_whole else found
