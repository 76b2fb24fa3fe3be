"""The tables that a source has, and how they are described to a model."""

import re
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from deskhand.tools.sql.rows import Rows, show
from deskhand.tools.sql.worker import Value

SAMPLE_ROWS = 200
MAX_LISTED = 30
"""The longest list of a column's values that is shown."""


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
    currency: str = ""
    """For amounts in several currencies, the column that names each one's."""
    unit: str = ""
    """The currency or other unit that its file gives to all its numbers."""
    made_from: list[str] = field(default_factory=list)
    """For a column that the file does not have, the columns that its values came from."""
    values: list[Value] = field(default_factory=list)
    """The distinct values that were seen."""
    rows: int = 0
    """In how many rows."""
    is_whole: bool = False
    """Whether `values` has all that there are."""
    may_be_whole: bool = False
    """Whether that is yet to be found out."""

    @property
    def is_text(self) -> bool:
        """A SQLite column may have no type."""
        return re.search("char|text|string|enum|clob|^$", self.type) is not None

    @property
    def is_integer(self) -> bool:
        return self.type.endswith(("int", "integer")) and self.type != "point"


@dataclass
class Table:
    name: str
    sql: str
    columns: list[Column] = field(default_factory=list)
    comment: str = ""
    """The database's comment, or the title above the table in its file."""
    remarks: list[str] = field(default_factory=list)
    """How its file was read."""
    warnings: list[str] = field(default_factory=list)
    """Why a result may be incomplete or wrong. They are part of the evidence."""
    hidden: list[str] = field(default_factory=list)
    """The columns that were taken out of `columns`."""
    alias: str = ""
    """Another name for it in the team file: with its schema, or its sheet's, which stands for all tables on it."""
    problem: str = ""
    """Why the table could not be loaded."""
    store: str = ""
    """The DuckDB file that holds a table made from a file."""
    is_sampled: bool = False

    @property
    def names(self) -> set[str]:
        """What the team file may call it."""
        return {self.name, self.alias or self.name}

    @property
    def selection(self) -> str:
        return ", ".join(column.sql for column in self.columns)


Read = Callable[[str, Table, int], Awaitable[Rows | None]]
"""Runs one of our own queries on a table, for so many rows. It gives None if that fails, or if the time is up."""


class DataSource(Protocol):
    dialect: str
    """As sqlglot names it."""
    product: str
    scan_rows: int
    """The most rows that are looked through for a column's values."""

    def tables(self) -> list[Table]:
        """The tables that may be read, as they are now. This blocks, and may raise `ServiceError`."""

    def definitions(self) -> dict[str, str]:
        """The SQL of each view, listed or not. This blocks, and may raise `ServiceError`."""

    def request(self, sql: str, read: Sequence[Table], known: Sequence[Table], seconds: float) -> dict[str, Any]:
        """What a worker needs to run a query that reads some of the known tables."""

    def first_rows(self, query: str, count: int) -> str:
        """`query` is what follows SELECT."""

    def sample_query(self, table: Table) -> str: ...


def is_listed(name: str, allowed: Collection[str] | None) -> bool:
    return allowed is None or name.lower() in {each.lower() for each in allowed}


def describe(table: Table, *, brief: bool) -> str:
    """One line. When brief, only what the names do not tell: joins, date formats and short sets of values."""
    if table.problem:
        return f"{table.sql}: cannot be read. {table.problem}"
    is_lookup = len(table.columns) <= 3
    columns = (", " if brief else "; ").join(_column(column, brief, is_lookup) for column in table.columns)
    comment = " ".join(table.comment.split())[: 100 if brief else 400]
    notes = [] if brief else [*table.remarks, *table.warnings]  # They also come with each result.
    return " ".join(filter(None, [f"{table.sql}({columns})", comment and f"({comment})", *notes]))


def _column(column: Column, brief: bool, is_lookup: bool) -> str:
    parts = [column.sql] if brief else [column.sql, column.type, "PK" * column.is_key]
    if column.ambiguity:
        parts.append("(unreadable)" if brief else f"(unreadable: {column.ambiguity})")
    elif column.references:
        parts.append(f"-> {column.references}")
    elif column.values:
        parts.append(_values(column, brief, is_lookup))
    if column.remark:
        parts.append(f"({' '.join(column.remark.split())[:200]})")
    return " ".join(filter(None, parts))


def _values(column: Column, brief: bool, is_lookup: bool) -> str:
    """After "in" come all of the column's values. After "e.g." there may be more.

    Values that do not repeat are listed only from a narrow table, such as one of genres, and not from one of people.
    """
    values, repeats = column.values, len(column.values) * 2 <= column.rows
    if not isinstance(values[0], str):
        is_code = column.is_whole and repeats and column.is_integer and len(values) <= 12
        return "" if brief else f"in {'|'.join(sorted(map(show, values)))}" if is_code else f"e.g. {show(values[0])}"
    if re.match(r"\d+[-/]\d+[-/]\d", values[0]):
        return f"e.g. {literal(values[0])}"
    most = (8 if repeats else 0) if brief else MAX_LISTED if repeats or is_lookup else 5
    most = most if column.is_whole else min(most, 12)
    if len(values) <= most and all(len(show(value)) <= 60 for value in values):
        return f"{'in' if column.is_whole else 'e.g.'} {'|'.join(literal(value, 60) for value in values)}"
    count = 1 if re.fullmatch(r"0\d+", values[0]) else 0 if brief else 2
    return f"e.g. {'|'.join(map(literal, values[:count]))}" if count else ""


def literal(value: Value, limit: int = 40) -> str:
    text = re.sub(r"[^\S ]", " ", show(value))
    return "'" + (text if len(text) <= limit else f"{text[:limit]}…").replace("'", "''") + "'"
