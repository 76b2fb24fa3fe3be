"""The tables that a source has, and how they are described to a model."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from deskhand.knowledge.index.terms import words
from deskhand.tools.sql.rows import Rows, show
from deskhand.tools.sql.worker import Value


@dataclass
class Column:
    name: str
    sql: str
    """The name as a query must write it."""
    type: str
    is_key: bool = False
    references: str = ""
    remark: str = ""
    warning: str = ""
    """Goes with the result of any query that names the column."""
    ambiguity: str = ""
    """Why the column cannot be read without a guess. A query that names it is refused."""


@dataclass
class Table:
    name: str
    sql: str
    columns: list[Column] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    problem: str = ""
    """Why the table could not be loaded."""
    store: str = ""
    """The DuckDB file that holds a table made from a file."""
    sample: Rows | None = None


class DataSource(Protocol):
    dialect: str
    """As sqlglot names it."""
    product: str

    def tables(self) -> list[Table]:
        """The tables that may be read, as they are now. This blocks, and may raise `ServiceError`."""

    def request(self, sql: str, tables: Sequence[Table], seconds: float) -> dict[str, Any]:
        """What a worker needs to run a query on these tables."""

    def sample_query(self, table: Table) -> str: ...


def is_listed(name: str, allowed: Collection[str] | None) -> bool:
    return allowed is None or name.lower() in {each.lower() for each in allowed}


def describe(table: Table, *, brief: bool) -> str:
    """One line. When brief, only what the names do not tell: joins, date formats and short sets of values."""
    if table.problem:
        return f"{table.sql}: cannot be read. {table.problem}"
    rows = table.sample.values if table.sample else ()
    columns = [_column(column, [row[at] for row in rows], brief) for at, column in enumerate(table.columns)]
    return " ".join([f"{table.sql}({(', ' if brief else '; ').join(columns)})", *table.remarks])


def _column(column: Column, sample: list[Value], brief: bool) -> str:
    parts = [column.sql] if brief else [column.sql, column.type, "PK" * column.is_key]
    if column.ambiguity:
        parts.append("(unreadable)" if brief else f"(unreadable: {column.ambiguity})")
    elif column.references:
        parts.append(f"-> {column.references}")
    else:
        parts.append(_examples([value for value in sample if value is not None], brief))
    if column.remark:
        parts.append(f"({' '.join(column.remark.split())[:200]})")
    return " ".join(filter(None, parts))


def _examples(values: list[Value], brief: bool) -> str:
    distinct = list(dict.fromkeys(values))
    if not distinct:
        return ""
    first = distinct[0]
    if not isinstance(first, str):
        return "" if brief else f"e.g. {show(first)}"
    if re.match(r"\d+[-/]\d+[-/]\d|0\d+$", first):
        count = 1
    elif len(distinct) <= (5 if brief else 12) and len(distinct) * 2 <= len(values):
        count = len(distinct)
    else:
        count = 0 if brief else 2
    return f"e.g. {'|'.join(map(_literal, distinct[:count]))}" if count else ""


def _literal(value: Value) -> str:
    text = re.sub(r"\s", " ", show(value))
    return "'" + (text if len(text) <= 40 else f"{text[:40]}…").replace("'", "''") + "'"


def relevant(tables: Sequence[Table], query: str) -> list[Table]:
    """The tables that share words with the query, best first. A word counts for more in a table's name."""
    wanted, named = _words(query), set(re.findall(r"\w+(?:\.\w+)?", query.lower()))

    def score(table: Table) -> float:
        name, columns = _words(table.name), _words(" ".join(column.name for column in table.columns))
        return 20 * (table.name.lower() in named) + 5 * len(wanted & name) / (len(name) or 1) + len(wanted & columns)

    scores = {table.name: score(table) for table in tables}
    return sorted((table for table in tables if scores[table.name]), key=lambda table: -scores[table.name])


def _words(text: str) -> set[str]:
    """`InvoiceLines` meets "invoice line", and `don_hang` meets "đơn hàng"."""
    return words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
