"""Recognise figures that may be right though no source has them, such as a count of rows or the 3 of Q3.

Such a figure does not fail. The validator is asked about it instead.
"""

import re
from collections.abc import Sequence

from deskhand.checks.figures.arithmetic.evaluation import CONSTANTS
from deskhand.checks.figures.proof import Claim
from deskhand.checks.figures.sources import FigureSource
from deskhand.core.text.figures import Figure, figures_in
from deskhand.core.text.figures.names import PARTS

_ITEM = re.compile(r"^[ \t]*(?:[-*+•]|[0-9]{1,2}[.)、])[ \t]*\S", re.MULTILINE)
_NOTHING = re.compile(
    r"\b(?:no|not|none|nil|null|free|waived|without|miễn|không)\b|[—–免无無没沒]|^ ?-? ?$", re.I | re.M
)
_ABSENT = re.compile(
    r"""\b(?: nothing | none | no\ (?!(?:later|earlier|more|less|longer)\b)[a-z]+
            | (?:not|n't|cannot|unable\ to)\ (?:\w+\ ){0,2}?
              (?:f(?:ou|i)nd|available|mention|includ|cover|list|provid|contain|show|giv|report|stat|specif
                 |have\ any)\w*
            | (?:không|chưa)\ (?:có|tìm\ thấy|thấy|đề\ cập|nêu|ghi|bao\ gồm|cung\ cấp) )\b
      | (?:没有?|未|不)(?:有|找到|提|包[含括]|列|显示)|没有|暂无|无(?:法|相关|数据|记录)""",
    re.VERBOSE | re.IGNORECASE,
)
_CLAUSE_END = re.compile(r"[;；，]|\b(?:but|while|so|because|nhưng|nên)\b|但|, (?![0-9])", re.IGNORECASE)
_OPERATOR = re.compile(r"(?:[×*/÷]|\b(?:x|times|(?:multipl|divid)\w+ by|nhân|chia)(?: với| cho)?|[乘除]以?) *\Z", re.I)
_THRESHOLD = re.compile(r"(?:\b(?:than|above|below|over|under|least|of|to|is|hơn|trên|dưới)|[<>≥≤=于过]) *\Z")
_YEAR = re.compile(r"(?<![0-9.,])20[0-9]{2}(?![0-9])")
_CITES_A_RULE = re.compile(r"(?:article|section|điều) [0-9.]+|第 ?[0-9]+ ?[条條]", re.IGNORECASE)
"""Matches a reference such as "Article 15", which is wrong if the source numbers its articles and has no such one."""
_EVERY_DAY = re.compile(r"24 ?/ ?7")
_WORKED_OUT = {"h", "#q", "#h", "#x", *PARTS.values()}
"""The `noun`s of names that writers work out for themselves: Q3 or Chapter 1 may be right if a source has only others.
"""


def doubt(claim: Claim, draft: str, text: str, sources: Sequence[FigureSource]) -> str:
    """Return why a figure that is in no source may still be right, or "". `text` is the result of `prose(draft)`."""
    figure = claim.figure
    before = text[max(0, figure.start - 16) : figure.start]
    if claim.in_code:
        return "It is part of some code."
    if not figure.is_quantity and _is_said_to_be_absent(claim, text):
        return "The draft says that the evidence has nothing about it."
    if figure.kind == "name":
        return "" if _is_made_up(figure, before, sources) else "It may be part of a name."
    if figure.kind in ("date", "rank", "number") and any(_has_the_date(figure, text, one) for one in sources):
        return "It may be a date that the evidence writes in another way."
    is_long = len(figure.text) >= 7 and figure.text.isdigit()
    if is_long and any(figure.text in re.sub("[ .()-]", "", one.text) for one in sources):
        return "It may be an account or telephone number, written without its spaces."
    if _EVERY_DAY.search(text, max(0, figure.start - 4), figure.end + 4):
        return "It may be a way of speaking."
    if figure.value == 0 and figure.is_quantity and any(_NOTHING.search(source.text) for source in sources):
        return "It may stand for something that the evidence does not have."
    if (
        figure.value in CONSTANTS
        and not figure.units
        and (claim.is_operand or _OPERATOR.search(before) or _equates(claim))
    ):
        return "It may be a constant in a formula."
    if figure.value in (0, 1) and figure.is_quantity and not figure.units and _THRESHOLD.search(before):
        return "It may be a rule of thumb."
    return "It may be a count or a rank." if _may_count(figure, draft, sources) else ""


def _is_made_up(name: Figure, before: str, sources: Sequence[FigureSource]) -> bool:
    """Return whether a name that no source has is certainly wrong. `before` is the text that leads up to it.

    "Article 15" at the start of a line may be the draft's own heading, so it is not taken for a reference.
    """
    if _CITES_A_RULE.fullmatch(name.text) and before.rpartition("\n")[2].strip(" #*-"):
        return any(one.kind == "name" and one.noun == name.noun for source in sources for one in source.figures_if_few)
    return name.value > 999 or (name.noun not in _WORKED_OUT and _has_sibling(name, sources))


def _is_said_to_be_absent(claim: Claim, text: str) -> bool:
    """Return whether the figure's clause says that nothing was found, as "there is nothing for 2026" does."""
    (start, end), figure = claim.sentence, claim.figure
    before = _CLAUSE_END.split(text[max(start, figure.start - 120) : figure.start])[-1]
    return bool(_ABSENT.search(before + _CLAUSE_END.split(text[figure.start : min(end, figure.end + 60)])[0]))


def _equates(claim: Claim) -> bool:
    """Return whether the sentence gives the same value in two scales, as "1 billion is 1,000 million" does."""
    same = {one.power for one in figures_in(claim.words) if one.exact == claim.figure.exact}
    return bool(claim.figure.power) and len(same) > 1


def _has_the_date(figure: Figure, text: str, source: FigureSource) -> bool:
    """Return whether the draft or the source has a whole date, and the other has only "31/8" or "the 31st"."""
    if figure.dates:
        _, month, day = figure.dates[0]
        return bool(day and re.search(rf"(?<![0-9/])(?:0?{day}/0?{month}|0?{month}/0?{day})(?![0-9/])", source.text))
    is_a_part = figure.kind == "rank" or re.search("[0-9]/[0-9]", text[max(0, figure.start - 2) : figure.end + 2])
    return bool(is_a_part) and any(figure.exact in one.values for one in source.figures_if_few if one.dates)


def _may_count(figure: Figure, draft: str, sources: Sequence[FigureSource]) -> bool:
    """Return whether the figure may count a table's rows, a list's items or a text's years, or be a rank among them."""
    if figure.kind not in ("count", "number", "rank", "amount") or figure.is_money or figure.power:
        return False
    if not (figure.value.is_integer() and figure.value > 0):
        return False
    rows = [sum(row.has_heads for row in table) for source in sources for table in source.layout.tables.values()]
    if figure.units:
        years = (set(_YEAR.findall(text)) for text in (draft, *(source.text for source in sources)))
        return figure.value in rows or ("year" in figure.units and any(len(some) == figure.value for some in years))
    items = [_items(part) for part in (draft, *re.split(r"\n\n(?=[^\W\d])", draft))]
    return figure.value in items or figure.value <= max([*rows, *(_items(one.text) for one in sources)], default=0)


def _items(text: str) -> int:
    return len(_ITEM.findall(text))


def _has_sibling(figure: Figure, sources: Sequence[FigureSource]) -> bool:
    """Return whether the sources have the same letters with other digits, such as B12 for B6, or 65W for 45W."""
    before, _, after = figure.noun.partition("#")
    sibling = re.compile(rf"[0-9]{after}(?![a-z])" if after else rf"\b{before}-?[0-9]", re.IGNORECASE)
    return bool(figure.noun) and any(sibling.search(source.text) for source in sources)
