"""The embedded embedding model, run in this process by ONNX Runtime."""

import asyncio
import os
import threading
import unicodedata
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
from deskhand.models.embedded.launch import ensure, thread_count
from deskhand.models.embedded.source import locate

_DIMENSIONS = 384
_CHARACTERS = 16 * EMBEDDING_TOKENS  # Hardly any text has so many characters in the tokens that are used.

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
            await to_thread.run_sync(ensure, source := locate(self.name), abandon_on_cancel=True)
            self._path = source.path
        loop, threads = asyncio.get_running_loop(), _query_threads if query else _passage_threads
        starts = [text[:_CHARACTERS] for text in texts]
        rows = await asyncio.gather(*(loop.run_in_executor(threads, _vector, self._path, start) for start in starts))
        return np.array(rows, np.float32).reshape(len(texts), _DIMENSIONS)


class _Encoder:
    def __init__(self, path: Path) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime  # type: ignore[import-untyped]
        from tiktoken import Encoding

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
        about = self._session.get_modelmeta().custom_metadata_map
        numbers = {bytes.fromhex(token): number for number, token in enumerate(about["tokens"].split())}
        self._tokenizer = Encoding(path.stem, pat_str=about["pattern"], mergeable_ranks=numbers, special_tokens={})
        self._start, self._end = int(about["start"]), int(about["end"])

    def tokens(self, text: str) -> list[int]:
        """Return the tokens that the model reads. Accents are composed first, since the tokenizer leaves them apart."""
        tokens = self._tokenizer.encode_ordinary(unicodedata.normalize("NFC", clean(text)))
        return [self._start, *tokens[: EMBEDDING_TOKENS - 2], self._end]

    def encode(self, text: str) -> NDArray[np.float32]:
        (states,) = self._session.run(None, {"tokens": np.array([self.tokens(text)], np.int64)})
        vector: NDArray[np.float32] = states.ravel()
        return vector / np.linalg.norm(vector)


_load = cache(_Encoder)


@lru_cache(maxsize=256)  # A routed question is embedded by the router, and again by its search.
def _vector(path: Path, text: str) -> NDArray[np.float32]:
    with _loading:
        encoder = _load(path)
    return encoder.encode(text)
