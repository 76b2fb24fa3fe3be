"""Work out which provider, model and key the settings mean. Nothing here imports an SDK or uses the network."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from difflib import get_close_matches
from typing import TYPE_CHECKING, Any

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError
from deskhand.models import sdks

if TYPE_CHECKING:
    from pydantic_ai.providers import Provider

CONTEXT_TOKENS = 32_000
"""The context size that is assumed for a hosted model whose own is not known."""


@dataclass(frozen=True, kw_only=True)
class Spec:
    """How to connect to one provider. `key` and `address` are the names of settings, as the operator writes them."""

    connect: Callable[[Settings, str | None], "Provider[Any]"]
    aliases: tuple[str, ...] = ()
    model: str | None = None
    key: str | None = None
    keyless: str | None = None
    """If the key is optional, what the operator is told to check when there is no key and a request is refused."""
    address: str | None = None
    """The setting that holds the provider's URL, if it has no fixed one."""
    colon_names: str | None = None
    """A pattern for the provider's model names that contain a colon, and so look like `provider:model`."""
    context_tokens: int | None = None
    """The context size to assume, if the provider's servers may give a model less than its makers state."""


PROVIDERS = {
    "gemini": Spec(
        connect=sdks.gemini,
        aliases=("google",),
        model="gemini-3.8-flash",
        key="GEMINI_API_KEY",
    ),
    "openai": Spec(
        connect=sdks.openai,
        aliases=("oai",),
        model="gpt-6-luna",
        key="OPENAI_API_KEY",
        colon_names="ft:.*",
    ),
    "openai-compatible": Spec(
        connect=sdks.compatible,
        aliases=("openai_compatible",),
        keyless="whether the server needs a key",
        address="LLM_BASE_URL",
        colon_names=".*",
        context_tokens=16_000,
    ),
    "anthropic": Spec(
        connect=sdks.anthropic,
        aliases=("claude",),
        model="claude-haiku-5-5",
        key="ANTHROPIC_API_KEY",
    ),
    "groq": Spec(connect=sdks.groq, model="openai/gpt-oss-120b", key="GROQ_API_KEY"),
    "bedrock": Spec(
        connect=sdks.bedrock,
        aliases=("aws", "aws-bedrock"),
        model="global.anthropic.claude-haiku-5-5",
        key="AWS_BEARER_TOKEN_BEDROCK",
        keyless="the AWS credentials, and their access to this model",
        colon_names=r"arn:.*|.*\..*:.*",
    ),
    "azure": Spec(
        connect=sdks.azure,
        key="AZURE_OPENAI_API_KEY",
        keyless="the Entra ID sign-in and its role",
        address="AZURE_OPENAI_ENDPOINT",
    ),
}
LOCAL = "local"
"""The provider name of the embedded model. It has no `Spec`, since it has no key or address until it has started."""

_NAMES = {alias: name for name, spec in PROVIDERS.items() for alias in (name, *spec.aliases)} | {LOCAL: LOCAL}


def canonical(name: str) -> str:
    """Return the provider that a name or alias stands for."""
    if known := _NAMES.get(name.strip().lower()):
        return known
    raise _unknown(name)


def default_provider(settings: Settings) -> str:
    """Return the provider that the settings choose.

    General AWS credentials do not choose Bedrock, since many machines hold them for other reasons.
    """
    if settings.llm_provider:
        return canonical(settings.llm_provider)
    if settings.llm_base_url:
        return "openai-compatible"
    if named := _prefix(settings.llm_model or ""):
        return named
    if settings.llm_api_key:
        raise ConfigError("LLM_API_KEY does not say whose key it is. Set LLM_PROVIDER too.")
    found = [name for name, spec in PROVIDERS.items() if _read(settings, spec.key) or _read(settings, spec.address)]
    if settings.openai_api_base and not settings.openai_api_key:
        found = found or ["openai-compatible"]
    if len(found) > 1:
        raise ConfigError(f"There are keys for {' and '.join(found)}. Set LLM_PROVIDER to the one to use.")
    return found[0] if found else LOCAL


def resolve(choice: str | None, settings: Settings) -> tuple[str, str | None]:
    """Return the provider and model that `choice` means. The model is None only for the default `local` one."""
    if choice and (provider := _prefix(choice)):
        model = choice.partition(":")[2].strip()
    else:
        provider, model = default_provider(settings), choice or ""
        if ":" in model and not _is_model_name(model, provider):
            raise _unknown(model.partition(":")[0])
    if not model and settings.llm_model and provider == default_provider(settings):
        model = settings.llm_model.partition(":")[2] if _prefix(settings.llm_model) == provider else settings.llm_model
    if provider == LOCAL:
        return provider, model or None
    credentials(provider, settings)
    if not (model or PROVIDERS[provider].model):
        raise ConfigError(f"{provider} has no default model. Set LLM_MODEL to the name of your model or deployment.")
    return provider, model or PROVIDERS[provider].model


def key_advice(name: str, settings: Settings) -> str:
    """Return what the operator should check when the provider refuses the credentials."""
    if name not in PROVIDERS:
        return "its key"
    setting, keyless = _key_setting(name, settings), PROVIDERS[name].keyless
    return f"{keyless}, or set {setting}" if keyless and not _read(settings, setting) else setting


def _key_setting(name: str, settings: Settings) -> str:
    """Return the name of the setting that holds this provider's key, or that should hold it."""
    if settings.llm_api_key and name == default_provider(settings):
        return "LLM_API_KEY"
    if name == "openai-compatible" and not settings.llm_base_url:
        return "OPENAI_API_KEY"  # That key is sent to OPENAI_API_BASE, and to no other server.
    return PROVIDERS[name].key or "LLM_API_KEY"


def credentials(name: str, settings: Settings) -> str | None:
    """Return the provider's key, if it has one.

    Raise `ConfigError` if a setting that it needs is missing or invalid.
    """
    spec, setting = PROVIDERS[name], _key_setting(name, settings)
    by_api_base = name == "openai-compatible" and settings.openai_api_base
    if spec.address and not (_read(settings, spec.address) or by_api_base):
        raise ConfigError(f"{name} needs an address. Set {spec.address}.")
    key = _read(settings, setting)
    if key and setting == "LLM_API_KEY" and name != default_provider(settings):
        key = None
    if not key and not spec.keyless:
        raise ConfigError(f"{name} needs a key. Set {setting} in the environment or .env.")
    if key and not (key.isascii() and key.isprintable()):
        raise ConfigError(f"{setting} holds a character that no key has, such as a curly quote. Paste it again.")
    return key


def build_provider(name: str, settings: Settings) -> "Provider[Any]":
    """Return a client with its own retries off. This can block: it imports the SDK, and may look up AWS credentials."""
    # LLM_BASE_URL is then a gateway in front of OpenAI.
    if settings.llm_base_url and name == "openai" == default_provider(settings):
        settings = settings.model_copy(update={"openai_api_base": settings.llm_base_url})
    return PROVIDERS[name].connect(settings, credentials(name, settings))


def unused_address(names: Collection[str], settings: Settings) -> str:
    """Return a warning if LLM_BASE_URL is set but none of the named providers uses it, and otherwise ""."""
    if not settings.llm_base_url or "openai-compatible" in names or default_provider(settings) == "openai":
        return ""
    return f"LLM_BASE_URL is not used: requests go straight to {' and '.join(sorted(names))}. It is for OpenAI's API."


def _unknown(name: str) -> ConfigError:
    nearest = "".join(f" Did you mean {match}?" for match in get_close_matches(name.lower(), _NAMES, n=1))
    return ConfigError(f"There is no provider {name!r}.{nearest} The providers are {', '.join([*PROVIDERS, LOCAL])}.")


def _read(settings: Settings, setting: str | None) -> str | None:
    return getattr(settings, setting.lower()) if setting else None


def _prefix(choice: str) -> str | None:
    return _NAMES.get(choice.partition(":")[0].strip().lower())


def _is_model_name(choice: str, provider: str) -> bool:
    """Return whether a name with a colon is a model, like `llama3:8b`, and not a typo, like `antropic:claude`."""
    pattern = r".*\.gguf" if provider == LOCAL else PROVIDERS[provider].colon_names
    misspelt = get_close_matches(choice.partition(":")[0].lower(), _NAMES, cutoff=0.85)
    return bool(pattern and re.fullmatch(pattern, choice) and not misspelt)
