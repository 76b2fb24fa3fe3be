import hmac
import json
import queue

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from tests.conftest import write
from tests.loopback import eventually, on_show, serving
from tests.runs.teller import ledger, team
from tests.scripted import Reply, hand_to, use


@pytest.fixture(autouse=True)
def _script(model):
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="an"), "Finished."]


def outcomes(run):
    return [(action["arguments"]["to"], action["outcome"]) for action in run["actions"]]


@pytest.mark.usefixtures("each_database")
def test_approved_rejected_and_ungated_calls_run_once_never_and_once(serve, model):
    model.specialist = [use("pay", to="an") + use("pay", to="binh") + use("look"), "Finished."]
    http = serve(**team())
    events = http.ask_streaming()
    run_id, (an, binh) = events[0]["run_id"], events[-1]["approvals"]
    assert (events[-1]["status"], ledger(), an["arguments"]) == ("waiting", ["look"], {"to": "an"})
    assert on_show(events) == events[-1]["answer"] == "Waiting for approval: `pay`."

    assert [http.decide(an, yes).status_code for yes in (True, True, False)] == [200, 200, 409]
    assert http.get("/approvals").json()["approvals"] == http.events(run_id)[-1]["approvals"] == [binh]
    assert [http.decide(binh, False, note="Too much.").status_code for _ in range(2)] == [200, 200]

    rest = http.events(run_id, after=events[-1]["id"])
    assert (ledger(), outcomes(rest[-1])) == (["look", "pay an"], [("an", "done"), ("binh", "rejected")])
    assert on_show(events + rest) == rest[-1]["answer"] == "Finished."
    assert http.events(run_id) == events[:-1] + rest, "a replay omits the `done` that was superseded"
    assert "Too much." in model.of("specialist")[-1].results[1]


def test_a_waiting_run_blocks_no_thread_and_spends_no_time_budget(serve, model):
    http = serve(**team(limits={"seconds": 100}))
    waiting = http.ask(thread_id="t")
    model.supervisor = "Hello again."
    assert http.ask(thread_id="t")["status"] == "completed"
    assert http.get(f"/runs/{waiting['run_id']}").json() == waiting
    http.decide(waiting["approvals"][0])
    assert http.settled(waiting["run_id"])["verdict"] == "PASS"


def test_after_a_gated_call_a_retry_only_rewrites(serve, model):
    model.specialist = [use("pay", to="an"), "Wrong.", lambda p: use("pay", to="an") if p.may_call else "Right."]
    model.validator = [lambda prompt: prompt.grade("FAIL", query="pay again"), "PASS"]
    http = serve(**team())
    run = http.ask()
    http.decide(run["approvals"][0])
    assert (http.settled(run["run_id"])["answer"], ledger()) == ("Right.", ["pay an"])


@pytest.mark.parametrize(
    ("to", "afterwards", "status", "outcome", "said"),
    [
        ("an", Reply(status=400), "failed", "done", "`pay` was carried out."),
        ("an", "It cost 77.", "completed", "done", "`pay` was carried out."),
        ("nobody", "It cost 77.", "completed", "failed", "`pay` was tried, and failed."),
    ],
)
def test_a_bad_ending_says_what_was_done(serve, model, to, afterwards, status, outcome, said):
    model.specialist = [use("pay", to=to), afterwards]
    http = serve(**team(on_fail="withhold"))
    run = http.ask()
    http.decide(run["approvals"][0])
    ending = http.events(run["run_id"])[-1]
    assert (ending["status"], outcomes(ending)) == (status, [(to, outcome)])
    assert ending["answer"].endswith(said)


def test_an_approval_expires_and_cannot_be_given_late(serve, model):
    http = serve(**team({"tool": "pay", "expires": "0.2s"}))
    run = http.ask()
    eventually(lambda: http.get(f"/runs/{run['run_id']}").json()["status"] == "completed")
    assert http.decide(run["approvals"][0]).status_code == 409
    assert (outcomes(http.settled(run["run_id"])), ledger()) == ([("an", "expired")], [])


def test_cancelling_a_waiting_run_closes_its_approvals(serve):
    http = serve(**team())
    run = http.ask()
    cancelled = http.post(f"/runs/{run['run_id']}/cancel").json()
    assert (cancelled["status"], outcomes(cancelled)) == ("cancelled", [("an", "expired")])
    assert http.decide(run["approvals"][0]).status_code == 409
    assert not (http.get("/approvals").json()["approvals"] or ledger())
    assert on_show(http.events(run["run_id"])) == cancelled["answer"]


def test_cancelling_during_a_gated_call_says_that_its_outcome_is_unknown(serve):
    hold = write("hold", "")
    http = serve(**team())
    run = http.ask()
    http.decide(run["approvals"][0])
    eventually(ledger)
    assert outcomes(http.post(f"/runs/{run['run_id']}/cancel").json()) == [("an", "unknown")]
    hold.unlink()


def test_the_record_of_a_decision_outlives_its_thread(serve):
    http = serve(**team())
    run = http.ask(thread_id="t", user_id="an")
    assert http.decide(run["approvals"][0], user_id="binh").status_code == 404
    http.decide(run["approvals"][0], user_id="an", note="Go.")
    http.settled(run["run_id"])
    http.delete("/threads/t", params={"user_id": "an"}).raise_for_status()
    [record] = http.get("/approvals", params={"closed": True}).json()["approvals"]
    assert (record["status"], record["decided_by"], record["note"]) == ("approved", "an", None)
    assert record["arguments"] == {} and record["decided_at"] > record["requested_at"]


def test_a_webhook_is_told_with_a_signature_and_again_if_it_fails(serve, monkeypatch):
    monkeypatch.setattr("deskhand.runs.webhook.FIRST_RETRY", 0.1)
    heard, statuses = queue.Queue(), [204, 500]

    async def hook(request):
        heard.put((await request.body(), request.headers))
        return Response(status_code=statuses.pop())

    with serving(uvicorn.Config(Starlette(routes=[Route("/", hook, methods=["POST"])]), log_config=None)) as url:
        monkeypatch.setenv("DESKHAND_APPROVAL_WEBHOOK", f"{url}/")
        monkeypatch.setenv("DESKHAND_WEBHOOK_SECRET", "a shared secret")
        [approval] = serve(**team()).ask()["approvals"]
        (first, _), (body, headers) = heard.get(timeout=60), heard.get(timeout=60)
    assert first == body and json.loads(body)["approval"] == approval
    assert headers["x-deskhand-signature"] == "sha256=" + hmac.new(b"a shared secret", body, "sha256").hexdigest()
