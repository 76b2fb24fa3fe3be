"""The data source for a CSV file, a workbook, a Parquet file or a folder of them.

Each file is loaded into DuckDB once, and that copy is kept until the file changes.
"""

import hashlib
import json
import re
import shutil
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from deskhand.access.places import TABLE_SUFFIXES
from deskhand.core.errors import ServiceError
from deskhand.core.file_names import unnumbered
from deskhand.core.scratch import scratch_folder, sweep
from deskhand.tools.sql.catalog import SAMPLE_ROWS, Table, is_listed
from deskhand.tools.sql.options import SqlOptions

FORMAT = 5
"""The version of the loader. Increase it when files are read differently, so that they are loaded again."""

_MANIFEST = TypeAdapter(list[Table])
_ORIGIN = "origin.json"
"""The file, in the folder of each copy, that records the path and `_stamp` of the original."""


class Files:
    dialect, product = "duckdb", "DuckDB"
    scan_rows = 10**9

    def __init__(self, source: SqlOptions, home: Path, is_closed: Callable[[Path], bool]) -> None:
        """Files for which `is_closed` is true are left out."""
        self._source, self._path, self._is_closed = source, Path(source.source), is_closed
        self._cache = home.resolve() / "sql" / _digest(source.source, source.dates, source.decimal)
        self._loaded: dict[str, list[Table]] = {}
        self._has_pruned = False

    def tables(self) -> list[Table]:
        if not (self._has_pruned and self._path.exists()):
            _prune(self._cache.parent)
            self._has_pruned = True
        files = self._files()
        self._forget_all_but({version for _, version in files.values()})
        # Another specialist may share the copies, and be allowed the files that this one is not.
        files = {name: found for name, found in files.items() if not self._is_closed(found[0].resolve())}
        tables: dict[str, Table] = {}
        for name, (path, version) in files.items():
            if self._is_wanted(name):
                if version not in self._loaded or not (self._cache / version).exists():
                    self._loaded[version] = self._load(name, path, version)
                    _warn_of_numbered_siblings(self._loaded[version], path, [other for other, _ in files.values()])
                for table in self._loaded[version]:
                    if table.name.lower() in tables:
                        table = replace(table, name=(unique := f"{table.name}_{version[:4]}"), sql=f'"{unique}"')
                    tables[table.name.lower()] = table
        return [table for table in tables.values() if any(is_listed(name, self._source.tables) for name in table.names)]

    def all_tables(self) -> list[Table]:
        return self.tables()

    def unlisted(self) -> set[str]:
        return set()  # A query's connection holds only the tables that it may read.

    def definitions(self) -> dict[str, str]:
        return {}

    def parents(self) -> list[tuple[str, str]]:
        return []

    def routines(self) -> set[str]:
        return set()

    def request(self, sql: str, read: Sequence[Table], known: Sequence[Table], seconds: float) -> dict[str, Any]:
        stores = {table.name: (table.store, table.selection, table.condition) for table in read}
        return {"engine": "duckdb", "sql": sql, "stores": stores}

    def first_rows(self, query: str, count: int) -> str:
        return f"SELECT {query} LIMIT {count}"

    def sample_query(self, table: Table) -> str:
        return f"SELECT {table.selection} FROM {table.sql} USING SAMPLE reservoir({SAMPLE_ROWS} ROWS) REPEATABLE (1)"

    def _files(self) -> dict[str, tuple[Path, str]]:
        """Map each table name to its file, and to a version string that changes when the file does."""
        if not self._path.exists():
            raise ServiceError(f"`sql` names {self._path.name}, which is no longer there. Put it back.")
        folder = self._path if self._path.is_dir() else self._path.parent
        found: dict[str, tuple[Path, str]] = {}
        paths = sorted(folder.rglob("*")) if self._path.is_dir() else [self._path]
        # Given both `plan.xls` and `plan.xlsx`, the name `plan` goes to `plan.xlsx`.
        for path in sorted(paths, key=lambda path: path.suffix.lower() in (".xls", ".xlsb", ".ods")):
            relative = path.relative_to(folder)
            hidden = path != self._path and any(part.startswith((".", "~$")) for part in relative.parts)
            if path.suffix.lower() in TABLE_SUFFIXES and not hidden and path.is_file():
                name = _identifier(str(relative.with_suffix("")))
                while name in found:
                    name += f"_{path.suffix[1:].lower()}"
                found[name] = path, _digest(name, relative, _stamp(path))
        return found

    def _is_wanted(self, name: str) -> bool:
        allowed = self._source.tables
        return allowed is None or self._path.is_file() or any(each.lower().startswith(name) for each in allowed)

    def _forget_all_but(self, versions: set[str]) -> None:
        self._loaded = {version: tables for version, tables in self._loaded.items() if version in versions}
        for entry in self._cache.glob("[!.]*"):
            if entry.name not in versions:
                shutil.rmtree(entry, ignore_errors=True)

    def _load(self, name: str, path: Path, version: str) -> list[Table]:
        from deskhand.tools.sql.loading.pipeline import load

        folder = self._cache / version
        try:
            if self._path.is_dir() and not path.resolve().is_relative_to(self._path.resolve()):
                raise OSError("it is a link to a file outside the folder. Copy the file into the folder")
            if not folder.exists():
                self._cache.mkdir(mode=0o700, parents=True, exist_ok=True)
                with scratch_folder(self._cache) as scratch:
                    (built := scratch / version).mkdir()
                    (built / _ORIGIN).write_text(json.dumps([str(path), _stamp(path)]))
                    (built / "tables.json").write_bytes(_MANIFEST.dump_json(load(path, built, self._source)))
                    with suppress(OSError):  # Another process may have just loaded the same file.
                        built.rename(folder)
            tables = _MANIFEST.validate_json((folder / "tables.json").read_bytes())
        except OSError as error:
            tables = [Table("", "", problem=f"{path.name} could not be loaded: {error.strerror or error}.")]
        sheets = [(_identifier(sheet), list(own)) for sheet, own in groupby(tables, lambda table: table.name)]
        for sheet, own in sheets:
            _name(own, name if len(sheets) == 1 else sheet if path == self._path else f"{name}_{sheet}")
        for table in tables:
            table.store, table.file = str(folder / table.store), str(path.resolve())
        return tables


def _stamp(path: Path) -> list[int]:
    """Return a value that changes when the file or the loader's `FORMAT` does."""
    stat = path.stat()
    return [FORMAT, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns]


def _prune(caches: Path) -> None:
    """Delete each copy whose file has changed or gone, even if the team file has stopped naming its source."""
    for cache in caches.glob("*"):
        sweep(cache)
        for copy in cache.glob("[!.]*"):
            if not _is_current(copy):
                shutil.rmtree(copy, ignore_errors=True)


def _is_current(copy: Path) -> bool:
    try:
        path, stamp = json.loads((copy / _ORIGIN).read_text())
        return bool(stamp == _stamp(Path(path)))
    except (OSError, ValueError):
        return False


def _name(tables: list[Table], sheet: str) -> None:
    """Name a sheet's tables. The first takes the sheet's name, and the others add their titles or numbers to it."""
    from deskhand.tools.sql.loading.pipeline import quoted
    from deskhand.tools.sql.loading.splitting import first_few

    names = [sheet]
    for number, table in enumerate(tables[1:], 2):
        titled = f"{sheet}_{_identifier(table.comment.partition(';')[0][:30])}"
        names.append(titled if table.comment and titled not in names else f"{sheet}_{number}")
    for table, name in zip(tables, names, strict=True):
        table.name, table.sql, table.alias = name, quoted(name), sheet
        if others := [quoted(other) for other in names if other != name]:
            own = f"only the table titled {table.comment!r}" if table.comment else "only one table of its sheet"
            table.warnings.append(f"{table.sql} is {own}. Apart from it: {first_few(others)}.")


def _warn_of_numbered_siblings(tables: list[Table], path: Path, paths: list[Path]) -> None:
    """Warn that `sales.csv` has a sibling such as `sales (2).csv`, whose rows a total would leave out."""
    name = unnumbered(str(path)).casefold()
    if others := [other.name for other in paths if other != path and unnumbered(str(other)).casefold() == name]:
        for table in tables:
            table.warnings.append(f"{table.sql} has the rows of {path.name} only, and not of {', '.join(others)}.")


def _identifier(name: str) -> str:
    return re.sub(r"\W+", "_", unicodedata.normalize("NFC", name).lower()).strip("_") or "data"


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
