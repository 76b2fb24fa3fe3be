"""Patterns for the words and numbering with which reports mark totals and groups.

DuckDB runs some of these patterns too, so they keep to the syntax that it shares with Python.
"""

import re

_CHINESE = r"[合总總小共]\s*[计計]|总和|總和|汇总|匯總|总数|總數|总额|總額"
_TOTAL = rf"totals?|sum|summe|gesamt|tổng|cộng|tong cong|tong so|{_CHINESE}"
_MEAN = r"average|avg|mean|trung bình|bình quân|平均[值数數]?"
_ALL = r"all(?: [a-z]+)?|overall|tong|cong|tất cả|toàn bộ|cả nước|toàn quốc|全[国國部省市年]"
_PART = r"of which|thereof|trong đó|其中"

SUSPECT = re.compile(rf"(?:{_TOTAL})(?:[^a-z]|$)|(?:^|;)(?:(?:{_MEAN}|{_ALL})[:：]?(?:;|$)|[-– ]*(?:{_PART}))")
"""Finds a word that suggests a total, in a lower-case cell or in a row's cells joined by semicolons."""
TOTAL_WORDS = re.compile(rf"(?:grand |sub[- ]?|tổng )?(?:{_TOTAL})(?: số| tiền| for| of)?", re.IGNORECASE)
PLAIN_TOTAL = re.compile(rf"{TOTAL_WORDS.pattern} ?(?:[(（].*[)）])? ?[:：]?")
"""Matches a label that says "total" and nothing more. Such a label may still be a firm's name."""
SURE_TOTAL = re.compile(
    rf"(?:(?:grand |sub[- ]?)totals?|totals|total ?[:：]|tổng(?: cộng| số)?|tong cong|{_CHINESE}) ?[:：]?"
)
"""Matches a label, such as "Grand total", that cannot be anybody's name."""
MEAN = re.compile(rf"(?:{_MEAN})[:：]?")
PART = re.compile(rf"[-– ]*(?:{_PART})")
"""Matches the start of a label, such as "of which", whose row is already counted in the row above."""

OUTLINE_LEVELS = (
    r"[IVX]+",
    r"[一二三四五六七八九十]+",
    r"[(（][一二三四五六七八九十]+[)）]",
    r"[A-H]",
    r"[0-9]+\.[0-9]+\.[0-9]+",
    r"[0-9]+\.[0-9]+",
    r"[0-9]+",
)
"""The ways of numbering a row. Rows that are numbered alike are at one level of an outline."""
NUMBERING = re.compile(rf"(?:{'|'.join(OUTLINE_LEVELS[:4])})[.)、]?")
"""Matches the number of a heading, such as "II.", in a cell of its own."""


def group_name(label: str) -> str:
    """Return a total's label without the word for total, such as "North" for "North Total"."""
    return TOTAL_WORDS.sub("", label).strip(" :：-–()")
