"""Plain text: blank lines part the paragraphs."""

import re
from collections.abc import Iterator

from deskhand.knowledge.blocks import Block, Paragraph
from deskhand.tables import decode


def blocks(content: bytes) -> Iterator[Block]:
    text = "\n".join(line.rstrip() for line in decode(content).splitlines())
    for paragraph in re.split(r"\n\n+", text):
        yield Paragraph(paragraph)
