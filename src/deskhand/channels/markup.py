"""Prepare untrusted text for a chat platform: disable its mentions, tags and pictures, and split it to fit."""

import re

from deskhand.access import links
from deskhand.core.text import spliced
from deskhand.core.text.markdown import parts_of

_TAG = re.compile(r"<(?=[!@#/A-Za-z])")
_AUTOLINK = re.compile(r"<((?:https?://|mailto:)[^\s<>|]+)>", re.IGNORECASE)
_EVERYBODY = re.compile(r"@(?=channel|here|everyone)", re.IGNORECASE)
_PICTURE = re.compile(r"(?<!!)!+\[")
_FENCE = re.compile(r"^ {0,3}```", re.MULTILINE)


def inert(text: str) -> str:
    """Disable mentions, HTML tags and pictures in Markdown.

    Slack mentions with `<!channel>`, and Teams renders HTML. A picture would make the reader's client fetch its URL.
    An address in angle brackets is ended with a space instead, or the text after it would become part of the link.
    """
    text = _AUTOLINK.sub(r"\1 ", text)
    return _PICTURE.sub("[", _EVERYBODY.sub("@\u2060", _TAG.sub("&lt;", text)))


def as_markdown(text: str) -> str:
    """Escape plain text so that Markdown shows it as it is. URLs are left alone, so that they stay links."""
    escaped = re.sub(r"(https?://[^\s\[\]`*]+)|[\\`*_\[\]~#|]", lambda found: found[1] or f"\\{found[0]}", text)
    return escaped.replace("\n", "  \n")


def pieces(text: str, limit: int) -> list[str]:
    """Split text into pieces of at most `limit` UTF-16 units, at the end of a paragraph, line or word if possible."""
    found = []
    while text:
        head = text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
        ends = (head.rfind(end, len(head) // 2) + len(end) for end in ("\n\n", "\n", "。", " ") if head != text)
        cut = next((end for end in ends if end > len(head) // 2), len(head))
        found.append(text[:cut])
        text = text[cut:]
    return found


def markdown_pieces(text: str, limit: int) -> list[str]:
    """Split Markdown like `pieces`. A code block that is cut is closed, and opened again in the next piece.

    Other code that is cut becomes prose, where a dotted name would be a link. So if there is a cut, those are disabled.
    """
    found, in_code = [], False
    if len(pieces(text, limit - 8)) > 1:
        code = ((start, end) for kind, start, end, _ in parts_of(text) if kind in ("code", "block"))
        text = spliced(text, ((start, end, links.inert(text[start:end])) for start, end in code))
    for piece in pieces(text, limit - 8):
        piece = "```\n" * in_code + piece
        in_code = len(_FENCE.findall(piece)) % 2 == 1
        found.append(piece + "\n```" * in_code)
    return [piece for piece in found if piece.strip()]
