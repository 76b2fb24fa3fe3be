"""An admin's marks on synced documents that have left their source. A file that comes back gets its marks again.

A file may be gone for one sync only, as when it is saved by replacing it. Its exclusion must not end for that.
"""

import json
from hashlib import sha256
from typing import Any

import sqlalchemy as sa

from deskhand.store.database import Connection, upsert
from deskhand.store.tables.documents import documents, kept_marks

MARKS = ("excluded", "superseded_by")
_PLACE = ("team", "collection", "folder", "name")


def keep(connection: Connection, document_id: str) -> None:
    """Keep the marks of a document that is about to be deleted, if it is synced and has any."""
    is_marked = documents.c.excluded | documents.c.superseded_by.is_not(None)
    query = sa.select(*documents.c[*_PLACE, *MARKS]).where(documents.c.id == document_id, documents.c.folder != "")
    if row := connection.execute(query.where(is_marked)).mappings().first():
        upsert(connection, kept_marks, [{"place": _place_of(dict(row)), **{name: row[name] for name in MARKS}}])


def take(connection: Connection, row: dict[str, Any]) -> dict[str, Any]:
    """Return the marks that are kept for the place of this new row of the documents' table, and forget them."""
    if not row["folder"]:
        return {}
    taking = kept_marks.delete().where(kept_marks.c.place == _place_of(row)).returning(*kept_marks.c[MARKS])
    return dict(connection.execute(taking).mappings().first() or {})


def _place_of(row: dict[str, Any]) -> str:
    """Return a digest, so that nothing is left of a deleted document's name."""
    return sha256(json.dumps([row[name] for name in _PLACE]).encode()).hexdigest()
