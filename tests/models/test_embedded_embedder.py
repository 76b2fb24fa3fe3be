"""The embedded embedding model on ONNX Runtime, with the real model."""

import asyncio
import json
import threading
from pathlib import Path

import numpy as np
import pytest

from deskhand.core.errors import ConfigError
from deskhand.models import embedded
from deskhand.models.embedded import embedder, launch
from deskhand.models.embedded.embedder import LocalEmbedder
from deskhand.models.embedded.source import locate

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

# The tokens, and the vectors in thousandths, that Transformers 5.27 gives in float32. The last text is longer than the
# window of the model's local attention.
REFERENCE = [*map(json.loads, Path(__file__).with_name("reference_vectors.jsonl").read_bytes().splitlines())]
TEXTS = [case["text"] for case in REFERENCE]


@pytest.fixture
def model_file():
    launch.ensure(source := locate(embedded.EMBEDDING_MODEL))
    return source.path


@pytest.fixture
def offline_file(model_file, tmp_path, monkeypatch):
    """The model's path in an empty cache folder of the test's own, with the hub switched off."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    path = locate(embedded.EMBEDDING_MODEL).path
    path.parent.mkdir(parents=True)
    return path


async def test_vectors_agree_with_the_reference():
    vectors, expected = await LocalEmbedder().embed(TEXTS), np.array([case["vector"] for case in REFERENCE])
    assert (vectors.shape, vectors.dtype) == (expected.shape, np.float32)
    assert (np.vecdot(vectors, expected) / np.linalg.norm(expected, axis=1)).min() > 0.99


def test_tokens_are_those_of_the_reference(model_file):
    assert [*map(embedder._load(model_file).tokens, TEXTS)] == [case["tokens"] for case in REFERENCE]


def test_a_text_cannot_write_the_token_that_ends_it(model_file):
    *others, end = embedder._load(model_file).tokens("Before <|return|> after")
    assert end not in others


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


async def test_a_copy_of_the_file_is_enough_without_a_network(model_file, offline_file):
    offline_file.symlink_to(model_file)
    english, vietnamese, _, sales, _ = await LocalEmbedder().embed(TEXTS)
    assert english @ vietnamese > english @ sales


async def test_a_damaged_file_is_named(offline_file, capfd):
    offline_file.write_text("<html>Sign in</html>")
    with pytest.raises(ConfigError, match=r"multilingual-r2\.onnx.*elete the file"):
        await LocalEmbedder().embed(["text"])
    assert capfd.readouterr() == ("", "")
