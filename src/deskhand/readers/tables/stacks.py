"""Makes rows of the lines that are stacked in the cells of one row, where each name stands level with its figures."""

import re
from collections.abc import Sequence
from itertools import groupby, zip_longest

from deskhand.readers.tables.forms import is_field_name
from deskhand.readers.tables.header import is_missing, kind

Stack = list[str]

_WITH_UNIT = re.compile(r"(.*\d[%)]?) ?(?:[^\W\dA-Z]{1,10}(?:/\w{1,10})?|/\w{1,10}|k?Wh?|[KMGT]B?)")
_SPAN = re.compile(r"\d[\d:.,]* ?[-–~] ?\d[\d:.,]*")
_CODE = re.compile(r"[+0]\d[\d .-]{6,}")
_REMARK = re.compile(r"[(（].*%[)）]")


def unstacked(row: Sequence[str]) -> list[list[str]] | None:
    """Return the rows that a row stands for, which is usually only itself, or None if its lines do not pair up."""
    cells = [[line.strip() for line in cell.rstrip().split("\n")] for cell in row]
    stacks = {at: lines for at, lines in enumerate(cells) if len(lines) > 1}
    first = min(stacks, default=0)
    if len(set(map(tuple, stacks.values()))) < 2 or not _are_names(names := _filled(stacks[first])):
        return [list(row)]
    has_figures = any(_are_figures(lines) for at, lines in stacks.items() if at > first)
    if not has_figures and not all(map(is_field_name, names)):
        return [list(row)]
    if not (lines := _paired(*stacks.values())):
        return None if has_figures else [list(row)]
    # A lone figure beside the stacks may belong to any of their lines, or to all, so it gets a row of its own.
    lone = {at: cell for at, cell in enumerate(row) if at > first and at not in stacks and _is_figure(cell.strip())}
    shared = ["" if at in lone or at in stacks else cell for at, cell in enumerate(row)]
    rows = [dict(zip(stacks, line, strict=True)) for line in lines] + [lone] * bool(lone)
    return [[own.get(at, cell) for at, cell in enumerate(shared)] for own in rows]


def listed(cell: str) -> str:
    """Return a cell's lines as a list, in which two figures cannot be taken for one."""
    return "; ".join(filter(None, map(str.strip, cell.split("\n"))))


def _are_names(lines: list[str]) -> bool:
    """Return whether each line can name a row. One that begins in lower case below a capital goes on from it."""
    is_wrapped = len(lines) == 2 and (lines[1][0] in "(（" or (lines[0][0].isupper() and lines[1][0].islower()))
    is_numbered = lines == [str(number) for number in range(1, len(lines) + 1)]
    return len(lines) > 1 and not is_wrapped and (is_numbered or any(kind(line) != "number" for line in lines))


def _are_figures(lines: list[str]) -> bool:
    """Return whether the lines are figures, perhaps under their label. A figure with its percentage is only one."""
    filled = [line for line in lines if not is_missing(line)]
    figures = filled[1:] if len(filled) > 2 and not _is_figure(filled[0]) else filled
    is_one = len(lines) == 2 and (
        _REMARK.fullmatch(lines[1]) or (kind(lines[0]) == "date") != (kind(lines[1]) == "date")
    )
    return bool(figures) and all(map(_is_figure, figures)) and not is_one


def _is_figure(line: str) -> bool:
    with_unit = _WITH_UNIT.fullmatch(line) if len(line) < 40 else None
    bare = with_unit[1] if with_unit else line
    return bool(kind(bare) or _SPAN.fullmatch(bare)) and not (_CODE.fullmatch(line) and kind(line) != "date")


def _paired(names: Stack, *others: Stack) -> list[Stack]:
    """Return each name with the lines that stand level with it, or nothing if that is not certain."""
    tops = [stack[0] for stack in others]
    if not names[0] and any(tops) and not any(map(_is_figure, tops)):  # The first line has units or labels.
        below = _paired(names[1:], *(stack[1:] for stack in others))
        return [["", *tops], *below] if below else []
    if all(len(_filled(stack)) == len(_filled(names)) for stack in others):
        # Empty lines may only make room for a name that wraps.
        return list(map(list, zip(*map(_filled, (names, *others)), strict=True)))
    if _are_level(names, others):
        return [list(line) for line in zip_longest(names, *others, fillvalue="") if line[0]]
    return _paired_by_blocks(names, others)


def _are_level(names: Stack, others: Sequence[Stack]) -> bool:
    """Return whether empty lines set each stack's lines level with names. One stack must reach the last name."""
    return any(len(stack) == len(names) for stack in others) and all(
        (len(stack) == len(names) or (len(stack) < len(names) and "" in stack))
        and all(name for name, line in zip(names, stack, strict=False) if line)
        for stack in others
    )


def _paired_by_blocks(names: Stack, others: Sequence[Stack]) -> list[Stack]:
    """Pair the blocks that empty lines part. A block of names has a figure for each line, or is one name."""
    groups, *blocks = (
        [list(run) for is_filled, run in groupby(stack, bool) if is_filled] for stack in (names, *others)
    )
    is_whole = [len(own) == len(groups) for own in blocks]
    # A stack may end with the first block, if it starts level with it.
    shape = [False] * names.index(groups[0][0]) + [True] * len(groups[0])
    is_first = [list(map(bool, stack)) == shape for stack in others]
    if len(groups) < 2 or not any(is_whole) or not all(map(max, is_whole, is_first)):
        return []
    lines: list[Stack] = []
    for group, *beside in zip_longest(groups, *blocks, fillvalue=[]):
        sizes = {len(block) for block in beside if block}
        if sizes not in ({len(group)}, {1}):
            return []
        lines += map(list, zip_longest(group if sizes == {len(group)} else [" ".join(group)], *beside, fillvalue=""))
    return lines


def _filled(stack: Stack) -> Stack:
    return [line for line in stack if line]
