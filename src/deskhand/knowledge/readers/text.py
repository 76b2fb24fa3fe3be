"""Plain text: blank lines part the paragraphs."""

import re
from collections.abc import Iterator

from deskhand.knowledge.blocks import Block, Paragraph
from deskhand.tables import decode


def blocks(content: bytes) -> Iterator[Block]:
    return paragraphs(decode(content))


def paragraphs(text: str) -> Iterator[Block]:
    return map(Paragraph, re.split(r"\n\n+", "\n".join(line.rstrip() for line in text.splitlines())))
