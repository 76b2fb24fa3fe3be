"""Routes for the files that a person attaches to a question."""

from fastapi import APIRouter, Request
from starlette.datastructures import UploadFile

from deskhand.core.errors import InputError
from deskhand.core.events import Attachment, Id
from deskhand.server.context import Person, TheRuntime

router = APIRouter(prefix="/attachments", tags=["runs"])

_FORM = {"type": "object", "required": ["file"], "properties": {"file": {"type": "string", "format": "binary"}}}


@router.post(
    "", openapi_extra={"requestBody": {"required": True, "content": {"multipart/form-data": {"schema": _FORM}}}}
)
async def attach(request: Request, runtime: TheRuntime, user: Person) -> Attachment:
    """Upload a file, which is read at once. Send the returned `id` in a question's `attachments` within a day."""
    async with request.form(max_files=1, max_fields=10) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise InputError("Send the file in a multipart form field named `file`, with its file name.")
        return await runtime.attach(file.filename or "", file.file, user)


@router.delete("/{attachment_id}")
async def remove_attachment(runtime: TheRuntime, user: Person, attachment_id: Id) -> dict[str, str]:
    """Delete an attachment that no question has used. One that was used is deleted with its thread."""
    await runtime.library.attachments.remove_unused(attachment_id, user)
    return {"deleted": attachment_id}
