"""Texts into vectors, by the embedded model or a provider's."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from deskhand.errors import ConfigError
from deskhand.settings import Settings


class Embedder(Protocol):
    name: str
    """Identifies the vector space. Vectors made under different names cannot be compared."""

    async def embed(self, texts: Sequence[str], *, query: bool = False) -> NDArray[np.float32]:
        """One unit-length row for each text."""


def load_embedder(settings: Settings) -> Embedder | None:
    """The embedder that EMBEDDING_MODEL names. Nothing is downloaded or contacted until it is used."""
    if settings.embedding_model.lower() == "none":
        return None
    if settings.embedding_model.lower() == "local":
        from deskhand.models.embedded.embedder import LocalEmbedder

        return LocalEmbedder()
    raise ConfigError("Set EMBEDDING_MODEL=local or none.")
