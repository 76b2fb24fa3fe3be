"""Behind a proxy, the addresses that we write must be the ones that the caller uses."""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

_PREFIX = re.compile(r"(?:/[\w~-][\w.~-]*)+", re.ASCII)


class Proxied:
    """Honours X-Forwarded-Prefix and X-Forwarded-Proto. They change only links in the reply to whoever sent them."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            headers = Headers(scope=scope)
            if headers.get("x-forwarded-proto") == "https":
                scope = {**scope, "scheme": "https"}
            if _PREFIX.fullmatch(prefix := headers.get("x-forwarded-prefix", "").rstrip("/")):
                scope = {**scope, "root_path": prefix, "path": prefix + scope["path"]}
        await self._app(scope, receive, send)


def route_path(scope: Scope) -> str:
    """The path without the proxy's prefix, as routes are matched."""
    path: str = scope["path"].removeprefix(scope.get("root_path", ""))
    return path
