"""Move documents to another team or collection: after an upgrade from the first release, and after a rename."""

from collections.abc import Collection, Iterable
from functools import partial

from deskhand.config.team import TeamConfig
from deskhand.core.errors import Conflict, NotFound
from deskhand.store import documents
from deskhand.store.database import Connection, Database
from deskhand.store.documents import DISPUTED, UNOWNED, DocumentFilter, StoredDocument


async def adopt(database: Database, team: TeamConfig) -> list[str]:
    """Give this team the first release's documents that are surely its own, and return warnings about the others."""
    left = []
    for owner, collection, folder in await _places(database, team):
        is_synced = any(source.id == folder for source in team.sources.get(collection, ()))
        if collection in team.sources and (owner == UNOWNED or (owner == DISPUTED and is_synced)):
            there: DocumentFilter = {"team": owner, "collection": collection, "folder": folder}
            await documents.change(database, partial(_move, which=there, team=team.name))
        else:
            left.append((owner, collection, folder))
    return _warnings(team, left)


async def unsearched(database: Database, team: TeamConfig) -> list[str]:
    """Return warnings about stored documents that this team cannot search."""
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


async def _places(database: Database, team: TeamConfig) -> Iterable[tuple[str, str, str]]:
    """Return the team, collection and folder of the documents that are, or may be, this team's."""
    return await database.read(partial(documents.counts, teams=(team.name, UNOWNED, DISPUTED)))


def disputed(connection: Connection, collection: str) -> list[StoredDocument]:
    """Return the collection's uploads that several teams shared under the first release, and none has claimed."""
    return documents.find(connection, team=DISPUTED, collection=collection, folder="")


def claim(connection: Connection, team: str, collection: str, names: Collection[str]) -> int:
    """Give a team the disputed uploads with these names, and return how many. The caller holds `documents.lock`."""
    ids = {document.name: document.id for document in disputed(connection, collection)}
    if unknown := set(names) - set(ids):
        raise NotFound(f"`{collection}` has no unclaimed upload named {min(unknown)}.")
    return sum(_move(connection, {"id": ids[name]}, team=team) for name in set(names))


def rename_team(connection: Connection, old: str, new: str) -> int:
    """Move a team's documents to its new name. Return how many there were."""
    documents.lock(connection)
    return _move(connection, {"team": old}, team=new)


def rename_collection(connection: Connection, team: str, old: str, new: str) -> int:
    """Move a specialist's documents to its new name. Return how many there were."""
    documents.lock(connection)
    return _move(connection, {"team": (team, UNOWNED), "collection": old}, team=team, collection=new)


def _move(connection: Connection, which: DocumentFilter, **to: str) -> int:
    """Put documents in another `team` or `collection`, and return how many there were.

    Raise `Conflict` if a different upload of the same name is already there.
    """
    found = documents.find(connection, **which)
    for document in found:
        moved = document.with_(**to)
        if not (there := documents.find_one(connection, name=moved.name, **moved.place)):
            documents.save(connection, moved)
        elif document.folder or (there.digest, there.groups) == (document.digest, document.groups):
            documents.delete(connection, document)
        else:
            raise Conflict(
                f"`{moved.collection}` already has another upload named {moved.name}. Delete that one first."
            )
    return len(found)
