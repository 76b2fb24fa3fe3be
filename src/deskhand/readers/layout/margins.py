"""Takes page headers, footers and page numbers out of the body, so that repeated text is kept only once."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from deskhand.readers.captions import states_units
from deskhand.readers.layout.page import Frame, Line, Page, lines_of

_MARGIN = 0.13  # The top and bottom margins are each this share of the page's height.
_PAGE_NUMBER = re.compile(
    r"[-–—\s]*+(?:page|trang|p\.|第)?\s*(?:[a-z]-)?(\d{1,4})\s*+页?(?:\s*(?:of|/|trên|，?共)\s*\d+\s*页?)?[-–—\s]*",
    re.IGNORECASE,
)
_OUTER_NUMBER = re.compile(r"^\d{1,4}\b|(?<![\d.,])\d{1,4}$")
_AMOUNT = re.compile(r"[$€£¥₫] ?\d|\d[.,]\d\d(?![.,]?\d)|\d[.,]\d{3}\b|\d ?[%₫元]")


@dataclass
class Margins:
    """The lines of a page's header and footer that are kept as text."""

    head: list[str] = field(default_factory=list)
    foot: list[str] = field(default_factory=list)


def take_margins(pages: list[Page], body_size: float) -> dict[int, Margins]:
    """Remove the header and footer from each page's first frame, and return what is kept of them, by page number."""
    outer = {page.number: _outer_lines(page.frames[0]) for page in pages if page.frames}
    seen: dict[tuple[str, bool], set[int]] = defaultdict(set)
    numbered: dict[tuple[str, int], list[int]] = defaultdict(list)
    for number, lines in outer.items():
        for line, is_top in lines:
            seen[line.text, is_top].add(number)
            for numbering in _numberings(line.text, number):
                numbered[numbering].append(number)
    margins: dict[int, Margins] = defaultdict(Margins)
    for page in pages:
        met = set()
        for line, is_top in outer.get(page.number, ()):
            if line.text in met:
                continue  # This line is the real heading, which the page header repeats.
            met.add(line.text)
            text, others = line.text, seen[line.text, is_top]
            is_first = not others & {page.number - 1, page.number - 2}
            is_repeated = len(others) >= min(3, max(len(pages), 2)) and not (
                is_first and not others & {page.number + 1, page.number + 2}
            )
            series = max((numbered[key] for key in _numberings(text, page.number)), key=len, default=[])
            if _PAGE_NUMBER.fullmatch(text) and (series[1:] or ("", 0) in _numberings(text, page.number)):
                is_kept = False
            elif is_repeated and not _AMOUNT.search(text) and not states_units(text):
                if is_first and line.size > 1.25 * body_size and len(others) <= len(pages) / 2:
                    continue  # The title of a few slides in a row is their heading.
                is_kept = is_first
            elif len(series) >= 3 and line.size <= 1.25 * body_size:
                # "Annual report 12" holds a page number, but "Invoice 12" may not, so only a long series is dropped.
                is_kept = is_top or len(series) < 10 or page.number == series[0]
            else:
                continue
            taken = set(map(id, line.spans))
            page.frames[0].spans = [span for span in page.frames[0].spans if id(span) not in taken]
            if is_kept:
                (margins[page.number].head if is_top else margins[page.number].foot).append(text)
    return margins


def _outer_lines(frame: Frame) -> list[tuple[Line, bool]]:
    """Return a page's first and last lines, if a gap sets them apart, each with whether it is at the top."""
    lines = lines_of(frame.spans)
    top = _set_apart([line for line in lines[:4] if line.baseline < _MARGIN * frame.height], lines)
    rest = lines[len(top) :][::-1]
    bottom = _set_apart([line for line in rest[:4] if line.baseline > (1 - _MARGIN) * frame.height], rest)
    # A page printed from the web may end at any height, so its number need not be in the bottom margin.
    if not bottom and rest[1:] and _numberings(rest[0].text, 0):
        bottom = _set_apart(rest[:1], rest)
    return [*((line, True) for line in top), *((line, False) for line in reversed(bottom))]


def _set_apart(outer: list[Line], lines: list[Line]) -> list[Line]:
    """Shorten `outer`, which is the start of `lines`, so that it ends at a gap and holds nothing like a table row."""
    for at, (line, inner) in enumerate(zip(outer, lines[1:], strict=False)):
        is_row = len(line.spans) > 1 and len(inner.spans) > 1 and abs(line.baseline - inner.baseline) < 2.6 * line.size
        if is_row and (line.baseline < inner.baseline or len(line.spans) == len(inner.spans)):
            outer = outer[:at]
            break
    for count in range(len(outer), 0, -1):
        if count == len(lines) or abs(lines[count].baseline - lines[count - 1].baseline) > 1.5 * lines[count - 1].size:
            return outer[:count]
    return []


def _numberings(text: str, page: int) -> list[tuple[str, int]]:
    """Return each way to read the line as a page number: its other words, and its number's offset from `page`."""
    if found := _PAGE_NUMBER.fullmatch(text):
        return [("", int(found[1]) - page)]
    return [(text[: each.start()] + text[each.end() :], int(each[0]) - page) for each in _OUTER_NUMBER.finditer(text)]
