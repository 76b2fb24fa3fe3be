import asyncio

import pytest

from deskhand.config.settings import Settings
from deskhand.core.user import User
from deskhand.knowledge.remote import RemoteRetriever
from tests.conftest import specialists, write
from tests.loopback import free_port


@pytest.fixture
def client(serve):
    write("docs/rates.md", "# Savings\n\nThe savings rate is 5%.\n\n# Loans\n\nThe loan rate is 9%.")
    return serve(specialists=specialists(a={"documents": "docs"}))


def test_both_protocols_give_the_passages(client):
    found = client.post("/search/vector", json={"query": "savings rate", "n_results": 2}).json()
    assert found["documents"] == [["The savings rate is 5%.", "The loan rate is 9%."]]
    assert [(one["source"], one["heading"]) for one in found["metadatas"][0]] == [
        ("rates.md", "Savings"),
        ("rates.md", "Loans"),
    ]
    [[best, second]] = found["scores"]
    body = {"query": "savings rate", "score_threshold": (best + second) / 2}
    retrieved = client.post("/api/v1/retrieve", json=body).json()
    assert retrieved["results"] == [
        {"content": "The savings rate is 5%.", "metadata": found["metadatas"][0][0], "score": best}
    ]
    assert (retrieved["raw_count"], retrieved["best_score"]) == (2, best)
    stats = {"doc_count": 2, "embedded_count": 0, "collection": "a", "embedding_model": "none"}
    assert client.get("/api/v1/stats").json() == stats


def test_one_instance_is_another_s_retrieval_service(client):
    async def search():
        remote = RemoteRetriever(Settings(rag_client_service_url=str(client.base_url)))
        await remote.check()
        found = await remote.search("loan", user=User(), collections=["theirs"], limit=5)
        await remote.close()
        return found

    [passage] = asyncio.run(search())
    assert (passage.text, passage.source, passage.heading) == ("The loan rate is 9%.", "rates.md", "Loans")


def test_a_remote_service_that_is_down_is_no_empty_result(serve, monkeypatch):
    monkeypatch.setenv("RAG_CLIENT_SERVICE_URL", f"http://127.0.0.1:{free_port()}")
    response = serve(specialists=specialists(a={"documents": True})).post("/search/vector", json={"query": "rate"})
    assert response.status_code == 503 and "cannot be reached" in response.text


@pytest.mark.slow
def test_odd_input_is_no_server_error(each_database, client):
    huge = "9" * 400
    for body, status in (
        (r'{"query": "rate\u0000\ud800"}', 200),
        ('{"query": "' + "rate " * 100_000 + '"}', 200),
        ('{"query": " "}', 400),
        ('{"query": 5}', 422),
        ('{"query": "rate", "n_results": 0, "top_k": 0}', 422),
        (f'{{"query": "rate", "n_results": {huge}, "top_k": {huge}}}', 422),
        ('{"query": "rate", "n_results": NaN, "score_threshold": NaN}', 422),
        (f'{{"query": "rate", "n_results": 1e999, "score_threshold": {huge}}}', 422),
    ):
        for path in ("/search/vector", "/api/v1/retrieve"):
            response = client.post(path, content=body, headers={"Content-Type": "application/json"})
            assert response.status_code == status, (path, body[:80])
