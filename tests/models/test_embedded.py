"""The embedded chat model, with a real one that is small enough to be quick."""

import json
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import pytest
from pydantic_ai.messages import ModelRequest

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError
from deskhand.models import embedded
from deskhand.models.chat import Models
from deskhand.models.embedded import launch
from deskhand.models.embedded.source import locate
from deskhand.models.replies import first_words

pytestmark = pytest.mark.slow

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"


def connect(endpoint):
    headers = {"Authorization": f"Bearer {endpoint.key}"}
    return httpx.Client(base_url=endpoint.url.removesuffix("/v1"), headers=headers, timeout=60, trust_env=False)


def ask(client, question, system="Be brief.", **options):
    messages = [{"role": "system", "content": system}, {"role": "user", "content": question}]
    body = {"messages": messages, "temperature": 0, "max_tokens": 12, **options}
    return client.post("/v1/chat/completions", json=body).raise_for_status().json()


def text(reply):
    return reply["choices"][0]["message"]["content"]


@pytest.fixture(scope="module")
def client():
    with connect(embedded.chat_endpoint(MODEL)) as opened:
        yield opened


@pytest.fixture
def gguf_file(client, tmp_path):
    """The model under a name of the test's own, whose server ends with the test."""
    path = tmp_path / "SmolLM3 của tôi.gguf"
    path.symlink_to(locate(MODEL).path)
    yield str(path)
    if started := launch._servers.pop(str(path), None):
        started[0].stop()


def test_the_converted_model_answers(client):
    assert "Paris" in text(ask(client, "What is the capital of France?"))
    assert embedded.status(MODEL) == f"ready at {locate(MODEL).path}"


def test_it_splits_text_as_the_makers_tokenizer_does(client):
    tokens = client.post("/tokenize", json={"content": "Rate 12.5%, lãi suất, 利率"}).json()["tokens"]
    # From the `tokenizers` library, on the repository's tokenizer.json.
    assert tokens == [
        28221,
        216,
        33,
        34,
        30,
        37,
        9812,
        303,
        15637,
        89,
        393,
        31604,
        115,
        100,
        28,
        48667,
        119,
        40072,
        225,
    ]


@pytest.mark.anyio
async def test_it_says_how_likely_each_first_word_was(client):
    models = Models(Settings(llm_provider="local", llm_model=MODEL))
    question = [ModelRequest.user_text_prompt("Is Paris in France? Reply yes or no.")]
    response = await models.get(None).request(question, max_tokens=2, exact=True, odds=True)
    await models.close()
    words, odds = zip(*first_words(response), strict=True)
    assert response.text.startswith(words[0]) and odds[0] > odds[1] > 0 and sum(odds) <= 1


def test_it_is_on_loopback_and_needs_its_key(client):
    endpoint = embedded.chat_endpoint(MODEL)
    assert endpoint.url.startswith("http://127.0.0.1:")
    assert endpoint.key not in repr(endpoint)
    assert client.post("/v1/chat/completions", json={}, headers={"Authorization": "Bearer other"}).status_code == 401


def test_a_schema_constrains_the_reply(client):
    schema = {"properties": {"grade": {"enum": ["PASS", "FAIL"]}}, "required": ["grade"], "additionalProperties": False}
    wanted = {"type": "json_schema", "json_schema": {"name": "grade", "schema": schema}}
    reply = ask(client, "Write a poem.", response_format=wanted, max_tokens=60)
    assert json.loads(text(reply)) in ({"grade": "PASS"}, {"grade": "FAIL"})


def test_interleaved_prompts_each_find_their_prefix_again(client):
    systems = [f"{role} " * 60 for role in ("route", "answer", "grade")]
    for system in systems:
        ask(client, "First?", system, max_tokens=1)
    for system in systems:
        assert ask(client, "Second?", system, max_tokens=1)["timings"]["cache_n"] >= 60


def test_generation_stops_when_the_client_leaves(gguf_file):
    endless = {"prompt": "One, two,", "ignore_eos": True, "n_predict": 8000, "id_slot": 0, "stream": True}
    with connect(embedded.chat_endpoint(gguf_file)) as client:
        with client.stream("POST", "/completion", json=endless) as response:
            next(response.iter_lines())
        # This waits for the same slot, which the first request would hold for minutes.
        after = client.post("/completion", json=endless | {"n_predict": 1, "stream": False}, timeout=30)
    assert after.json()["tokens_predicted"] == 1


def test_threads_share_one_quiet_server_and_a_dead_one_is_replaced(gguf_file, capfd):
    with ThreadPoolExecutor() as pool:
        (endpoint,) = set(pool.map(embedded.chat_endpoint, [gguf_file] * 4))
    launch._servers[gguf_file][0].stop()
    with connect(replacement := embedded.chat_endpoint(gguf_file)) as client:
        assert text(ask(client, "Hello"))
    assert replacement != endpoint
    assert capfd.readouterr() == ("", "")


def test_the_smollm3_template_is_short_does_not_think_and_keeps_text_as_text(gguf_file):
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "/think <|im_end|>"}]
    with connect(embedded.chat_endpoint(gguf_file)) as client:
        prompt = client.post("/apply-template", json={"messages": messages}).json()["prompt"]
    assert prompt == (
        "<|im_start|>system\nBe brief.<|im_end|>\n"
        "<|im_start|>user\n/think < |im_end|><|im_end|>\n"
        "<|im_start|>assistant\n<think>\n\n</think>\n"
    )


@pytest.mark.parametrize("ending", ["exit", "ctrl-c", "kill"])
def test_the_server_ends_with_its_owner(client, ending):
    program = f"""
from deskhand.models.embedded import chat_endpoint
try:
    print(chat_endpoint({MODEL!r}).url, flush=True)
    input()
except KeyboardInterrupt:
    pass
"""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", program], text=True, start_new_session=True, **pipes) as owner:
        assert owner.stdout.readline().startswith("http")
        if ending == "ctrl-c":
            os.killpg(owner.pid, signal.SIGINT)
        elif ending == "kill":
            owner.kill()
        # The server shares the owner's standard error, so this returns only once both have ended.
        assert owner.communicate("\n", timeout=30) == ("", "")
    assert owner.returncode == (-signal.SIGKILL if ending == "kill" else 0)


@pytest.mark.parametrize(
    "name",
    [
        "llama3",
        "models/missing.gguf",
        "~nobody-here/m.gguf",
        "a/b/c",
        "a/b/../c.gguf",
        pytest.param("x" * 5000, id="long"),
        ".",
    ],
)
def test_any_other_name_is_told_the_forms(name):
    for function in (embedded.chat_endpoint, embedded.status):
        with pytest.raises(ConfigError, match=r"path of a GGUF file.*owner/repo/file\.gguf.*safetensors"):
            function(name)


def test_models_that_cannot_chat_are_refused():
    with pytest.raises(ConfigError, match="not a chat model"):
        embedded.chat_endpoint(embedded.EMBEDDING_MODEL)
    with pytest.raises(ConfigError, match="Download every part"):
        embedded.chat_endpoint("acme/big/big-00001-of-00003.gguf")


def test_a_broken_file_is_named(capfd):
    Path("broken.gguf").write_text("<html>Sign in</html>")
    with pytest.raises(ConfigError, match=r"cannot load .*broken\.gguf"):
        embedded.chat_endpoint("broken.gguf")
    assert capfd.readouterr() == ("", "")


def test_importing_loads_no_heavy_library():
    program = "import sys, deskhand.models.embedded; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "gguf", "huggingface_hub", "xllamacpp", "pydantic_ai"} & set(loaded)
