"""Citation markers: `[3]` names evidence 3. In code, `rows[3]` is code, and `[2019]` is a year."""

import re
import unicodedata
from collections.abc import Callable, Mapping

from deskhand.text.code import BLOCK

_MOST_NESTED = 3
"""Each level takes a pass over the text, so deeper markers are escaped instead of removed."""
_CODE = rf"{BLOCK.pattern}|`[^`\n]*`"
_MARKER = re.compile(rf"{_CODE}|(?P<space> ?)\[(?P<number>[0-9]{{1,3}})\]", re.DOTALL)
_NAME = r"(?:sources?|doc(?:ument)?s?|passages?|evidence|ref|nguồn|tài liệu|来源|來源|资料|文档)[.:]? ?"
_NUMBERS = rf"[0-9]{{1,3}}(?:(?:[,，、]| and| và) ?(?:{_NAME})?[0-9]{{1,3}})*"
_LOOSE = re.compile(
    rf"{_CODE}|[\[【]\^?(?:{_NAME})?(?P<numbers>{_NUMBERS})[\]】]|\((?:sources?|nguồn|来源):? ?(?P<named>{_NUMBERS})\)",
    re.DOTALL | re.IGNORECASE,
)


def cited(text: str) -> list[int]:
    """The numbers that the text cites, once each, in order."""
    return list(dict.fromkeys(int(found["number"]) for found in _MARKER.finditer(text) if found["number"]))


def keep(text: str, wanted: Callable[[int], bool]) -> str:
    """Remove the markers that are not wanted. What closes up into a new one, as in `[1[9]]`, goes too."""

    def once(text: str) -> str:
        return _MARKER.sub(lambda found: "" if found["number"] and not wanted(int(found["number"])) else found[0], text)

    for _ in range(_MOST_NESTED):
        if (kept := once(text)) == text:
            return text
        text = kept
    return _MARKER.sub(lambda found: found[0] if once(found[0]) else escape(found[0]), text)


def renumber(text: str, numbers: Mapping[int, int]) -> str:
    def respell(found: re.Match[str]) -> str:
        new = numbers.get(int(found["number"] or -1))
        return f"{found['space']}[{new}]" if new else found[0]

    return _MARKER.sub(respell, text)


def place(text: str, number: int) -> tuple[int, int]:
    """The start and end of the first marker with this number; or of the whole text, if it has none."""
    same = (found for found in _MARKER.finditer(text) if found["number"] and int(found["number"]) == number)
    return next(((found.start("number") - 1, found.end()) for found in same), (0, len(text)))


def strip(text: str) -> str:
    return keep(text, lambda _: False)


def blank(text: str) -> str:
    """Put spaces in the place of the markers."""
    return _MARKER.sub(lambda found: " " * len(found[0]) if found["number"] else found[0], text)


def normalise(text: str, evidence_count: int) -> str:
    """Spell `[1, 2]`, `[^1]`, `[Source 1]` and `【1】` our way. A list with other numbers is one of figures."""

    def respell(found: re.Match[str]) -> str:
        numbers = [int(number) for number in re.findall("[0-9]+", found["numbers"] or found["named"] or "")]
        if len(numbers) == 1 or (numbers and all(1 <= number <= evidence_count for number in numbers)):
            return "".join(f"[{number}]" for number in numbers)
        return found[0]

    return _LOOSE.sub(respell, unicodedata.normalize("NFC", text))


def escape(text: str) -> str:
    """A document's own footnote, `[3]`, must not look like one of our markers."""
    return re.sub(r"\[([0-9]{1,3})\]", r"[ \1 ]", text)
