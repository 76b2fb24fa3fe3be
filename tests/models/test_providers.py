import subprocess
import sys

import pytest

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError
from deskhand.models.providers import PROVIDERS, canonical, credentials, resolve

URL = "http://127.0.0.1:9/v1"
COMPATIBLE = {"llm_base_url": URL, "llm_model": "llama3:8b"}
AWS = {"aws_access_key_id": "id", "aws_secret_access_key": "secret"}


def test_aliases():
    aliases = ["google", "OAI", "openai_compatible", " Claude", "aws", "aws-bedrock"]
    assert [*map(canonical, aliases)] == ["gemini", "openai", "openai-compatible", "anthropic", "bedrock", "bedrock"]


@pytest.mark.parametrize(
    ("settings", "choice", "expected"),
    [
        ({}, None, ("local", None)),
        (AWS, None, ("local", None)),
        ({}, r"C:\models\a.gguf", ("local", r"C:\models\a.gguf")),
        ({"groq_api_key": "k"}, None, ("groq", PROVIDERS["groq"].model)),
        ({"groq_api_key": "k", "llm_model": "m"}, "local", ("local", None)),
        ({"groq_api_key": "k", "openai_api_key": "k"}, "oai:m", ("openai", "m")),
        ({"groq_api_key": "k", "openai_api_key": "k", "llm_model": "groq:m"}, None, ("groq", "m")),
        ({"llm_provider": "google", "llm_api_key": "k", **COMPATIBLE, "llm_model": "m"}, None, ("gemini", "m")),
        ({**COMPATIBLE, "openai_api_key": "k"}, None, ("openai-compatible", "llama3:8b")),
        (COMPATIBLE, "gemma:2b", ("openai-compatible", "gemma:2b")),
        ({"openai_api_base": URL, "llm_model": "m"}, None, ("openai-compatible", "m")),
        ({"openai_api_key": "k"}, "ft:gpt-4.1:acme::1", ("openai", "ft:gpt-4.1:acme::1")),
        ({"llm_provider": "aws"}, "us.amazon.nova-pro-v1:0", ("bedrock", "us.amazon.nova-pro-v1:0")),
        ({}, "bedrock:us.amazon.nova-pro-v1:0", ("bedrock", "us.amazon.nova-pro-v1:0")),
        ({"azure_openai_endpoint": URL, "llm_model": "m"}, None, ("azure", "m")),
    ],
)
def test_what_a_choice_means(settings, choice, expected):
    assert resolve(choice, Settings(**settings)) == expected


@pytest.mark.parametrize(
    ("settings", "choice", "expected"),
    [
        ({"llm_api_key": "k"}, None, "Set LLM_PROVIDER"),
        ({"groq_api_key": "k", "gemini_api_key": "k"}, None, "gemini and groq. Set LLM_PROVIDER"),
        ({"llm_provider": "gemni"}, None, "Did you mean gemini"),
        ({"llm_provider": "gemini"}, None, "Set GEMINI_API_KEY"),
        ({"llm_provider": "gemini", "llm_api_key": "k"}, "groq:m", "Set GROQ_API_KEY"),
        ({"llm_provider": "openai-compatible", "llm_model": "m"}, None, "Set LLM_BASE_URL"),
        ({"llm_base_url": URL}, None, "Set LLM_MODEL"),
        ({"azure_openai_api_key": "k", "openai_api_base": URL}, None, "Set AZURE_OPENAI_ENDPOINT"),
        ({"groq_api_key": "“k”"}, None, "GROQ_API_KEY holds a character"),
        ({}, "acme:m", "no provider 'acme'"),
        (COMPATIBLE, "antropic:m", "Did you mean anthropic"),
    ],
)
def test_a_mistake_names_its_fix(settings, choice, expected):
    with pytest.raises(ConfigError, match=expected):
        resolve(choice, Settings(**settings))


def test_the_general_key_goes_to_the_default_provider_alone():
    settings = Settings(
        llm_provider="groq", llm_api_key="general", groq_api_key="own", azure_openai_endpoint=URL, **COMPATIBLE
    )
    keys = [credentials(name, settings) for name in ("groq", "openai-compatible", "azure", "bedrock")]
    assert keys == ["general", None, None, None]


def test_choosing_a_model_imports_no_sdk():
    program = (
        "import sys; from deskhand.models.chat import Models; from deskhand.config.settings import Settings;"
        "[Models(Settings(openai_api_key='k')).get(choice) for choice in (None, 'bedrock', 'local')];"
        "print(*{'openai', 'anthropic', 'groq', 'boto3', 'google.genai', 'azure.identity'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""
