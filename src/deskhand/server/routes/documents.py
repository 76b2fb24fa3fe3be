"""Upload, list and delete documents, and fetch the file behind a citation."""

from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel
from starlette.datastructures import FormData, UploadFile

from deskhand.errors import InputError
from deskhand.knowledge.library import StoredDocument
from deskhand.knowledge.sources.upload import choose_collection
from deskhand.server.context import Admin, Caller, TheRuntime
from deskhand.text import split_names

router = APIRouter(prefix="/documents", tags=["documents"])

WAIT = 20
"""Seconds after which an upload is reported as `indexing`."""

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


# The form is read by hand: FastAPI would take in all of it before asking whether an admin sent it.
@router.post(
    "", openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}
)
async def upload_documents(request: Request, runtime: TheRuntime, _: Admin) -> DocumentList:
    """Each file succeeds or fails alone. One of the same name is replaced, and passes on its groups."""
    async with request.form() as form:
        collection = choose_collection(runtime.team, _field(form, "collection"))
        groups = split_names(_field(form, "groups")) or None  # A form's empty box must not lift a restriction.
        files = [file for file in form.getlist("file") if isinstance(file, UploadFile)]
        if not files:
            raise InputError("Send each file in a multipart form field named `file`, with its file name.")
        uploaded = [
            await runtime.library.upload(file.filename or "", file.file, collection=collection, groups=groups)
            for file in files
        ]
    return DocumentList(documents=await runtime.library.settle(uploaded, WAIT))


@router.get("")
async def list_documents(runtime: TheRuntime, _: Admin, collection: str | None = None) -> DocumentList:
    """Uploaded and synced alike, those that failed included."""
    return DocumentList(documents=await runtime.library.documents(collection))


@router.get("/{document_id}")
async def get_document(document_id: str, runtime: TheRuntime, _: Admin) -> StoredDocument:
    return await runtime.library.document(document_id)


@router.delete("/{document_id}")
async def delete_document(document_id: str, runtime: TheRuntime, _: Admin) -> StoredDocument:
    """It leaves every replica's search at once. A synced file is deleted in its folder instead."""
    return await runtime.library.delete(document_id, runtime.team.sources)


@router.get("/{document_id}/file", response_class=Response)
async def download_document(document_id: str, runtime: TheRuntime, user: Caller) -> Response:
    """The original, for anyone whose search could find it. Always a download: a saved page must not run here."""
    name, content = await runtime.library.original(
        document_id, user=user, collections=runtime.team.collections_for(user)
    )
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(PurePosixPath(name).name, safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
        "Content-Length": str(content.size),
    }
    media_type = "application/pdf" if name.lower().endswith(".pdf") else "application/octet-stream"
    return StreamingResponse(content, headers=headers, media_type=media_type)


def _field(form: FormData, name: str) -> str:
    """A repeated field is a list. Dropping one, such as `groups` sent as a file, could open a document to all."""
    values = form.getlist(name)
    if any(isinstance(value, UploadFile) for value in values):
        raise InputError(f"Send `{name}` as text, not as a file.")
    return ",".join(map(str, values))
