"""Pick out the figures that a draft asserts, and make a `Claim` of each, with its sentence and its citations."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Sequence

from deskhand.checks.figures.layout import Layout
from deskhand.checks.figures.proof import Claim
from deskhand.checks.figures.wording import terms
from deskhand.core.text import markers
from deskhand.core.text.figures import Figure
from deskhand.core.text.markdown import Stretch, parts_of
from deskhand.core.text.sentences import sentence_spans

_BETWEEN_PARAGRAPHS = re.compile(r"(?<!:)\n[ \t]*\n(?!\s{0,4}\[)")
"""Matches a break between paragraphs. A break after a colon, or before a line of markers, does not count."""
_WORD = re.compile(r"[A-Za-zÀ-ỹ]{2,}")
_TIMES = re.compile(r"(?:[×*]|\bx|\bmultipl\w+ (?:\w+ )?by|\bnhân(?: với)?|乘以?) *\Z", re.IGNORECASE)


def claims_in(draft: str, text: str, figures: Sequence[Figure], is_mentioned: Callable[[str], bool]) -> list[Claim]:
    """Return a claim for each of the figures that the draft asserts.

    `text` is the result of `prose(draft)`, and `figures` were read from it. `is_mentioned` says whether the question or
    the evidence has a word.
    """
    sentences = sentence_spans(draft)
    sentence_starts = [start for start, _ in sentences]
    paragraph_starts = [0, *(found.end() for found in _BETWEEN_PARAGRAPHS.finditer(draft))]
    by_sentence, by_paragraph = _cited_in(sentence_starts, draft), _cited_in(paragraph_starts, draft)
    with_digits = {bisect_right(sentence_starts, figure.start) for figure in figures if not figure.in_words}
    code = [part for part in parts_of(draft) if part.kind in ("code", "block")]
    words = set(_WORD.findall(text))
    names = terms(
        " ".join(word for word in words if word[0].isupper() and word.lower() not in words and is_mentioned(word))
    )
    layout, claims = Layout(text), list[Claim]()
    for figure in figures:
        sentence, paragraph = bisect_right(sentence_starts, figure.start), bisect_right(paragraph_starts, figure.start)
        if _is_a_claim(figure, sentence in with_digits) and not _makes_a_percentage(figure, text):
            start, end = sentences[sentence - 1]
            claim = Claim(
                index=len(claims),
                figure=figure,
                sentence=(start, end),
                paragraph=paragraph,
                words=text[max(start, figure.start - 200) : min(end, figure.end + 200)],
                layout=layout,
                all_names=names,
                cited=frozenset(by_sentence[sentence]),
                cited_nearby=frozenset(by_paragraph[paragraph]),
                in_code=_is_code(figure, code, text),
            )
            claims.append(claim)
    return claims


def _cited_in(starts: Sequence[int], draft: str) -> defaultdict[int, set[int]]:
    """Return the evidence that each stretch of the draft cites. Stretches begin at `starts`, and count from 1."""
    cited = defaultdict(set)
    for marker in markers.markers_in(draft):
        cited[bisect_right(starts, marker.start)].add(marker.number)
    return cited


def _is_code(figure: Figure, code: Sequence[Stretch], text: str) -> bool:
    """Return whether the figure is part of some code. A price, a percentage or a figure alone in backticks is not."""
    at = bisect_right(code, figure.start, key=lambda part: part.start)
    if not at or code[at - 1].end <= figure.start:
        return False
    is_alone = (
        code[at - 1].end - code[at - 1].start < 80
        and text[code[at - 1].start : code[at - 1].end].strip() == figure.text
    )
    return not (is_alone or figure.is_percent or (figure.is_money and len(figure.digits) > 1))


def _makes_a_percentage(figure: Figure, text: str) -> bool:
    """Return whether the figure is the 100 of a formula in words, such as "profit / sales × 100"."""
    return figure.text in ("100", "100%") and bool(_TIMES.search(text, max(0, figure.start - 20), figure.start))


def _is_a_claim(figure: Figure, beside_digits: bool) -> bool:
    """Return whether the figure needs a source.

    Every figure in digits does. Most in words do not, such as "one of them", "two ways", "a year" or a month alone.
    `beside_digits` says that its sentence also has a figure in digits.
    """
    if not figure.in_words:
        return True
    if not figure.is_quantity:
        return figure.kind == "year" or any(date.year or date.day for date in figure.dates)
    if not figure.units:
        return figure.value > 20 and not figure.text.startswith(tuple("一千万"))
    if figure.text.lower().startswith(("a ", "an ", "half", "nửa", "半", "noon", "midnight")):
        return False
    return not ((figure.value == 1 and beside_digits) or figure.text.endswith(("点", "时", "quarter", "quarters")))
