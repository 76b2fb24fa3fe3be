"""Keep one document from filling a search's results, and old documents from crowding out a newer one."""

from collections.abc import Sequence

from deskhand.core.document_dates import is_newer
from deskhand.knowledge.retriever import Passage


def with_another_document(found: Sequence[Passage], runners_up: Sequence[Passage]) -> list[Passage]:
    """Return the results, and at most one more passage, from a document that has none among them.

    That is the best runner-up that is newer than all of theirs, or else, if they all come from one document, the best
    of any. It is added and replaces nothing, since a long report often does hold all the best passages.
    """
    shown, texts = {one.document_id: one.date for one in found}, {one.text for one in found}
    others = [one for one in runners_up if one.document_id not in shown and one.text not in texts]
    newer = [one for one in others if all(is_newer(one.date, date) for date in shown.values())]
    return [*found, *(newer or (others if len(shown) == 1 else []))[:1]]
