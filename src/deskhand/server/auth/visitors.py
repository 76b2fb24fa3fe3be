"""Admit the widget's visitors, who can chat and do nothing else."""

import re

from starlette.requests import HTTPConnection

from deskhand.channels.widget import CUSTOMER, VISITOR, Widget
from deskhand.core.errors import Forbidden, InputError, Unauthenticated
from deskhand.server.auth.access import Credential
from deskhand.server.proxy import route_path

_CHATTING = re.compile(
    "/(?:agent|agent-stream|me|team|markdown|handovers|(?:runs|threads|approvals|attachments|me/memories)(?:/.*)?)",
    re.DOTALL,
)
"""The paths that a visitor may use. Each of these routes shows a user only their own data."""


def token_of(request: HTTPConnection) -> str | None:
    token = request.headers.get("authorization", "").partition(" ")[2].strip()
    return token if token.startswith((VISITOR, CUSTOMER)) else None


async def admit(request: HTTPConnection, token: str) -> Credential:
    widget: Widget | None = request.app.state.widget
    if not widget:
        raise Unauthenticated("This team has no widget.")
    peer = request.client.host if request.client else ""
    user, origin = widget.identify(token, peer, request.headers.getlist("x-forwarded-for"))
    if not _CHATTING.fullmatch(path := route_path(request.scope)):
        raise Forbidden("A visitor can only chat.")
    if path == "/attachments" and origin.visitor:  # An upload is counted before any of it is read.
        if "content-length" not in request.headers or "transfer-encoding" in request.headers:
            raise InputError("A visitor's upload needs a Content-Length.")
        await widget.allow_upload(user, origin.visitor, int(request.headers["content-length"]))
    return Credential(user, origin)
