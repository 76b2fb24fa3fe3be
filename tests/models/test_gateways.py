"""Providers and gateways as they really behave."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic_ai.messages import ModelRequest, ModelResponse, TextPart, ThinkingPart

from deskhand.config.settings import Settings
from deskhand.core.errors import ModelError
from deskhand.models import failures
from deskhand.models.chat import Models
from deskhand.models.replies import structured
from deskhand.models.thinking import ShownText
from tests.models.conftest import KEY, QUESTION, SCHEMA, SEARCH
from tests.models.dialects import Reply
from tests.models.wire import Raw, refusal
from tests.tools.outside import service

pytestmark = pytest.mark.anyio

HEAD = {"id": "1", "created": 1, "model": "m"}


def stream(*deltas, ending="stop", usage=lambda _: None):
    choices = [*({"delta": delta} for delta in deltas), {"delta": {}, "finish_reason": ending}]
    chunks = (
        HEAD | {"object": "chat.completion.chunk", "choices": [{"index": 0, **choice}], "usage": usage(number)}
        for number, choice in enumerate(choices, 1)
    )
    text = "".join(f"data: {json.dumps(chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"
    return Raw(200, text.encode(), {"Content-Type": "text/event-stream"})


def whole(message, ending="stop", **more):
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": ending}
    return HEAD | {"object": "chat.completion", "choices": [choice], **more}


def piece(index, id, name, arguments):
    return {"tool_calls": [{"index": index, "id": id, "function": {"name": name, "arguments": arguments}}]}


A, B = '{"query": "a"}', '{"query": "b"}'
STREAMS = {
    "one index": [(0, "x", "search", A), (0, "y", "search", B)],
    "no index or id": [(None, None, "search", A), (None, None, "search", B)],
    "one id": [(0, "x", "search", A), (1, "x", "search", B)],
    "repeated fields": [(0, "x", "search", A[:5]), (0, "x", "search", A[5:]), (1, "y", "search", B)],
    "interleaved": [(0, "x", "search", A[:5]), (1, "y", "search", B[:5]), (0, "", "", A[5:]), (1, "", "", B[5:])],
    "all so far": [(0, "x", "search", A[:5]), (0, None, None, A), (1, "y", "search", B), (1, "y", "search", B)],
    "a placeholder": [(0, "x", "search", "{}"), (0, None, None, A), (1, "y", "search", {"query": "b"})],
    "a split name": [(0, "x", "sea", ""), (0, None, "rch", A), (1, "y", "search", B)],
}


@pytest.mark.parametrize("kind", STREAMS)
async def test_streamed_calls_come_out_whole_and_apart(connect, wire, kind):
    wire.script = [stream(*(piece(*one) for one in STREAMS[kind]), ending="tool_calls")]
    calls = (await connect().request(QUESTION, tools=[SEARCH], on_text=len)).tool_calls
    assert [(call.tool_name, call.args_as_dict()["query"]) for call in calls] == [("search", "a"), ("search", "b")]
    assert calls[0].tool_call_id != calls[1].tool_call_id


async def test_running_totals_of_usage_are_not_added_up(connect, wire):
    def so_far(count):
        return {"prompt_tokens": 100, "completion_tokens": count, "total_tokens": 100 + count}

    wire.script = [stream({"content": "One"}, {"content": " two"}, usage=so_far)]
    usage = (await connect().request(QUESTION, on_text=len)).usage
    assert (usage.input_tokens, usage.output_tokens) == (100, 3)


@given(st.sets(st.integers(0, 40)))
def test_reasoning_with_only_its_closing_tag_is_withdrawn_however_it_is_cut(cuts):
    text, shown = "Perhaps 7.</think>\n\nIt is `</think>`.", []
    passing = ShownText(shown.append, shown.clear)
    for start, end in zip([0, *sorted(cuts)], [*sorted(cuts), None], strict=True):
        passing.add(text[start:end])
    assert "".join(shown) == "It is `</think>`."


async def test_a_model_that_thinks_aloud_is_not_shown_doing_so_again(connect, wire):
    wire.script = [stream({"content": "Perhaps 7."}, {"content": "</think> It is 5."})]
    model, shown = connect(), []
    assert (await model.request(QUESTION, on_text=len)).text == "It is 5."
    await model.request(QUESTION, on_text=shown.append)
    assert shown == ["It is 5."]


async def test_openai_goes_to_the_gateway_that_llm_base_url_names(connect, wire):
    with service() as gateway:
        gateway.replies = [(200, whole({"content": "From the gateway."}))]
        model = connect("openai", llm_provider="openai", llm_base_url=f"{gateway.url}/v1")
        assert (await model.request(QUESTION)).text == "From the gateway."
    assert (wire.seen, gateway.requests[0].headers["Authorization"]) == ([], f"Bearer {KEY}")


def test_an_address_that_no_provider_uses_draws_a_warning():
    models = Models(Settings(llm_provider="groq", groq_api_key=KEY, llm_base_url="http://127.0.0.1:1/v1"))
    models.get(None)
    assert "LLM_BASE_URL is not used: requests go straight to groq" in models.warning


async def test_the_allowance_for_reasoning_shrinks_to_fit_a_quota_and_stays_so(connect, wire):
    wire.script = [refusal(413, "Request too large: Limit 8000, Requested 9216"), Reply("Hello.")]
    model = connect("groq")
    for _ in range(2):
        await model.request(QUESTION)
    await connect("groq", llm_reasoning_tokens=0).request(QUESTION)
    limits = [seen.body.get("max_tokens") or seen.body["max_completion_tokens"] for seen in wire.seen]
    assert limits == [9216, 3072, 3072, 1024]


async def test_one_long_thought_does_not_spoil_later_requests(connect, wire):
    thought = whole({"content": None, "reasoning_content": "Hm."}, "length")
    too_long = refusal(400, "This model's maximum context length is 8192 tokens. However, you requested 9300 tokens.")
    wire.script = [Raw(200, thought), too_long, Reply("Hello.")]
    model = connect()
    assert [(await model.request(QUESTION)).text for _ in range(2)] == ["Hello."] * 2
    assert [seen.body["max_tokens"] for seen in wire.seen] == [1024, 9216, 3072, 3072]


@pytest.mark.parametrize(("seconds", "waits"), [(300, True), (40, False)])
async def test_a_long_retry_after_is_waited_for_if_the_turn_has_time(connect, wire, monkeypatch, seconds, waits):
    pause, pauses = failures.pause, []
    monkeypatch.setattr(failures, "pause", lambda *a, **k: pauses.append(pause(*a, **k)) or (pauses[-1] and 0.001))
    wire.script = [refusal(429, headers={"Retry-After": "41"}), Reply("Hello.")]
    if waits:
        assert (await connect().request(QUESTION, seconds=seconds)).text == "Hello." and pauses[0] == 41
    else:
        with pytest.raises(ModelError, match="rate-limited"):
            await connect().request(QUESTION, seconds=seconds)


async def test_a_model_that_refuses_a_forced_tool_still_grades(connect, wire):
    graded = whole({"content": '{"reason": "Cited.", "grade": "PASS"}'})
    wire.script = [refusal(400, "Thinking mode does not support this tool_choice"), Raw(200, graded)]
    model = connect()
    for _ in range(2):
        assert structured(await model.request(QUESTION, schema=SCHEMA))["grade"] == "PASS"
    assert [seen.body["tool_choice"] for seen in wire.seen] == ["required", "auto", "auto"]


async def test_signed_thinking_that_has_gone_stale_is_left_out(connect, wire):
    thought = ModelResponse([ThinkingPart("Hm.", signature="SIGNED", provider_name="anthropic"), TextPart("Well.")])
    wire.script = [refusal(400, "Invalid `signature` in `thinking` block"), Reply("Hello.")]
    await connect("anthropic").request([*QUESTION, thought, ModelRequest.user_text_prompt("And?")])
    assert ["SIGNED" in seen.text for seen in wire.seen] == [True, False]


async def test_ollama_s_real_context_is_found_and_a_prompt_that_it_cut_is_an_error(connect):
    with service() as ollama:
        reply = (200, whole({"content": "Hello."}, system_fingerprint="fp_ollama"))
        ollama.replies = [reply, (200, {"models": [{"name": "llama3:8b", "context_length": 4096}]})] * 2
        model = connect(llm_base_url=f"{ollama.url}/v1")
        await model.request(QUESTION)
        assert (model.context_tokens, ollama.requests[1].path) == (4096, "/api/ps")
        with pytest.raises(ModelError, match=r"read only 4,096 tokens.*OLLAMA_CONTEXT_LENGTH"):
            await model.request([ModelRequest.user_text_prompt("word " * 6000)])
