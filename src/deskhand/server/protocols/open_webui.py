"""What Open WebUI adds to OpenAI's protocol: headers that name the user, background tasks, and citations."""

import json
from collections.abc import Mapping
from typing import Any
from urllib.parse import unquote

import jwt
from pydantic import BaseModel, ValidationError

from deskhand.access import reading
from deskhand.core.email import address_within
from deskhand.core.errors import InputError, Unauthenticated
from deskhand.core.events import Id, Run, Source
from deskhand.core.text import markers, split_names
from deskhand.core.user import User
from deskhand.server.auth.access import Credential

CLOCK_SECONDS = 30
"""How far Open WebUI's clock may differ from ours."""
NOTHING_TO_ADD = json.dumps({"title": "", "tags": [], "follow_ups": [], "queries": [], "tool_calls": [], "text": ""})
"""The reply to every background task. Given no title, Open WebUI names a chat after its first question."""


class _Person(BaseModel):
    sub: Id
    name: str = ""


def is_calling(headers: Mapping[str, str]) -> bool:
    return any(name.startswith("x-openwebui-") for name in headers)


def chat_id(headers: Mapping[str, str]) -> str:
    return headers.get("x-openwebui-chat-id", "")[:100]


def asker(headers: Mapping[str, str], credential: Credential, secret: str | None) -> User | None:
    """Return the user that the headers name, or None if they name nobody or their sender may not speak for others.

    The user keeps only those groups that the service's key has, and their address only if it is at one of the key's
    domains. Open WebUI does not verify addresses itself.
    """
    if not credential.speaks_for_others:
        return None
    if token := headers.get("x-openwebui-user-jwt"):
        claims = _verified(token, secret)
    elif id := headers.get("x-openwebui-user-id"):
        name, email = unquote(headers.get("x-openwebui-user-name", "")), headers.get("x-openwebui-user-email")
        claims = {"sub": id, "name": name, "email": email}
    else:
        return None
    try:
        person = _Person.model_validate(claims)
    except ValidationError as error:
        raise InputError(f"Open WebUI's user cannot be read: {error.errors()[0]['msg']}.") from None
    theirs = split_names(unquote(headers.get("x-openwebui-user-groups", "")))
    groups = [group for group in theirs if reading.in_groups(credential.holder, [group])]
    email = address_within(claims.get("email"), credential.domains)
    return credential.person(person.sub, groups).model_copy(update={"email": email}).described(person.name, {})


def _verified(token: str, secret: str | None) -> dict[str, Any]:
    if not secret:
        raise Unauthenticated("Set DESKHAND_OPENWEBUI_SECRET to Open WebUI's FORWARD_USER_INFO_HEADER_JWT_SECRET.")
    try:
        key = jwt.Key.load(secret, "HS256")
        return jwt.decode(token, key, issuer="open-webui", leeway=CLOCK_SECONDS, options={"require": ["exp"]})
    except jwt.PyJWTError as error:
        raise Unauthenticated(f"Open WebUI's token for its user was refused: {error}.") from None


def is_chore(headers: Mapping[str, str], prompt: str) -> bool:
    """Return whether this is one of Open WebUI's background tasks, such as writing a chat's title or tags.

    Without the header that says so, a task is recognised by the shape of Open WebUI's default prompts.
    """
    if "x-openwebui-task" in headers:
        return bool(headers["x-openwebui-task"])
    return prompt.startswith("### Task:") and prompt.rstrip().endswith("</chat_history>")


def renumbered(run: Run) -> Run:
    """Renumber the citations from 1 with no gaps, since Open WebUI takes `[n]` for the nth distinct source."""
    places = list(dict.fromkeys(map(place_of, run.sources)))
    numbers = {source.id: places.index(place_of(source)) + 1 for source in run.sources}
    sources = [source.model_copy(update={"id": numbers[source.id]}) for source in run.sources]
    return run.model_copy(update={"answer": markers.renumber(run.answer, numbers), "sources": sources})


def place_of(source: Source) -> str:
    return source.url or source.label


def excerpt_event(source: Source) -> dict[str, Any]:
    """Return the event that adds the cited text to a citation, since an annotation has no field for that text."""
    name = source.label
    about = {"source": {"name": name}, "metadata": [{"source": place_of(source), "name": name}]}
    return {"type": "source", "data": {**about, "document": [source.excerpt]}}
