"""`https://…`: the pages and linked documents under an address."""

import asyncio
import hashlib
import mimetypes
import re
import zlib
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing, suppress
from functools import partial
from typing import Annotated, Any
from urllib.parse import unquote

import httpx2
from lxml import etree
from protego import Protego
from pydantic import AfterValidator, BaseModel, Field
from selectolax.lexbor import LexborHTMLParser

from deskhand.core.errors import DeskhandError, ServiceError
from deskhand.knowledge.sources.base import (
    Document,
    DocumentSource,
    Item,
    Remark,
    Skipped,
    SyncContext,
    Unreachable,
)
from deskhand.knowledge.sources.fetching import AGENT, Fetcher, Refused, is_denial
from deskhand.readers.encoding import decode, decode_markup
from deskhand.readers.formats import suffix_of

MOST_SITEMAPS, SITEMAP_BYTES, PAGE_BYTES = 50, 50 * 2**20, 10 * 2**20
MOST_ERRORS = 5
"""How many pages may fail in a row before the site counts as down."""
LONGEST_DELAY = 60

_DOCUMENTS = {".csv", ".doc", ".docx", ".epub", ".md", ".odp", ".ods", ".odt", ".pdf", ".ppt", ".pptx", ".rtf", ".txt"}
_DOCUMENTS |= {".xls", ".xlsb", ".xlsm", ".xlsx"}
_SCRIPTS = {"", ".asp", ".aspx", ".cgi", ".htm", ".html", ".jsp", ".php", ".shtml", ".xhtml"}
_BOILERPLATE = (
    "nav, footer, body > header, [role=banner], [role=navigation], [role=contentinfo], #footer, .footer, .site-footer, "
    "#sidebar, .site-header, #menu, .navbar, #cookie-banner, .cookie-banner"
)
_SIGN_IN = re.compile(
    r"[/.-](?:log[-_]?[io]n|sign[-_]?in|sso|oauth2?|auth(?:orize)?|saml2?|dang-?nhap)(?:[/.]|$)", re.I
)


class _Moved(ServiceError):
    """The site's address redirects to a place outside it."""


class _MustSignIn(ServiceError, PermissionError):
    """A redirect to a sign-in page, which refuses a page as a 401 does."""


def _address(url: str) -> str:
    if not (address := tidy(url)) or httpx2.URL(url).userinfo:
        raise ValueError("give a site's address, with no user or password")
    return address


class Site(DocumentSource):
    kind = "site"
    has_scans = False

    url: Annotated[str, AfterValidator(_address)]
    """The address under which pages and linked documents are read, such as `https://docs.example.com/guide/`."""
    max_pages: int = Field(default=5000, ge=1)
    """The most addresses that one sync visits. A sync that reaches this limit says so, and deletes nothing."""
    rate: float = Field(default=4, gt=0)
    """The most requests a second. A `Crawl-delay` in the site's robots.txt slows this further."""

    @classmethod
    def takes(cls, entry: dict[str, Any]) -> bool:
        return str(entry.get("url")).lower().startswith(("http://", "https://"))

    @property
    def id(self) -> str:
        return self.url

    @property
    def root(self) -> str:
        """The prefix of every URL that is crawled. `…/guide`, `…/guide/` and `…/guide/index.html` give `…/guide/`."""
        path = self.url.partition("?")[0]
        is_file = suffix_of(httpx2.URL(path).path) in (_SCRIPTS | _DOCUMENTS) - {""}
        return f"{path.rpartition('/')[0] if is_file else path.rstrip('/')}/"

    @property
    def place(self) -> str:
        return unquote(self.root.partition("://")[2]).rstrip("/")

    def covers(self, url: str) -> bool:
        return url.startswith(self.root) or url in (self.url, self.root[:-1])

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        async with aclosing(Fetcher(pause=1 / self.rate, follow_redirects=False)) as fetcher:
            async for item in _Crawl(self, fetcher, context).items():
                yield item


def tidy(link: str, base: str = "") -> str | None:
    """Return a link as a normalised URL, or None if it is not HTTP or holds a `..` that some servers would follow."""
    with suppress(httpx2.InvalidURL, ValueError):
        url = httpx2.URL(base).join(link.strip()) if base else httpx2.URL(link)
        query = b"&".join(pair for pair in url.query.split(b"&") if not pair.startswith((b"utm_", b"fbclid=")))
        climbs = re.search(r"(?:^|[/\\])\.\.(?:[/\\;]|$)", unquote(url.path))
        if url.scheme in ("http", "https") and url.host and not climbs:
            path = url.raw_path.partition(b"?")[0]
            return str(url.copy_with(raw_path=path + b"?" + query if query else path, fragment=None, userinfo=b""))
    return None


class _KnownPage(BaseModel):
    """What is remembered of a URL between syncs, so that an unchanged page need not be downloaded."""

    name: str = ""
    """The document's name, or empty if there is nothing to index."""
    version: str = ""
    links: list[str] = []
    validators: dict[str, str] = {}
    redirect: str = ""


class _Crawl:
    def __init__(self, site: Site, fetcher: Fetcher, context: SyncContext) -> None:
        self._site, self._fetcher, self._notes = site, fetcher, context.notes
        self._is_in_outage = context.is_in_outage
        self._origin = str(httpx2.URL(site.url).join("/"))
        self._robots = Protego.parse("")
        self._queue, self._seen = deque[str](), set[str]()
        self._names, self._versions = set[str](), set[str]()
        self._outside, self._forbidden = 0, 0

    async def items(self) -> AsyncIterator[Item]:
        await self._read_robots()
        try:
            self._add([await self._start()])
        except _Moved as error:
            yield Unreachable("", self._site.id, str(error), seems_empty=True)
            return
        except ServiceError as error:
            if not is_denial(error):
                raise
            yield Unreachable(self._site.url, self._site.id, str(error))
            self._add([self._site.url])  # The pages that it linked to last time are still requested, one by one.
        try:
            self._add(await self._sitemaps())
        except DeskhandError as error:
            yield Unreachable("", self._site.id, f"A sitemap cannot be read. {error}")
        visited = errors = 0
        while self._queue and (visited := visited + 1) <= self._site.max_pages:
            before = await self._remembered(url := self._queue.popleft())
            try:
                page, content = await self._visit(url, before)
                errors, item = 0, self._item(url, page, content)
            except DeskhandError as error:
                page, item = _after_error(url, before, error)
                errors += isinstance(item, Unreachable)
                if errors >= MOST_ERRORS:
                    raise
            self._add([page.redirect] if page.redirect else page.links)
            if item:
                yield item
        if self._queue:
            yield Remark(f"It stopped at its limit of {self._site.max_pages:,} pages. Raise `max_pages`.", partial=True)
        elif len(self._names) < 2 and suffix_of(self._site.url) not in _DOCUMENTS:
            yield Remark(f"{'Only one page' if self._names else 'No page'} was found: {self._why_no_more()}.")

    async def _start(self) -> str:
        """Return the first URL to crawl, after redirects. Raise if it fails, so that no page is taken for deleted."""
        url = self._site.url
        for _ in range(5):
            if not self._robots.can_fetch(url, AGENT):
                raise ServiceError(f"Its robots.txt does not let {AGENT} read {url}.")
            before = await self._remembered(url)
            reply = await self._fetcher.send("GET", url, wanted=lambda _: False, headers=before.validators)
            if not reply.has_redirect_location:
                return url
            if not self._site.covers(url := self._redirect(reply, url)):
                raise _Moved(f"It redirects to {url.partition('?')[0]}, which is outside it. Give that address.")
        raise ServiceError("It redirects again and again.")

    def _redirect(self, reply: httpx2.Response, url: str) -> str:
        """Return a redirect's target, or raise if that is a sign-in page.

        A sign-in page has a name like one, and either lies outside the site or has a query, for the address to return
        to.
        """
        target = tidy(reply.headers["Location"], url) or ""
        page, _, query = target.partition("?")
        if _SIGN_IN.search(page) and (query or not self._site.covers(target)):
            raise _MustSignIn(f"{url} redirects to the sign-in page {page}.")
        return target

    async def _remembered(self, url: str) -> _KnownPage:
        """Return what the last sync noted of a URL.

        After an outage the validators are dropped: a maintenance page is newer than the real page that comes back, so a
        conditional request would get a 304.
        """
        page = _KnownPage.model_validate(await self._notes.get(url) or {})
        return page.model_copy(update={"validators": {}}) if self._is_in_outage else page

    async def _visit(self, url: str, before: _KnownPage) -> tuple[_KnownPage, str | bytes | None]:
        reply = await self._fetcher.send(
            "GET", url, lambda reply: bool(document_suffix(reply)), headers=before.validators
        )
        if reply.status_code == 304:
            return before, None
        if reply.has_redirect_location:
            page, content = _KnownPage(redirect=self._redirect(reply, url)), None
        else:
            page, content = await asyncio.to_thread(self._read, url, reply)
        if page != before:
            await self._notes.put(url, page.model_dump(exclude_defaults=True))
        return page, content

    def _read(self, url: str, reply: httpx2.Response) -> tuple[_KnownPage, str | bytes]:
        conditions = {
            "If-None-Match": reply.headers.get("ETag"),
            "If-Modified-Since": reply.headers.get("Last-Modified"),
        }
        page = _KnownPage(validators={name: value for name, value in conditions.items() if value and value.isascii()})
        suffix, wishes = document_suffix(reply), reply.headers.get("X-Robots-Tag", "")
        content: str | bytes = reply.content
        if suffix == ".html":
            html = LexborHTMLParser(decode_markup(reply.content, reply.charset_encoding or "")[:PAGE_BYTES])
            wishes += " ".join(meta.attrs.sget("content") for meta in html.css("meta[name=robots i]"))
            page.links = [] if "nofollow" in wishes.lower() else _links(html, url)
            content = _without_boilerplate(html)
        elif suffix in (".csv", ".md", ".txt") and reply.charset_encoding:
            content = decode(reply.content, reply.charset_encoding)
        if suffix and "noindex" not in wishes.lower():
            page.name = _name(self._site.root, url, suffix)
            page.version = hashlib.sha256(content.encode() if isinstance(content, str) else content).hexdigest()
        return page, content

    def _item(self, url: str, page: _KnownPage, content: str | bytes | None) -> Item | None:
        if page.redirect or page.name in self._names or page.version in self._versions:
            return None
        if not page.name:
            return Skipped(url)
        self._names.add(page.name)
        self._versions.add(page.version)
        return Document(
            page.name, partial(self._download, url) if content is None else content, url, None, page.version
        )

    async def _download(self, url: str) -> str | bytes | None:
        """Download an unchanged page, which an interrupted sync noted but did not get as far as storing."""
        return (await self._visit(url, _KnownPage()))[1]

    def _add(self, urls: list[str]) -> None:
        for url in urls:
            if url in self._seen:
                continue
            self._seen.add(url)
            if not self._site.covers(url):
                self._outside += 1
            elif not self._robots.can_fetch(url, AGENT):
                self._forbidden += 1
            elif _may_be_readable(url) and (
                url == self._site.url or not self._site.excludes(_name(self._site.root, url))
            ):
                self._queue.append(url)

    def _why_no_more(self) -> str:
        if self._forbidden:
            return f"its robots.txt forbids {self._forbidden} of its links"
        if self._outside:
            return f"its {self._outside} other links lead outside {self._site.root}"
        return "it has no links to follow. Pages that are made by JavaScript need a sitemap"

    async def _read_robots(self) -> None:
        text = await self._site_file(f"{self._origin}robots.txt")
        self._robots = Protego.parse(text[:500_000].decode("utf-8-sig", errors="replace"))
        self._fetcher.pause = max(self._fetcher.pause, min(self._robots.crawl_delay(AGENT) or 0, LONGEST_DELAY))

    async def _sitemaps(self) -> list[str]:
        named = [url for link in self._robots.sitemaps if (url := tidy(link, self._origin))]
        maps, found = (
            list(dict.fromkeys([*(named or [f"{self._origin}sitemap.xml"]), f"{self._site.root}sitemap.xml"])),
            list[str](),
        )
        for number, url in enumerate(maps):  # A sitemap index appends to `maps` during this loop.
            if number < MOST_SITEMAPS and self._robots.can_fetch(url, AGENT):
                is_index, entries = await asyncio.to_thread(_sitemap, await self._site_file(url), url)
                (maps if is_index else found).extend([entry for entry in entries if entry not in maps])
        return [url for url in found if self._site.covers(url)]

    async def _site_file(self, url: str) -> bytes:
        """Download robots.txt or a sitemap from anywhere on the host. It is empty if missing; a 429 or 5xx raises."""
        for _ in range(5):
            if not url.startswith(self._origin):
                break
            try:
                reply = await self._fetcher.send("GET", url)
            except Refused as error:
                if error.status == 429 or error.status >= 500:
                    raise
                break
            if not reply.has_redirect_location:
                return reply.content
            url = tidy(reply.headers["Location"], url) or ""
        return b""


def _after_error(url: str, before: _KnownPage, error: DeskhandError) -> tuple[_KnownPage, Item | None]:
    """Return the page and item for a URL that failed.

    After a fault, the page stays indexed and its old links are followed. A page that is gone or refused leaves at once.
    """
    status = error.status if isinstance(error, Refused) else 0
    if status in (404, 410):
        return _KnownPage(), None
    if is_denial(error):
        return before, Skipped(before.name or url, "restricted")
    if before.name or not 400 <= status < 429:
        return before, Unreachable(before.name or url, url, str(error))
    return before, Skipped(url, "restricted")


def _may_be_readable(url: str) -> bool:
    suffix = suffix_of(httpx2.URL(url).path)
    return suffix in _SCRIPTS | _DOCUMENTS or suffix[1:].isdigit() or mimetypes.guess_type(f"a{suffix}") == (None, None)


def document_suffix(reply: httpx2.Response) -> str:
    """Return the suffix that chooses the reply's reader, or an empty string if the reply is not a document."""
    kind = reply.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    if kind in ("text/html", "application/xhtml+xml"):
        return ".html"
    return next((one for one in (suffix_of(reply.url.path), mimetypes.guess_extension(kind)) if one in _DOCUMENTS), "")


def _name(root: str, url: str, suffix: str = "") -> str:
    path, _, query = url[len(root) :].partition("?")
    name = unquote(path + "index.html" if path[-1:] in ("", "/") else path) + (query and f"?{unquote(query)}")
    return name if name.lower().endswith(suffix) else name + suffix


def _links(html: LexborHTMLParser, url: str) -> list[str]:
    base = next((tidy(node.attrs.sget("href"), url) for node in html.css("base[href]")), None) or url
    anchors = (node for node in html.css("a[href], area[href]") if "nofollow" not in node.attrs.sget("rel"))
    written = dict.fromkeys(node.attrs.sget("href").partition("#")[0] for node in anchors)
    return list(dict.fromkeys(link for href in written if href and (link := tidy(href, base))))


def _without_boilerplate(html: LexborHTMLParser) -> str:
    for node in {node.mem_id: node for node in html.css(f"script, {_BOILERPLATE}")}.values():
        if not node.css_first("h1, main, article"):
            node.decompose(recursive=False)
    return html.html or ""


def _sitemap(content: bytes, url: str) -> tuple[bool, list[str]]:
    """Return whether a sitemap is an index of other sitemaps, and its entries.

    Content that is not XML gives no entries, since many sites answer any address with a page.
    """
    with suppress(etree.XMLSyntaxError, zlib.error):
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(wbits=31).decompress(content, SITEMAP_BYTES)
        root = etree.fromstring(content[:SITEMAP_BYTES].strip(), etree.XMLParser(resolve_entities=False))
        entries = (tidy(node.text or "", url) for node in root.iterfind("*/{*}loc"))
        return root.tag.endswith("sitemapindex"), [entry for entry in entries if entry]
    return False, []
