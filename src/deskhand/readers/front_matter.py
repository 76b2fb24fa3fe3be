"""Builds a document's title, together with the metadata that says whether it is still valid, such as its status."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice

import yaml

from deskhand.core.pasted import PastedYaml
from deskhand.readers.blocks import Block, Heading, Paragraph, Row

_TITLE_BYTES = 160  # The title is repeated in every passage, beside the section's headings.
_OPENING, _LOOK_AHEAD = 15, 300  # Both are counts of blocks.
_VALIDITY = re.compile(
    r"status|state|date|updated|modified|lastmod|version|revision|effective|expir|valid|supersed|replace|deprecat"
    r"|draft|archived|obsolete|^from$|ngày|trạng.thái|hiệu.lực|phiên.bản|日期|状态|版本",
    re.IGNORECASE,
)
_STATUS = re.compile(r"stat|trạng|状态", re.IGNORECASE)
_STATED = re.compile(
    r"(?:- )?((?:document )?status|version|revision|date|(?:effective|issue|expiry) date|effective(?: from)?|expires"
    r"|valid (?:from|until)|last updated|(?:superseded|replaced) by|(?:trạng thái|tình trạng)(?: hiệu lực)?|phiên bản"
    r"|ngày (?:ban hành|(?:có |hết )?hiệu lực)|(?:文件)?状态|版本号?|(?:生效|发布|失效)?日期) ?[:：] ?(\w.{0,39})",
    re.IGNORECASE,
)
_FENCED = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.{0,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_PRESENTATION = re.compile(
    r"layout|template|permalink|slug|id|weight|order|lang|toc.*|sidebar.*|nav.*|hide.*|image|icon|redirect.*|aliases",
    re.IGNORECASE,
)


class _Fields(PastedYaml, yaml.BaseLoader):
    """Loads front matter, with every value as text."""


def front_matter(title: str, fields: Mapping[str, object]) -> Iterator[Block]:
    """Yield a short title heading, such as "Fees (status: superseded)", and then the other fields as paragraphs.

    Fields about validity go into the title if they fit. Fields that only control a website's layout are dropped.
    """
    lines = {name: f"{name}: {text}" for name, value in fields.items() if (text := _text(value))}
    whole = " ".join(title.split())
    title = _shortened(whole, _TITLE_BYTES // 2 if lines else _TITLE_BYTES)
    facts = _facts_that_fit(title, {name: line for name, line in lines.items() if _VALIDITY.search(name)})
    if title or facts:
        yield Heading(_titled(title, facts.values()), 0)
    if title != whole:
        yield Paragraph(whole)
    yield from (
        Paragraph(line) for name, line in lines.items() if name not in facts and not _PRESENTATION.fullmatch(name)
    )


def take_front_matter(text: str) -> tuple[Iterable[Block], str]:
    """Return the blocks for a text's YAML or TOML front matter, if it has any, and the rest of the text."""
    text = re.sub(r"\r\n?", "\n", text)
    if found := _FENCED.match(text):
        with suppress(yaml.YAMLError, tomllib.TOMLDecodeError):
            fields = yaml.load(found[2], _Fields) if found[1] == "---" else tomllib.loads(found[2])
            if isinstance(fields, dict):
                return front_matter(str(fields.pop("title", "")), fields), text[found.end() :]
    return (), text


def with_stated_validity(blocks: Iterator[Block]) -> Iterator[Block]:
    """Add to the title the status, version or date that the opening lines state, such as "Status: superseded".

    The opening ends at the first section. A field whose name soon appears again is ignored, since it describes the
    entries of a list and not the document.
    """
    start = list(islice(blocks, _LOOK_AHEAD))
    stated = [(at, name, value) for at, block in enumerate(start) for name, value in _stated(block)]
    counts = Counter(name.casefold() for _, name, _ in stated)
    headings = {at: block for at, block in enumerate(start) if isinstance(block, Heading) and block.text}
    first = next(iter(headings.values()), Heading("", 0))
    end = min([_OPENING, *(at for at, heading in headings.items() if not first.text.startswith(heading.text))])
    facts = {name: value for at, name, value in stated if at < end and counts[name.casefold()] == 1}
    title = first if first.level == 0 else Heading("", 0)
    if note := _facts_that_fit(title.text, {name: f"{name}: {value}" for name, value in facts.items()}):
        titled = Heading(_titled(title.text, note.values()), 0)
        start = [titled if block is title else block for block in start] if title.text else [titled, *start]
    return chain(start, blocks)


def _stated(block: Block) -> Iterator[tuple[str, str]]:
    """Yield the names and values that a paragraph, or a row of a form, gives for a status, version or date."""
    lines = block.text[:1000].splitlines() if isinstance(block, Paragraph) else []
    if isinstance(block, Row) and len(block.cells) <= 4:
        cells = [value.rstrip(":： ") for label, value in block.cells if not label]
        lines = [f"{name}: {value}" for name, value in zip(cells[::2], cells[1::2], strict=False)]
    for found in filter(None, map(_STATED.fullmatch, lines)):
        if len(found[2].split()) <= 4 if _STATUS.search(found[1]) else re.search(r"\d", found[2]):
            yield found[1], found[2]


def _facts_that_fit(title: str, lines: Mapping[str, str]) -> dict[str, str]:
    """Return the lines, by field name, that fit beside the title. A status is placed first."""
    facts: dict[str, str] = {}
    for name in sorted(lines, key=lambda name: not _STATUS.search(name)):
        if len(_titled(title, [*facts.values(), lines[name]]).encode(errors="replace")) <= _TITLE_BYTES:
            facts[name] = lines[name]
    return facts


def _titled(title: str, facts: Iterable[str]) -> str:
    note = ", ".join(facts)
    return f"{title} ({note})" if title and note else title or note


def _shortened(text: str, limit: int) -> str:
    """Shorten the text to `limit` bytes. Cut it at a space where there is one, and never inside a number."""
    if len(text.encode(errors="replace")) <= limit:
        return text
    start = text.encode(errors="replace")[: limit - 3].decode(errors="ignore")
    return re.sub(r" [!-\u2e7f]{0,30}$|[\d.,]+$", "", start) + "…"


def _text(value: object, depth: int = 2) -> str:
    """Return a field's value as one line of text.

    The depth and length are bounded, since YAML aliases can make a small file expand to an enormous value.
    """
    if isinstance(value, dict):
        return ", ".join(f"{name} {_text(each, depth - 1)}" for name, each in list(value.items())[:50]) if depth else ""
    if isinstance(value, list):
        return ", ".join(_text(each, depth - 1) for each in value[:50]) if depth else ""
    return " ".join(str(value)[: 20_000 if depth == 2 else 200].split())
