"""Other spellings of codes and version numbers, so that XR2000, XR-2000 and XR 2000 have a term in common.

All text here is folded: it has no capitals, accents or full-width forms.
"""

import re
from functools import lru_cache
from itertools import accumulate, pairwise

from deskhand.knowledge.index.function_words import ENGLISH

_JOINER = "[-_./\u2010-\u2013\u2212]"
_NUMBER = r"[0-9]++(?:\.[0-9]++)*+"
_CODE = re.compile(rf"(?<![a-z0-9])(?=[a-z]*+(?:[0-9]|{_JOINER}[a-z0-9]))[a-z0-9]++(?:{_JOINER}[a-z0-9]++)*+")
_PART = re.compile(rf"[a-z]+|{_NUMBER}")
_RUN = re.compile("[a-z0-9]+")
_CHECKSUM = re.compile("(?=[0-9]*[a-f])[0-9a-f]{8,}")
_WORD_AND_NUMBER = re.compile(rf"(?<![a-z0-9])([a-z]++)\.? #?({_NUMBER})")
_NUMBER_AND_UNIT = re.compile(rf"(?<![0-9.,])({_NUMBER}) ([a-z]{{1,3}})\b")
_LETTERS_OF_CODE = re.compile("(?<![a-z0-9])[a-z]{2,}+(?=[0-9])")
_LONGEST = 60


def spellings(text: str) -> list[str]:
    """Return each code with its parts joined, and the numbers inside it. The text's own words are not repeated."""
    found = [spelling for code in _CODE.findall(text) if len(code) <= _LONGEST for spelling in _of_code(code)]
    for first, second in _WORD_AND_NUMBER.findall(text) + _NUMBER_AND_UNIT.findall(text):
        if first not in ENGLISH and second not in ENGLISH:
            found.append(("v" if first in ("version", "ver") else first) + second)
    return found


def series(text: str) -> list[str]:
    """Return the letters that begin each code, such as the XR of XR2000."""
    return _LETTERS_OF_CODE.findall(text)


@lru_cache(maxsize=20_000)
def _of_code(code: str) -> tuple[str, ...]:
    if _CHECKSUM.fullmatch(code):
        return ()
    parts = _PART.findall(code)
    found = [first + second for first, second in pairwise(parts) if first.isalpha() != second.isalpha()]
    whole = "".join(parts)
    if len(whole) >= 6 or any(map(str.isalpha, parts)):  # 555-0142 is 5550142, but 3/4 is not 34.
        found.append(whole)
    for number in (part for part in parts if not part.isalpha()):
        # Version 2.1.3 is also found as 2.1. A number of one or two digits would match too much.
        found += [start for start in accumulate(number.split("."), "{}.{}".format) if len(start) >= 3]
    words = _RUN.findall(code)
    return tuple(spelling for spelling in dict.fromkeys(found) if spelling not in words)
