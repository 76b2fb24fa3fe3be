"""The HTTP client of sources. It waits out rate limits, bounds downloads, and keeps credentials out of errors."""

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
USER_AGENT = f"{AGENT}/{version('deskhand')}"
RETRIES, SECONDS, LONGEST_WAIT = 3, 60, 120
_LIMIT = re.compile("limitexceeded|quotaexceeded|too large to be exported", re.IGNORECASE)
"""The reasons that Google gives when its 403 means a limit, and not a lack of permission."""

Authorize = Callable[[bool], Awaitable[str]]
"""A function that returns the Authorization header. Its argument says whether the last one was refused."""


class Refused(ServiceError):
    """The service answered with an error. The message leaves out the URL's query, which may hold a signature."""

    def __init__(self, reply: httpx2.Response) -> None:
        self.reply, self.status = reply, reply.status_code
        place = reply.url.copy_with(query=None, userinfo=b"")
        super().__init__(f"{place} answered HTTP {self.status}{_explanation(reply)}.")


def is_denial(error: BaseException) -> bool:
    """Return whether an error says that we may not read a thing, as opposed to a fault or a limit that will pass."""
    reply = error.reply if isinstance(error, Refused) else getattr(error, "response", None)
    if reply is None or not hasattr(reply, "is_stream_consumed"):  # A user's source may use httpx or httpx2.
        return isinstance(error, PermissionError)
    is_limit = "Retry-After" in reply.headers or (reply.is_stream_consumed and _LIMIT.search(reply.text))
    return reply.status_code in (401, 403, 451) and not is_limit


def is_final(error: ServiceError) -> bool:
    """Return whether asking again would get the same answer: the thing is gone, or we may not read it."""
    return isinstance(error, Refused) and (error.status in (400, 404) or is_denial(error))


def unlisted(path: str, label: str, error: ServiceError) -> Closed | Unreachable:
    """Return the item for a folder that failed to list. A 401 is about our token, so it does not close the folder."""
    is_closed = isinstance(error, Refused) and error.status != 401 and is_denial(error)
    return Closed(path) if is_closed and path else Unreachable(path, label, str(error))


@dataclass
class Fetcher:
    authorize: Authorize | None = None
    pause: float = 0
    """The least time from one request to the next, in seconds."""
    follow_redirects: bool = True
    """Whether to follow redirects. httpx2 does not send the Authorization header on to another host."""

    def __post_init__(self) -> None:
        headers = {"User-Agent": USER_AGENT}
        self._client = httpx2.AsyncClient(headers=headers, timeout=SECONDS, follow_redirects=self.follow_redirects)
        self._next = 0.0
        self._throttle: tuple[httpx2.Response, float] | None = None
        """A reply that asked for a longer wait than we make, and when that ends. Nothing is sent until then."""

    async def aclose(self) -> None:
        await self._client.aclose()

    async def json(self, url: str, **params: str | int) -> Any:
        return await self.ask("GET", url, params=params or None)

    async def ask(self, method: str, url: str, headers: dict[str, str] | None = None, **options: Any) -> Any:
        """Send a request, and return the JSON of its reply."""
        reply = await self.send(method, url, headers={"Accept": "application/json", **(headers or {})}, **options)
        try:
            return reply.json()
        except ValueError:
            raise ServiceError(f"{reply.url.host} did not answer with JSON. Check the address.") from None

    async def content(self, url: str, **params: str) -> bytes:
        return (await self.send("GET", url, params=params or None)).content

    async def send(
        self, method: str, url: str, wanted: Callable[[httpx2.Response], bool] = lambda _: True, **options: Any
    ) -> httpx2.Response:
        """Send a request with retries, and raise `Refused` for a 4xx or 5xx. Download the body only if `wanted`."""

        async def attempt() -> httpx2.Response:
            for refused in False, True:
                await asyncio.sleep(max(0, self._next - time.monotonic()))
                self._next = time.monotonic() + self.pause
                request = self._client.build_request(method, url, **options)
                if self.authorize:
                    request.headers["Authorization"] = await self.authorize(refused)
                reply = await read_reply(await self._client.send(request, stream=True), wanted)
                if not (reply.status_code == 401 and self.authorize):
                    break
            if reply.is_error:
                self._note_throttle(reply)
                raise Refused(reply)
            return reply

        if self._throttle and time.monotonic() < self._throttle[1]:
            raise Refused(self._throttle[0])
        try:
            return await with_retries(attempt, RETRIES, _pause)
        except httpx2.HTTPError as error:
            raise ServiceError(f"{httpx2.URL(url).host} cannot be reached ({type(error).__name__}).") from None

    def _note_throttle(self, reply: httpx2.Response) -> None:
        """Remember a long wait. A service throttles all that one account asks, and counts requests made meanwhile."""
        seconds = seconds_asked(reply.headers.get("Retry-After")) or 0
        if self.authorize and reply.status_code in (429, 503) and seconds > LONGEST_WAIT:
            self._throttle = reply, time.monotonic() + seconds


def entra_sign_in(
    login_url: str, tenant_id: str, client_id: str, proof: str | Callable[[str], str], scope: str
) -> Authorize:
    """Sign in to Microsoft Entra as an application. A token is renewed shortly before it expires, or once refused.

    `proof` is the client secret, or a function that signs an assertion for the address that issues tokens.

    azure-identity does not fit here: it refuses an http:// `login_url`, and cannot forget a token that was refused.
    """
    token_url = f"{login_url}/{tenant_id}/oauth2/v2.0/token"
    grant = {"grant_type": "client_credentials", "scope": scope, "client_id": client_id}
    token, expires = "", 0.0

    def credentials() -> dict[str, str]:
        if isinstance(proof, str):
            return {"client_secret": proof}
        kind = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
        return {"client_assertion_type": kind, "client_assertion": proof(token_url)}

    async def authorize(refused: bool) -> str:
        nonlocal token, expires
        if refused or time.monotonic() >= expires:
            try:
                async with aclosing(Fetcher()) as fetcher:
                    given = (await fetcher.send("POST", token_url, data=grant | credentials())).json()
            except Refused as error:  # Callers would take `Refused` to be about the document that they asked for.
                raise ServiceError(f"Signing in failed. {error}") from None
            token, expires = given["access_token"], time.monotonic() + 0.9 * float(given.get("expires_in", 3600))
        return f"Bearer {token}"

    return authorize


def under(base: str, link: str) -> str:
    """Return `link`, or raise if it leads outside `base`. It will be requested with our credentials."""
    if not link.startswith(f"{base}/"):
        raise ServiceError(f"A listing goes on outside {base}.")
    return link


async def read_reply(
    reply: httpx2.Response, wanted: Callable[[httpx2.Response], bool], most_bytes: int = MAX_BYTES
) -> httpx2.Response:
    """Download a streamed reply, and close it. Raise `TooLarge` if it has over `most_bytes` once decompressed."""
    body = bytearray()
    try:
        if not reply.is_success or wanted(reply):
            async for part in reply.aiter_bytes():
                body += part
                if len(body) > most_bytes:
                    raise TooLarge(f"It is over {most_bytes // 2**20} MB.")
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
    """Return the service's own explanation of an error, if its reply is JSON and has one."""
    with suppress(ValueError, AttributeError):
        body = reply.json()
        inner = body["error"] if isinstance(body.get("error"), dict) else body
        if said := inner.get("message") or inner.get("error_description"):
            return f": {str(said).splitlines()[0][:300].rstrip('.')}"
    return ""
