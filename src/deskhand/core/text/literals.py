"""Find the numbers that a model typed into its SQL or Python as data. A result that repeats them confirms nothing."""

import ast
import re
from collections.abc import Iterator

from deskhand.core.evidence import Evidence
from deskhand.core.text.code import unfenced

COMMON = 100
"""Whole numbers below this occur in code by chance, so one of them alone does not show that a value was typed in."""


def typed_into(evidence: Evidence) -> set[float]:
    """Return the absolute values of the numbers that the model typed into its code as data.

    The 9.9 of `print(9.9)` or `SELECT 9.9` is data. A limit, a filter or a factor is not.
    """
    find = {"sql": _in_sql, "python": _in_python}.get(evidence.kind)
    texts = find(unfenced(evidence.request)) if find else ()
    numbers = (found for text in texts for found in re.findall(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?", text))
    return {float(number.replace(",", "")) for number in numbers} - {0}


def _in_sql(sql: str) -> Iterator[str]:
    import sqlglot
    from sqlglot import exp

    for dialect in "duckdb", "mysql", "tsql":  # These dialects differ in how names are quoted.
        try:
            trees = sqlglot.parse(sql, dialect)
        except (sqlglot.errors.SqlglotError, RecursionError):
            continue
        for literal in (literal for tree in trees if tree for literal in tree.find_all(exp.Literal)):
            node: exp.Expr = literal
            while isinstance(node.parent, exp.Alias | exp.Cast | exp.Neg | exp.Paren | exp.Case | exp.If | exp.Tuple):
                node = node.parent
            if node.arg_key == "expressions" and isinstance(node.parent, exp.Select | exp.Values):
                yield literal.name
        return


def _in_python(code: str) -> Iterator[str]:
    try:
        tree = ast.parse(code)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        yield code
        return
    for node in ast.walk(tree):
        match node:
            case ast.List(elts=items) | ast.Tuple(elts=items) | ast.Dict(values=items):
                yield from _constants(items)
            case ast.JoinedStr(values=items) if any(isinstance(item, ast.FormattedValue) for item in items):
                yield from _constants(items)
            case ast.Assign(value=item) | ast.Expr(value=item) | ast.FormattedValue(value=item):
                yield from _constants([item])
            case ast.Call(func=ast.Name(id="print"), args=items):
                yield from _constants(items)
            case ast.Call(func=ast.Name(id="dict"), keywords=keywords):
                yield from _constants([keyword.value for keyword in keywords])


def _constants(items: list[ast.expr]) -> Iterator[str]:
    for item in items:
        node = item.operand if isinstance(item, ast.UnaryOp) else item
        if isinstance(node, ast.Constant) and not re.match(r"\s*(?:select|with)\b", str(node.value), re.IGNORECASE):
            yield str(node.value)
