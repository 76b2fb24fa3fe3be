import asyncio
import socket
import threading

import pytest
from pydantic_ai.messages import ModelMessagesTypeAdapter, ModelResponse, TextPart
from pydantic_ai.models.function import FunctionModel

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError, ModelError
from deskhand.models import embedded
from deskhand.models.chat import Models
from deskhand.models.replies import cost, first_words, structured
from tests.models.conftest import KEY, PROVIDERS, QUESTION, SCHEMA, SEARCH
from tests.models.dialects import READ, Reply
from tests.models.wire import SILENCE, refusal

pytestmark = pytest.mark.anyio


@pytest.fixture
def closed_port():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{bound.getsockname()[1]}/v1"


@pytest.fixture
def starts(wire, monkeypatch):
    """The wire stands in for the embedded model; this lists each time that it was asked for."""
    starts = []

    def chat_endpoint(name, context_tokens):
        starts.append((name, context_tokens, threading.current_thread() is threading.main_thread()))
        return embedded.Endpoint(f"{wire.url}/v1", KEY)

    monkeypatch.setattr(embedded, "chat_endpoint", chat_endpoint)
    return starts


def test_models_are_cached_and_described(starts):
    models = Models(Settings(groq_api_key=KEY))
    assert models.get(None) is models.get("openai/gpt-oss-120b") is models.get("groq:openai/gpt-oss-120b")
    described = [(model.name, model.profile_name, model.context_tokens) for model in map(models.get, [None, "local"])]
    assert described == [
        ("groq:openai/gpt-oss-120b", "standard", 32_000),
        (f"local:{embedded.DEFAULT_CHAT_MODEL}", "small", embedded.CONTEXT_TOKENS),
    ]
    model = Models(Settings(llm_profile="standard", llm_context_tokens=4096)).get(None)
    assert (model.profile_name, model.context_tokens, starts) == ("standard", 4096, [])


def test_a_fallback_without_a_key_is_reported_at_once():
    with pytest.raises(ConfigError, match="ANTHROPIC_API_KEY"):
        Models(Settings(groq_api_key=KEY, llm_fallback_model="claude:claude-haiku-4-5")).get(None)


async def test_the_embedded_model_starts_once_off_the_loop_and_has_no_timeout(starts, wire):
    models = Models(Settings(llm_timeout=1e-9, llm_max_retries=0, llm_context_tokens=4096))
    responses = await asyncio.gather(*(models.get(None).request(QUESTION) for _ in range(3)))
    await models.close()
    assert [(response.text, cost(response)) for response in responses] == [("Hello there.", None)] * 3
    assert starts == [(None, 4096, False)]


async def test_an_embedded_model_that_died_is_started_again(wire, closed_port, monkeypatch):
    urls = iter([closed_port, f"{wire.url}/v1"])
    monkeypatch.setattr(embedded, "chat_endpoint", lambda *_: embedded.Endpoint(next(urls), KEY))
    models = Models(Settings())
    assert (await models.get(None).request(QUESTION)).text == "Hello there."
    await models.close()


async def test_a_model_object_is_used_as_it_is():
    given = FunctionModel(lambda messages, info: ModelResponse([TextPart(messages[0].parts[0].content)]))
    models = Models(Settings(llm_api_key="of no provider"))
    assert models.get(given) is models.get(given)
    assert (await models.get(given).request(QUESTION)).text == "Be brief."


async def test_a_small_model_is_constrained_by_the_schema_and_not_told_of_it(connect, wire):
    wire.script = [Reply('{"reason": "Cited.", "grade": "PASS"}')]
    response = await connect(llm_profile="small").request(QUESTION, schema=SCHEMA, max_tokens=50)
    assert structured(response)["grade"] == "PASS"
    body = wire.seen[0].body
    assert list(body["response_format"]["json_schema"]["schema"]["properties"]) == ["reason", "grade"]
    assert [message["content"] for message in body["messages"]] == ["Be brief.", "What is the rate?"]
    assert (body["temperature"], body["max_tokens"], body["stream"], body.get("tools")) == (0, 50, False, None)


@pytest.mark.parametrize("on_text", [None, len], ids=["whole", "streamed"])
@pytest.mark.parametrize("arguments", ['{"query": "ra', '["rate"]', '"rate"'])
async def test_broken_arguments_get_a_bounded_retry_that_is_paid_for(arguments, on_text, connect, wire):
    broken, model = Reply(calls=[("1", "search", arguments)]), connect(llm_max_retries=2)
    wire.script = [broken, refusal(500), Reply(calls=[("1", "search", "{}")]), broken]
    response = await model.request(QUESTION, tools=[SEARCH], on_text=on_text)
    assert (response.tool_calls[0].args, response.usage.input_tokens) == ({}, 2 * READ)
    with pytest.raises(ModelError, match="malformed tool call"):
        await model.request(QUESTION, tools=[SEARCH], on_text=on_text)
    assert len(wire.seen) == 6


async def test_missing_structured_output_is_asked_for_again(connect, wire):
    wire.script = [Reply("It passes."), Reply('```json\n{"grade": "PASS"}\n```')]
    assert structured(await connect().request(QUESTION, schema=SCHEMA)) == {"grade": "PASS"}


@pytest.mark.parametrize("streamed", [False, True])
@pytest.mark.parametrize(
    "script",
    [
        [Reply("<think>Let me see.</think>\n\nIt is 5.5%.")],
        [Reply("\n<think>\nLet me see.\n</think> It is 5.5%.")],
        [Reply("<think>Let me", finish="length"), Reply("It is 5.5%.")],
    ],
)
async def test_think_tags_are_not_answer_text(script, streamed, connect, wire):
    wire.script, pieces = list(script), []
    response = await connect().request(QUESTION, on_text=pieces.append if streamed else None)
    assert (response.text, "".join(pieces)) == ("It is 5.5%.", "It is 5.5%." * streamed)


@pytest.mark.parametrize("streamed", [False, True])
async def test_nul_and_lone_surrogates_do_not_get_through(streamed, connect, wire):
    wire.script, pieces = [Reply("a\x00 b\ud83d", [("1", "search", r'{"query": "\u0000\ud83d"}')], "\udc00")], []
    response = await connect().request(QUESTION, tools=[SEARCH], on_text=pieces.append if streamed else None)
    assert (response.text, "".join(pieces)) == ("a� b�", "a� b�" * streamed)
    assert response.tool_calls[0].args == {"query": "��"}
    assert rb"\u0000" not in ModelMessagesTypeAdapter.dump_json([response])


async def test_a_refused_temperature_is_not_sent_again(connect, wire):
    wire.script = [refusal(400, "Unsupported parameter: 'temperature'."), Reply("Hello.")]
    model = connect("azure-entra", llm_max_retries=0)
    for _ in range(2):
        await model.request(QUESTION)
    assert [seen.body.get("temperature") for seen in wire.seen] == [0.2, None, None]


async def test_a_server_that_gives_no_probabilities_is_not_asked_for_them_again(connect, wire):
    wire.script = [refusal(400, "`logprobs` is not supported."), Reply("Yes")]
    model = connect(llm_max_retries=0)
    for _ in range(2):
        assert first_words(await model.request(QUESTION, odds=True)) == []
    assert [seen.body.get("logprobs") for seen in wire.seen] == [True, None, None]


@pytest.mark.parametrize(
    ("settings", "options", "script", "limits", "text"),
    [
        ({}, {}, [], [1024, 16_000 - READ], "Whole."),
        ({"llm_context_tokens": 100_000}, {}, [refusal(400, "Too many.")], [1024, 16_384, 4096], "Whole."),
        ({}, {}, [refusal(400), refusal(413)], [1024, 16_000 - READ, 4096], "Cut"),
        ({"llm_profile": "small"}, {"expected_tokens": 300}, [], [300, 2048], "Whole."),
        ({"llm_max_tokens": 500}, {"expected_tokens": 300}, [], [300, 500], "Whole."),
        ({"llm_max_tokens": 500}, {}, [], [500], "Cut"),
        ({}, {"max_tokens": 2}, [], [2], "Cut"),
    ],
)
async def test_a_reply_outgrows_a_limit_that_nobody_chose(connect, wire, settings, options, script, limits, text):
    wire.script = [Reply("Cut", finish="length"), *script, Reply("Whole.")]
    model = connect(llm_max_retries=0, **settings)
    assert (await model.request(QUESTION, **options)).text == text
    await model.request(QUESTION, **options)
    assert [seen.body["max_tokens"] for seen in wire.seen] == [*limits, limits[0]]


@pytest.mark.slow
@pytest.mark.parametrize("provider", PROVIDERS)
@pytest.mark.parametrize("streamed", [False, True])
async def test_every_provider_s_cut_reply_is_asked_for_again(connect, wire, provider, streamed):
    wire.script = [Reply("Cut", finish="length"), Reply("Whole.")]
    shown = []
    listeners = {"on_text": shown.append, "on_restart": shown.clear} if streamed else {}
    assert (await connect(provider).request(QUESTION, **listeners)).text == "Whole."
    assert "".join(shown) == "Whole." * streamed


async def test_a_model_that_turns_out_to_reason_gets_room(connect, wire):
    wire.script = [Reply(thinking="Let me", finish="length"), Reply("Hello.")]
    response = await connect(llm_max_retries=0).request(QUESTION)
    assert (response.text, response.usage.input_tokens) == ("Hello.", 2 * READ)
    assert [seen.body["max_tokens"] for seen in wire.seen] == [1024, 1024 + 8192]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (refusal(401), "LLM_API_KEY"),
        (refusal(400, "Unknown field."), "Unknown field"),
        (refusal(400, code="context_length_exceeded"), "LLM_CONTEXT_TOKENS"),
        (refusal(429, code="insufficient_quota", type="insufficient_quota"), "billing"),
        (refusal(429, headers={"Retry-After": "3600"}), "rate-limited"),
        (Reply("Well", finish="content_filter"), "content filter"),
    ],
)
async def test_what_cannot_improve_is_not_retried(reply, expected, connect, wire):
    wire.script = [reply]
    with pytest.raises(ModelError, match=expected):
        await connect().request(QUESTION)
    assert len(wire.seen) == 1


async def test_an_unreachable_server_is_named_without_its_password(connect, closed_port):
    with pytest.raises(ModelError, match=r"cannot be reached at http://.*127.0.0.1") as caught:
        await connect(llm_base_url=closed_port.replace("//", "//me:hunter2@")).request(QUESTION)
    assert "hunter2" not in str(caught.value)


async def test_the_fallback_takes_over_with_its_own_key(connect, wire):
    model = connect(llm_fallback_model="claude", anthropic_api_key="another-fake-key", llm_max_retries=0)
    wire.script, log = [Reply("One two three four", breaks_off=True), Reply("Whole."), refusal(503)], []
    await model.request(QUESTION, on_text=log.append, on_restart=lambda: log.append(None))
    assert log == ["One", " two", None, "Whole."]
    assert wire.seen[1].headers["authorization"] == "Bearer another-fake-key"
    with pytest.raises(ModelError, match=r"openai-compatible:llama3:8b failed.*anthropic:claude.* failed"):
        await model.request(QUESTION)


@pytest.mark.parametrize("on_text", [None, len], ids=["whole", "streamed"])
async def test_cancelling_hangs_up(on_text, connect, wire):
    wire.script = [SILENCE]
    task = asyncio.create_task(connect().request(QUESTION, on_text=on_text))
    assert await asyncio.to_thread(wire.asked.wait, 30)
    task.cancel()
    with pytest.raises(asyncio.CancelledError):
        await task
    assert await asyncio.to_thread(wire.hung_up.wait, 30)
    assert len(wire.seen) == 1
