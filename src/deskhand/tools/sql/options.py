"""The options of the `sql` key in the team file."""

import re
from pathlib import Path
from typing import Annotated, Final, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from deskhand.config.sections import GUARDS, Listed, Section, beside_the_file

ATTRIBUTE = "user.attributes."
EVERY_ROW: Final = "all"


def _path_or_url(source: object, info: ValidationInfo) -> str:
    if not isinstance(source, str | Path) or not str(source).strip():  # A blank path would mean the team's folder.
        raise ValueError("give a file, a folder or a database URL")
    return source if isinstance(source, str) and "://" in source else str(beside_the_file(Path(source), info))


def _not_empty(names: list[str]) -> list[str]:
    if not names:
        raise ValueError("list the tables that may be read, or delete the key to allow them all")
    return names


def _limit(limit: object) -> object:
    if limit == EVERY_ROW:
        return limit
    if not (isinstance(limit, dict) and limit):
        raise ValueError("give a column and what it must hold, as in `{customer: user.id}`, or write `all`")
    for fact in limit.values():
        if not (isinstance(fact, str) and re.fullmatch(r"user\.(id|realm|groups|email|attributes\..+)", fact)):
            raise ValueError(f"write user.id, user.realm, user.groups, user.email or user.attributes.NAME, not {fact}")
    return limit


def _each_once(rows: dict[str, object]) -> dict[str, object]:
    if not rows:
        raise ValueError("name a table to limit, or remove the key")
    if len(set(map(str.casefold, rows))) < len(rows):
        raise ValueError("a table is named twice, since case is ignored")
    return rows


RowLimit = Annotated[dict[str, str] | Literal["all"], BeforeValidator(_limit)]


class Example(Section):
    """A question with the query that answers it, which is shown to the model as an example."""

    question: str = Field(min_length=1)
    """A question, as a user would ask it."""
    sql: str = Field(min_length=1)
    """The query that answers the question. It must be one valid `SELECT`."""


class SqlOptions(Section):
    """The data that a specialist may query, and what the model is told about it."""

    guards = GUARDS | {"rows"}

    source: Annotated[str, BeforeValidator(_path_or_url)] = Field(repr=False)
    """A database URL, a SQLite file, a data file (CSV, TSV, XLSX, XLSM, XLSB, XLS, ODS or Parquet) or a folder of data
    files. A path is relative to the team file."""
    tables: Annotated[list[str], Listed, AfterValidator(_not_empty)] | None = None
    """The tables and views that the model may see and read. The default is all of them. Write `schema.table` for a
    table outside the default schema."""
    hide: Annotated[list[str], Listed] = []
    """The columns that the model may neither see nor use. Write `table.column` for one table's column, or `column` to
    hide it in every table that has it."""
    rows: Annotated[dict[str, RowLimit], AfterValidator(_each_once)] = {}
    """The tables in which each person sees only their own rows, as in `{orders: {customer: user.id}}`. A column is
    compared with `user.id`, `user.realm`, `user.email`, any of `user.groups`, or `user.attributes.NAME`. Write `all`
    in place of the columns to open a table that would be withheld."""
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

    @property
    def limits(self) -> dict[str, dict[str, str]]:
        """The entries of `rows` that limit their tables."""
        return {table: limit for table, limit in self.rows.items() if limit != EVERY_ROW}

    @property
    def facts(self) -> list[str]:
        """The facts about the asker, such as `user.id`, by which rows are limited."""
        return sorted({fact for limit in self.limits.values() for fact in limit.values()})
