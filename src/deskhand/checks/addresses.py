"""The rule on addresses: each web or e-mail address in a draft must be in a source, since models invent them."""

import re
from urllib.parse import unquote

from deskhand.checks.base import Draft, Fault
from deskhand.core.text.markdown import without_blocks

_ENDINGS = (
    "com|net|org|io|co|vn|cn|gov|edu|info|biz|app|dev|ai|uk|de|fr|au|ca|jp|sg|hk|tw|eu|xyz|site|online|shop|example"
)
ADDRESS = re.compile(
    rf"""(?: (?i:https?://|\bwww\.)[A-Za-z0-9] | (?<![\w./@-]) (?:[A-Za-z0-9][A-Za-z0-9-]{{0,62}}\.){{1,5}}
          (?:{_ENDINGS}) (?![\w(@-]) )
         (?: (?<=[A-Za-z0-9]) [A-Za-z0-9._~:/?\#@!$&+,;=%-]* )
       | (?<![\w.+-]) [\w.+-]{{1,64}} @ [A-Za-z0-9-]+ (?:\.[A-Za-z0-9-]+)+""",
    re.VERBOSE | re.ASCII,
)
"""Matches a web or e-mail address. A bare domain needs a usual ending, so `report.pdf` and `os.path` do not match."""
_PLACEHOLDER = re.compile(r"(?:[^/@]*@)?example\.(?:com|net|org)(?:/|$)")


def check(draft: Draft) -> Fault | None:
    if not (addresses := claimed(draft.text)):
        return None
    source = unquote(draft.all_sources).lower()
    if not (wrong := [address for address in addresses if not occurs(address, source)]):
        return None
    return Fault(f"No evidence holds {'; '.join(wrong)}.", wrong, draft.sentences_with(wrong))


def claimed(answer: str) -> list[str]:
    """Return the addresses in an answer, except those in code blocks and placeholders such as example.com."""
    addresses = dict.fromkeys(address.rstrip(".,;:!?_") for address in ADDRESS.findall(without_blocks(answer)))
    return [address for address in addresses if not _PLACEHOLDER.match(_bare(address))]


def occurs(address: str, source: str) -> bool:
    """Return whether the source, which must be in lower case, supports the address.

    The scheme, `www.` and case may differ. A page's address supports its site's, and `/orders/{id}` supports
    `/orders/7`.
    """
    bare = _bare(address)
    for found in re.finditer(rf"{re.escape(bare)}(?!\.?[a-z0-9-])", source):
        before = source[max(0, found.start() - 5) : found.start()].removesuffix("www.")
        if not re.search(r"[a-z0-9-]\Z" if bare == address.lower() else r"[a-z0-9.-]\Z", before):
            return True
    ends = (found.end() for found in re.finditer("[/=](?=[{<])", source))
    patterns = (
        found[0] for end in ends for found in ADDRESS.finditer(source, max(0, end - 300), end) if found.end() == end
    )
    return any(bare.startswith(f"{_bare(start)}{'/' * start.endswith('/')}") for start in patterns)


def _bare(address: str) -> str:
    return re.sub(r"^(?:https?://)?(?:www\.)?", "", unquote(address).lower()).partition("#")[0].rstrip("/")
