"""Uploaded documents. A file is stored first and read afterwards, so that an accepted upload survives a restart."""

import asyncio
import time
import unicodedata
from collections.abc import Callable, Collection, Sequence
from functools import partial, reduce
from pathlib import Path
from typing import IO

from deskhand.config.team import TeamConfig
from deskhand.core.errors import InputError, NotFound
from deskhand.core.file_names import are_namesakes, folded_file_name
from deskhand.core.labels import ADMINS
from deskhand.core.text import clean
from deskhand.jobs.kinds import Job
from deskhand.knowledge.ingest.child_process import Failure
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.ingest.parser import installation
from deskhand.knowledge.ingest.pipeline import Pipeline, is_settled_on
from deskhand.knowledge.ingest.progress import Progress, Report
from deskhand.knowledge.restrictions import Restrictions, SpecialistGroups, narrowed, sorted_groups
from deskhand.knowledge.sources.folder import File, cause_of, list_folder, place_of
from deskhand.knowledge.sync.entries import Sources
from deskhand.store import documents, uploads
from deskhand.store.database import Connection, Database
from deskhand.store.documents import StoredDocument

NAME_LIMIT = 500
RETRY_SECONDS = 10
"""The least time before a file is read again after a failure that may be temporary, such as a full disk."""


def choose_collection(team: TeamConfig, name: str | None) -> str:
    """Return the collection of this name, or the team's first if no name is given. Raise if there is no such one."""
    collections = list(team.sources)
    if not collections:
        raise InputError("No specialist has documents. Give one `documents: true` in the team file.")
    if name and name not in collections:
        raise InputError(f"There is no collection {name[:100]!r}. Choose from: {', '.join(collections)}.")
    return name or collections[0]


def files_to_upload(paths: Sequence[Path]) -> tuple[list[File], list[str]]:
    """Return the files under these paths, and the names of the links that are left out.

    Every path is checked before any file is uploaded, so a mistake leaves nothing half done.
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


def restrict(connection: Connection, document_id: str, groups: tuple[str, ...]) -> StoredDocument:
    """Set a document's groups, and those of any new version of it that waits to be read."""
    if not (document := documents.find_one(connection, id=document_id)):
        raise NotFound("There is no such document.")
    uploads.set_groups(connection, document_id, groups)
    return documents.save(connection, document.with_(groups=groups))


class Uploads:
    def __init__(self, database: Database, team: str, pipeline: Pipeline, specialists: SpecialistGroups) -> None:
        self._database, self._team, self._pipeline, self._specialists = database, team, pipeline, specialists
        self.job = Job("upload", self._waiting, self._read, at_once=2, look_seconds=RETRY_SECONDS)
        self.is_stopping = False
        """Whether this server is stopping. It then reads no more uploads, so `settle` does not wait for any."""

    async def accept(
        self,
        name: str,
        source: bytes | IO[bytes] | Callable[[], bytes],
        collection: str,
        groups: Collection[str] | None,
        elsewhere: Collection[str] = (),
        at_most: Collection[str] = (),
    ) -> StoredDocument:
        """Store a file, for a server's job or `read_now` to read.

        If `groups` is None, the file takes the groups of the document that it replaces, or of a restricted one with the
        same name. That one may be in a collection `elsewhere`, and the file then goes there, since an open copy would
        undo the restriction. If `at_most` names groups, no other group is given the file.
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

        def keep(connection: Connection) -> StoredDocument:
            old = documents.find_one(connection, name=name, **new.place)
            old = old or self._beside_namesake(connection, new, elsewhere, has_groups=given is not None)
            waiting = uploads.get(connection, old.id)
            inherited = waiting.groups if waiting else old.groups
            wanted = narrowed(inherited if given is None else given, at_most)
            # A narrower set of groups applies to the old text at once. Added groups must wait for the new text.
            meanwhile = narrowed(old.groups, wanted) if old.passages else wanted
            if isinstance(content, OSError):
                if old.id != new.id:
                    restrict(connection, old.id, meanwhile)
                return StoredDocument.failure(name, f"The file could not be opened: {cause_of(content)}.")
            if is_settled_on(old, content.digest):
                if wanted == old.groups:
                    return old.with_(status="unchanged")
                return documents.save(connection, old.with_(groups=wanted))
            document = documents.save(connection, old.with_(status="indexing", detail="", groups=meanwhile))
            uploads.put(connection, old.id, wanted, content)
            return document

        document = await documents.change(self._database, keep)
        if document.status == "indexing":
            self.job.wake()
        return document

    async def add_paths(
        self,
        paths: Sequence[Path],
        report: Report,
        collection: str,
        groups: Collection[str] | None,
        elsewhere: Collection[str],
        sources: Sources,
    ) -> list[StoredDocument]:
        """Upload files and folders from this machine, and wait until each is read. See `Library.add`."""
        files, links = await asyncio.to_thread(files_to_upload, paths)
        left_out = "It is left out, since it is a link to no file of its folder."
        done = [StoredDocument(id="", name=name, status="unchanged", detail=left_out) for name in links]
        restrictions, roots = Restrictions(sources, self._specialists), [path.resolve() for path in paths]
        for number, file in enumerate(files):
            report(Progress(number, len(files), file.name))
            readers = restrictions.readers(place_of(file.path))
            named = (restrictions.readers(place_of(root)) for root in roots if file.path.is_relative_to(root))
            at_most = () if groups and readers in named else readers
            done.append(
                await self.read_now(await self.accept(file.name, file.read, collection, groups, elsewhere, at_most))
            )
        return done

    def _beside_namesake(
        self, connection: Connection, new: StoredDocument, elsewhere: Collection[str], *, has_groups: bool
    ) -> StoredDocument:
        """Return the restricted upload that a new file replaces, if there is one.

        Otherwise return the new document. Unless it was given groups, it takes the collection and the groups of any
        restricted documents with the same name. If one has readers, the file is left to admins, since no sync would
        keep a copy of those readers up to date.
        """
        collections, by_collection = [new.collection, *elsewhere], self._specialists.by_collection
        alike = documents.find(
            connection, team=self._team, collection=collections, folded_name=folded_file_name(new.name)
        )
        restricted = [
            one
            for one in sorted(alike, key=lambda one: (one.collection != new.collection, one.collection))
            if are_namesakes(one.name, new.name) and (one.groups or one.readers or by_collection.get(one.collection))
        ]
        if same := next((one for one in restricted if not one.folder and one.name == new.name), None):
            return same
        if has_groups or not restricted:
            return new
        placed = new.with_(collection=restricted[0].collection)
        groups = reduce(narrowed, ((ADMINS,) if one.readers else one.groups for one in restricted), tuple[str, ...]())
        return documents.find_one(connection, name=placed.name, **placed.place) or placed.with_(groups=groups)

    async def read_now(self, accepted: StoredDocument) -> StoredDocument:
        """Read an accepted upload in this process, as a command does, and return its state."""
        if upload := await self._database.read(partial(uploads.get, document_id=accepted.id)):
            await self._read(_key_of(upload))
        return (await self.settle([accepted], 0))[0]

    async def settle(self, accepted: Sequence[StoredDocument], seconds: float) -> list[StoredDocument]:
        """Wait up to `seconds` for any server to read these uploads, and return their state."""
        waiting = {document.id for document in accepted if document.status == "indexing"}
        started = time.monotonic()
        while True:
            now = {found.id: found for found in await self._database.read(partial(documents.find, id=waiting))}
            waited, are_read = time.monotonic() - started, all(one.status != "indexing" for one in now.values())
            if are_read or waited >= seconds or self.is_stopping:
                return [now.get(old.id, old.with_(status="deleted")) if old.id in waiting else old for old in accepted]
            await asyncio.sleep(0.01 + waited / 20)

    async def _waiting(self) -> list[str]:
        return list(map(_key_of, await self._database.read(partial(uploads.of_team, team=self._team))))

    async def _read(self, key: str) -> float | None:
        """Read and publish an upload. If the failure may be temporary, keep it and return the seconds until a retry."""
        document_id, ticket = key.split()
        if not (version := await self._pipeline.read_stored(document_id, ticket)):
            return None
        failure = version.result if isinstance(version.result, Failure) else None
        wanted: tuple[str, ...] = ()

        def take_upload(connection: Connection) -> StoredDocument | None:
            nonlocal wanted
            if not (current := uploads.get(connection, document_id)) or current.ticket != ticket:
                return None  # It was replaced or deleted while it was being read.
            wanted = current.groups  # An admin may have changed them meanwhile.
            if not (failure and failure.may_pass):
                uploads.delete(connection, document_id)
            [document] = documents.find(connection, id=document_id)
            keeps_old_text = failure and document.passages
            return document.with_(stamp=installation(), groups=document.groups if keeps_old_text else wanted)

        def explain_groups(connection: Connection, document: StoredDocument) -> None:
            if document.groups == (ADMINS,) != wanted:
                detail = f"{document.detail} Only admins find it, until its groups are set."
                documents.save(connection, document.with_(detail=detail))

        await self._pipeline.publish(version, before=take_upload, after=explain_groups)
        return max(RETRY_SECONDS, failure.retry_at - time.monotonic()) if failure and failure.may_pass else None


def _key_of(upload: uploads.WaitingUpload) -> str:
    """Return the job's key for an upload. A newer upload of the document has another, so it need not wait."""
    return f"{upload.document_id} {upload.ticket}"
