import csv
import threading
from datetime import UTC, datetime

import pytest
import yaml

from tests.conftest import specialists, write
from tests.loopback import Replica
from tests.scripted import Reply, hand_to, until_set

PRICES = {"scripted": {"input": 1e6, "output": 2e6}}


def rows(http, **query):
    return http.get("/team/usage", params=query).raise_for_status().json()["rows"]


def test_usage_adds_up_by_day_person_and_model_and_outlives_its_threads(each_database, serve, model):
    model.supervisor = [hand_to("a"), "Hello.", Reply("No.", status=400)]
    http = serve(prices=PRICES, specialists=specialists(a={"model": "unpriced"}))
    runs = [http.ask(user_id="an", user_name="Trần An", thread_id="t"), http.ask(user_id="binh")]
    http.post("/agent", json={"question": "Well?", "user_id": "binh"})
    http.put(f"/runs/{runs[0]['run_id']}/feedback?user_id=an", json={"vote": "down"}).raise_for_status()
    http.delete("/threads/t?user_id=an").raise_for_status()
    greeting = runs[1]["usage"]
    assert greeting["cost"] == greeting["input_tokens"] + 2 * greeting["output_tokens"]

    [day] = rows(http)
    assert day["key"] == runs[0]["created_at"][:10]
    assert [day[name] for name in ("runs", "passed", "failed", "votes_down")] == [3, 1, 1, 1]
    for name in "input_tokens", "output_tokens", "cost":
        assert (
            day[name]
            == sum(run["usage"][name] for run in runs)
            == sum(row[name] or 0 for row in rows(http, by="model"))
        )
    assert [(row["key"], row["name"], row["runs"]) for row in rows(http, by="user")] == [
        ("an", "Trần An", 1),
        ("binh", "", 2),
    ]
    assert [(row["key"], row["runs"], row["unpriced"]) for row in rows(http, by="model")] == [
        ("scripted", 2, 0),
        ("unpriced", 1, 1),
    ]
    assert rows(http, until="2020-01-01") == rows(http, since="2999-01-01") == []


def test_a_fallback_s_reply_is_counted_at_its_own_price(serve, model, monkeypatch):
    monkeypatch.setenv("LLM_FALLBACK_MODEL", "spare")
    model.supervisor = lambda prompt: "Hello." if prompt.body["model"] == "spare" else Reply("No.", status=400)
    http = serve(prices=PRICES | {"openai-compatible:spare": {"input": 0, "output": 1e6}})
    used = http.ask()["usage"]
    assert [(row["key"], row["cost"]) for row in rows(http, by="model")] == [("spare", used["output_tokens"])]


def test_the_cells_of_an_export_stay_text(serve):
    http = serve()
    for user_id, name in [("=1+1", "Trần, An"), ("007", "@SUM(A1)"), ("x;=2", " -1")]:
        http.ask(user_id=user_id, user_name=name)
    reply = http.get("/team/usage", params={"by": "user", "format": "csv"})
    found = {row["user"]: row["name"] for row in csv.DictReader(reply.content.decode("utf-8-sig").splitlines())}
    assert found == {"'=1+1": "Trần, An", "'007": "'@SUM(A1)", "x;'=2": "'-1"}


def test_a_budget_refuses_new_questions_and_those_that_were_queued(serve, model):
    async def slowly(_):
        await until_set(gate)
        return "Hello."

    gate, model.supervisor = threading.Event(), slowly
    http = serve(prices=PRICES, budget={"per_user_per_day": 1})
    asking = {"json": {"question": "Well?", "user_id": "an", "thread_id": "t"}, "headers": {"Idempotency-Key": "k"}}
    first, queued = http.post("/runs", **asking).json()["run_id"], http.start(user_id="an", thread_id="t")
    gate.set()
    assert [http.settled(run_id)["cause"] for run_id in (first, queued)] == [None, "budget"]
    refused = http.post("/agent", json={"question": "Well?", "user_id": "an"})
    now = datetime.now(UTC)
    assert (refused.status_code, refused.json()["cause"]) == (429, "budget")
    assert int(refused.headers["Retry-After"]) == pytest.approx(86400 - now.timestamp() % 86400, abs=60)
    assert http.post("/runs", **asking).json()["run_id"] == first
    http.ask(user_id="binh")
    assert len(model.prompts) == 2


def test_with_no_budget_a_price_for_another_model_is_only_a_warning(serve, caplog):
    assert serve(prices={"scriptd": PRICES["scripted"]}).ask()["usage"]["cost"] is None
    assert "`prices` names scriptd, which this team does not use" in caplog.text


@pytest.mark.slow
def test_the_team_s_budget_holds_across_replicas(postgres, serve, monkeypatch):
    monkeypatch.setenv("DB_POSTGRES_URL", postgres.new_database())
    team = {"prices": PRICES, "budget": {"per_day": 1}, "specialists": specialists(a={})}
    write("team.yaml", yaml.safe_dump(team))
    with Replica().start() as other:
        serve(**team).ask(user_id="an")
        refused = other.http.post("/agent", json={"question": "Well?", "user_id": "binh"})
    assert (refused.status_code, refused.json()["detail"][:17]) == (429, "The team's budget")
