"""Finds the caption and units that stand above a table, and attaches them to each of its rows."""

import re
from collections.abc import Iterable, Iterator

from deskhand.readers.blocks import Block, Heading, Paragraph, Row

_LONGEST = 200
_UNITS = re.compile(
    r"\b(?:in|of) (?:\S{1,4} )?(?:thousands|millions|billions)\b"
    r"|\((?:\S{1,3} ?)?(?:thousands|millions|billions|['’]?000s?)\b"
    r"|\b(?:amounts|figures|prices|values) (?:are )?(?:stated |shown |given )?in \S|^\(?units?:|^\(in \S+\)$"
    r"|đơn vị(?: tính| tiền tệ)? ?:|\bđvt\b|\((?:nghìn|ngàn|triệu|tỷ) (?:đồng|vn[dđ]|usd)\)"
    r"|[单單]位 ?[:：]|[（(](?:人民币)?[千万百亿]+元[)）]",
    re.IGNORECASE,
)
_NAMED = re.compile(
    r"(?:table|bảng|biểu) [A-Z]?[\dIVX][\d.-]*(?![\d.-]| (?-i:[a-z]))|附?表 ?[\d一二三四五六七八九十]", re.IGNORECASE
)
_INTRODUCES = re.compile(r"[:：]$|following table|table below|bảng (?:sau|dưới)|下表", re.IGNORECASE)
_PERIOD = re.compile(r"\b(?:ended|ending|as (?:of|at)|(?:tại|đến|kết thúc) ngày)\b|截至|\d ?年度", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=[a-z\d)]{2}[.!?]) (?=[A-ZĐ])|(?<=[。！？])(?=.)")


def states_units(text: str) -> bool:
    return len(text) <= _LONGEST and bool(_UNITS.search(text))


def states_period(text: str) -> bool:
    return bool(_PERIOD.search(text))


def is_caption(text: str) -> bool:
    """Return whether the text names a table, as "Table 3: Fees" does, or is a short note of its units."""
    if len(text) > _LONGEST:
        return False
    is_note = text.startswith(tuple("(（$€£¥")) or ":" in text or "：" in text
    return bool(_NAMED.match(text) or (_UNITS.search(text) if is_note else _UNITS.match(text)))


def with_captions(blocks: Iterable[Block]) -> Iterator[Block]:
    """Add to each row's context what the paragraphs just above its table say about it."""
    above: list[str] = []
    caption: tuple[str, ...] = ()
    labels: set[str] = set()
    for block in blocks:
        if isinstance(block, Row):
            own = {label for label, _ in block.cells if label}
            if above:
                # A note between two rows, or the foot of a page, does not end the table.
                goes_on = len(above) <= 2 and bool(own) and own <= labels
                caption = _caption(above) or (caption if goes_on else ())
                above, labels = [], labels if goes_on else set()
            labels |= own
            block = Row(block.cells, (*caption, *block.context)) if caption else block
        elif isinstance(block, Paragraph) and block.text.strip():
            above = [*above[-2:], block.text]
        elif isinstance(block, Heading):
            caption, labels = (), set()
            above = [text for text in above[-1:] if block.text and is_caption(text)]  # Units may stand above a title.
        yield block


def _caption(paragraphs: list[str]) -> tuple[str, ...]:
    """Return a table's caption lines, given the paragraphs above it.

    The search goes upwards, over short lines such as the period covered, to the sentence that introduces the table.
    """
    lines: list[str] = []
    for paragraph in reversed(paragraphs):
        text = " ".join(paragraph[-5 * _LONGEST :].split())
        if is_caption(text) or (states_units(text) and len(text) < 100 and not _INTRODUCES.search(text)):
            lines.insert(0, text)
        elif found := [
            each for each in _SENTENCE_END.split(text)[-3:] if _INTRODUCES.search(each) or _UNITS.search(each)
        ]:
            last = found[-1]
            return (last if len(last) <= _LONGEST else f"{last[: _LONGEST // 2]}…{last[-_LONGEST // 2 :]}", *lines)
        elif len(text) > 100 or text.endswith((".", "。")):
            break
        elif states_period(text):
            lines.insert(0, text)
    return tuple(lines)
