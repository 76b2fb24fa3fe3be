"""Label whatever the document tools say about a document: its passages, and also its name and its headings."""

from collections.abc import Iterable, Sequence

from deskhand.access import labelling
from deskhand.core.labels import UNKNOWN, Label
from deskhand.knowledge.retriever import Passage
from deskhand.store.attachments import ATTACHED
from deskhand.store.documents import ListedDocument

MOST_COUNTED = 200
"""The most documents that the label of a count names."""


def label_of(id: str | None, found: Passage | ListedDocument) -> Label:
    """Return the label of the document with this id. A remote service's passage has no id, and no audience."""
    if not id:
        return Label(outside=True)
    label = labelling.of_document(id, found.digest, restricted=not found.audience.is_everybody)
    return label | labelling.ATTACHMENT if found.collection.startswith(ATTACHED) else label


def label_of_all(listed: Iterable[ListedDocument]) -> Label:
    return Label.joined(label_of(one.id, one) for one in listed)


def label_of_count(found: Sequence[ListedDocument]) -> Label:
    """Return the label of a count of the documents with some name or text, by which a model can test its guesses."""
    if len(found) <= MOST_COUNTED:
        return label_of_all(found)
    are_open = all(one.audience.is_everybody and not one.collection.startswith(ATTACHED) for one in found)
    return Label() if are_open else UNKNOWN
