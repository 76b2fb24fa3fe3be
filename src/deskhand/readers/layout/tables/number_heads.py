"""Tells a header's line that has numbers, such as "(000)" or "10% 25% 50%", from a table's first row of figures."""

import re
from itertools import pairwise

from deskhand.readers.layout.page import Line
from deskhand.readers.layout.tables.cells import is_amount
from deskhand.readers.tables.header import is_missing

_DECIMAL = re.compile(r"\d\.\d\d?(?!\d)")


class NumberedLine:
    """A line with amounts, below the header's lines so far and above some rows that have amounts too."""

    def __init__(self, line: Line, above: list[Line], rows: list[Line], is_ruled: bool) -> None:
        self._line, self._above, self._rows, self._is_ruled = line, above, rows, is_ruled
        names_end = min(row.spans[0].right for row in rows)
        self._is_named = line.left < names_end
        self._cells = line.spans[self._is_named :]
        self._amounts = [span.text for span in self._cells if is_amount(span.text) and not is_missing(span.text)]
        self._figures = [span for row in rows for span in row.spans[1:] if is_amount(span.text)]
        self._steps = _steps(self._amounts)
        self._is_bolder = line.is_bold and not any(row.is_bold for row in rows[:2])
        self._is_headed = any(sum(span.left > names_end for span in each.spans) >= len(self._cells) for each in above)
        """Whether a line above already has a head for each of this line's cells."""

    def is_header(self) -> bool:
        if self._is_headed and self._is_named and any(map(_DECIMAL.search, self._amounts)):
            return False
        if self._has_words_over_figures():
            return True
        first_row = [span.text for span in self._rows[0].spans[1:] if is_amount(span.text)]
        if not self._amounts or (self._steps and self._steps == _steps(first_row)):
            return False
        if self._numbers_columns():
            return True
        if self._is_headed:
            return self._is_ruled and not self._is_named and (self._is_bolder or self._is_ordered())
        return self._is_set_apart() or self._is_series() or self._repeats_under_groups()

    def _has_words_over_figures(self) -> bool:
        words = sum(
            2 * sum(span.left < each.right and each.left < span.right for each in self._figures) > len(self._rows)
            for span in self._cells
            if not (is_amount(span.text) or is_missing(span.text))
        )
        if words > len(self._amounts) and not self._is_headed:
            return True
        stands_out = self._is_bolder or not self._is_named
        return bool(words) and (self._is_ruled or (words >= len(self._amounts) and stands_out))

    def _numbers_columns(self) -> bool:
        return len(self._steps) > 1 and set(self._steps) == {1} and self._amounts[0].strip("()") in ("1", "2", "3")

    def _is_ordered(self) -> bool:
        return bool(self._steps) and (min(self._steps) > 0 or max(self._steps) < 0)

    def _is_whole(self) -> bool:
        return all(text.rstrip("%").isdigit() for text in self._amounts)

    def _is_set_apart(self) -> bool:
        return (self._is_bolder and (self._is_whole() or self._is_ordered())) or (self._is_ruled and not self._is_named)

    def _is_series(self) -> bool:
        """Return whether the amounts are in order, and are round numbers or else unlike the rows below."""
        if not self._is_ordered():
            return False
        is_whole = self._is_whole()
        if is_whole and sum(span.text.rstrip("%").isdigit() for span in self._figures) < 0.2 * len(self._figures):
            return True
        has_corner = self._is_named and self._line.text[0].isalpha()
        if has_corner and len(self._rows) > 1 and all(is_amount(row.spans[0].text) for row in self._rows):
            return True
        is_round = len(set(self._steps)) == 1 or (is_whole and not any(step % 5 for step in self._steps[1:]))
        return len(self._steps) > 1 and is_round and (is_whole or self._is_ruled or not self._is_named)

    def _repeats_under_groups(self) -> bool:
        amounts = self._amounts
        is_repeated = any(amounts == amounts[:size] * (len(amounts) // size) for size in range(2, len(amounts)))
        return is_repeated and bool(self._above) and len(set(amounts)) > 1 and self._is_whole()


def _steps(amounts: list[str]) -> list[int]:
    """Return the differences between the amounts, going by their digits alone."""
    numbers = [int(re.sub(r"\D", "", text) or 0) for text in amounts]
    return [after - before for before, after in pairwise(numbers)]
