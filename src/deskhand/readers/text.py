"""Reads plain text, in which blank lines separate the paragraphs."""

import re
from collections.abc import Iterator

from deskhand.readers.blocks import Block, Paragraph
from deskhand.readers.encoding import decode
from deskhand.readers.front_matter import take_front_matter


def blocks(content: bytes) -> Iterator[Block]:
    heading, text = take_front_matter(decode(content))
    yield from heading
    yield from paragraphs(text)


def paragraphs(text: str) -> Iterator[Block]:
    return map(Paragraph, re.split(r"\n\n+", "\n".join(line.rstrip() for line in text.splitlines())))


def without_fence(text: str) -> str:
    """Remove a Markdown code fence from around the whole text. Data that was copied from a chat often has one."""
    found = re.fullmatch(r"\s*```\w*\s*\n(.*\n)```\s*", text, re.DOTALL)
    return found[1] if found else text
