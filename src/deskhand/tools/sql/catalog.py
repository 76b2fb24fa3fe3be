"""The tables that a source has, and how they are described to a model."""

import re
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, Protocol

from deskhand.tools.sql.queries.rows import Rows, show
from deskhand.tools.sql.queries.worker import Value

SAMPLE_ROWS = 200
MAX_LISTED = 30
"""The most values of one column that a table's description lists."""
NO_ROW = "1 = 0"


@dataclass
class Column:
    name: str
    sql: str
    """The column's name as a query must write it, with quotes if it needs them."""
    type: str
    is_key: bool = False
    is_indexed: bool = False
    """Whether a database keeps the column in order, so that its least and greatest values are found without a scan."""
    references: str = ""
    remark: str = ""
    warning: str = ""
    """A warning that is added to the result of any query that names the column."""
    ambiguity: str = ""
    """Why the column cannot be read without a guess. A query that names it is refused."""
    currency: str = ""
    """If this column has amounts in several currencies, the name of the column that gives each row's currency."""
    unit: str = ""
    """The currency or other unit that all the column's numbers have in the file."""
    made_from: list[str] = field(default_factory=list)
    """If loading added this column, the columns of the file that its values came from."""
    values: list[Value] = field(default_factory=list)
    """The distinct values that sampling found."""
    rows: int = 0
    """The number of rows in which `values` were found."""
    is_whole: bool = False
    """Whether `values` holds every distinct value of the column."""
    may_be_whole: bool = False
    """Whether the sample had so few distinct values that the sampler should go on to read all of them."""

    @property
    def is_text(self) -> bool:
        """Whether the column holds text. A SQLite column that has no type counts as text."""
        return re.search("char|text|string|enum|clob|^$", self.type) is not None

    @property
    def is_integer(self) -> bool:
        return self.type.endswith(("int", "integer")) and self.type != "point"


@dataclass(frozen=True)
class Coverage:
    """How much a table holds."""

    rows: int
    has_more: bool = False
    """Whether the count stopped at `rows`."""
    dates: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The first and last value of each column of dates, by the column's name."""


@dataclass
class Table:
    name: str
    sql: str
    columns: list[Column] = field(default_factory=list)
    comment: str = ""
    """The database's comment, or the title above the table in its file."""
    remarks: list[str] = field(default_factory=list)
    """Notes for the model on how the table's file was read, such as which rows were left out."""
    warnings: list[str] = field(default_factory=list)
    """Reasons why a result from this table may be incomplete or wrong. They become part of the evidence."""
    hidden: list[str] = field(default_factory=list)
    """The names of the hidden columns, which have been removed from `columns`."""
    alias: str = ""
    """Another name that the team file may use for the table.

    In a database, it is the name with the schema. In a file, it is the sheet's name, which stands for all the tables on
    that sheet.
    """
    problem: str = ""
    """Why the table could not be loaded."""
    store: str = ""
    """The DuckDB file that holds a table made from a file."""
    file: str = ""
    """The real path of the file that the table was made from."""
    is_sampled: bool = False
    coverage: Coverage | None = None
    owners: list[tuple[Column, str]] = field(default_factory=list)
    """If `rows` limits the table, each column that says whose a row is, with the fact about a user that it holds."""
    condition: str = ""
    """If `rows` limits the table, the SQL that is true of the asker's rows. It is `NO_ROW` until the asker is known."""
    is_withheld: bool = False
    """Whether the table is kept from every query because of `rows`."""

    @property
    def is_guarded(self) -> bool:
        """Whether `rows` keeps some or all of the table's rows from the asker."""
        return bool(self.condition) or self.is_withheld

    @property
    def names(self) -> set[str]:
        """The names by which the team file may refer to this table."""
        return {self.name, self.alias or self.name}

    @property
    def selection(self) -> str:
        return ", ".join(column.sql for column in self.columns)


Read = Callable[[str, Table, int], Awaitable[Rows | None]]
"""A function that runs one of Deskhand's own queries, given the SQL, the table and the most rows to return.

It returns None if the query fails or the time is up.
"""


class DataSource(Protocol):
    dialect: str
    """The SQL dialect, as sqlglot names it."""
    product: str
    scan_rows: int
    """The most rows that are scanned to find a column's values, or to count a table's rows."""

    def tables(self) -> list[Table]:
        """Return the tables that may currently be read. This blocks, and may raise `ServiceError`."""

    def all_tables(self) -> list[Table]:
        """Return those tables, and a database's others too, with every foreign key. This blocks, and may raise too."""

    def unlisted(self) -> Collection[str]:
        """Return, in lower case, the names that a query could use for the tables that `tables` last left out."""

    def definitions(self) -> dict[str, str]:
        """Return the SQL of every view, even one that `tables` omits. This blocks, and may raise `ServiceError`."""

    def parents(self) -> list[tuple[str, str]]:
        """Return the name of each partition or inheriting table, with its parent's. This blocks, and may raise too."""

    def routines(self) -> set[str]:
        """Return the names of the functions that the database's users wrote. This blocks, and may raise too."""

    def request(self, sql: str, read: Sequence[Table], known: Sequence[Table], seconds: float) -> dict[str, Any]:
        """Return the arguments of `worker.run_query` for a query on the tables `read`, out of all those `known`."""

    def first_rows(self, query: str, count: int) -> str:
        """Return a SELECT that is limited to `count` rows. `query` is the text that follows the word SELECT."""

    def sample_query(self, table: Table) -> str: ...


def is_listed(name: str, allowed: Collection[str] | None) -> bool:
    return allowed is None or name.lower() in {each.lower() for each in allowed}


def mentions(sql: str, name: str) -> bool:
    """Return whether some SQL has all the words of this name. Its schema, its case and its quotes are ignored."""
    return _words(name.rpartition(".")[2]) <= _words(sql)


@lru_cache(maxsize=2**14)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.casefold()))


def describe(table: Table, *, brief: bool, with_coverage: bool = True) -> str:
    """Describe a table to a model, in one line.

    A brief description has the names, and only what cannot be guessed from them: joins, comments, date formats and
    short sets of values.
    """
    if table.problem:
        return f"{table.sql}: cannot be read. {table.problem}"
    is_lookup = len(table.columns) <= 3
    coverage = table.coverage if with_coverage else None
    dates = coverage.dates if coverage else {}
    columns = (", " if brief else "; ").join(
        _column(column, brief, is_lookup, dates.get(column.name)) for column in table.columns
    )
    size = f"{'over ' * coverage.has_more}{coverage.rows} row{'s' * (coverage.rows != 1)}" if coverage else ""
    comment = " ".join(table.comment.split())[: 100 if brief else 400]
    notes = [] if brief else [*table.remarks, *table.warnings]  # Each result repeats these notes.
    return " ".join(filter(None, [f"{table.sql}({columns})", size and f"[{size}]", comment and f"({comment})", *notes]))


def _column(column: Column, brief: bool, is_lookup: bool, dates: tuple[str, str] | None) -> str:
    parts = [column.sql] if brief else [column.sql, column.type, "PK" * column.is_key]
    if column.ambiguity:
        parts.append("(unreadable)" if brief else f"(unreadable: {column.ambiguity})")
    elif column.references:
        parts.append(f"-> {column.references}")
    elif dates:
        parts.append(f"from {literal(dates[0])} to {literal(dates[1])}")
    elif column.values:
        parts.append(_values(column, brief, is_lookup))
    if column.remark:
        parts.append(f"({' '.join(column.remark.split())[:200]})")
    return " ".join(filter(None, parts))


def _values(column: Column, brief: bool, is_lookup: bool) -> str:
    """Describe a column's values: "in" introduces a complete list, and "e.g." a partial one.

    A long list of values that do not repeat is given only for a narrow lookup table, such as one of genres, and not for
    a wide table, such as one of people.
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
