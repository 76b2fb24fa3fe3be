"""HTTP for the sources that are services: patient with rate limits, bounded in size, and silent about credentials."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

import httpx2

from deskhand.core.errors import ServiceError, TooLarge
from deskhand.core.retries import backoff, seconds_asked, with_retries
from deskhand.knowledge.sources.base import Closed, Unreachable
from deskhand.readers import MAX_BYTES

AGENT = "Deskhand"
RETRIES, SECONDS, LONGEST_WAIT = 3, 60, 120
_LIMIT = re.compile("limitexceeded|quotaexceeded|too large to be exported", re.IGNORECASE)
"""Google answers 403 when a limit is reached too, and gives such a reason."""

Authorize = Callable[[bool], Awaitable[str]]
"""Gives the value of `Authorization`. It is told whether the last one was refused."""


class Refused(ServiceError):
    """The service answered with an error. Its address is named without the query, which may be a signature."""

    def __init__(self, reply: httpx2.Response) -> None:
        self.reply, self.status = reply, reply.status_code
        place = reply.url.copy_with(query=None, userinfo=b"")
        super().__init__(f"{place} answered HTTP {self.status}{_explanation(reply)}.")


def is_denial(error: BaseException) -> bool:
    """Whether an error says that we may not read a thing, as opposed to a fault or a limit that will pass."""
    reply = error.reply if isinstance(error, Refused) else getattr(error, "response", None)
    if reply is None or not hasattr(reply, "is_stream_consumed"):  # A user's source may use httpx or httpx2.
        return isinstance(error, PermissionError)
    is_limit = "Retry-After" in reply.headers or (reply.is_stream_consumed and _LIMIT.search(reply.text))
    return reply.status_code in (401, 403, 451) and not is_limit


def unlisted(path: str, label: str, error: ServiceError) -> Closed | Unreachable:
    """For a folder that a service did not list. A 401 is about our own token, and says nothing of the folder."""
    is_closed = isinstance(error, Refused) and error.status != 401 and is_denial(error)
    return Closed(path) if is_closed and path else Unreachable(path, label, str(error))


@dataclass
class Fetcher:
    authorize: Authorize | None = None
    pause: float = 0
    """Seconds from one request to the next, at least."""
    follow_redirects: bool = True
    """httpx2 sends `Authorization` to no other host."""

    def __post_init__(self) -> None:
        headers = {"User-Agent": f"{AGENT}/{version('deskhand')}"}
        self._client = httpx2.AsyncClient(headers=headers, timeout=SECONDS, follow_redirects=self.follow_redirects)
        self._next = 0.0

    async def aclose(self) -> None:
        await self._client.aclose()

    async def json(self, url: str, **params: str | int) -> Any:
        reply = await self.send("GET", url, params=params or None, headers={"Accept": "application/json"})
        try:
            return reply.json()
        except ValueError:
            raise ServiceError(f"{reply.url.host} did not answer with JSON. Check the address.") from None

    async def content(self, url: str, **params: str) -> bytes:
        return (await self.send("GET", url, params=params or None)).content

    async def send(
        self, method: str, url: str, wanted: Callable[[httpx2.Response], bool] = lambda _: True, **options: Any
    ) -> httpx2.Response:
        """Raises `Refused` for a 4xx or 5xx. A body that is not `wanted` is not downloaded."""

        async def attempt() -> httpx2.Response:
            for refused in False, True:
                await asyncio.sleep(max(0, self._next - time.monotonic()))
                self._next = time.monotonic() + self.pause
                request = self._client.build_request(method, url, **options)
                if self.authorize:
                    request.headers["Authorization"] = await self.authorize(refused)
                reply = await _read(await self._client.send(request, stream=True), wanted)
                if not (reply.status_code == 401 and self.authorize):
                    break
            if reply.is_error:
                raise Refused(reply)
            return reply

        try:
            return await with_retries(attempt, RETRIES, _pause)
        except httpx2.HTTPError as error:
            raise ServiceError(f"{httpx2.URL(url).host} cannot be reached ({type(error).__name__}).") from None


def entra_sign_in(login_url: str, tenant_id: str, client_id: str, client_secret: str, scope: str) -> Authorize:
    """Sign in to Microsoft Entra as an application. A token is renewed shortly before it expires, or once refused.

    azure-identity does not fit here: it refuses an http:// `login_url`, and cannot forget a token that was refused.
    """
    token_url = f"{login_url}/{tenant_id}/oauth2/v2.0/token"
    grant = {"grant_type": "client_credentials", "scope": scope, "client_id": client_id, "client_secret": client_secret}
    token, expires = "", 0.0

    async def authorize(refused: bool) -> str:
        nonlocal token, expires
        if refused or time.monotonic() >= expires:
            try:
                async with aclosing(Fetcher()) as fetcher:
                    given = (await fetcher.send("POST", token_url, data=grant)).json()
            except Refused as error:  # Not `Refused`, which callers take to be about what they asked for.
                raise ServiceError(f"Signing in failed. {error}") from None
            token, expires = given["access_token"], time.monotonic() + 0.9 * float(given.get("expires_in", 3600))
        return f"Bearer {token}"

    return authorize


def under(base: str, link: str) -> str:
    """A link to a listing's next page gets our credentials, so it must not lead elsewhere."""
    if not link.startswith(f"{base}/"):
        raise ServiceError(f"A listing goes on outside {base}.")
    return link


async def _read(reply: httpx2.Response, wanted: Callable[[httpx2.Response], bool]) -> httpx2.Response:
    body = bytearray()
    try:
        if not reply.is_success or wanted(reply):
            async for part in reply.aiter_bytes():
                body += part
                if len(body) > MAX_BYTES:
                    raise TooLarge(f"It is over {MAX_BYTES // 2**20} MB.")
    finally:
        await reply.aclose()
    headers = [(name, value) for name, value in reply.headers.raw if name.lower() != b"content-encoding"]
    return httpx2.Response(reply.status_code, headers=headers, content=bytes(body), request=reply.request)


def _pause(error: Exception, retries: int, elapsed: float) -> float | None:
    if not isinstance(error, Refused):
        return backoff(retries) if isinstance(error, httpx2.TransportError) else None
    limited = error.status == 429 or (error.status == 403 and "ratelimitexceeded" in error.reply.text.lower())
    if not (limited or error.status >= 500):  # Google says 403 for a rate limit.
        return None
    asked = seconds_asked(error.reply.headers.get("Retry-After"))
    wait = backoff(retries + 2 * limited) if asked is None else asked
    return wait if wait <= LONGEST_WAIT else None


def _explanation(reply: httpx2.Response) -> str:
    """In the service's own words, if its reply is JSON."""
    with suppress(ValueError, AttributeError):
        body = reply.json()
        inner = body["error"] if isinstance(body.get("error"), dict) else body
        if said := inner.get("message") or inner.get("error_description"):
            return f": {str(said).splitlines()[0][:300].rstrip('.')}"
    return ""
