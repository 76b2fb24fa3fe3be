import sys

import pytest

from deskhand import ConfigError
from deskhand.config.settings import Settings, environment
from deskhand.core.text import redact
from tests.conftest import write


def test_the_environment_comes_before_dot_env_and_a_blank_value_is_unset(monkeypatch):
    write(
        ".env",
        "\ufeffLLM_MODEL=' file '\r\nSERVER_PORT=1\r\nexport LLM_TIMEOUT=7 # s\r\nLLM_PROFILE=\r\nAWS_REGION\r\nX=y",
    )
    monkeypatch.setenv("LLM_MODEL", " ")
    monkeypatch.setenv("SERVER_PORT", "2\n")
    settings = Settings.load()
    given = {name: getattr(settings, name) for name in settings.model_fields_set}
    assert given == {"llm_model": "file", "server_port": 2, "llm_timeout": 7, "embedding_model": "none"}


def test_a_setting_that_equals_its_default_counts_as_set(monkeypatch):
    monkeypatch.setenv("DESKHAND_CONCURRENCY", "200")
    assert "deskhand_concurrency" in Settings.load().model_fields_set


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ignores the case of a variable's name")
def test_only_names_in_capitals_are_settings(monkeypatch):
    write(".env", "server_host=example.com")
    monkeypatch.setenv("server_port", "2")
    assert (Settings.load().server_host, Settings.load().server_port) == ("127.0.0.1", 8001)


def test_settings_that_are_made_in_code_ignore_the_environment(monkeypatch):
    write(".env", "LLM_MODEL=file")
    monkeypatch.setenv("SERVER_PORT", "2")
    assert Settings(llm_timeout=7).model_fields_set == {"llm_timeout"}


def test_a_key_is_concealed():
    write(".env", "GROQ_API_KEY=key-from-dot-env")
    assert "key-from-dot-env" not in repr(Settings.load())
    assert redact("key-from-dot-env") == "***"


@pytest.mark.parametrize("read", [Settings.load, environment])
def test_a_dot_env_that_is_not_utf_8_is_named(read):
    write(".env", "LLM_MODEL=x".encode("utf-16"))
    with pytest.raises(ConfigError, match=r"^\.env is not UTF-8 text"):
        read()


def test_a_wrong_setting_is_named(monkeypatch):
    monkeypatch.setenv("SERVER_PORT", "eighty")
    monkeypatch.setenv("LLM_BASE_URL", "localhost:11434")
    with pytest.raises(ConfigError, match=r"LLM_BASE_URL=localhost:11434: it must start with http.*SERVER_PORT=eighty"):
        Settings.load()


def test_a_dot_env_that_was_pasted_from_a_web_page():
    write(".env", "\u200bLLM_MODEL\u00a0=\u00a0big\u200b\n")
    assert Settings.load().llm_model == "big"
