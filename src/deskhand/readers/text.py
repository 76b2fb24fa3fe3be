"""Plain text: blank lines part the paragraphs."""

import re
from collections.abc import Iterator

from deskhand.readers.blocks import Block, Paragraph
from deskhand.readers.front_matter import take_front_matter
from deskhand.readers.tables import decode


def blocks(content: bytes) -> Iterator[Block]:
    heading, text = take_front_matter(decode(content))
    yield from heading
    yield from paragraphs(text)


def paragraphs(text: str) -> Iterator[Block]:
    return map(Paragraph, re.split(r"\n\n+", "\n".join(line.rstrip() for line in text.splitlines())))


def without_fence(text: str) -> str:
    """Data that was copied from a chat may still stand between the fences of a Markdown code block."""
    found = re.fullmatch(r"\s*```\w*\s*\n(.*\n)```\s*", text, re.DOTALL)
    return found[1] if found else text
