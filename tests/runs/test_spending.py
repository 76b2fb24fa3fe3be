"""What a run has spent is counted however it ends, and a limit in dollars has the prices that it needs."""

import threading

import pytest
import sqlalchemy as sa

from deskhand import ConfigError, Team
from deskhand.store.tables.channels import allowances
from tests.conftest import specialists, write
from tests.loopback import Client, eventually
from tests.scripted import Reply, hand_to, until_set

PRICES = {"scripted": {"input": 1e6, "output": 1e6}}
BUDGET = {"per_day": 5}
SHOP = "https://shop.example"


def widget(**more):
    return {"widget": {"origins": [SHOP], "specialists": ["a"], **more}}


def spent(http, **query):
    return {row["key"]: row for row in http.get("/team/usage", params={"by": "model", **query}).json()["rows"]}


@pytest.fixture
def hanging():
    """A step of a script that gives no reply while the test lasts."""

    async def hang(_):
        await until_set(over)
        return "Too late."

    over = threading.Event()
    yield hang
    over.set()


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("keys", "fallback", "named"),
    [
        ({"budget": BUDGET}, None, "`budget`.*openai-compatible:scripted.*prices"),
        ({"budget": {"per_user_per_day": 1}, "prices": PRICES}, "spare", "spare.*prices"),
        ({"budget": BUDGET, "prices": PRICES, "validator": {"model": "judge"}}, None, "judge.*prices"),
        ({"budget": BUDGET, "prices": PRICES, "specialists": specialists(a={"model": "own"})}, None, "own.*prices"),
        ({"budget": BUDGET, "prices": {"scriptd": PRICES["scripted"]}}, None, "`prices` names scriptd.*scripted"),
        ({"channels": widget(overall={"dollars": 20})}, None, "widget.overall.dollars.*scripted.*prices"),
    ],
)
async def test_a_limit_in_dollars_that_cannot_be_counted_stops_the_start(model, monkeypatch, keys, fallback, named):
    if fallback:
        monkeypatch.setenv("LLM_FALLBACK_MODEL", fallback)
    with pytest.raises(ConfigError, match=named):
        async with Team(**{"specialists": specialists(a={}), **keys}):
            pass
    assert model.prompts == []


@pytest.mark.parametrize(
    "keys", [{"channels": widget()}, {"budget": BUDGET, "prices": {"scripted": {"input": 0, "output": 0}}}]
)
def test_the_widget_s_default_needs_no_prices_and_a_model_may_be_free(serve, keys):
    assert serve(**keys).ask()["answer"] == "Hello."


def test_a_listed_model_is_priced_even_if_its_reply_has_another_name(serve, model, monkeypatch):
    monkeypatch.delenv("LLM_BASE_URL")
    settings = {"LLM_PROVIDER": "openai", "LLM_MODEL": "gpt-4o", "OPENAI_API_KEY": "key", "OPENAI_API_BASE": model.url}
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert serve(budget=BUDGET).ask()["usage"]["cost"] > 0


def test_a_server_that_reports_no_usage_is_held_to_the_budget_by_an_estimate(serve, model, monkeypatch):
    frame = model._frame
    monkeypatch.setattr(model, "_frame", lambda *given: frame(*given) | {"usage": None})
    http = serve(budget=BUDGET, prices=PRICES)
    used = http.ask()["usage"]
    assert used["input_tokens"] > used["output_tokens"] > 0
    assert http.post("/agent", json={"question": "Again?"}).status_code == 429


@pytest.mark.parametrize("ending", ["cancel", "delete", "fail"])
def test_a_finished_guess_is_counted_however_its_run_ends(each_database, serve, model, hanging, ending):
    async def refuse(_):
        await until_set(guessed)
        return Reply("No.", status=400)

    write("docs/gate.md", "The gate is green.")
    guessed, model.supervisor = threading.Event(), refuse if ending == "fail" else hanging
    http = serve(specialists=specialists(a={"documents": "docs", "model": "own"}), speculate=True)
    run_id = http.start("What colour is the gate?", thread_id="t")
    eventually(lambda: any(prompt.finished.is_set() for prompt in model.of("specialist")) and model.of("supervisor"))
    guessed.set()
    if ending == "delete":
        http.delete("/threads/t").raise_for_status()
    elif ending == "cancel":
        http.post(f"/runs/{run_id}/cancel").raise_for_status()
    models = {"own"} if ending == "fail" else {"own", "scripted"}
    eventually(lambda: set(spent(http)) == models)
    [day] = spent(http, by="day").values()
    assert day["input_tokens"] == sum(row["input_tokens"] for row in spent(http).values()) > 0


def test_a_cancelled_call_counts_once_against_the_budget_and_the_visitor(database, serve, model, hanging):
    model.supervisor, model.specialist = hand_to("a"), hanging
    http = serve(channels=widget(), prices=PRICES)
    with Client(http.base_url, http.post("/visitors", headers={"Origin": SHOP}).json()["token"]) as visitor:
        visitor.headers["Origin"] = SHOP
        run_id = visitor.start()
        eventually(lambda: model.of("specialist"))
        visitor.post(f"/runs/{run_id}/cancel").raise_for_status()
    eventually(lambda: http.get(f"/runs/{run_id}").json()["usage"]["model_calls"] == 2)
    cost = http.get(f"/runs/{run_id}").json()["usage"]["cost"]
    charged = database.run(lambda connection: connection.scalars(sa.select(allowances.c.dollars)).all(), write=False)
    assert [spent(http)["scripted"]["cost"], *charged] == [cost] * 3


def test_a_call_that_outlasts_the_turn_is_counted(serve, model, hanging):
    model.supervisor = hanging
    run = serve(limits={"seconds": 1.5}).ask()
    assert (run["cut_short"], run["usage"]["model_calls"]) == (True, 1) and run["usage"]["input_tokens"] > 0


def test_unusable_replies_are_counted_at_the_price_of_the_model_that_gave_them(serve, model, monkeypatch):
    monkeypatch.setenv("LLM_FALLBACK_MODEL", "spare")
    model.supervisor = lambda prompt: "Hello." if prompt.body["model"] == "spare" else " "
    http = serve()
    assert http.ask()["answer"] == "Hello."
    for name, row in spent(http).items():
        assert row["input_tokens"] == sum(model.tokens_read(p) for p in model.prompts if p.body["model"] == name)
    assert set(spent(http)) == {"scripted", "spare"}


def test_a_request_that_the_provider_refuses_costs_nothing(serve, model):
    model.supervisor, http = Reply("No.", status=400), serve()
    assert http.settled(http.start())["usage"]["input_tokens"] == 0
