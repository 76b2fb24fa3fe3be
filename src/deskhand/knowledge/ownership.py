"""Which team's collection a document is in: after an upgrade from the first release, and after a rename."""

from collections.abc import Collection, Iterable
from functools import partial

import sqlalchemy as sa

from deskhand.config.team import TeamConfig
from deskhand.core.errors import Conflict, NotFound
from deskhand.knowledge.catalog import Catalog, StoredDocument, change, select
from deskhand.store.database import Database
from deskhand.store.tables.documents import ATTACHED, DISPUTED, UNOWNED, answers, documents


async def adopt(database: Database, team: TeamConfig) -> list[str]:
    """Take the first release's documents that are surely this team's. Returns warnings about any it cannot search."""
    left = []
    for owner, collection, folder in await _places(database, team):
        is_synced = any(source.id == folder for source in team.sources.get(collection, ()))
        if collection in team.sources and (owner == UNOWNED or (owner == DISPUTED and is_synced)):
            there = documents.c.team == owner, documents.c.collection == collection, documents.c.folder == folder
            await change(database, partial(move, which=sa.and_(*there), team=team.name))
        else:
            left.append((owner, collection, folder))
    return _warnings(team, left)


async def unsearched(database: Database, team: TeamConfig) -> list[str]:
    """Warnings about stored documents that this team cannot search."""
    return _warnings(team, await _places(database, team))


def _warnings(team: TeamConfig, places: Iterable[tuple[str, ...]]) -> list[str]:
    warnings = []
    for owner, collection, folder in places:
        if collection not in team.sources and owner == team.name:
            warnings.append(
                f"Documents are stored for `{collection}`, which is not a specialist with `documents`. "
                f"If it was renamed, run `deskhand rename specialist {collection} NEW_NAME`."
            )
        elif collection in team.sources and owner == DISPUTED and not folder:
            warnings.append(
                f"Several teams shared the uploads in `{collection}` before the upgrade, so none searches them now. "
                f"`deskhand claim {collection}` lists them, and gives them to this team."
            )
    return list(dict.fromkeys(warnings))


async def _places(database: Database, team: TeamConfig) -> list[tuple[str, ...]]:
    """The team, collection and folder of the documents that are, or may be, this team's."""
    places = sa.select(*documents.c["team", "collection", "folder"]).distinct()
    places = places.where(
        documents.c.team.in_((team.name, UNOWNED, DISPUTED)), ~documents.c.collection.startswith(ATTACHED)
    )
    return await database.read(lambda connection: list(map(tuple, connection.execute(places))))


def disputed(catalog: Catalog, collection: str) -> list[StoredDocument]:
    uploads = documents.c.team == DISPUTED, documents.c.collection == collection, documents.c.folder == ""
    return select(catalog.connection, *uploads)


def claim(catalog: Catalog, team: str, collection: str, names: Collection[str]) -> int:
    """Give a team these of the uploads that several teams shared."""
    ids = {document.name: document.id for document in disputed(catalog, collection)}
    if unknown := set(names) - set(ids):
        raise NotFound(f"`{collection}` has no unclaimed upload named {min(unknown)}.")
    return sum(move(catalog, documents.c.id == ids[name], team=team) for name in set(names))


def rename_team(connection: sa.Connection, database: Database, old: str, new: str) -> tuple[int, int]:
    """Move a team's documents and approved answers to its new name. Return how many of each there were."""
    moved = move(Catalog(database, connection), documents.c.team == old, team=new)
    return moved, connection.execute(answers.update().where(answers.c.team == old), {"team": new}).rowcount


def rename_collection(connection: sa.Connection, database: Database, team: str, old: str, new: str) -> int:
    """Move a specialist's documents to its new name. Return how many there were."""
    collection = sa.and_(documents.c.team.in_((team, UNOWNED)), documents.c.collection == old)
    return move(Catalog(database, connection), collection, team=team, collection=new)


def move(catalog: Catalog, which: sa.ColumnElement[bool], **to: str) -> int:
    """Put documents in another `team` or `collection`. A different upload of the same name there is an error."""
    found = select(catalog.connection, which)
    for document in found:
        moved = document.with_(**to)
        if not (there := catalog.find(moved)):
            catalog.save(moved)
        elif document.folder or (there.digest, there.groups) == (document.digest, document.groups):
            catalog.delete(document)
        else:
            raise Conflict(
                f"`{moved.collection}` already has another upload named {moved.name}. Delete that one first."
            )
    return len(found)
