"""Ask an Ollama server for its context size, which depends on its machine and is not reported by its OpenAI API.

That API does not refuse a prompt that is too long, either.
"""

import httpx2
from pydantic_ai.messages import ModelResponse
from pydantic_ai.models import Model

FINGERPRINT = "fp_ollama"
SMALLEST_DEFAULT = 4096


async def context_tokens(model: Model, reply: ModelResponse) -> int | None:
    """Return the model's context size, or None if the server is not Ollama or does not say.

    Ollama reports it only for a loaded model, so this is called after the model has replied.
    """
    if (reply.provider_details or {}).get("system_fingerprint") != FINGERPRINT:
        return None
    root = (model.base_url or "").rstrip("/").removesuffix("/v1")
    try:
        async with httpx2.AsyncClient(timeout=5) as client:
            loaded = (await client.get(f"{root}/api/ps")).raise_for_status().json()["models"]
        ours = (each for each in loaded if each["name"] in (model.model_name, f"{model.model_name}:latest"))
        return int(next(ours).get("context_length", SMALLEST_DEFAULT))  # Older versions do not say.
    except (httpx2.HTTPError, ValueError, LookupError, TypeError, StopIteration):
        return None  # A gateway stands in front of Ollama, or the model runs in Ollama's cloud.
