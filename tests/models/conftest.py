"""Every provider, pointed at the wire with fake credentials."""

import time

import pytest
from azure.core.credentials import AccessToken
from pydantic_ai.messages import ModelRequest, SystemPromptPart, UserPromptPart
from pydantic_ai.tools import ToolDefinition

from deskhand.config.settings import Settings
from deskhand.models.chat import Models
from tests.models.wire import Wire

KEY = "fake-key-0123456789"
AWS = {"llm_provider": "bedrock", "aws_region": "eu-west-1"}
PROVIDERS = {
    "gemini": {"gemini_api_key": KEY},
    "openai": {"openai_api_key": KEY},
    "openai-proxy": {"openai_api_key": KEY, "openai_api_base": "{url}/v1"},
    "openai-compatible": {"llm_base_url": "{url}/v1", "llm_model": "llama3:8b", "llm_api_key": KEY},
    "anthropic": {"anthropic_api_key": KEY},
    "groq": {"groq_api_key": KEY},
    "bedrock": {**AWS, "aws_access_key_id": KEY, "aws_secret_access_key": "fake-secret"},
    "bedrock-key": {**AWS, "aws_bearer_token_bedrock": KEY},
    "azure": {"azure_openai_endpoint": "{url}", "azure_openai_api_key": KEY, "llm_model": "gpt-6-luna"},
    "azure-entra": {"azure_openai_endpoint": "{url}/", "llm_model": "my-deployment"},
}

QUESTION = [ModelRequest([SystemPromptPart("Be brief."), UserPromptPart("What is the rate?")])]
SEARCH = ToolDefinition(
    name="search",
    description="Search.",
    parameters_json_schema={"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]},
)
SCHEMA = {
    "type": "object",
    "properties": {"reason": {"type": "string"}, "grade": {"type": "string", "enum": ["PASS", "FAIL"]}},
    "required": ["reason", "grade"],
}


class FakeEntra:
    def get_token(self, *scopes, **options):
        assert scopes == ("https://cognitiveservices.azure.com/.default",)
        return AccessToken(KEY, int(time.time()) + 3600)


@pytest.fixture
def wire(monkeypatch, tmp_path):
    with Wire() as server:
        for name in "GOOGLE_GEMINI_BASE_URL", "ANTHROPIC_BASE_URL", "GROQ_BASE_URL", "AWS_ENDPOINT_URL_BEDROCK_RUNTIME":
            monkeypatch.setenv(name, server.url)
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
        for name in "AWS_CONFIG_FILE", "AWS_SHARED_CREDENTIALS_FILE":
            monkeypatch.setenv(name, str(tmp_path / "none"))
        monkeypatch.setattr("azure.identity.DefaultAzureCredential", FakeEntra)
        monkeypatch.setattr("deskhand.core.retries.FIRST_PAUSE", 0.001)
        yield server
        server.shutdown()


@pytest.fixture
async def connect(wire):
    """Makes a new `Models` for one of PROVIDERS, and gives its default model."""
    made = []

    def connect(provider="openai-compatible", **settings):
        given = {name: value.format(url=wire.url) for name, value in PROVIDERS[provider].items()}
        made.append(Models(Settings(**given | settings)))
        return made[-1].get(None)

    yield connect
    for models in made:
        await models.close()
