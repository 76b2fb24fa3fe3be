"""Makes the spans of a line into cells, and tells figures from words."""

import re
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from deskhand.readers.layout.page import Frame, Line, Span, joined_words
from deskhand.readers.layout.wrapping import unwrapped

MARKER = re.compile(
    r"[-–—•●○◦▪■□◆◇►▶➢·*+☐☑☒o]|\(?(?:\d{1,3}|[a-zđA-Z]|[ivxIVX]{2,5})[.)]|\d{1,2}(?:\.\d{1,2})+\.|[⁰¹²³⁴-⁹⁽⁾]+|[*†‡]+"
)
"""Matches a bullet, a list item's number or a footnote mark."""

_NUMBER = (
    r"[-+−–(~<>≤≥△▲\s]*+(?:[A-Z]{0,3}[$€£¥₫]|USD|EUR|VND|RMB)?[-+−(△▲\s]*+\.?\d(?:[\d.,']| (?=\d{3}\b))*+"
    r"[)\s]*+(?:[%$€£¥₫đ元円x]|[万亿]元?|USD|EUR|VND|VNĐ|pts?|bps)?[)\s*†‡⁰¹²³⁴-⁹⁽⁾]*+(?:\^[a-z]|\^\(\w\))?"
)
# A figure is a number, with its share or its error if it has one; a range of decimals; or a dash.
_FIGURE = re.compile(
    rf"{_NUMBER}(?:(?<= )\(-?\d+(?:\.\d+ ?%?| ?%)\)|± ?[\d.,]+%?)?"
    r"|\(?-?\d+\.\d+ ?[-–] ?\d+\.\d+\)?"
    r"|[$€£¥₫\s]*[-–—]+[\s%]*"
)
_ENDS_IN_NUMBERS = re.compile(r"[\d%)—–-] [-−(△▲$€£¥]*\d[\d.,]*[%)]*$|^[-−($€£¥]*\d[\d.,]*[%)]* [-−($€£¥]*\d")
_YEAR = re.compile(r"(?:19|20)\d\d(?: ?[-–/] ?\d{2,4})?[\s*⁰¹²³⁴-⁹⁽⁾]*(?:\(\w\))?")
_CURRENCY = ("$", "€", "£", "¥", "US$", "($", "$(", "(", "△", "▲")
_BOXES = ("☐", "☑", "☒")
_CLOSERS = re.compile(r"[%)\s]+|₫|đ|元|[⁰¹²³⁴-⁹⁽⁾*]+")
_LOOSE_CURRENCY = re.compile(r"(.*[\d)%—–]) ?([$€£¥])")
_LEADER = re.compile(r"(?: ?[.…_]){4,} ?|(?: ?…){2,} ?| ?\.(?: ?\.){1,2}(?<= \.)$|(?<=[^.]) \.$")
_LOOSE_SPACE = re.compile(r" (?:(?<=[$€£¥(△▲] )(?=[\d(—])|(?<=[\d)] )(?=[)%]))")
_SECTION_NUMBER = re.compile(
    r"\d{1,2}(?:\.\d{1,2})*|(?:item|note|article|section|điều|chương) \w{1,4}[.:]?", re.IGNORECASE
)


@lru_cache(maxsize=4096)
def is_amount(text: str) -> bool:
    """Return whether the text is a number, or a dash in place of one. A year is not, since it may head a column."""
    return len(text) < 40 and bool(_FIGURE.fullmatch(text)) and not _YEAR.fullmatch(text)


def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(text))


def is_sign(text: str) -> bool:
    """Return whether the text is a currency sign or a bracket, which is only a part of a figure."""
    return text in _CURRENCY or text in (")", ")%", "%)")


def text_of(lines: list[Span]) -> str:
    """Return the text of a cell that has these lines."""
    text = lines[0].text if len(lines) == 1 else unwrapped("\n".join(span.text for span in lines))
    return _LOOSE_SPACE.sub("", text) if " " in text else text


def figures_apart(line: Line, frame: Frame) -> Line:
    """Cut each span that holds the figures of several columns, which are set close or typed with spaces between."""
    spaced = [span.text for span in line.spans if span.text[-1] in "0123456789%)" and " " in span.text]
    if not any(_ENDS_IN_NUMBERS.search(text[-40:]) for text in spaced):
        return line
    cells: list[list[Span]] = []
    for span in line.spans:
        words = frame.words_of(span) if _ENDS_IN_NUMBERS.search(span.text[-40:]) else [span]
        are_figures = [is_amount(word.text) or is_year(word.text) for word in words]
        is_row = len(line.spans) > 1 or are_figures[-3:] == [True] * 3
        cells.append([words[0]])
        for at, (before, word) in enumerate(pairwise(words)):
            gap = (word.left - before.right) / word.size
            is_one = is_amount(f"{before.text} {word.text}") or before.text[-1] in ",-–" or word.text in "-–"
            is_next = is_row and are_figures[at] and not is_one and (gap > 0.4 or _are_alike(before.text, word.text))
            if all(are_figures[at + 1 :]) and (gap > 0.9 or is_next):
                cells.append([])
            cells[-1].append(word)
    return Line(list(map(joined_words, cells)), line.baseline, line.size)


def _are_alike(one: str, other: str) -> bool:
    """Return whether both are whole figures with separators, which cannot be parts of a phone number or a date."""
    return all(re.search(r"\d[.,]\d", text) for text in (one, other))


def is_form_line(line: Line) -> bool:
    """Return whether the cells alternate names and values. A name ends in a colon, or is bolder than its value."""
    names, values = line.spans[::2], line.spans[1::2]
    return (
        len(names) == len(values)
        and not all(is_year(value.text) for value in values)
        and all(names_value(name, value) for name, value in zip(names, values, strict=True))
    )


def names_value(name: Span, value: Span) -> bool:
    return (name.text.endswith((":", "：")) and not value.text.endswith((":", "："))) or name.bold > value.bold


def has_amounts(line: Line) -> bool:
    return any(is_amount(span.text) for span in line.spans[1:])


def with_cells(line: Line) -> Line:
    """Return the line with one span for each cell.

    This joins what belongs together though it stands apart, such as a bullet and its text, or a currency sign and its
    amount.
    """
    if len(line.spans) == 1 and not _leader_in(line.spans[0].text):
        return line
    cells: list[Span] = []
    sign = None
    for span in _with_boxes([part for whole in line.spans for part in _without_leader(whole)]):
        if sign:
            span, sign = span.part(sign.text + span.text, max(sign.left, span.left - span.size), span.right), None
        if span.text in _CURRENCY:
            sign = span
            continue
        if span.text[-1] in "$€£¥" and (loose := _LOOSE_CURRENCY.fullmatch(span.text)):
            is_last = span.right >= line.right
            if not is_last and any(other.text[0] == loose[2] for other in line.spans):
                sign = replace(span, text=loose[2], left=span.right - span.size / 2)
                span = replace(span, text=loose[1], right=span.right - span.size)
        if (
            cells
            and _CLOSERS.fullmatch(span.text)
            and is_amount(cells[-1].text)
            and span.left - cells[-1].right < 2 * span.size
        ):
            cells[-1] = cells[-1].part(cells[-1].text + span.text, cells[-1].left, cells[-1].right)
        elif len(cells) == 1 and _introduces(cells[0], span, len(line.spans)):
            cells[0] = replace(span, text=f"{cells[0].text} {span.text}", left=cells[0].left)
        else:
            cells.append(span)
    return Line([*cells, sign] if sign else cells or line.spans, line.baseline, line.size)


def _with_boxes(spans: list[Span]) -> list[Span]:
    """Join each tick box to the nearer of the words beside it. A box with no word near it stays a cell of its own."""
    for at in reversed([at for at, span in enumerate(spans) if span.text in _BOXES]):
        gaps = {
            first: spans[first + 1].left - spans[first].right
            for first, other in ((at, at + 1), (at - 1, at - 1))
            if 0 <= other < len(spans) and not any(box in spans[other].text for box in _BOXES)
        }
        if gaps and gaps[first := min(gaps, key=gaps.__getitem__)] < 2 * spans[at].size:
            one, other = spans[first : first + 2]
            spans[first : first + 2] = [replace(one, text=f"{one.text} {other.text}", right=other.right)]
    return spans


def _introduces(first: Span, second: Span, count: int) -> bool:
    if is_amount(second.text):
        return False
    if MARKER.fullmatch(first.text):
        return second.left - first.right < 6 * second.size
    is_heading = first.bold and second.bold and (first.text[-1] in ".:" or first.text[0].isdigit())
    is_clause = "." in first.text and first.text[0].isdigit() and second.width > 15 * second.size
    return count == 2 and (is_heading or is_clause) and bool(_SECTION_NUMBER.fullmatch(first.text))


def _leader_in(text: str) -> re.Match[str] | None:
    may_have_one = ".." in text or " ." in text or "…" in text or "_" in text
    return _LEADER.search(text) if may_have_one else None


def _without_leader(span: Span) -> list[Span]:
    """Split a span into two cells at a dot leader, the row of dots between a name and its value."""
    found = _leader_in(span.text)
    if not found:
        return [span]
    before, after = span.text[: found.start()], _LEADER.sub(" ", span.text[found.end() :]).strip()
    name = replace(span, text=before, right=min(span.left + len(before) * span.size / 2, span.right - span.size))
    value = replace(span, text=after, left=max(span.right - len(after) * span.size / 2, name.right + 1))
    return [part for part in (name, value) if part.text]
