"""Read the paged lists of Microsoft, Google and Atlassian to their end, or raise. A part never passes for the whole."""

import re
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from deskhand.core.errors import ServiceError
from deskhand.knowledge.sources.fetching import Fetcher, under

MOST_EMPTY_PAGES = 50
"""A service may filter a page down to nothing, but a list with this many such pages in a row is taken to be endless."""

Entry = dict[str, Any]
"""One object in a service's reply."""


async def paged(page_at: Callable[[str], Awaitable[tuple[list[Entry], str | None]]]) -> AsyncIterator[Entry]:
    """Yield the entries of every page. `page_at` takes a cursor, at first empty, and gives its page and the next."""
    cursor: str | None = ""
    seen, empty = set(), 0
    while cursor is not None:
        if cursor in seen or empty >= MOST_EMPTY_PAGES:
            raise ServiceError("A listing does not come to an end.")
        seen.add(cursor)
        entries, following = await page_at(cursor)
        cursor, empty = following or None, 0 if entries else empty + 1
        for entry in entries:
            yield entry


def microsoft_list(fetcher: Fetcher, base: str, path: str, **headers: str) -> AsyncIterator[Entry]:
    """Yield the entries of a list of Graph, or of SharePoint's own API, which names its link without the `@`."""

    async def page_at(link: str) -> tuple[list[Entry], str | None]:
        page = await fetcher.ask("GET", under(base, link or f"{base}/{path}"), headers=headers)
        return page["value"], page.get("@odata.nextLink") or page.get("odata.nextLink")

    return paged(page_at)


def google_list(fetcher: Fetcher, address: str, key: str, **params: str | int) -> AsyncIterator[Entry]:
    """Yield the entries of a list of Google's, whose pages hold them under `key`. An empty page may lack that key."""

    async def page_at(token: str) -> tuple[list[Entry], str | None]:
        page = await fetcher.json(address, **params, **({"pageToken": token} if token else {}))
        if page.get("incompleteSearch"):
            raise ServiceError("Google Drive did not list all of it.")
        return page.get(key, []), page.get("nextPageToken")

    return paged(page_at)


def confluence_list(fetcher: Fetcher, base: str, path: str, **params: str | int) -> AsyncIterator[Entry]:
    """Yield the entries of a list that is paged by `_links.next`, which may or may not repeat the end of `base`."""

    async def page_at(link: str) -> tuple[list[Entry], str | None]:
        if link:
            page = await fetcher.json(under(base, base + re.sub(r"^[^?]*?(?=/rest/api/|/api/v2/)", "", link)))
        else:
            page = await fetcher.json(f"{base}/{path}", **params)
        return page["results"], page.get("_links", {}).get("next")

    return paged(page_at)


def confluence_people(
    fetcher: Fetcher, address: str, params: dict[str, str], within: Callable[[Entry], Entry] = lambda reply: reply
) -> AsyncIterator[Entry]:
    """Yield the entries of a list of users or groups, which is paged by offset. `within` finds the list in a reply."""

    async def page_at(start: str) -> tuple[list[Entry], str | None]:
        page = within(await fetcher.json(address, start=start or 0, limit=200, **params))
        following = page.get("start", int(start or 0)) + len(page["results"])
        return page["results"], str(following) if may_go_on(page) else None

    return paged(page_at)


def may_go_on(page: Entry) -> bool:
    """Return whether a page of Confluence's users or groups may not be the last. A full page need not have a link."""
    return bool(page.get("_links", {}).get("next") or len(page["results"]) >= page.get("limit", 200))
