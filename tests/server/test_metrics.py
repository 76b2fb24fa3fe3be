import threading

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.loopback import eventually
from tests.runs import teller
from tests.scripted import Reply, hand_to, until_set, use

pytestmark = pytest.mark.slow


def total(http, name, **labels):
    samples = [each for family in text_string_to_metric_families(http.get("/metrics").text) for each in family.samples]
    return sum(
        each.value for each in samples if each.name == f"deskhand_{name}" and labels.items() <= each.labels.items()
    )


def test_a_run_that_pauses_is_counted_once(serve, model, monkeypatch):
    monkeypatch.setattr("deskhand.models.replies.cost", lambda _: 0.25)  # The scripted model has no price.
    calls = use("pay", to="nobody") + use("pay", to="Lan") + use("invented_tool")
    model.supervisor, model.specialist = hand_to("teller"), [calls, "Nothing was paid."]
    http = serve(**teller.team())
    run = http.ask()
    assert (total(http, "runs_total"), total(http, "tokens_total") > 0) == (0, True)
    for approval in run["approvals"]:
        http.decide(approval, approval["arguments"]["to"] == "nobody")
    run = http.settled(run["run_id"])
    assert eventually(lambda: total(http, "runs_total", status="completed", verdict="PASS")) == 1
    assert total(http, "runs_total") == total(http, "first_token_seconds_count") == 1
    assert total(http, "run_seconds_sum") == run["time_response"]
    assert total(http, "tokens_total", direction="input") == run["usage"]["input_tokens"]
    assert total(http, "tokens_total", direction="output") == run["usage"]["output_tokens"]
    assert total(http, "cost_dollars_total") == 0.25 * len(model.prompts)
    assert total(http, "tool_errors_total", specialist="teller") == 2, "the declined call is no error"
    assert "invented" not in http.get("/metrics").text


def test_cancelled_runs_are_counted_once_wherever_they_were(serve, model):
    model.supervisor, model.specialist = (
        hand_to("teller"),
        [use("pay", to="Lan"), lambda _: until_set(threading.Event())],
    )
    http = serve(**teller.team())
    waiting, working, queued = http.ask()["run_id"], http.start(thread_id="t"), http.start(thread_id="t")
    eventually(lambda: len(model.of("specialist")) == 2)
    assert total(http, "runs_active") == 1
    runs = [http.post(f"/runs/{run_id}/cancel").json() for run_id in (queued, working, waiting, waiting)][:3]
    eventually(lambda: total(http, "runs_active") == 0)
    assert total(http, "tokens_total", direction="input") == sum(run["usage"]["input_tokens"] for run in runs)
    assert total(http, "runs_total", status="cancelled") == 3


def test_failures_are_counted_for_admins_and_services_to_read(serve, model, sign_in):
    model.supervisor = Reply(status=400)
    http = serve()
    http.post("/agent", json={"question": "Well?"})
    assert total(http, "runs_total", status="failed", verdict="none") == total(http, "runs_total") == 1
    callers = [*(sign_in(http, role, role) for role in ("admin", "service", "user")), http]
    assert [caller.get("/metrics").status_code for caller in callers] == [200, 200, 403, 401]
