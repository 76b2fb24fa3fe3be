"""Files that people add to their questions. Each is a document that only its owner's thread can find."""

import asyncio
import unicodedata
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import PureWindowsPath
from typing import IO
from uuid import uuid4
from weakref import WeakValueDictionary

from deskhand.config.team import AttachmentQuota
from deskhand.core.errors import Forbidden, InputError, NotFound, TooLarge
from deskhand.core.events import Attachment
from deskhand.core.file_names import unnumbered, unused_name
from deskhand.core.scratch import sweep
from deskhand.core.text import clean
from deskhand.core.user import User
from deskhand.knowledge.ingest.child_process import Failure
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.ingest.parser import Parser, installation
from deskhand.knowledge.ingest.pipeline import Pipeline
from deskhand.readers import is_picture
from deskhand.store import attachments, documents
from deskhand.store.attachments import ATTACHED
from deskhand.store.database import Connection, Database
from deskhand.store.documents import StoredDocument

SECONDS, MOST_PASSAGES = 120, 20_000
"""The limits on reading one attachment. They are low, since anybody may attach one, and passages take memory."""
MOST_IN_A_THREAD, NAME_CHARACTERS = 20, 200
UNUSED_SECONDS = 86400


class Attachments:
    def __init__(self, database: Database, team: str, on_indexed: Callable[[], object]) -> None:
        self._database, self._team = database, team
        self.parser = Parser(SECONDS)
        """Attachments have their own parser, so that they and the team's documents do not wait for each other."""
        self._pipeline = Pipeline(database, self.parser, on_indexed)
        self._locks_by_person: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()

    async def add(
        self, name: str, source: bytes | IO[bytes], user: User, quota: AttachmentQuota, thread_id: str | None = None
    ) -> Attachment:
        """Read and store a file. If the thread that it is meant for already has the same file, return that one."""
        name = unicodedata.normalize("NFC", clean(PureWindowsPath(name).name))
        if not 0 < len(name) <= NAME_CHARACTERS:
            raise InputError(f"Give the file a name of 1 to {NAME_CHARACTERS} characters.")
        content = await Content.of(source)
        async with self._locks_by_person.setdefault(user.person, asyncio.Lock()):
            of_thread = partial(attachments.of_thread, team=self._team, user=user, thread_id=thread_id)
            held = await self._database.read(of_thread) if thread_id else []
            if twin := _twin_among(held, name, content.digest):
                return _described(twin)
            _check_count(len(held) + 1)
            return _described(await self._ingest(name, content, user, quota, thread_id))

    async def _ingest(
        self, name: str, content: Content, user: User, quota: AttachmentQuota, thread_id: str | None
    ) -> StoredDocument:
        id = uuid4().hex
        new = StoredDocument(id=id, name=name, team=self._team, collection=ATTACHED + id, stamp=installation())

        def within_quota(connection: Connection) -> StoredDocument:
            self._check_quota(connection, user, quota, content.size)
            return new

        await self._database.read(within_quota)  # A file that is over the quota is not worth reading.
        version = await self._pipeline.read(new, content)
        if isinstance(version.result, Failure):
            raise InputError(f"{name}: {version.result.cause}")
        if version.result.about.passages > MOST_PASSAGES:
            raise TooLarge(f"{name} makes over {MOST_PASSAGES:,} passages. Attach a part of it.")
        return await self._pipeline.publish(
            version, before=within_quota, after=lambda connection, _: attachments.add(connection, id, user, thread_id)
        )

    async def owned(self, id: str, user: User) -> bool:
        return await self._database.read(lambda connection: attachments.is_owned(connection, self._team, user, id))

    async def give_to(self, thread_id: str, id: str, user: User) -> bool:
        """Give the thread an attachment unless it belongs to another thread, and return whether the thread has it."""
        return bool(await self._database.write(lambda c: attachments.give(c, self._team, user, thread_id, [id])))

    async def digests_by_thread(self, user: User, prefix: str) -> dict[str, set[str]]:
        """Return the digests of the files in each of the person's threads whose id begins with `prefix`."""
        return await self._database.read(lambda c: attachments.digests_by_thread(c, self._team, user, prefix))

    async def remove_unused(self, id: str, user: User) -> None:
        """Delete one of the person's attachments that no question has used yet."""

        def remove(connection: Connection) -> int:
            unused = attachments.of_thread(connection, self._team, user, None)
            return _delete(connection, [document for document in unused if document.id == id])

        if not await documents.change(self._database, remove):
            raise NotFound("There is no such attachment, or it belongs to a conversation.")

    async def make_room(
        self, user: User, quota: AttachmentQuota, thread_id: str, size: int, keep: Collection[str]
    ) -> None:
        """If a file of this size would not fit, delete the older half of the thread's or the person's attachments.

        Many go at once, because the turn after each deletion loses the earlier answers that rest on a deleted file.
        """
        room = quota.megabytes * 2**20 - size

        def crowding(connection: Connection) -> list[StoredDocument]:
            held = attachments.of_thread(connection, self._team, user, thread_id)
            if len(held) < MOST_IN_A_THREAD:
                held = attachments.of_person(connection, self._team, user)
                if room < 0 or (len(held) < quota.files and sum(one.size for one in held) <= room):
                    return []
            return [one for one in held[: (len(held) + 1) // 2] if one.id not in keep]

        while await self._database.read(crowding):
            await documents.change(self._database, lambda connection: _delete(connection, crowding(connection)))

    async def expire(self, seconds: float) -> None:
        """Delete the attachments older than `seconds` that were never used, or whose thread has no runs left."""
        expired = partial(attachments.expired, team=self._team, seconds=seconds)
        if await self._database.read(expired):
            await documents.change(self._database, lambda connection: _delete(connection, expired(connection)))

    def _check_quota(self, connection: Connection, user: User, quota: AttachmentQuota, size: int) -> None:
        if not (quota.files and quota.megabytes):
            raise Forbidden("This team takes no attachments.")
        sizes = attachments.sizes(connection, self._team, user)
        if len(sizes) >= quota.files or sum(sizes) + size > quota.megabytes * 2**20:
            limit = f"{quota.files} attachments, of {quota.megabytes:g} MB in all"
            raise TooLarge(
                f"Each person may keep {limit}. Attach a smaller file, or delete a conversation that has some."
            )


def claim(connection: Connection, team: str, user: User, thread_id: str, ids: Sequence[str]) -> list[Attachment]:
    """Give these attachments to the thread. Return all that it has, oldest first, each under a distinct name."""
    if ids and attachments.give(connection, team, user, thread_id, ids) < len(set(ids)):
        raise NotFound("An attachment is not yours, has expired, or belongs to another conversation. Attach it again.")
    held = attachments.of_thread(connection, team, user, thread_id)
    _check_count(len(held))
    distinct: list[StoredDocument] = []
    for document in held:
        if twin := _twin_among(distinct, document.name, document.digest):  # A second copy would double every total.
            distinct.remove(twin)
        name = twin.name if twin else unused_name(document.name, [one.name for one in distinct])
        if name != document.name:
            documents.rename(connection, document.id, name)
        distinct.append(document.with_(name=name))
    return list(map(_described, distinct))


def delete_of_thread(connection: Connection, team: str, user: User, thread_id: str) -> None:
    documents.lock(connection)
    _delete(connection, attachments.of_thread(connection, team, user, thread_id))


def _delete(connection: Connection, attached: Sequence[StoredDocument]) -> int:
    """Delete these, and any copies that a crashed process left in the temporary folder. Return how many were given."""
    sweep()
    return len([documents.delete(connection, document) for document in attached])


def _twin_among(held: Sequence[StoredDocument], name: str, digest: str) -> StoredDocument | None:
    """Return the document that has this content and was attached under this name, if there is one."""
    return next((one for one in held if one.digest == digest and name in (one.name, unnumbered(one.name))), None)


def _check_count(count: int) -> None:
    if count > MOST_IN_A_THREAD:
        raise TooLarge(f"A conversation can have {MOST_IN_A_THREAD} attachments. Start a new one.")


def _described(document: StoredDocument) -> Attachment:
    """Return the attachment. A picture needs no text, and an answer says so if its model could not see one."""
    detail = "" if is_picture(document.name) and not document.has_text else document.detail
    return Attachment(id=document.id, name=document.name, size=document.size, detail=detail)
