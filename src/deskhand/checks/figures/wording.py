"""Turn the words around a figure into terms that can be compared between a draft and its evidence."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from deskhand.core.text import periods
from deskhand.core.text.figures.dates import MONTHS
from deskhand.core.text.figures.units import TIME_UNIT
from deskhand.knowledge.index.function_words import without_function_words
from deskhand.knowledge.index.terms import fold, words

Terms = frozenset[str]
"""A set of word stems, as `terms` returns."""

HERE = "\0"
"""The character that marks the figure's position in the sentence that is given to `wording_in`."""

_SAY_NOTHING = re.compile(
    r"""\b(?:là|và|của|có|các|những|một|cho|với|được|trong|khi|thì|sẽ|đã|này|đó|để|từ|theo|về|ở|tại|vào|đạt|khoảng|năm
           | tháng(?!\ [0-9])|triệu|tỷ(?!\ lệ)|nghìn|đồng|approximately|also|therefore|according|based|millions?
           | while|whereas|vs|versus|against|compared|nhưng|còn|so\ với|lên|xuống
           | billions?|thousands?|fiscal|years?|usd|vnd|fy|null|s)\b
      | [的了是在和与及为有约达年元万亿而至到]|相比""",
    re.VERBOSE | re.IGNORECASE,
)
_ABOUT_ANY_ROW = """figure, amount, value, number, total, all, top, best, most, least, highest, lowest, largest,
    smallest, next, first, last, made, came, sold, stood, reached, rose, fell, leads, follows"""
_SYNONYMS = (
    "revenue, sales, sold, turnover, doanh thu, 收入, 销售额",
    "profit, income, earnings, lợi nhuận, 利润",
    "cost, fee, price, charge, expense, expenditure, spending, spent, pay, paid, chi phí, giá, 费用, 价格",
    "rate, interest, lãi suất, 利率",
    "term, kỳ hạn, 期限",
    "capex, purchases, expenditure",
    "cogs, cost",
)
_MONTH_NAME = re.compile(rf"\b(?:{'|'.join(name.title() for name in MONTHS)})\b")
_IN_ENGLISH = {"ngày": "day", "天": "day", "tuần": "week", "周": "week", "tháng": "month", "个月": "month"}
_LENGTH = re.compile(rf"([0-9]) ?({'|'.join(_IN_ENGLISH)})(?! [0-9]{{1,2}}(?![0-9.,%]))")
_INSIDE_A_NUMBER = re.compile(r"(?<=[0-9])[.,\u202f](?=[0-9])")
_LEADING_ZERO = re.compile(r"\b0(?=[1-9]\b)")
_HAN = re.compile("[\u3400-\u9fff]+")
_PERIOD = re.compile(r"(?:19|20)[0-9]{2}|m[0-9]{1,2}|q[1-4]")

_BETWEEN_CLAUSES = re.compile(
    r""",\ |[;，；、(（] | \b(?:and|but|while|whereas|from|to|vs|versus|against|compared)\b
      | \b(?:và|nhưng|còn|so\ với|lên|xuống)\b | [而至到]|相比""",
    re.VERBOSE,
)
_DAY = re.compile(rf"\b[0-9]{{1,2}} {_MONTH_NAME.pattern}|{_MONTH_NAME.pattern} [0-9]{{1,2}}\b")
"""Matches a day and month, such as "9 June". They are joined with `_`, so that the 9 is not taken for a quantity."""
_QUANTITY = re.compile(
    rf"(?<![A-Za-z0-9.,/_-])(?<!háng )(?<!uý )(?!(?:19|20)[0-9]{{2}}(?![0-9]))[0-9][0-9.,]*+(?!_|[ -]?个?{TIME_UNIT})"
)
_ABOUT_ANOTHER = re.compile(
    r"""\b(?:than|after|before|behind|ahead|above|below|outside|except|excluding|without|besides|other|another|next|rest
           | (?:un)?like|instead|compared|versus|vs|against|not|previous|prior|earlier|later|beginning|start|opening
           | followed|includ\w+|part|if|would|could|should|respectively
           | hơn|sau|trước|ngoài|trừ|khác|không|đầu|gồm|so\ với|nếu|lần\ lượt)\b | [ ][-+*/×=][ ]
      | [除非不比]|其[次他余]|[之以][后前外]|[期年]初|[高低]于|上一?年|去年|包括|如果|分别""",
    re.VERBOSE | re.IGNORECASE,
)
_OWNED = re.compile(r"\w['’]s (\w{1,5})")
"""Matches the start of the word after a possessive. "Bob's manager earns 500" is not about Bob."""


class Wording(NamedTuple):
    """The terms around a figure. `own` is part of `near`, and `near` is part of `wide`."""

    own: Terms
    """The terms of the figure's clause and those that lead up to it, with the labels of its row and column."""
    near: Terms
    """The `own` terms, and those of the rest of the sentence if no later clause has a figure."""
    wide: Terms
    """The terms of the whole sentence or row, and of the heading above it."""
    beside: Terms
    """The word just before the figure and the rest of its clause, which are mostly a verb and what is counted."""
    cautions: tuple[str, ...]
    """Signs that the clause may not be about what it names: another figure, or a word such as "except"."""


@lru_cache(maxsize=8192)
def terms(text: str) -> Terms:
    """Return the stems of the words that carry meaning. Chinese has no spaces, so each pair of characters is a term."""
    text = _MONTH_NAME.sub(lambda name: f" m{MONTHS[name[0].lower()]} ", text.replace("_", " "))
    text = _LENGTH.sub(lambda length: f"{length[1]} {_IN_ENGLISH[length[2]]} ", text)
    text = periods.respelled(fold(_SAY_NOTHING.sub(",", without_function_words(text, english=True))))
    pairs = (pair for run in _HAN.findall(text) for pair in map("".join, pairwise(run if run[1:] else f"{run} ")))
    return frozenset([*words(_LEADING_ZERO.sub("", _INSIDE_A_NUMBER.sub("", _HAN.sub(" ", text)))), *pairs])


def with_synonyms(said: Terms) -> Terms:
    """Add the other words that accounts and price lists use for the same things, such as "sales" for "revenue"."""
    return said.union(*(group for group in map(terms, _SYNONYMS) if group & said))


def measures() -> Terms:
    """Return the terms for what figures usually measure, such as revenue, cost and rate."""
    return terms(", ".join(_SYNONYMS))


def particular(said: Terms) -> Terms:
    """Return the terms that say what a figure is about, without words such as "amount" that fit any figure."""
    return subject_of(said) - terms(_ABOUT_ANY_ROW)


def periods_in(said: Terms) -> Terms:
    """Return the terms that are years, months or quarters."""
    return frozenset(term for term in said if _PERIOD.fullmatch(term))


def subject_of(said: Terms) -> Terms:
    """Return the terms that are neither numbers nor periods."""
    return frozenset(term for term in said if not term.isdigit()) - periods_in(said)


def wording_in(sentence: str, labels: str = "", around: str = "") -> Wording:
    """Return the wording of the figure that `HERE` marks in the sentence.

    For a table's cell, `labels` are those of its row and column. `around` is the heading and the rest of the row.
    """
    sentence = _DAY.sub(lambda day: day[0].replace(" ", "_"), sentence)
    starts = [0, *(found.start() for found in _BETWEEN_CLAUSES.finditer(sentence)), len(sentence)]
    clauses = [sentence[start:end] for start, end in pairwise(starts)]
    at = next(at for at, clause in enumerate(clauses) if HERE in clause)
    others = [index for index, clause in enumerate(clauses) if index != at and _QUANTITY.search(clause)]
    first = max((index + 1 for index in others if index < at), default=0)
    last = at + 1 if any(index > at for index in others) else len(clauses)
    leading = "".join(clauses[first : at + 1])
    own = terms(leading) | terms(labels)
    near = own | terms("".join(clauses[at + 1 : last]))
    # In "Sales rose from 90 to 100", both figures are about sales.
    if others and others[0] < at and not subject_of(own):
        near |= subject_of(terms("".join(clauses[:first])))
    cautions = (*_QUANTITY.findall(clauses[at]), *_ABOUT_ANOTHER.findall(leading), *_OWNED.findall(leading))
    if first < at and last < len(clauses):  # In "A and B have 1 and 2", the name beside the 1 is not its own.
        cautions += tuple(re.findall(r"^(?:and|và)\b", clauses[at]))
    before, _, after = clauses[at].partition(HERE)
    beside = terms(" ".join(re.findall(r"\b[a-zà-ỹ]+ *\Z", before[-30:]))) | terms(after)
    return Wording(own, near, near | terms(sentence) | terms(around), beside, cautions)
