"""An upload is stored first and read afterwards, so that one which was accepted outlives a restart."""

import asyncio
import logging
import time
import unicodedata
import uuid
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial, reduce
from pathlib import Path
from typing import IO

import sqlalchemy as sa

from deskhand.config.team import TeamConfig
from deskhand.core.errors import InputError
from deskhand.core.file_names import are_namesakes, folded_file_name
from deskhand.core.text import clean
from deskhand.core.user import OPERATOR
from deskhand.knowledge.catalog import Catalog, StoredDocument, change, select, sorted_groups
from deskhand.knowledge.ingest.child import Failure
from deskhand.knowledge.ingest.content import Content, fetch, store
from deskhand.knowledge.ingest.parser import Parser, installation
from deskhand.knowledge.restrictions import ADMINS, narrowed
from deskhand.knowledge.sources.folder import File, cause_of, list_folder
from deskhand.store.database import Database
from deskhand.store.tables.documents import SEARCHED, documents, originals, uploads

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


def files_to_upload(paths: Sequence[Path]) -> tuple[list[File], list[str]]:
    """The files, and the names of the links that are left out.

    Every path is checked before any file is taken, so a mistake leaves nothing half done.
    """
    files, links = dict[str, File](), list[str]()
    for root in paths:
        listing = list_folder(root)
        for path, error in listing.unreachable.items():
            raise InputError(clean(f"{path}: {cause_of(error)}."))
        if not listing.files:
            raise InputError(clean(f"{root} holds no files{', only links out of it' if listing.links else ''}."))
        links += listing.links
        for name, file in listing.files.items():
            if not (other := files.setdefault(name, file).path).samefile(file.path):
                fix = "Give the folder that holds them both, or rename one."
                raise InputError(clean(f"{other} and {file.path} would both be named {name}. {fix}"))
    return list(files.values()), links


class Uploads:
    def __init__(
        self,
        database: Database,
        team: str,
        parser: Parser,
        on_indexed: Callable[[], object],
        specialist_groups: Mapping[str, Collection[str]],
    ) -> None:
        self._database, self._parser, self._on_indexed = database, parser, on_indexed
        self._team, self._specialist_groups = team, specialist_groups
        self._readers = asyncio.Semaphore(2)
        self._tasks: dict[asyncio.Task[None], str] = {}
        self._retry_at: dict[str, float] = {}
        """By ticket, when an upload that met a fault of the machine is worth trying again."""

    async def accept(
        self,
        name: str,
        source: bytes | IO[bytes] | Callable[[], bytes],
        collection: str,
        groups: Collection[str] | None,
        elsewhere: Collection[str] = (),
        at_most: Collection[str] = (),
    ) -> StoredDocument:
        """With `groups` None, it keeps those of the document that it replaces, or of a restricted one of its name.

        That one may be in a collection `elsewhere`, and the file then goes there: an open copy would undo the
        restriction. If `at_most` names groups, no other group is given the file.
        """
        name = unicodedata.normalize("NFC", clean(name))
        if not 0 < len(name) <= NAME_LIMIT:
            return StoredDocument.failure(name[:NAME_LIMIT], f"Give the file a name of 1 to {NAME_LIMIT} characters.")
        given = None if groups is None else sorted_groups(groups)
        new = StoredDocument(team=self._team, collection=collection, name=name)
        content: Content | OSError
        try:
            content = await Content.of(await asyncio.to_thread(source) if callable(source) else source)
        except OSError as error:
            content = error

        def keep(catalog: Catalog) -> StoredDocument:
            old = catalog.find(new) or self._beside_namesake(catalog, new, elsewhere, has_groups=given is not None)
            waiting = catalog.connection.scalar(sa.select(uploads.c.groups).where(uploads.c.document_id == old.id))
            wanted = narrowed(next(choice for choice in (given, waiting, old.groups) if choice is not None), at_most)
            # A restriction holds for the old text at once. New readers wait for the text that was meant for them.
            meanwhile = narrowed(old.groups, wanted) if old.passages else wanted
            if isinstance(content, OSError):
                if old.id != new.id:
                    catalog.restrict(old.id, meanwhile)
                return StoredDocument.failure(name, f"The file could not be opened: {cause_of(content)}.")
            if old.is_settled_on(content.digest):
                return old.with_(status="unchanged") if wanted == old.groups else catalog.save(old.with_(groups=wanted))
            document = catalog.save(old.with_(status="indexing", detail="", groups=meanwhile))
            catalog.connection.execute(_drop_waiting(old.id))
            store(catalog.connection, old.id, ticket := uuid.uuid4().hex, content)
            catalog.put(uploads, [{"document_id": old.id, "ticket": ticket, "groups": wanted}])
            return document

        document = await change(self._database, keep)
        if document.status == "indexing":
            self._start(document.id)
        return document

    def _beside_namesake(
        self, catalog: Catalog, new: StoredDocument, elsewhere: Collection[str], *, has_groups: bool
    ) -> StoredDocument:
        """The restricted upload that a file replaces; or else the file, placed and restricted as its namesakes are."""
        ours = documents.c.team == self._team, documents.c.collection.in_([new.collection, *elsewhere])
        alike = select(catalog.connection, *ours, documents.c.folded_name == folded_file_name(new.name))
        restricted = [
            one
            for one in sorted(alike, key=lambda one: (one.collection != new.collection, one.collection))
            if are_namesakes(one.name, new.name) and (one.groups or self._specialist_groups.get(one.collection))
        ]
        if same := next((one for one in restricted if not one.folder and one.name == new.name), None):
            return same
        if has_groups or not restricted:
            return new
        placed = new.with_(collection=restricted[0].collection)
        groups = reduce(narrowed, (one.groups for one in restricted), tuple[str, ...]())
        return catalog.find(placed) or placed.with_(groups=groups)

    async def resume(self) -> None:
        """Take up what a stopped process left, or a fault of the machine stopped. The first to finish a file counts."""
        query = sa.select(*uploads.c["document_id", "ticket"]).join(documents).where(documents.c.team == self._team)
        for document_id, ticket in await self._database.read(lambda connection: connection.execute(query).all()):
            if document_id not in self._tasks.values() and time.monotonic() >= self._retry_at.get(ticket, 0):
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

        is_retried = isinstance(result, Failure) and result.may_pass
        if isinstance(result, Failure) and is_retried:
            self._retry_at[upload.ticket] = result.retry_at

        def finish(catalog: Catalog) -> None:
            ours = uploads.c.document_id == document_id, uploads.c.ticket == upload.ticket
            if (groups := catalog.connection.scalar(sa.select(uploads.c.groups).where(*ours))) is None:
                return  # It was replaced or deleted while we read it.
            if not is_retried:
                catalog.connection.execute(uploads.delete().where(*ours))
                catalog.connection.execute(_drop_waiting(document_id))
            [document] = select(catalog.connection, documents.c.id == document_id)
            if not (isinstance(result, Failure) and document.passages):
                document = document.with_(groups=groups)
            document = catalog.publish(document.with_(stamp=installation()), content, result)
            if document.groups == (ADMINS,) != groups:
                catalog.save(document.with_(detail=f"{document.detail} Only admins find it, until its groups are set."))

        await change(self._database, finish)
        self._on_indexed()


def _drop_waiting(document_id: str) -> sa.Delete:
    return originals.delete().where(originals.c.document_id == document_id, originals.c.ticket != SEARCHED)
