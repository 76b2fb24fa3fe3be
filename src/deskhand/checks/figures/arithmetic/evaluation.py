"""Work out the value of a parsed sum, and tell which of its operands need no source."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import permutations

from deskhand.checks.figures.arithmetic.parsing import Node, Operation, Sum, as_text, evaluate, parts
from deskhand.checks.figures.matching import within
from deskhand.core.text.figures import Figure
from deskhand.core.text.figures.figure import Range
from deskhand.core.text.figures.units import MEASURE_OF, SIZES

CONSTANTS = {1, 2, 3, 4, 7, 12, 24, 30, 52, 60, 100, 360, 365, 1000, 10**4, 10**6, 10**8, 10**9}
"""The factors and divisors that need no source: small whole numbers, calendar units, 100 for percent, and scales."""
SLIP = 5e-4
"""The relative error that is allowed in a long division or a power, since models often get the fourth digit wrong."""


def constants(sum: Sum, result: Figure | None) -> Iterator[Figure]:
    """Yield the operands that need no source.

    They are a factor or divisor that is in CONSTANTS or converts into the result's unit, the number of terms in an
    average, and the 1 or 100% beside a rate, as in `(1 + 5%)`.
    """
    for node in sum.operations:
        for operand, other in ((node.left, node.right), (node.right, node.left)):
            if not isinstance(operand, Figure):
                continue
            if node.operator in "+-":
                is_constant = operand.value == (100 if operand.is_percent else 1) and _is_rate(other)
            else:
                counted = node.operator == "/" and operand is node.right and operand.value == _terms(other)
                is_constant = counted or (operand.value in CONSTANTS and not operand.is_percent)
                is_constant |= (operand.value == 100 and node.operator == "×") or _converts(operand, result)
            if is_constant and not operand.is_money:
                yield operand


class SumValues:
    """The values that a sum and each of its parts can have, under every reading of its operands' scales and signs."""

    def __init__(self, sum: Sum, is_rounded: Callable[[Figure], bool], scales: Collection[int]) -> None:
        powers = {0, *scales, *(operand.power for operand in sum.operands)}
        self._tree = sum.tree
        self._values: list[tuple[Range, Operation]] = []
        for node in sum.operations:
            for scaled, signed in _ways(sum):
                with suppress(ArithmeticError):
                    low, high = sorted(map(abs, evaluate(node, partial(_value, is_rounded, scaled, signed))))
                    if any(map(_is_hard, parts(node))):
                        low, high = low * (1 - SLIP), high * (1 + SLIP)
                    sizes = {10.0**power for power in ([0] if scaled and len(powers) == 1 else powers)}
                    self._values += [((low * size, high * size), node) for size in sizes if size == 1 or not scaled]

    def __bool__(self) -> bool:
        """Return whether the sum has any value. One that divides by zero has none."""
        return bool(self._values)

    def giving(self, figure: Figure, *, whole: bool = False) -> str:
        """Return the text of the sum, or of the part of it, that comes to this figure, or "" if none does.

        With `whole`, only the whole sum is tried. Adding amounts of money never gives a percentage.
        """
        if not (figure.is_quantity or figure.kind == "year"):
            return ""
        low, high = figure.range(rounded=True)
        ranges = [(low, high), *([(low / 100, high / 100)] if figure.is_percent else [])]
        if figure.other and figure.other > figure.exact:  # 1.250 may also mean 1250.
            ranges.append(replace(figure, exact=figure.other).range())
        for (least, most), node in self._values:
            fits = (node is self._tree or not whole) and any(low <= most and least <= high for low, high in ranges)
            if fits and not (figure.is_percent and _is_money(node)):
                return as_text(node)
        return ""


def _ways(sum: Sum) -> list[tuple[bool, bool]]:
    """Return the (scaled, signed) readings to try.

    "5 million / 20" may mean 20 million, so scales may be ignored. Brackets and hyphens may or may not mean a minus.
    """
    scales = [True, False] if any(operand.power for operand in sum.operands) else [False]
    signs = [False, True] if any(operand.sign in ("brackets", "-") for operand in sum.operands) else [False]
    return [(scaled, signed) for scaled in scales for signed in signs]


def _value(is_rounded: Callable[[Figure], bool], scaled: bool, signed: bool, figure: Figure) -> Range:
    low, high = figure.range(rounded=True) if is_rounded(figure) else (figure.value, figure.value)
    size = (0.01 if figure.is_percent else 1) * (1 if scaled else 10.0**-figure.power)
    size *= -1 if signed and figure.sign in ("brackets", "-") else 1
    return low * size, high * size


def _terms(node: Node) -> int:
    """Return how many terms are added together in this node."""
    return _terms(node.left) + _terms(node.right) if isinstance(node, Operation) and node.operator == "+" else 1


def _is_rate(node: Node) -> bool:
    return node.operator in "/^" if isinstance(node, Operation) else node.is_percent or not node.value.is_integer()


def _is_hard(node: Node) -> bool:
    """Return whether the node is a power or a long division.

    Dividing by one significant digit, as in `/ 20`, is not.
    """
    if not isinstance(node, Operation):
        return False
    is_simple = isinstance(node.right, Figure) and node.right.precision == 1
    return node.operator == "^" or (node.operator == "/" and not is_simple)


def _is_money(node: Node) -> bool:
    if isinstance(node, Figure):
        return node.is_money
    return node.operator in "+-" and _is_money(node.left) and _is_money(node.right)


def _converts(factor: Figure, result: Figure | None) -> bool:
    """Return whether the factor converts to or from the result's unit, as 1.609 does for a result in kilometres."""
    units = result.units & MEASURE_OF.keys() if result and factor.precision > 1 else ()
    pairs = (pair for unit in units for pair in permutations(SIZES[MEASURE_OF[unit]].items(), 2) if unit in dict(pair))
    return any(within(one / other, [factor.range()]) for (_, one), (_, other) in pairs if other)
