"""Pictures in requests: through every provider's real SDK, and to models that turn out not to see."""

import base64

import pytest
from pydantic_ai.messages import BinaryContent, ModelRequest, ToolReturnPart, UserPromptPart

from deskhand.config.settings import Settings
from deskhand.models.chat import Models
from deskhand.models.vision import NOT_SHOWN, PICTURE_TOKENS, can_see
from tests.models.conftest import SEARCH
from tests.models.dialects import Reply
from tests.models.test_sdks import CALL, ONE_OF_EACH, found
from tests.models.wire import refusal
from tests.pictures import screenshot

pytestmark = pytest.mark.anyio
RED, BLUE = (BinaryContent(screenshot(colour), media_type="image/png") for colour in ("red", "blue"))
ASKED = [ModelRequest([UserPromptPart(["[1] image.png", RED, "Why is this red?"])])]


@pytest.mark.parametrize("provider", ONE_OF_EACH)
async def test_an_attached_picture_and_a_viewed_page_go_in_the_provider_s_own_fields(provider, connect, wire):
    wire.script, model = [Reply("", [CALL]), Reply("It failed.")], connect(provider, llm_vision=True)
    calling = await model.request(ASKED, tools=[SEARCH])
    viewed = ModelRequest([ToolReturnPart("search", ["[2] report.pdf, page 2", BLUE], "call_1")])
    await model.request([*ASKED, calling, viewed], tools=[SEARCH], on_unseen=pytest.fail)
    fields = found(wire.seen[1].body, "image_url", "data", "bytes")
    encoded = [(field["url"] if isinstance(field, dict) else field).rpartition(",")[2] for field in fields]
    assert [base64.urlsafe_b64decode(text) for text in encoded] == [RED.data, BLUE.data]
    assert "report.pdf, page 2" in wire.seen[1].text


@pytest.mark.parametrize(
    "refused",
    [
        refusal(400, "messages[0].content must be a string"),
        refusal(400, "unknown variant `image_url`, expected `text`"),
        refusal(404, "No endpoints found that support image input"),
        refusal(500, "image input is not supported"),
        refusal(413),
    ],
)
async def test_a_refused_picture_is_left_out_of_that_request_alone(refused, connect, wire):
    wire.script, model, unseen = [refused, Reply("I cannot see it.")], connect(llm_vision=True), []
    assert (await model.request(ASKED, on_unseen=lambda: unseen.append(1))).text == "I cannot see it."
    assert unseen and NOT_SHOWN in wire.seen[1].body["messages"][0]["content"]
    await model.request(ASKED, on_unseen=pytest.fail)
    assert "image_url" in wire.seen[2].text


async def test_a_fallback_that_cannot_see_is_told_so_and_so_is_the_caller(connect, wire):
    wire.script, unseen = [refusal(401), Reply("No idea.")], []
    model = connect(llm_vision="llama3:8b", llm_fallback_model="other")
    await model.request(ASKED, on_unseen=lambda: unseen.append(1))
    assert unseen and ["image_url" in seen.text for seen in wire.seen] == [True, False]


async def test_a_picture_is_counted_by_its_tokens_and_not_by_its_bytes(connect, wire):
    large = [ModelRequest([UserPromptPart([BinaryContent(bytes(300_000), media_type="image/png"), "Why?"])])]
    wire.script, used = [Reply("It is cut off here and now.", breaks_off=True), Reply("Red.")], []
    await connect(llm_vision=True).request(large, on_text=len, on_reply=lambda _, reply: used.append(reply.usage))
    assert PICTURE_TOKENS < used[0].input_tokens < PICTURE_TOKENS + 100


def test_what_is_known_of_a_model_decides_unless_the_setting_does():
    seeing = "gemini-3.8-flash gpt-6-luna gpt-4o-mini o3 global.anthropic.claude-haiku-5-5 gemma3:12b qwen2.5vl:7b"
    seeing += " Qwen/Qwen3-VL-8B-Instruct meta-llama/llama-4-scout-17b us.amazon.nova-pro-v1:0"
    blind = (
        "openai/gpt-oss-120b o3-mini gpt-3.5-turbo llama3:8b gemma3:1b us.amazon.nova-micro-v1:0 vllm-model my-model"
    )
    every = [*seeing.split(), *blind.split()]

    def seen_by(provider="groq", **settings):
        return [name for name in every if can_see(provider, name, Settings(**settings))]

    assert seen_by() == seeing.split()
    assert seen_by(llm_vision="true") == every
    assert seen_by(llm_vision="false") == seen_by("local", llm_vision="true") == []
    assert seen_by(llm_vision="groq:o3, my-model") == ["o3", "my-model"]


def test_a_misspelt_setting_draws_a_warning(monkeypatch):
    for name, value in {"LLM_VISION": "ture", "GROQ_API_KEY": "fake-key"}.items():
        monkeypatch.setenv(name, value)
    (models := Models(Settings.load())).get(None)
    assert "LLM_VISION names ture" in models.warning
