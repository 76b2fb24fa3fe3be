"""Web and e-mail addresses. A model makes these up as readily as figures."""

import re
from urllib.parse import unquote

_ADDRESS = re.compile(
    r"(?:https?://|\bwww\.)[a-z0-9][a-z0-9._~:/?#@!$&+,;=%-]*|(?<![\w.+-])[\w.+-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)+",
    re.IGNORECASE | re.ASCII,
)
_PLACEHOLDER = re.compile(r"(?:[^/@]*@)?example\.(?:com|net|org)(?:/|$)")


def claimed(answer: str) -> list[str]:
    prose = re.sub(r"```.*?```", " ", answer, flags=re.DOTALL)
    addresses = dict.fromkeys(address.rstrip(".,;:!?_") for address in _ADDRESS.findall(prose))
    return [address for address in addresses if not _PLACEHOLDER.match(_bare(address))]


def occurs(address: str, source: str) -> bool:
    """However it is spelt there. A page's address supports its site's, and `/orders/{id}` supports `/orders/7`."""
    bare, source = _bare(address), unquote(source).lower()
    if re.search(rf"(?<![a-z0-9.-])(?:www\.)?{re.escape(bare)}(?!\.?[a-z0-9-])", source):
        return True
    patterns = (found[0] for found in _ADDRESS.finditer(source) if source.startswith(("{", "<"), found.end()))
    return any(bare.startswith(f"{_bare(start)}{'/' * start.endswith('/')}") for start in patterns if start[-1] in "/=")


def _bare(address: str) -> str:
    return re.sub(r"^(?:https?://)?(?:www\.)?", "", unquote(address).lower()).partition("#")[0].rstrip("/")
