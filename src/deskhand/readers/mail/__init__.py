"""Reads saved mails and their attachments.

Start with `eml.py`; `msg.py` does the same for Outlook's format, and this module holds what the two share.
"""

from collections.abc import Iterator
from datetime import datetime

from deskhand.readers import html, text
from deskhand.readers.blocks import Block, Heading, Paragraph
from deskhand.readers.front_matter import front_matter


def envelope(subject: str, sender: str, sent: datetime | None, recipients: str) -> Iterator[Block]:
    return front_matter(subject, {"Date": sent.date() if sent else "", "From": sender, "To": recipients})


def body(markup: str | None, plain: str | None) -> Iterator[Block]:
    """Yield the blocks of a mail's body.

    The HTML version is preferred, since the plain one has lost the tables and shows struck-out text as valid.
    """
    for block in html.fragment(markup) if markup else text.paragraphs(plain or ""):
        # A signature in bold must not become the heading of the quoted mail that follows it.
        yield Paragraph(block.text) if isinstance(block, Heading) and block.level == html.UNMARKED else block
