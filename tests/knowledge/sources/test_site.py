import gzip
from zlib import crc32

import pytest
from starlette.responses import RedirectResponse, Response

from deskhand import Specialist
from deskhand.knowledge.sources.site import Site, tidy
from tests.server.test_previews import SENTENCE, leaflet

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


def page(text, *links, head=""):
    menu = "".join(f'<a href="{link}">Menu</a>' for link in links)
    return f'<head>{head}</head><body><nav>{menu}</nav><p>{text}</p><div class="footer">Footer</div></body>'


class Web:
    """`pages` gives each path a text, bytes, a status or a response. `sent` has the paths whose body was sent."""

    def __init__(self, host):
        self.pages, self.asked, self.sent = {}, [], []
        self.url = host(self.reply)
        self.entry = {"url": f"{self.url}/guide/", "rate": 1000}

    async def reply(self, request):
        self.asked.append(path := request.url.path)
        found = self.pages.get(path, 404)
        if not isinstance(found, str | bytes):
            return Response(status_code=found) if isinstance(found, int) else found
        etag = f'"{crc32(repr(found).encode())}"'
        if request.headers.get("If-None-Match") == etag:
            return Response(status_code=304)
        self.sent.append(path)
        return Response(found, headers={"ETag": etag}, media_type="text/html" if isinstance(found, str) else None)


@pytest.fixture
def web(host):
    return Web(host)


async def test_pages_and_documents_are_read_without_their_menus_and_fetched_only_when_changed(web, sync, library):
    links = ["a#top", "a?utm_source=x", "index.html", "Hà Nội", "fees.pdf", "logo.png", "hidden", "gbk", "mailto:a@b.c"]
    web.pages = {
        "/guide/": (index := page("Welcome.", *links)),
        "/guide/index.html": index,
        "/guide/a": page("Apples.", "b"),
        "/guide/b": page("Bananas."),
        "/guide/Hà Nội": page("Phở."),
        "/guide/fees.pdf": leaflet(),
        "/guide/hidden": page("Hidden.", head='<meta name="ROBOTS" content="noindex">'),
        "/guide/gbk": Response(page("镕铸。").encode("gbk"), media_type="text/html; charset=gb2312"),
    }
    report, texts = await sync(web.entry)
    assert SENTENCE in texts.pop("fees.pdf") and "/guide/logo.png" not in web.asked and not report.problems
    assert texts == {
        "index.html": "Welcome.",
        "a.html": "Apples.",
        "b.html": "Bananas.",
        "Hà Nội.html": "Phở.",
        "gbk.html": "镕铸。",
    }
    assert f"{web.url}/guide/H%C3%A0%20N%E1%BB%99i" in [one.url for one in await library.documents()]
    web.sent.clear()
    web.pages |= {"/guide/b": page("Berries."), "/guide/Hà Nội": 410}
    report, texts = await sync(web.entry | {"groups": "hr"})
    assert (web.sent, report.indexed, report.deleted, texts["b.html"]) == (["/guide/b"], 1, 1, "Berries.")
    assert {one.groups for one in await library.documents()} == {("hr",)}


async def test_no_link_redirect_or_sitemap_leads_out_of_the_scope(web, host, sync):
    def sitemap(kind, *urls):
        entries = "".join(f"<entry><loc>{url}</loc></entry>" for url in urls)
        return f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'.encode()

    other = Web(host)
    outside = ["../blog", "/guidebook", "%2e%2e/blog", "..%2fblog", f"{other.url}/guide/"]
    web.pages = {
        "/robots.txt": f"User-agent: deskhand\nDisallow: /guide/private\nSitemap: {web.url}/maps.xml".encode(),
        "/maps.xml": sitemap("sitemapindex", f"{web.url}/map.gz", f"{other.url}/map.xml"),
        "/map.gz": gzip.compress(
            sitemap("urlset", *(f"{web.url}/{path}" for path in ("guide/lone", "blog")), other.url)
        ),
        "/guide/": page("Welcome.", *outside, "away", "up", "sneak", "moved", "private", "drafts/a"),
        "/guide/away": RedirectResponse(f"{other.url}/guide/"),
        "/guide/up": RedirectResponse("/blog"),
        "/guide/sneak": RedirectResponse("/guide/private"),
        "/guide/moved": RedirectResponse("new"),
        "/guide/new": page("New."),
        "/guide/lone": page("Lone."),
    }
    _, texts = await sync(web.entry | {"exclude": "drafts/**"})
    assert set(texts) == {"index.html", "new.html", "lone.html"}
    assert other.asked == [] and set(web.asked) - set(web.pages) == {"/guide/sitemap.xml"}


@pytest.mark.parametrize(
    ("broken", "said"),
    [
        ({"/robots.txt": 503}, "robots.txt answered HTTP 503"),
        ({"/robots.txt": b"User-agent: *\nDisallow: /"}, "does not let Deskhand read"),
        ({"/guide/": 404}, "answered HTTP 404"),
        ({"/guide/": RedirectResponse("/away?next=secret")}, "/away, which is outside it"),
        ({"/guide/a": 500}, "/guide/a answered HTTP 500"),
        ({"/sitemap.xml": 500, "/guide/": page("Welcome.")}, "A sitemap cannot be read"),
    ],
)
async def test_an_outage_deletes_nothing(web, sync, broken, said):
    web.pages = {"/guide/": page("Welcome.", "a"), "/guide/a": page("Apples.", "b"), "/guide/b": page("Bananas.")}
    _, before = await sync(web.entry)
    web.pages, web.asked = web.pages | broken, []
    report, after = await sync(web.entry)
    assert after == before and len(before) == 3 and said in report.problems[0].detail
    assert "/robots.txt" not in broken or set(web.asked) == {"/robots.txt"}


FRUIT = ["apples", "berries", "cherries", "dates"]
MAP = "".join(f"<url><loc>/guide/{name}</loc></url>" for name in FRUIT)


@pytest.fixture
def orchard(web):
    web.pages = {
        "/guide/": page("Welcome.", *FRUIT),
        **{f"/guide/{name}": page(f"All about {name}.") for name in FRUIT},
    }
    return web


@pytest.mark.parametrize(
    ("reply", "is_kept"),
    [
        (401, False),
        (403, False),
        (RedirectResponse("/login?next=a"), False),
        (429, True),
        (Response(status_code=403, headers={"Retry-After": "600"}), True),
    ],
)
async def test_a_page_that_is_refused_leaves_and_one_that_meets_a_limit_stays(orchard, sync, reply, is_kept):
    _, before = await sync(orchard.entry)
    open_again = dict(orchard.pages)
    orchard.pages |= {f"/guide/{name}": reply for name in FRUIT}
    assert (await sync(orchard.entry))[1] == (before if is_kept else {"index.html": "Welcome."})
    orchard.pages = open_again
    assert (await sync(orchard.entry))[1] == before


@pytest.mark.parametrize(
    ("reply", "said"),
    [(401, "HTTP 401"), (403, "HTTP 403"), (RedirectResponse("/users/sign_in?next=a"), "the sign-in page")],
)
async def test_a_site_that_is_closed_as_a_whole_leaves_at_once(orchard, sync, reply, said):
    await sync(orchard.entry)
    orchard.pages = dict.fromkeys([*orchard.pages, "/robots.txt"], reply)
    report, texts = await sync(orchard.entry)
    assert (texts, report.missing) == ({}, 0) and said in report.problems[0].detail


async def test_a_site_that_redirects_elsewhere_is_an_outage(orchard, sync):
    _, before = await sync(orchard.entry)
    orchard.pages = dict.fromkeys(orchard.pages, RedirectResponse("/maintenance"))
    report, texts = await sync(orchard.entry)
    assert (texts, report.missing) == (before, 5)


@pytest.mark.parametrize("has_sitemap", [False, True])
@pytest.mark.parametrize(
    "notice", ["Down for maintenance.", "Đang bảo trì {path}, mã 7f3a9c0{n}.", "系统维护中 10:2{n}:07"]
)
async def test_a_maintenance_page_replaces_and_deletes_nothing(orchard, sync, notice, has_sitemap):
    working, sitemap = orchard.pages, {"/sitemap.xml": f"<urlset>{MAP}</urlset>".encode()} if has_sitemap else {}
    _, before = await sync(orchard.entry)
    orchard.pages = {path: page(notice.format(path=path, n=n)) for n, path in enumerate(working)} | sitemap
    for _ in range(2):
        report, texts = await sync(orchard.entry)
        assert (texts, report.missing) == (before, 5) and "as in an outage" in report.problems[0].detail
    orchard.pages = working
    report, texts = await sync(orchard.entry)
    assert (texts, report.missing, report.problems) == (before, 0, [])


async def test_pages_that_were_all_rewritten_each_in_its_own_words_are_no_outage(orchard, sync):
    await sync(orchard.entry)
    orchard.pages |= {f"/guide/{name}": page(f"Gate {n} is painted blue.") for n, name in enumerate(FRUIT)}
    report, texts = await sync(orchard.entry)
    assert (report.indexed, report.problems, texts["dates.html"]) == (4, [], "Gate 3 is painted blue.")


async def test_a_crawl_says_why_it_stopped_early(web, sync):
    for links, why in ([], "JavaScript"), (["/a", "/b"], "its 2 other links lead outside"):
        web.pages["/guide/"] = page("Welcome.", *links)
        assert why in (await sync(web.entry))[0].remarks[0]
    web.pages = {"/guide/": page("Welcome.", "a", "b"), "/guide/a": page("Apples."), "/guide/b": page("Bananas.")}
    await sync(web.entry)
    report, texts = await sync(web.entry | {"max_pages": 2})
    assert (len(texts), report.remarks) == (3, ["It stopped at its limit of 2 pages. Raise `max_pages`."])


async def test_asking_again_within_its_every_does_not_crawl(web, sync, library):
    web.pages = {"/guide/": page("Welcome.")}
    await sync(web.entry)
    web.asked.clear()
    await library.sync({"main": [Site(**web.entry)]})
    assert web.asked == []


@pytest.mark.parametrize(
    "given", ["https://A.test/guide", "https://a.test:443/guide/", "https://a.test/guide/intro.html"]
)
def test_the_scope_of_an_address(given):
    [site] = Specialist(description="A.", documents=given).documents
    assert [site.covers(tidy(f"https://a.test/{path}")) for path in ("guide/x", "guide", "guides/x")] == [
        True,
        True,
        False,
    ]


async def test_a_text_file_is_read_in_the_character_set_that_it_is_served_in(web, sync):
    served = Response("Śląsk".encode("iso8859-2"), media_type="text/plain; charset=iso-8859-2")
    web.pages = {"/guide/": page("Home.", "a.txt"), "/guide/a.txt": served}
    _, texts = await sync(web.entry)
    assert texts["a.txt"] == "Śląsk"
