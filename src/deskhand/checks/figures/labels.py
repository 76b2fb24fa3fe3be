"""Numbers that name, rank or count, and others of which code cannot be sure. The validator is asked about those."""

import re
from collections.abc import Sequence

from deskhand.checks.figures.proof import Proof
from deskhand.checks.figures.sources import Source
from deskhand.checks.figures.worked import CONSTANTS
from deskhand.text.figures import Figure
from deskhand.text.figures.units import COUNT

_ITEM = re.compile(r"^[ \t]*(?:[-*+•]|[0-9]{1,2}[.)、])[ \t]*\S", re.MULTILINE)
_NOTHING = re.compile(
    r"\b(?:no|not|none|nil|null|free|waived|without|miễn|không)\b|[—–免无無没沒]|^ ?-? ?$", re.I | re.M
)
_PERIOD_BEFORE = re.compile(r"(?:quý|quarter) ?\Z", re.IGNORECASE)
_OPERATOR = re.compile(r"(?:[×*/÷]|\b(?:x|times|(?:multipl|divid)\w+ by|nhân|chia)(?: với| cho)?|[乘除]以?) *\Z")
_THRESHOLD = re.compile(r"(?:\b(?:than|above|below|over|under|least|of|to|is|hơn|trên|dưới)|[<>≥≤=于过]) *\Z")
_EVERY_DAY = re.compile(r"24 ?/ ?7")
_WORKED_OUT = ("q", "h", "#q", "#h", "#x")
"""Q3, 2H and 3x may be right though a source has Q2, 1H or 5x: writers work them out for themselves."""


def counted(figure: Figure, sources: Sequence[Source], draft: str) -> Proof | None:
    """The number of a table's rows, or of the items in a list."""
    if not _may_count(figure):
        return None
    for source in sources:
        if any(column.rows == figure.value for column in source.columns):
            return Proof("computed", source.number, detail="count of rows")
    in_a_list = figure.units <= {COUNT} and any(
        _items(part) == figure.value for part in [draft, *re.split(r"\n\n(?=[^\W\d])", draft)]
    )
    return Proof("computed", detail="count of items") if in_a_list else None


def doubt(figure: Figure, text: str, sources: Sequence[Source]) -> str:
    """Why a figure that is in no source may still be right, or ""."""
    is_quarter = _PERIOD_BEFORE.search(text, max(0, figure.start - 8), figure.start) or "季度" in figure.text
    if figure.kind == "name" or (is_quarter and figure.value <= 4):
        is_code = figure.value > 999 or (figure.noun not in _WORKED_OUT and _has_sibling(figure, sources))
        return "" if is_code else "It may be part of a name."
    if (
        len(figure.text) >= 7
        and figure.text.isdigit()
        and any(figure.text in re.sub("[ .()-]", "", one.text) for one in sources)
    ):
        return "It may be an account or telephone number, written without its spaces."
    if _EVERY_DAY.search(text, max(0, figure.start - 4), figure.end + 4):
        return "It may be a way of speaking."
    if figure.value == 0 and any(_NOTHING.search(source.text, 0, source.body) for source in sources):
        return "It may stand for something that the evidence does not have."
    if (
        figure.value in CONSTANTS
        and not figure.units
        and _OPERATOR.search(text, max(0, figure.start - 16), figure.start)
    ):
        return "It may be a constant in a formula."
    if figure.value in (0, 1) and not figure.units and _THRESHOLD.search(text, max(0, figure.start - 16), figure.start):
        return "It may be a rule of thumb."
    if _may_count(figure) and figure.units <= {COUNT}:
        rows = (max(_items(source.text), *(column.rows for column in source.columns), 0) for source in sources)
        return "It may be a count or a rank." if any(figure.value <= count for count in rows) else ""
    return ""


def is_a_claim(figure: Figure, others: Sequence[Figure]) -> bool:
    """Most numbers in words are not: "one of them", "two ways", "a year" after a price, or a month alone."""
    if not figure.in_words:
        return True
    if figure.kind != "amount":
        return bool(figure.date) or figure.kind == "year"
    if figure.units <= {COUNT}:
        return figure.value > 20 and not figure.text.startswith(tuple("一千万"))
    has_number = not figure.text.lower().startswith(("a ", "an ", "half", "nửa", "半", "noon", "midnight"))
    return (
        has_number
        and (figure.value != 1 or not others)
        and not figure.text.endswith(("点", "时", "quarter", "quarters"))
    )


def _may_count(figure: Figure) -> bool:
    is_whole = figure.kind in ("amount", "ordinal") and figure.value.is_integer() and figure.value > 0
    return is_whole and not (figure.is_price_or_rate or figure.power)


def _items(text: str) -> int:
    return len(_ITEM.findall(text))


def _has_sibling(figure: Figure, sources: Sequence[Source]) -> bool:
    """The sources have the same letters with other digits, as B6 is to B12, or 45W to 65W."""
    before, _, after = figure.noun.partition("#")
    sibling = re.compile(rf"[0-9]{after}(?![a-z])" if after else rf"\b{before}-?[0-9]", re.IGNORECASE)
    return bool(figure.noun) and any(sibling.search(source.text) for source in sources)
