"""Work out how a text writes numbers and dates: 3,877 is nearly 4,000 in English, and under 4 in Vietnamese."""

import re
from decimal import Decimal
from typing import NamedTuple

_ACCENTED_WORD = re.compile(r"\b(?![ĐƠƯĂ])[a-z]{0,20}[à-öø-ưạ-ỹ]")
"""Matches an accented word that is not a capitalised name. Languages with accents mostly have a decimal comma."""
_MARKED = re.compile(r"[0-9](?<![0-9.,][0-9])[0-9]{0,29}(?:[.,][0-9]{1,30}){1,9}")
_AMBIGUOUS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
_SECTION = re.compile(r"(?:^[ #*>-]*|\b(?:điều|khoản|mục|section|clause|version) )\Z", re.IGNORECASE | re.MULTILINE)
_NUMERIC_DATE = re.compile(r"(?<![0-9])([0-3]?[0-9])([-/.])([0-3]?[0-9])\2[12][0-9]{3}")
_FORMS = {
    (point, group): re.compile(rf"(?:[1-9][0-9]{{0,2}}(?:[{group}][0-9]{{3}})+|[0-9]*)(?:[{point}][0-9]+)?")
    for point, group in (".,", ",.", ".\u202f", ",\u202f")
}
WEAK_VOTE = 0.25
"""The weight of an ambiguous number such as 3,877, if the text's language usually groups digits that way."""
CLEAR_MAJORITY = 5
"""A decimal mark is certain if it has at least this many times the votes of the other mark."""


class Notation(NamedTuple):
    """The way in which one text writes its numbers and dates."""

    point: str = "."
    """The decimal mark."""
    certain: bool = True
    """Whether the text's own numbers settle the decimal mark."""
    day_first: bool | None = None
    """Whether 3/4/2025 is in April. This is None if the text does not show the order."""


def notation_of(text: str) -> Notation:
    """Return the text's notation.

    Each number that can be read in only one way is a vote for its decimal mark. A tie goes to the usual mark of the
    text's language.
    """
    accented = len(_ACCENTED_WORD.findall(text, 0, 3000)) > min(len(text), 3000) // 100
    usual, unusual = ",." if accented else ".,"
    votes, unsettled = {usual: 0.0, unusual: 0.0}, set()
    for number in _MARKED.finditer(text):
        if point := _point_of(text, number):
            votes[point] += 1
        elif _AMBIGUOUS.fullmatch(number[0]):
            unsettled.add(mark := number[0][-4])
            votes[usual] += WEAK_VOTE * (mark == unusual)
    point, other = sorted(votes, key=lambda mark: -votes[mark])
    # Text that groups digits only with commas, as English does, needs no votes to be certain.
    is_usual = point == "." and not votes[other] and "." not in unsettled
    certain = is_usual or votes[point] >= max(1, CLEAR_MAJORITY * votes[other])
    orders = {int(day) > 12 for day, _, month in _NUMERIC_DATE.findall(text) if max(int(day), int(month)) > 12}
    return Notation(point, certain, orders.pop() if len(orders) == 1 else True if accented and not orders else None)


def readings_of(digits: str, point: str = ".") -> list[Decimal]:
    """Return the values that these digits can have, starting with the one for this decimal mark. 1,2,3 has none."""
    if digits.isdigit():
        return [Decimal(digits)]
    forms = sorted((marks for marks, form in _FORMS.items() if form.fullmatch(digits)), key=lambda it: it[0] != point)
    return list(dict.fromkeys(Decimal(digits.replace(group, "").replace(mark, ".")) for mark, group in forms))


def _point_of(text: str, number: re.Match[str]) -> str:
    """Return the decimal mark that this number implies, or "" if it implies none."""
    digits = number[0]
    if _AMBIGUOUS.fullmatch(digits):  # Nobody means 50 by 50.000, though a measurement may be 1.000.
        return "." if digits.endswith(",000") else "," if digits.endswith(".000") and len(digits) > 5 else ""
    if len(digits) <= 5 and _SECTION.search(text, max(0, number.start() - 9), number.start()):
        return "" if re.match(r"\.? [^\W\d]", text[number.end() : number.end() + 3]) else digits.strip("0123456789")[0]
    return next((point for point, group in (".,", ",.") if _FORMS[point, group].fullmatch(digits)), "")
