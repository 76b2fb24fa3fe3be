"""Restores the rows that a filter or a collapsed outline keeps out of view.

Such rows are data, unlike rows that were hidden by hand.
"""

import re
from collections.abc import Collection, Container, Iterable, Mapping
from itertools import groupby

from deskhand.readers.tables.sheet import Position, Sheet

EVERY_ROW = range(2**31)
OF_SHOWN_ROWS = re.compile(r"\b(?:SUBTOTAL|AGGREGATE)\(", re.IGNORECASE)
"""Matches a formula whose result leaves out the rows that a filter hides."""


def clear_filters(sheet: Sheet, ranges: Collection[Container[int]], of_shown_rows: Iterable[Position]) -> None:
    """Show the hidden rows in the filters' ranges, and empty the cells whose results were saved without them."""
    if filtered := {row for row in sheet.hidden_rows if any(row in rows for rows in ranges)}:
        unfold(sheet, filtered)
        for row, column in of_shown_rows:
            if row < len(sheet.rows) and column < len(sheet.rows[row]):
                sheet.rows[row][column] = ""
                sheet.texts.pop((row, column), None)
                sheet.partial.append((row, column))


def expand_outline(sheet: Sheet, levels: Mapping[int, int]) -> None:
    """Show the rows of collapsed groups, which are those whose rows are all hidden.

    `levels` holds the outline depth of each row that is in a group.
    """
    for level in set(levels.values()):
        rows = sorted(row for row, own in levels.items() if own >= level)
        for _, run in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
            group = {row for _, row in run}
            if all(row in sheet.hidden_rows or row in sheet.folded_rows for row in group):
                unfold(sheet, group)


def unfold(sheet: Sheet, rows: set[int]) -> None:
    sheet.hidden_rows -= rows
    sheet.folded_rows |= rows


def filtered_range(address: str) -> range:
    """Return the rows under the header of a range such as A1:C9. If it has none, they reach to the sheet's end."""
    first, *others = [int(number) for number in re.findall(r"(\d+)(?=:|$)", address)] or [0]
    return range(first, others[0] if others and others[0] > first else EVERY_ROW.stop)
