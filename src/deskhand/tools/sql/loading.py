"""From a file to typed tables, each in a DuckDB file of its own."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import duckdb

from deskhand.errors import InputError, TooLarge
from deskhand.tables import decode, sheets
from deskhand.tools.sql.catalog import Column, Table
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.reading import ColumnType
from deskhand.tools.sql.staging import Line, csv_lines, sheet_lines, stage
from deskhand.tools.sql.totals import find_totals
from deskhand.tools.sql.values import read_columns

MAX_BYTES = 500_000_000

_OFFLINE = {"autoinstall_known_extensions": "false", "autoload_known_extensions": "false"}


def load(path: Path, folder: Path, source: SqlOptions) -> list[Table]:
    """A table for each sheet, named after it. Whatever cannot be read is a table with a `problem`."""
    kind = path.suffix.lower()
    try:
        if kind == ".parquet":
            return [_parquet(path, folder / "0.duckdb")]
        if path.stat().st_size > MAX_BYTES:
            raise TooLarge(f"The file is over {MAX_BYTES // 10**6} MB. Save it as Parquet, or split it.")
        if kind in (".csv", ".tsv"):
            lines = csv_lines(decode(path.read_bytes()))
            return [_grid("", f"{path.name}, line", lines, folder / "0.duckdb", source)]
        tables = [
            _grid(sheet, f"{path.name}, sheet {sheet}, row", sheet_lines(rows), folder / f"{number}.duckdb", source)
            for number, (sheet, rows) in enumerate(sheets(path.read_bytes()))
        ]
        return tables or [Table("", "", problem=f"{path.name}: The workbook is empty.")]
    except (InputError, csv.Error) as error:
        return [Table("", "", problem=f"{path.name}: {error}")]
    except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
        raise OSError(_cause(error, path)) from error  # A full disk is not the file's fault, so it is tried again.
    except OSError:
        raise
    except Exception as error:  # Whatever a parser makes of one file, the others in its folder must still load.
        return [Table("", "", problem=f"{path.name}: {_cause(error, path)}. Export the file again.")]


def _cause(error: Exception, path: Path) -> str:
    return str(error).replace(str(path), path.name).partition("\n")[0]


@contextmanager
def _building(store: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    config = {**_OFFLINE, "memory_limit": "2GB", "temp_directory": str(store.with_suffix(".spill"))}
    with duckdb.connect(store, config={**config}) as connection:
        yield connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")


def _parquet(path: Path, store: Path) -> Table:
    with _building(store) as db:
        literal = re.sub(r"[*?[]", r"[\g<0>]", str(path))  # DuckDB takes the path for a pattern.
        db.execute("CREATE TABLE data AS FROM read_parquet(?, hive_partitioning = false)", [literal])
        columns = [
            Column(name, quoted(name), kind.lower()) for name, kind, *_ in db.execute("DESCRIBE data").fetchall()
        ]
    return Table("", "", columns, store=store.name)


def _grid(sheet: str, place: str, lines: Iterator[Line], store: Path, source: SqlOptions) -> Table:
    """`place` and a line's number, joined, tell a person where to look."""
    with _building(store) as db:
        try:
            staged = stage(db, lines, store.with_suffix(".csv"), place)
        except InputError as error:
            return Table(sheet, "", problem=str(error))
        # A total's label often stands in a column of dates or numbers, so suspects have no say in the types at first.
        readings = read_columns(db, staged.labels, "NOT suspect", place, source)
        totals, doubtful = find_totals(db, readings, staged.last_line) if staged.suspects else ([], [])
        db.execute("DELETE FROM staged WHERE line IN (SELECT unnest(?::BIGINT[]))", [totals])
        if len(totals) < staged.suspects:
            readings = read_columns(db, staged.labels, "true", place, source)
        kept = [
            (_column(label, each, staged.units.get(label)), each.sql)
            for label, each in zip(staged.labels, readings, strict=True)
            if not (each.is_empty and re.fullmatch(r"column \d+", label))
        ]
        selection = ", ".join(f"{sql} AS {column.sql}" for column, sql in kept)
        db.execute(f"CREATE TABLE data AS SELECT {selection} FROM staged")
    remarks = [f"Left out as totals or footnotes: {_some(place, left)}."] if (left := totals + staged.footnotes) else []
    if doubtful:
        remarks.append(f"Kept, but perhaps totals, which a sum must leave out: {_some(place, doubtful)}.")
    return Table(sheet, "", [column for column, _ in kept], remarks, store=store.name)


def _column(label: str, reading: ColumnType, unit: str | None) -> Column:
    remark = f"in {unit}" if unit else reading.remark
    return Column(
        label, quoted(label), reading.type, remark=remark, warning=reading.warning, ambiguity=reading.ambiguity
    )


def _some(place: str, lines: list[int]) -> str:
    return f"{place} {', '.join(map(str, sorted(lines)[:5]))}{'…' * (len(lines) > 5)}"


def quoted(name: str) -> str:
    plain = re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) and name.lower() not in _keywords()
    return name if plain else '"' + name.replace('"', '""') + '"'


@cache
def _keywords() -> set[str]:
    """Words that DuckDB or the guard's parser would not take for a name."""
    from sqlglot.dialects import DuckDB

    with duckdb.connect(config={**_OFFLINE}) as db:
        words = db.execute(
            "SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category != 'unreserved'"
        ).fetchall()
    names = DuckDB.parser_class.ID_VAR_TOKENS
    parsers = {word.lower() for word, token in DuckDB.tokenizer_class.KEYWORDS.items() if token not in names}
    return {word for [word] in words} | parsers
