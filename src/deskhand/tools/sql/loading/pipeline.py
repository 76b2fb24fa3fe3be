"""Run the steps that turn a file into typed tables, each of which is stored in its own DuckDB file."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import duckdb

from deskhand.core.errors import InputError, TooLarge
from deskhand.readers.encoding import decode
from deskhand.readers.tables import read_workbook
from deskhand.tools.sql.catalog import Column, Table
from deskhand.tools.sql.loading.column_types.base import ColumnType
from deskhand.tools.sql.loading.column_types.inference import infer_types
from deskhand.tools.sql.loading.reports.flattening import flatten
from deskhand.tools.sql.loading.splitting import TableLines, csv_parts, first_few, sheet_parts
from deskhand.tools.sql.loading.staging import Staged, stage
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.queries.worker import OFFLINE

MAX_BYTES = 500_000_000
MAX_TABLES = 200
"""The most tables on one sheet, or in one CSV file."""


def load(path: Path, folder: Path, source: SqlOptions) -> list[Table]:
    """Load a file's tables into `folder`, and return them, each named after its sheet.

    Anything that cannot be read is returned as a table with a `problem`.
    """
    kind = path.suffix.lower()
    try:
        if kind == ".parquet":
            return [_parquet(path, folder / "0.duckdb")]
        if path.stat().st_size > MAX_BYTES:
            raise TooLarge(f"The file is over {MAX_BYTES // 10**6} MB. Save it as Parquet, or split it.")
        if kind in (".csv", ".tsv"):
            parts = csv_parts(decode(path.read_bytes()))
            tables = _tables("", f"{path.name}, line", parts, folder / "0", source)
        else:
            tables = _workbook(path, folder, source)
        return tables or [Table("", "", problem=f"{path.name}: there is no table here. It is empty, or all hidden.")]
    except (InputError, csv.Error) as error:
        return [Table("", "", problem=f"{path.name}: {error}")]
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        # A full disk is not the file's fault, so the failure is not cached and the load is tried again later.
        raise OSError(_cause(error, path)) from error
    except OSError:
        raise
    except Exception as error:  # If a parser fails on one file, the others in its folder must still load.
        return [Table("", "", problem=f"{path.name}: {_cause(error, path)}. Export the file again.")]


def _cause(error: Exception, path: Path) -> str:
    return str(error).replace(str(path), path.name).partition("\n")[0]


@contextmanager
def building(store: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    config = {**OFFLINE, "memory_limit": "2GB", "temp_directory": str(store.with_suffix(".spill"))}
    with duckdb.connect(store, config={**config}) as connection:
        yield connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")


def _parquet(path: Path, store: Path) -> Table:
    with building(store) as db:
        literal = re.sub(r"[*?[]", r"[\g<0>]", str(path))  # DuckDB treats the path as a glob pattern.
        db.execute("CREATE TABLE data AS FROM read_parquet(?, hive_partitioning = false)", [literal])
        columns = [
            Column(name, quoted(name), kind.lower()) for name, kind, *_ in db.execute("DESCRIBE data").fetchall()
        ]
    return Table("", "", columns, store=store.name)


def _workbook(path: Path, folder: Path, source: SqlOptions) -> list[Table]:
    tables, has_hidden_sheets = [], False
    for number, sheet in enumerate(read_workbook(path.read_bytes())):
        place = f"{path.name}, sheet {sheet.name}, row"
        tables += _tables(sheet.name, place, sheet_parts(sheet), folder / str(number), source)
        has_hidden_sheets |= sheet.hidden
    for table in tables if has_hidden_sheets else ():
        table.remarks.append("The workbook's hidden sheets were left out.")
    return tables


def _tables(sheet: str, place: str, parts: Iterator[TableLines], stem: Path, source: SqlOptions) -> list[Table]:
    """Load the tables of one sheet or CSV file. In a message, `place` goes before a line number: "a.csv, line 3"."""
    tables: list[Table] = []
    for number, part in enumerate(parts):
        if number == MAX_TABLES:
            fix = "Make them one table, with one header and a column for their titles."
            return [Table(sheet, "", problem=f"{place} {next(part.lines)[0]}: over {MAX_TABLES} tables. {fix}")]
        try:
            tables.append(_table(sheet, place, part, stem.with_name(f"{stem.name}-{number}.duckdb"), source))
        except InputError as error:
            file = "" if place in str(error) else f"{place.rpartition(',')[0]}: "
            tables.append(Table(sheet, "", problem=f"{file}{error}"))
    return tables


def _table(sheet: str, place: str, part: TableLines, store: Path, source: SqlOptions) -> Table:
    with building(store) as db:
        staged = stage(db, part, store.with_suffix(".csv"), place)
        # A total's label often stands in a column of dates or numbers, so types are first inferred without the rows
        # that are suspected of being totals.
        types = infer_types(db, staged.labels, "NOT suspect", place, source)
        flat = flatten(db, staged, types, place)
        if not flat.types_still_hold:
            types = infer_types(db, staged.labels, "true", place, source)
        kept = list(columns_of(staged, types, flat.added))
        selection = ", ".join(f"{sql} AS {column.sql}" for column, sql in kept)
        db.execute(f"CREATE TABLE data AS SELECT {selection} FROM staged ORDER BY line")
    footnotes = [f"Left out as totals or footnotes: {place} {first_few(staged.footnotes)}."] if staged.footnotes else []
    totals = sorted(row + 1 for row in part.stated.totals) if part.stated else []
    stated = [f"Left out as totals: {place} {first_few(totals)}."] if totals else []
    return Table(
        sheet,
        "",
        [column for column, _ in kept],
        comment=staged.title,
        remarks=[*stated, *flat.remarks, *footnotes, *part.remarks],
        warnings=[*flat.warnings, *part.warnings],
        store=store.name,
    )


def columns_of(
    staged: Staged, types: list[ColumnType], added: dict[str, tuple[str, list[str]]]
) -> Iterator[tuple[Column, str]]:
    """Yield each column with the SQL for its values, and add a currency column after one that mixes currencies."""
    for label, inferred in zip(staged.labels, types, strict=True):
        if inferred.is_empty and re.fullmatch(r"column \d+", label):
            continue
        column = Column(label, quoted(label), inferred.type, warning=inferred.warning, ambiguity=inferred.ambiguity)
        column.remark = f"in {unit}" if (unit := staged.units.get(label)) else inferred.remark
        column.unit = (unit or inferred.unit).strip("()[]")
        if label in added:
            column.remark, column.made_from = added[label]
        if inferred.currency:
            name = staged.unused_label(f"{label}_currency")
            column.currency, column.remark = name, f"in several currencies: group or filter by {quoted(name)}"
        yield column, inferred.sql
        if inferred.currency:
            yield (
                Column(column.currency, quoted(column.currency), "text", made_from=[label, *column.made_from]),
                inferred.currency,
            )


def quoted(name: str) -> str:
    plain = re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) and name.lower() not in _keywords()
    return name if plain else '"' + name.replace('"', '""') + '"'


@cache
def _keywords() -> set[str]:
    """Return the words that DuckDB or the guard's parser would not accept as an unquoted name."""
    from sqlglot.dialects import DuckDB

    with duckdb.connect(config={**OFFLINE}) as db:
        words = db.execute(
            "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category != 'unreserved'"
        ).fetchall()
    names = DuckDB.parser_class.ID_VAR_TOKENS
    parsers = {word.lower() for word, token in DuckDB.tokenizer_class.KEYWORDS.items() if token not in names}
    return {word for [word] in words} | parsers
