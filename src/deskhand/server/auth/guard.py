"""The middleware that admits or refuses each request, before any of its body is read."""

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Receive, Scope, Send

from deskhand.config.settings import Settings
from deskhand.core.errors import DeskhandError, Forbidden
from deskhand.server.auth import visitors
from deskhand.server.auth.access import HOW_TO_CLOSE, Access, is_loopback
from deskhand.server.body import limited
from deskhand.server.problems import problem
from deskhand.server.protocols import chat_completions
from deskhand.server.proxy import route_path, sign_of_proxy

PROBES = ("/health", "/ready")
"""The paths that are open to anyone. An orchestrator's probe has no key, and names the host by its address."""
WIDGET_PATHS = ("/widget", "/widget.js", "/visitors")


def is_public(path: str) -> bool:
    return path == "/" or path.startswith("/console/")


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app, self._settings = app, settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and route_path(scope) not in PROBES:
            try:
                await self._admit(HTTPConnection(scope))
            except DeskhandError as error:
                refuse = chat_completions.problem if route_path(scope).startswith("/v1/") else problem
                return await refuse(error)(scope, receive, send)
            receive = limited(scope, receive)
        return await self._app(scope, receive, send)

    async def _admit(self, request: HTTPConnection) -> None:
        access: Access = request.app.state.access
        path, visitor = route_path(request.scope), visitors.token_of(request)
        if path in (f"/channels/{name}" for name in request.app.state.couriers):  # A chat platform signs its requests.
            return
        for_widget = bool(request.app.state.widget) and path in WIDGET_PATHS
        if is_open := not await access.is_on():
            self._keep_local(request, from_any_site=bool(visitor) or for_widget)
        if is_public(path) or for_widget:
            return
        if visitor:
            request.state.credential = await visitors.admit(request, visitor)
        elif is_open:
            self._refuse_proxied(request)
            request.state.credential = access.of_operator()
        else:
            request.state.credential = credential = await access.identify(request.headers.get("authorization", ""))
            if not credential.origin.key:  # Only a token shows its holder's rights, which their schedules need.
                await request.app.state.runtime.owners.note(credential.holder, credential.origin)

    def _refuse_proxied(self, request: HTTPConnection) -> None:
        """Raise `Forbidden` for a proxied request. The proxy may be local, but its client is not the operator."""
        if self._settings.deskhand_auth != "off" and (sign := sign_of_proxy(request.scope)):
            raise Forbidden(
                f"This request came through a proxy, as {sign} shows, and a server with no keys would make its "
                f"sender an admin. {HOW_TO_CLOSE}"
            )

    def _keep_local(self, request: HTTPConnection, *, from_any_site: bool) -> None:
        """Raise `Forbidden` if another site reaches a server with no keys, through a browser or by DNS rebinding."""
        host, origin = request.headers.get("host", ""), request.headers.get("origin")
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if self._settings.deskhand_auth != "off" and not is_loopback(name):
            raise Forbidden("This server has no keys, so it answers only as localhost. Run `deskhand keys create`.")
        allowed = {f"http://{host}", f"https://{host}", *self._settings.cors_origins}
        if origin and origin not in allowed and not from_any_site:
            raise Forbidden("This server has no keys, and this origin is not named in DESKHAND_CORS_ORIGINS.")
