"""Other people's text, made fit for a chat platform: inert, and in pieces that are short enough."""

import re

_TAG = re.compile(r"<(?=[!@#/A-Za-z])")
_EVERYBODY = re.compile(r"@(?=channel|here|everyone)", re.IGNORECASE)
_PICTURE = re.compile(r"(?<!!)!+\[")
_FENCE = re.compile(r"^ {0,3}```", re.MULTILINE)


def inert(text: str) -> str:
    """Slack mentions with `<!channel>`, and Teams takes HTML. A picture would have the reader fetch its address."""
    return _PICTURE.sub("[", _EVERYBODY.sub("@\u2060", _TAG.sub("&lt;", text)))


def as_markdown(text: str) -> str:
    """Plain text that Markdown shows as it is. Addresses are left whole, so that they stay links."""
    escaped = re.sub(r"(https?://[^\s\[\]`*]+)|[\\`*_\[\]~#|]", lambda found: found[1] or f"\\{found[0]}", text)
    return escaped.replace("\n", "  \n")


def pieces(text: str, limit: int) -> list[str]:
    """Each is at most `limit` UTF-16 units long, and ends at a paragraph, line or word if it can."""
    found = []
    while text:
        head = text[:limit].encode("utf-16-le")[: 2 * limit].decode("utf-16-le", "ignore")
        ends = (head.rfind(end, len(head) // 2) + len(end) for end in ("\n\n", "\n", "。", " ") if head != text)
        cut = next((end for end in ends if end > len(head) // 2), len(head))
        found.append(text[:cut])
        text = text[cut:]
    return found


def markdown_pieces(text: str, limit: int) -> list[str]:
    """A block of code that is cut is closed, and opened again in the next piece."""
    found, in_code = [], False
    for piece in pieces(text, limit - 8):
        piece = "```\n" * in_code + piece
        in_code = len(_FENCE.findall(piece)) % 2 == 1
        found.append(piece + "\n```" * in_code)
    return [piece for piece in found if piece.strip()]
