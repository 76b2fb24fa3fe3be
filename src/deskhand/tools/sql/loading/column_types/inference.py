"""Infer the type of each staged column from all of its values. An ambiguous column is reported, never guessed at."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from duckdb import DuckDBPyConnection

from deskhand.tools.sql.loading.column_types.base import ColumnCells, ColumnType, SampleValue
from deskhand.tools.sql.loading.column_types.dates import date_format, infer_dates
from deskhand.tools.sql.loading.column_types.numbers import NATIVE, infer_numbers, is_code, is_number
from deskhand.tools.sql.options import SqlOptions

_NO_VALUE = {"-", "–", "—", "--", "n/a", "na", "n.a.", "nan", "null", "none", "\\n"}
_NO_VALUE |= {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
"""Placeholders that mean NULL in a column of numbers or dates. A text column keeps them, since NA may be Namibia."""
_DATE_LABEL = re.compile(r"(?<![a-z])(?:date|day|ngày)(?![a-z])|(?-i:Date$)|日期", re.IGNORECASE)
_DAY_COUNT = re.compile(rf"[345]\d{{4}}(?:\.\d+{NATIVE}?)?")
_DAY_COUNTS = "perhaps dates as Excel counts them: add the whole number to DATE '1899-12-30'"


def infer_types(
    db: DuckDBPyConnection, labels: Sequence[str], condition: str, place: str, source: SqlOptions
) -> list[ColumnType]:
    """Infer each column's type from the staged rows that meet the SQL `condition`.

    The decimal mark and the order of day and month are decided by the column's own values if possible, then by the team
    file, and then by the other columns if they agree.
    """
    rows = f"(FROM staged WHERE {condition})"
    types = [_infer(db, f"c{at}", rows, label, place, source.decimal, source.dates) for at, label in enumerate(labels)]
    proven = {inferred.convention for inferred in types}
    marks, orders = proven & {".", ","}, proven & {"day_first", "month_first"}
    decimal = source.decimal or (marks.pop() if len(marks) == 1 else None)
    dates = source.dates or (orders.pop() if len(orders) == 1 else None)
    return [
        _infer(db, f"c{at}", rows, label, place, decimal, dates) if inferred.ambiguity else inferred
        for at, (label, inferred) in enumerate(zip(labels, types, strict=True))
    ]


def _infer(
    db: DuckDBPyConnection, column: str, rows: str, label: str, place: str, decimal: str | None, dates: str | None
) -> ColumnType:
    # Exports write ="007" so that Excel keeps the zeros.
    text = f"""CASE WHEN {column} LIKE '="%"' THEN {column}[3:-2] ELSE rtrim(replace({column}, '{NATIVE}', ' ')) END"""
    first = _examples(db, column, f"(FROM {rows} WHERE {column} IS NOT NULL LIMIT 1000)")
    if not first:
        return ColumnType(text, is_empty=True)
    if _share(first, lambda value: value.lower() in {*_NO_VALUE, "true", "false"} or _is_typed(value)) < 0.5:
        return ColumnType(text)
    everything = _examples(db, column, rows)
    blanks = [example.value for example in everything if example.value.lower() in _NO_VALUE]
    examples = [example for example in everything if example.value not in blanks]
    listed = ", ".join(f"'{blank}'" for blank in blanks)
    value = f"(CASE WHEN {column} NOT IN ({listed}) THEN {column} END)" if blanks else column
    cells = ColumnCells(value, rows, label, place, examples)
    if not examples:
        return ColumnType(text)
    if all(example.value.lower() in ("true", "false") for example in examples):
        return ColumnType(f"{cells.sql}::BOOLEAN", "boolean")
    if all(date_format(example.value) for example in examples):
        return infer_dates(db, cells, text, dates)
    if any(is_code(example.value) and not date_format(example.value) for example in examples):
        return ColumnType(text)
    if all(is_number(example.value) for example in examples):
        numeric = infer_numbers(cells, text, decimal)
        are_days = _DATE_LABEL.search(label) and all(_DAY_COUNT.fullmatch(example.value) for example in examples)
        return replace(numeric, remark=_DAY_COUNTS) if are_days and not numeric.unit else numeric
    for kind, fits in (("date", date_format), ("number", is_number)):
        if _share(examples, fits) >= 0.5:
            stray = next(example for example in examples if not fits(example.value))
            where = cells.cite(stray.value.partition(NATIVE)[0], stray.line)
            warning = f"{where} is not a {kind}, so the column is text. If it is meant for {kind}s, correct that cell."
            numbers = replace(cells, examples=[example for example in examples if is_number(example.value)])
            figure = infer_numbers(numbers, text, decimal).figure if kind == "number" else ""
            return ColumnType(text, figure=figure, warning=warning)
    return ColumnType(text)


def _is_typed(value: str) -> bool:
    return is_number(value) or bool(date_format(value))


def _examples(db: DuckDBPyConnection, column: str, rows: str) -> list[SampleValue]:
    """Return one value of each shape. A million numbers or dates have few enough shapes to check each in Python."""
    shapes = db.execute(
        f"""SELECT arg_min({column}, line), min(line), count(*) FROM {rows} WHERE {column} IS NOT NULL
            GROUP BY translate({column}, '23456789', '11111111') ORDER BY 2"""
    )
    return [SampleValue(*shape) for shape in shapes.fetchall()]


def _share(examples: list[SampleValue], fits: Callable[[str], object]) -> float:
    return sum(example.rows for example in examples if fits(example.value)) / sum(example.rows for example in examples)
