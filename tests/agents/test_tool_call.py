"""Whatever a tool does, the model is told and the run goes on."""

import asyncio
import threading
from pathlib import Path

import pytest

from deskhand import ConfigError, Evidence, Team
from tests.conftest import specialists, write
from tests.scripted import hand_to, use
from tests.tools import mcp_server

pytestmark = pytest.mark.slow


@pytest.fixture
def observe(serve, model):
    """Have a specialist with these keys make these calls. Gives the run, and what the model was told."""

    def observe(calls, request=None, **keys):
        model.supervisor, model.specialist = hand_to("a"), [calls, "Done."]
        run = serve(specialists=specialists(a=keys)).ask(**request or {})
        assert run["status"] == "completed"
        return run, model.of("specialist")[-1].results

    return observe


def test_failures_hangs_and_floods_are_observations(observe):
    release = threading.Event()

    def act(how: str) -> str:
        """Misbehave."""
        if how == "hang":
            release.wait()
        return {"flood": "word " * 1_000_000}[how]

    calls = use("act", how="fail") + use("act", how="hang") + use("act", how="flood") + use("act") + use("nothing")
    _, (failed, hung, flooded, malformed, absent) = observe(calls, functions=[act], read_only="act", timeout=2)
    release.set()
    assert "KeyError" in failed and "no result within 2 s" in hung
    assert len(flooded) < 21_000 and "cut" in flooded
    assert "how" in malformed and "no tool named nothing" in absent


def test_a_tool_that_raises_cancelled_error_stops_no_run(observe):
    async def give_up() -> str:
        """Await something that was cancelled."""
        raise asyncio.CancelledError

    assert "cut off" in observe(use("give_up"), functions=[give_up])[1][0]


def test_many_long_results_still_fit_the_model(observe, model, monkeypatch):
    monkeypatch.setenv("LLM_CONTEXT_TOKENS", "8000")

    def page(number: int) -> list[Evidence]:
        """Read a page."""
        return [Evidence(text=f"{number} {part} " * 1000) for part in range(100)]

    observe(use("page", number=1) + use("page", number=2) + use("page", number=3), functions=[page])
    assert max(len(prompt.text) for prompt in model.prompts) < 8000 * 3


@pytest.mark.usefixtures("each_database")
def test_a_nul_or_a_lone_surrogate_breaks_no_insert(serve, model):
    def odd(text: str) -> str:
        """Return what no database takes."""
        return "tool\x00\ud800"

    model.supervisor = hand_to("a", "task\x00\ud800")
    model.specialist = [use("odd", text="\x00\udfff"), "answer\x00\ud800 [1]"]
    http = serve(specialists=specialists(a={"functions": [odd]}))
    body = r'{"question": "q\u0000\ud800", "thread_id": "t\u0000", "user_id": "\udfff", "include_steps": true}'
    run = http.post("/agent", content=body, headers={"Content-Type": "application/json"}).json()
    assert (run["question"], run["answer"]) == ("q��", "answer�� [1]")
    assert run["sources"][0]["excerpt"] == "tool��"


def balance(customer_id: str, key: str, currency: str = "VND") -> str:
    """A customer's balance."""
    return f"{customer_id} has none in {currency}; {key}"


def test_a_bound_argument_is_hidden_and_comes_from_the_run_whatever_the_model_sends(observe, model):
    bind = {"customer_id": "user.id", "key": "call.key"}
    calls = use("balance", customer_id="binh") + use("balance")
    _, results = observe(calls, {"user_id": "an"}, functions=[balance], bind=bind)
    assert all("an has none" in result for result in results)
    assert len({result.split("; ")[1] for result in results}) == 2, "each call has its own idempotency key"
    assert "customer_id" not in model.of("validator")[0].text
    assert list(model.of("specialist")[0].tools["balance"]["properties"]) == ["currency"]


@pytest.mark.anyio
@pytest.mark.usefixtures("model")
@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"approve": ["balanse"]}, "approve: `balanse` matches no tool.*Did you mean `balance`"),
        ({"bind": {"customer": "user.id"}}, "bind: `customer` matches no tool's argument.*`customer_id`"),
    ],
)
async def test_a_guard_that_matches_nothing_is_an_error_at_start(keys, message):
    with pytest.raises(ConfigError, match=message):
        await Team(specialists=specialists(a={"functions": [balance], **keys})).ask("Hello")


@pytest.mark.parametrize(("gated", "offered"), [("pay", True), ("pya", False)])
def test_an_mcp_server_s_tools_are_off_until_its_gates_match(serve, model, gated, offered):
    server = {"command": "python", "args": [mcp_server.__file__]}
    model.supervisor, model.specialist = hand_to("a"), [use("pay", ledger="ledger"), "Done."]
    run = serve(specialists=specialists(a={"mcp": server, "approve": gated})).ask()
    assert (bool(model.of("specialist")[0].tools), run["status"] == "waiting") == (offered, offered)
    assert not Path("ledger").exists()


def test_a_chart_is_stored_with_the_run_and_the_source_shows_the_sql_and_its_rows(serve, model):
    write("sales.csv", "city,amount\nHuế,30\nHuế,12\n")
    chart = {"kind": "bar", "title": "Sales", "labels": ["Amount"], "series": [{"name": "Amount", "values": [42]}]}
    model.supervisor = hand_to("a")
    model.specialist = [use("run_sql", sql="SELECT sum(amount) FROM sales"), use("draw_chart", **chart), "42 [1]."]
    http = serve(specialists=specialists(a={"sql": "sales.csv"}))
    run = http.ask()
    [source], [link] = run["sources"], run["charts"]
    assert (run["verdict"], source["request"]) == ("PASS", "SELECT sum(amount) FROM sales")
    assert "42" in source["excerpt"]
    assert "Amount: 42" in http.get(link["url"]).text and http.get(link["url"] + "0").status_code == 404


def test_a_second_untitled_chart_does_not_replace_the_first(observe):
    code = "\n".join(f"draw_chart('bar', '', ['{to}'], {{'n': [{n}]}})" for to, n in [("Huế", 7), *[("Vinh", 9)] * 2])
    run, said = observe(use("run_python", code=code), {"question": "Huế has 7. Vinh has 9."}, python=True)
    assert len(run["charts"]) == 2, said
