"""Remove the addresses that are not allowed from a word, and keep a client from adding to those that are."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterator

from deskhand.access.links.finding import LONGEST, Found, find, spans_in, trimmed
from deskhand.core.text import spliced

Allows = Callable[[str], bool]
"""A function that says whether an address may reach the client."""

REMOVED = {"English": "(address removed)", "Vietnamese": "(đã xóa địa chỉ)", "Chinese": "（地址已移除）"}
MARKER = r"[ ]?\[[0-9\[\]]{1,12}\]"
"""Matches a citation marker, or nested ones, with the space that goes when the marker is taken out."""
MOST_ENDS = 40
"""The most places at which a long word is tried as the end of a sourced address."""

_PLACEHOLDER = re.compile(
    r"""(?:[a-z+]+://)? (?:[\w:.+-]+@)? (?: (?:www\.|api\.)?example\.(?:com|net|org) | localhost | 127\.0\.0\.1
        | 0\.0\.0\.0 ) (?::[0-9]+)? (?:[/?][^.:@]*(?:\.\w+)?)?""",
    re.VERBOSE | re.IGNORECASE,
)
"""Matches an address whose host nobody else can own."""
_MAY_END = re.compile(r"[()\[\]*',;\\]|[^\x00-\x7f]|[.:!?_~](?=[\W_]*$)")
_AFTER = re.compile(rf"(?P<closing>[*_~)]{{0,3}}[.,:;!?]?[*_~)]{{0,3}})(?P<markers>(?:{MARKER})*+)[.,:;!?*_~)]{{0,3}}")
"""Matches what may follow an address without a space, since clients leave it out of the link."""
_JOINS = re.compile(r"""[^(\["'* ]["'*]*$""")
"""Matches the end of a text that a client might take for the start of the host or mailbox after it."""
_UNSEEN = re.compile(rf"(?:{MARKER})++|</?\w+/?>|[\\*_~`]")
_ESCAPE = re.compile(r"\\(?=[.:/@])")
_ENCODED = re.compile(r"(?<!\S)(?=\S*?(?:&#?\w+;|\\[.:/@]))\S+")
_ACTIVE = re.compile(r"[.@](?=[^\s.(\[:])|:(?=[/\\])|(?<=mailto):|(?<=xmpp):", re.IGNORECASE)


def in_prose(word: str, allows: Allows, notice: str) -> str:
    """Return a word of prose with `notice` in place of each address that is not allowed."""
    pieces, reached = [], 0
    while found := find(word, reached):
        before = _undisguised(word[reached : found.start], notice)
        if end := _allowed_end(word, found, allows):
            address, after = word[found.start : end], _AFTER.match(word, end)
            assert after
            is_joined = "://" not in address and _JOINS.search(before[-20:])
            opening = len(before.rstrip("*"))
            pieces += [before[:opening], " " * bool(is_joined), before[opening:], address, after["closing"]]
            pieces += [" " * after["markers"].startswith("["), word[after.end("closing") : after.end()]]
            reached = after.end()
            pieces.append(" " * (reached < len(word) and word[reached] != " "))
            continue
        address = _extent(word, found)
        reached = found.start + len(address)
        if found.is_name or _PLACEHOLDER.fullmatch(address):
            pieces += [before, _defanged(address)]
        elif before.endswith(("(", "（")) and word.startswith((")", "）"), reached):
            pieces += [before, notice[1:-1]]
        else:
            pieces += [before, " " * before.endswith("]"), notice]
    return "".join(pieces) + _undisguised(word[reached:], notice)


def in_code(code: str, allows: Allows, notice: str = "") -> str:
    """Return code with `notice` in place of each address that is not allowed, or else with that address disabled.

    Markdown links nothing in code, but terminals and chat platforms do.
    """

    def changes() -> Iterator[tuple[int, int, str]]:
        for start, end in spans_in(code, in_code=True):
            address = code[start:end]
            if not (_PLACEHOLDER.fullmatch(address) or allows(address)):
                yield start, end, notice or _defanged(address)
            elif re.match(r"""[^\s"'`<>\\]*\w""", code[end : end + 200]) and not _is_closed(address, code[end]):
                yield end, end, " "

    return spliced(code, changes())


def _is_closed(address: str, following: str) -> bool:
    """Return whether this character ends an address in code: a bracket, or the colon of `git@host:path`."""
    return following in ")]" or (following == ":" and "/" not in address and "@" in address)


def masked(text: str, allows: Allows, *, is_code: bool = False) -> str:
    """Return plain text with dots over the addresses that are not allowed. All the rest keeps its position."""

    def unsourced(text: str) -> list[tuple[int, int]]:
        return [(start, end) for start, end in spans_in(text, in_code=is_code) if not allows(text[start:end])]

    def undisguised(word: re.Match[str]) -> str:
        return "•" * len(word[0]) if unsourced(html.unescape(_ESCAPE.sub("", word[0]))) else word[0]

    text = spliced(text, ((start, end, "•" * (end - start)) for start, end in unsourced(text)))
    return _ENCODED.sub(undisguised, text)


def inert(text: str) -> str:
    """Return plain text with all its addresses disabled, and still readable, as in `https[:]//a[.]com`."""
    return spliced(text, ((start, end, _defanged(text[start:end])) for start, end in spans_in(text)))


def _defanged(address: str) -> str:
    return _ACTIVE.sub(r"[\g<0>]", address)


def _allowed_end(word: str, found: Found, allows: Allows) -> int | None:
    """Return where the longest allowed address ends, of those that start here and end before punctuation or Chinese."""
    text = word[found.start : min(found.end, found.start + LONGEST)]
    ends = [len(text), *(sign.start() for sign in _MAY_END.finditer(text[:300]))][:MOST_ENDS]
    longest_first = sorted({*ends, len(trimmed(text))} - {0}, key=lambda end: (end != len(trimmed(text)), -end))
    return next((found.start + end for end in longest_first if allows(text[:end])), None)


def _extent(word: str, found: Found) -> str:
    """Return as much of a stretch as is surely part of the address."""
    text = word[found.start : found.end]
    return text if len(text) > LONGEST or "\\" in text else trimmed(text) or text


def _undisguised(text: str, notice: str) -> str:
    """Return the text, or the notice if it turns into an address once its entities, emphasis and markers are read."""
    seen = _UNSEEN.sub("", html.unescape(text))
    if not (seen.isascii() and seen.isprintable()):
        seen = "".join(sign for sign in seen if unicodedata.category(sign) not in ("Cc", "Cf"))
    if find(seen) or find(text):
        return f" {notice}"
    # A scheme that stands alone is set apart, or a client would read what follows as a user's name and a host.
    return re.sub(r"://(?=\S)", ":// ", text)
