"""The settings, which are read from the environment and then from `.env`. A blank value counts as unset."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, Literal

from dotenv import dotenv_values
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, TypeAdapter, ValidationError
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from deskhand.core.errors import ConfigError
from deskhand.core.pasted import without_invisible
from deskhand.core.text import conceal, redact, split_names

ENV_FILE = ".env"
ENV_FILE_ENCODING = "utf-8-sig"
"""This is UTF-8 that may begin with the byte order mark which Windows editors write."""


def _secret(value: str | None) -> str | None:
    return value and conceal(value)


def _web_address(value: str | None) -> str | None:
    if value and not value.startswith(("http://", "https://")):
        raise ValueError("it must start with http:// or https://")
    return value


def _prefix(value: str) -> str:
    return f"/{value.strip('/')}".rstrip("/")


def _truth_or_names(value: object) -> object:
    if not isinstance(value, str):
        return value
    try:
        return TypeAdapter(bool).validate_python(value)
    except ValidationError:
        return tuple(split_names(value))


Secret = Annotated[str | None, AfterValidator(_secret), Field(repr=False)]
"""A value that is replaced by `***` in logs and error messages."""
Url = Annotated[str | None, AfterValidator(_web_address)]
Prefix = Annotated[str, AfterValidator(_prefix)]
"""The start of a URL's path. It is normalised to have a leading slash and no trailing one."""
Port = Annotated[int, Field(ge=1, le=65535)]


class Settings(BaseModel, frozen=True):
    """Each field is the setting of the same name in capitals. `Settings.load()` reads them."""

    llm_provider: str | None = None
    """The default provider: `gemini`, `openai`, `openai-compatible`, `anthropic`, `groq`, `bedrock`, `azure` or
    `local`. If it is unset, Deskhand infers it from the other settings, such as the one key that is set, and otherwise
    runs the embedded model."""
    llm_model: str | None = None
    """The default model, as `model` or `provider:model`. If it is unset, the provider's default model is used.
    `openai-compatible` and `azure` have none; for `azure`, give the name of your deployment."""
    llm_fallback_model: str | None = None
    """A model that is sent the same request, with its own retries, when any model of the team has failed."""
    llm_temperature: float = Field(0.2, ge=0, le=2)
    """The sampling temperature. It is left out of requests to models that refuse it."""
    llm_max_tokens: int | None = Field(None, gt=0)
    """The most tokens in one reply. If it is unset, a reply gets 1,024, and one that is cut off is requested again with
    more."""
    llm_reasoning_tokens: int = Field(8192, ge=0)
    """The tokens that a reasoning model gets on top of the reply's limit, since providers count reasoning against that
    limit."""
    llm_context_tokens: int | None = Field(None, ge=2048)
    """The size of the model's context, which prompts are made to fit. By default it is the model's own if that is
    known, and else 32,000. It is 16,000 for `openai-compatible` and 8,192 for `local`; Ollama is asked for its own. Set
    it for your own server, since some servers cut a longer prompt silently."""
    llm_profile: Literal["standard", "small"] | None = None
    """How the model is prompted. `small` suits models of a few billion parameters. The default is `small` for the
    embedded model, and `standard` for all others."""
    llm_vision: Annotated[bool | tuple[str, ...] | None, NoDecode, BeforeValidator(_truth_or_names)] = None
    """Whether models are sent pictures: `true` or `false` for all of them, or the names of those that can see,
    separated by commas. By default, a model is sent pictures if its name is that of a family that is known to see."""
    llm_max_retries: int = Field(3, ge=0)
    """How many times a failed request to a model is retried."""
    llm_timeout: float = Field(120, gt=0)
    """The seconds of silence from a model after which an attempt is given up. It does not apply to the embedded
    model."""
    llm_api_key: Secret = None
    """A key for the default provider, used in place of that provider's own key. No other provider is sent it."""
    llm_base_url: Url = None
    """The address of an OpenAI-compatible server. With `LLM_PROVIDER=openai`, it is a gateway in front of OpenAI."""
    embedding_model: str = "local"
    """The model that embeds documents and queries: `local` for the embedded one, `provider:model` for a hosted one, or
    `none` to search by keywords alone."""

    gemini_api_key: Secret = None
    """The key for Google's Gemini API."""
    openai_api_key: Secret = None
    """The key for OpenAI."""
    openai_api_base: Url = None
    """Another address for OpenAI's API. With it, Chat Completions is used in place of the Responses API."""
    anthropic_api_key: Secret = None
    """The key for Anthropic."""
    groq_api_key: Secret = None
    """The key for Groq."""
    azure_openai_endpoint: Url = None
    """The address of your Azure OpenAI resource. Setting it chooses Azure, as a key chooses another provider."""
    azure_openai_api_key: Secret = None
    """The key for Azure OpenAI. Without it, Deskhand signs in with Entra ID."""
    aws_access_key_id: Secret = None
    """An access key for Bedrock. It does not choose Bedrock by itself, so set `LLM_PROVIDER=bedrock` too."""
    aws_secret_access_key: Secret = None
    """The secret that goes with `AWS_ACCESS_KEY_ID`."""
    aws_session_token: Secret = None
    """The session token that goes with temporary access keys."""
    aws_bearer_token_bedrock: Secret = None
    """A Bedrock API key, which replaces access keys."""
    aws_profile: str | None = None
    """The AWS profile whose credentials Bedrock is called with. With no key or profile, the machine's role is used."""
    aws_region: str | None = None
    """The region in which Bedrock is called."""
    aws_default_region: str | None = None
    """The region for Bedrock if `AWS_REGION` is unset."""

    server_host: str = "127.0.0.1"
    """The address that the server listens on. Any but a loopback address needs an API key, an OIDC issuer or
    `DESKHAND_AUTH`."""
    server_port: Port = 8001
    """The port that the server listens on."""
    server_context_path: Prefix = "/api"
    """The path under which the API's documentation pages are served. The API's routes do not move."""

    db_postgres_url: str | None = Field(None, repr=False)
    """The PostgreSQL database, as `postgresql://user:password@host:5432/database`. It takes precedence over the other
    `DB_POSTGRES_` settings."""
    db_postgres_host: str | None = None
    """The PostgreSQL server's host, if you give the database in parts and not as a URL."""
    db_postgres_port: Port = 5432
    """The PostgreSQL server's port."""
    db_postgres_database: str | None = None
    """The name of the PostgreSQL database. It needs `DB_POSTGRES_HOST`."""
    db_postgres_username: str | None = None
    """The user that Deskhand connects to PostgreSQL as."""
    db_postgres_password: Secret = None
    """That PostgreSQL user's password."""

    rag_client_service_url: Url = None
    """The address of a retrieval service, which specialists then search in place of Deskhand's own index."""
    rag_client_context_path: Prefix = "/api/v1"
    """The path that goes before the service's `/retrieve` and `/stats` routes."""
    rag_client_timeout: float = Field(10, gt=0)
    """The seconds that each request to the service may take."""
    rag_client_max_retries: int = Field(1, ge=0)
    """How many times a request is retried after a timeout, a lost connection, or a 429 or 5xx reply."""
    rag_client_api_key: Secret = None
    """A key that is sent to the service as a bearer token."""

    web_search_provider: Literal["tavily", "serper", "searxng"] | None = None
    """The search engine. By default it is Tavily if `TAVILY_API_KEY` is set, and otherwise Serper."""
    web_search_base_url: Url = None
    """The search engine's address, up to `/search`. SearXNG requires it, and the others have a default."""
    web_search_max_results: int = Field(5, gt=0)
    """The most results of one search. A small model gets at most 3."""
    web_search_max_retries: int = Field(2, ge=0)
    """How many times a search is retried after a network error, or a 429 or 5xx reply."""
    web_search_http_proxy: Secret = None
    """The proxy for a search engine whose address is `http://`. By default it is `HTTP_PROXY`."""
    web_search_https_proxy: Secret = None
    """The proxy for a search engine whose address is `https://`. By default it is `HTTPS_PROXY`."""
    tavily_api_key: Secret = None
    """The key for Tavily."""
    serper_key: Secret = None
    """The key for Serper."""

    mcp_server_url: Url = None
    """An MCP server whose tools the default team gets. A team file names its servers under `mcp` instead."""
    mcp_read_only: str = ""
    """The tools of that server that change nothing, separated by commas, or `*` for all of them."""
    mcp_unattended: str = ""
    """The tools of that server that may write with nobody asked, whatever the turn has read, in the same form."""
    mcp_trusted: str = ""
    """The tools of that server whose results are your own words, and so make no later call wait, in the same form."""

    deskhand_team: Path | None = None
    """The team file, unless `--team` names one. By default it is `./team.yaml`, if that exists."""
    deskhand_home: Path = Path(".deskhand")
    """The folder that holds the SQLite database, and caches such as the search index's files."""
    deskhand_concurrency: int = Field(200, gt=0)
    """The most runs that one replica works on at once. With the embedded model the default is 2. Give all replicas the
    same value."""
    deskhand_queue_limit: int = Field(1000, gt=0)
    """The most runs that may wait in the queue, across all of the team's replicas."""
    deskhand_rate_limit: int | None = Field(None, gt=0)
    """The most runs that one person may start in a minute, across all replicas. A key's `--rate-limit` overrides it. By
    default there is no limit."""
    deskhand_drain_seconds: float = Field(25, ge=0)
    """How long a server lets its runs finish after SIGTERM."""
    deskhand_takeover_seconds: float = Field(8, ge=1)
    """How long a process may be silent before it counts as dead and another takes over its runs. Give all processes the
    same value."""
    deskhand_retention_days: float | None = Field(None, gt=0)
    """The age in days at which finished runs are erased. By default they are kept."""
    deskhand_approval_webhook: Annotated[Url, AfterValidator(_secret)] = None
    """An address that is sent a POST request whenever an approval or a handover is requested."""
    deskhand_webhook_secret: Secret = None
    """The key with which the webhook's body is signed, as an HMAC in the `X-Deskhand-Signature` header."""

    deskhand_auth: Literal["on", "off"] | None = None
    """`on` requires credentials even before the first key is made. `off` lets a server that has no key listen on any
    address or behind a proxy, and every caller is then an admin. By default, the first key or an OIDC issuer turns
    access control on."""
    deskhand_cors_origins: str = ""
    """The origins whose pages may call the API, separated by commas."""
    deskhand_openwebui_secret: Secret = None
    """The secret with which Open WebUI signs its users' details, which is its `FORWARD_USER_INFO_HEADER_JWT_SECRET`."""
    deskhand_oidc_issuer: Url = None
    """The OpenID Connect provider whose tokens are accepted. Setting it turns access control on."""
    deskhand_oidc_audience: str | None = None
    """The value that a token's `aud` claim must hold. By default it is the client id, and an issuer needs one of the
    two."""
    deskhand_oidc_client_id: str | None = None
    """The id of the public client that the console signs people in with."""
    deskhand_oidc_client_secret: Secret = None
    """The client's secret, for a provider that requires one even with PKCE, as Google does."""
    deskhand_oidc_scopes: str | None = None
    """The scopes that the console asks for besides `openid`. By default they are `profile`, `email`, `groups`
    and `offline_access`, if the provider lists them."""
    deskhand_oidc_groups_claim: str = "groups"
    """The claim that holds a person's groups. A dotted path such as `realm_access.roles` works too."""
    deskhand_oidc_admin_group: str | None = None
    """The group whose members are admins. Everybody else who signs in is a user."""
    deskhand_oidc_realm: str | None = None
    """The realm of the people who sign in. By default it is the issuer's URL."""

    deskhand_log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"
    """How much a server logs. `debug` adds a line for each request. Other commands log only warnings and errors, unless
    the level is `debug`."""
    deskhand_log_format: Literal["text", "json"] | None = None
    """The format of log lines. The default is `json` for a server that is not on a terminal, and otherwise `text`."""
    otel_exporter_otlp_endpoint: Url = None
    """The collector that traces are sent to, over OTLP/HTTP. Without it, no traces are sent."""
    otel_service_name: str = "deskhand"
    """The service name that traces carry."""

    @property
    def cors_origins(self) -> list[str]:
        return [origin.rstrip("/") for origin in self.deskhand_cors_origins.replace(",", " ").split()]

    @staticmethod
    def load() -> "Settings":
        """Read the settings from the environment and `.env`, and raise `ConfigError` if any is invalid."""
        with _as_config_error():
            return _SettingsFromEnvironment()


class _SettingsFromEnvironment(Settings, BaseSettings):
    """The settings as pydantic-settings reads them. `Settings(...)` itself takes only the values that it is given."""

    model_config = SettingsConfigDict(
        frozen=True,
        env_file=ENV_FILE,
        env_file_encoding=ENV_FILE_ENCODING,
        alias_generator=str.upper,
        case_sensitive=True,
        extra="ignore",
        validate_default=False,
    )

    @classmethod
    def settings_customise_sources(cls, *_: Any, **sources: Any) -> tuple[PydanticBaseSettingsSource, ...]:
        """Drop blank values from each source. The library's `env_ignore_empty` would keep a value of only spaces."""
        in_order = sources["env_settings"], sources["dotenv_settings"]
        for source in in_order:
            source.env_vars = _without_blanks(source.env_vars)
        return in_order


def environment() -> dict[str, str]:
    """Return every variable of the environment and `.env`, including those that are not settings."""
    with _as_config_error():
        return _without_blanks(dotenv_values(ENV_FILE, encoding=ENV_FILE_ENCODING)) | _without_blanks(os.environ)


def _without_blanks(variables: Mapping[str, str | None]) -> dict[str, str]:
    """Return the variables that have a value, without the zero-width characters that pasted text brings with it."""
    seen = ((without_invisible(name), without_invisible(value or "").strip()) for name, value in variables.items())
    return {name: value for name, value in seen if value}


@contextmanager
def _as_config_error() -> Iterator[None]:
    try:
        yield
    except UnicodeDecodeError as error:
        raise ConfigError(".env is not UTF-8 text. Save it as UTF-8.") from error
    except ValidationError as error:
        faults = [
            f"{fault['loc'][0]}={fault['input']}: {fault['msg'].removeprefix('Value error, ')}"
            for fault in error.errors()
        ]
        raise ConfigError(redact("Correct the environment or .env. " + "; ".join(faults))) from None
