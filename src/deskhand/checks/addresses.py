"""The rule on addresses: each web or e-mail address in a draft must be in a source.

`access/links` removes the others before a draft is checked or shown, and this rule fails the draft for it.
"""

import re
from functools import cache

from deskhand.access import links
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
"""Matches the ASCII part of a usual address, whose digits are not figures. It leaves any Chinese words after it."""
REASON = (
    "A link or address was removed, since no evidence holds it. "
    "Copy each address exactly as a source gives it, adding nothing to it, or leave it out."
)


def check(draft: Draft) -> Fault | None:
    """Return a fault that does not repeat the address, since the user is shown it and the address may hold a secret."""
    sourced = cache(lambda: links.spellings_in(draft.all_sources))
    if not links.notices_in(links.cut(draft.text, lambda address: links.is_sourced(address, sourced()))):
        return None
    return Fault(REASON, sentences=draft.sentences_with(links.notices_in(draft.text)))


def claimed(answer: str) -> list[str]:
    """Return the addresses outside an answer's blocks of code, and the notices that stand for removed ones."""
    return links.addresses_in(without_blocks(answer)) + links.notices_in(answer)
