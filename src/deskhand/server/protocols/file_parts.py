"""Store the files and pictures of an OpenAI chat as attachments. A client sends them all again with each message."""

import asyncio
import base64
import binascii
import re
from collections.abc import Sequence
from hashlib import sha256
from itertools import chain

from pydantic import BaseModel, model_validator

from deskhand.core.errors import InputError, NotFound, TooLarge
from deskhand.core.events import MOST_ATTACHMENTS, OptionalId, Text
from deskhand.core.user import User
from deskhand.knowledge.ingest.content import Content
from deskhand.readers import is_picture
from deskhand.runs.runtime import Runtime
from deskhand.store.attachments import ATTACHED


class FilePart(BaseModel, frozen=True):
    filename: Text = ""
    file_data: str = ""
    """The content in Base64, bare or as a `data:` URL."""
    file_id: OptionalId = None
    """The id that `POST /attachments` returned."""


class ImagePart(BaseModel):
    url: str
    """A `data:` URL. No other address is ever fetched, since the server may reach places that its client may not."""

    @model_validator(mode="before")
    @classmethod
    def _bare_url(cls, given: object) -> object:
        return {"url": given} if isinstance(given, str) else given  # Some clients send it so.

    def as_file(self) -> FilePart | None:
        """Return the picture as a file, or None if the URL does not hold it."""
        if not (found := re.match(r"data:(?:image/(\w+))?[^,]{0,100};base64,", self.url, re.IGNORECASE)):
            return None
        # A picture is opened by its content, so a missing or wrong type does no harm.
        name = f"picture.{found[1] or 'png'}".lower()
        return FilePart(filename=name if is_picture(name) else "picture.png", file_data=self.url)


async def attach_all(
    runtime: Runtime, user: User, by_message: Sequence[Sequence[FilePart]], thread_id: str | None
) -> tuple[str | None, list[str]]:
    """Attach the files that a chat's thread does not have yet. Return the thread's id and all the files' ids."""
    if len(files := list(dict.fromkeys(chain(*by_message)))) > MOST_ATTACHMENTS:
        raise TooLarge(f"A chat can have {MOST_ATTACHMENTS} files.")
    if not files:
        return thread_id, []
    read = [await _read(runtime, user, file) for file in files]
    first = next(filter(None, by_message))
    thread_id = thread_id or await _thread(runtime, user, first, {content.digest for _, content in read})
    ids = []
    for file, (name, content) in zip(files, read, strict=True):
        if file.file_id and await runtime.library.attachments.give_to(thread_id, file.file_id, user):
            ids.append(file.file_id)
        else:
            ids.append((await runtime.attach(name, content.file, user, thread_id)).id)
    return thread_id, ids


async def _thread(runtime: Runtime, user: User, first: Sequence[FilePart], digests: set[str]) -> str:
    """Return the id of the thread for a chat with files.

    A chat has no id in this protocol, so it is recognised by the files of its first message that has any. Several chats
    may begin with the same files. Of their threads whose files are all in this chat, the one with the most is
    continued.
    """
    start = f"files-{await asyncio.to_thread(_hash, list(dict.fromkeys(first)))}"
    threads = await runtime.library.attachments.digests_by_thread(user, start)
    if fitting := [id for id in sorted(threads) if threads[id] <= digests]:
        return max(fitting, key=lambda id: len(threads[id]))
    return f"{start}-{_hash([sorted(digests), sorted(threads)])}" if threads else start


def _hash(value: object) -> str:
    return sha256(repr(value).encode()).hexdigest()[:24]


async def _read(runtime: Runtime, user: User, file: FilePart) -> tuple[str, Content]:
    if not file.file_id:
        try:
            content = await asyncio.to_thread(base64.b64decode, file.file_data.rpartition(",")[2], validate=True)
        except (binascii.Error, ValueError):
            raise InputError("A file's `file_data`, and a picture's `data:` URL, must be Base64.") from None
        return file.filename, await Content.of(content)
    if not await runtime.library.attachments.owned(file.file_id, user):
        raise NotFound("There is no such `file_id`. Give one from POST /attachments, or send `file_data`.")
    return await runtime.library.original(file.file_id, user=user, collections=[ATTACHED + file.file_id])
