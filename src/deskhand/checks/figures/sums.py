"""The arithmetic that a draft shows, in plain text or LaTeX, parsed and worked out again."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product, takewhile
from operator import add, mul, sub, truediv

from deskhand.core.text.figures import Figure, shown
from deskhand.core.text.figures.figure import Range

_GAP_TOKEN = re.compile(r"\n\s*(?=[-+=≈×/*])|(\\[dt]?frac|(?:multiplied|divided) by|nhân với|chia cho|[^\W_]+|[^ \t])")
"""A line that starts with an operator goes on from the one before."""
_ITEM_AFTER_A_RESULT = re.compile(r"[=≈][^=≈\n]{1,200}\n\s{0,20}[-*+] ")
"""After a line with an equals sign, such a sign is the bullet of a list."""
_PERIOD = re.compile(r"^ ?/ ?[^\W\d]+")  # The "/month" of $5/month is no division.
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
    """One piece of arithmetic."""

    tree: Operation
    result: Figure | None
    """The figure that it is said to equal, if nothing else could be part of it."""

    @cached_property
    def operands(self) -> list[Figure]:
        return [node for node in parts(self.tree) if isinstance(node, Figure)]

    def with_operands(self, new: Callable[[Figure], Figure]) -> "Sum":
        def changed(node: Operation) -> Operation:
            left, right = (new(one) if isinstance(one, Figure) else changed(one) for one in (node.left, node.right))
            return Operation(node.operator, left, right)

        return Sum(changed(self.tree), self.result)


def parts(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Operation):
        yield from parts(node.left)
        yield from parts(node.right)


def written(node: Node, outer: str = "") -> str:
    if isinstance(node, Figure):
        return shown(node)
    text = f"{written(node.left, node.operator)} {node.operator} {written(node.right, f'{node.operator} ')}"
    plain = not outer or (outer.strip() in "+-" and node.operator in "×/") or outer == node.operator == "×"
    return text if plain or (outer in "+-" and node.operator in "+-") else f"({text})"


def evaluate(node: Node, value_of: Callable[[Figure], Range]) -> Range:
    """The least and the most that it can come to. Raises `ArithmeticError`."""
    if isinstance(node, Figure):
        return value_of(node)
    pairs = list(product(evaluate(node.left, value_of), evaluate(node.right, value_of)))
    if node.operator == "^" and any(base <= 0 for base, _ in pairs):
        raise ArithmeticError
    corners = [_APPLY[node.operator](left, right) for left, right in pairs]
    return min(corners), max(corners)


def sums_in(text: str, figures: Sequence[Figure]) -> list[Sum]:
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
    """None after "Revenue - 5 + 3", which is not the whole sum, and before "= 8 / 2", which is not a result."""
    before = [token for token in tokens[max(0, start - 2) : start] if token != "("][-1:]
    if before == ["-"] and tokens[max(0, start - 2) : start - 1] in ([], [":"], ["."], ["\n"]):  # It is a bullet.
        before = []
    label = _label(tokens, start)
    if tokens[end : end + 1] == ["\n"] and label and _spelled(tokens[end + 1 : end + 1 + len(label)]) == label:
        end += 1 + len(label)  # "Ratio = 9 / 6", and on the next line "Ratio = 1.5".
    equals, result, following = (*tokens[end : end + 3], "", "", "")[:3]
    is_whole = not any(token in (*_OPERATORS, "of", "by", ")") or isinstance(token, Figure) for token in before)
    is_last = following not in (*_OPERATORS, "(") and not isinstance(following, Figure)
    return result if equals == "=" and isinstance(result, Figure) and is_whole and is_last else None


def _label(tokens: list[Token], start: int) -> list[str]:
    """What stands before the first equals sign of this token's line."""
    line = list(takewhile(lambda token: token != "\n", reversed(tokens[max(0, start - _LONGEST) : start])))[::-1]
    return _spelled(line[: line.index("=")]) if "=" in line else []


def _spelled(tokens: list[Token]) -> list[str]:
    return [token.text if isinstance(token, Figure) else token for token in tokens]


def _tokens(text: str, figures: Sequence[Figure]) -> Iterator[Token]:
    """Remarks in brackets, as in "5 (cash) + 3 (bonds)", are left out."""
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
    """Of a long stretch of words, only the ends can belong to a sum."""
    gap = _PERIOD.sub("", gap if len(gap) < 80 else f"{gap[:40]} … {gap[-40:]}")
    return [_SPELLINGS.get(token, token) for token in _GAP_TOKEN.findall(gap) if token]


class _Parser:
    """Takes the longest arithmetic that starts at a token. `at` is then where it ends."""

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
