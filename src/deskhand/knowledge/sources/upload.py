"""An upload is stored first and read afterwards, so that one which was accepted outlives a restart."""

import asyncio
import logging
import unicodedata
import uuid
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import IO

import sqlalchemy as sa

from deskhand.errors import InputError
from deskhand.knowledge.catalog import Catalog, StoredDocument, change, select, sorted_groups
from deskhand.knowledge.content import Content, fetch, store
from deskhand.knowledge.parser import Parser, installation
from deskhand.knowledge.parser_process import Failure
from deskhand.knowledge.sources.folder import File, list_folder
from deskhand.store.database import Database
from deskhand.store.documents import SEARCHED, documents, originals, uploads
from deskhand.team import TeamConfig
from deskhand.text import clean
from deskhand.user import OPERATOR

NAME_LIMIT = 500

log = logging.getLogger(__name__)


def choose_collection(team: TeamConfig, name: str | None) -> str:
    """The collection of this name; with none, the team's first."""
    collections = team.collections_for(OPERATOR)
    if not collections:
        raise InputError("No specialist has documents. Give one `documents: true` in the team file.")
    if name and name not in collections:
        raise InputError(f"There is no collection {name[:100]!r}. Choose from: {', '.join(collections)}.")
    return name or collections[0]


def files_to_upload(paths: Sequence[Path]) -> list[File]:
    """Every path is checked before any file is taken, so a mistake leaves nothing half done."""
    files: dict[str, File] = {}
    for root in paths:
        listing = list_folder(root)
        for path, cause in listing.unreachable.items():
            raise InputError(clean(f"{path}: {cause}."))
        if not listing.files:
            raise InputError(clean(f"{root} holds no files."))
        for name, file in listing.files.items():
            if not (other := files.setdefault(name, file).path).samefile(file.path):
                fix = "Give the folder that holds them both, or rename one."
                raise InputError(clean(f"{other} and {file.path} would both be named {name}. {fix}"))
    return list(files.values())


class Uploads:
    def __init__(self, database: Database, team: str, parser: Parser, on_indexed: Callable[[], object]) -> None:
        self._database, self._parser, self._on_indexed = database, parser, on_indexed
        self._team = team
        self._readers = asyncio.Semaphore(2)
        self._tasks: dict[asyncio.Task[None], str] = {}

    async def accept(
        self,
        name: str,
        source: bytes | IO[bytes],
        collection: str,
        groups: Collection[str] | None,
        elsewhere: Collection[str] = (),
    ) -> StoredDocument:
        """With `groups` None, a document that is replaced keeps its own.

        If the name is new to this collection, but that of a restricted upload in one of those `elsewhere`, it replaces
        that one: an open copy beside it would undo the restriction.
        """
        name = unicodedata.normalize("NFC", clean(name))
        if not 0 < len(name) <= NAME_LIMIT:
            return StoredDocument.failure(name[:NAME_LIMIT], f"Give the file a name of 1 to {NAME_LIMIT} characters.")
        given = None if groups is None else sorted_groups(groups)
        new = StoredDocument(team=self._team, collection=collection, name=name, groups=given or ())
        content = await Content.of(source)

        def keep(catalog: Catalog) -> StoredDocument:
            twins = (catalog.find(new.with_(collection=other)) for other in elsewhere)
            old = catalog.find(new) or next((twin for twin in twins if twin and twin.groups), new)
            waiting = catalog.connection.scalar(sa.select(uploads.c.groups).where(uploads.c.document_id == old.id))
            wanted = next(choice for choice in (given, waiting, old.groups) if choice is not None)
            if old.is_settled_on(content.digest):
                return old.with_(status="unchanged") if wanted == old.groups else catalog.save(old.with_(groups=wanted))
            document = catalog.save(old.with_(status="indexing", detail=""))
            catalog.connection.execute(_drop_waiting(old.id))
            store(catalog.connection, old.id, ticket := uuid.uuid4().hex, content)
            catalog.put(uploads, [{"document_id": old.id, "ticket": ticket, "groups": wanted}])
            return document

        document = await change(self._database, keep)
        if document.status == "indexing":
            self._start(document.id)
        return document

    async def resume(self) -> None:
        """Take up what a stopped process left. If another replica is at it too, the first to finish counts."""
        query = sa.select(uploads.c.document_id).join(documents).where(documents.c.team == self._team)
        waiting = await self._database.read(lambda connection: connection.scalars(query).all())
        for document_id in set(waiting) - set(self._tasks.values()):
            self._start(document_id)

    async def settle(self, accepted: Sequence[StoredDocument], timeout: float | None = None) -> list[StoredDocument]:
        waiting = {document.id for document in accepted if document.status == "indexing"}
        if tasks := [task for task, document_id in self._tasks.items() if document_id in waiting]:
            await asyncio.wait(tasks, timeout=timeout)
        now = {found.id: found for found in await self._database.read(lambda c: select(c, documents.c.id.in_(waiting)))}
        return [now.get(old.id, old.with_(status="deleted")) if old.id in waiting else old for old in accepted]

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _start(self, document_id: str) -> None:
        task = asyncio.create_task(self._index_in_turn(document_id))
        self._tasks[task] = document_id
        task.add_done_callback(self._tasks.pop)

    async def _index_in_turn(self, document_id: str) -> None:
        async with self._readers:
            try:
                await self._index(document_id)
            except Exception:
                log.exception("An upload could not be indexed, and will be tried again")

    async def _index(self, document_id: str) -> None:
        query = sa.select(uploads, documents.c.name).select_from(uploads.join(documents).join(originals))
        query = query.where(documents.c.id == document_id, originals.c.ticket == uploads.c.ticket)
        if not (found := await self._database.search(partial(fetch, query))):
            return
        upload, content = found
        result = await self._parser.parse(upload.name, content)

        def finish(catalog: Catalog) -> None:
            ours = sa.delete(uploads).where(uploads.c.document_id == document_id, uploads.c.ticket == upload.ticket)
            if not catalog.connection.execute(ours).rowcount:
                return  # It was replaced or deleted while we read it.
            catalog.connection.execute(_drop_waiting(document_id))
            [document] = select(catalog.connection, documents.c.id == document_id)
            if not (isinstance(result, Failure) and document.passages):
                document = document.with_(groups=upload.groups)
            catalog.publish(document.with_(stamp=installation()), content, result)

        await change(self._database, finish)
        self._on_indexed()


def _drop_waiting(document_id: str) -> sa.Delete:
    return originals.delete().where(originals.c.document_id == document_id, originals.c.ticket != SEARCHED)
