"""Parse the arithmetic in a text, in plain signs, words or LaTeX, into trees. A "sum" is any such expression."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product, takewhile
from operator import add, mul, sub, truediv

from deskhand.core.text.figures import Figure, shown
from deskhand.core.text.figures.figure import Range

_GAP_TOKEN = re.compile(r"\n\s*(?=[-+=≈×/*])|(\\[dt]?frac|(?:multiplied|divided) by|nhân với|chia cho|[^\W_]+|[^ \t])")
"""Matches a token between figures. A line break before an operator is dropped, since that line continues the sum."""
_ITEM_AFTER_A_RESULT = re.compile(r"[=≈][^=≈\n]{1,200}\n\s{0,20}[-*+] ")
"""Matches a list's bullet on the line after an equals sign, where `-`, `*` or `+` is not an operator."""
_PERIOD = re.compile(r"^ ?/ ?[^\W\d]+")  # The "/month" of $5/month is not a division.
_SPELLINGS = {"−": "-", "–": "-", "*": "×", "x": "×", "÷": "/", "≈": "=", "[": "(", "{": "(", "]": ")", "}": ")"}
_SPELLINGS |= dict.fromkeys(("plus", "cộng", "加", "加上"), "+") | dict.fromkeys(("minus", "trừ", "减", "减去"), "-")
_SPELLINGS |= dict.fromkeys(("times", "multiplied by", "nhân", "nhân với", "乘", "乘以"), "×")
_SPELLINGS |= dict.fromkeys(("divided by", "chia", "chia cho", "除以"), "/") | dict.fromkeys(("equals", "等于"), "=")
_REMARK = re.compile(r"\((?:[^\W\d]{2}|[^\W\d]+ )[^()\n=+×*/]{0,60}\)")
_APPLY: dict[str, Callable[[float, float], float]] = {"+": add, "-": sub, "×": mul, "/": truediv, "^": pow}
_OPERATORS = tuple(_APPLY)
_DEEPEST, _LONGEST = 12, 80

Token = str | Figure


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Node"
    right: "Node"


Node = Figure | Operation


@dataclass(frozen=True)
class Sum:
    """One arithmetic expression, such as `(4,835 + 1,020) / 6,369`."""

    tree: Operation
    result: Figure | None
    """The figure after the equals sign, if the expression is known to be complete and that figure is its whole result.
    """

    @cached_property
    def operands(self) -> list[Figure]:
        return [node for node in parts(self.tree) if isinstance(node, Figure)]

    @property
    def operations(self) -> list[Operation]:
        return [node for node in parts(self.tree) if isinstance(node, Operation)]

    def with_operands(self, new: Callable[[Figure], Figure]) -> "Sum":
        """Return a copy in which each operand is replaced by `new(operand)`."""

        def changed(node: Operation) -> Operation:
            left, right = (new(one) if isinstance(one, Figure) else changed(one) for one in (node.left, node.right))
            return Operation(node.operator, left, right)

        return Sum(changed(self.tree), self.result)


def parts(node: Node) -> Iterator[Node]:
    """Yield the node and every node below it."""
    yield node
    if isinstance(node, Operation):
        yield from parts(node.left)
        yield from parts(node.right)


def as_text(node: Node, outer: str = "") -> str:
    """Return the expression as text. `outer` is its parent's operator, followed by a space for a right operand."""
    if isinstance(node, Figure):
        return shown(node)
    text = f"{as_text(node.left, node.operator)} {node.operator} {as_text(node.right, f'{node.operator} ')}"
    plain = not outer or (outer.strip() in "+-" and node.operator in "×/") or outer == node.operator == "×"
    return text if plain or (outer in "+-" and node.operator in "+-") else f"({text})"


def evaluate(node: Node, value_of: Callable[[Figure], Range]) -> Range:
    """Return the least and the most that the expression can come to. Raise `ArithmeticError` if it has no value."""
    if isinstance(node, Figure):
        return value_of(node)
    pairs = list(product(evaluate(node.left, value_of), evaluate(node.right, value_of)))
    if node.operator == "^" and any(base <= 0 for base, _ in pairs):
        raise ArithmeticError
    corners = [_APPLY[node.operator](left, right) for left, right in pairs]
    return min(corners), max(corners)


def sums_in(text: str, figures: Sequence[Figure]) -> list[Sum]:
    """Return the arithmetic expressions in a text, whose `figures` have already been read."""
    tokens, found, at = list(_tokens(text, figures)), [], 0
    while at < len(tokens):
        if isinstance(token := tokens[at], str) and token != "(" and not token.endswith("frac"):
            at += 1
            continue
        parser = _Parser(tokens, at)
        if isinstance(tree := parser.sum(0), Operation):
            found.append(Sum(tree, _result(tokens, at, parser.at)))
        at = parser.at if tree else at + 1
    return found


def _result(tokens: list[Token], start: int, end: int) -> Figure | None:
    """Return the figure that the sum in `tokens[start:end]` is said to equal, if any.

    There is none for the `5 + 3` of "Revenue - 5 + 3 = 9", which is only part of a sum, or for a sum that is followed
    by "= 8 / 2", which is a further step.
    """
    before = [token for token in tokens[max(0, start - 2) : start] if token != "("][-1:]
    # The hyphen is a list's bullet.
    if before == ["-"] and tokens[max(0, start - 2) : start - 1] in ([], [":"], ["."], ["\n"]):
        before = []
    label = _label(tokens, start)
    if tokens[end : end + 1] == ["\n"] and label and _spelled(tokens[end + 1 : end + 1 + len(label)]) == label:
        end += 1 + len(label)  # The result may be on the next line: "Ratio = 9 / 6", then "Ratio = 1.5".
    equals, result, following = (*tokens[end : end + 3], "", "", "")[:3]
    is_whole = not any(token in (*_OPERATORS, "of", "by", ")") or isinstance(token, Figure) for token in before)
    is_last = following not in (*_OPERATORS, "(") and not isinstance(following, Figure)
    return result if equals == "=" and isinstance(result, Figure) and is_whole and is_last else None


def _label(tokens: list[Token], start: int) -> list[str]:
    """Return the tokens before the first equals sign on this token's line, such as the "Ratio" of "Ratio = 9 / 6"."""
    line = list(takewhile(lambda token: token != "\n", reversed(tokens[max(0, start - _LONGEST) : start])))[::-1]
    return _spelled(line[: line.index("=")]) if "=" in line else []


def _spelled(tokens: list[Token]) -> list[str]:
    return [token.text if isinstance(token, Figure) else token for token in tokens]


def _tokens(text: str, figures: Sequence[Figure]) -> Iterator[Token]:
    """Yield the text's figures, operators and words. Remarks in brackets, as in "5 (cash) + 3 (bonds)", are dropped."""
    text, reached = _REMARK.sub(lambda remark: "\0" * len(remark[0]), text), 0
    text = _ITEM_AFTER_A_RESULT.sub(lambda found: f"{found[0][:-2]}• ", text)
    last: Figure | None = None
    for figure in [*(figure for figure in figures if text[figure.start] != "\0"), None]:
        gap = text[reached : figure.start if figure else None].replace("\0", " ")
        is_a_share = (
            figure and last and gap.strip() in (("of", "của") if last.is_percent else ("的",) * figure.is_percent)
        )
        yield from ["×"] if is_a_share else ["to"] if last and gap in ("-", "–") else _between(gap)  # 3-5 is a range.
        if not figure:
            return
        if figure.sign == "-" and reached and not gap.strip():
            yield "-"
        is_number = (figure.is_quantity or figure.kind == "year") and (figure.units or not figure.in_words)
        yield figure if is_number else "name"
        reached, last = figure.end, figure


def _between(gap: str) -> list[str]:
    """Return the tokens between two figures. Only the ends of a long gap are read, since the rest is in no sum."""
    gap = _PERIOD.sub("", gap if len(gap) < 80 else f"{gap[:40]} … {gap[-40:]}")
    return [_SPELLINGS.get(token, token) for token in _GAP_TOKEN.findall(gap) if token]


class _Parser:
    """Parses the longest expression that starts at a token. Afterwards, `at` is the position where it ends."""

    def __init__(self, tokens: list[Token], at: int) -> None:
        self._tokens, self.at, self._last = tokens, at, min(len(tokens), at + _LONGEST)

    def sum(self, depth: int) -> Node | None:
        return self._chain("+-", lambda: self._chain("×/", lambda: self._chain("^", lambda: self._operand(depth))))

    def _chain(self, operators: str, operand: Callable[[], Node | None]) -> Node | None:
        node = operand()
        while node and (operator := self._peek()) in tuple(operators):
            self.at += 1
            if not (right := operand()):
                self.at -= 1
                break
            node = Operation(str(operator), node, right)
        return node

    def _operand(self, depth: int) -> Node | None:
        start, token, node = self.at, self._peek(), None
        self.at += 1
        if isinstance(token, Figure):
            return token
        if token == "(" and depth < _DEEPEST and (inner := self.sum(depth + 1)) and self._peek() == ")":
            self.at, node = self.at + 1, inner
        elif str(token).endswith("frac") and depth < _DEEPEST and (top := self._operand(depth + 1)):
            node = Operation("/", top, bottom) if (bottom := self._operand(depth + 1)) else None
        if not node:
            self.at = start
        return node

    def _peek(self) -> Token:
        return self._tokens[self.at] if self.at < self._last else ""
