"""Find and rewrite citation markers: `[3]` names evidence 3. Brackets in code or in a formula are not markers."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from deskhand.core.text import spliced
from deskhand.core.text.markdown import blanked, parts_of

BRACKETED = re.compile(r"\[([0-9]{1,3})\]")
"""Matches anything that looks like a marker, including a document's own footnote."""

_MOST_NESTED = 3
"""The most levels of nested markers that `keep` removes.

Each level takes a pass, so deeper ones are escaped instead.
"""
_NAME = r"(?:sources?|doc(?:ument)?s?|passages?|evidence|ref|nguồn|tài liệu|来源|來源|资料|文档)[.:]? ?"
_NUMBERS = rf"[0-9]{{1,3}}(?:(?:[,，、]| and| và| ?[-–]) ?(?:{_NAME})?[0-9]{{1,3}})*"
_LOOSE = re.compile(
    rf"[\[【]\^?(?:{_NAME})?(?P<numbers>{_NUMBERS})[\]】](?:\(https?://[^\s()]{{1,2000}}\))?"
    rf"|\((?:sources?|nguồn|来源):? ?(?P<named>{_NUMBERS})\)",
    re.IGNORECASE,
)
_NUMBER_OR_RANGE = re.compile(rf"([0-9]+)(?: ?[-–] ?(?:{_NAME})?([0-9]+))?", re.IGNORECASE)
_AFTER_A_ROW = re.compile(r"^\|.*[^|\\\n](?P<end>\| ?(?P<markers>(?:\[[0-9]{1,3}\] ?){1,20}))$", re.MULTILINE)


class Marker(NamedTuple):
    number: int
    start: int
    end: int


def markers_in(text: str) -> list[Marker]:
    parts = parts_of(text) if "[" in text else ()
    return [Marker(int(text[start + 1 : end - 1]), start, end) for kind, start, end, _ in parts if kind == "marker"]


def cited(text: str) -> list[int]:
    """Return the numbers that the text cites, in order and without repeats."""
    return list(dict.fromkeys(marker.number for marker in markers_in(text)))


def keep(text: str, wanted: Callable[[int], bool]) -> str:
    """Remove the markers that are not wanted, and any unwanted marker that this uncovers, as in `[1[9]]`."""
    for _ in range(_MOST_NESTED):
        if not (unwanted := [marker for marker in markers_in(text) if not wanted(marker.number)]):
            return text
        text = spliced(text, ((start - text.endswith(" ", 0, start), end, "") for _, start, end in unwanted))
    return BRACKETED.sub(lambda found: found[0] if wanted(int(found[1])) else escape(found[0]), text)


def renumber(text: str, numbers: Mapping[int, int]) -> str:
    return spliced(text, ((start, end, f"[{numbers[old]}]") for old, start, end in markers_in(text) if old in numbers))


def place(text: str, number: int) -> tuple[int, int]:
    """Return the start and end of the first marker with this number, or of the whole text if it has no such marker."""
    return next(((start, end) for found, start, end in markers_in(text) if found == number), (0, len(text)))


def strip(text: str) -> str:
    return keep(text, lambda _: False)


def normalise(text: str, evidence_count: int) -> str:
    """Rewrite `[1, 2]`, `[1-3]`, `[^1]`, `[Source 1]` and `【1】` as plain markers, such as `[1][2]`.

    A list or range with a number that names no evidence is taken for figures, and left alone. Markers after the last
    bar of a table's row move into the row, since Markdown would drop them.
    """

    def respelled(prose: str) -> Iterator[tuple[int, int, str]]:
        for found in _LOOSE.finditer(prose):
            ranges = _NUMBER_OR_RANGE.findall(found["numbers"] or found["named"])
            ends = [(int(first), int(last or first)) for first, last in ranges]
            is_alone = len(ranges) == 1 and not ranges[0][1]
            if is_alone or all(1 <= first <= last <= evidence_count for first, last in ends):
                numbers = dict.fromkeys(number for first, last in ends for number in range(first, last + 1))
                yield *found.span(), "".join(f"[{number}]" for number in numbers)

    text = unicodedata.normalize("NFC", text)
    text = spliced(text, respelled(_prose(text)))
    rows = _AFTER_A_ROW.finditer(_prose(text))
    return spliced(text, ((*row.span("end"), f"{row['markers'].strip()} |") for row in rows))


def escape(text: str) -> str:
    """Rewrite a document's own footnote, `[3]`, as `[ 3 ]`, so that it is not taken for a marker."""
    return BRACKETED.sub(r"[ \1 ]", text)


def _prose(text: str) -> str:
    return blanked(text, ["formula", "code", "block"])
