"""The staged rows as NumPy arrays, which the searches for totals and groups work on."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np
from duckdb import DuckDBPyConnection
from numpy.typing import NDArray

from deskhand.tools.sql.loading.column_types.base import ColumnType
from deskhand.tools.sql.loading.column_types.numbers import NATIVE
from deskhand.tools.sql.loading.reports.keywords import OUTLINE_LEVELS
from deskhand.tools.sql.loading.staging import Staged

MAX_COMPARED = 16
"""The most columns that are compared to tell rows apart, and the most numeric columns that are summed."""

Figures = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indexes = NDArray[np.int64]


@dataclass(frozen=True)
class SummaryRow:
    """A row that is the total or the heading of the rows in `span`. Rows are counted from 0."""

    row: int
    span: range
    name: str = ""
    """The name of the group that those rows form."""
    column: int = 0
    """The column that holds the name."""
    doubt: Literal["", "differs", "has_own_text"] = ""
    """Why a row that was taken for a total may not be one."""


class TableBody:
    def __init__(self, db: DuckDBPyConnection, staged: Staged, types: Sequence[ColumnType]) -> None:
        self._db, self._staged, self._types = db, staged, types
        self.width = len(types)
        self.lines: Indexes = self._select(["line"])[:, 0]
        self.suspect: Flags = self._select(["suspect"])[:, 0]
        self.filled: Flags = self._select([f"{cell} IS NOT NULL" for cell in staged.cells[:MAX_COMPARED]])
        self.hidden: Flags = np.isin(self.lines, staged.hidden)
        self.last = int(np.flatnonzero(~self.hidden).max(initial=0))
        """The index of the last row that is not hidden."""
        self.folded: Flags = np.isin(self.lines, staged.folded)
        self.parts: Flags = np.zeros(len(self.lines), bool)
        """Marks the rows that have a label such as "of which", and so are a part of the row above."""
        self.lone: Flags = np.isin(self.lines, staged.lone)
        self.is_data: Flags = np.ones(len(self.lines), bool)
        """Marks the rows of data. A row's flag is cleared when it is found to be a total or a heading."""
        numeric = [at for at, inferred in enumerate(types) if inferred.figure]
        # Numbers in the first column are usually row numbers or years. Row 3 is not a total, though 1 + 2 = 3.
        self.numeric = ([at for at in numeric if at] or numeric)[:MAX_COMPARED]

    @cached_property
    def figures(self) -> Figures:
        """The table's numbers, with a column for each index in `numeric`, and 0 for an empty cell."""
        sql = [f"coalesce(TRY(({self._types[at].figure})::DOUBLE), 0)" for at in self.numeric]
        return self._select(sql or ["0.0::DOUBLE"])

    @cached_property
    def styles(self) -> Indexes:
        """A code for each row. Rows share a code if they are numbered in the same way and have the same empty cells."""
        levels = (f"WHEN regexp_matches(c0, '^{level}([.)、 {NATIVE}]|$)')" for level in OUTLINE_LEVELS)
        case = " ".join(f"{test} THEN {number}" for number, test in enumerate(levels, 1))
        styles: Indexes = self._select([f"(CASE {case} WHEN c0 LIKE '（%' THEN 3 ELSE 0 END)::BIGINT"])[:, 0]
        for at, filled in enumerate(self.filled.T):
            if at == 0 or (at not in self.numeric and filled.mean() >= 1 / 3):
                styles = styles * 2 + filled
        return styles

    @cached_property
    def categories(self) -> Indexes:
        """The hashes of the cells in each column of text or of currencies, ignoring case."""
        texts = [cell for at, cell in enumerate(self._staged.cells[:MAX_COMPARED]) if at not in self.numeric]
        signs = [inferred.currency for inferred in self._types if inferred.currency]
        return self._select([f"hash(lower({sql}))" for sql in (*texts, *signs, "''")])

    def category(self, name: str) -> int:
        """Return the hash that `categories` has for this text."""
        return int(self._db.execute("SELECT hash(lower(?))", [name]).fetchall()[0][0])

    def cells(self, rows: Iterable[int]) -> dict[int, list[str]]:
        """Return the text of each row's cells. An index that is out of range is skipped."""
        wanted = sorted({int(row) for row in rows if 0 <= row < len(self.lines)})
        texts = ", ".join(f"coalesce(split_part({cell}, '{NATIVE}', 1), '')" for cell in self._staged.cells)
        found = self._db.execute(
            f"SELECT [{texts}] FROM staged WHERE line IN (SELECT unnest(?::BIGINT[])) ORDER BY line",
            [self.lines[wanted].tolist()],
        )
        return {row: cells for row, [cells] in zip(wanted, found.fetchall(), strict=True)}

    def among_names(self, names: Iterable[str]) -> set[str]:
        """Return those of the lower-case `names` that some row has in one of its first three cells."""
        stored = f"SELECT lower(unnest([{', '.join(self._staged.cells[:3])}])) FROM staged"
        found = self._db.execute(f"SELECT unnest(?::TEXT[]) INTERSECT {stored}", [sorted(set(names))])
        return {name for [name] in found.fetchall()}

    def _select(self, expressions: list[str]) -> NDArray[Any]:
        named = ", ".join(f"{sql} AS v{at}" for at, sql in enumerate(expressions))
        columns = self._db.execute(f"SELECT {named} FROM staged ORDER BY line").fetchnumpy()
        return np.column_stack([np.asarray(column) for column in columns.values()])


def equal(figures: Figures, sums: Figures, counts: Indexes, share: float = 0.002) -> Flags:
    """For each row of `sums`, return which of `figures` equal it, allowing for rounding in the `counts` rows summed.

    Small numbers come close by chance, so the difference must also be within `share` of the figure.
    """
    rounding = np.minimum(counts[:, None] // 2, abs(figures) * share)
    return np.asarray((abs(sums - figures) <= np.maximum(rounding, 0.011)) & (figures != 0))
