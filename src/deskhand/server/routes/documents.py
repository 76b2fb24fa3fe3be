"""Upload, list, change and delete documents, and fetch the file or page behind a citation."""

from pathlib import PurePosixPath

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field
from starlette.datastructures import FormData, UploadFile

from deskhand.access import reading
from deskhand.core.errors import InputError
from deskhand.core.events import GroupList, OptionalId, Text
from deskhand.core.labels import Readers
from deskhand.core.text import clean, split_names
from deskhand.core.user import User
from deskhand.knowledge.ingest.uploads import choose_collection
from deskhand.knowledge.page_drawing import media_type
from deskhand.knowledge.pages import page_of
from deskhand.knowledge.previews import Preview
from deskhand.knowledge.retriever import Passage
from deskhand.runs.handover.views import shares_attachment
from deskhand.runs.runtime import Runtime
from deskhand.server.context import Admin, Caller, Limit, Offset, TheRuntime
from deskhand.server.downloads import attachment
from deskhand.store.attachments import ATTACHED
from deskhand.store.documents import StoredDocument

router = APIRouter(prefix="/documents", tags=["documents"])

WAIT = 20
"""How many seconds a request waits for its uploads to be read, before it reports them as `indexing`."""

_FORM = {
    "type": "object",
    "required": ["file"],
    "properties": {
        "file": {"type": "array", "items": {"type": "string", "format": "binary"}},
        "collection": {"type": "string", "default": "", "description": "By default, the team's first."},
        "groups": {"type": "string", "default": "", "description": "Comma-separated. Only their members will find it."},
    },
}


class DocumentList(BaseModel):
    documents: list[StoredDocument]


class DocumentChange(BaseModel):
    """What to change. A field that is left out stays as it is."""

    groups: GroupList = Field(default=[], description="Only their members will find it. `[]` opens it to all.")
    excluded: bool = Field(default=False, description="If true, it is as if deleted, to all but admins.")
    superseded_by: OptionalId = Field(default=None, description="The id of the document that replaces it, or null.")


class DocumentReaders(BaseModel):
    readers: Readers = Field(description="Lists of addresses, `@domain`s and groups. A reader must match one of each.")


class PassageList(BaseModel):
    passages: list[Passage]


class Citation(BaseModel):
    location: Text = Field(max_length=2100)
    excerpt: Text = Field(min_length=1, max_length=21_000)


# The form is read by hand: FastAPI would take in all of it before asking whether an admin sent it.
@router.post(
    "", openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}
)
async def upload_documents(request: Request, runtime: TheRuntime, _: Admin) -> DocumentList:
    """Upload files.

    Each succeeds or fails alone. A file replaces one of the same name, and by default keeps its groups.
    """
    async with request.form() as form:
        collection = choose_collection(runtime.team, named := _field(form, "collection"))
        elsewhere = () if named else runtime.team.sources
        groups = split_names(_field(form, "groups")) or None  # A form's empty box must not lift a restriction.
        files = [file for file in form.getlist("file") if isinstance(file, UploadFile)]
        if not files:
            raise InputError("Send each file in a multipart form field named `file`, with its file name.")
        uploaded = [
            await runtime.library.uploads.accept(file.filename or "", file.file, collection, groups, elsewhere)
            for file in files
        ]
    return DocumentList(documents=await runtime.library.settle(uploaded, WAIT))


@router.get("")
async def list_documents(runtime: TheRuntime, _: Admin, collection: str | None = None) -> DocumentList:
    """List the uploaded and synced documents, including those that failed."""
    return DocumentList(documents=await runtime.library.documents(collection))


@router.get("/{document_id}")
async def get_document(document_id: str, runtime: TheRuntime, _: Admin) -> StoredDocument:
    return await runtime.library.document(document_id)


@router.get("/{document_id}/readers")
async def list_readers(document_id: str, runtime: TheRuntime, _: Admin) -> DocumentReaders:
    """List in full the readers that a document's source gave it. Its `groups` and its specialist's hold as well."""
    return DocumentReaders(readers=(await runtime.library.document(document_id)).readers)


@router.patch("/{document_id}")
async def change_document(document_id: str, change: DocumentChange, runtime: TheRuntime, _: Admin) -> StoredDocument:
    """Set an upload's groups, or mark any document as excluded or superseded, on every replica at once.

    A synced file has the groups of its source.
    """
    if not change.model_fields_set:
        raise InputError("Give `groups`, `excluded` or `superseded_by`.")
    if "groups" in change.model_fields_set:
        await runtime.library.restrict(document_id, change.groups, runtime.team.sources)
    marks = change.model_dump(exclude={"groups"}, exclude_unset=True)
    return await (runtime.library.mark(document_id, **marks) if marks else runtime.library.document(document_id))


@router.get("/{document_id}/passages")
async def list_passages(
    document_id: str, runtime: TheRuntime, _: Admin, limit: Limit = 100, offset: Offset = 0
) -> PassageList:
    """List a document's passages as they were read, in order."""
    return PassageList(passages=await runtime.library.passages(document_id, limit, offset))


@router.post("/{document_id}/preview")
async def preview_citation(document_id: str, cited: Citation, runtime: TheRuntime, user: Caller) -> Preview:
    """Show a citation in its file: a PDF's page with the passage marked, or a sheet's rows.

    Other formats have neither.
    """
    collections = await _readable(runtime, user, document_id)
    return await runtime.library.preview(document_id, cited.location, cited.excerpt, user=user, collections=collections)


@router.get("/{document_id}/pages/{number}", response_class=Response)
async def show_page(document_id: str, number: int, runtime: TheRuntime, user: Caller, version: str = "") -> Response:
    """Show a page of a PDF, or a picture, as models are shown it. With `version`, a changed document gives 409."""
    collections = await _readable(runtime, user, document_id)
    content, _ = await page_of(runtime.library, document_id, number, version, user=user, collections=collections)
    return Response(content, media_type=media_type(content), headers={"Cache-Control": "no-store"})


@router.delete("/{document_id}")
async def delete_document(document_id: str, runtime: TheRuntime, _: Admin) -> StoredDocument:
    """Delete an upload from every replica's search at once. A synced file must be deleted in its source instead."""
    return await runtime.library.delete(document_id, runtime.team.sources)


@router.get("/{document_id}/file", response_class=Response)
async def download_document(document_id: str, runtime: TheRuntime, user: Caller) -> Response:
    """Download the original file, if the caller may search it.

    It is never shown inline, since a saved web page must not run scripts on this server.
    """
    name, content = await runtime.library.original(
        document_id, user=user, collections=await _readable(runtime, user, document_id)
    )
    headers = attachment(PurePosixPath(name).name) | {"Content-Length": str(content.size)}
    kind = "application/pdf" if name.lower().endswith(".pdf") else "application/octet-stream"
    return StreamingResponse(content, headers=headers, media_type=kind)


async def _readable(runtime: Runtime, user: User, document_id: str) -> list[str]:
    """Return the caller's collections, and this document's own if it is an attachment that the caller may see."""
    id = clean(document_id)
    own = user.role == "admin" or await runtime.library.attachments.owned(id, user)
    return reading.collections_for(runtime.team, user) + [ATTACHED + id] * (
        own or await shares_attachment(runtime, id, user)
    )


def _field(form: FormData, name: str) -> str:
    """Return a form field's text, with repeated values joined by commas.

    A value sent as a file is refused, since ignoring `groups` could open a document to all.
    """
    values = form.getlist(name)
    if any(isinstance(value, UploadFile) for value in values):
        raise InputError(f"Send `{name}` as text, not as a file.")
    return ",".join(map(str, values))
