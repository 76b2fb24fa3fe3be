"""Tell a model which document has replaced the one that it has asked for by name."""

from dataclasses import replace

from deskhand.core.text import paragraphs
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.tools.base import Result
from deskhand.tools.documents.labels import label_of


async def with_successor(result: Result, visible: VisibleDocuments) -> Result:
    """If the result is from a superseded document, add a note that names its successor, if the asker may read that."""
    if not (id := next((item.document_id for item in result.evidence if item.superseded), None)):
        return result
    readable = {one.id: one for one in await visible.all()}
    if not (id in readable and (successor := readable.get(readable[id].superseded_by or ""))):
        return result
    evidence = [item.labelled(label_of(successor.id, successor)) for item in result.evidence]
    return replace(result, evidence=evidence, note=paragraphs(result.note, f"It is superseded by {successor.name}."))
