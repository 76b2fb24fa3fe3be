"""The one way in which a file becomes searchable: it is read into passages, and then published.

Reading may take minutes, and holds no lock. Publishing is one transaction, so a search sees the old version or the
new. Syncs, uploads, attachments and rereading all take these two steps. Each may look at the result in between, and
may add its own checks and writes to the transaction.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from deskhand.knowledge.ingest.child_process import Failure
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.ingest.parser import READER_VERSION, Parsed, Parser, installation
from deskhand.store import documents, originals, passages
from deskhand.store.database import Connection, Database
from deskhand.store.documents import StoredDocument
from deskhand.store.originals import SEARCHED


@dataclass(frozen=True)
class Version:
    """One version of a document, which has been read and is not published yet."""

    document: StoredDocument
    content: Content
    result: Parsed | Failure
    is_reread: bool = False
    """Whether the content is the one that is already searched, so that only its passages are new."""


class Pipeline:
    def __init__(self, database: Database, parser: Parser, on_published: Callable[[], object] = lambda: None) -> None:
        self._database, self._parser, self._on_published = database, parser, on_published

    async def read(self, document: StoredDocument, content: Content, *, is_reread: bool = False) -> Version:
        return Version(document, content, await self._parser.parse(document.file_name, content), is_reread)

    async def read_stored(self, document_id: str, ticket: str) -> Version | None:
        """Read the file that is stored under this ticket. Return None if it has been replaced or deleted."""
        found = await self._database.search(lambda connection: originals.read(connection, document_id, ticket, Content))
        return await self.read(*found, is_reread=ticket == SEARCHED) if found else None

    async def publish(
        self,
        version: Version,
        *,
        before: Callable[[Connection], StoredDocument | None] | None = None,
        after: Callable[[Connection, StoredDocument], object] | None = None,
    ) -> StoredDocument:
        """Make this the version that is searched, or record why it could not be read. Return the document.

        Both hooks run inside the transaction. The document may have changed while its file was being read, so `before`
        returns the document to publish to, or None to publish nothing. `after` is given the document as it was stored.
        """

        def write(connection: Connection) -> StoredDocument:
            if not (document := before(connection) if before else version.document):
                return version.document
            document = _store(connection, document, version)
            if after:
                after(connection, document)
            return document

        published = await documents.change(self._database, write)
        self._on_published()
        return published


def is_settled_on(document: StoredDocument, digest: str) -> bool:
    """Return whether the document has the content with this digest, and reading it again could change nothing."""
    read_as_well_as_can_be = not document.detail or document.stamp.endswith(installation())
    return document.digest == digest and document.status == "indexed" and read_as_well_as_can_be


def _store(connection: Connection, document: StoredDocument, version: Version) -> StoredDocument:
    content, result = version.content, version.result
    if isinstance(result, Failure):
        tried = document.with_(reader=READER_VERSION) if version.is_reread else _failed(document, result)
        return documents.save(connection, tried)
    if not version.is_reread:
        now = datetime.now(UTC)
        document = document.with_(status="indexed", digest=content.digest, size=content.size, indexed_at=now)
    # A reread of a failed document keeps its `detail`, which says why a newer version failed.
    about = result.about._replace(detail=document.detail) if document.status == "failed" else result.about
    document = documents.save(connection, document.with_(**about._asdict(), reader=READER_VERSION))
    passages.replace(connection, document.id, result.passages())
    if not version.is_reread:
        originals.put(connection, document.id, SEARCHED, content)
    return document


def _failed(document: StoredDocument, failure: Failure) -> StoredDocument:
    kept = " The previous version is still searched." if document.passages else ""
    stamp = "" if failure.may_pass else document.stamp  # A sync tries a document again if it has no stamp.
    return document.with_(status="failed", detail=failure.cause + kept, stamp=stamp)
