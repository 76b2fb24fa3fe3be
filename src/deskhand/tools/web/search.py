"""The tool `web_search`, through Tavily, Serper or SearXNG."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

import httpx2
from pydantic import BaseModel

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError, InputError, ServiceError
from deskhand.core.evidence import Evidence
from deskhand.core.retries import http_pause, with_retries
from deskhand.core.text import clean, redact
from deskhand.tools.base import Result, ToolContext

LONGEST_QUERY = 400  # Tavily may refuse more, and the first query is a whole task.
LONGEST_HIT = 2000

Hit = tuple[str | None, str | None, str | None]
"""A URL, its title, and text from it."""


@dataclass(frozen=True)
class SearchProvider:
    """What differs between search services: the address, the request, how to read hits, and advice for errors."""

    address: str | None
    key: str | None
    """The name of the setting that holds the API key."""
    request: Callable[[str, int, str], dict[str, Any]]
    hits: Callable[[Any, str], Iterator[Hit]]
    if_forbidden: str
    if_limited: str = ""


def _tavily_request(query: str, count: int, key: str) -> dict[str, Any]:
    body = {"query": query, "max_results": min(count, 20)}
    return {"method": "POST", "json": body, "headers": {"Authorization": f"Bearer {key}"}}


def _tavily_hits(reply: Any, query: str) -> Iterator[Hit]:
    for hit in reply["results"]:
        yield hit.get("url"), hit.get("title"), _dated(hit.get("published_date"), hit.get("content"))


def _serper_request(query: str, count: int, key: str) -> dict[str, Any]:
    return {"method": "POST", "json": {"q": query, "num": count}, "headers": {"X-API-KEY": key}}


def _serper_hits(reply: Any, query: str) -> Iterator[Hit]:
    if box := reply.get("answerBox"):
        page = box.get("link") or f"https://www.google.com/search?{urlencode({'q': query})}"
        yield page, box.get("title"), box.get("answer") or box.get("snippet")
    for hit in reply.get("organic", []):
        yield hit.get("link"), hit.get("title"), _dated(hit.get("date"), hit.get("snippet"))


def _searxng_request(query: str, count: int, key: str) -> dict[str, Any]:
    # SearXNG reads these signs at the start of a word as commands, which set an engine, a language or a timeout, or
    # redirect.
    text = re.sub(r"(?<!\S)[!:<]+", lambda signs: " ".join(signs[0]) + " ", query)
    return {"method": "GET", "params": {"q": text, "format": "json"}}


def _searxng_hits(reply: Any, query: str) -> Iterator[Hit]:
    """Yield SearXNG's hits. Those of Wikipedia and Wikidata come as infoboxes, and a unit conversion as an answer."""
    answers, boxes = reply.get("answers") or [], reply.get("infoboxes") or []
    if not (reply["results"] or answers or boxes) and (failed := reply.get("unresponsive_engines")):
        raise ServiceError(f"SearXNG found nothing, and engines failed: {'; '.join(map(': '.join, failed))}.")
    for answer in answers:
        if isinstance(answer, dict):  # Older versions give bare text, with no page to cite.
            yield answer.get("url"), query, answer.get("answer")
    for box in boxes:
        pages = [box.get("id") or "", *(link.get("url") or "" for link in box.get("urls") or [])]
        facts = [f"{fact['label']}: {fact['value']}" for fact in box.get("attributes") or [] if fact.get("value")]
        page = next((page for page in pages if page.startswith("http")), None)
        yield page, box.get("infobox"), "\n".join(filter(None, [box.get("content"), *facts]))
    for hit in reply["results"]:
        yield hit.get("url"), hit.get("title"), _dated(hit.get("publishedDate"), hit.get("content"))


def _dated(date: str | None, text: str | None) -> str | None:
    return f"({date}) {text}" if date and text else text


PROVIDERS = {
    "tavily": SearchProvider(
        "https://api.tavily.com", "tavily_api_key", _tavily_request, _tavily_hits, "Check TAVILY_API_KEY."
    ),
    "serper": SearchProvider(
        "https://google.serper.dev", "serper_key", _serper_request, _serper_hits, "Check SERPER_KEY."
    ),
    "searxng": SearchProvider(
        None,
        None,
        _searxng_request,
        _searxng_hits,
        "Add `json` to its `search.formats`.",
        "Its limiter allows four JSON searches an hour. Turn off `server.limiter`, or list this machine in `pass_ip`.",
    ),
}


class WebSearch(BaseModel):
    """Search the web for news and public facts. The query is a few keywords or a short question."""

    query: str


def configured(settings: Settings) -> bool:
    return bool(settings.web_search_provider or settings.tavily_api_key or settings.serper_key)


class SearchEngine:
    """The search provider that the settings choose."""

    def __init__(self, settings: Settings) -> None:
        if not configured(settings):
            raise ConfigError(
                "Web search needs TAVILY_API_KEY, SERPER_KEY, or WEB_SEARCH_PROVIDER=searxng with WEB_SEARCH_BASE_URL."
            )
        self._settings = settings
        self._name = settings.web_search_provider or ("tavily" if settings.tavily_api_key else "serper")
        self._provider = provider = PROVIDERS[self._name]
        self._key = getattr(settings, provider.key) if provider.key else ""
        if provider.key and not re.fullmatch("[!-~]+", self._key or ""):
            raise ConfigError(f"Set {provider.key.upper()} to your {self._name} key, with nothing around it.")
        if not (address := settings.web_search_base_url or provider.address):
            raise ConfigError("Set WEB_SEARCH_BASE_URL to the address of your SearXNG.")
        proxy = settings.web_search_https_proxy if address.startswith("https") else settings.web_search_http_proxy
        try:
            self._http = httpx2.AsyncClient(
                base_url=address.rstrip("/").removesuffix("/search"), proxy=proxy, timeout=15
            )
        except (ValueError, ImportError, httpx2.InvalidURL):
            raise ConfigError("WEB_SEARCH_BASE_URL and the proxy settings must be http:// or https:// URLs.") from None

    async def close(self) -> None:
        await self._http.aclose()

    async def search(self, query: str) -> list[Evidence]:
        if not (query := " ".join(clean(query).split())[:LONGEST_QUERY]):
            raise InputError("The query is blank.")
        count = self._settings.web_search_max_results
        response = await self._fetch(self._provider.request(query, count, self._key))
        try:
            return [
                Evidence(text=clean(text), title=clean(title or url), location=url, url=url, kind="web").clipped(
                    LONGEST_HIT
                )
                for url, title, text in self._provider.hits(response.json(), query)
                if text and url and url.startswith(("http://", "https://"))
            ][:count]
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise ServiceError(f"The reply is not one of {self._name}'s. Check WEB_SEARCH_BASE_URL.") from error

    async def call(self, arguments: WebSearch, context: ToolContext) -> Result:
        hits = (await self.search(arguments.query))[: context.limits.web_hits]
        if characters := context.limits.web_hit_characters:
            hits = [hit.clipped(characters) for hit in hits]
        return Result(hits) if hits else Result([], note="The search found nothing.", is_blank=True)

    async def _fetch(self, request: dict[str, Any]) -> httpx2.Response:
        async def send_once() -> httpx2.Response:
            return (await self._http.request(url="/search", **request)).raise_for_status()

        try:
            return await with_retries(send_once, self._settings.web_search_max_retries, http_pause)
        except httpx2.HTTPStatusError as error:
            fault = self._refusal(error.response)
        except httpx2.RequestError as error:
            fault = f"{type(error).__name__}. Check the network, WEB_SEARCH_BASE_URL and the proxy settings."
        raise ServiceError(f"The {self._name} search failed: {fault}")

    def _refusal(self, response: httpx2.Response) -> str:
        said = redact(response.text)[:300] if "json" in response.headers.get("Content-Type", "") else ""
        fixes = {401: self._provider.if_forbidden, 403: self._provider.if_forbidden, 429: self._provider.if_limited}
        fix = fixes.get(response.status_code, "")
        return " ".join(filter(None, [f"HTTP {response.status_code}.", said, fix]))
