"""Reads the presentations of PowerPoint 2003 and earlier."""

import re
from collections.abc import Iterator
from itertools import pairwise

from deskhand.readers import html
from deskhand.readers.blocks import Block, Caveat, Heading, Paragraph
from deskhand.readers.caveats import PICTURES
from deskhand.readers.office.office_2003 import Node, descendants, has_picture, markup, sections
from deskhand.readers.slides import SlideContent, presentation
from deskhand.readers.slides.ppt_struck import MARK, mark_struck

_LIMITS = Caveat(
    "From a PPT file, charts and list numbers are not read, tables may lose their labels, text boxes may be "
    "out of order, and the file may not record what was struck out. Save it as PPTX."
)
_INEXACT = Caveat("Some struck-out text could not be told from the rest of its box or table, which was left out too.")


def blocks(content: bytes) -> Iterator[Block]:
    marked = mark_struck(content)
    yield from presentation([_slide(section, marked.doubts) for section in sections(marked.content, "ppt")])
    if not marked.is_exact:
        yield _INEXACT
    if has_picture(content):
        yield PICTURES
    yield _LIMITS


def _slide(section: Node, doubts: dict[str, list[str]]) -> SlideContent:
    found = _blocks(section["elements"], doubts)
    text = [block for block in found if not isinstance(block, Caveat)]
    title = text[0] if text and isinstance(text[0], Heading) and section.get("title") else None
    notes = _blocks(section.get("speaker_notes") or [], doubts)
    return SlideContent(
        title.text if isinstance(title, Heading) else "",
        [
            Paragraph(block.text) if isinstance(block, Heading) and block.level <= html.UNMARKED else block
            for block in (*found, *(note for note in notes if isinstance(note, Caveat)))
            if block is not title
        ],
        "\n".join(block.text for block in notes if isinstance(block, Paragraph | Heading)),
        hidden=bool(section.get("hidden")),
    )


def _blocks(elements: list[Node], doubts: dict[str, list[str]]) -> list[Block]:
    for paragraph in list(descendants(elements)):
        runs = paragraph["content"] if paragraph.get("type") in ("paragraph", "heading") else []
        if parts := doubts.get("".join(run.get("text", "") for run in runs).strip()):
            runs.append({"type": "text", "text": f" [Perhaps struck out: {' or '.join(parts)}]"})
        _part_runs(runs)
    return list(html.fragment(re.sub(f"{MARK}+", "<del>-</del>", markup(elements))))


def _part_runs(runs: list[Node]) -> None:
    """Put a space between runs that meet at digits, or an old price of 25 and a new one of 40 would read as 2540."""
    for left, right in pairwise(runs):
        is_level = left.get("vertical_align") == right.get("vertical_align")
        if is_level and left.get("text", "")[-1:].isdigit() and right.get("text", "")[:1].isdigit():
            left["text"] += " "
