"""Build each provider's client and Pydantic AI adapter. SDKs are slow to import, so each is imported on first use."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, cast

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError

if TYPE_CHECKING:
    from pydantic_ai.models import Model
    from pydantic_ai.providers import Provider


def gemini(settings: Settings, key: str | None) -> Provider[Any]:
    from pydantic_ai.providers.google import GoogleProvider

    assert key
    return GoogleProvider(api_key=key)


def openai(settings: Settings, key: str | None) -> Provider[Any]:
    from deskhand.models.openai_api import CompatibleProvider

    return CompatibleProvider("openai", settings.openai_api_base, key, responses=not settings.openai_api_base)


def compatible(settings: Settings, key: str | None) -> Provider[Any]:
    from deskhand.models.openai_api import CompatibleProvider

    return CompatibleProvider("openai-compatible", settings.llm_base_url or settings.openai_api_base, key)


def azure(settings: Settings, key: str | None) -> Provider[Any]:
    from deskhand.models.openai_api import Azure

    assert settings.azure_openai_endpoint
    return Azure(settings.azure_openai_endpoint, key)


def anthropic(settings: Settings, key: str | None) -> Provider[Any]:
    from pydantic_ai.providers.anthropic import AnthropicProvider

    provider = AnthropicProvider(api_key=key)
    provider.client.max_retries = 0
    return provider


def groq(settings: Settings, key: str | None) -> Provider[Any]:
    from pydantic_ai.providers.groq import GroqProvider

    provider = GroqProvider(api_key=key)
    provider.client.max_retries = 0
    return provider


def bedrock(settings: Settings, key: str | None) -> Provider[Any]:
    import boto3  # type: ignore[import-untyped]
    from botocore import UNSIGNED  # type: ignore[import-untyped]
    from botocore.config import Config  # type: ignore[import-untyped]
    from botocore.exceptions import BotoCoreError  # type: ignore[import-untyped]
    from pydantic_ai.providers.bedrock import BedrockProvider

    if bool(settings.aws_access_key_id) != bool(settings.aws_secret_access_key):
        raise ConfigError("Set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or neither.")
    config = Config(
        retries={"total_max_attempts": 1},
        connect_timeout=5,
        read_timeout=settings.llm_timeout,
        max_pool_connections=100,
        signature_version=UNSIGNED if key else "v4",
    )
    try:
        client = boto3.Session(
            aws_access_key_id=settings.aws_access_key_id,
            aws_secret_access_key=settings.aws_secret_access_key,
            aws_session_token=settings.aws_session_token,
            profile_name=settings.aws_profile,
            region_name=settings.aws_region or settings.aws_default_region,
        ).client("bedrock-runtime", config=config)
    except BotoCoreError as error:
        raise ConfigError(f"bedrock: {str(error).rstrip('.')}. Check AWS_REGION and AWS_PROFILE.") from error
    if key:  # botocore reads a Bedrock API key from the environment alone, and ours may come from .env.
        client.meta.events.register(
            "before-send", lambda request, **_: request.headers.update(Authorization=f"Bearer {key}")
        )
    return BedrockProvider(bedrock_client=client)


def model(name: str, provider: Provider[Any]) -> Model:
    """Return Pydantic AI's adapter for this model."""
    from pydantic_ai.models import infer_model

    # A `CompatibleProvider` makes its own adapter. Testing for that class would import OpenAI's SDK for every provider.
    if own := getattr(provider, "model", None):
        return cast("Model", own(name))
    return infer_model(f"{provider.name}:{name}", lambda _: provider)
