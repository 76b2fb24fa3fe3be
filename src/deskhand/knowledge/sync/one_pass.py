"""Make the stored documents match one source. Each step is stored, so a sync is safe to interrupt."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import AsyncGenerator, Awaitable, Iterable, Sequence
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePosixPath
from typing import Any, TypeVar, assert_never

from pydantic import BaseModel, Field

from deskhand.core import user_code
from deskhand.core.errors import InputError, ServiceError, describe
from deskhand.core.labels import Readers
from deskhand.core.text import clean
from deskhand.knowledge.ingest.child_process import Failure
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.ingest.parser import Parsed, Parser, installation
from deskhand.knowledge.ingest.pipeline import Pipeline, Version, is_settled_on
from deskhand.knowledge.ingest.progress import Progress, Report
from deskhand.knowledge.restrictions import sorted_groups
from deskhand.knowledge.sharing import NOBODY, is_about_readers, readers_of_both
from deskhand.knowledge.sources.base import (
    Closed,
    Document,
    DocumentSource,
    Item,
    Remark,
    Skipped,
    SyncContext,
    Unreachable,
    format_of,
)
from deskhand.knowledge.sources.fetching import is_denial
from deskhand.knowledge.sync import outage
from deskhand.knowledge.sync.resharing import Resharing
from deskhand.readers import SUFFIXES
from deskhand.readers.formats import PICTURE_SUFFIXES, is_picture, suffix_of
from deskhand.store import documents, passages, reader_lists
from deskhand.store.database import Database
from deskhand.store.documents import StoredDocument

SOURCE_SECONDS = 600
"""How long a source may take to give its next document, or a document's content."""
MOST_OUTAGES = 10
"""A service counts as down after it has failed to give this many contents in a row."""
MOST_PROBLEMS = 20
OLD_PASSAGES = 20
"""How many of a document's passages are compared with a short text that replaces it."""

T = TypeVar("T")


class Problem(BaseModel):
    name: str
    detail: str


class SyncReport(BaseModel):
    indexed: int = Field(default=0, description="New or changed.")
    deleted: int = 0
    failed: int = Field(default=0, description="Documents that could not be fetched or read.")
    missing: int = Field(default=0, description="Documents that are kept although the source suddenly lacks them.")
    skipped: dict[str, int] = Field(
        default={}, description="By reason: `unreadable`, `excluded`, `restricted`, `link`."
    )
    problems: list[Problem] = Field(default=[], description="Some of the parts that could not be listed.")
    remarks: list[str] = []


class _UnknownReaders(Unreachable):
    """The listing ended at `readers` that cannot be understood, so nobody knows who may read the rest of it."""


class SyncPass:
    def __init__(
        self, database: Database, parser: Parser, source: DocumentSource, context: SyncContext, like: StoredDocument
    ) -> None:
        """`like` is a template for new documents, with their team, collection and folder."""
        self._database, self._source, self._context, self._like = database, source, context, like
        self._pipeline = Pipeline(database, parser)
        self._resharing = Resharing(database)
        self._stored: dict[str, StoredDocument] = {}
        """The stored documents, by name, that the source has not listed yet."""
        self._unseen: dict[str, StoredDocument] = {}
        """The stored documents, by name, that are deleted unless the source lists them."""
        self._to_read: list[tuple[StoredDocument, Document]] = []
        """New and changed documents that are left for the end, since reading them may take hours."""
        self._rewritten = defaultdict[tuple[str, ...], list[Version]](list)
        """Short texts that replace quite different ones, by their wording.

        They wait, in case they are an outage notice.
        """
        self._notices: list[Version] = []
        self._narrowed: dict[str, Readers] = {}
        """The readers, by a document's name, that its old text keeps until its new one has been read."""
        self._skipped, self._remarks, self._outages, self._listed = Counter[str](), list[str](), 0, 0
        self.missing: list[StoredDocument] = []
        """Documents that the listing lacks, and that are kept because the source seems to be out of order."""
        self.is_whole = True
        """Whether the listing was complete."""
        self.done: list[StoredDocument] = []
        """The documents that have changed, and the failures."""

    @property
    def report(self) -> SyncReport:
        counts = Counter(document.status for document in self.done if document.id)
        problems = [Problem(name=one.name, detail=one.detail) for one in self.done if not one.id][:MOST_PROBLEMS]
        return SyncReport(
            indexed=counts["indexed"],
            deleted=counts["deleted"],
            failed=counts["failed"],
            missing=len(self.missing) + len(self._notices),
            skipped=self._skipped,
            problems=problems,
            remarks=self._remarks,
        )

    async def compare(self, stored: Sequence[StoredDocument], orphans: list[StoredDocument], report: Report) -> None:
        """List the source, and delete the documents that are gone, unless they are most of it.

        `orphans` are documents of sources that have left the team file. Any that has moved to this source is taken
        over, and removed from that list.
        """
        self._stored = {document.name: document for document in stored}
        self._unseen = dict(self._stored)
        try:
            await self._take_all(report)
            if self._source.mirrors:
                await self._close_unlisted()
        finally:
            await self._resharing.finish()
        await self._follow_moves(orphans)
        self._hold_back_outage(len(stored))
        await self._apply(self._unseen.values(), (one for alike in self._rewritten.values() for one in alike))

    async def believe(self) -> None:
        """Apply the deletions and rewritten texts that were held back as a possible outage."""
        await self._apply(self.missing, self._notices)
        self.missing, self._notices = [], []

    async def wait_out(self, moved: Sequence[StoredDocument]) -> None:
        """Keep the missing documents and report them. Only those known to have `moved` elsewhere are deleted."""
        await self._apply(moved, [])
        gone = {document.id for document in moved}
        self.missing = [document for document in self.missing if document.id not in gone]
        if count := self.report.missing:
            self.is_whole = False
            cause = (
                f"It suddenly lacks {count:,} of its documents, as in an outage, so they are kept for a day. If that "
                "is meant, confirm it on the console's Sources page, or run `deskhand ingest --confirm-deletions`."
            )
            self.done.append(StoredDocument.failure(self._source.id, cause))

    async def read(self, report: Report) -> None:
        """Fetch and read the new and changed documents that `compare` left for the end."""
        for number, (stored, document) in enumerate(self._to_read):
            report(Progress(number, len(self._to_read), document.name))
            await self._index(stored, document)
            report(Progress(number + 1, len(self._to_read), document.name))
        await self._resharing.finish()

    async def tidy(self) -> None:
        """Delete the lists of readers that this sync has left without a document."""
        if self._resharing.count or self.done:
            await documents.change(self._database, reader_lists.delete_unused)

    async def _take_all(self, report: Report) -> None:
        listed, stored = 0, len(self._stored)
        async with aclosing(listing(self._source, self._context)) as items:
            async for item in items:
                was_down = self._is_down
                await self._take(item)
                if not self._source.fetch_later:
                    report(Progress(listed := listed + 1, max(listed, stored), getattr(item, "name", "")))
                if self._is_down and not was_down:
                    cause = "It has stopped giving the contents of its files"
                    self._keep_unreachable(Unreachable("", self._source.id, cause))
                await asyncio.sleep(0)  # A long listing must not hold up the event loop.

    @property
    def _is_down(self) -> bool:
        """Whether no more contents are fetched. The listing goes on, since it may show who has lost a right."""
        return self._outages >= MOST_OUTAGES

    async def _take(self, item: Item) -> None:
        match item:
            case Document():
                is_closed = self._context.is_closed(self._source.place_of(item.name))
                why = self._source.why_not(item.name) or ("restricted" if is_closed else None)
                await (self._skip(item.name, why) if why else self._take_document(item))
            case Skipped():
                await self._skip(item.name, item.why)
            case Closed():
                for name in self._unseen_under(item.path) or [item.path]:
                    await self._skip(name, "restricted")
            case _UnknownReaders():
                self._keep_unreachable(item)
                await self._close_unlisted()
            case Unreachable():
                self._keep_unreachable(item)
            case Remark():
                self._remarks.append(item.text)
                if item.partial:
                    self._unseen, self.is_whole = {}, False
            case _:
                assert_never(item)

    async def _close_unlisted(self) -> None:
        """Leave to admins the documents that the listing has not shown, since it is unknown who may read them now."""
        for document in self._stored.values():
            if document.readers != NOBODY:
                await self._resharing.add(document.with_(readers=NOBODY))

    def _seen(self, name: str) -> StoredDocument | None:
        self._unseen.pop(name, None)
        return self._stored.pop(name, None)

    async def _take_document(self, document: Document) -> None:
        old, self._listed = self._seen(document.name), self._listed + 1
        groups = sorted_groups(document.groups or self._source.groups)
        new = old or StoredDocument(name=document.name, **self._like.place)
        # Once it is known, the day changes only with the content: a file that is touched or copied is no newer.
        changed_on = _changed_on(document) if new.changed_on is None else new.changed_on
        where = {"groups": groups, "readers": document.readers, "url": document.url, "changed_on": changed_on}
        is_unchanged = bool(document.version and _is_at(new, document.version))
        if (new.groups, new.readers, new.url, new.changed_on) != tuple(where.values()):
            new = new.with_(**where)
            if old:
                await self._reshare(old, new, is_unchanged=is_unchanged)
        if is_unchanged:
            self._report_if_failed(new)
        elif not old and await self._is_known_to_be_blank(document):
            self._skipped["unreadable"] += 1
        elif self._source.fetch_later:
            self._to_read.append((new, document))
        elif not self._is_down:
            # Fetch it now, before the source's loop moves on and changes what its `content` function uses.
            await self._index(new, document)

    async def _reshare(self, old: StoredDocument, new: StoredDocument, *, is_unchanged: bool) -> None:
        """Take rights away at once. Give none to text that may have been replaced, perhaps to remove a secret."""
        is_old_text = old.passages and not (is_unchanged and old.status == "indexed")
        if is_old_text and (both := readers_of_both(old.audience, new.audience)) != new.readers:
            self._narrowed[new.name], new = both, new.with_(readers=both)
        await self._resharing.add(new)

    async def _index(self, stored: StoredDocument, document: Document) -> None:
        try:
            content, format = await _fetch(document)
        except Exception as error:
            self._outages += isinstance(error, ServiceError) and getattr(error, "status", 500) >= 429
            if stored.passages and is_denial(error):  # Access was withdrawn, so the old text must go too.
                await self._delete(stored)
                stored = StoredDocument(**_as_listed(stored))
            why = error.strerror if isinstance(error, OSError) and error.strerror else describe(error).rstrip(".")
            failure = Failure(f"The file could not be opened: {why}.")
            return await self._publish(Version(stored.with_(stamp=""), Content([]), failure))
        self._outages, stamped = 0, stored.with_(stamp=_stamp(document.version or content.digest))
        if stamped.stamp == stored.stamp:
            if stored.name in self._narrowed and stored.status == "indexed":
                await self._resharing.add(stored)
            return self._report_if_failed(stored)
        if is_settled_on(stored, content.digest):
            return await self._save(stamped)
        changed_on = stored.changed_on if content.digest == stored.digest else _changed_on(document)
        version = await self._pipeline.read(stamped.with_(format=format, changed_on=changed_on), content)
        # A file with only pictures is kept for viewing, unless it may be a logo or would replace text that was read.
        needs_text = format in PICTURE_SUFFIXES or (stored.passages and stored.has_text)
        if needs_text and isinstance(version.result, Parsed) and not version.result.about.has_text:
            version = replace(version, result=Failure(version.result.about.detail))
        if isinstance(result := version.result, Parsed):
            return await self._publish_unless_rewritten(version, result)
        if stored.passages or result.may_pass or (format in SUFFIXES and format not in PICTURE_SUFFIXES):
            return await self._publish(replace(version, document=stamped))  # It keeps the format of its old text.
        self._skipped["unreadable"] += 1  # A logo or a photograph is no failure.
        await self._context.notes.put(f"blank:{document.name}", stamped.stamp)
        return await self._delete(stored) if stored.status == "failed" else None

    async def _publish_unless_rewritten(self, version: Version, parsed: Parsed) -> None:
        """Publish a version, unless it may be an outage notice. A source of files, such as a folder, serves none."""
        may_be_notice = not self._source.fetch_later and parsed.about.passages <= outage.NOTICE_PASSAGES
        if may_be_notice and (version.document.passages or self._rewritten):
            words = outage.wording(passage.text for passage in parsed.passages())
            if words in self._rewritten or outage.is_rewritten(await self._stored_wording(version.document), words):
                return self._rewritten[words].append(version)
        return await self._publish(version)

    async def _stored_wording(self, document: StoredDocument) -> tuple[str, ...]:
        stored = await self._database.read(partial(passages.of_document, document_id=document.id, limit=OLD_PASSAGES))
        return outage.wording(passage.text for passage in stored)

    def _hold_back_outage(self, stored: int) -> None:
        """If the source seems to be out of order, hold back its deletions and its commonest rewritten text.

        A text that replaces only one document counts as a notice only if it is all that is left of several.
        """
        words = max(self._rewritten, key=lambda words: len(self._rewritten[words]), default=())
        alike, gone = len(self._rewritten[words]), len(self._unseen)
        # In a source of two documents, one deletion and one edit would look the same.
        notices = alike if alike > 1 or (alike == self._listed and gone > 1) else 0
        if outage.lost_most(stored=stored, lost=gone + notices, listed=self._listed - notices):
            self.missing += self._unseen.values()
            self._unseen, self._notices = {}, self._rewritten.pop(words)

    async def _apply(self, gone: Iterable[StoredDocument], rewritten: Iterable[Version]) -> None:
        for document in gone:
            await self._delete(document)
        for version in rewritten:
            await self._publish(version)

    async def _is_known_to_be_blank(self, document: Document) -> bool:
        if not (document.version and is_picture(document.name)):
            return False
        return bool(await self._context.notes.get(f"blank:{document.name}") == _stamp(document.version))

    async def _skip(self, name: str, why: str) -> None:
        self._skipped[why] += 1
        if old := self._seen(name):
            await self._delete(old)

    def _keep_unreachable(self, part: Unreachable) -> None:
        self.is_whole = False
        kept = [self._unseen.pop(name) for name in self._unseen_under(part.path)]
        told = " What was indexed from it is kept." if kept and not part.seems_empty else ""
        self.done.append(StoredDocument.failure(part.label, f"{part.cause.rstrip('.')}.{told}"))
        self.missing += kept if part.seems_empty else []

    def _unseen_under(self, path: str) -> list[str]:
        return [name for name in self._unseen if not path or PurePosixPath(name).is_relative_to(path)]

    async def _follow_moves(self, orphans: list[StoredDocument]) -> None:
        """Let a new document with the content of one that is gone take over its passages and vectors."""
        candidates = (*orphans, *self._unseen.values())
        gone = {(old.digest, suffix_of(old.name)): old for old in candidates if is_settled_on(old, old.digest)}
        suffixes, waiting, self._to_read, moved = {suffix for _, suffix in gone}, self._to_read, [], set()
        for new, document in waiting:
            twin, suffix = None, suffix_of(new.name)
            if gone and suffix in suffixes and new.status == "indexing":
                with suppress(Exception):  # `_index` will report it.
                    twin = gone.pop(((await _fetch(document))[0].digest, suffix), None)
            if twin:
                moved.add(twin.id)
                await self._save(twin.with_(stamp=_stamp(document.version or twin.digest), **_as_listed(new)))
            else:
                self._to_read.append((new, document))
        self._unseen = {name: old for name, old in self._unseen.items() if old.id not in moved}
        orphans[:] = [old for old in orphans if old.id not in moved]

    def _report_if_failed(self, stored: StoredDocument) -> None:
        if stored.status == "failed":
            self.done.append(stored)

    async def _save(self, document: StoredDocument) -> None:
        await self._resharing.finish()  # Or readers that are still to be stored could replace these.
        await documents.change(self._database, partial(documents.save, document=document))

    async def _publish(self, version: Version) -> None:
        await self._resharing.finish()
        if isinstance(version.result, Failure) and (readers := self._narrowed.get(version.document.name)):
            version = replace(version, document=version.document.with_(readers=readers))  # It keeps its old text.
        self.done.append(await self._pipeline.publish(version))

    async def _delete(self, document: StoredDocument) -> None:
        self.done.append(await documents.change(self._database, partial(documents.delete, document=document)))


async def listing(source: DocumentSource, context: SyncContext) -> AsyncGenerator[Item]:
    """Yield the source's items. If it fails, the documents that it has not listed count as unreachable, not as gone."""
    names: set[str] = set()
    try:
        async with aclosing(source.documents(context)) as items:
            while item := await _in_time(anext(items, None)):
                if isinstance(item, Document):
                    if item.name in names:
                        raise InputError(f"It gave two documents named {item.name}. Give each its own name.")
                    names.add(item.name)
                yield item
    except Exception as error:
        cause = f"The source failed. {describe(error)}"
        if is_about_readers(error):
            yield _UnknownReaders("", source.id, f"{cause}. Until that is mended, only admins read its later documents")
        else:
            yield Unreachable("", source.id, cause)


async def _fetch(document: Document) -> tuple[Content, str]:
    """Return the document's content, and the suffix by which to read it."""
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


def _as_listed(document: StoredDocument) -> dict[str, Any]:
    """Return the fields that come from the listing of a document's source, and not from its content."""
    return {**document.place, **document.audience._asdict(), "name": document.name, "url": document.url}


def _changed_on(document: Document) -> str:
    return f"{document.changed:%Y-%m-%d}" if document.changed else ""


def _stamp(version: str) -> str:
    return f"{version}:{installation()}"


def _is_at(document: StoredDocument, version: str) -> bool:
    """Return whether fetching this version of the document from its source again could change nothing."""
    stored_version, _, read_with = document.stamp.rpartition(":")
    return stored_version == version and (read_with == installation() or is_settled_on(document, document.digest))
