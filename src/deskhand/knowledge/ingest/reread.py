"""After an upgrade, read stored files again from their originals. Until its turn, each is searched as it was."""

import logging
from collections.abc import Awaitable, Callable
from functools import partial

from deskhand.knowledge.ingest.child_process import Failure
from deskhand.knowledge.ingest.parser import READER_VERSION, Parser, installation
from deskhand.knowledge.ingest.pipeline import Pipeline, Version
from deskhand.knowledge.ingest.progress import Progress, Report
from deskhand.store import documents
from deskhand.store.database import Connection, Database
from deskhand.store.documents import StoredDocument
from deskhand.store.locks import exclusive
from deskhand.store.originals import SEARCHED

log = logging.getLogger(__name__)


async def reread(database: Database, team: str, embed: Callable[[], Awaitable[object]], report: Report) -> None:
    """Reread the team's outdated documents. Each gets its vectors before the next, so few passages ever lack one."""
    outdated = await database.read(lambda c: documents.find_outdated(c, READER_VERSION, installation(), team=team))
    parser = Parser()
    try:
        for number, document in enumerate(outdated):
            report(Progress(number, len(outdated), document.name))
            async with exclusive(database, "reread", team, wait=True):  # A command may be rereading too.
                await reread_one(database, parser, document.id)
            await embed()
    finally:
        await parser.close()


async def reread_one(database: Database, parser: Parser, document_id: str) -> None:
    """Reread one document, if it is still outdated."""
    pipeline = Pipeline(database, parser)
    is_outdated = await database.read(partial(_if_outdated, document_id))
    if is_outdated and (version := await pipeline.read_stored(document_id, SEARCHED)):
        await pipeline.publish(version, before=partial(_to_publish, version))


def _if_outdated(document_id: str, connection: Connection) -> StoredDocument | None:
    return next(iter(documents.find_outdated(connection, READER_VERSION, installation(), id=document_id)), None)


def _to_publish(version: Version, connection: Connection) -> StoredDocument | None:
    """Return the document to publish to, or None if it has been replaced meanwhile or is worth another try later."""
    document, result = _if_outdated(version.document.id, connection), version.result
    if not document or document.digest != version.document.digest:
        return None
    cause = result.cause if isinstance(result, Failure) else result.about.detail
    if "OCR" in cause and document.stamp.endswith("ocr=True") and installation().endswith("ocr=False"):
        log.warning("%s is kept as it was: it was read with OCR, which is no longer installed.", document.name)
        return None
    if isinstance(result, Failure):
        if result.may_pass:
            log.warning("%s is kept as it was until the next start. %s", document.name, cause)
            return None
        log.warning("%s could not be read again, and is kept as it was. %s", document.name, cause)
    return document if document.folder else document.with_(stamp=installation())
