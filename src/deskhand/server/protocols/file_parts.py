"""The files in a chat of OpenAI's protocol, as attachments."""

import base64
import binascii
from collections.abc import Sequence
from hashlib import sha256

from pydantic import BaseModel

from deskhand.errors import InputError, NotFound, TooLarge
from deskhand.events import MOST_ATTACHMENTS, OptionalId, Text
from deskhand.runs.runtime import Runtime
from deskhand.store.documents import ATTACHED
from deskhand.user import User


class File(BaseModel, frozen=True):
    filename: Text = ""
    file_data: str = ""
    """Base64, bare or as a `data:` address."""
    file_id: OptionalId = None
    """From `POST /attachments`."""


async def attach_all(runtime: Runtime, user: User, files: Sequence[File]) -> tuple[str | None, list[str]]:
    """A thread, and the ids of its attachments. Clients resend the files each turn, so their hash is its id."""
    if len(files := list(dict.fromkeys(files))) > MOST_ATTACHMENTS:
        raise TooLarge(f"A chat can have {MOST_ATTACHMENTS} files.")
    if not files:
        return None, []
    thread_id = f"files-{sha256(repr(files).encode()).hexdigest()[:24]}"
    return thread_id, [await _attach(runtime, user, file, thread_id) for file in files]


async def _attach(runtime: Runtime, user: User, file: File, thread_id: str) -> str:
    if not file.file_id:
        try:
            content = base64.b64decode(file.file_data.rpartition(",")[2], validate=True)
        except (binascii.Error, ValueError):
            raise InputError("A file's `file_data` must be Base64.") from None
        return (await runtime.attach(file.filename, content, user, thread_id)).id
    if not await runtime.library.attachments.owned(file.file_id, user):
        raise NotFound("There is no such `file_id`. Give one from POST /attachments, or send `file_data`.")
    name, stored = await runtime.library.original(file.file_id, user=user, collections=[ATTACHED + file.file_id])
    return (await runtime.attach(name, stored.file, user, thread_id)).id
