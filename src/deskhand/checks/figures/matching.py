"""Compare a draft's figure (`ours`) with a source's (`theirs`) in value, kind, unit, period and sign."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from decimal import Decimal

from deskhand.checks.figures.sources import FoundFigure
from deskhand.core.text.figures import Figure
from deskhand.core.text.figures.figure import FigureKind, Range
from deskhand.core.text.figures.units import CLOCK, agree

_LOSS = re.compile(
    r"""negative|minus|loss|lost|deficit|below|under|less|lower|fe[lw]|fall|drop|down|declin|decreas|reduc
          |shr[iau]nk|short
      | overdra|owe|deb[it]|outflow|used|spen[dt]|paid|pay|cost|expen|purchas|withdr|refund|discount|deduct|charge
          |west|south
      | âm|lỗ|giảm|thiếu|nợ|chi\b|trừ|dưới|thấp|[负負亏虧降跌减減少欠支扣低]|零下""",
    re.VERBOSE | re.IGNORECASE,
)
_SHARE = re.compile(
    r"""%|percent|pct|\b(?<!per\ )share\b|rate|ratio|margin|growth|change|yield|discount|fraction|proportion
      | t[ỷỉ]\ (?:lệ|trọng|suất)|lãi\ suất|phần\ trăm|[率比]""",
    re.VERBOSE | re.IGNORECASE,
)
_MONEY = re.compile(
    r"revenue|sales|price|amount|cost|income|profit|salary|balance|spen[dt]|doanh thu|tiền|金额|收入|价格",
    re.IGNORECASE,
)
_PERCENT_SIGN = re.compile("%|percent|phần trăm|百分", re.IGNORECASE)
_AGREE: dict[FigureKind, set[FigureKind]] = {
    "amount": {"amount", "number", "count", "time", "year"},
    "percentage": {"percentage", "number", "ratio"},
    "ratio": {"ratio", "number", "percentage", "count"},
    "count": {"count", "number", "amount", "ratio", "rank", "year", "name"},
    "number": {"number", "amount", "percentage", "ratio", "count", "rank", "year", "time", "name"},
    "date": {"date", "number"},
    "year": {"year", "date", "number", "count", "amount", "name"},
    "time": {"time", "amount", "number"},
    "rank": {"rank", "number", "count", "name"},
    "name": {"name", "number", "count", "amount", "rank", "year"},
}
"""For each kind of figure in a draft, the kinds that it can match in a source. `_other_kind` adds conditions."""


def within(value: float, ranges: Iterable[Range]) -> bool:
    for low, high in ranges:  # noqa: SIM110 (`any` takes three times as long, and this is the innermost loop)
        if low <= value <= high:
            return True
    return False


def ranges_of(figure: Figure) -> list[Range]:
    """Return the ranges of values under which a source may have this figure."""
    if figure.is_quantity and figure.other is None and CLOCK not in figure.units:
        return [figure.range()]
    hours = {int(figure.value) % 12, int(figure.value) % 12 + 12} if CLOCK in figure.units else set()
    return [figure.range(), *((float(value), float(value)) for value in figure.values | set(map(Decimal, hours)))]


def scaled_to(
    ours: Figure, theirs: Figure, scales: Collection[int] = (), *, rounded: bool = False, unscaled: bool = False
) -> float | None:
    """Return the source's value at the scale that makes it equal to ours, or None if no scale does.

    `scales` are the powers of ten that the source gives for its tables. 12% also matches a bare 0.12, but not 0.12%.
    With `unscaled`, 411 also matches 411 million, since a sum may leave its scales out.
    """
    if unscaled and theirs.power and not ours.power:
        theirs, scales = replace(theirs, power=0), {-theirs.power}
    if ours.dates or theirs.dates:
        return ours.value if _same_date(ours, theirs) else None
    if ours.kind == theirs.kind == "name" and ours.digits.lstrip("0") != theirs.digits.lstrip("0"):
        return None
    powers = [0, *(scales if theirs.is_quantity and not (theirs.power or theirs.is_percent or ours.is_percent) else ())]
    if ours.is_percent and "%" not in theirs.text and not theirs.power and theirs.text[-1].isdigit():
        powers.append(2)
    elif theirs.is_percent and ours.kind in ("number", "ratio") and not ours.digits.isdigit():
        powers.append(-2)
    wanted = [ours.range(rounded=rounded)]
    return next((value for power in powers if within(value := float(theirs.exact.scaleb(power)), wanted)), None)


def _same_date(ours: Figure, theirs: Figure) -> bool:
    """Return whether the source's date has every part of ours. It may lack the year, which a text often gives once."""
    if not ours.dates:
        return ours.kind == "year" and any(date.year == ours.exact for date in theirs.dates)
    if not theirs.dates:  # A column of months may hold plain numbers.
        return not (ours.dates[0].day or theirs.in_words) and ours.exact == theirs.exact
    return any(
        one.month == other.month
        and one.day in (None, other.day)
        and (None in (one.year, other.year) or one.year == other.year)
        for one in ours.dates
        for other in theirs.dates
    )


def difference(ours: Figure, our_words: str, theirs: Figure, their_words: str) -> str:
    """Return how two figures of equal value differ: "unit", "period", "sign" or "". Each has the words around it."""
    if _other_kind(ours, our_words, theirs, their_words) or not agree(ours.units, theirs.units):
        return "unit"
    if ours.per and theirs.per and ours.per != theirs.per:
        return "period"
    signs = {ours.sign, theirs.sign}
    if signs & {"-", "down"} and signs & {"+", "up"}:
        return "sign"
    if signs == {"-", ""} and not _LOSS.search(their_words if ours.sign else our_words):
        return "sign"
    return ""


def _other_kind(ours: Figure, our_words: str, theirs: Figure, their_words: str) -> bool:
    """Return whether the two figures are of kinds that cannot match, such as a count and a sum of money."""
    kinds = {ours.kind, theirs.kind}
    if theirs.kind not in _AGREE[ours.kind]:
        return True
    if theirs.in_words and not theirs.units and theirs.value < 20 and theirs.kind != "date":
        if ours.kind == "name":  # Q2 is the "second quarter".
            return not (
                ours.noun == "q" and re.search(rf"{theirs.text} ?(?:quarter|季)|quý {theirs.text}", their_words)
            )
        return bool(ours.units) or (theirs.kind == "rank" and ours.is_quantity)  # "One of them" is not 1%.
    if kinds == {"name"}:
        return bool(ours.noun and theirs.noun) and ours.noun != theirs.noun and len(ours.digits) < 4
    if "name" in kinds:
        return len(ours.digits) < 4 and not _beside(ours, our_words) & _beside(theirs, their_words)
    if kinds == {"count", "amount"}:  # Twelve nights may be twelve days, but never $12.
        return ours.is_money or theirs.is_money
    if kinds == {"amount", "year"}:  # A bare 2000 may be a year or a price.
        return ours.value < 1000
    if kinds == {"amount", "time"}:
        return CLOCK not in ours.units & theirs.units
    return kinds == {"date", "number"} and not re.search("month|tháng|月", their_words, re.IGNORECASE)


def _beside(figure: Figure, words: str) -> set[tuple[str, str]]:
    """Return the words beside the figure's digits, so that "COVID 19" can match COVID-19, and "65 watts" 65W."""
    start = max(0, words.find(figure.text)) + max(0, figure.text.find(figure.digits))
    before = re.search(r"([^\W\d_]+)[-_ #]?\Z", words[max(0, start - 20) : start])
    after = re.match(r"[-_ ]?([^\W\d_])", words[start + len(figure.digits) :])
    noun = re.match(r" ([^\W\d_]{4,})", words[start + len(figure.digits) :])
    is_a_unit = figure.kind != "name" or not before or "#" in figure.noun
    sides = {"before": before, "unit": after if is_a_unit else None, "noun": noun}
    return {(side, found[1].lower()) for side, found in sides.items() if found}


def labels_of(found: FoundFigure) -> str:
    """Return the heading of the figure's column and the labels of its row, or its sentence if it is in no table."""
    source, figure = found
    if spot := source.layout.spot(figure):
        return " ".join([spot.cell.head, *(label.text for label in spot.row.labels)]).replace("_", " ")
    return source.text[slice(*source.layout.sentence(figure))]


def is_money(found: FoundFigure) -> bool:
    """Return whether a bare number's labels or table show it to be money, so that it cannot match a percentage."""
    source, figure = found
    if not (spot := source.layout.spot(figure)) or _SHARE.search(labels_of(found)):
        return False
    in_millions = source.scales and not _PERCENT_SIGN.search(source.text)
    return bool(in_millions or _MONEY.search(spot.cell.head))


def speaks_of_percent(found: FoundFigure) -> bool:
    """Return whether a bare number in prose may be a percentage, as in "3 and 5 percent" or "VAT (%) is 10"."""
    source, figure = found
    is_in_a_list = any(one.is_percent for one in source.between(figure.end, figure.end + 20))
    return is_in_a_list or bool(re.search(r"\(%\)|\bin percent", labels_of(found)))


def kind_is_unsure(ours: Figure, found: FoundFigure) -> bool:
    """Return whether only one of the two figures is written as a percentage.

    A source's bare number is not in doubt if it is in a table, under a label such as "rate" or "share".
    """
    if ours.is_percent == found.figure.is_percent:
        return False
    return not ours.is_percent or not (found.source.layout.spot(found.figure) and _SHARE.search(labels_of(found)))
