"""Files that people add to their questions. Each is a document that only its owner's thread can find."""

import asyncio
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import PureWindowsPath
from typing import IO
from uuid import uuid4
from weakref import WeakValueDictionary

import sqlalchemy as sa

from deskhand.config.team import AttachmentQuota
from deskhand.core.errors import Forbidden, InputError, NotFound, TooLarge
from deskhand.core.events import Attachment
from deskhand.core.file_names import unnumbered, unused_name
from deskhand.core.scratch import sweep
from deskhand.core.text import clean
from deskhand.core.user import User
from deskhand.knowledge.catalog import Catalog, StoredDocument, change, select
from deskhand.knowledge.ingest.child import Failure
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.ingest.parser import Parser, installation
from deskhand.store.database import Database
from deskhand.store.tables.documents import ATTACHED, attachments, documents
from deskhand.store.tables.runs import runs

SECONDS, MOST_PASSAGES = 120, 20_000
"""Limits on reading one attachment. Anybody may attach a file, and its passages are kept in memory."""
MOST_IN_A_THREAD, NAME_CHARACTERS = 20, 200
UNUSED_SECONDS = 86400


def of_person(team: str, user: User) -> sa.ColumnElement[bool]:
    """For a query that joins `attachments` and `documents`."""
    theirs = attachments.c.realm == user.realm, attachments.c.user_id == user.id
    return sa.and_(attachments.c.id == documents.c.id, documents.c.team == team, *theirs)


def of_thread(team: str, user: User, thread_id: str | None) -> sa.ColumnElement[bool]:
    return sa.and_(of_person(team, user), attachments.c.thread_id == thread_id)


class Attachments:
    def __init__(self, database: Database, team: str, on_indexed: Callable[[], object]) -> None:
        self._database, self._team, self._on_indexed = database, team, on_indexed
        self.parser = Parser(SECONDS)
        """Apart from the one for the team's documents, so that neither waits for the other."""
        self._locks_by_person: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def add(
        self, name: str, source: bytes | IO[bytes], user: User, quota: AttachmentQuota, thread_id: str | None = None
    ) -> Attachment:
        """Read it and keep it. If the `thread_id` that it is meant for has the very same file, that one is returned."""
        name = unicodedata.normalize("NFC", clean(PureWindowsPath(name).name))
        if not 0 < len(name) <= NAME_CHARACTERS:
            raise InputError(f"Give the file a name of 1 to {NAME_CHARACTERS} characters.")
        content = await Content.of(source)
        async with self._locks_by_person.setdefault(user.person, asyncio.Lock()):
            theirs = of_thread(self._team, user, thread_id)
            held = await self._database.read(lambda connection: select(connection, theirs)) if thread_id else []
            if twin := _twin_among(held, name, content.digest):
                return _described(twin)
            _check_count(len(held) + 1)
            await self._database.read(partial(self._check_quota, user, quota, content.size))
            if isinstance(parsed := await self.parser.parse(name, content), Failure):
                raise InputError(f"{name}: {parsed.cause}")
            if parsed.count > MOST_PASSAGES:
                raise TooLarge(f"{name} makes over {MOST_PASSAGES:,} passages. Attach a part of it.")
            id = uuid4().hex
            new = StoredDocument(id=id, name=name, team=self._team, collection=ATTACHED + id, stamp=installation())

            def keep(catalog: Catalog) -> StoredDocument:
                self._check_quota(user, quota, content.size, catalog.connection)
                document = catalog.publish(new, content, parsed)
                owner = {"id": id, "realm": user.realm, "user_id": user.id, "created_at": self._database.now()}
                catalog.connection.execute(attachments.insert().values(**owner, thread_id=thread_id))
                return document

            document = await change(self._database, keep)
        self._on_indexed()
        return _described(document)

    async def owned(self, id: str, user: User) -> bool:
        query = sa.select(sa.exists().where(of_person(self._team, user), attachments.c.id == id))
        return bool(await self._database.read(lambda connection: connection.scalar(query)))

    async def give_to(self, thread_id: str, id: str, user: User) -> bool:
        """Returns whether the thread has the attachment now. It cannot have one that belongs to another thread."""
        return bool(await self._database.write(lambda connection: _give(connection, self._team, user, thread_id, [id])))

    async def digests_by_thread(self, user: User, prefix: str) -> dict[str, set[str]]:
        """The digests of the files in each of the person's threads whose id begins with `prefix`."""
        which = of_person(self._team, user), attachments.c.thread_id.startswith(prefix, autoescape=True)
        query = sa.select(attachments.c.thread_id, documents.c.digest).where(*which)
        found: dict[str, set[str]] = {}
        for thread_id, digest in await self._database.read(lambda connection: connection.execute(query).all()):
            found.setdefault(thread_id, set()).add(digest)
        return found

    async def remove_unused(self, id: str, user: User) -> None:
        unused = of_person(self._team, user), attachments.c.id == id, attachments.c.thread_id.is_(None)
        if not await change(self._database, lambda catalog: delete(catalog, *unused)):
            raise NotFound("There is no such attachment, or it belongs to a conversation.")

    async def expire(self, seconds: float) -> None:
        """Delete those older than this that were never used, or whose thread has no runs left."""
        await asyncio.to_thread(sweep)
        same = (runs.c[name] == attachments.c[name] for name in ("realm", "user_id", "thread_id"))
        asked = sa.exists().where(runs.c.team == self._team, *same).correlate(attachments)
        old = attachments.c.created_at < self._database.now() - seconds
        gone = attachments.c.id == documents.c.id, documents.c.team == self._team, old, ~asked
        if await self._database.read(lambda connection: select(connection, *gone)):
            await change(self._database, lambda catalog: delete(catalog, *gone))

    def _check_quota(self, user: User, quota: AttachmentQuota, size: int, connection: sa.Connection) -> None:
        if not (quota.files and quota.megabytes):
            raise Forbidden("This team takes no attachments.")
        sizes = connection.scalars(sa.select(documents.c.size).where(of_person(self._team, user))).all()
        if len(sizes) >= quota.files or sum(sizes) + size > quota.megabytes * 2**20:
            limit = f"{quota.files} attachments, of {quota.megabytes:g} MB in all"
            raise TooLarge(
                f"Each person may keep {limit}. Attach a smaller file, or delete a conversation that has some."
            )


def claim(connection: sa.Connection, team: str, user: User, thread_id: str, ids: Sequence[str]) -> list[Attachment]:
    """Give these to the thread. Returns all that it has, the oldest first, each under a name of its own."""
    if ids and _give(connection, team, user, thread_id, ids) < len(set(ids)):
        raise NotFound("An attachment is not yours, has expired, or belongs to another conversation. Attach it again.")
    query = sa.select(documents).where(of_thread(team, user, thread_id)).order_by(attachments.c.created_at)
    held = [StoredDocument(**row) for row in connection.execute(query).mappings()]
    _check_count(len(held))
    distinct: list[StoredDocument] = []
    for document in held:
        if twin := _twin_among(distinct, document.name, document.digest):  # Read twice, it would double every total.
            distinct.remove(twin)
        name = twin.name if twin else unused_name(document.name, [one.name for one in distinct])
        if name != document.name:
            connection.execute(documents.update().where(documents.c.id == document.id).values(name=name))
        distinct.append(document.with_(name=name))
    return list(map(_described, distinct))


def delete_of_thread(connection: sa.Connection, database: Database, team: str, user: User, thread_id: str) -> None:
    delete(Catalog(database, connection), of_thread(team, user, thread_id))


def delete(catalog: Catalog, *conditions: sa.ColumnElement[bool]) -> int:
    """Also deletes any copies that a crashed process left in the temporary folder."""
    sweep()
    return len([catalog.delete(document) for document in select(catalog.connection, *conditions)])


def _give(connection: sa.Connection, team: str, user: User, thread_id: str, ids: Sequence[str]) -> int:
    theirs = sa.select(attachments.c.id).where(of_person(team, user), attachments.c.id.in_(ids)).correlate(None)
    free = sa.or_(attachments.c.thread_id.is_(None), attachments.c.thread_id == thread_id)
    giving = attachments.update().where(attachments.c.id.in_(theirs), free).values(thread_id=thread_id)
    return connection.execute(giving).rowcount


def _twin_among(held: Sequence[StoredDocument], name: str, digest: str) -> StoredDocument | None:
    """The one that has this content and was attached under this name."""
    return next((one for one in held if one.digest == digest and name in (one.name, unnumbered(one.name))), None)


def _check_count(count: int) -> None:
    if count > MOST_IN_A_THREAD:
        raise TooLarge(f"A conversation can have {MOST_IN_A_THREAD} attachments. Start a new one.")


def _described(document: StoredDocument) -> Attachment:
    return Attachment(id=document.id, name=document.name, size=document.size, detail=document.detail)
