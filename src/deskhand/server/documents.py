"""Upload, list and delete documents, and fetch the file behind a citation."""

from pathlib import PurePosixPath
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from starlette.datastructures import FormData, UploadFile
from starlette.types import Message

from deskhand.errors import InputError, TooLarge
from deskhand.knowledge.library import StoredDocument
from deskhand.knowledge.readers import MAX_BYTES
from deskhand.knowledge.sources.upload import choose_collection
from deskhand.server.context import Admin, Caller, TheDesk
from deskhand.text import split_names

router = APIRouter(prefix="/documents", tags=["documents"])

WAIT = 20
"""Seconds after which an upload is reported as `indexing`."""
REQUEST_LIMIT = MAX_BYTES + 2**20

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


# The form is read by hand: FastAPI would take in all of it before asking whether an admin sent it, or how large it is.
@router.post(
    "", openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}
)
async def upload_documents(request: Request, desk: TheDesk, _: Admin) -> DocumentList:
    """Each file succeeds or fails alone. One of the same name is replaced, and passes on its groups."""
    async with _limited(request).form() as form:
        collection = choose_collection(desk.team, _field(form, "collection"))
        groups = split_names(_field(form, "groups")) or None  # A form's empty box must not lift a restriction.
        files = [file for file in form.getlist("file") if isinstance(file, UploadFile)]
        if not files:
            raise InputError("Send each file in a multipart form field named `file`, with its file name.")
        uploaded = [
            await desk.library.upload(file.filename or "", await file.read(), collection=collection, groups=groups)
            for file in files
        ]
    return DocumentList(documents=await desk.library.settle(uploaded, WAIT))


@router.get("")
async def list_documents(desk: TheDesk, _: Admin, collection: str | None = None) -> DocumentList:
    """Uploaded and synced alike, those that failed included."""
    return DocumentList(documents=await desk.library.documents(collection))


@router.get("/{document_id}")
async def get_document(document_id: str, desk: TheDesk, _: Admin) -> StoredDocument:
    return await desk.library.document(document_id)


@router.delete("/{document_id}")
async def delete_document(document_id: str, desk: TheDesk, _: Admin) -> StoredDocument:
    """It leaves every replica's search at once. A synced file is deleted in its folder instead."""
    return await desk.library.delete(document_id, desk.team.folders)


@router.get("/{document_id}/file", response_class=Response)
async def download_document(document_id: str, desk: TheDesk, user: Caller) -> Response:
    """The original, for anyone whose search could find it. Always a download: a saved page must not run here."""
    name, content = await desk.library.original(document_id, user=user, collections=desk.team.collections_for(user))
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(PurePosixPath(name).name, safe='')}",
        "Content-Security-Policy": "sandbox; default-src 'none'",
        "X-Content-Type-Options": "nosniff",
        "Cache-Control": "no-store",
    }
    media_type = "application/pdf" if name.lower().endswith(".pdf") else "application/octet-stream"
    return Response(content, headers=headers, media_type=media_type)


def _field(form: FormData, name: str) -> str:
    """A repeated field is a list. Dropping one, such as `groups` sent as a file, could open a document to all."""
    values = form.getlist(name)
    if any(isinstance(value, UploadFile) for value in values):
        raise InputError(f"Send `{name}` as text, not as a file.")
    return ",".join(map(str, values))


def _limited(request: Request) -> Request:
    """Refuse by the declared length, and count too, since a chunked body declares none."""
    too_large = TooLarge(f"An upload is at most {MAX_BYTES // 2**20} MB. Send the files one at a time, or split them.")
    if int(request.headers.get("content-length", 0)) > REQUEST_LIMIT:
        raise too_large
    received = 0

    async def receive() -> Message:
        nonlocal received
        message = await request.receive()
        received += len(message.get("body", b""))
        if received > REQUEST_LIMIT:
            raise too_large
        return message

    return Request(request.scope, receive)
