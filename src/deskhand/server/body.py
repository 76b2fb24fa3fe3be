"""Limit a request's body while it is read, before anything parses it.

Starlette's `max_body_size` is not used. It replaces the reply with the plain text "Content Too Large", where our
clients expect a JSON error that names the limit.
"""

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive, Scope

from deskhand.readers import MAX_BYTES
from deskhand.server.proxy import route_path

BODY_BYTES, UPLOAD_BYTES = 4_000_000, MAX_BYTES + 2**20
MOST_VALUES = 50_000
"""The most values in a JSON body. Each takes time on the event loop to parse and validate, however small it is."""


def limited(scope: Scope, receive: Receive) -> Receive:
    """Wrap `receive` so that it raises a 413 for a body with too many bytes or JSON values.

    A body whose Content-Length is too great is refused unread. A chunked body has none, so bytes are counted too.
    """
    limit, advice = BODY_BYTES, f"The limit is {BODY_BYTES:,} bytes."
    if is_upload := route_path(scope) in ("/documents", "/attachments"):
        limit = UPLOAD_BYTES
        advice = f"An upload is at most {MAX_BYTES // 2**20} MB. Send one file at a time, or split it."
    declared, received, kept = int(Headers(scope=scope).get("content-length", 0)), 0, bytearray()

    async def within_limits() -> Message:
        nonlocal received
        message = await receive() if declared <= limit else {}
        received += len(message.get("body", b""))
        if max(declared, received) > limit:
            raise HTTPException(413, f"The request is too large. {advice}")
        if not is_upload and message["type"] == "http.request":
            kept.extend(message.get("body", b""))
            if not message.get("more_body") and has_too_many_values(bytes(kept)):
                raise HTTPException(413, f"The request is too large. The limit is {MOST_VALUES:,} JSON values.")
        return message

    return within_limits


def has_too_many_values(body: bytes) -> bool:
    """Count the JSON values without parsing: each follows a comma or an opening bracket outside any string."""
    # In UTF-16, which has zero bytes, a quotation mark's byte may be half of another character.
    if _marks(body) > MOST_VALUES and b"\0" not in body:
        pieces = body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 4 * MOST_VALUES)
        body = b"".join(pieces[::2])
    return _marks(body) > MOST_VALUES


def _marks(text: bytes) -> int:
    return sum(map(text.count, b",[{"))
