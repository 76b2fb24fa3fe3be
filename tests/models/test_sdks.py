"""Every provider through its real SDK, at the wire."""

import pytest
from azure.core.exceptions import ClientAuthenticationError
from pydantic_ai.messages import ModelMessagesTypeAdapter, ModelRequest, ToolReturnPart

from deskhand.core.errors import ConfigError, ModelError
from deskhand.models.replies import cost, structured
from tests.models.conftest import KEY, PROVIDERS, QUESTION, SCHEMA, SEARCH, FakeEntra
from tests.models.dialects import OPAQUE, READ, WRITTEN, Reply
from tests.models.wire import SILENCE, Raw, refusal

pytestmark = pytest.mark.anyio
ONE_OF_EACH = ["gemini", "openai", "openai-compatible", "anthropic", "groq", "bedrock-key", "azure"]
each_provider = pytest.mark.parametrize("provider", ONE_OF_EACH)
CALL = ("call_1", "search", '{"query": "lãi suất"}')


def found(value, *names):
    """Every value under one of these names, at any depth."""
    if isinstance(value, dict):
        return [hit for name, item in value.items() for hit in ([item] if name in names else found(item, *names))]
    return [hit for item in value for hit in found(item, *names)] if isinstance(value, list) else []


def with_result(response):
    return [*QUESTION, response, ModelRequest([ToolReturnPart("search", "It is 5.5%.", "call_1")])]


@pytest.mark.parametrize("provider", PROVIDERS)
async def test_answer_text_streams_without_thinking(provider, connect, wire):
    wire.script, pieces = [Reply("It is 5.5%.", thinking="Let me see.")], []
    response = await connect(provider).request(QUESTION, on_text=pieces.append)
    assert pieces == ["It", " is", " 5.5%."]
    assert response.text == "It is 5.5%."
    assert (response.usage.input_tokens, response.usage.output_tokens) == (READ, WRITTEN)
    assert (cost(response) is None) == (provider in ("openai-compatible", "azure-entra"))
    [seen] = wire.seen
    assert "Be brief." in seen.text
    assert any(KEY in seen.headers.get(name, "") for name in ("authorization", "x-api-key", "x-goog-api-key"))


@each_provider
@pytest.mark.parametrize("on_text", [None, len], ids=["whole", "streamed"])
async def test_a_tool_call_and_its_opaque_fields_survive_storage_and_a_restart(provider, on_text, connect, wire):
    wire.script = [Reply(" \n", [CALL], thinking="Let me see."), Reply("5.5%")]
    response = await connect(provider).request(QUESTION, tools=[SEARCH], on_text=on_text)
    assert [(call.tool_name, call.args) for call in response.tool_calls] == [("search", {"query": "lãi suất"})]

    stored = ModelMessagesTypeAdapter.dump_json(with_result(response))
    answer = await connect(provider).request(ModelMessagesTypeAdapter.validate_json(stored), tools=[SEARCH])
    assert answer.text == "5.5%"
    sent = wire.seen[1]
    assert "It is 5.5%." in sent.text
    assert sent.text.count('"call_1"') == 2
    assert ("Let me see." if provider == "groq" else OPAQUE) in sent.text
    assert all(text.strip() for text in found(sent.body, "text"))


@each_provider
async def test_structured_output(provider, connect, wire):
    verdict = '{"reason": "Cited.", "grade": "PASS"}'
    native = provider in ("anthropic", "bedrock-key")  # Claude cannot think while it is forced to call a tool.
    wire.script = [Reply(verdict) if native else Reply(calls=[("call_1", "final_result", verdict)])]
    assert structured(await connect(provider).request(QUESTION, schema=SCHEMA)) == {"reason": "Cited.", "grade": "PASS"}
    [seen] = wire.seen
    assert "PASS" in seen.text
    assert bool(found(seen.body, "tools")) != native


@each_provider
async def test_when_it_may_not_call_the_reply_is_text(provider, connect, wire):
    wire.script = [Reply(calls=[CALL]), Reply(calls=[CALL]), Reply("5.5%", [CALL])]
    model = connect(provider)
    transcript = with_result(await model.request(QUESTION, tools=[SEARCH]))
    response = await model.request(transcript, tools=[SEARCH], may_call=False)
    assert (response.text, response.tool_calls) == ("5.5%", [])
    assert found(wire.seen[1].body, "tools")
    assert '"none"' in wire.seen[1].text.lower()
    assert "Call no tool." in wire.seen[2].text


@each_provider
async def test_after_white_space_no_blank_message_is_sent(provider, connect, wire):
    wire.script, pieces = [Reply(" \n"), Reply("Hello.")], []
    assert (await connect(provider).request(QUESTION, on_text=pieces.append)).text == "Hello."
    assert pieces == ["Hello."]
    assert not {"assistant", "model"} & set(found(wire.seen[1].body, "role"))


@each_provider
async def test_a_stream_that_breaks_off_starts_again(provider, connect, wire):
    wire.script, log = [Reply("One two three four five six seven eight", breaks_off=True), Reply("Whole.")], []
    response = await connect(provider).request(QUESTION, on_text=log.append, on_restart=lambda: log.append(None))
    assert (log[0], log[-2:], response.text) == ("One", [None, "Whole."], "Whole.")


@each_provider
async def test_only_our_retries_happen(provider, connect, wire):
    model = connect(provider, llm_max_retries=2)
    wire.script = [refusal(429), refusal(503), Reply("Hello."), refusal(500, "It broke.")]
    assert (await model.request(QUESTION)).text == "Hello."
    with pytest.raises(ModelError, match=r"provider's side \(HTTP 500: It broke\)"):
        await model.request(QUESTION)
    assert len(wire.seen) == 6


@each_provider
async def test_errors_name_the_model_the_cause_and_the_fix(provider, connect, wire):
    model = connect(provider, llm_max_retries=0)
    [setting] = [name.upper() for name, value in PROVIDERS[provider].items() if value == KEY]
    for reply, expected in [
        (
            refusal(401, f"{KEY} is wrong."),
            rf"refused the credentials \(HTTP 401: \*\*\* is wrong\); check {setting}\.$",
        ),
        (refusal(404), "was not found at http://127.0.0.1.*LLM_MODEL"),
        (Raw(200, b"<html>Sign in</html>", {"Content-Type": "text/html"}), "cannot be read|broke off"),
        (Raw(200, {"status": "ok"}), "cannot be read|broke off|empty reply"),
    ]:
        wire.script = [reply]
        for on_text in None, len:
            with pytest.raises(ModelError, match=f"^{model.name} .*({expected})"):
                await model.request(QUESTION, on_text=on_text)


@each_provider
async def test_silence_times_out(provider, connect, wire):
    wire.script = [SILENCE]
    with pytest.raises(ModelError, match="LLM_TIMEOUT"):
        await connect(provider, llm_timeout=0.2, llm_max_retries=0).request(QUESTION)


@pytest.mark.parametrize(
    ("provider", "name", "temperature", "reasons"),
    [
        ("gemini", None, [0.2], True),
        ("openai", None, [], True),
        ("openai", "gpt-4.1", [0.2], False),
        ("openai-proxy", None, [0.2], False),
        ("openai-compatible", "llama3:8b", [0.2], False),
        ("anthropic", None, [], True),
        ("anthropic", "claude-haiku-4-5", [], False),
        ("groq", None, [0.2], True),
        ("bedrock-key", None, [], True),
        ("bedrock-key", "global.amazon.nova-2-lite-v1:0", [0.2], False),
        ("azure", "gpt-6-luna", [], True),
    ],
)
async def test_each_model_gets_the_settings_it_accepts(provider, name, temperature, reasons, connect, wire):
    await connect(provider, llm_model=name).request(QUESTION, tools=[SEARCH])
    body = wire.seen[0].body
    limits = found(body, "max_tokens", "max_completion_tokens", "max_output_tokens", "maxOutputTokens", "maxTokens")
    assert (found(body, "temperature"), limits) == (temperature, [1024 + reasons * 8192])


@pytest.mark.parametrize("provider", ["openai", "azure"])
async def test_the_provider_is_told_not_to_store_the_conversation(provider, connect, wire):
    await connect(provider).request(QUESTION)
    assert wire.seen[0].body["store"] is False


@pytest.mark.parametrize("generation", ["<function=search{oops", '{"name": "serch", "arguments": {}}'])
@pytest.mark.parametrize("streamed", [False, True])
async def test_groq_s_tool_use_failed_gets_a_bounded_retry(generation, streamed, connect, wire):
    failed = refusal(400, type="invalid_request_error", code="tool_use_failed", failed_generation=generation)
    wire.script, model = [failed, Reply(calls=[CALL]), failed], connect("groq", llm_max_retries=1)
    options = {"tools": [SEARCH], "on_text": len if streamed else None}
    assert (await model.request(QUESTION, **options)).tool_calls[0].tool_name == "search"
    with pytest.raises(ModelError, match="malformed tool call"):
        await model.request(QUESTION, **options)
    assert len(wire.seen) == 4


@pytest.mark.parametrize("path", ["", "/openai/v1/", "/openai/deployments/x/chat/completions?api-version=2025-01-01"])
async def test_an_azure_endpoint_works_however_the_portal_shows_it(path, connect, wire):
    await connect("azure", azure_openai_endpoint=wire.url + path).request(QUESTION)
    assert wire.seen[0].path == "/openai/v1/responses"


async def test_entra_without_a_sign_in(connect, wire, monkeypatch):
    def refuse(*args, **options):
        raise ClientAuthenticationError("Nobody is signed in.")

    monkeypatch.setattr(FakeEntra, "get_token", refuse)
    with pytest.raises(ModelError, match=r"Nobody is signed in.*Entra ID.*AZURE_OPENAI_API_KEY"):
        await connect("azure-entra").request(QUESTION)
    assert not wire.seen


@pytest.mark.parametrize("wrong", [{"aws_region": None}, {"aws_secret_access_key": None}, {"aws_profile": "absent"}])
async def test_incomplete_aws_settings(wrong, connect):
    with pytest.raises(ConfigError, match=next(iter(wrong)).upper()):
        await connect("bedrock", **wrong).prepare()


async def test_a_compatible_server_never_gets_another_provider_s_key(connect, wire, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    await connect(llm_api_key=None, openai_api_key=KEY).request(QUESTION)
    assert KEY not in str(wire.seen[0].headers)
