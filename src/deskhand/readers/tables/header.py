"""Finds the header among the first rows of a grid of cells, and builds each column's label."""

import re
from collections.abc import Sequence
from itertools import accumulate, groupby, pairwise
from statistics import median_high

HEADER_ROWS = 50
"""The number of rows at the top of a table in which a header is looked for."""

Grid = Sequence[Sequence[str]]

_SIGN = r"[A-Z]{0,2}[$€£¥￥₫₹₩฿]|đ|元|VN[DĐ]|USD|EUR|GBP|CNY|RMB|JPY|CHF"
_KINDS = re.compile(
    r"(?P<year>(?:19|20)\d\d)"
    r"|(?P<date>\d{1,4}[-/]\d{1,4}(?:[-/]\d{1,4})?(?:[ T][\d:.]+)?|\d\d?\.\d\d?\.\d{4})"
    rf"|(?P<number>[-+−(]?(?:{_SIGN})? ?[-+]?\d[\d .,:']*(?:%|{_SIGN})?\)?[⁰¹²³⁴-⁹*]*)"
)
_PIVOT_LABEL = re.compile(
    r"(?:Row|Column) Labels$|(?:Sum|Count|Average) (?:of|-) |Nhãn (?:Hàng|Cột)$"
    r"|[行列]标签$|[列欄]標籤$|(?:求和|计数)项[:：]"
)
_MAX_SETTINGS = 8
_UNIT = re.compile(r"\D{1,12}")


def find_header(rows: Sequence[Sequence[object]]) -> tuple[list[str], int]:
    """Return a distinct label for each column, and the index of the first data row.

    Titles and empty rows above the header are skipped. The levels of a merged header are joined, as in "2024 Q1", and
    so is a row of units. A column without a label gets one such as "column 3", as do all columns if there is no header.
    """
    grid = [[" ".join(str(cell).split()) for cell in row] for row in rows[:HEADER_ROWS]]
    top, end = header_span(grid)
    names = column_labels(grid[top:end])
    names += [""] * (max(map(len, grid), default=0) - len(names))
    return distinct_labels(names), end


def distinct_labels(names: Sequence[str]) -> list[str]:
    """Number the labels that are empty or repeated."""
    labels: dict[str, str] = {}
    for column, name in enumerate(names, 1):
        label = " ".join(name.split()) or f"column {column}"
        while label.casefold() in labels:
            label = f"{label} {column}"
        labels[label.casefold()] = label
    return list(labels.values())


def column_labels(header: Grid) -> list[str]:
    """Join the levels of a header, column by column."""
    width = max(map(len, header), default=0)
    levels = [[*row, *[""] * (width - len(row))] for row in header]
    for lower, upper in pairwise(reversed(levels)):
        upper[:] = [wide if below else own for own, wide, below in zip(upper, _spread(upper), lower, strict=True)]
    return [" ".join(part for part, _ in groupby(column) if part) for column in zip(*levels, strict=True)]


def header_span(rows: Grid) -> tuple[int, int]:
    """Return `top` and `end`, such that `rows[top:end]` is the header.

    The rows above it are titles. The two are equal if there is no header.
    """
    width = max(map(len, rows), default=0)
    grid = [[*row, *[""] * (width - len(row))] for row in rows]
    if below := _below_settings(grid):
        top, end = header_span(grid[below:])
        return below + top, below + end
    counts = [len(set(row) - {""}) for row in grid]
    if not any(counts):
        return len(grid), len(grid)
    typical = median_high([count for count in counts if count > 1] or [1])
    wide = [index for index, count in enumerate(counts) if count * 2 > typical]
    top = next((index for index in wide if not _is_preamble(grid, index)), wide[0])
    if not _is_labels(grid[top], grid[top + 1 :]):
        first = next(index for index, count in enumerate(counts) if count >= min(2, typical))
        # A header may name only a few of its columns.
        top = first if first < top and counts[first + 1] and _is_labels(grid[first], grid[first + 1 :]) else wide[0]
        if not _is_labels(grid[top], grid[top + 1 :]):
            return first, first
    end = top + 1
    while top > 0 and is_two_levels(grid, top - 1):
        top -= 1
    while end - top < 3 and is_two_levels(grid, end - 1):
        end += 1
    return top, end + _is_units(grid, end)


def kind(cell: str) -> str | None:
    """Return "year", "date" or "number" for a cell that holds one, and None for words or an empty cell."""
    found = _KINDS.fullmatch(cell) if len(cell) < 40 else None
    return found.lastgroup if found else None


def is_missing(cell: str) -> bool:
    """Return whether the cell is empty or is a placeholder for an unknown value, such as "n/a"."""
    return cell.casefold().strip("#-–—?. ") in ("", "n/a", "na", "nan", "null", "none", "tbd", "unknown")


def _below_settings(grid: Grid) -> int:
    """Return the row of a header that stands below a few settings and a gap, as a pivot table's does, or else 0.

    A setting is a name with its value, such as "Year, (All)". It may be just as wide as the table.
    """
    filled = [
        (at, cells) for at, row in enumerate(grid) if len(cells := [cell for cell, _ in groupby(row) if cell]) > 1
    ]
    for (above, setting), (at, row), (_, data) in zip(filled[:_MAX_SETTINGS], filled[1:], filled[2:], strict=False):
        if len(setting) != 2:
            break
        if not all(map(any, grid[above:at])):
            name, value = filled[0][1]
            is_setting = name.endswith((":", "：")) or value.startswith(("(", "（")) or kind(value) in ("year", "date")
            is_header = "number" not in map(kind, row) and not any(map(is_missing, row)) and any(map(kind, data[1:]))
            is_alike = kind(value) and kind(value) == kind(row[-1])
            return above + 1 if is_header and not is_alike and (is_setting or any(map(_PIVOT_LABEL.match, row))) else 0
    return 0


def _is_preamble(grid: Grid, index: int) -> bool:
    """Return whether a row is a note such as "Exported:, 2024-05-01", which stops short of the table's last column."""
    row = grid[index]
    reaches = [max(at for at, cell in enumerate(below) if cell) for below in grid[index:] if any(below)]
    if reaches[0] >= median_high(reaches):
        return False
    return row[0].endswith(":") or not any(grid[index + 1]) or any(kind(cell) in ("date", "number") for cell in row)


def _is_labels(row: Sequence[str], below: Grid) -> bool:
    """Return whether the row can be a header.

    A number or date can be a label, such as 2024 above amounts, but not above values of its own kind, nor above words
    if it is the only one in its row.
    """
    figures = {at: own for at, cell in enumerate(row) if (own := kind(cell))}
    for at, own in figures.items():
        column = [other[at] for other in below if other[at]]
        alike = sum(kind(cell) == own for cell in column)
        words = sum(cell[0].isalpha() for cell in column)
        if own == "number" and not any(map(any, below)):
            return False
        if alike * 2 > len(column) or (len(figures) == 1 and words * 2 > len(column)):
            return False
    return True


def is_two_levels(grid: Grid, index: int) -> bool:
    """Return whether this row is a header's upper level, which groups the labels in the next row.

    A title is not, and nor is a one-row header that merely has a blank or repeated label.
    """
    if index + 2 >= len(grid):
        return False
    upper, lower, data = grid[index : index + 3]
    if not _is_labels(lower, grid[index + 2 :]) or "number" in map(kind, upper):
        return False
    spread = _spread(upper)
    groups = {
        spread[at]
        for at, (left, right) in enumerate(pairwise(lower))
        if spread[at] and spread[at] == spread[at + 1] and left and right and left != right
    }
    merged = any(left and left == right for left, right in pairwise(upper))
    if len(set(upper) - {""}) == 1:
        return bool(groups) and merged and any(below and not above for above, below in zip(spread, lower, strict=True))
    ungrouped = [
        below in ("", above) for above, below in zip(upper, lower, strict=True) if above and above not in groups
    ]
    return bool(groups) and (all(ungrouped) or (merged and any(map(kind, data))))


def _is_units(grid: Grid, index: int) -> bool:
    """Return whether the row has only short words, such as "$" or "kg", and each stands above a number or date."""
    if index + 1 >= len(grid) or len(set(grid[index])) < 2:  # One word across the whole row names a section.
        return False
    pairs = [(cell, below) for cell, below in zip(grid[index], grid[index + 1], strict=True) if cell]
    return bool(pairs) and all(_UNIT.fullmatch(cell) and not is_missing(cell) and kind(below) for cell, below in pairs)


def _spread(row: Sequence[str]) -> list[str]:
    """Fill each empty cell from the cell to its left. In a CSV file, a merged label is in its first column only."""
    return list(accumulate(row, lambda before, cell: cell or before, initial=""))[1:]
