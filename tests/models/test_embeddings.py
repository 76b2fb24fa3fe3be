import asyncio
import json
import threading
import unicodedata
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError, ServiceError
from deskhand.models.embeddings import load_embedder

pytestmark = pytest.mark.anyio

KEY = "secret-key-of-the-test"


@pytest.fixture
def local():
    return load_embedder(Settings())


async def test_decomposed_accents_make_no_difference(local):
    composed, decomposed = await local.embed([unicodedata.normalize(form, "Lãi suất") for form in ("NFC", "NFD")])
    assert composed @ decomposed > 0.9999


async def test_any_text_gets_a_unit_vector(local):
    vectors = await local.embed(["", " \n", "\0\ud800", "<|return|>", "利率 rate " * 100_000])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1, abs=1e-4)
    assert (await local.embed([])).shape == (0, 384)


async def test_the_end_of_a_passage_counts_and_what_is_past_the_limit_does_not(local):
    filler, ending = "The branch opens at nine. ", "Ducks swim on the pond. " * 20
    texts = ["Where do ducks swim?", filler * 20, filler * 20 + ending, filler * 100, filler * 100 + ending]
    ducks, short, short_with_ending, long, long_with_ending = await local.embed(texts)
    assert ducks @ short_with_ending > ducks @ short + 0.05
    assert long @ long_with_ending > 0.9999


async def test_a_query_overtakes_an_ingest(local):
    ingest = asyncio.create_task(local.embed([f"Deposit {n} pays interest. " * 10 for n in range(1000)]))
    await asyncio.sleep(0)
    await local.embed(["What is the rate?"], query=True)
    assert ingest.cancel()


def test_none_means_keywords_alone():
    assert load_embedder(Settings(embedding_model="None")) is None


@pytest.mark.parametrize(
    ("choice", "message"),
    [
        ("text-embedding-3-small", "local, none, or provider:model"),
        ("openai:", "local, none, or provider:model"),
        ("anthropic:claude", "one of openai"),
        ("opnai:small", "Did you mean openai"),
        ("openai:small", "OPENAI_API_KEY"),
        ("google:small", "GEMINI_API_KEY"),
        ("openai-compatible:small", "LLM_BASE_URL"),
    ],
)
def test_a_wrong_choice_names_the_fix(choice, message):
    with pytest.raises(ConfigError, match=f"EMBEDDING_MODEL={choice} .*{message}"):
        load_embedder(Settings(embedding_model=choice))


class Handler(BaseHTTPRequestHandler):
    """Answers as each provider does, with the vector (the text's length, 1), unless a reply is queued."""

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, str(self.headers), body))
        status, reply = self.server.queued.pop(0) if self.server.queued else (200, self.vectors(body))
        content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if isinstance(reply, bytes) else "application/json")
        self.send_header("Content-Length", len(content))
        self.end_headers()
        self.wfile.write(content)

    def vectors(self, body):
        if "requests" in body:
            return {
                "embeddings": [{"values": [len(one["content"]["parts"][0]["text"]), 1]} for one in body["requests"]]
            }
        if "inputText" in body:
            return {"embedding": [len(body["inputText"]), 1]}
        return openai_reply([[len(text), 1] for text in body["input"]])

    def log_message(self, *_):
        pass


def openai_reply(vectors):
    return {"model": "m", "data": [{"index": number, "embedding": row} for number, row in enumerate(vectors)]}


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as opened:
        opened.requests, opened.queued, opened.url = [], [], f"http://127.0.0.1:{opened.server_port}"
        threading.Thread(target=opened.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", opened.url)
        monkeypatch.setenv("AWS_ENDPOINT_URL_BEDROCK_RUNTIME", opened.url)
        monkeypatch.setattr("deskhand.core.retries.FIRST_PAUSE", 0.001)
        yield opened
        opened.shutdown()


PROVIDERS = {
    "openai:text-embedding-3-small": ("/embeddings", {"openai_api_key": KEY, "openai_api_base": "URL"}),
    "openai-compatible:nomic:v1.5": ("/embeddings", {"llm_api_key": KEY, "llm_base_url": "URL"}),
    "azure:mine": ("/openai/v1/embeddings", {"azure_openai_api_key": KEY, "azure_openai_endpoint": "URL"}),
    "gemini:gemini-embedding-001": ("/v1beta/models/gemini-embedding-001:batchEmbedContents", {"gemini_api_key": KEY}),
    "bedrock:amazon.titan-embed-text-v2:0": (
        "/model/amazon.titan-embed-text-v2%3A0/invoke",
        {"aws_access_key_id": KEY, "aws_secret_access_key": "fake-secret", "aws_region": "us-east-1"},
    ),
}


def hosted(server, choice="openai:text-embedding-3-small", **more):
    given = {name: value.replace("URL", server.url) for name, value in PROVIDERS[choice][1].items()}
    return load_embedder(Settings(embedding_model=choice, **given, **more))


@pytest.mark.parametrize("choice", PROVIDERS)
async def test_each_provider_at_the_wire(server, choice):
    embedder = hosted(server, choice)
    assert (embedder.name, server.requests) == (choice, [])

    server.queued = [(503, {"error": {"message": "Busy"}})]
    vectors = await embedder.embed(["", "x" * 5000, *("x" * length for length in range(1, 35))])
    assert vectors[:, 0] / vectors[:, 1] == pytest.approx([1, 2000, *range(1, 35)])
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(1)
    assert all(path == PROVIDERS[choice][0] and KEY in headers for path, headers, _ in server.requests)

    server.queued = [(401, {"error": {"message": f"Wrong key {KEY}"}, "message": f"Wrong key {KEY}"})]
    with pytest.raises(ServiceError, match=r"Wrong key \*\*\*.*Check EMBEDDING_MODEL"):
        await embedder.embed(["x"])


async def test_a_provider_is_told_which_texts_are_queries(server):
    embedder = hosted(server, "gemini:gemini-embedding-001")
    await embedder.embed(["passage"])
    await embedder.embed(["question"], query=True)
    assert [body["requests"][0]["taskType"] for *_, body in server.requests] == [
        "RETRIEVAL_DOCUMENT",
        "RETRIEVAL_QUERY",
    ]


async def test_retries_are_bounded(server):
    server.queued = [(429, {"error": {"message": "Slow down"}})] * 5
    with pytest.raises(ServiceError, match="Slow down"):
        await hosted(server, llm_max_retries=1).embed(["x"])
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    "reply",
    [b"<html>Sign in</html>", {}, *map(openai_reply, ([[1, 1]], [[1, 1], [1]], [[1, 1], [0, 0]], [[1, 1], [1, None]]))],
)
async def test_a_reply_without_good_vectors_is_refused(server, reply):
    server.queued = [(200, reply)]
    with pytest.raises(ServiceError, match="gave no embeddings"):
        await hosted(server, llm_max_retries=0).embed(["a", "b"])
