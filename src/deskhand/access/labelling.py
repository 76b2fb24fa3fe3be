"""Give a label to each thing that a turn reads.

*Outside text* is a document, an attachment, or the result of a tool that the owner does not trust. *Private text* is
whatever not everybody may read, an attachment, or the result of a tool that is told about the asker.
"""

import re
from collections.abc import Collection, Iterable
from hashlib import sha256

from deskhand.config.team import TeamConfig
from deskhand.core.labels import Label

ATTACHMENT = Label(outside=True, private=True)
_NUMBER_OR_TRUTH = re.compile(r"\b(?:true|false|null)\b|(?<=[0-9])e[-+]?(?=[0-9])", re.IGNORECASE)
_NOT_A_NUMBER = re.compile(r"""[^-+0-9.,\[\]"\s]""")


def of_document(id: str, digest: str, *, restricted: bool) -> Label:
    """Return the label of text from a document or an approved answer, whose content has this digest."""
    versions = frozenset([(id, version_of(digest))] if restricted else [])
    return Label(outside=True, private=restricted, documents=frozenset([id]), versions=versions)


def of_answer(team: TeamConfig, id: str, text: str, groups: Collection[str], *, public: bool) -> Label:
    """Return the label of an approved answer."""
    return of_document(id, digest_of(text), restricted=bool(groups) or (team.has_internal_specialists and not public))


def digest_of(answer: str) -> str:
    return sha256(answer.encode()).hexdigest()


def version_of(digest: str) -> str:
    """Return as much of a digest as tells one version of a document from another. A label may hold thousands."""
    return digest[:12]


def of_handoff(specialist: str) -> Label:
    """Return the label of whatever a specialist writes, which may repeat its instructions."""
    return Label(specialists=frozenset([specialist]))


def of_result(
    team: TeamConfig, specialist: str, texts: Iterable[str], *, trusted: bool, personal: bool, public: bool = False
) -> Label:
    """Return the label of what a specialist's tool gave.

    A `personal` tool was told about the asker. A `public` one, such as a web search, gives what anybody can read.
    """
    private = personal or (not public and is_restricted(team, specialist))
    return of_handoff(specialist) | Label(outside=not trusted and any(map(has_words, texts)), private=private)


def is_restricted(team: TeamConfig, specialist: str) -> bool:
    """Return whether the specialist is kept from some groups, or from one of the team's channels."""
    limits = (options.specialists for _, options in team.channels if options and options.specialists)
    return bool(team.specialists[specialist].groups) or any(specialist not in offered for offered in limits)


def has_words(text: str) -> bool:
    """Return whether the text holds more than numbers and truth values, and so could hold an instruction."""
    return bool(_NOT_A_NUMBER.search(_NUMBER_OR_TRUTH.sub("", text)))
