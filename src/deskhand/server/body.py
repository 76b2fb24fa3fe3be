"""Limit a request's body while it is read, before anything parses it.

Starlette's `max_body_size` is not used. It replaces the reply with the plain text "Content Too Large", where our
clients expect a JSON error that names the limit.
"""

import re

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Scope

from deskhand.readers import MAX_BYTES
from deskhand.server.proxy import route_path

BODY_BYTES, UPLOAD_BYTES = 4_000_000, MAX_BYTES + 2**20
CHAT_BYTES = 32_000_000
"""The limit for an OpenAI chat, which holds all its pictures and files. Its other text is held to `BODY_BYTES`."""
MOST_VALUES = 50_000
"""The most values in a JSON body. Each takes time on the event loop to parse and validate, however small it is."""
MOST_FILES = 200
"""The most `data:` URLs that do not count as a chat's text."""

_DATA_URL = re.compile(rb'"(?:url|image_url|file_data)"\s{0,20}:\s{0,20}"data:')


def limited(scope: Scope, receive: Receive) -> Receive:
    """Wrap `receive` so that it raises a 413 for a body with too many bytes or JSON values.

    A body whose Content-Length is too great is refused unread. A chunked body has none, so bytes are counted too.
    """
    limit, advice = BODY_BYTES, f"The limit is {BODY_BYTES:,} bytes."
    if is_upload := route_path(scope) in ("/documents", "/attachments"):
        limit = UPLOAD_BYTES
        advice = f"An upload is at most {MAX_BYTES // 2**20} MB. Send one file at a time, or split it."
    elif route_path(scope) == "/v1/chat/completions":
        limit, advice = CHAT_BYTES, f"The limit is {BODY_BYTES:,} bytes, or {CHAT_BYTES:,} with `data:` URLs."
    declared, received, kept = int(Headers(scope=scope).get("content-length", 0)), 0, bytearray()

    async def within_limits() -> Message:
        nonlocal received
        message = await receive() if declared <= limit else {}
        received += len(message.get("body", b""))
        if max(declared, received) > limit:
            raise HTTPException(413, f"The request is too large. {advice}")
        if not is_upload and message["type"] == "http.request":
            kept.extend(message.get("body", b""))
            if message.get("more_body"):
                return message
            if len(text := _without_files(kept) if len(kept) > BODY_BYTES else bytes(kept)) > BODY_BYTES:
                raise HTTPException(413, f"The request is too large. {advice}")
            if has_too_many_values(text):
                raise HTTPException(413, f"The request is too large. The limit is {MOST_VALUES:,} JSON values.")
        return message

    return within_limits


def _without_files(body: bytearray) -> bytes:
    """Return a JSON body without the content of the `data:` URLs that are its pictures and files."""
    pieces, at = [], 0
    for _ in range(MOST_FILES):
        if not (found := _DATA_URL.search(body, at, at + BODY_BYTES)) or (end := body.find(b'"', found.end())) < 0:
            break
        pieces.append(body[at : found.end()])
        at = found.end() if body[end - 1 : end] == b"\\" else end  # Base64 has no escaped quotation mark.
    return b"".join([*pieces, body[at:]])


def has_too_many_values(body: bytes) -> bool:
    """Count the JSON values without parsing: each follows a comma or an opening bracket outside any string."""
    # In UTF-16, which has zero bytes, a quotation mark's byte may be half of another character.
    if _marks(body) > MOST_VALUES and b"\0" not in body:
        pieces = body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 4 * MOST_VALUES)
        body = b"".join(pieces[::2])
    return _marks(body) > MOST_VALUES


def _marks(text: bytes) -> int:
    return sum(map(text.count, b",[{"))
