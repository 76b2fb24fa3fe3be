"""The models that Deskhand runs locally: a chat model in a llama.cpp server on loopback, and an embedding model.

Start reading at `chat_endpoint`, below, or at `embedder.py`. `source` locates a model's file, and `launch` starts the
`child` processes that fetch, convert and serve it.
"""

from pathlib import Path

from deskhand.core.errors import ConfigError
from deskhand.models.embedded.launch import Endpoint, serve
from deskhand.models.embedded.source import EMBEDDING_MODEL, FORMS, locate

__all__ = [
    "CONTEXT_TOKENS",
    "DEFAULT_CHAT_MODEL",
    "EMBEDDING_MODEL",
    "EMBEDDING_TOKENS",
    "SLOTS",
    "Endpoint",
    "chat_endpoint",
    "status",
]

DEFAULT_CHAT_MODEL = "HuggingFaceTB/SmolLM3-3B"
CONTEXT_TOKENS = 8192
EMBEDDING_TOKENS = 512  # The embedding model takes more, but its time grows with the square of the length.

SLOTS = 2
"""How many requests the chat model takes at once. The supervisor and a specialist each keep a prefix in a slot."""


def chat_endpoint(name: str | None, context_tokens: int = CONTEXT_TOKENS) -> Endpoint:
    """Return the chat model's endpoint. The first call blocks while the model is downloaded, converted and loaded."""
    if name == EMBEDDING_MODEL:
        raise ConfigError(f"{name} is not a chat model. {FORMS}")
    source = locate(name or DEFAULT_CHAT_MODEL)
    options = {
        "n_parallel": SLOTS,
        "n_ctx": SLOTS * context_tokens,
        "cache_ram_mib": 512,  # This caches the prompts that lose their slot.
        "n_batch": 128,  # A client's disconnection is noticed only between batches.
        "n_ubatch": 128,
        "enable_reasoning": 0,
        "default_template_kwargs": {"enable_thinking": "false"},
    }
    if "smollm3" in source.path.name.lower():
        options["chat_template"] = Path(__file__).with_name("smollm3.jinja").read_text(encoding="utf-8")
    return serve(source, options)


def status(name: str | None) -> str:
    """Return a phrase that says whether the model has been downloaded. This does not use the network."""
    source = locate(name or DEFAULT_CHAT_MODEL)
    if source.path.is_file():
        return f"ready at {source.path}"
    return "not yet downloaded; its first use will fetch it"
