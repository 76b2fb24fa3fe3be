from contextlib import asynccontextmanager
from urllib.parse import parse_qs, urlsplit

import pytest

from deskhand.agents.profiles import PROFILES
from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError, InputError, ServiceError
from deskhand.core.evidence import Evidence
from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext
from deskhand.tools.web import Web
from deskhand.tools.web.search import configured
from tests.tools.outside import service

pytestmark = pytest.mark.anyio
KEY = "secret-search-key"
SETTINGS = {
    "tavily": {"tavily_api_key": KEY},
    "serper": {"serper_key": KEY},
    "searxng": {"web_search_provider": "searxng"},
}
HIT = {"title": "Vải", "url": "https://news.test/a", "content": "荔枝 is dear."}
FOUND = Evidence(
    text="荔枝 is dear.", title="Vải", location="https://news.test/a", kind="web", url="https://news.test/a"
)


@pytest.fixture
def engine(monkeypatch):
    monkeypatch.setattr("deskhand.core.retries.FIRST_PAUSE", 0)
    with service() as running:
        yield running


@asynccontextmanager
async def opened(engine, provider="tavily", **settings):
    toolset = Web(Settings(**{"web_search_base_url": engine.url} | SETTINGS[provider] | settings))
    try:
        yield toolset
    finally:
        await toolset.close()


async def search(engine, provider="tavily", query="lychee", **settings):
    async with opened(engine, provider, **settings) as toolset:
        return await toolset.engine.search(query)


async def test_tavily(engine):
    engine.replies = [(200, {"results": [HIT]})]
    assert await search(engine, query="giá\nvải " + "x" * 500, web_search_max_results=50) == [FOUND]
    [sent] = engine.requests
    assert (sent.method, sent.path, sent.headers["Authorization"]) == ("POST", "/search", f"Bearer {KEY}")
    assert sent.json == {"query": "giá vải " + "x" * 392, "max_results": 20}


async def test_serper(engine):
    organic = {"title": "Vải", "link": "https://news.test/a", "snippet": "Dear.", "date": "May 2, 2025"}
    engine.replies = [(200, {"answerBox": {"title": "1 USD =", "answer": "25,400 VND"}, "organic": [organic]})]
    assert [(hit.text, hit.location) for hit in await search(engine, "serper", "usd & vnd")] == [
        ("25,400 VND", "https://www.google.com/search?q=usd+%26+vnd"),
        ("(May 2, 2025) Dear.", "https://news.test/a"),
    ]
    [sent] = engine.requests
    assert (sent.path, sent.headers["X-API-KEY"], sent.json) == ("/search", KEY, {"q": "usd & vnd", "num": 5})


@pytest.mark.parametrize("path", ["/searx", "/searx/", "/searx/search"])
async def test_searxng_is_sent_no_commands(engine, path):
    engine.replies = [(200, {"results": [HIT] * 20, "unresponsive_engines": [["bing", "timeout"]]})]
    assert await search(engine, "searxng", "!!g wow! :fr <3 &a=b", web_search_base_url=engine.url + path) == [FOUND] * 5
    sent = urlsplit(engine.requests[0].path)
    assert (sent.path, parse_qs(sent.query)) == (
        "/searx/search",
        {"q": ["! ! g wow! : fr < 3 &a=b"], "format": ["json"]},
    )


async def test_hits_that_cannot_be_read_or_opened_are_dropped(engine):
    odd = [HIT | {"url": "javascript:alert(1)"}, HIT | {"content": None}, {}, HIT | {"content": "a\x00\ud800"}]
    engine.replies = [(200, {"results": odd})]
    assert [hit.text for hit in await search(engine)] == ["a\ufffd\ufffd"]


@pytest.mark.parametrize(
    ("provider", "body"), [("tavily", {"results": []}), ("serper", {}), ("searxng", {"results": []})]
)
async def test_finding_nothing_is_said_and_is_no_error(engine, provider, body):
    engine.replies = [(200, body)]
    async with opened(engine, provider) as toolset:
        [tool, _] = await toolset.tools(ToolContext(OPERATOR))
        result = await tool.run({"query": "x"}, ToolContext(OPERATOR, "key"))
    assert (tool.name, tool.prefetch) == ("web_search", "query")
    assert (result.evidence, result.note) == ([], "The search found nothing.")


async def test_a_small_model_gets_fewer_and_shorter_hits(engine):
    engine.replies = [(200, {"results": [HIT | {"content": "word " * 300}] * 5})]
    async with opened(engine) as toolset:
        [tool, _] = await toolset.tools(ToolContext(OPERATOR))
        contexts = [PROFILES[name].tool_context(OPERATOR) for name in ("standard", "small")]
        full, brief = [await tool.run({"query": "x"}, context) for context in contexts]
    assert [(len(hit.text), hit.cut) for hit in full.evidence] == [(1500, False)] * 5
    assert [len(hit.text) < 500 and hit.cut for hit in brief.evidence] == [True] * 3


@pytest.mark.parametrize(
    ("provider", "reply", "message", "requests"),
    [
        ("tavily", (401, {"detail": {"error": f"Unauthorized: {KEY}"}}), "TAVILY_API_KEY", 1),
        ("tavily", (432, {"detail": {"error": "Over your plan's limit."}}), "plan's limit", 1),
        ("tavily", (429, {}), "HTTP 429", 3),
        ("tavily", (429, {}, ("Retry-After", "60")), "HTTP 429", 1),
        ("tavily", (429, {}, ("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT")), "HTTP 429", 1),
        ("tavily", (429, {}, ("Retry-After", "soon")), "HTTP 429", 3),
        ("tavily", (200, "<html>"), "WEB_SEARCH_BASE_URL", 1),
        ("tavily", None, "network", 3),
        ("serper", (403, {"message": "Unauthorized.", "statusCode": 403}), "SERPER_KEY", 1),
        ("serper", (400, {"message": "Not enough credits", "statusCode": 400}), "Not enough credits", 1),
        ("searxng", (403, "<html>"), "search.formats", 1),
        ("searxng", (200, {"results": [], "unresponsive_engines": [["bing", "CAPTCHA"]]}), "bing: CAPTCHA", 1),
    ],
)
async def test_failures_name_their_cause(engine, provider, reply, message, requests):
    engine.replies = [reply]
    with pytest.raises(ServiceError, match=message) as raised:
        await search(engine, provider)
    assert len(engine.requests) == requests and KEY not in str(raised.value)


async def test_passing_failures_are_retried(engine):
    engine.replies = [None, (503, ""), (429, {}, ("Retry-After", "0")), (200, {"results": [HIT]})]
    assert await search(engine, web_search_max_retries=3) == [FOUND]


async def test_a_blank_query_is_not_sent(engine):
    with pytest.raises(InputError):
        await search(engine, query=" \n")
    assert not engine.requests


async def test_each_scheme_has_its_proxy(engine):
    with service() as proxy:
        proxy.replies = [(200, {"results": [HIT]}), (403, "")]
        assert await search(engine, web_search_http_proxy=proxy.url) == [FOUND]
        secure = engine.url.replace("http", "https")
        with pytest.raises(ServiceError, match="proxy"):
            await search(engine, web_search_https_proxy=proxy.url, web_search_base_url=secure, web_search_max_retries=0)
    assert [sent.method for sent in proxy.requests] == ["POST", "CONNECT"] and not engine.requests


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({}, "TAVILY_API_KEY, SERPER_KEY"),
        ({"web_search_provider": "serper", "tavily_api_key": KEY}, "SERPER_KEY"),
        ({"tavily_api_key": "“pasted”"}, "TAVILY_API_KEY"),
        ({"web_search_provider": "searxng"}, "WEB_SEARCH_BASE_URL"),
        ({"tavily_api_key": KEY, "web_search_https_proxy": "proxy.test:3128"}, "proxy"),
    ],
)
def test_missing_settings_are_named(settings, message):
    assert configured(Settings(**settings)) == bool(settings)
    with pytest.raises(ConfigError, match=message):
        Web(Settings(**settings))


async def test_a_searxng_infobox_or_answer_is_a_hit_and_its_limiter_is_explained(engine):
    box = {
        "infobox": "Huế",
        "id": "https://wiki.test/Hue",
        "content": "A city.",
        "attributes": [{"label": "Area", "value": "4,947"}],
    }
    answers = ["bare text", {"answer": "1 mile is 1.6 km", "url": "https://units.test/"}]
    engine.replies = [(200, {"results": [], "infoboxes": [box], "answers": answers}), (429, "Too Many Requests")]
    assert [hit.text for hit in await search(engine, "searxng")] == ["1 mile is 1.6 km", "A city.\nArea: 4,947"]
    with pytest.raises(ServiceError, match="four JSON searches an hour"):
        await search(engine, "searxng")
