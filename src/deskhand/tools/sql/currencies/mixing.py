"""Refuse a query that adds up or compares amounts in different currencies.

Whether it does depends on the rows, so each SELECT that might is run again as a probe, which looks for such a group.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence

from sqlglot import exp
from sqlglot.errors import SqlglotError
from sqlglot.optimizer.scope import Scope

from deskhand.tools.base import ToolError
from deskhand.tools.sql.catalog import Column, Table
from deskhand.tools.sql.currencies.columns import MoneyTable, is_plainly_money
from deskhand.tools.sql.currencies.lineage import (
    MIXED,
    Lineage,
    Untraceable,
    conjuncts,
    is_aggregate,
    is_aggregated,
    with_clauses,
)
from deskhand.tools.sql.loading.splitting import first_few
from deskhand.tools.sql.queries.qualifying import qualified


async def vet_currencies(
    query: exp.Expr,
    read: Sequence[Table],
    known: Sequence[Table],
    dialect: str,
    finds: Callable[[str], Awaitable[bool]],
) -> list[str]:
    """Raise `ToolError` if the query mixes currencies. Otherwise return any warnings for its result.

    `finds` runs a probe, and returns whether it gave a row.
    """
    money_tables = await asyncio.to_thread(lambda: [MoneyTable(table, known) for table in read])
    if not (amounts := await asyncio.to_thread(_amounts, query, money_tables)):
        return []
    named = [column for money in money_tables for column in money.currencies]
    is_apart = all(_is_kept_apart(query, column) for column in named if column.made_from or len(column.values) > 1)
    fix = f"Group by {named[0].sql}, or filter it to one value." if named else "Give a figure for each currency."
    fix += " To convert, multiply by an exchange rate from the data or from the user."
    subject = f"The amounts ({first_few(amounts)})"
    problem = f"{subject} are in several currencies, which cannot be added up or compared. {fix}"
    if not any(isinstance(node, exp.Add | exp.Sub) or is_aggregate(node) for node in query.walk()):
        return [] if is_apart else [problem]
    try:
        probes = await asyncio.to_thread(list, _probes(query, money_tables, dialect))
        is_mixed = any([await finds(probe) for probe in probes])
    except (Untraceable, SqlglotError, RecursionError, ToolError):
        if _is_simple(query) and is_apart and (named or not any(amounts.values())):
            return []
        raise ToolError(f"{subject} may be in several currencies. Write one plain SELECT. {fix}") from None
    if is_mixed:
        raise ToolError(problem)
    return [] if is_apart or probes or any(map(is_aggregate, query.walk())) else [problem]


def _amounts(query: exp.Expr, money_tables: Sequence[MoneyTable]) -> dict[str, bool]:
    """Map each column of money that the query may read to whether its currency may differ from row to row."""
    has_star = any(not isinstance(star.parent, exp.Count) for star in query.find_all(exp.Star))
    has_star |= _reads_unnamed(query)
    mentioned = {node.name.lower() for node in query.find_all(exp.Identifier)}
    has_currencies = any(money.currencies for money in money_tables)
    found = {}
    for money in money_tables:
        for column in money.table.columns:
            if has_star or column.name.lower() in mentioned:
                if currency := money.currency_of(column, "t"):
                    found[column.sql] = not currency.is_string
                elif has_currencies and not money.currencies and is_plainly_money(column):
                    found[column.sql] = True
    return found


def _reads_unnamed(query: exp.Expr) -> bool:
    """Return whether the query may read a column by a pattern, by its position, or out of a whole row."""
    tables = list(query.find_all(exp.Table))
    rows = {table.alias_or_name.lower() for table in tables}
    return (
        query.find(exp.Columns, exp.PositionalColumn) is not None
        or any(table.alias_column_names and not isinstance(table.this, exp.Func) for table in tables)
        or any(node.this.name.lower() in rows for node in query.find_all(exp.Bracket))
    )


def _is_simple(query: exp.Expr) -> bool:
    """Return whether the query has at most one step that could add amounts up."""
    steps = {id(node.find_ancestor(exp.Select, exp.Pivot)) for node in query.walk() if is_aggregate(node)}
    return len(steps) <= 1 and not query.find(exp.Window, exp.SetOperation)


def _probes(query: exp.Expr, money_tables: Sequence[MoneyTable], dialect: str) -> Iterator[str]:
    if query.find(exp.Pivot) or _reads_unnamed(query):
        raise Untraceable
    lineage = Lineage(qualified(query, [money.table for money in money_tables], dialect), money_tables)
    tests = [(scope, list(_tests(scope, lineage))) for scope in lineage.scopes]
    # Finding the tests adds columns to subqueries, so all are found before any probe is written.
    for scope, found in tests:
        if found:
            yield _standing_alone(_probe(scope.expression, found, lineage), scope).sql(dialect)


def _tests(scope: Scope, lineage: Lineage) -> Iterator[exp.Expr]:
    """For each figure that a SELECT computes from amounts, yield the condition that their currencies differ."""
    if not isinstance(select := scope.expression, exp.Select):
        return
    sums = [node for value in select.selects for node in value.find_all(exp.Add, exp.Sub)]
    sums = [node for node in sums if node.parent_select is select and not is_aggregated(node)]
    for node in [*filter(is_aggregate, scope.walk()), *sums]:
        if (currency := lineage.currency(node)) and (MIXED in currency.find_all(exp.Literal)):
            yield currency.eq(MIXED.copy())


def _probe(select: exp.Expr, tests: list[exp.Expr], lineage: Lineage) -> exp.Select:
    """Return a query that gives a row if any test holds for a row of `select`, even one that a LIMIT would cut off."""
    having = [
        condition
        for condition in conjuncts(select.args.get("having"))
        if not any(is_aggregate(node) and lineage.currency(with_clauses(node)) for node in condition.walk())
    ]
    inner = select.copy()
    for clause in "order", "limit", "offset", "distinct", "qualify":
        inner.set(clause, None)
    inner.set("having", exp.Having(this=exp.and_(*having)) if having else None)
    inner.append("expressions", exp.case().when(exp.or_(*dict.fromkeys(tests)), "1").as_("_is_mixed"))
    return _any_row(exp.Subquery(this=inner)).where("_is_mixed = 1")


def _standing_alone(probe: exp.Select, scope: Scope) -> exp.Select:
    """Make a subquery's probe runnable by itself, by adding the WITH clauses and outer rows that it depends on."""
    node, outside = scope.expression, {column.table for column in scope.external_columns}
    while parent := node.parent:
        if isinstance(parent, exp.Select) and outside & _aliases(parent):
            others = [one for one in conjuncts(parent.args.get("where")) if not _contains(one, scope.expression)]
            rows = exp.select("1 AS found").where(*others, exp.Exists(this=probe))
            rows.set("from_", parent.args["from_"].copy())
            rows.set("joins", [join.copy() for join in parent.args.get("joins") or ()])
            probe = rows
        is_in_with = isinstance(parent, exp.With)
        clause = parent if is_in_with else parent.args.get("with_")
        if clause and clause is not node and (ctes := clause.expressions[: node.index if is_in_with else None]):
            probe = _any_row(probe.subquery()) if probe.ctes else probe
            probe.set(
                "with_", exp.With(expressions=[cte.copy() for cte in ctes], recursive=clause.args.get("recursive"))
            )
        node = parent
    return probe.limit(1)


def _any_row(rows: exp.Subquery) -> exp.Select:
    rows.set("alias", exp.TableAlias(this=exp.to_identifier("_rows")))
    return exp.select("1 AS found").from_(rows)


def _aliases(select: exp.Select) -> set[str]:
    clauses = filter(None, [select.args.get("from_"), *(select.args.get("joins") or ())])
    return {clause.this.alias_or_name for clause in clauses}


def _contains(condition: exp.Expr, part: exp.Expr) -> bool:
    return any(node is part for node in condition.walk())


def _is_kept_apart(query: exp.Expr, currency: Column) -> bool:
    """Return whether the query's text groups or pivots by the currency, or compares it with one value."""
    for node in query.find_all(exp.Column):
        if node.name.lower() != currency.name.lower():
            continue
        item = node.parent if isinstance(node.parent, exp.Alias) else node
        if isinstance(item.parent, exp.Select) and (group := item.parent.args.get("group")):
            keys = {key.name.lower() for key in group.expressions}
            if group.args.get("all") or keys & {str((item.index or 0) + 1), item.alias_or_name.lower()}:
                return True
        is_one = isinstance(node.parent, exp.EQ) or (
            isinstance(node.parent, exp.In)
            and (isinstance(node.parent.parent, exp.Pivot) or not node.parent.expressions[1:])
        )
        if is_one and not isinstance(node.find_ancestor(exp.Or, exp.Not, exp.Select), exp.Or | exp.Not):
            return True
        if isinstance(node.parent, exp.Group | exp.Case | exp.Pivot) or node.arg_key == "partition_by":
            return True
    return any(
        name.name.lower() == currency.name.lower()
        for join in query.find_all(exp.Join)
        for name in join.args.get("using") or ()
    )
