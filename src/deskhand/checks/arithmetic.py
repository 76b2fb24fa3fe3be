"""Recompute the sums that a validator states, so that a derived figure is never taken on trust."""

import ast
import operator
from collections.abc import Callable, Iterable
from decimal import Decimal

from deskhand.text.figures import Figure

CONVERSIONS = {2, 4, 7, 12, 24, 30, 52, 60, 100, 360, 365, 1000, 10**4, 10**6, 10**8, 10**9}
"""Known without a source, to multiply or divide by: percent, calendar units and magnitudes."""

_OPERATORS: dict[type[ast.operator], Callable[[Decimal, Decimal], Decimal]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def derive(calculations: Iterable[str], known: set[Decimal]) -> set[Decimal]:
    """The results of the calculations whose operands are known, or earlier results. Stated results are ignored."""
    results: set[Decimal] = set()
    for calculation in list(calculations)[:20]:
        spelled = calculation[:300].translate(str.maketrans({"×": "*", "÷": "/", "^": "**", "%": "/100", ",": None}))
        for side in spelled.split("="):
            try:
                tree = ast.parse(side.strip(), mode="eval").body
                if isinstance(tree, ast.BinOp):
                    results.add(abs(_evaluate(tree, known | results)))
            except (SyntaxError, ValueError, KeyError, ArithmeticError):
                continue
    return results


def _evaluate(node: ast.expr, known: set[Decimal], *, converting: bool = False) -> Decimal:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            value = Decimal(str(number))
            sourced = Figure("", frozenset({value})).among(known)
            if sourced or value == 1 or (converting and value in CONVERSIONS):
                return value
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            return -_evaluate(operand, known)
        case ast.BinOp(left=left, op=op, right=right):
            scaling = not isinstance(op, ast.Add | ast.Sub)
            try:  # One side may be a conversion, but not both.
                operands = _evaluate(left, known), _evaluate(right, known, converting=scaling)
            except ValueError:
                if not (isinstance(op, ast.Mult) and isinstance(left, ast.Constant)):
                    raise
                operands = _evaluate(left, known, converting=True), _evaluate(right, known)
            return _OPERATORS[type(op)](*operands)
    raise ValueError("not arithmetic on known figures")
