"""One pass that makes a collection's documents match its sources. Each step is stored, so it may be cut short."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import PurePath, PurePosixPath
from typing import TypeVar

from deskhand import user_code
from deskhand.errors import InputError, ServiceError, describe
from deskhand.knowledge.catalog import Catalog, StoredDocument, change, file_name, select
from deskhand.knowledge.content import Content
from deskhand.knowledge.parser import Parser, installation
from deskhand.knowledge.parser_process import Failure
from deskhand.knowledge.readers import SUFFIXES
from deskhand.knowledge.sources.base import Document, DocumentSource, Unreachable, format_of
from deskhand.store.database import Database
from deskhand.store.documents import documents
from deskhand.text import clean

SOURCE_SECONDS = 600
"""How long a source may take to give its next document, or a document's content."""

T = TypeVar("T")


class Sync:
    def __init__(self, database: Database, parser: Parser, team: str, collection: str) -> None:
        self._database, self._parser, self._team, self._collection = database, parser, team, collection
        self._unseen: dict[tuple[str, str], StoredDocument] = {}
        """The stored documents, by source and name, that no source has listed yet."""
        self.to_read: list[tuple[StoredDocument, Document]] = []
        """New and changed documents, left for `index`, since reading them may take hours."""
        self.done: list[StoredDocument] = []
        """What has changed, and what has failed."""

    async def compare(self, sources: Sequence[DocumentSource]) -> None:
        """List the sources. A document that is gone, or newly restricted, leaves the search now."""
        ours = documents.c.team == self._team, documents.c.collection == self._collection, documents.c.folder != ""
        stored = await self._database.read(lambda connection: select(connection, *ours))
        self._unseen = {(document.folder, document.name): document for document in stored}
        by_id = {source.id: source for source in sources}
        for source in sorted(by_id.values(), key=lambda source: not source.fetch_later):
            async for item in _listing(source, list(sources)):
                if isinstance(item, Unreachable):
                    await self._keep(source, item)
                else:
                    await self._note(source, item)
                await asyncio.sleep(0)  # A long listing must not hold up the event loop.
        await self._follow_moves()
        for document in self._unseen.values():
            self.done.append(await change(self._database, partial(Catalog.delete, document=document)))

    async def index(self, stored: StoredDocument, document: Document) -> None:
        try:
            content, format = await _fetch(document)
        except Exception as error:
            why = error.strerror if isinstance(error, OSError) and error.strerror else describe(error).rstrip(".")
            failure, again = Failure(f"The file could not be opened: {why}."), stored.with_(stamp="")
            self.done.append(await change(self._database, lambda catalog: catalog.publish(again, Content([]), failure)))
            return
        stamped = stored.with_(stamp=_stamp(document.version or content.digest))
        if stamped.stamp == stored.stamp:
            self._report_if_failed(stored)
        elif stored.is_settled_on(content.digest):
            await self._save(stamped)
        else:
            result = await self._parser.parse(file_name(document.name, format), content)
            stamped = stamped if isinstance(result, Failure) else stamped.with_(format=format)
            self.done.append(await change(self._database, lambda c: c.publish(stamped, content, result)))

    async def _note(self, source: DocumentSource, document: Document) -> None:
        old = self._unseen.pop((source.id, document.name), None)
        new = old or StoredDocument(team=self._team, collection=self._collection, folder=source.id, name=document.name)
        new = new.with_(groups=_in_order(document.groups or source.groups), url=document.url)
        if old and new != old:
            await self._save(new)
        if document.version and new.is_at(document.version):
            self._report_if_failed(new)
        elif source.fetch_later:
            self.to_read.append((new, document))
        else:  # Now, while the variables and connections that its `content` function uses are still its own.
            await self.index(new, document)

    async def _keep(self, source: DocumentSource, part: Unreachable) -> None:
        cause = f"{part.cause.rstrip('.')}. What was indexed from it is kept."
        self.done.append(StoredDocument.failure(part.label, cause))
        for key, old in list(self._unseen.items()):
            if old.folder == source.id and (not part.path or PurePosixPath(old.name).is_relative_to(part.path)):
                del self._unseen[key]
                # A new restriction on the source applies now. Groups that may be the document's own are left.
                if (source.fetch_later or not old.groups) and old.groups != _in_order(source.groups):
                    await self._save(old.with_(groups=_in_order(source.groups)))

    async def _follow_moves(self) -> None:
        """A new document with the content of one that is gone takes over its passages and vectors."""
        gone = {(old.digest, _suffix(old.name)): old for old in self._unseen.values() if old.is_settled_on(old.digest)}
        suffixes, waiting, self.to_read = {suffix for _, suffix in gone}, self.to_read, []
        for new, document in waiting:
            twin, suffix = None, _suffix(new.name)
            if gone and suffix in suffixes and new.status == "indexing":
                with suppress(Exception):  # `index` will report it.
                    twin = gone.pop(((await _fetch(document))[0].digest, suffix), None)
            if twin:
                del self._unseen[twin.folder, twin.name]
                place = new.model_dump(include={"folder", "name", "groups", "url"})
                await self._save(twin.with_(stamp=_stamp(document.version or twin.digest), **place))
            else:
                self.to_read.append((new, document))

    def _report_if_failed(self, stored: StoredDocument) -> None:
        """A file of a type that we do not read is reported once, when it comes. Other failures are on every pass."""
        if stored.status == "failed" and _suffix(stored.name) in SUFFIXES:
            self.done.append(stored)

    async def _save(self, document: StoredDocument) -> None:
        await change(self._database, partial(Catalog.save, document=document))


async def _listing(source: DocumentSource, siblings: list[DocumentSource]) -> AsyncIterator[Document | Unreachable]:
    """A source that fails has said nothing about its other documents, so they count as unreachable and not as gone."""
    names: set[str] = set()
    try:
        items = source.documents(siblings)
        while item := await _in_time(anext(items, None)):
            if isinstance(item, Document):
                if item.name in names:
                    raise InputError(f"It gave two documents named {item.name}. Give each its own name.")
                names.add(item.name)
            yield item
    except Exception as error:
        yield Unreachable("", source.id, f"The source failed. {describe(error)}")


async def _fetch(document: Document) -> tuple[Content, str]:
    """Its content, and the suffix by which to read that."""
    content = document.content
    if callable(content):
        content = await _in_time(user_code.call(content))
    if not isinstance(content, str | bytes):
        raise InputError(f"its `content` gave a {type(content).__name__}, and must give text or bytes")
    # The byte order mark tells the readers that this is UTF-8, whatever a tag inside it says.
    encoded = clean(content).encode("utf-8-sig") if isinstance(content, str) else content
    return await Content.of(encoded), format_of(document.name, content)


async def _in_time(step: Awaitable[T]) -> T:
    try:
        async with asyncio.timeout(SOURCE_SECONDS):
            return await step
    except TimeoutError:
        raise ServiceError("It did not answer in time.") from None


def _in_order(groups: Sequence[str]) -> tuple[str, ...]:
    return tuple(sorted(set(map(clean, groups))))


def _stamp(version: str) -> str:
    return f"{version}:{installation()}"


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
