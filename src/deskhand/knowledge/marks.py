"""An admin's marks on a document: that it is excluded, or superseded by another. They last through syncs."""

from typing import TypedDict, Unpack

from deskhand.core.errors import Conflict, NotFound
from deskhand.store import documents
from deskhand.store.attachments import ATTACHED
from deskhand.store.database import Connection
from deskhand.store.documents import StoredDocument


class Marks(TypedDict, total=False):
    excluded: bool
    superseded_by: str | None


def mark(connection: Connection, team: str, document_id: str, **marks: Unpack[Marks]) -> StoredDocument:
    """Set the marks that are given, and leave the other as it is. Return the document."""
    if not (document := documents.find_one(connection, team=team, id=document_id)):
        raise NotFound("There is no such document.")
    if document.collection.startswith(ATTACHED):
        raise Conflict("An attachment belongs to its conversation, and cannot be marked.")
    if successor_id := marks.get("superseded_by"):
        _check_successor(connection, document, successor_id)
    documents.set_marks(connection, document := document.with_(**marks))
    return document


def _check_successor(connection: Connection, document: StoredDocument, successor_id: str) -> None:
    successor = documents.find_one(connection, team=document.team, id=successor_id)
    if not successor or successor.collection.startswith(ATTACHED):
        raise NotFound("`superseded_by` must be the id of another document of the team.")
    later: StoredDocument | None = successor
    while later and later.id != document.id:
        later = documents.find_one(connection, id=later.superseded_by) if later.superseded_by else None
    if later:
        raise Conflict(f"{successor.name} is, or is superseded by, {document.name}, so neither would be searched.")
