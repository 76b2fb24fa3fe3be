"""One pass that makes a collection's documents match its folders. Each step stands alone, so it may be cut short."""

import asyncio
import hashlib
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePath

from deskhand.knowledge.catalog import Catalog, StoredDocument, change, digest_of, select
from deskhand.knowledge.parser import Failure, Parser
from deskhand.knowledge.readers import SUFFIXES
from deskhand.knowledge.sources.folder import File, list_folders
from deskhand.store.database import Database
from deskhand.store.documents import documents
from deskhand.team import Folder
from deskhand.text import clean


@dataclass
class Plan:
    gone: list[StoredDocument] = field(default_factory=list)
    amended: list[StoredDocument] = field(default_factory=list)
    """Moved, renamed or given other groups, with the same content."""
    to_read: list[tuple[StoredDocument, File]] = field(default_factory=list)
    faults: list[StoredDocument] = field(default_factory=list)
    """Missing folders, and files that still cannot be read. Files of other types are reported only when they come."""


async def plan(database: Database, collection: str, folders: Sequence[Folder]) -> Plan:
    synced = (documents.c.collection == collection, documents.c.folder != "")
    known = await database.read(lambda connection: select(connection, *synced))
    return await asyncio.to_thread(_compare, known, collection, folders)


async def tidy(database: Database, plan: Plan) -> list[StoredDocument]:
    """Comes before any reading, which may take hours: what is gone or restricted leaves the search now."""
    deleted = [await change(database, partial(Catalog.delete, document=document)) for document in plan.gone]
    for document in plan.amended:
        await change(database, partial(Catalog.save, document=document))
    return deleted


async def index_file(database: Database, parser: Parser, document: StoredDocument, file: File) -> StoredDocument:
    try:
        content = await asyncio.to_thread(file.read)
    except OSError as error:
        failure = Failure(f"The file could not be opened: {error.strerror}.")
        return await change(database, lambda catalog: catalog.publish(document.with_(stamp=""), b"", "", failure))
    digest, stamped = await digest_of(content), document.with_(stamp=file.stamp)
    if document.is_settled_on(digest):
        await change(database, lambda catalog: catalog.save(stamped))
        return stamped.with_(status="unchanged")
    result = await parser.parse(file.name, content)
    return await change(database, lambda catalog: catalog.publish(stamped, content, digest, result))


def _compare(known: list[StoredDocument], collection: str, folders: Sequence[Folder]) -> Plan:
    plan, listings = Plan(), list_folders(folders)
    groups = {clean(str(folder.path)): tuple(sorted(set(folder.groups))) for folder in folders}
    vanished = defaultdict(list)
    for old in known:
        listing = listings.get(old.folder)
        file = listing and listing.files.pop(old.name, None)
        if not (file or (listing and any(map(Path(old.folder, old.name).is_relative_to, listing.unreachable)))):
            vanished[old.size, _suffix(old.name)].append(old)
            continue
        document = old.with_(groups=groups[old.folder])
        if document != old:
            plan.amended.append(document)
        if file and file.stamp != old.stamp:
            plan.to_read.append((document, file))
        elif old.status == "failed" and _suffix(old.name) in SUFFIXES:
            plan.faults.append(document)
    for folder, listing in listings.items():
        for file in listing.files.values():
            place = {"collection": collection, "folder": folder, "name": file.name, "groups": groups[folder]}
            if moved := _take_twin(file, vanished[file.size, _suffix(file.name)]):
                plan.amended.append(moved.with_(stamp=file.stamp, **place))
            else:
                plan.to_read.append((StoredDocument.model_validate(place), file))
        for path, cause in listing.unreachable.items():
            plan.faults.append(StoredDocument.failure(clean(str(path)), f"{cause}. What was indexed from it is kept."))
    plan.gone = [document for alike in vanished.values() for document in alike]
    return plan


def _take_twin(file: File, vanished: list[StoredDocument]) -> StoredDocument | None:
    """The vanished document that this new file is, if it was only moved or renamed."""
    with suppress(OSError):
        digest = hashlib.sha256(file.read()).hexdigest() if vanished else ""
        for index, document in enumerate(vanished):
            if document.is_settled_on(digest):
                return vanished.pop(index)
    return None


def _suffix(name: str) -> str:
    return PurePath(name).suffix.lower()
