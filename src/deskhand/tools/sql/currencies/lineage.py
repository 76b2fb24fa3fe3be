"""Follow each amount through a query, and write the SQL for the currency of whatever is computed from it."""

from collections.abc import Iterator, Sequence
from itertools import count

from sqlglot import exp
from sqlglot.optimizer.scope import Scope, traverse_scope

from deskhand.tools.sql.catalog import Column
from deskhand.tools.sql.currencies.columns import MoneyTable, has_several_signs, is_plainly_money, names_exchange_rate

MIXED = exp.Literal.string("*")
"""The currency of a value that was computed from amounts in different ones."""

_PICKING = (
    *(exp.AnyValue, exp.First, exp.Last, exp.ArgMax, exp.ArgMin),
    *(exp.FirstValue, exp.LastValue, exp.NthValue, exp.Lag, exp.Lead),
)
"""Aggregates that return one row's value unchanged."""
_NO_AMOUNT = (
    exp.Count,
    exp.CountIf,
    exp.ApproxDistinct,
    exp.GroupConcat,
    exp.Corr,
    exp.Predicate,
    exp.Connector,
    exp.Sign,
)
_OTHER_AGGREGATES = {"total", "fsum", "kahan_sum", "sumkahan", "mean", "favg", "wavg", "weighted_avg", "geomean", "mad"}
"""Aggregate functions that sqlglot does not recognize."""
_CLAUSES = (exp.Filter, exp.Window, exp.WithinGroup, exp.IgnoreNulls, exp.RespectNulls)
"""The clauses that may follow a call of an aggregate."""


class Untraceable(Exception):
    """The query has a form, such as PIVOT, through which amounts cannot be followed."""


def is_aggregate(node: exp.Expr) -> bool:
    if isinstance(node, exp.Max | exp.Min) and node.expressions:  # SQLite's max(a, b) stays within one row.
        return False
    return isinstance(node, exp.AggFunc) or (isinstance(node, exp.Anonymous) and node.name.lower() in _OTHER_AGGREGATES)


def with_clauses(call: exp.Expr) -> exp.Expr:
    """Return the node that holds an aggregate together with its clauses, such as FILTER and OVER."""
    while isinstance(call.parent, _CLAUSES) and call.arg_key == "this":
        call = call.parent
    return call


def is_aggregated(node: exp.Expr) -> bool:
    """Return whether the node is inside an aggregate of its own SELECT. A window function does not count."""
    while node.parent and not isinstance(node := node.parent, exp.Select):
        if _folds_rows(node) or isinstance(node, exp.WithinGroup):
            return True
    return False


def _folds_rows(node: exp.Expr) -> bool:
    return is_aggregate(node) and not isinstance(with_clauses(node), exp.Window)


class Lineage:
    """Traces currencies through a query whose columns have been qualified.

    It changes the query: subqueries gain columns that pass their currencies outward.
    """

    def __init__(self, query: exp.Expr, money_tables: Sequence[MoneyTable]) -> None:
        self.scopes = traverse_scope(query)
        self._scope_of = {id(scope.expression): scope for scope in self.scopes}
        self._money_tables = {money.table.name.lower(): money for money in money_tables}
        self._names = (f"_currency{number}" for number in count())
        self._passed: dict[tuple[int, str], str | None] = {}

    def currency(self, node: exp.Expr) -> exp.Expr | None:
        """Return the SQL for an expression's currency, or None if it is not an amount or has been converted."""
        if isinstance(node, _NO_AMOUNT):
            return None
        if isinstance(node, exp.Column):
            return self._of_column(node)
        if isinstance(node, _CLAUSES):
            return self.currency(node.this)
        if is_aggregate(node):
            return self._of_aggregate(node)
        if isinstance(node, exp.Query):
            return self._of_subquery(node)
        if isinstance(node, exp.Case | exp.If | exp.Coalesce):
            return self._of_choice(node)
        if isinstance(node, exp.Mul | exp.Div | exp.IntDiv):
            return self._of_product(node)
        if isinstance(node, exp.Add | exp.Sub):
            return self._of_sum(node)
        return next(filter(None, map(self.currency, node.iter_expressions())), None)

    def _of_column(self, node: exp.Column) -> exp.Expr | None:
        scope, source = self._source(node)
        found: exp.Expr | None
        if isinstance(source, Scope):
            name = self._pass_on(source.expression, node.name)
            found = exp.column(name, node.table, quoted=True) if name else None
        else:
            found = self._of_stored(node, scope)
        select = scope.expression
        is_grouped = select.args.get("group") or any(map(_folds_rows, scope.walk()))
        is_key = found and is_grouped and node.parent_select is select and not is_aggregated(node)
        return exp.Min(this=found) if is_key else found

    def _of_stored(self, node: exp.Column, scope: Scope) -> exp.Expr | None:
        if not (stored := self._stored(node)):
            return None
        money, column = stored
        if (found := money.currency_of(column, node.table)) or money.currencies or not is_plainly_money(column):
            return found
        joined = ((alias, self._money_table(source)) for alias, (_, source) in scope.selected_sources.items())
        return next(filter(None, (other.currency_of_row(alias) for alias, other in joined if other)), None)

    def _of_aggregate(self, call: exp.Expr) -> exp.Expr | None:
        whole = with_clauses(call)
        value = call.expressions[0] if isinstance(call, exp.Anonymous) else call.this
        if isinstance(call.parent, exp.WithinGroup) and not isinstance(call, exp.GroupConcat):
            value = call.parent.expression.expressions[0]
        while isinstance(value, exp.Order | exp.Ordered | exp.Distinct):
            value = value.this or value.expressions[0]
        if not isinstance(value, exp.Expr) or not (currency := self.currency(value)):
            return None
        if isinstance(call, _PICKING):
            picked = call.copy()
            picked.set("this", currency)
            picked.set("default", None)
            return _in_place_of(call, whole, picked)
        counted = exp.case().when(value.is_(exp.null()).not_(), currency)
        least, most = (_in_place_of(call, whole, kind(this=counted.copy())) for kind in (exp.Min, exp.Max))
        return least if currency.is_string else _common(least, most)

    def _of_subquery(self, node: exp.Query) -> exp.Expr | None:
        query = node.unnest()
        if not isinstance(query, exp.Query) or not (name := self._pass_on(query, query.named_selects[0])):
            return None
        currency = exp.select(exp.column(name, quoted=True)).from_(query.subquery("_value")).limit(1).subquery()
        for select in _selects(query):  # A scalar subquery may have only one column, so remove the added one.
            select.selects[-1].pop()
        del self._passed[id(query), query.named_selects[0]]
        return currency

    def _of_choice(self, node: exp.Expr) -> exp.Expr | None:
        branches: list[tuple[exp.Expr, exp.Expr]]
        if isinstance(node, exp.Coalesce):
            branches = [(value.is_(exp.null()).not_(), value) for value in (node.this, *node.expressions)]
        else:
            branches = [(branch.this, branch.args["true"]) for branch in node.args.get("ifs") or [node]]
        otherwise = node.args.get("default") or node.args.get("false") or exp.null()
        *found, last = map(self.currency, (*(value for _, value in branches), otherwise))
        if not (any(found) or last):
            return None
        case = exp.case(node.this.copy() if isinstance(node, exp.Case) and node.this else None)
        for (condition, _), currency in zip(branches, found, strict=True):
            case = case.when(condition.copy(), currency or _no_currency())
        return case.else_(last or _no_currency())

    def _of_product(self, node: exp.Binary) -> exp.Expr | None:
        left, right = self.currency(node.left), self.currency(node.right)
        for currency, amount, factor in (left, node.left, node.right), (right, node.right, node.left):
            if currency and (
                self._is_rate(factor, amount) or (_is_constant(factor) and self._is_of_one(node, currency))
            ):
                return None
        return (left or right) if isinstance(node, exp.Mul) else None if right else left

    def _of_sum(self, node: exp.Binary) -> exp.Expr | None:
        left, right = self.currency(node.left), self.currency(node.right)
        if not (left and right) or left == right:
            return left or right
        factors = (side for product in node.find_all(exp.Mul, exp.Div) for side in (product.left, product.right))
        # A constant factor is taken for an exchange rate, as in usd * 25000 + vnd.
        return None if any(map(_is_constant, factors)) else _common(left, right)

    def _is_rate(self, factor: exp.Expr, amount: exp.Expr) -> bool:
        """Return whether `factor` is an exchange rate.

        It is one if it is named like one, is chosen by the currency, or comes from a table that is joined on the
        currency.
        """
        if any(names_exchange_rate(one.name) or self._is_currency(one) for one in self._origins(factor)):
            return True
        others = {one.table for one in factor.find_all(exp.Column)} - {one.table for one in amount.find_all(exp.Column)}
        return any(
            any(one.table in others for one in test.find_all(exp.Column)) and self._tests_currency(test)
            for test in (factor.parent_select or factor).find_all(exp.EQ)
        )

    def _is_of_one(self, node: exp.Expr, currency: exp.Expr) -> bool:
        """Return whether the query has fixed the currency at this node.

        Only then can a constant be an exchange rate.
        """
        around = node.find_ancestor(exp.Case, exp.If, exp.Select)
        if isinstance(around, exp.If) and isinstance(around.parent, exp.Case):
            around = around.parent
        if around and not isinstance(around, exp.Select) and self._tests_currency(around):
            return True
        where = (node.parent_select or node).args.get("where")
        tests = (test for test in conjuncts(where) if isinstance(test, exp.EQ) and test.find(exp.Literal))
        return currency.is_string or any(map(self._tests_currency, tests))

    def _tests_currency(self, node: exp.Expr) -> bool:
        return any(map(self._is_currency, self._origins(node)))

    def _is_currency(self, node: exp.Column) -> bool:
        if not (stored := self._stored(node)):
            return False
        is_tested = isinstance(node.parent, exp.Predicate | exp.Left | exp.Right | exp.Substring | exp.StrPosition)
        money, column = stored
        return column in money.currencies or (is_tested and has_several_signs(column))

    def _origins(self, node: exp.Expr) -> Iterator[exp.Column]:
        """Yield the columns that an expression reads, and the columns that those are computed from."""
        for column in node.find_all(exp.Column):
            yield column
            if isinstance(source := self._source(column)[1], Scope):
                for _, value in _definitions(source.expression, column.name):
                    yield from self._origins(value) if value else ()

    def _pass_on(self, query: exp.Expr, name: str) -> str | None:
        """Add the currency of one of a subquery's columns to its result, and return the new column's name."""
        if (key := (id(query), name)) not in self._passed:
            found = [(select, value and self.currency(value)) for select, value in _definitions(query, name)]
            added = self._passed[key] = next(self._names) if any(one for _, one in found) else None
            for select, currency in found if added else ():
                select.append("expressions", exp.alias_(currency or _no_currency(), added, quoted=True))
        return self._passed[key]

    def _source(self, node: exp.Column) -> tuple[Scope, exp.Expr | Scope | None]:
        """Return the scope that has the column's table, and that table or subquery."""
        if not (own := self._scope_of.get(id(node.find_ancestor(exp.Select, exp.SetOperation)))):
            raise Untraceable
        scope: Scope | None = own
        while scope and node.table not in scope.selected_sources:
            scope = scope.parent
        return (scope, scope.selected_sources[node.table][1]) if scope else (own, None)

    def _stored(self, node: exp.Column) -> tuple[MoneyTable, Column] | None:
        """Return the stored column that a node names. Raise `Untraceable` if its table could not be determined."""
        source = self._source(node)[1]
        for money in self._money_tables.values() if source is None else filter(None, [self._money_table(source)]):
            for column in money.table.columns:
                if column.name.lower() == node.name.lower():
                    if source is None:
                        raise Untraceable
                    return money, column
        return None

    def _money_table(self, source: exp.Expr | Scope) -> MoneyTable | None:
        if not isinstance(source, exp.Table):
            return None
        return self._money_tables.get(f"{source.db}.{source.name}".lower()) or self._money_tables.get(
            source.name.lower()
        )


def conjuncts(clause: exp.Expr | None) -> list[exp.Expr]:
    """Return the conditions that a WHERE or HAVING joins with AND."""
    if not clause:
        return []
    condition = clause.this.unnest()
    return list(condition.flatten()) if isinstance(condition, exp.And) else [condition]


def _definitions(query: exp.Expr, name: str) -> list[tuple[exp.Select, exp.Expr | None]]:
    """Return each SELECT of a query or a UNION, with its expression for the column `name`."""
    selects = list(_selects(query))
    is_by_name = any(union.args.get("by_name") for union in query.find_all(exp.SetOperation))
    names = [select.named_selects if is_by_name else selects[0].named_selects for select in selects]
    if any(select.is_star for select in selects):
        raise Untraceable
    return [
        (select, select.selects[own.index(name)] if name in own else None)
        for select, own in zip(selects, names, strict=True)
    ]


def _selects(query: exp.Expr) -> Iterator[exp.Select]:
    if isinstance(query, exp.Select):
        yield query
    elif isinstance(query, exp.SetOperation):
        yield from (*_selects(query.left), *_selects(query.right))
    elif isinstance(query, exp.Subquery | exp.Lateral):
        yield from _selects(query.this)


def _in_place_of(call: exp.Expr, whole: exp.Expr, other: exp.Expr) -> exp.Expr:
    """Return the aggregate `other`, wrapped in the FILTER and OVER clauses of `call`."""
    while call is not whole and call.parent:
        call = call.parent
        if isinstance(call, exp.Filter | exp.Window) or isinstance(other, _PICKING):
            (clause := call.copy()).set("this", other)
            other = clause
    return other


def _common(one: exp.Expr, other: exp.Expr) -> exp.Expr:
    return exp.case().when(one.neq(other), MIXED.copy()).else_(exp.func("coalesce", one, other))


def _no_currency() -> exp.Expr:
    return exp.cast(exp.null(), "text")


def _is_constant(node: exp.Expr) -> bool:
    numbers = [float(one.this) for one in node.find_all(exp.Literal) if one.is_number]
    return not node.find(exp.Column, exp.Star) and any(number != 1 for number in numbers)
