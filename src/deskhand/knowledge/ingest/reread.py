"""After an upgrade, stored files are read again from their originals. Each is searched as it was until then."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

import sqlalchemy as sa

from deskhand.knowledge.catalog import Catalog, StoredDocument, change, file_name, select
from deskhand.knowledge.ingest.child import Failure
from deskhand.knowledge.ingest.content import fetch
from deskhand.knowledge.ingest.parser import READER_VERSION, Parsed, Parser, installation
from deskhand.knowledge.ingest.progress import Progress, Report
from deskhand.store.database import Database
from deskhand.store.locks import exclusive
from deskhand.store.tables.documents import SEARCHED, documents, originals

log = logging.getLogger(__name__)


async def reread(database: Database, team: str, embed: Callable[[], Awaitable[object]], report: Report) -> None:
    """One document at a time, with its vectors made before the next, so that few passages ever lack one."""
    outdated = await database.read(lambda connection: select(connection, documents.c.team == team, _outdated()))
    parser = Parser()
    try:
        for number, document in enumerate(outdated):
            report(Progress(number, len(outdated), document.name))
            async with exclusive(database, "reread", team, wait=True):  # Keeps replicas from doing it twice.
                await _reread_one(database, parser, document.id)
            await embed()
    finally:
        await parser.close()


def _outdated() -> sa.ColumnElement[bool]:
    """An upload that drew a warning may also be read better now that OCR is installed. A sync sees to its own."""
    warned = (documents.c.folder == "") & (documents.c.status == "indexed") & (documents.c.detail != "")
    older = (documents.c.reader < READER_VERSION) | (warned & (documents.c.stamp != installation()))
    return older & (documents.c.passages > 0) & (documents.c.status != "indexing")


async def _reread_one(database: Database, parser: Parser, document_id: str) -> None:
    still_outdated = (documents.c.id == document_id) & _outdated()
    query = sa.select(*documents.c["name", "format", "digest"]).join_from(documents, originals)
    if not (
        found := await database.search(partial(fetch, query.where(still_outdated, originals.c.ticket == SEARCHED)))
    ):
        return
    old, content = found
    result = await parser.parse(file_name(old.name, old.format), content)

    def finish(catalog: Catalog) -> None:
        for document in select(catalog.connection, still_outdated, documents.c.digest == old.digest):
            _publish(catalog, document, result)

    await change(database, finish)


def _publish(catalog: Catalog, document: StoredDocument, result: Parsed | Failure) -> None:
    cause = result.cause if isinstance(result, Failure) else result.warning
    if "OCR" in cause and document.stamp.endswith("ocr=True") and installation().endswith("ocr=False"):
        log.warning("%s is kept as it was: it was read with OCR, which is no longer installed.", document.name)
        return
    if isinstance(result, Failure) and result.may_pass:
        log.warning("%s is kept as it was until the next start. %s", document.name, cause)
        return
    if not document.folder:
        document = document.with_(stamp=installation())
    if isinstance(result, Failure):
        log.warning("%s could not be read again, and is kept as it was. %s", document.name, cause)
        catalog.save(document.with_(reader=READER_VERSION))
    elif document.status == "failed":  # Its `detail` is about a newer version, which could not be read.
        catalog.save_with_passages(document, result)
    else:
        catalog.save_with_passages(document.with_(detail=cause), result)
