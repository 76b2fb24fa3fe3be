"""The words and numbers with which reports mark totals and groups. The patterns are for DuckDB too."""

import re

_CHINESE = r"[合总總小共]\s*[计計]|总和|總和|汇总|匯總|总数|總數|总额|總額"
_TOTAL = rf"totals?|sum|summe|gesamt|tổng|cộng|tong cong|tong so|{_CHINESE}"
_MEAN = r"average|avg|mean|trung bình|bình quân|平均[值数數]?"
_ALL = r"all(?: [a-z]+)?|overall|tong|cong|tất cả|toàn bộ|cả nước|toàn quốc|全[国國部省市年]"
_PART = r"of which|thereof|trong đó|其中"

SUSPECT = re.compile(rf"(?:{_TOTAL})(?:[^a-z]|$)|(?:^|;)(?:(?:{_MEAN}|{_ALL})[:：]?(?:;|$)|[-– ]*(?:{_PART}))")
"""Searched for in a lower-case cell, or in a row's cells joined by semicolons."""
TOTAL_WORDS = re.compile(rf"(?:grand |sub[- ]?|tổng )?(?:{_TOTAL})(?: số| tiền| for| of)?", re.IGNORECASE)
PLAINLY = re.compile(rf"{TOTAL_WORDS.pattern} ?(?:[(（].*[)）])? ?[:：]?")
"""A label that says "total" and no more. It may still be a firm's name."""
SURELY = re.compile(
    rf"(?:(?:grand |sub[- ]?)totals?|totals|total ?[:：]|tổng(?: cộng| số)?|tong cong|{_CHINESE}) ?[:：]?"
)
"""A label that is nobody's name."""
MEAN = re.compile(rf"(?:{_MEAN})[:：]?")
PART = re.compile(rf"[-– ]*(?:{_PART})")
"""Begins a row that is already counted in the one above it."""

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
"""The number of a heading, in a cell of its own."""


def group_name(label: str) -> str:
    """What a total's label says beside "total"."""
    return TOTAL_WORDS.sub("", label).strip(" :：-–()")
