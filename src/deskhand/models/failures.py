"""Decide whether to retry a failed model request, and what to tell the operator about it."""

import textwrap

from pydantic_ai import exceptions as ai

from deskhand.access import links
from deskhand.core.errors import ModelCause
from deskhand.core.retries import LONGEST_PAUSE, backoff
from deskhand.core.text import clean, redact
from deskhand.models.replies import Unusable

CONNECT_SECONDS = 3.0

Failure = ai.AgentRunError | Unusable


def pause(error: Exception, retries: int, elapsed: float, patience: float = LONGEST_PAUSE) -> float | None:
    """Return the seconds to wait before a retry, or None if it would not help.

    `patience` is the caller's time limit.
    """
    usual = backoff(retries)
    match error:
        case Unusable():
            return 0
        case ai.ModelQuotaExceededError() | ai.ModelRequestRejectedError() | ai.ContentFilterError():
            return None
        case ai.ModelHTTPError(status_code=status) if 300 <= status < 500 and status not in (408, 409, 424, 429):
            return None
        case ai.ModelConnectionError(phase="connect") if elapsed + usual > CONNECT_SECONDS:
            return None
        case ai.ModelAPIError(retry_after=float() | int() as asked):
            return max(asked, usual) if elapsed + asked <= patience else None
    return usual if isinstance(error, ai.AgentRunError) else None


def cause_of(error: Failure) -> ModelCause:
    """Return the kind of failure, which is all that the end user is told. `explain` has the operator's details."""
    match error:
        case ai.ContentFilterError():
            return "model_declined"
        case ai.ModelTimeoutError(phase=phase) if phase != "connect":
            return "model_silent"
        case ai.ModelQuotaExceededError():
            return "model_failed"
        case ai.ModelRateLimitError() | ai.ModelHTTPError(status_code=429):
            return "model_busy"
    return "model_failed"


def explain(error: Failure, *, model: str, url: str | None, key: str) -> str:
    """Return a message that names the model, the cause and the fix. `key` says where the credentials come from."""
    at = f" at {url}" if url else ""
    status = error.status_code if isinstance(error, ai.ModelHTTPError) else 0
    match error:
        case Unusable():
            return f"{model} gave {error}; ask again, or choose a more capable model."
        case ai.ContentFilterError():
            return f"{model} declined to answer, or its provider's content filter stopped it; reword the question."
        case ai.ModelTimeoutError(phase=phase) if phase != "connect":
            cause, fix = "did not answer in time", "try again, or raise LLM_TIMEOUT"
        case ai.ModelConnectionError(phase="connect"):
            cause, fix = f"cannot be reached{at}", "check the address, and that the server is running"
        case ai.ModelConnectionError():
            cause, fix = f"broke off its reply{at}", "try again, or set LLM_FALLBACK_MODEL"
        case ai.ModelContextWindowExceededError():
            cause, fix = "was sent more than it can read", "set LLM_CONTEXT_TOKENS to its context size"
        case ai.ModelQuotaExceededError():
            cause, fix = "is out of quota", "check the account's billing and limits"
        case _ if isinstance(error, ai.ModelAuthenticationError) or status in (401, 403):
            cause, fix = "refused the credentials", f"check {key}"
        case _ if isinstance(error, ai.ModelNotFoundError) or status == 404:
            cause, fix = f"was not found{at}", "check the address, and the name in LLM_MODEL or the team file"
        case _ if status == 413:
            cause, fix = "takes no request so large", "lower LLM_CONTEXT_TOKENS, or check the plan's tokens a minute"
        case _ if isinstance(error, ai.ModelRateLimitError) or status == 429:
            cause, fix = "is rate-limited", "try again later, or set LLM_FALLBACK_MODEL"
        case _ if isinstance(error, ai.ModelRequestRejectedError) or 400 <= status < 500:
            cause, fix = "refused the request", "check that the model supports tools and the LLM_ settings"
        case _ if isinstance(error, ai.ModelServerError | ai.ModelUnavailableError) or status >= 500:
            cause, fix = "failed on the provider's side", "try again later, or set LLM_FALLBACK_MODEL"
        case _:
            cause, fix = f"gave a reply that cannot be read{at}", "check that this is the address of its API"
    said = textwrap.shorten(clean(redact(_provider_message(error)))[:1000], 240, placeholder=" …").rstrip(".")
    said = links.inert(said)  # A provider may quote what its model wrote.
    return redact(f"{model} {cause} ({f'HTTP {status}: ' if status >= 300 else ''}{said}); {fix}.")


def _provider_message(error: Failure) -> str:
    """Return the provider's own error message, which each provider nests differently."""
    said = getattr(error, "body", None) or getattr(error, "message", error)
    for key in "error", "Error", "message", "Message":
        if isinstance(said, dict):
            said = said.get(key) or said
    return str(said)
