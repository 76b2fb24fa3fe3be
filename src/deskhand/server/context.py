"""The dependencies that routes declare: the runtime, the caller, and common parameters."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Header, Query, Request

from deskhand.core.errors import Forbidden
from deskhand.core.events import OptionalId, Text
from deskhand.core.text import split_names
from deskhand.core.user import User
from deskhand.runs.runtime import Runtime
from deskhand.server.auth.access import Credential, Naming

UserId = Annotated[OptionalId, Query(description="Whom a service, or the caller of an open server, speaks for.")]
GroupNames = Annotated[Text, Query(description="That person's groups, separated by commas.")]
Limit = Annotated[int, Query(ge=1, le=1000)]
Offset = Annotated[int, Query(ge=0, le=10**9)]


async def _runtime(request: Request) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


async def _credential(request: Request) -> Credential:
    credential: Credential = request.state.credential
    return credential


TheRuntime = Annotated[Runtime, Depends(_runtime)]
Presented = Annotated[Credential, Depends(_credential)]


@dataclass
class _NamedUser:
    user_id: str | None
    groups: str

    def or_body(self, body: Naming) -> tuple[str | None, Sequence[str]]:
        """Return the user and groups from the body, or else from the query string.

        Both are read because, on a server with no keys, a request whose user is overlooked would run as an admin.
        """
        return body.user_id or self.user_id, body.groups or split_names(self.groups)


async def _named_user(user_id: UserId = None, groups: GroupNames = "") -> _NamedUser:
    return _NamedUser(user_id, groups)


async def _caller(credential: Presented, user_id: UserId = None, groups: GroupNames = "") -> User:
    return credential.speaking_for(user_id, split_names(groups))


async def _person(credential: Presented, user_id: UserId = None, groups: GroupNames = "") -> User:
    return credential.person(user_id, split_names(groups))


async def _admin(credential: Presented) -> User:
    if credential.holder.role != "admin":
        raise Forbidden("This needs an admin's key.")
    return credential.holder


Caller = Annotated[User, Depends(_caller)]
Person = Annotated[User, Depends(_person)]
"""The caller of a route whose data belongs to a person. A service key must name the user that it speaks for."""
NamedInQuery = Annotated[_NamedUser, Depends(_named_user)]
"""The user and groups in the query string, for a route whose body may name them too."""
Admin = Annotated[User, Depends(_admin)]
IdempotencyKey = Annotated[OptionalId, Header()]
