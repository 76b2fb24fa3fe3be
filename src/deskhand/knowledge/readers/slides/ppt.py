"""The presentations of PowerPoint 2003 and earlier."""

from collections.abc import Iterator
from itertools import pairwise

from deskhand.knowledge.blocks import Block, Caveat, Heading, Paragraph
from deskhand.knowledge.readers import html
from deskhand.knowledge.readers.office.office_2003 import Node, descendants, markup, sections
from deskhand.knowledge.readers.slides import SlideContent, presentation

_LIMITS = Caveat(
    "From a PPT file, charts, pictures and list numbers are not read, tables may lose their labels, text boxes may be "
    "out of order, and struck-out text reads as valid. Save it as PPTX."
)


def blocks(content: bytes) -> Iterator[Block]:
    yield from presentation([_slide(section) for section in sections(content, "ppt")])
    yield _LIMITS


def _slide(section: Node) -> SlideContent:
    _part_figures(section)
    found = list(html.fragment(markup(section["elements"])))
    title = found.pop(0) if found and isinstance(found[0], Heading) and section.get("title") else None
    notes = html.fragment(markup(section.get("speaker_notes") or []))
    return SlideContent(
        title.text if isinstance(title, Heading) else "",
        [
            Paragraph(block.text) if isinstance(block, Heading) and block.level <= html.UNMARKED else block
            for block in found
        ],
        "\n".join(block.text for block in notes if isinstance(block, Paragraph | Heading)),
        hidden=bool(section.get("hidden")),
    )


def _part_figures(section: Node) -> None:
    """Struck-out text shows only as a run of its own. Without a space, an old price of 25 and a new 40 are 2540."""
    for paragraph in descendants(section):
        runs = paragraph["content"] if paragraph.get("type") in ("paragraph", "heading") else []
        for left, right in pairwise(runs):
            is_level = left.get("vertical_align") == right.get("vertical_align")
            if is_level and left.get("text", "")[-1:].isdigit() and right.get("text", "")[:1].isdigit():
                left["text"] += " "
