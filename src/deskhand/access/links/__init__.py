"""The rule on links: an address reaches a client only if that very address is in a source or the question.

A model can put a secret in any part of an address, and a client sends it away when it loads a picture or a preview, or
when the reader clicks. `is_sourced` is the rule, and `cut` applies it to an answer. `finding.py` finds addresses,
`words.py` removes them, and `markdown.py` deals with the markup that makes links, as a text arrives.
"""

from collections.abc import Container

from deskhand.access.links.finding import addresses_in, is_echo, key_of, spellings_in, without_sourced
from deskhand.access.links.markdown import Cutter
from deskhand.access.links.words import REMOVED, Allows, inert, masked
from deskhand.core.text.language import Language

__all__ = [
    "Allows",
    "Cutter",
    "addresses_in",
    "cut",
    "inert",
    "is_echo",
    "is_sourced",
    "masked",
    "notices_in",
    "spellings_in",
    "without_sourced",
]


def is_sourced(address: str, sourced: Container[str]) -> bool:
    """Return whether a client may be given this address. `sourced` holds what `spellings_in` found in the sources."""
    return key_of(address) in sourced


def cut(text: str, allows: Allows, language: Language | None = None) -> str:
    """Return Markdown from which no client makes a link or a picture, except to the addresses that are allowed."""
    return Cutter(allows, language).add(text, is_last=True)


def notices_in(text: str) -> list[str]:
    """Return the notices in a text which say that an address was removed from it."""
    return [notice for notice in REMOVED.values() if notice in text]
