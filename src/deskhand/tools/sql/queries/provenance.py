"""Decide whether a result holds only stored text, or text that the query may have composed.

A query can build a web address out of private values, so an address in composed text is not a source's address.
"""

import re
from collections.abc import Sequence

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.scope import Scope, traverse_scope

from deskhand.tools.sql.catalog import Table
from deskhand.tools.sql.queries.qualifying import qualified
from deskhand.tools.sql.queries.rows import Rows

_TIME = re.compile(r"\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d(\.\d+)?([+-]\d\d:\d\d)?)?")
"""Matches a date or a timestamp, which a result holds as text."""
_UNTRACEABLE = (exp.Pivot, exp.Columns, exp.PositionalColumn, exp.Explode)
_PICKING = (exp.Min, exp.Max, exp.AnyValue, exp.Coalesce, exp.Paren, exp.Alias)
"""The expressions whose value is one of their arguments, unchanged."""


def is_composed(query: exp.Expr, tables: Sequence[Table], dialect: str, rows: Rows) -> bool:
    """Return False only if every text in the result is provably stored text, or a heading of plain words."""
    names = {column.name for table in tables for column in table.columns}
    written = (
        word for each in rows.headings if each not in names for word in each.split(" of ", 1) if word not in names
    )
    if not all(re.fullmatch(r"[\w ]*", word) for word in written):
        return True
    texts = {
        at for row in rows.values for at, one in enumerate(row) if isinstance(one, str) and not _TIME.fullmatch(one)
    }
    if not texts:
        return False
    try:
        return not _Tracer(query, tables, dialect).are_stored(texts, len(rows.columns))
    except (SqlglotError, RecursionError):
        return True


class _Tracer:
    def __init__(self, query: exp.Expr, tables: Sequence[Table], dialect: str) -> None:
        stars = [star for star in query.find_all(exp.Star) if not isinstance(star.parent, exp.Count)]
        self._is_traceable = not (
            query.find(*_UNTRACEABLE)
            or any(any(star.args.values()) for star in stars)
            or any(union.args.get("by_name") for union in query.find_all(exp.SetOperation))
            or any(map(_is_recursive, query.find_all(exp.CTE)))
        )
        # Engines differ in where a star puts the columns that a join merges, so positions then prove nothing.
        self._is_shuffled = bool(stars) and any(one.args.get("using") or one.method for one in query.find_all(exp.Join))
        self._scopes = traverse_scope(qualified(query, tables, dialect)) if self._is_traceable else []
        self._scope_of = {id(scope.expression): scope for scope in self._scopes}
        self._columns = {
            (table.name.rpartition(".")[2].lower(), column.name.lower()) for table in tables for column in table.columns
        }
        self._known: dict[tuple[int, int], bool] = {}

    def are_stored(self, positions: set[int], width: int) -> bool:
        """Return whether these columns of the result, which has `width` of them, pass stored values on unchanged."""
        if not self._scopes or len(_names(result := self._scopes[-1].expression)) != width:
            return False
        if self._is_shuffled:
            queries = [scope.expression for scope in self._scopes]
            return all(self._yields_stored(query, at) for query in queries for at in range(len(_names(query)) or 1))
        return all(self._yields_stored(result, at) for at in positions)

    def _yields_stored(self, query: exp.Expr, at: int) -> bool:
        if (key := (id(query), at)) not in self._known:
            if isinstance(query, exp.SetOperation):
                found = self._yields_stored(query.left, at) and self._yields_stored(query.right, at)
            elif isinstance(query, exp.Subquery):
                found = self._yields_stored(query.this, at)
            elif isinstance(query, exp.Select) and not query.is_star and at < len(query.selects):
                found = self._is_stored(query.selects[at], self._scope_of.get(id(query)))
            else:
                found = False
            self._known[key] = found
        return self._known[key]

    def _is_stored(self, value: exp.Expr, scope: Scope | None) -> bool:
        if isinstance(value, _PICKING):
            return all(self._is_stored(each, scope) for each in (value.this, *value.expressions))
        if isinstance(value, exp.Subquery):
            return self._yields_stored(value, 0)
        if not (isinstance(value, exp.Column) and scope) or value.db:
            return isinstance(value, exp.Null)
        name, source = value.name.lower(), scope.sources.get(value.table)
        if isinstance(source, Scope):
            names = [each.lower() for each in _names(source.expression)]
            is_clear = name in names and len(set(names)) == len(names)
            return is_clear and self._yields_stored(source.expression, names.index(name))
        is_plain = isinstance(source, exp.Table) and isinstance(source.this, exp.Identifier | exp.Anonymous)
        return is_plain and source is not None and (source.this.name.lower(), name) in self._columns


def _names(query: exp.Expr) -> list[str]:
    """Return the name of each column of a query, by position."""
    return [value.output_name for value in query.selects] if isinstance(query, exp.Query) else []


def _is_recursive(clause: exp.CTE) -> bool:
    """Return whether a WITH clause names itself or a later one. SQLite needs no RECURSIVE for that."""
    later = {each.alias.lower() for each in clause.parent.expressions[clause.index :]} if clause.parent else set()
    return any(table.name.lower() in later for table in clause.find_all(exp.Table))
