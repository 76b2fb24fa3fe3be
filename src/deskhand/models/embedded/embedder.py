"""The embedded embedding model."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import httpx
import numpy as np
from anyio import to_thread
from numpy.typing import NDArray

from deskhand.errors import ServiceError
from deskhand.models.embedded import EMBEDDING_MODEL, EMBEDDING_TOKENS, Endpoint, embedding_endpoint
from deskhand.text import clean

_DIMENSIONS = 384
_WINDOW = EMBEDDING_TOKENS - 2  # Two tokens mark its ends.
_MOST_TOKENS = 4 * _WINDOW
_LONGEST_TOKEN = 16


class LocalEmbedder:
    name = EMBEDDING_MODEL

    async def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        """One text at a time, so that a query waits for one passage of an ingest, not for its whole batch."""
        starts = [text[: _MOST_TOKENS * _LONGEST_TOKEN] for text in texts]
        rows = [await to_thread.run_sync(_vector, start, abandon_on_cancel=True) for start in starts]
        return np.array(rows, np.float32).reshape(len(texts), _DIMENSIONS)


@lru_cache(maxsize=256)  # A routed question is embedded by the router, and again by its search.
def _vector(text: str) -> NDArray[np.float64]:
    """The mean over even windows of the length that the model knows. One long input retrieves worse."""
    endpoint = embedding_endpoint()
    content = clean(text)
    first, *tokens, last = _post(endpoint, "/tokenize", content=content, add_special=True, parse_special=False)[
        "tokens"
    ]
    del tokens[_MOST_TOKENS:]
    total = np.zeros(_DIMENSIONS)
    for window in np.array_split(tokens, math.ceil(len(tokens) / _WINDOW) or 1):
        total += _post(endpoint, "/v1/embeddings", input=[first, *window.tolist(), last])["data"][0]["embedding"]
    total /= np.linalg.norm(total)
    return total


def _post(endpoint: Endpoint, path: str, **body: object) -> Any:
    url = endpoint.url.removesuffix("/v1") + path
    try:
        response = _client().post(url, json=body, headers={"Authorization": f"Bearer {endpoint.key}"})
        return response.raise_for_status().json()
    except httpx.HTTPError as error:
        raise ServiceError(f"The embedded model {EMBEDDING_MODEL} failed: {error!r}. Try again.") from error


@cache
def _client() -> httpx.Client:
    # No proxy from the environment, and no connection kept for the server to close under us.
    return httpx.Client(timeout=120, trust_env=False, limits=httpx.Limits(max_keepalive_connections=0))
