"""The built-in knowledge base: one team's documents."""

import asyncio
import logging
from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import Self, Unpack

from deskhand.access import reading
from deskhand.config.team import DEFAULT_NAME, TeamConfig
from deskhand.core.errors import Conflict, NotFound
from deskhand.core.scratch import sweep
from deskhand.core.text import clean
from deskhand.core.user import User
from deskhand.knowledge.index.backfill import Backfill
from deskhand.knowledge.index.embedding import Embedding
from deskhand.knowledge.index.search import Searcher
from deskhand.knowledge.ingest.attachments import Attachments
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.ingest.parser import Parser
from deskhand.knowledge.ingest.pipeline import Pipeline
from deskhand.knowledge.ingest.progress import Report, unreported
from deskhand.knowledge.ingest.reread import reread
from deskhand.knowledge.ingest.uploads import Uploads, restrict
from deskhand.knowledge.marks import Marks, mark
from deskhand.knowledge.previews import Preview, Previews, has_preview
from deskhand.knowledge.restrictions import SpecialistGroups, sorted_groups
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.sync.entries import SourceEntry, Sources, specialist_groups
from deskhand.knowledge.sync.one_pass import SyncPass
from deskhand.knowledge.sync.team_sources import TeamSources
from deskhand.knowledge.visible_documents import VisibleDocuments
from deskhand.models.embeddings import Embedder
from deskhand.store import documents, originals, passages
from deskhand.store.attachments import ATTACHED
from deskhand.store.database import Database
from deskhand.store.documents import StoredDocument
from deskhand.store.originals import SEARCHED

VECTOR_WAIT = 2
"""How many seconds the reply to an upload waits for its vectors."""

log = logging.getLogger(__name__)


class Library:
    """The one entry to a team's documents. It builds the parts of the knowledge base, and hands each call to one."""

    def __init__(
        self,
        database: Database,
        embedder: Embedder | None,
        team: str = DEFAULT_NAME,
        home: Path = Path(".deskhand"),
        specialists: SpecialistGroups | None = None,
    ) -> None:
        specialists = specialists or SpecialistGroups()
        self._database, self._parser, self._team = database, Parser(), team
        embedding = Embedding(embedder) if embedder else None
        self._searcher = Searcher(database, embedding, team, home)
        self._backfill = Backfill(database, embedding, team) if embedding else None
        self.uploads = Uploads(database, team, Pipeline(database, self._parser, self._start_embedding), specialists)
        self.previews = Previews(database)
        self.embedding_model = embedder.name if embedder else None
        self.sources = TeamSources(database, self._parser, team, home.expanduser() / "sources", specialists)
        self.attachments = Attachments(database, team, self._start_embedding)
        self.loaded = False
        """Whether `maintain` has loaded the index, so that a search need not wait for it."""

    @classmethod
    def of(cls, team: TeamConfig, database: Database, embedder: Embedder | None, home: Path) -> Self:
        """Return the team's library, after deleting the temporary copies that a killed process left."""
        sweep()
        return cls(database, embedder, team.name, home, specialist_groups(team))

    async def search(self, query: str, *, user: User, collections: Sequence[str], limit: int) -> list[Passage]:
        return (await self._searcher.search(query, user, collections, limit)).passages

    async def matches(self, query: str, user: User, collections: Sequence[str]) -> dict[str, float]:
        return await self._searcher.matches(query, user, collections)

    def visible_to(self, user: User, collections: Sequence[str]) -> VisibleDocuments:
        return VisibleDocuments(self._database, self._searcher, self._team, user, collections)

    async def count(self, *, user: User, collections: Sequence[str]) -> tuple[int, int]:
        """Return how many passages this user can find, and how many of those have a vector."""
        view = await self._searcher.view(user, collections)
        return len(view.ids), int((view.dimensions > 0).sum())

    async def sync(
        self,
        sources: Sources,
        report: Report | None = None,
        *,
        force: bool = False,
        confirm: bool = False,
        collection: str | None = None,
    ) -> list[StoredDocument]:
        """Bring the documents and all vectors up to date. Return what changed, what failed, and any remarks.

        Without `force`, a remote source is skipped if it was synced within its `every` and did not fail. With
        `confirm`, documents that a source lacks are deleted even if they are most of it. With `collection`, only that
        collection is synced.
        """
        done = await self.sources.sync_all(
            sources, report or unreported, force=force, confirm=confirm, collection=collection
        )
        await self._parser.close()
        return done + await self.embed(report)

    async def sync_one(self, entry: SourceEntry) -> SyncPass | None:
        """Sync one source if it is due, and start making its vectors without waiting for them. A server calls this."""
        sync = await self.sources.run(entry)
        self._start_embedding()
        await self._searcher.refresh()
        return sync

    async def embed(self, report: Report | None = None) -> list[StoredDocument]:
        """Make the missing vectors, unless another process is making them. Return the failure, if there is one."""
        if not self._backfill:
            return []
        self._backfill.report = report or unreported
        try:
            await self._backfill.start()
        finally:
            self._backfill.report = unreported
        return [StoredDocument.failure("embeddings", self.embedding_fault)] if self.embedding_fault else []

    @property
    def embedding_fault(self) -> str:
        return self._backfill.fault if self._backfill else ""

    async def reread(self, report: Report = unreported) -> None:
        """Reread the files that an earlier release read. A failure is logged, and the next start does the rest."""
        try:
            await reread(self._database, self._team, self._await_vectors, report)
        except Exception:
            log.exception("Stored files are not being read again")

    async def maintain(self) -> None:
        """Bring this process's index up to date, resume any unfinished vectors, and free idle memory."""
        await self._end_idle_processes()
        index = await self._searcher.refresh()
        self.loaded = True
        if self._backfill and self._backfill.has_work(index.dimensions):
            self._backfill.start()
        await self._searcher.loader.tidy()

    async def add(
        self,
        paths: Sequence[Path],
        report: Report,
        *,
        collection: str,
        groups: Collection[str] | None = None,
        elsewhere: Collection[str] = (),
        sources: Sources | None = None,
    ) -> list[StoredDocument]:
        """Upload files and folders from this machine, and wait until they are read and embedded.

        A file that one of the team's `sources` restricts stays restricted, unless `groups` are given and the path that
        was named has that same restriction.
        """
        done = await self.uploads.add_paths(paths, report, collection, groups, elsewhere, sources or {})
        return done + await self.embed(report)

    async def settle(self, uploaded: Sequence[StoredDocument], seconds: float) -> list[StoredDocument]:
        """Wait up to `seconds` for these uploads to be read, and briefly for their vectors. Return their state."""
        settled = await self.uploads.settle(uploaded, seconds)
        if self._backfill and any(document.status == "indexed" for document in settled):
            await asyncio.wait([self._backfill.start()], timeout=VECTOR_WAIT)
        return settled

    async def documents(self, collection: str | None = None) -> list[StoredDocument]:
        find = partial(documents.find, team=self._team)
        found = await self._database.read(partial(find, collection=clean(collection)) if collection else find)
        found = [document for document in found if not document.collection.startswith(ATTACHED)]
        return sorted(found, key=lambda document: (document.collection, document.name, document.folder))

    async def document(self, document_id: str) -> StoredDocument:
        if not (
            found := await self._database.read(partial(documents.find_one, team=self._team, id=clean(document_id)))
        ):
            raise NotFound("There is no such document.")
        return found

    async def original(self, document_id: str, *, user: User, collections: Sequence[str]) -> tuple[str, Content]:
        """Return the file name and content of the version that is searched, if this user may read it."""
        allowed = await self._readable(document_id, user, collections)
        found = await self._database.search(lambda c: originals.read(c, allowed.id, SEARCHED, Content))
        # The document may have been moved or restricted since it was checked.
        if not found or not _may_read(user, collections, found[0]):
            raise NotFound("There is no such document.")
        return found[0].file_name, found[1]

    async def preview(
        self, document_id: str, location: str, excerpt: str, *, user: User, collections: Sequence[str]
    ) -> Preview:
        """Return the page or rows behind a citation. Its `location` is the file's name, and then the place in it."""
        document = await self._readable(document_id, user, collections)
        if not has_preview(document.file_name):
            return Preview()
        name, content = await self.original(document_id, user=user, collections=collections)
        place = location.partition(f"{PurePath(document.name).suffix}, ")[2]
        return await self.previews.of(document.id, name, content, place, excerpt)

    async def passages(self, document_id: str, limit: int, offset: int) -> list[Passage]:
        """Return some of a document's passages, in reading order."""
        document = await self.document(document_id)
        found = await self._database.search(lambda c: passages.of_document(c, document.id, limit, offset))
        return [Passage.of(one._replace(url=None)) for one in found]

    async def restrict(self, document_id: str, groups: Collection[str], sources: Sources) -> StoredDocument:
        """Set the groups of an uploaded document. With no groups, it is open to all."""
        if (document := await self.document(document_id)).collection.startswith(ATTACHED):
            raise Conflict("An attachment belongs to its conversation, and has no groups.")
        if _is_synced(document, sources):
            raise Conflict(f"{document.name} is synced from {document.folder}. Set that source's `groups` instead.")
        return await documents.change(self._database, lambda c: restrict(c, document.id, sorted_groups(groups)))

    async def mark(self, document_id: str, **marks: Unpack[Marks]) -> StoredDocument:
        """Exclude a document or mark it as superseded, or undo either. It may be a synced one."""
        return await documents.change(self._database, lambda c: mark(c, self._team, clean(document_id), **marks))

    async def delete(self, document_id: str, sources: Sources) -> StoredDocument:
        if _is_synced(document := await self.document(document_id), sources):
            raise Conflict(f"{document.name} is synced from {document.folder}, and would come back. Remove it there.")
        return await documents.change(self._database, partial(documents.delete, document=document))

    async def check(self) -> None:
        """Raise an error that names the fix, if the database cannot search vectors that are wanted."""
        if self._backfill:
            await self._backfill.check()

    async def close(self) -> None:
        if self._backfill:
            await self._backfill.close()
        await self._end_idle_processes()
        await self._searcher.loader.close()

    async def _end_idle_processes(self) -> None:
        for pool in self._parser, self.previews, self.attachments.parser:
            await pool.close()

    async def _readable(self, document_id: str, user: User, collections: Sequence[str]) -> StoredDocument:
        """Return the document. If the user may not read it, raise the same error as if it did not exist."""
        document = await self.document(document_id)
        if not _may_read(user, collections, document):
            raise NotFound("There is no such document.")
        return document

    def _start_embedding(self) -> None:
        if self._backfill:
            self._backfill.start()

    async def _await_vectors(self) -> None:
        if self._backfill:
            await asyncio.wait([self._backfill.start()])


def _may_read(user: User, collections: Sequence[str], document: StoredDocument) -> bool:
    is_open = user.role == "admin" or not document.excluded
    return is_open and document.collection in collections and reading.in_audience(user, document.audience)


def _is_synced(document: StoredDocument, sources: Sources) -> bool:
    return any(source.id == document.folder for source in sources.get(document.collection, ()))
