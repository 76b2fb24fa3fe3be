"""Search a remote retrieval service: another Deskhand, or anything that speaks its protocol."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address
from itertools import pairwise
from typing import Any

import httpx2
from pydantic import BaseModel, ValidationError

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.document_dates import DocumentDate
from deskhand.core.errors import ConfigError, ServiceError
from deskhand.core.retries import http_pause, with_retries
from deskhand.core.text import clean, redact, web_address
from deskhand.core.user import User
from deskhand.knowledge.retriever import Passage


class _RemoteHit(BaseModel, allow_inf_nan=False):
    content: str
    metadata: dict[str, Any] | None = None
    score: float | None = None

    def passage(self) -> Passage:
        """Convert this result to a passage. The service's document ids mean nothing here, so they are dropped."""
        given = self.metadata or {}
        source, heading, place = (clean(str(given.get(key) or "")) for key in ("source", "heading", "place"))
        page = given["page"] if isinstance(given.get("page"), int) else None
        place = place or (f"page {page}" if page else "")
        date = None
        with suppress(ValidationError):  # Only another Deskhand is known to give dates in this form.
            date = DocumentDate.model_validate(given.get("date"))
        return Passage(
            text=clean(self.content),
            url=web_address(str(given.get("url"))),
            source=source,
            heading=heading,
            place=place,
            page=page,
            date=date,
            score=self.score or 0,
        )


class _SearchReply(BaseModel):
    results: list[_RemoteHit]


class RemoteRetriever:
    """A client of the retrieval service.

    The protocol has no users, so whoever may use any collection here reads all that the service shows to our key.
    """

    def __init__(self, settings: Settings) -> None:
        self._url = (settings.rag_client_service_url or "").rstrip("/") + settings.rag_client_context_path
        self._timeout, self._retries = settings.rag_client_timeout, settings.rag_client_max_retries
        key = settings.rag_client_api_key
        self._http = httpx2.AsyncClient(
            headers={"Authorization": f"Bearer {key}"} if key else {},
            timeout=None,
            mounts=dict.fromkeys(("all://", "http://", "https://")) if _is_near(self._url) else None,
        )

    @staticmethod
    def check_team(team: TeamConfig) -> None:
        """Refuse a team that keeps some documents from some people, since every specialist would search them all."""
        limits = [options.specialists for _, options in team.channels if options and options.specialists]
        audiences = {
            name: (set(team.specialists[name].groups), [name in offered for offered in limits]) for name in team.sources
        }
        for one, other in pairwise(audiences):
            if audiences[one] != audiences[other]:
                raise ConfigError(
                    f"With RAG_CLIENT_SERVICE_URL, {one} and {other} search the same documents, yet their `groups` or "
                    "channels differ. Give them the same, or take `documents` from one of them."
                )

    async def search(self, query: str, *, user: User, collections: Sequence[str], limit: int) -> list[Passage]:
        if not collections:
            return []
        response = await self._request("POST", "/retrieve", {"query": clean(query), "top_k": limit})
        try:
            reply = _SearchReply.model_validate(response.json())
        except ValueError:
            raise self._error("sent something other than results", "Check RAG_CLIENT_CONTEXT_PATH") from None
        return [result.passage() for result in reply.results[:limit]]

    async def check(self) -> None:
        await self._request("GET", "/stats")

    async def close(self) -> None:
        await self._http.aclose()

    async def _request(self, method: str, path: str, body: object = None) -> httpx2.Response:
        async def send_once() -> httpx2.Response:
            async with asyncio.timeout(self._timeout):
                return (await self._http.request(method, self._url + path, json=body)).raise_for_status()

        fix = "Start it, or correct RAG_CLIENT_SERVICE_URL"
        try:
            return await with_retries(send_once, self._retries, http_pause)
        except TimeoutError:
            fault = f"did not answer in {self._timeout:g} s"
        except httpx2.HTTPStatusError as error:
            fault = f"answered HTTP {(status := error.response.status_code)}"
            if status in (401, 403):
                fix = "Check RAG_CLIENT_API_KEY"
            elif status < 500 and status != 429:
                fix = "Check RAG_CLIENT_SERVICE_URL and RAG_CLIENT_CONTEXT_PATH"
        except (httpx2.HTTPError, httpx2.InvalidURL) as error:
            fault = f"cannot be reached ({str(error) or type(error).__name__})"
        raise self._error(fault, fix)

    def _error(self, fault: str, fix: str) -> ServiceError:
        return ServiceError(redact(f"The retrieval service at {self._url} {fault}. {fix}."))


def _is_near(url: str) -> bool:
    """Return whether a URL is on this machine or its private network, which an outbound proxy cannot reach."""
    host = httpx2.URL(url).host
    try:
        return ip_address(host).is_private
    except ValueError:
        return "." not in host or host.endswith((".local", ".internal", ".svc"))
