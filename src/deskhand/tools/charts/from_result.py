"""Make a chart from the rows of an earlier result, so that no model has to copy a number."""

import re

from deskhand.core.evidence import Evidence
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.charts import tables
from deskhand.tools.charts.arguments import ChartRequest, DrawChart, Series
from deskhand.tools.charts.tables import ResultTable

_NOT_AN_AMOUNT = re.compile(r"(?:.*[_ ])?(?:id|year|quarter|month|week|day|hour|rank|năm|tháng|quý)|.*[年月]份?", re.I)


def from_result(request: ChartRequest, context: ToolContext) -> tuple[DrawChart, Evidence]:
    """Return the chart, and the evidence that it is drawn from.

    If the request names no columns, the columns of amounts become the series, and the others make the labels.
    """
    source, table = _table(request.evidence, context)
    across = range(len(table.columns))
    split = _index(table, request.series_column) if request.series_column else None
    named = [_index(table, request.label_column)] if request.label_column else []
    amounts = [_index(table, name) for name in request.value_columns]
    amounts = amounts or [at for at in across if at not in (*named, split) and _holds_amounts(table, at)]
    named = named or [at for at in across if at not in (*amounts, split)]
    if not named and len(table.rows) > 1 and not request.value_columns:
        named, amounts = amounts[:1], amounts[1:]
    if not amounts:
        raise ToolError(f"The result has no column of amounts. Name `value_columns`. {_columns(table)}")
    if not named:
        if len(table.rows) > 1:
            raise ToolError(f"Name a `label_column`. {_columns(table)}")
        labels = [table.columns[at] for at in amounts]  # A single row of totals is drawn side by side.
        series = [Series(values=[_value(table.rows[0][at]) for at in amounts])]
    else:
        labels = [" ".join(row[at] for at in named) for row in table.rows]
        series = [Series(name=table.columns[at], values=[_value(row[at]) for row in table.rows]) for at in amounts]
    if split is not None and named:
        labels, series = _pivoted(labels, [row[split] for row in table.rows], series)
    return DrawChart(kind=request.kind, title=request.title, labels=labels, series=series), source


def _table(number: int | None, context: ToolContext) -> tuple[Evidence, ResultTable]:
    evidence = context.evidence
    if number is not None and not 0 < number <= len(evidence):
        raise ToolError(f"There is no evidence {number}.")
    for source in [evidence[number - 1]] if number else reversed(context.results):
        if found := [table for table in tables.read(source.text)[0] if table.rows]:
            if source.cut:
                raise ToolError("That result is cut short, so its chart would be too. Aggregate, or add a LIMIT.")
            return source, max(found, key=lambda table: len(table.rows))
        if source.kind in ("sql", "table", "python"):  # An earlier result would answer another question.
            break
    raise ToolError(
        "There are no rows to draw. Run a query, print a line for each label, or give `labels` and `series`."
    )


def _index(table: ResultTable, name: str) -> int:
    columns = [column.casefold() for column in table.columns]
    if name.casefold() not in columns:
        raise ToolError(f"The result has no column “{name}”. {_columns(table)}")
    return columns.index(name.casefold())


def _columns(table: ResultTable) -> str:
    return f"Its columns are: {', '.join(table.columns)}." if any(table.columns) else "Its columns have no names."


def _holds_amounts(table: ResultTable, at: int) -> bool:
    cells = [row[at] for row in table.rows if row[at] not in ("", "NULL")]
    return bool(cells) and all(map(tables.numbers_in, cells)) and not _NOT_AN_AMOUNT.fullmatch(table.columns[at])


def _value(cell: str) -> float | None:
    if cell in ("", "NULL"):
        return None
    if len(values := tables.numbers_in(cell)) == 1:
        return values.pop()
    try:
        return float(cell.replace(",", ""))  # A program writes its numbers the English way.
    except ValueError:
        raise ToolError(f"“{cell[:50]}” is not a plain number. Name other `value_columns`.") from None


def _pivoted(labels: list[str], groups: list[str], series: list[Series]) -> tuple[list[str], list[Series]]:
    values = dict(zip(zip(labels, groups, strict=True), series[0].values, strict=True))
    if len(series) > 1 or len(values) < len(labels):
        raise ToolError("`series_column` needs one of `value_columns`, and one row for each label in each series.")
    labels = list(dict.fromkeys(labels))
    return labels, [
        Series(name=group, values=[values.get((label, group)) for label in labels]) for group in dict.fromkeys(groups)
    ]
