"""The Markdown parser for answers. The console renders with it, and the check finds code, formulas and citations."""

import re
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline, backtick
from markdown_it.token import Token

from deskhand.core.text import spliced

SPAN = "\ufdd0"
"""A Unicode noncharacter that is put before each figure that the console will make into a button."""
MARKER = re.compile(r"(?!(?<=\w)\[0\])\[([0-9]{1,3})\](?!\(https?:)")
"""A citation marker, such as `[1]`. Evidence is numbered from 1, so `ports[0]` cites nothing, even outside code."""

_FORMULA = re.compile(
    rf"""\\\((?P<inline>.{{1,2000}}?)\\\) | \\\[(?P<block>(?![0-9]+\\\]).{{1,4000}}?)\\\]
      | \$\$(?P<dollars>.{{1,4000}}?)\$\$
      | (?<![A-Za-z0-9])\$(?P<dollar>(?!\s)(?:\\.|[^$\\\n]){{1,500}}(?<![\s(\[-]))\$(?![0-9{SPAN}])""",
    re.VERBOSE | re.DOTALL,
)
_IS_FORMULA = re.compile(r"[\\^_={]|^[A-Za-z]$")
"""What text between single dollar signs must hold to be a formula. Anything else is more likely two prices."""
_LINE_END = re.compile(r"\r\n?|\n")
_UNBROKEN = re.compile(r"[^\s|\\\ufffd]+|\\(?!\|)")
"""A run of characters that the parser copies from the text unchanged, so that it can be found there again."""

Kind = Literal["marker", "formula", "code", "block"]
"""The kinds of text that are not prose. `code` is inline between backticks, and `block` is a fenced code block."""
_KINDS: dict[str, Kind] = {"marker": "marker", "math": "formula", "code_inline": "code"}


class Stretch(NamedTuple):
    """A stretch of an answer that is not prose. It includes its brackets, dollar signs or backticks."""

    kind: Kind
    start: int
    end: int
    language: str = ""
    """The name that follows a block's opening fence."""


def new_parser() -> MarkdownIt:
    """Return a parser of GitHub's Markdown without HTML, with `math` and `marker` tokens added."""
    parser = MarkdownIt("gfm-like", {"html": False, "maxNesting": 20}).disable(["code", "lheading"])
    parser.validateLink = lambda url: bool(re.match("https?://|mailto:", url, re.IGNORECASE))  # type: ignore[method-assign]
    for rule in _formula, _marker:
        parser.inline.ruler.before("escape", rule.__name__, rule)
    parser.block.ruler.before("list", "formula", _formula_block, {"alt": ["paragraph"]})
    return parser


@lru_cache(maxsize=256)
def parts_of(text: str) -> tuple[Stretch, ...]:
    """Return the citation markers, formulas and code of a text, in order."""
    if not re.search(r"[\[`$\\]|~~~", text):
        return ()
    line_starts = [0, *(found.end() for found in _LINE_END.finditer(text)), len(text)]
    parts, reached = [], 0
    for token in _locator().parse(text):
        start, end = (line_starts[line] for line in token.map or (0, 0))
        if token.type == "fence" and _is_closed(token):
            opening = text.index(token.markup, start)
            parts.append(Stretch("block", opening, start + len(text[start:end].rstrip()), token.info.strip().lower()))
        elif token.type == "math":
            opening = text.index(token.meta["opening"], start)
            parts.append(Stretch("formula", opening, start + len(text[start:end].rstrip())))
        elif token.type == "inline":
            place, reached = _align(token.content, text, max(start, reached))
            parts += _inline_parts(token, place)
    return tuple(parts)


def blanked(text: str, kinds: Collection[Kind]) -> str:
    """Return the text with spaces in place of the parts of these kinds, so that the rest keeps its position."""
    return spliced(text, ((start, end, " " * (end - start)) for kind, start, end, _ in parts_of(text) if kind in kinds))


def without_blocks(text: str) -> str:
    return blanked(text, ["block"]) if "```" in text or "~~~" in text else text


def take(state: StateInline, silent: bool, end: int, kind: str, content: str, markup: str = "") -> bool:
    """Finish an inline rule that has matched: add its token, and move the parser on to `end`."""
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.markup, token.meta["span"] = content, markup, (state.pos, end)
    state.pos = end
    return True


@cache
def _locator() -> MarkdownIt:
    """Return the parser that `parts_of` uses. It records where code is, and skips the rules that only style text."""
    parser = new_parser().disable(["emphasis", "strikethrough", "linkify", "entity", "newline"])
    parser.inline.ruler.at("backticks", _code)
    return parser


def _is_closed(fence: Token) -> bool:
    """Return whether a code fence is closed. If an open one counted, it would hide the rest from the check."""
    first, end = fence.map or (0, 0)
    return end - first == len(fence.content.removesuffix("\n").split("\n") if fence.content else []) + 2


def _align(content: str, text: str, reached: int) -> tuple[Callable[[int], int], int]:
    """Return a function from positions in a paragraph's or cell's content to positions in the text, and where it ends.

    The parser gives only line numbers, and its content lacks indentation, bullets and the bars of a table.
    """
    runs, shifts = [], []
    for run in _UNBROKEN.finditer(content):
        at = text.index(run[0], reached)
        runs.append(run.start())
        shifts.append(at - run.start())
        reached = at + len(run[0])
    return lambda place: place + shifts[bisect_right(runs, place) - 1], reached


def _inline_parts(token: Token, place: Callable[[int], int]) -> Iterator[Stretch]:
    for child in token.children or ():
        if kind := _KINDS.get(child.type):
            start, end = child.meta["span"]
            yield Stretch(kind, place(start), place(end - 1) + 1)


def _code(state: StateInline, silent: bool) -> bool:
    start, count = state.pos, len(state.tokens)
    matched = backtick(state, silent)
    if len(state.tokens) > count:
        state.tokens[-1].meta["span"] = start, state.pos
    return matched


def _formula(state: StateInline, silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not (found and found.lastgroup) or (found["dollar"] and not _IS_FORMULA.search(found["dollar"])):
        return False
    display = "inline" if found.lastgroup in ("inline", "dollar") else "block"
    return take(state, silent, found.end(), "math", found[found.lastgroup], display)


def _formula_block(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """The block rule for a formula on lines of its own, some of which may look like the items of a list."""
    found = _FORMULA.match(state.src, state.bMarks[line] + state.tShift[line])
    if not found or found.lastgroup not in ("block", "dollars"):
        return False
    end = line + found[0].count("\n")
    if end >= last or state.src[found.end() : state.eMarks[end]].strip():
        return False
    if not silent:
        token = state.push("math", "", 0)
        token.content, token.markup, token.meta["opening"] = found[found.lastgroup], "block", found[0][:2]
        token.map, state.line = [line, end + 1], end + 1
    return True


def _marker(state: StateInline, silent: bool) -> bool:
    if silent or state.linkLevel or not (found := MARKER.match(state.src, state.pos, state.posMax)):
        return False
    state.pending = state.pending.removesuffix(" ")
    return take(state, silent, found.end(), "marker", found[1])
