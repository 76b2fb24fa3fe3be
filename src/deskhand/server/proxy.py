"""Detect that a request came through a proxy, and honour the prefix and scheme that the proxy forwards."""

import re

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

_PREFIX = re.compile(r"(?:/[\w~-][\w.~-]*)+", re.ASCII)
_PROXY_HEADER = re.compile(
    r"via|cdn-loop|.*forward(?:ed)?(?:-.*)?|.*(?:real|client|connecting|remote|originating)-?(?:ip|addr)(?:v6)?"
    r"|x-(?:original|envoy|arr|azure|appengine|auth-request|proxy)-.*|(?:cf|cloudfront|fly|ngrok|tailscale)-.*"
    r"|x-(?:amzn-trace-id|amz-cf-id|varnish|scheme)|(?:x-)?remote-user"
)
"""The names of the headers that proxies, load balancers, CDNs and tunnels add."""


class Proxied:
    """Middleware that honours X-Forwarded-Prefix and X-Forwarded-Proto.

    Anyone may send them, since they only change the links in the reply to that same request.
    """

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


def sign_of_proxy(scope: Scope) -> str | None:
    """Describe what shows that a proxy passed this request on, or return None if nothing does."""
    if header := next(filter(_PROXY_HEADER.fullmatch, Headers(scope=scope)), None):
        return f"the header {header}"
    return "HTTP/1.0" if scope["http_version"] == "1.0" else None  # A bare nginx `proxy_pass` adds no header.


def route_path(scope: Scope) -> str:
    """Return the request's path without the proxy's prefix, which is how routes are matched."""
    path: str = scope["path"].removeprefix(scope.get("root_path", ""))
    return path
