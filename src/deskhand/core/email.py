"""Bring an e-mail address that somebody vouches for into the form in which a document's `readers` name it."""

import re

_ADDRESS = re.compile(r"[^@\s,]+@[^@\s,]+")
MOST_CHARACTERS = 254


def plain_address(given: object) -> str:
    """Return the address in lower case, or "" if this is not one address.

    An address with a capital outside ASCII is refused. The Kelvin sign, for one, would become somebody else's `k`.
    """
    if not (isinstance(given, str) and len(given) <= MOST_CHARACTERS and given.isprintable()):
        return ""
    is_plain = _ADDRESS.fullmatch(given) and all(one.isascii() or one == one.lower() for one in given)
    return given.lower() if is_plain else ""


def address_within(given: object, domains: tuple[str, ...]) -> str:
    """Return the address in lower case if it is at one of these domains, each written as `@domain`, or else ""."""
    address = plain_address(given)
    return address if address.endswith(domains) else ""
