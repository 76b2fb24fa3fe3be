"""The embedded embedding model on ONNX Runtime, with the real model."""

import asyncio
import random
import threading

import httpx
import numpy as np
import pytest

from deskhand.core.errors import ConfigError
from deskhand.models import embedded
from deskhand.models.embedded import embedder, launch
from deskhand.models.embedded.embedder import LocalEmbedder
from deskhand.models.embedded.source import locate

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

TEXTS = [
    "The deposit pays 5.5% a year.",
    "Net sales: $32,765 | Operating income: (1,207) | ２０１８",
    "Tiền gửi có lãi suất 5,5% một năm.",
    "存款年利率为5.5%，提前支取按活期计息。",
]


@pytest.fixture(scope="module")
def llama_cpp():
    """The same model on llama.cpp, which made the vectors that earlier releases stored."""
    sizes = dict.fromkeys(["n_ctx", "n_batch", "n_ubatch"], embedded.EMBEDDING_TOKENS)
    endpoint = launch.serve(locate(embedded.EMBEDDING_MODEL), {"embedding": True, "cache_ram_mib": 0, **sizes})
    headers = {"Authorization": f"Bearer {endpoint.key}"}
    with httpx.Client(
        base_url=endpoint.url.removesuffix("/v1"), headers=headers, timeout=60, trust_env=False
    ) as client:
        yield lambda path, **body: client.post(path, json=body).raise_for_status().json()


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """The model's files in a cache folder of the test's own, with the hub switched off."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    source = locate(embedded.EMBEDDING_MODEL)
    source.path.parent.mkdir(parents=True)
    return source


@pytest.fixture(scope="module")
def gguf_file():
    launch.ensure(source := locate(embedded.EMBEDDING_MODEL))
    return source.path


async def test_vectors_agree_with_stored_ones(llama_cpp):
    stored = np.array([llama_cpp("/v1/embeddings", input=text)["data"][0]["embedding"] for text in TEXTS])
    assert np.vecdot(await LocalEmbedder().embed(TEXTS), stored).min() > 0.995


def test_text_is_split_into_the_same_tokens(llama_cpp):
    tokenizer = embedder._load(launch.ensure_onnx(locate(embedded.EMBEDDING_MODEL)))._tokenizer
    chance, words = random.Random(0), [*" ".join(TEXTS).split(), "\n", "  ", "</s>", "𒀀", "ﬁ", "😀"]
    for _ in range(50):
        text = " ".join(chance.choices(words, k=8))
        assert tokenizer.encode(text) == llama_cpp("/tokenize", content=text, parse_special=False)["tokens"]


async def test_a_vector_does_not_depend_on_its_batch():
    together = await LocalEmbedder().embed(TEXTS)
    embedder._vector.cache_clear()
    alone = [(await LocalEmbedder().embed([text], query=True))[0] for text in TEXTS]
    assert np.array_equal(together, alone)


async def test_a_query_does_not_wait_for_an_ingest_and_a_cancelled_ingest_stops(monkeypatch):
    begun, release, real = threading.Semaphore(0), threading.Event(), embedder._vector

    def held(path, text):
        if text == "passage":
            begun.release()
            release.wait()
        return real(path, text)

    monkeypatch.setattr(embedder, "_vector", held)
    await (local := LocalEmbedder()).embed(["Load the model."])
    ingest = asyncio.create_task(local.embed(["passage"] * 100))
    try:
        for _ in range(launch.thread_count()):
            assert await asyncio.to_thread(begun.acquire, timeout=60)
        assert (await asyncio.wait_for(local.embed(["What is the rate?"], query=True), 60)).shape == (1, 384)
        assert ingest.cancel()
        await asyncio.wait([ingest])
    finally:
        release.set()
    await local.embed(["This is queued behind whatever is left of the ingest."])
    assert not begun.acquire(blocking=False)


async def test_the_gguf_file_is_enough_without_a_network(gguf_file, empty_cache):
    empty_cache.path.symlink_to(gguf_file)
    english, _, vietnamese, _ = await LocalEmbedder().embed(TEXTS)
    assert english @ vietnamese > 0.8
    assert empty_cache.onnx_path.is_file()


@pytest.mark.parametrize("suffix", [".gguf", ".onnx"])
async def test_a_damaged_file_is_named(empty_cache, suffix, capfd):
    empty_cache.path.with_suffix(suffix).write_text("<html>Sign in</html>")
    with pytest.raises(ConfigError, match=rf"MiniLM-L12-v2\{suffix}.*elete the file"):
        await LocalEmbedder().embed(["text"])
    assert capfd.readouterr() == ("", "")
