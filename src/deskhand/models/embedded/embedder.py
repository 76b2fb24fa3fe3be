"""The embedded embedding model, run in this process by ONNX Runtime."""

import asyncio
import base64
import math
import os
import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from anyio import to_thread
from numpy.typing import NDArray

from deskhand.core.errors import ConfigError
from deskhand.core.text import clean
from deskhand.models.embedded import EMBEDDING_MODEL, EMBEDDING_TOKENS
from deskhand.models.embedded.launch import ensure_onnx, thread_count
from deskhand.models.embedded.source import locate

_DIMENSIONS = 384
_WINDOW = EMBEDDING_TOKENS - 2  # Two tokens mark the start and the end of a window.
_MOST_TOKENS = 4 * _WINDOW
_LONGEST_TOKEN = 16

# Queries have threads of their own, so that they never wait for a passage.
_query_threads = ThreadPoolExecutor(thread_count(), "embed-query")
_passage_threads = ThreadPoolExecutor(thread_count(), "embed-passage")
_loading = threading.Lock()


class LocalEmbedder:
    name = EMBEDDING_MODEL

    def __init__(self) -> None:
        self._path: Path | None = None

    async def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        """Embed each text alone, on one thread, so that its vector does not depend on the other texts."""
        if texts and not self._path:
            # The download does not use this module's thread pools, because Python waits for those before it exits.
            self._path = await to_thread.run_sync(ensure_onnx, locate(self.name), abandon_on_cancel=True)
        loop, threads = asyncio.get_running_loop(), _query_threads if query else _passage_threads
        starts = [text[: _MOST_TOKENS * _LONGEST_TOKEN] for text in texts]
        rows = await asyncio.gather(*(loop.run_in_executor(threads, _vector, self._path, start) for start in starts))
        return np.array(rows, np.float32).reshape(len(texts), _DIMENSIONS)


class _Encoder:
    def __init__(self, path: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime  # type: ignore[import-untyped]
        from sentencepiece import SentencePieceProcessor

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        try:
            # The fused operator is several times slower than the two that it replaces.
            self._session = onnxruntime.InferenceSession(
                path, options, ["CPUExecutionProvider"], disabled_optimizers=["SkipLayerNormFusion"]
            )
        except Exception as error:  # ONNX Runtime's errors have no base class of their own.
            raise ConfigError(f"ONNX Runtime cannot load {path}. Delete the file to have it made again.") from error
        tokenizer = self._session.get_modelmeta().custom_metadata_map["tokenizer"]
        self._tokenizer = SentencePieceProcessor(model_proto=base64.b64decode(tokenizer))

    def encode(self, text: str) -> NDArray[np.float32]:
        """Split the text into equal windows of at most the model's trained length, and return their mean vector.

        Embedding a long text in one piece gives worse search results.
        """
        tokens = self._tokenizer.encode(clean(text))[:_MOST_TOKENS]
        windows = np.array_split(tokens, math.ceil(len(tokens) / _WINDOW) or 1)
        return _unit(np.sum([self._encode_window(window) for window in windows], axis=0))

    def _encode_window(self, window: NDArray[np.int64]) -> NDArray[np.float32]:
        tokens = np.array([[self._tokenizer.bos_id(), *window, self._tokenizer.eos_id()]], np.int64)
        (states,) = self._session.run(None, {"tokens": tokens})
        return _unit(states[0].mean(axis=0))


_load = cache(_Encoder)


@lru_cache(maxsize=256)  # A routed question is embedded by the router, and again by its search.
def _vector(path: Path, text: str) -> NDArray[np.float32]:
    with _loading:
        encoder = _load(path)
    return encoder.encode(text)


def _unit(vector: NDArray[np.float32]) -> NDArray[np.float32]:
    return vector / np.linalg.norm(vector)
