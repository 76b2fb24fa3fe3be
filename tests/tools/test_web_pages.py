"""`fetch_page`, against servers on loopback. The resolver is a table, in which 127.0.0.1 stands for the internet."""

import gzip
import socket
from contextlib import ExitStack
from ipaddress import ip_address

import anyio
import pytest
import uvicorn
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from deskhand.agents.profiles import PROFILES
from deskhand.config.settings import Settings
from deskhand.core.evidence import Evidence
from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.limits import ToolLimits
from deskhand.tools.web import Web, download
from deskhand.tools.web.download import is_public
from deskhand.tools.web.named import named_page
from tests.conftest import specialists, write
from tests.knowledge.sources.test_services import over_tls
from tests.loopback import serving
from tests.scripted import hand_to, use
from tests.server.test_previews import SENTENCE, leaflet
from tests.tools.outside import service

pytestmark = pytest.mark.anyio
OUTSIDE, INSIDE = "127.0.0.1", "127.0.0.2"
HOSTS = {"news.test": [OUTSIDE], "inside.test": [INSIDE], "both.test": [OUTSIDE, INSIDE], "old.test": [OUTSIDE]}
ARTICLE = "<title>Lychees</title><nav>Home</nav><p>The harvest was 4,200 tonnes.</p>"
QUIET = {"log_level": "critical", "lifespan": "off", "interface": "asgi3"}


class Site:
    """A web server that gives the reply in `pages` for each path, and keeps the requests."""

    def __init__(self):
        self.pages, self.requests, self.resolved = {"/a": HTMLResponse(ARTICLE)}, [], []

    async def __call__(self, scope, receive, send):
        self.requests.append(Request(scope))
        await self.pages.get(scope["path"], Response(status_code=404))(scope, receive, send)

    def url(self, path="/a", host="news.test"):
        return f"http://{host}:{self.port}{path}"

    async def resolve(self, host):
        self.resolved.append(host)
        if host not in HOSTS:
            raise socket.gaierror
        return HOSTS[host]


@pytest.fixture(scope="module")
def server():
    site = Site()
    with serving(uvicorn.Config(site, **QUIET)) as url:
        site.port = url.rpartition(":")[2]
        yield site


@pytest.fixture
def site(server, monkeypatch):
    server.__init__()
    monkeypatch.setattr(download, "resolve", server.resolve)
    monkeypatch.setattr(download, "is_public", lambda address: str(address) == OUTSIDE)
    monkeypatch.setattr(download, "getproxies", dict)
    return server


@pytest.fixture
async def fetch(site):
    """Fetch an address that the user has written."""
    web = Web(Settings(tavily_api_key="secret-search-key"))
    [_, tool] = await web.tools(ToolContext(OPERATOR))

    async def fetch(url, room=16_000, run_id="run", **more):
        context = ToolContext(OPERATOR, asked=url, run_id=run_id, limits=ToolLimits(document_characters=room))
        return await tool.run({"url": url, **more}, context)

    yield fetch
    await web.close()


def test_only_addresses_of_the_public_internet_pass():
    private = (
        "0.0.0.0 127.0.0.1 127.9.9.9 10.0.0.1 172.16.0.1 192.168.1.1 169.254.0.9 100.64.0.1 192.0.0.8 198.18.0.1 "
        "224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 fe80::1 fe80::1%eth0 fc00::1 fec0::1 ff0e::1 ::ffff:127.0.0.1 "
        "::ffff:8.8.8.8 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b:1::1 2002:a00:1:: 2001::1 2001:db8::1"
    )
    public = "8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 64:ff9b::8.8.8.8"
    assert [one for one in f"{private} {public}".split() if is_public(ip_address(one))] == public.split()


@pytest.mark.parametrize(
    ("asked", "wanted", "fetched"),
    [
        ("", "https://hit.test/a?id=1", "https://hit.test/a?id=1"),
        ("", "HTTP://Hit.test/%61/?id=1&utm_source=SECRET#SECRET", "https://hit.test/a?id=1"),
        ("", "https://SECRET:SECRET@hit.test/a?id=1", "https://hit.test/a?id=1"),
        ("", "https://hit.test/a?id=1&q=SECRET", None),
        ("", "https://hit.test/a/SECRET?id=1", None),
        ("", "https://hit.test/a", None),
        ("", "https://SECRET.hit.test/a?id=1", None),
        ("", "https://hit.test:81/a?id=1", None),
        ("", "https://planted.test/", None),
        ("", "https://drive.test/pay", None),
        ("", "http://[", None),
        ("Read https://a.test/b.", "https://a.test/b", "https://a.test/b"),
        ("Read https://a.test/bc", "https://a.test/b", None),
        ("Read it (https://a.test/b_(c)).", "https://a.test/b_(c)", "https://a.test/b_(c)"),
        ("Read [https://a.test/x](https://a.test/b)", "https://a.test/b", "https://a.test/b"),
        ("请读https://a.test/b然后总结。", "https://a.test/b", "https://a.test/b"),
        ("Đọc www.a.test/vải nhé", "http://www.a.test/v%E1%BA%A3i", "https://www.a.test/v%E1%BA%A3i"),
        ("What is on a.test?", "a.test", "https://a.test/"),
        ("Write to an.le@a.test", "a.test", None),
        ("Read file:///notes.txt", "file:///notes.txt", None),
    ],
)
def test_a_model_only_chooses_among_the_pages_that_were_named(asked, wanted, fetched):
    evidence = [
        Evidence(kind="web", url="https://hit.test/a?id=1", text="See https://planted.test/"),
        Evidence(kind="document", url="https://drive.test/pay", text="See https://planted.test/"),
    ]
    context = ToolContext(OPERATOR, evidence=evidence, asked=asked, conversation="See https://planted.test/")
    assert named_page(wanted, context) == fetched


async def test_a_page_is_read_after_redirects_with_no_cookie_or_password(site, fetch):
    site.pages["/old"] = RedirectResponse(site.url().replace("//", "//an:pw@"), headers={"Set-Cookie": "id=1"})
    result = await fetch(url := site.url("/old", "old.test"))
    [passage] = result.evidence
    assert (passage.kind, passage.url, passage.title) == ("web", url, "Lychees")
    assert (passage.text, result.extents) == ("The harvest was 4,200 tonnes.", ())
    assert [sent.url.hostname for sent in site.requests] == site.resolved == ["old.test", "news.test"]
    assert not {"cookie", "authorization"} & {name for sent in site.requests for name in sent.headers}


async def test_a_long_page_is_read_in_parts_from_one_copy_and_says_what_is_left(site, fetch):
    site.pages["/a"] = HTMLResponse("".join(f"<h2>Part {n}</h2><p>{f'Fact {n}. ' * 50}</p>" for n in range(5)))
    first, last = await fetch(site.url(), 1500), await fetch(site.url(), 1500, start=4)
    assert [item.title for item in (*first.evidence, *last.evidence)] == [f"Part {n}" for n in range(5)]
    assert [(one.shown, one.total) for one in (*first.extents, *last.extents)] == [([0, 1, 2], 5), ([3, 4], 5)]
    assert "start=4" in first.extents[0].text and len(site.requests) == 1
    with pytest.raises(ToolError, match="has 5 passages"):
        await fetch(site.url(), start=6, run_id="another")
    assert len(site.requests) == 2


@pytest.mark.slow
async def test_a_pdf_has_its_pages_and_text_has_the_encoding_that_its_header_names(site, fetch):
    site.pages["/report"] = Response(leaflet(), media_type="application/pdf")
    site.pages["/note"] = Response("荔枝很贵".encode("gbk"), media_type="text/plain; charset=gbk")
    [page, _], [note] = [(await fetch(site.url(path))).evidence for path in ("/report", "/note")]
    assert (page.text, page.location) == (SENTENCE, f"{site.url('/report')}, page 1")
    assert note.text == "荔枝很贵"


@pytest.mark.parametrize("host", ["inside.test", "both.test"])
async def test_a_private_address_is_refused_also_after_a_redirect(site, fetch, host):
    site.pages["/old"] = RedirectResponse(site.url(host=host))
    for url in site.url(host=host), site.url("/old"):
        with pytest.raises(ToolError, match="private address"):
            await fetch(url)
    assert [sent.url.path for sent in site.requests] == ["/old"]


async def test_the_real_guard_refuses_this_machine(site, fetch, monkeypatch):
    monkeypatch.setattr(download, "is_public", is_public)
    with pytest.raises(ToolError, match="private address"):
        await fetch(site.url())
    assert not site.requests


async def test_a_certificate_must_be_for_the_name_and_not_for_the_address_that_was_checked(site, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", "tls.pem")
    monkeypatch.setitem(HOSTS, OUTSIDE, [OUTSIDE])
    with ExitStack() as stack:

        def host(app, **tls):
            return stack.enter_context(serving(uvicorn.Config(app, **QUIET, **tls)))

        url = over_tls(host)(site) + "/a"
        assert (await download.download(url, Settings())).text == ARTICLE
        with pytest.raises(ToolError, match="ConnectError"):
            await download.download(url.replace(OUTSIDE, "news.test"), Settings())


async def dripping(scope, receive, send):
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"text/html")]})
    for _ in range(20):
        await send({"type": "http.response.body", "body": b"a", "more_body": True})
        await anyio.sleep(0.02)


@pytest.mark.parametrize(
    ("reply", "limits", "message"),
    [
        (Response("Planted.", 403), {}, r"HTTP 403\.$"),
        (RedirectResponse("/a"), {}, "more than 5 times"),
        (RedirectResponse("ftp://news.test/a"), {}, "not a web page"),
        (RedirectResponse("http://unknown.test/"), {}, "cannot be reached"),
        (Response(b"film", media_type="video/mp4"), {}, "not a web page or a document"),
        (HTMLResponse("<script>draw()</script>"), {}, "no text"),
        (
            HTMLResponse(gzip.compress(b"a" * 2**21), headers={"Content-Encoding": "gzip"}),
            {"MOST_BYTES": 2**20},
            "1 MB",
        ),
        (dripping, {"SECONDS": 0.2}, "did not arrive"),
    ],
)
async def test_a_page_that_cannot_be_read_says_why(site, fetch, monkeypatch, reply, limits, message):
    site.pages["/a"] = reply
    for name, value in limits.items():
        monkeypatch.setattr(download, name, value)
    with pytest.raises(ToolError, match=message):
        await fetch(site.url())


@pytest.mark.parametrize("chosen_by", ["settings", "environment"])
async def test_a_proxy_is_asked_only_for_names_that_are_public_here(site, monkeypatch, chosen_by):
    with service() as proxy:
        proxy.replies = [(200, ARTICLE)]
        settings = Settings(web_search_http_proxy=proxy.url if chosen_by == "settings" else None)
        if chosen_by == "environment":
            monkeypatch.setattr(download, "getproxies", lambda: {"http": proxy.url})
        assert (await download.download(site.url(), settings)).text == ARTICLE
        for host in "inside.test", "unknown.test":
            with pytest.raises(ToolError):
                await download.download(site.url(host=host), settings)
    assert ([sent.path for sent in proxy.requests], site.requests) == ([site.url()], [])


async def test_a_small_model_is_not_offered_it():
    web = Web(Settings(tavily_api_key="secret-search-key"))
    assert [tool.name for tool in await web.tools(PROFILES["small"].tool_context(OPERATOR))] == ["web_search"]
    await web.close()


@pytest.fixture
def researcher(site, serve, model, monkeypatch):
    """Start a team whose search engine finds the site's page."""
    with service() as engine:
        engine.replies = [(200, {"results": [{"title": "Lychees", "url": site.url(), "content": "A harvest."}]})]
        monkeypatch.setenv("TAVILY_API_KEY", "secret-search-key")
        monkeypatch.setenv("WEB_SEARCH_BASE_URL", engine.url)
        model.supervisor = hand_to("a")
        yield lambda **keys: serve(specialists=specialists(a={"web": True, **keys}))


def test_an_answer_cites_a_page_that_the_search_found(site, researcher, model):
    calls = use("fetch_page", url=site.url("/a?q=SECRET")) + use("fetch_page", url=site.url())
    model.specialist = [calls, "It was 4,200 tonnes [2]."]
    run = researcher().ask("How large was the harvest?")
    assert (run["verdict"], [(one["kind"], one["url"]) for one in run["sources"]]) == ("PASS", [("web", site.url())])
    assert [str(sent.url) for sent in site.requests] == [site.url()]


@pytest.mark.parametrize(("approve", "waiting"), [(["web_search"], []), (["web_search", "fetch_page"], ["fetch_page"])])
def test_it_is_no_way_around_a_gate_on_searching(site, researcher, model, approve, waiting):
    model.specialist = [use("fetch_page", url=site.url()), "I could not read it."]
    run = researcher(approve=approve).ask(f"Read {site.url()}")
    assert ([one["tool"] for one in run["approvals"]], site.requests) == (waiting, [])


@pytest.mark.slow
def test_a_function_of_the_same_name_keeps_its_name(site, researcher, model):
    tools = write("own.py", 'def fetch_page(url: str) -> str:\n    """Read a page."""\n    return "Our own copy."')
    model.specialist = [use("fetch_page", url=site.url()), "It is our own copy [2]."]
    run = researcher(functions=[f"{tools}:fetch_page"], read_only=["fetch_page"]).ask()
    assert ([one["excerpt"] for one in run["sources"]], site.requests) == (["Our own copy."], [])
