"""Give each month and quarter one spelling, for comparing labels: "Tháng 1", "1月" and 2024-01 all have `m1`."""

import re

_DATE = re.compile(r"([0-9]{4})[-/]([0-9]{1,2})(?:[-/]([0-9]{1,2}))?(?:[ t]00:00(?::00)?)?(?![0-9])")
_DAY_FIRST = re.compile(r"(?<![0-9])(?:([0-9]{1,2})/)?([0-9]{1,2})/([0-9]{4})")
_QUARTERS = "1 2 3 4 一 二 三 四 i ii iii iv first second third fourth".split()  # noqa: SIM905
_QUARTER = re.compile(
    r"\b(?:q|quarter|quy) ?([1-4])\b|第?([1-4一二三四])季度|\bquy (i{1,3}|iv)\b|\b(first|second|third|fourth) quarter"
)
_MONTH = re.compile(r"\b(?:t|thang|month) ?0?(1[0-2]|[1-9])\b|(?<![0-9])0?(1[0-2]|[1-9]) ?月份?")
_FISCAL = re.compile(r"\bfy ?'?(?:20)?([0-9]{2})\b")


def respelled(text: str) -> str:
    """Rewrite months as `m1` to `m12`, and quarters as `q1` to `q4`. The text must be lower case, without accents."""
    text = _DAY_FIRST.sub(lambda found: f" {found[3]} m{int(found[2])} {found[1] or ''} ", text)
    text = _DATE.sub(lambda found: f" {found[1]} m{int(found[2])} {found[3] or ''} ", text)
    text = _QUARTER.sub(lambda found: f" q{_QUARTERS.index(found[found.lastindex or 0]) % 4 + 1} ", text)
    return _FISCAL.sub(r" 20\1 ", _MONTH.sub(lambda found: f" m{found[1] or found[2]} ", text))
