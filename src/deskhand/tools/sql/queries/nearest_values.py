"""When a filter on text matches nothing, suggest the stored values that it may have meant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from sqlglot import exp

from deskhand.knowledge.index.terms import fold
from deskhand.tools.sql.catalog import MAX_LISTED, Column, DataSource, Read, Table, literal
from deskhand.tools.sql.queries.rows import Rows

MAX_FILTERS = 6
MAX_VALUES = 50_000
"""The most distinct values that are compared with the text."""

_COMPARISONS = (exp.EQ, exp.NEQ, exp.Like, exp.ILike, exp.In)
_WRAPPERS = (exp.Lower, exp.Upper, exp.Trim, exp.Cast, exp.Collate, exp.Paren)


@dataclass(frozen=True)
class Filter:
    """A query's comparison of a column with some text."""

    text: str
    places: list[tuple[Table, Column]]
    """The columns that the filter may apply to. There are several if the query does not say which table it means."""
    condition: str
    """The comparison as SQL, on a column named `v`."""


@dataclass(frozen=True)
class Miss:
    """What the model is told about a filter that matched nothing."""

    notice: str
    is_spelling: bool
    """Whether a stored value differs from the text only in case, accents, spaces or punctuation."""


def filters(query: exp.Expr, tables: Sequence[Table], dialect: str, rows: Rows) -> list[Filter]:
    """Return the query's comparisons of a column with text, except those that must have matched to give these rows."""
    found = {}
    for node in query.find_all(*_COMPARISONS):
        if rows.is_empty or not _is_required(node, query):
            for left, right in _sides(node):
                if each := _filter(node, left, right, query, tables, dialect):
                    found[each.condition, each.places[0][0].name, each.places[0][1].name] = each
    return list(found.values())[:MAX_FILTERS]


async def is_missed(wanted: Filter, source: DataSource, read: Read) -> bool:
    for table, column in wanted.places:
        query = f"1 AS hit FROM (SELECT {column.sql} AS v FROM {table.sql}) stored_values WHERE {wanted.condition}"
        found = await read(source.first_rows(query, 1), table, 1)
        if found is None or found.values:
            return False
    return True


async def candidates(wanted: Filter, source: DataSource, read: Read) -> list[str]:
    """Return the column's distinct values. If there are too many to read, add those that have the text's consonants."""
    values: list[str] = []
    for table, column in wanted.places:
        rows = source.first_rows(f"{column.sql} AS v FROM {table.sql}", source.scan_rows)
        skeleton = re.sub(r"[^bcfghj-np-tv-xz0-9\u3400-\u9fff]+", "%", f" {fold(wanted.text[:100])} ")
        for query in (
            f"DISTINCT v FROM ({rows}) stored_values",
            f"DISTINCT {column.sql} FROM {table.sql} WHERE lower({column.sql}) LIKE '{skeleton}'",
        ):
            found = await read(source.first_rows(query, MAX_VALUES + 1), table, MAX_VALUES)
            values += [value for [value] in (found.values if found else ()) if isinstance(value, str)]
            if found is None or not found.cut:
                break
    return list(dict.fromkeys(values))


def miss(wanted: Filter, values: list[str]) -> Miss:
    def key(text: str) -> str:
        return re.sub(r"[\W_]", "", fold(text[:100]))

    by_key: dict[str, list[str]] = {}
    for value in values:
        by_key.setdefault(key(value), []).append(value)
    own = key(wanted.text)
    shortest = 3 if own.isascii() else 2
    partial = [each for each in by_key if min(len(own), len(each)) >= shortest and (own in each or each in own)]
    partial.sort(key=lambda each: abs(len(each) - len(own)))
    keys = [own] if own in by_key else [*partial[:3], *get_close_matches(own, by_key, n=5, cutoff=0.65)]
    near = [value for each in dict.fromkeys(keys) for value in by_key[each]][:5]
    # The notice does not repeat the filter's text: it becomes evidence, where its figures would pass for facts.
    notice = (
        f"No value of {' or '.join(f'{table.sql}.{column.sql}' for table, column in wanted.places)} matches a filter."
    )
    if near:
        notice += f" The nearest stored values are {', '.join(literal(value, 200) for value in near)}."
    elif values:
        shown = sorted(values) if len(values) <= MAX_LISTED else values[:3]
        notice += f" None is like it. Stored values include {', '.join(map(literal, shown))}."
    return Miss(notice, own in by_key or ("%" in wanted.text and any(own in each for each in partial)))


def _is_required(node: exp.Expr, query: exp.Expr) -> bool:
    """Return whether every row of the result must have passed this comparison."""
    if isinstance(node, exp.NEQ) or node.args.get("negate") or len(node.expressions) > 1:
        return False
    parent = node.parent
    while isinstance(parent, exp.And | exp.Paren):
        parent = parent.parent
    return isinstance(parent, exp.Where) and parent.parent is query


def _sides(node: exp.Expr) -> Iterator[tuple[exp.Expr, exp.Expr]]:
    for other in node.expressions if isinstance(node, exp.In) else [node.expression]:
        yield node.this, other
    if isinstance(node, exp.EQ | exp.NEQ):
        yield node.expression, node.this


def _filter(
    node: exp.Expr, left: exp.Expr, right: exp.Expr, query: exp.Expr, tables: Sequence[Table], dialect: str
) -> Filter | None:
    column, text = _unwrapped(left), _unwrapped(right)
    if not isinstance(column, exp.Column) or len(list(left.find_all(exp.Column, exp.Query))) > 1:
        return None
    if dialect == "sqlite" and isinstance(text, exp.Column) and text.this.args.get("quoted") and not text.table:
        if _places(text, query, tables):
            return None
        text = right = exp.Literal.string(text.name)  # SQLite takes "Huế" for text, if no column has that name.
    places = [(table, own) for table, own in _places(column, query, tables) if own.is_text]
    if not (places and text.is_string and text.name.strip("%_ ")) or right.find(exp.Column, exp.Query):
        return None
    left = left.transform(lambda each: exp.column("v") if isinstance(each, exp.Column) else each)
    comparison = type(node) if isinstance(node, exp.Like | exp.ILike) else exp.EQ
    condition: exp.Expr = comparison(this=left, expression=right.copy())
    if isinstance(node.parent, exp.Escape):
        condition = exp.Escape(this=condition, expression=exp.Literal.string(node.parent.expression.name))
    return Filter(text.name, places, condition.sql(dialect, comments=False))


def _unwrapped(node: exp.Expr) -> exp.Expr:
    while isinstance(node, _WRAPPERS):
        node = node.this
    return node


def _places(column: exp.Column, query: exp.Expr, tables: Sequence[Table]) -> list[tuple[Table, Column]]:
    for alias in query.find_all(exp.Alias):
        if (
            alias.alias.lower() == column.name.lower()
            and not alias.is_star
            and column.find_ancestor(exp.Alias) is not alias
        ):
            if not isinstance(alias.this, exp.Column):
                return []  # The value is computed, so there are no stored values to suggest.
            column = alias.this
            break
    meant = {
        node.name.lower() for node in query.find_all(exp.Table) if node.alias_or_name.lower() == column.table.lower()
    }
    tables = [table for table in tables if table.name.lower().rpartition(".")[2] in meant] or tables
    return [(table, own) for table in tables for own in table.columns if own.name.lower() == column.name.lower()]
