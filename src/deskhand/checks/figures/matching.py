"""Whether a figure in a draft is the same as one in a source: in value, unit, period and sign."""

import re
from collections.abc import Collection, Iterable, Sequence

from deskhand.checks.figures.tables import CELL
from deskhand.text.figures import Figure
from deskhand.text.figures.dates import MONTH
from deskhand.text.figures.figure import Range
from deskhand.text.figures.units import COUNT, agree

_LOSS = re.compile(
    r"""negative|minus|loss|lost|deficit|below|under|less|lower|fe[lw]|fall|drop|down|declin|decreas|reduc
          |shr[iau]nk|short
      | overdra|owe|deb[it]|outflow|used|spen[dt]|paid|pay|cost|expen|purchas|withdr|refund|discount|deduct|charge
          |west|south
      | âm|lỗ|giảm|thiếu|nợ|chi\b|trừ|dưới|thấp|[负負亏虧降跌减減少欠支扣低]|零下""",
    re.VERBOSE | re.IGNORECASE,
)


def within(value: float, ranges: Iterable[Range]) -> bool:
    for low, high in ranges:  # noqa: SIM110 (`any` takes three times as long, and this is the innermost loop)
        if low <= value <= high:
            return True
    return False


def same_value(ours: Figure, theirs: Figure, scales: Collection[int] = (), ranges: Sequence[Range] = ()) -> bool:
    """`scales` are those that the source gives for its tables. 12% is also a bare 0.12, but not 0.12%."""
    powers = [0, *(scales if not theirs.power and theirs.kind == "amount" and not ours.is_percent else ())]
    if ours.is_percent and (not theirs.units or theirs.noun == CELL):
        powers.append(2)
    elif theirs.is_percent and not ours.units:
        powers.append(-2)
    ranges = ranges or ours.ranges()
    return any(within(float(value.scaleb(power)), ranges) for value in theirs.readings for power in powers)


def difference(ours: Figure, our_words: str, theirs: Figure, their_words: str) -> str:
    """What keeps two figures of one value apart, or "". Each comes with the words around it."""
    if theirs.in_words and theirs.units == {MONTH} and MONTH not in ours.units:
        return "unit"  # "May" is not 5.
    if theirs.in_words and theirs.units <= {COUNT} and not ours.units <= {COUNT} and theirs.value < 20:
        return "unit"  # "One of them" is not 1%.
    if theirs.in_words and theirs.kind == "ordinal" and ours.kind == "amount":
        return "unit"  # "A third type" is not 3.
    if theirs.kind == "date" and ours.kind == "amount" and ours.noun:
        return "unit"  # "12 May" is not 12 branches.
    if ours.date and theirs.date and ours.date.year and theirs.date.year and ours.date.year != theirs.date.year:
        return "year"
    if not agree(ours.units, theirs.units) or (theirs.kind != "amount" and _is_measured(ours) and not theirs.units):
        return "unit"
    if ours.per and theirs.per and ours.per != theirs.per:
        return "period"
    signs = {ours.sign, theirs.sign}
    if signs & {"-", "down"} and signs & {"+", "up"}:
        return "sign"
    if signs == {"-", ""} and not _LOSS.search(their_words if ours.sign else our_words):
        return "sign"
    return ""


def _is_measured(figure: Figure) -> bool:
    """A bare 2000 may be a year or a price, but the 3 of Q3 is not 3%."""
    return figure.kind == "amount" and not figure.units <= {COUNT} and figure.value < 1000
