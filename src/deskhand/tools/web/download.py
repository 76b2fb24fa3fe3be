"""Download a page from the public internet, and from nowhere else.

Each host is resolved once, and the connection goes to an address that was checked. So a name cannot give a public
address to the check and a private one to the connection.
"""

import asyncio
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.request import getproxies, proxy_bypass

import httpx2

from deskhand.config.settings import Settings
from deskhand.core.errors import TooLarge
from deskhand.knowledge.sources.fetching import USER_AGENT, read_reply
from deskhand.knowledge.sources.site import document_suffix, tidy
from deskhand.tools.base import ToolError

MOST_BYTES, MOST_REDIRECTS = 20 * 2**20, 5
SECONDS, CONNECT_SECONDS = 30, 8

_GLOBAL_UNICAST, _NAT64 = ip_network("2000::/3"), ip_network("64:ff9b::/96")
_NOT_PUBLIC = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "2002::/16", "168.63.129.16/32")]
"""Blocks that Python may call global: protocol assignments, 6to4 tunnels, and Azure's service for its own machines."""


def is_public(address: IPv4Address | IPv6Address) -> bool:
    """Return whether the address is that of one machine on the public internet."""
    if address in _NAT64:  # A network with only IPv6 reaches IPv4 hosts through these.
        return is_public(IPv4Address(address.packed[-4:]))
    is_unicast = address in _GLOBAL_UNICAST if address.version == 6 else not address.is_multicast
    return is_unicast and address.is_global and not any(address in block for block in _NOT_PUBLIC)


async def resolve(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(entry[4][0]) for entry in found))


async def download(url: str, settings: Settings) -> httpx2.Response:
    """Return the successful reply at the end of any redirects. Its body is empty unless it is a page or a document."""
    try:
        async with asyncio.timeout(SECONDS):
            reply = await _follow(url, settings)
    except TimeoutError:
        raise ToolError(f"The page did not arrive within {SECONDS} s.") from None
    except TooLarge as error:
        raise ToolError(f"The page is too large to read. {error}") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, UnicodeError) as error:
        raise ToolError(f"The site cannot be reached ({type(error).__name__}).") from None
    if not reply.is_success:
        raise ToolError(f"The site answered HTTP {reply.status_code}.")
    return reply


async def _follow(url: str, settings: Settings) -> httpx2.Response:
    for _ in range(MOST_REDIRECTS + 1):
        reply = await _get(httpx2.URL(url), settings)
        if not reply.has_redirect_location:
            return reply
        if not (url := tidy(reply.headers["Location"], url) or ""):
            raise ToolError("The page redirects to something that is not a web page.")
    raise ToolError(f"The page redirects more than {MOST_REDIRECTS} times.")


async def _get(url: httpx2.URL, settings: Settings) -> httpx2.Response:
    addresses = await resolve(host := url.raw_host.decode())
    if not all(is_public(ip_address(address)) for address in addresses):
        raise ToolError("The page is at a private address, or redirects to one. Only public pages can be fetched.")
    if proxy := _proxy_for(url, settings):  # A proxy is given the name, since its rules and its Host header need that.
        return await _send(url, host, proxy)
    for address in addresses[:-1]:
        with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
            return await _send(url, address)
    return await _send(url, addresses[-1])


def _proxy_for(url: httpx2.URL, settings: Settings) -> str | None:
    """Return the proxy that a search engine at this address would be reached through, if any."""
    if chosen := settings.web_search_https_proxy if url.scheme == "https" else settings.web_search_http_proxy:
        return chosen
    proxies = getproxies()
    if not (proxy := proxies.get(url.scheme) or proxies.get("all")) or proxy_bypass(url.host):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


async def _send(url: httpx2.URL, machine: str, proxy: str | None = None) -> httpx2.Response:
    """Ask `machine` for the URL. Each request has a client of its own, so no cookie or connection is carried over."""
    headers = {"Host": url.netloc.decode(), "User-Agent": USER_AGENT}
    transport = await asyncio.to_thread(httpx2.AsyncHTTPTransport, proxy=proxy)  # It reads certificates from disk.
    async with httpx2.AsyncClient(transport=transport, timeout=httpx2.Timeout(None, connect=CONNECT_SECONDS)) as client:
        name = {} if proxy else {"sni_hostname": url.raw_host.decode()}  # The certificate must be the named host's.
        request = client.build_request("GET", url.copy_with(host=machine), headers=headers, extensions=name)
        reply = await client.send(request, stream=True)
        return await read_reply(reply, lambda reply: bool(document_suffix(reply)), MOST_BYTES)
