"""Reduce labels and cells to comparable words, so that "Jan", "Tháng 1" and "1月" all match 2024-01-01."""

import re

from deskhand.core.text import periods, without_accents
from deskhand.core.text.figures.dates import MONTHS

_WORD = re.compile(r"[mq][0-9]+\b|[0-9]+|[\u3400-\u9fff]|[^\W\d_\u3400-\u9fff]+")
_SAY_NOTHING = {"year", "fy", "week", "day", "nam", "tuan", "ngay", "年", "日", "第", "周", "the", "of", "and", "in"}
_MISSING = {"null", "none", "unknown"}


def in_label(label: str) -> frozenset[str]:
    """Return a label's words, without case, accents or plurals. January is written `m1`, and the first quarter `q1`."""
    text = periods.respelled(without_accents(label.casefold()))
    return frozenset(_plain(word) for word in _WORD.findall(text) if word not in _SAY_NOTHING)


def in_cell(cell: str) -> frozenset[str]:
    """Return every word that a label may use for a cell. A date also gets its quarter, and a 3 may be March or Q3."""
    words = in_label(cell)
    if cell.isdecimal() and len(cell) <= 2:
        return words | {f"m{int(cell)}", f"q{int(cell)}"}
    months = {int(word[1:]) for word in words if re.fullmatch("m[0-9]{1,2}", word)}
    return words | {f"q{(month + 2) // 3}" for month in months} | (_MISSING if cell == "NULL" else set())


def is_period(words: frozenset[str]) -> bool:
    return all(re.fullmatch("[mq]?[0-9]+", word) for word in words)


def _plain(word: str) -> str:
    if word in MONTHS:
        return f"m{MONTHS[word]}"
    return (word.lstrip("0") or "0") if word.isdecimal() else word.removesuffix("s") if len(word) > 3 else word
