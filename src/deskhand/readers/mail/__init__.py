"""What EML and MSG files have in common."""

from collections.abc import Iterator
from datetime import datetime

from deskhand.readers import html, text
from deskhand.readers.blocks import Block, Heading, Paragraph
from deskhand.readers.front_matter import front_matter


def envelope(subject: str, sender: str, sent: datetime | None, recipients: str) -> Iterator[Block]:
    return front_matter(subject, {"Date": sent.date() if sent else "", "From": sender, "To": recipients})


def body(markup: str | None, plain: str | None) -> Iterator[Block]:
    """HTML is preferred: the plain version has lost the tables, and shows struck-out text as valid."""
    for block in html.fragment(markup) if markup else text.paragraphs(plain or ""):
        # A signature in bold is no heading for the quoted mail that follows it.
        yield Paragraph(block.text) if isinstance(block, Heading) and block.level == html.UNMARKED else block
