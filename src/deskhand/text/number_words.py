"""Numbers that a source spells out, so that "seven days", "bảy ngày" and "七天" each support "7 days"."""

import re
from decimal import Decimal

SCALES = {
    **{"thousand": 3, "million": 6, "billion": 9, "trillion": 12},
    **{"nghìn": 3, "ngàn": 3, "triệu": 6, "tỷ": 9, "tỉ": 9},
    **{"百": 2, "千": 3, "万": 4, "萬": 4, "亿": 8, "億": 8},
}
"""Each word's power of ten."""


def _counting(words: str, start: int, step: int = 1) -> dict[str, int]:
    return {word: start + step * place for place, group in enumerate(words.split()) for word in group.split("/")}


_DIGITS = {
    **_counting("zero one/first/once two/second/twice three/third four/fourth five/fifth six/sixth seven/seventh", 0),
    **_counting("eight/eighth nine/ninth ten/tenth eleven/eleventh twelve/twelfth/dozen thirteen fourteen", 8),
    **_counting("fifteen sixteen seventeen eighteen nineteen", 15),
    **_counting("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10),
    **_counting("linh/lẻ một/mốt/nhất hai ba bốn/tư năm/lăm sáu bảy tám chín mười", 0),
    **_counting("零/〇 一 二/两/兩 三 四 五 六 七 八 九", 0),
}
_POWERS = {**SCALES, "hundred": 2, "mươi": 1, "chục": 1, "trăm": 2, "十": 1}
_NAMES = {
    **_counting("january/jan february/feb march/mar april/apr may june/jun july/jul august/aug", 1),
    **_counting("september/sep/sept october/oct november/nov december/dec", 9),
    **{"noon": 12, "midnight": 12, "half": 50, "nửa": 50, "半": 50},
}
_TOKEN = re.compile(r"[\u3007\u3400-\u9fff]|[^\W\d_\u3007\u3400-\u9fff]+|[^\s-]")


def spelled_out(text: str) -> set[Decimal]:
    """A run of number words gives each total on its way, since "hai năm" is two years and "năm" is also five."""
    found: set[int] = set()
    parts: list[int] = []
    for word in _TOKEN.findall(text.lower()):
        if word in _DIGITS:
            if parts and parts[-1] < 10 and parts[-1]:
                parts = []
            parts.append(_DIGITS[word])
            found.add(_DIGITS[word])
        elif word in _POWERS:
            scale = 10 ** _POWERS[word]
            smaller = sum(part for part in parts if part < scale)
            parts = [*(part for part in parts if part > scale), (smaller or 1) * scale]
        elif word != "and":
            parts = []
        if parts:
            found.add(sum(parts))
        if word in _NAMES:
            found.add(_NAMES[word])
    return set(map(Decimal, found))
