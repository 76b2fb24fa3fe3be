"""Each web or e-mail address in a draft must have a source. A model makes these up as readily as figures."""

import re
from urllib.parse import unquote

from deskhand.checks.base import Draft, Fault
from deskhand.text import paragraphs
from deskhand.text.code import without_blocks
from deskhand.text.sentences import sentences_in

_ADDRESS = re.compile(
    r"(?:https?://|\bwww\.)[a-z0-9][a-z0-9._~:/?#@!$&+,;=%-]*|(?<![\w.+-])[\w.+-]{1,64}@[a-z0-9-]+(?:\.[a-z0-9-]+)+",
    re.IGNORECASE | re.ASCII,
)
_PLACEHOLDER = re.compile(r"(?:[^/@]*@)?example\.(?:com|net|org)(?:/|$)")


def check(draft: Draft) -> Fault | None:
    if not (addresses := claimed(draft.text)):
        return None
    found = (paragraphs(item.title, item.location, item.url or "", item.request, item.text) for item in draft.evidence)
    source = paragraphs(draft.trusted, draft.inputs, *found)
    if not (wrong := [address for address in addresses if not occurs(address, source)]):
        return None
    sentences = [sentence.text for sentence in sentences_in(draft.text) if {*wrong} & {*claimed(sentence.text)}]
    return Fault(f"No evidence holds {'; '.join(wrong)}.", wrong, sentences)


def claimed(answer: str) -> list[str]:
    addresses = dict.fromkeys(address.rstrip(".,;:!?_") for address in _ADDRESS.findall(without_blocks(answer)))
    return [address for address in addresses if not _PLACEHOLDER.match(_bare(address))]


def occurs(address: str, source: str) -> bool:
    """Spelling may differ. A page's address supports its site's, and `/orders/{id}` supports `/orders/7`."""
    bare, source = _bare(address), unquote(source).lower()
    if re.search(rf"(?<![a-z0-9.-])(?:www\.)?{re.escape(bare)}(?!\.?[a-z0-9-])", source):
        return True
    patterns = (found[0] for found in _ADDRESS.finditer(source) if source.startswith(("{", "<"), found.end()))
    return any(bare.startswith(f"{_bare(start)}{'/' * start.endswith('/')}") for start in patterns if start[-1] in "/=")


def _bare(address: str) -> str:
    return re.sub(r"^(?:https?://)?(?:www\.)?", "", unquote(address).lower()).partition("#")[0].rstrip("/")
