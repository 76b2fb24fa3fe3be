"""Decide which pages a model may fetch: only those that a web search returned, or that the user wrote.

An address that a model composed could carry data away in its path, and a link in a document may have been planted.
So the model's address only chooses among the named ones, and none of its own text is ever sent.
"""

import re
from collections.abc import Iterator

import httpx2

from deskhand.knowledge.sources.site import tidy
from deskhand.tools.base import ToolContext

_REST = r"""[^\s<>"`\u3000-\u303f\uff00-\uffef“”]"""
"""A character that can be part of an address in a sentence. Chinese punctuation ends an address, as a space does."""
_WRITTEN = re.compile(
    rf"https?://{_REST}+"
    rf"|(?<![a-z0-9@./-])(?:[a-z0-9-]{{1,63}}\.){{1,8}}[a-z]{{2,24}}(?![a-z0-9@-]|\.[a-z0-9])(?:/{_REST}*)?",
    re.IGNORECASE,
)
_PUNCTUATION = ".,;:!?'’*"


def named_page(wanted: str, context: ToolContext) -> str | None:
    """Return the named address that `wanted` stands for, or None if nobody named it."""
    if not (asked := _normalised(wanted)):
        return None
    found = (item.url for item in context.evidence if item.kind == "web" and item.url)
    named = filter(None, map(_normalised, [*found, *_written_in(context.asked)]))
    alike = [url for url in named if _identity(url) == _identity(asked)]
    return asked if asked in alike else next(iter(alike), None)


def _written_in(text: str) -> Iterator[str]:
    """Yield the addresses in the text. Where it is unclear how much belongs to an address, yield each reading."""
    for written in _WRITTEN.findall(text.replace("](", " ")):
        yield written
        yield (bare := written.rstrip(_PUNCTUATION))
        yield re.sub(r"[)\]]$", "", bare).rstrip(_PUNCTUATION)
        yield re.split(r"[\u4e00-\u9fff]", bare)[0]  # Chinese has no space between an address and the next word.


def _normalised(address: str) -> str | None:
    address = address.strip()
    return tidy(address if re.match(r"[a-z]+://", address, re.IGNORECASE) else f"https://{address}")


def _identity(address: str) -> tuple[object, ...]:
    """Return a value that is the same for addresses that differ only in scheme, escapes or a final slash."""
    url = httpx2.URL(address)
    return url.raw_host, url.port, url.path.rstrip("/"), url.params.multi_items()
