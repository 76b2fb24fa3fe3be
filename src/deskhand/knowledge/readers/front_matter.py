"""A document's title, with the facts that say whether it still holds."""

import re
from collections.abc import Iterator, Mapping

from deskhand.knowledge.blocks import Block, Heading, Paragraph

_TITLE_BYTES = 160  # It is repeated in every passage, beside the section's headings.
_VALIDITY = re.compile(
    r"status|state|date|updated|modified|lastmod|version|revision|effective|expir|valid|supersed|replace|deprecat"
    r"|draft|archived|obsolete|^from$|ngày|trạng.thái|hiệu.lực|phiên.bản|日期|状态|版本",
    re.IGNORECASE,
)
_PRESENTATION = re.compile(
    r"layout|template|permalink|slug|id|weight|order|lang|toc.*|sidebar.*|nav.*|hide.*|image|icon|redirect.*|aliases",
    re.IGNORECASE,
)


def front_matter(title: str, fields: Mapping[str, object]) -> Iterator[Block]:
    """One short heading, such as "Fees (status: superseded)". Fields that do not belong or fit there follow it."""
    lines = {name: f"{name}: {text}" for name, value in fields.items() if (text := _text(value))}
    whole = " ".join(title.split())
    title = _shortened(whole, _TITLE_BYTES // 2 if lines else _TITLE_BYTES)
    facts: list[str] = []
    for name in sorted(filter(_VALIDITY.search, lines), key=lambda name: "stat" not in name.lower()):
        if len(f"{title} ({', '.join([*facts, lines[name]])})".encode()) <= _TITLE_BYTES:
            facts.append(lines.pop(name))
    if title or facts:
        yield Heading(f"{title} ({', '.join(facts)})" if title and facts else title or ", ".join(facts), 0)
    if title != whole:
        yield Paragraph(whole)
    yield from (Paragraph(line) for name, line in lines.items() if not _PRESENTATION.fullmatch(name))


def _shortened(text: str, limit: int) -> str:
    """It is cut at a space where there is one, and never inside a figure."""
    if len(text.encode(errors="replace")) <= limit:
        return text
    start = text.encode(errors="replace")[: limit - 3].decode(errors="ignore")
    return re.sub(r" [!-\u2e7f]{0,30}$|[\d.,]+$", "", start) + "…"


def _text(value: object, depth: int = 2) -> str:
    """Depth and length are bounded, since YAML aliases can make a small text stand for an endless value."""
    if isinstance(value, dict):
        return ", ".join(f"{name} {_text(each, depth - 1)}" for name, each in list(value.items())[:50]) if depth else ""
    if isinstance(value, list):
        return ", ".join(_text(each, depth - 1) for each in value[:50]) if depth else ""
    return " ".join(str(value)[: 20_000 if depth == 2 else 200].split())
