"""Finds which columns stand under the head of a group, from the lines drawn around it or else from its place."""

from collections.abc import Iterator
from functools import cache

from deskhand.readers.layout.page import Line, Span
from deskhand.readers.layout.tables.columns import ColumnExtent
from deskhand.readers.layout.tables.rules import Rules, joined

_MAX_PARTS = 60


def drawn_group(span: Span, line: Line, floor: float, columns: list[ColumnExtent], rules: Rules) -> range:
    """Return the columns between the walls beside the head, or over the rule under it, if it has those to itself.

    `floor` is the height of the text under the head.
    """
    walls = [wall.at for wall in rules.walls if wall.start < span.middle[1] < wall.end]
    bounds = []
    if any(columns[0].centre < wall < columns[-1].centre for wall in walls):
        left = max((wall for wall in walls if wall < span.centre), default=columns[0].left)
        right = min((wall for wall in walls if wall > span.centre), default=columns[-1].right)
        if abs((left + right) / 2 - span.centre) < span.size or span.left - left < span.size:
            bounds.append((left, right))
    under = [rule for rule in rules.horizontals if span.baseline < rule.at < min(floor, span.baseline + 2 * span.size)]
    # A rule that is just as long as the text only underlines it.
    under = [rule for rule in under if abs(rule.start - span.left) + abs(rule.end - span.right) > 0.3 * span.size]
    # A rule may be drawn in one piece for each column.
    whole = [(rule.start, rule.end) for rule in joined(under, 1.5 * span.size)]
    bounds += [
        (left, right)
        for _, left, right in under
        if (left, right) in whole or sum(left < column.centre < right for column in columns) > 1
    ]
    bounds += [(left, right) for left, right in whole if abs((left + right) / 2 - span.centre) < 1.5 * span.size]
    for left, right in bounds:
        if [other for other in line.spans if left < other.centre < right] == [span] and left > columns[0].centre:
            inside = [at for at, column in enumerate(columns) if left < column.centre < right]
            return range(inside[0], inside[-1] + 1) if inside else range(0)
    return range(0)


def placed_groups(spans: list[Span], parts: dict[range, str], columns: list[ColumnExtent]) -> list[range]:
    """Return the columns of each head of one line, or none for a head that is placed over no group.

    `parts` has the columns and the label of each lower head that a group may take. The groups do not overlap, and are
    chosen to place the most heads, then to cover the most columns, and then to centre the heads best.
    """
    if max(len(parts), len(spans)) > _MAX_PARTS:
        return [range(0)] * len(spans)
    options = [list(_options(span, parts, columns)) for span in spans]
    for span, own in zip(spans, options, strict=True):
        others = [other.centre for other in spans if other is not span]
        own[:] = [
            (group, worth)
            for group, worth in own
            if not any(columns[group.start].left < x < columns[group[-1]].right for x in others)
        ]

    @cache
    def best(at: int, first: int) -> tuple[float, tuple[range, ...]]:
        if at == len(spans):
            return 0, ()
        choices = []
        for group, worth in [(range(0), 0), *(option for option in options[at] if option[0].start >= first)]:
            rest, groups = best(at + 1, max(first, group.stop))
            choices.append((worth + rest, (group, *groups)))
        return max(choices, key=lambda choice: choice[0])

    if len(spans) == 1 and (everything := range(1, len(columns))) in dict(options[0]):
        return [everything]  # Such a head goes above the rows and into no label, which cannot mislead.
    groups = best(0, 0)[1]
    if sum(map(len, groups)) == sum(map(len, parts)):
        return list(groups)
    # Where some columns are in no group, a head that fits a narrower group just as well could be that one's.
    return [
        range(0) if _is_ambiguous(group, dict(own), parts) else group
        for group, own in zip(groups, options, strict=True)
    ]


def _is_ambiguous(group: range, options: dict[range, float], parts: dict[range, str]) -> bool:
    labels = [label for own, label in parts.items() if own.start in group]
    is_repeated = all(list(parts.values()).count(label) > 1 for label in labels)
    return group[1:-1] in options and not is_repeated


def _options(span: Span, parts: dict[range, str], columns: list[ColumnExtent]) -> Iterator[tuple[range, float]]:
    """Yield each run of parts with no label twice that the head may stand over, and how good a group it is."""
    ranges, labels = list(parts), list(parts.values())
    for first in range(len(ranges)):
        for last in range(first + 1, len(ranges)):
            if ranges[last].start != ranges[last - 1].stop or labels[last] in labels[first:last]:
                break
            group = range(ranges[first].start, ranges[last].stop)
            left, right = columns[group.start].left, columns[group[-1]].right
            # The group's cell may reach as far as the text of the columns on either side.
            inner = (right - left - sum(columns[at].width for at in group)) / (len(group) - 1)
            before = min(left - columns[group.start - 1].right, 1.5 * inner)
            after = min(columns[group.stop].left - right, 1.5 * inner) if group.stop < len(columns) else inner
            offset = span.centre - (left + right) / 2
            if span.left < left - before - span.size or span.right > right + after + span.size:
                continue
            is_centred = -before / 2 - span.size / 2 < offset < after / 2 + span.size / 2
            own, size = labels[first : last + 1], last + 1 - first
            is_repeated = own in (labels[max(first - size, 0) : first], labels[last + 1 : last + 1 + size])
            if is_centred or is_repeated or abs(span.left - left) < 1:
                error = min(
                    abs(offset),
                    abs(offset + max(before - span.size, 0) / 2),
                    abs(offset - max(after - span.size, 0) / 2),
                )
                error = min(error / span.size, 3) * (abs(span.left - left) >= 1)
                yield group, 10 + len(group) + 3 * is_repeated - 1.5 * error
