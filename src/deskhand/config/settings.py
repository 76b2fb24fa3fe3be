"""Settings: from the environment, then `.env`. A blank value is unset."""

import os
from pathlib import Path
from typing import Annotated, Literal, Self

from dotenv import dotenv_values
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationError

from deskhand.core.errors import ConfigError
from deskhand.core.text import conceal, redact


def environment() -> dict[str, str]:
    try:
        from_file = dotenv_values(".env", encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ConfigError(".env is not UTF-8 text. Save it as UTF-8.") from error
    pairs = [*from_file.items(), *os.environ.items()]
    return {name: value.strip() for name, value in pairs if value and value.strip()}


def _secret(value: str | None) -> str | None:
    return value and conceal(value)


def _web_address(value: str | None) -> str | None:
    if value and not value.startswith(("http://", "https://")):
        raise ValueError("it must start with http:// or https://")
    return value


def _prefix(value: str) -> str:
    return f"/{value.strip('/')}".rstrip("/")


Secret = Annotated[str | None, AfterValidator(_secret), Field(repr=False)]
Url = Annotated[str | None, AfterValidator(_web_address)]
Prefix = Annotated[str, AfterValidator(_prefix)]
Port = Annotated[int, Field(ge=1, le=65535)]


class Settings(BaseModel, frozen=True):
    """Each field is the setting of the same name in capitals. docs/reference/settings.md explains them."""

    llm_provider: str | None = None
    llm_model: str | None = None
    llm_fallback_model: str | None = None
    llm_temperature: float = Field(0.2, ge=0, le=2)
    llm_max_tokens: int | None = Field(None, gt=0)
    llm_reasoning_tokens: int = Field(8192, ge=0)
    llm_context_tokens: int | None = Field(None, ge=2048)
    llm_profile: Literal["standard", "small"] | None = None
    llm_max_retries: int = Field(3, ge=0)
    llm_timeout: float = Field(120, gt=0)
    llm_api_key: Secret = None
    llm_base_url: Url = None
    embedding_model: str = "local"

    gemini_api_key: Secret = None
    openai_api_key: Secret = None
    openai_api_base: Url = None
    anthropic_api_key: Secret = None
    groq_api_key: Secret = None
    azure_openai_endpoint: Url = None
    azure_openai_api_key: Secret = None
    aws_access_key_id: Secret = None
    aws_secret_access_key: Secret = None
    aws_session_token: Secret = None
    aws_bearer_token_bedrock: Secret = None
    aws_profile: str | None = None
    aws_region: str | None = None
    aws_default_region: str | None = None

    server_host: str = "127.0.0.1"
    server_port: Port = 8001
    server_context_path: Prefix = "/api"

    db_postgres_url: str | None = Field(None, repr=False)
    db_postgres_host: str | None = None
    db_postgres_port: Port = 5432
    db_postgres_database: str | None = None
    db_postgres_username: str | None = None
    db_postgres_password: Secret = None

    rag_client_service_url: Url = None
    rag_client_context_path: Prefix = "/api/v1"
    rag_client_timeout: float = Field(10, gt=0)
    rag_client_max_retries: int = Field(1, ge=0)
    rag_client_api_key: Secret = None

    web_search_provider: Literal["tavily", "serper", "searxng"] | None = None
    web_search_base_url: Url = None
    web_search_max_results: int = Field(5, gt=0)
    web_search_max_retries: int = Field(2, ge=0)
    web_search_http_proxy: Secret = None
    web_search_https_proxy: Secret = None
    tavily_api_key: Secret = None
    serper_key: Secret = None

    mcp_server_url: Url = None
    mcp_read_only: str = ""

    deskhand_team: Path | None = None
    deskhand_home: Path = Path(".deskhand")
    deskhand_concurrency: int = Field(200, gt=0)
    deskhand_queue_limit: int = Field(1000, gt=0)
    deskhand_rate_limit: int | None = Field(None, gt=0)
    deskhand_drain_seconds: float = Field(25, ge=0)
    deskhand_takeover_seconds: float = Field(8, ge=1)
    deskhand_retention_days: float | None = Field(None, gt=0)
    deskhand_approval_webhook: Annotated[Url, AfterValidator(_secret)] = None
    deskhand_webhook_secret: Secret = None

    deskhand_auth: Literal["on", "off"] | None = None
    deskhand_cors_origins: str = ""
    deskhand_openwebui_secret: Secret = None
    deskhand_oidc_issuer: Url = None
    deskhand_oidc_audience: str | None = None
    deskhand_oidc_client_id: str | None = None
    deskhand_oidc_client_secret: Secret = None
    deskhand_oidc_scopes: str | None = None
    deskhand_oidc_groups_claim: str = "groups"
    deskhand_oidc_admin_group: str | None = None
    deskhand_oidc_realm: str | None = None

    deskhand_log_level: Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)] = "info"
    deskhand_log_format: Literal["text", "json"] | None = None
    otel_exporter_otlp_endpoint: Url = None
    otel_service_name: str = "deskhand"

    @property
    def cors_origins(self) -> list[str]:
        return [origin.rstrip("/") for origin in self.deskhand_cors_origins.replace(",", " ").split()]

    @classmethod
    def load(cls) -> Self:
        given = environment()
        try:
            return cls.model_validate({name: given[name.upper()] for name in cls.model_fields if name.upper() in given})
        except ValidationError as error:
            faults = [
                f"{str(fault['loc'][0]).upper()}={fault['input']}: {fault['msg'].removeprefix('Value error, ')}"
                for fault in error.errors()
            ]
            raise ConfigError(redact("Correct the environment or .env. " + "; ".join(faults))) from None
