"""Amounts in different currencies are not added up."""

import re
from collections.abc import Collection, Iterator

from sqlglot import exp

from deskhand.tools.base import ToolError
from deskhand.tools.sql.catalog import Column, Table

_CURRENCY_COLUMN = re.compile(r"(?:^|[\W_])(?:currency|ccy|tiền tệ|loại tiền|tien_?te)(?:[\W_]?code)?$|币种|幣別|货币$")


def vet_currencies(query: exp.Expr, table: Table, used: Collection[str]) -> Iterator[str]:
    """Warnings for a query that uses these columns, by their lower-case names. Or a `ToolError`."""
    sums = [node for node in query.find_all(exp.AggFunc) if not isinstance(node, exp.Count)]
    columns = {column.name: column for column in table.columns}
    for column in table.columns:
        if column.currency and column.name.lower() in used:
            currency = columns.get(column.currency)
            if currency and _is_kept_apart(query, currency):
                continue
            fix = f"Group by {currency.sql}, or filter it to one value." if currency else ""
            warning = f"{column.sql} is in several currencies, which cannot be added up or compared. {fix}"
            if any(_may_read(node, column, columns) for node in sums):
                raise ToolError(warning)
            yield warning
        # Which amounts such a column is about is not known, and some may be converted already.
        is_named = _CURRENCY_COLUMN.search(column.name.lower()) and not column.made_from
        if is_named and sums and len(column.values) > 1 and not _is_kept_apart(query, column):
            yield f"{table.sql}.{column.sql} has several currencies. Amounts in them must not be added up: group by it."


def _may_read(call: exp.Expr, amount: Column, columns: Collection[str]) -> bool:
    """Unless it names only the table's other columns. An alias may stand for the amount."""
    others = {name.lower() for name in columns} - {amount.name.lower()}
    others -= {alias.alias.lower() for alias in call.root().find_all(exp.Alias) if not alias.this.find(exp.AggFunc)}
    named = {node.name.lower() for node in call.find_all(exp.Column)}
    return not named or not named <= others


def _is_kept_apart(query: exp.Expr, currency: Column) -> bool:
    """Whether the query groups by the currency, or compares it with one value, as a filter or a join to rates does."""
    for node in query.find_all(exp.Column):
        if node.name.lower() != currency.name.lower():
            continue
        item = node.parent if isinstance(node.parent, exp.Alias) else node
        if isinstance(item.parent, exp.Select) and (group := item.parent.args.get("group")):
            keys = {key.name.lower() for key in group.expressions}
            if group.args.get("all") or keys & {str((item.index or 0) + 1), item.alias_or_name.lower()}:
                return True
        is_one = isinstance(node.parent, exp.EQ) or (
            isinstance(node.parent, exp.In) and not node.parent.expressions[1:]
        )
        if is_one and not isinstance(node.find_ancestor(exp.Or, exp.Not, exp.Select), exp.Or | exp.Not):
            return True
        if isinstance(node.parent, exp.Group | exp.Case) or node.arg_key == "partition_by":
            return True
    return any(
        name.name.lower() == currency.name.lower()
        for join in query.find_all(exp.Join)
        for name in join.args.get("using") or ()
    )
