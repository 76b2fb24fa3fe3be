import json
import threading
from contextlib import aclosing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from deskhand.config.settings import Settings
from deskhand.core.errors import ServiceError
from deskhand.core.user import User
from deskhand.knowledge.remote import RemoteRetriever
from tests.loopback import free_port

pytestmark = pytest.mark.anyio

RESULT = {"content": "Five\x00", "metadata": {"source": "a.pdf", "page": 3, "document_id": "theirs"}, "score": 0.5}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"] or 0))
        self.server.requests.append((self.path, self.headers["Authorization"], body and json.loads(body)))
        status, reply = self.server.replies.pop(0)
        if status is None:
            self.rfile.read(1)  # Until the client hangs up.
            return
        self.send_response(status)
        self.end_headers()
        self.wfile.write(reply.encode() if isinstance(reply, str) else json.dumps(reply).encode())

    do_GET = do_POST

    def log_message(self, *_):
        pass


@pytest.fixture
def service():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.url = [], f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


async def search(url, collections=("main",), **settings):
    async with aclosing(Remote(Settings(rag_client_service_url=url, **settings))) as remote:
        return await remote.search("rate?", user=User(), collections=collections, limit=3)


class Remote(RemoteRetriever):
    aclose = RemoteRetriever.close


async def test_results_become_passages_after_a_retry(service):
    service.replies = [(503, ""), (200, {"results": [RESULT, {"content": "Bare.", "metadata": None}]})]
    first, bare = await search(service.url, rag_client_api_key="the-service-key")
    assert (first.text, first.source, first.place, first.document_id) == ("Five\ufffd", "a.pdf", "page 3", None)
    assert bare.text == "Bare."
    assert service.requests == [("/api/v1/retrieve", "Bearer the-service-key", {"query": "rate?", "top_k": 3})] * 2


@pytest.mark.parametrize(
    ("replies", "message"),
    [
        ([(500, "")] * 2, "HTTP 500"),
        ([(None, "")] * 2, "did not answer in 0.5 s"),
        ([(401, "")], "RAG_CLIENT_API_KEY"),
        ([(404, "")], "RAG_CLIENT_CONTEXT_PATH"),
        ([(200, "<html>")], "other than results"),
        ([(200, {"error": "no index"})], "other than results"),
    ],
)
async def test_a_fault_is_an_error_and_never_an_empty_result(service, replies, message):
    service.replies = list(replies)
    with pytest.raises(ServiceError, match=message):
        await search(service.url, rag_client_timeout=0.5)
    assert len(service.requests) == len(replies)


async def test_the_check_asks_for_stats_and_hides_a_password(service):
    service.replies = [(200, {})]
    async with aclosing(Remote(Settings(rag_client_service_url=service.url))) as remote:
        await remote.check()
    assert service.requests[0][0] == "/api/v1/stats"
    with pytest.raises(ServiceError, match=r"me:\*\*\*@.*cannot be reached"):
        await search(f"http://me:hunter22@127.0.0.1:{free_port()}", rag_client_max_retries=0)


async def test_a_user_with_no_collection_gets_nothing(service):
    assert await search(service.url, collections=[]) == service.requests == []


async def test_a_service_on_this_machine_is_not_asked_through_a_proxy(service, monkeypatch):
    for name in ("http_proxy", "all_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{free_port()}")
    monkeypatch.setenv("no_proxy", "elsewhere.test")
    service.replies = [(200, {"results": [RESULT]})]
    assert len(await search(service.url)) == 1
