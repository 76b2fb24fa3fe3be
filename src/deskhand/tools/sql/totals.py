"""Rows that only add up other rows. Left in, they would double every sum."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from deskhand.tools.sql.reading import ColumnType

_WORDS = r"totals?|sum|summe|gesamt|tổng|cộng|tong cong|合计|总计|小计|合計|總計|小計|总和|汇总"
LABEL = re.compile(rf"(?:{_WORDS})(?:[^a-z]|$)")
"""Searched for in lower-case text, by DuckDB too."""
PLAINLY = re.compile(rf"(?:grand |sub[- ]?|tổng )?(?:{_WORDS})(?: số| tiền)? ?[:：]?")


@dataclass
class _Suspect:
    line: int
    label: str
    other_text: bool
    has_gaps: bool
    rows_above: int
    figures: Sequence[float | None]
    sums_above: Sequence[float]


def find_totals(db: DuckDBPyConnection, readings: Sequence[ColumnType], last_line: int) -> tuple[list[int], list[int]]:
    """The lines that are totals, and those that are labelled so but do not add up.

    A label is not enough, since there are firms called Total: the figures must be the sums of other rows too.
    """
    suspects, whole = _suspects(db, readings)
    by_label: dict[str, list[tuple[int, bool]]] = {}
    reach = 1 + 100_000 // len(suspects)  # How many subtotals back a total may begin. It bounds the work.
    for at, suspect in enumerate(suspects):
        plainly = PLAINLY.fullmatch(suspect.label) is not None
        if suspect.label:
            starts = [[0.0] * len(whole), *(earlier.sums_above for earlier in suspects[max(0, at - reach) : at])]
            spans = ([end - start for start, end in zip(sums, suspect.sums_above, strict=True)] for sums in starts)
            adds_up = any(_agree(suspect, sums) for sums in (whole, *spans)) and (plainly or suspect.rows_above > 1)
            closes = plainly and suspect.line == last_line and suspect.has_gaps and not suspect.other_text
            by_label.setdefault(suspect.label, []).append((suspect.line, adds_up or closes))
        elif not suspect.other_text and suspect.rows_above > 1 and _agree(suspect, whole):
            by_label[""] = [(suspect.line, True)]
    totals: list[int] = []
    doubtful: list[int] = []
    for label, rows in by_label.items():
        # All or none, so that a category named "Total" is never left with holes.
        if all(is_total for _, is_total in rows):
            totals += [line for line, _ in rows]
        elif PLAINLY.fullmatch(label):
            doubtful += [line for line, _ in rows]
    return totals, doubtful


def _suspects(db: DuckDBPyConnection, readings: Sequence[ColumnType]) -> tuple[list[_Suspect], list[float]]:
    """The suspects in order, and the sums of all other rows."""
    figures = [f"TRY({each.figure})" for each in readings if each.figure]
    sums = [f"coalesce(sum({figure}) FILTER (NOT suspect) OVER above, 0)" for figure in figures]
    cells = [f"c{at}" for at in range(len(readings))]
    rows = db.execute(
        f"""SELECT line, suspect, [{", ".join(cells)}], count(*) FILTER (NOT suspect) OVER above,
                [{", ".join(figures)}]::DOUBLE[], [{", ".join(sums)}]::DOUBLE[]
            FROM staged WINDOW above AS (ORDER BY line ROWS UNBOUNDED PRECEDING)
            QUALIFY suspect OR line = (SELECT max(line) FROM staged) ORDER BY line"""
    ).fetchall()
    suspects = []
    for line, suspect, texts, *rest in rows:
        if suspect:
            label = next((text.lower() for text in texts if text and LABEL.search(text.lower())), "")
            words = {text.lower() for text, each in zip(texts, readings, strict=True) if text and not each.figure}
            suspects.append(_Suspect(line, label, bool(words - {label}), None in texts, *rest))
    return suspects, rows[-1][-1]


def _agree(suspect: _Suspect, sums: Sequence[float]) -> bool:
    """Totals stand beside averages and rates, so half of the figures are enough, unless the row reads like data."""
    pairs = zip(suspect.figures, sums, strict=True)
    matches = [math.isclose(figure, total, rel_tol=1e-4, abs_tol=0.011) for figure, total in pairs if figure]
    return any(matches) and sum(matches) >= len(matches) * (1 if suspect.other_text else 0.5)
