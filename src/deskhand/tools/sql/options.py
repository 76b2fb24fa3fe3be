"""The options of the `sql` key in the team file."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from deskhand.config.sections import Listed, Section, beside_the_file


def _path_or_url(source: object, info: ValidationInfo) -> str:
    if not isinstance(source, str | Path) or not str(source).strip():  # A blank path would mean the team's folder.
        raise ValueError("give a file, a folder or a database URL")
    return source if isinstance(source, str) and "://" in source else str(beside_the_file(Path(source), info))


def _not_empty(names: list[str]) -> list[str]:
    if not names:
        raise ValueError("list the tables that may be read, or delete the key to allow them all")
    return names


class Example(Section):
    """A question with the query that answers it, which is shown to the model as an example."""

    question: str = Field(min_length=1)
    """A question, as a user would ask it."""
    sql: str = Field(min_length=1)
    """The query that answers the question. It must be one valid `SELECT`."""


class SqlOptions(Section):
    """The data that a specialist may query, and what the model is told about it."""

    source: Annotated[str, BeforeValidator(_path_or_url)] = Field(repr=False)
    """A database URL, a SQLite file, a data file (CSV, TSV, XLSX, XLSM, XLS, ODS or Parquet) or a folder of data files.
    A path is relative to the team file."""
    tables: Annotated[list[str], Listed, AfterValidator(_not_empty)] | None = None
    """The tables and views that the model may see and read. The default is all of them. Write `schema.table` for a
    table outside the default schema."""
    hide: Annotated[list[str], Listed] = []
    """The columns that the model may neither see nor use. Write `table.column` for one table's column, or `column` to
    hide it in every table that has it."""
    terms: dict[str, Annotated[str, Field(min_length=1)]] = {}
    """Your business terms, such as `revenue`, each with its meaning in words or in SQL."""
    examples: Annotated[list[Example], Listed] = []
    """Questions with the queries that answer them, which the model is shown as examples."""
    max_rows: int = Field(default=200, ge=1)
    """The most rows in a result. A longer result is cut, with a notice."""
    dates: Literal["day_first", "month_first"] | None = None
    """How to read a date such as `01/02/2024` in a file, when no other value in its column settles the order."""
    decimal: Literal[".", ","] | None = None
    """The decimal mark of a number such as `1.234` in a file, when no other value in its column settles it."""
