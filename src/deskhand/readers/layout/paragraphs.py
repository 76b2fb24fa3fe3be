"""Groups lines of prose into paragraphs, and rejoins words that were hyphenated at the end of a line."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from deskhand.readers.captions import is_caption
from deskhand.readers.layout.page import Line, Page
from deskhand.readers.layout.tables.cells import MARKER
from deskhand.readers.layout.wrapping import is_broken_between, unwrapped

_BROKEN_WORD = re.compile(r"\b(\w+)-\n(\w+)")
_BULLET = re.compile(r"^[•●○◦▪■◆◇►▶➢·\ue000-\uf8ff] ?")
_ITEM = re.compile(rf"(?:{MARKER.pattern}|\d{{1,2}}(?:\.\d{{1,2}})+) ")
_UNFINISHED = (
    ",",
    " and",
    " of",
    " or",
    " the",
    " to",
    " in",
    " under",
    " by",
    " for",
    " with",
    " tại",
    " theo",
    " và",
)
_ENDS = (".", ":", "?", "!", ";", "。", "：", "？", "！", "；")


@dataclass
class LineGroup:
    """The lines of one paragraph or heading."""

    lines: list[Line]
    text: str
    is_centred: bool


class ParagraphFinder:
    """Groups lines into paragraphs.

    It uses the document's other words to tell a hyphenated compound from a word that was broken at the end of a line.
    """

    def __init__(self, pages: list[Page]) -> None:
        self._pages = pages

    def paragraphs(self, lines: list[Line], left: float, right: float) -> Iterator[LineGroup]:
        """Yield the paragraphs of a column whose edges are `left` and `right`."""
        steps = sorted((b.baseline - a.baseline) / b.size for a, b in pairwise(lines) if b.text[0].islower())
        leading = min(max(steps[len(steps) // 2], 1.1), 2.4) if steps else 1.35
        groups = [[lines[0]]]
        for above, line in pairwise(lines):
            if _goes_on(above, line, leading, left, right):
                groups[-1].append(line)
            else:
                groups.append([line])
        for group in groups:
            text = "\n".join(line.text for line in group)
            if "-\n" in text:
                text = _BROKEN_WORD.sub(self._mend, text)
            yield LineGroup(
                group, _BULLET.sub("- ", unwrapped(text)), all(_is_centred(line, left, right) for line in group)
            )

    def _mend(self, broken: re.Match[str]) -> str:
        """Rejoin a word that was broken across lines. Keep the hyphen if the document's other words show a compound."""
        start, end = broken.groups()
        before = broken.string[max(broken.start() - 200, 0) : broken.end(1)].split()[-1]
        after = broken.string[broken.start(2) : broken.end() + 200].split()[0]
        if "@" in before + after or "://" in before or "www." in before:
            return f"{start}-{end}"  # The hyphen is a part of the address.
        is_one_word = start.isalpha() and end.isalpha() and end.islower()
        words = self._words
        is_compound = min(words[start.lower()], words[end]) > 1 and not words[start.lower() + end]
        return (
            start + end if is_one_word and not is_compound and not words[f"{start.lower()}-{end}"] else f"{start}-{end}"
        )

    @cached_property
    def _words(self) -> Counter[str]:
        text = " ".join(
            span.text for page in self._pages[:100] for frame in page.frames for span in frame.spans
        ).lower()
        words = Counter(text.split())
        parts: Counter[str] = Counter()
        for word, count in words.items():
            for part in {word.strip('.,;:()"“”'), *re.findall(r"\w+", word)}:
                parts[part] += count
        return parts


def _goes_on(above: Line, line: Line, leading: float, left: float, right: float) -> bool:
    last, first = above.spans[-1], line.spans[0]
    if abs(line.size - above.size) > 0.08 * line.size or line.baseline - above.baseline > (leading + 0.25) * line.size:
        return False
    is_lower = first.text[0].islower()
    word, _, rest = first.text.partition(" ")
    if is_broken_between(last.text, first.text):
        return True
    if rest and MARKER.fullmatch(word) and (last.text.endswith(_ENDS) or word[-1] not in ".)"):
        return False
    if (last.bold != first.bold and not is_lower and (last.bold or not above.text.endswith(_UNFINISHED))) or (
        is_caption(line.text) and (first.bold or above.right < right - 9 * line.size)
    ):
        return False
    if _is_centred(above, left, right) and _is_centred(line, left, right):
        return True
    room = right - above.right
    is_full = room < min(first.width * len(word) / len(first.text), 12 * line.size) + 2.5 * line.size
    if last.text.endswith(_ENDS):
        return is_full and line.left < above.left + line.size
    # A list may be narrower than the page's other text, so its items' lines need not reach the column's edge.
    if not (is_full or is_lower or last.bold) and above.right - above.left > max(0.6 * (right - left), 25 * line.size):
        is_hanging = _ITEM.match(above.text) and 0.5 < (line.left - above.left) / line.size < 4
        return bool(is_hanging and not _ITEM.match(line.text)) or above.text.endswith(_UNFINISHED)
    return (
        is_full
        or is_lower
        or (last.bold and first.bold and abs(line.left - above.left) < 2 and not re.match(r"\d", word))
    )


def _is_centred(line: Line, left: float, right: float) -> bool:
    return line.left - left > 3 * line.size and abs((line.left - left) - (right - line.right)) < 3 * line.size
