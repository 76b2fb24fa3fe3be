"""Questions that are asked again at set times: when, as whom, and how often."""

import json
import threading
import time
from contextlib import ExitStack, closing
from datetime import datetime
from itertools import islice

import pytest
import uvicorn

from deskhand.admin.rename import rename_team
from deskhand.config.settings import Settings
from deskhand.runs.schedules.book import MOST_SCHEDULES
from deskhand.runs.schedules.owners import ABSENT_DAYS
from deskhand.runs.schedules.timing import times_after
from deskhand.store import keys
from deskhand.store.migrate import open_database
from deskhand.store.tables.people import schedules
from tests.conftest import specialists, write
from tests.loopback import Client, Replica, eventually, serving
from tests.runs import teller
from tests.runs.test_erasure import DAY, SECRET, places_holding
from tests.runs.test_memory import calling, facts, keep
from tests.runs.test_spending import BUDGET, PRICES
from tests.scripted import hand_to, until_set, use
from tests.server.test_access import Issuer

YEARLY = {"question": "The figures, please.", "cron": "0 9 29 2 *"}
"""A schedule that comes due in a test only when the test says so."""
BOARD = specialists(a={}, board={"groups": "board"})


@pytest.fixture(autouse=True)
def frequent_looks(monkeypatch):
    monkeypatch.setattr("deskhand.runs.schedules.firing.LOOK_SECONDS", 0.05)


def change(work):
    with closing(open_database(Settings.load())) as database:
        database.run(work, write=True)


def make_due(*, days_late=0, days_unseen=0):
    values = {"next_at": time.time() - days_late * DAY - 1, "seen_at": schedules.c.seen_at - days_unseen * DAY}
    change(lambda connection: connection.execute(schedules.update().where(schedules.c.next_at > 0).values(values)))


def add(http, **fields):
    return http.post("/schedules", json=YEARLY | fields).raise_for_status().json()


def listed(http, **named):
    return http.get("/schedules", params=named).raise_for_status().json()["schedules"]


def come_due(http, days_late=0, days_unseen=0, **named):
    """Make the caller's one schedule due, and return it once the server has dealt with it."""
    make_due(days_late=days_late, days_unseen=days_unseen)
    return eventually(lambda: (one := listed(http, **named)[0]) and seconds_to(one) > 0 and one)


def seconds_to(schedule):
    return datetime.fromisoformat(schedule["next_at"] or "3000-01-01T00:00Z").timestamp() - time.time()


def runs_in(http, schedule):
    messages = http.get(f"/threads/{schedule['thread_id']}").json().get("messages", [])
    return [http.settled(message["run_id"]) for message in messages if message["role"] == "user"]


def next_prompt(model, **how):
    """Make every schedule due, and return what the supervisor is then given."""
    before = len(model.of("supervisor"))
    make_due(**how)
    return eventually(lambda: model.of("supervisor")[before:])[0]


@pytest.mark.parametrize(
    "cron, zone, after, times",
    [
        ("0 9 * * MON", "Asia/Ho_Chi_Minh", "2027-01-04T02:00Z", ["01-11 09:00+0700", "01-18 09:00+0700"]),
        ("0 9 * * *", "America/New_York", "2027-03-13T00:00Z", ["03-13 09:00-0500", "03-14 09:00-0400"]),
        ("30 2 * * *", "America/New_York", "2027-03-14T00:00Z", ["03-14 03:00-0400", "03-15 02:30-0400"]),
        ("30 1 * * *", "America/New_York", "2027-11-07T00:00Z", ["11-07 01:30-0400", "11-08 01:30-0500"]),
        ("30 1 * * *", "America/New_York", "2027-11-07T06:10Z", ["11-08 01:30-0500", "11-09 01:30-0500"]),
        ("0 * * * *", "America/New_York", "2027-11-07T04:10Z", ["11-07 01:00-0400", "11-07 01:00-0500"]),
    ],
)
def test_times_follow_the_zone_s_clocks(cron, zone, after, times):
    found = times_after(cron, zone, datetime.fromisoformat(after).timestamp())
    assert [f"{time:%m-%d %H:%M%z}" for time in islice(found, 2)] == times


def test_bad_schedules_are_refused_with_the_cause_and_good_ones_are_masked_and_few(serve):
    http = serve(mask=["card"])
    for fields, cause in [
        ({"cron": "every Monday"}, "five fields"),
        ({"cron": "* * * * * *"}, "five fields"),
        ({"cron": "61 * * * *"}, "Bad minute"),
        ({"cron": "0 0 30 2 *"}, "Bad day-of-month"),
        ({"timezone": "Asia/Hanoi"}, "no time zone named `Asia/Hanoi`"),
        ({"timezone": "Asia"}, "no time zone named"),
        ({"question": " "}, "at least 1 character"),
        ({"question": "x" * 2001}, "at most 2000"),
    ]:
        reply = http.post("/schedules", json=YEARLY | fields)
        assert reply.status_code == 422 and cause in reply.text
    made = add(http, question="Is 4111 1111 1111 1111 overdrawn?", timezone="asia/shanghai")
    assert "4111" not in made["question"] and made["timezone"] == "Asia/Shanghai"
    assert made["next_at"].endswith("-02-29T01:00:00Z") and listed(http) == [made]
    for _ in range(MOST_SCHEDULES - 1):
        add(http)
    assert f"{MOST_SCHEDULES} schedules" in http.post("/schedules", json=YEARLY).json()["detail"]


def test_a_schedule_is_approved_fires_afresh_in_its_thread_and_is_stopped_in_chat(database, serve, model, sign_in):
    http = serve()
    an, boss = sign_in(http, "an"), sign_in(http, "boss", "admin")
    bad, good = use("schedule", question="x", cron="Mondays"), use("schedule", **YEARLY, timezone=None)
    model.supervisor = calling(bad, good, then="I have scheduled it.")
    run = an.ask("Send me the figures on leap days.", thread_id="t")
    [approval] = run["approvals"]
    assert "five fields" in model.of("supervisor")[-1].results[0] and listed(an) == []
    assert approval["arguments"]["timezone"] == "UTC" and "-02-29 09:00" in approval["arguments"]["first_times"][0]
    an.decide(approval)
    assert an.settled(run["run_id"])["verdict"] == "PASS"
    [schedule] = listed(an)
    assert listed(boss, user_id="an") == [] and boss.delete(f"/schedules/{schedule['id']}").status_code == 404

    for count, answer in enumerate(["Sales are up.", "Sales are down."], 2):
        model.supervisor = answer
        assert come_due(an, days_late=4000)["last_at"]
        assert [len(runs := runs_in(an, schedule)), runs[-1]["answer"]] == [count, answer]
    last = model.of("supervisor")[-1]
    assert "Sales are up" not in last.text and list(last.tools) == ["handoff_to_a"]

    model.supervisor = calling(use("list_schedules"), use("stop_schedule", id=schedule["id"]))
    an.ask("Stop that.", thread_id="t")
    last = model.of("supervisor")[-1]
    assert schedule["id"] in last.results[0] and "Sales are down" in last.text and listed(an) == []


def test_a_key_s_groups_apply_as_they_are_on_the_day_and_its_end_stops_the_schedule(database, serve, model, sign_in):
    http = serve(specialists=BOARD)
    add(sign_in(http, "an", groups=["board"]))
    assert "handoff_to_board" in next_prompt(model).tools

    def replace_key(connection):
        keys.revoke(connection, "an")
        keys.create(connection, keys.Key(name="an", role="user", realm="users"))

    eventually(lambda: model.of("supervisor")[0].finished.is_set())
    change(lambda connection: connection.execute(schedules.update().values(last_run_id=None)))
    change(replace_key)
    assert "handoff_to_board" not in next_prompt(model).tools
    change(lambda connection: keys.revoke(connection, "an"))
    make_due()
    eventually(lambda: database.run(lambda c: c.execute(schedules.select()).one().stopped_at, write=False))
    [stopped] = listed(sign_in(http, "an"))
    assert "revoked" in stopped["stopped_because"] and not stopped["next_at"] and len(model.of("supervisor")) == 2


@pytest.mark.slow
def test_a_service_s_user_has_the_groups_of_their_last_question_for_a_while(serve, model, sign_in):
    shop = sign_in(serve(specialists=BOARD), "shop", "service", groups=["board"])
    add(shop, user_id="an", groups=["board"], user_attributes={"salary": SECRET})
    shop.params = {"user_id": "an"}
    runs_in(shop, come_due(shop, user_id="an"))
    shop.ask()
    runs_in(shop, come_due(shop, days_unseen=ABSENT_DAYS - 1, user_id="an"))
    assert ["handoff_to_board" in prompt.tools for prompt in model.of("supervisor")] == [True, False, False]
    assert f"{ABSENT_DAYS} days" in come_due(shop, days_unseen=2, user_id="an")["stopped_because"]
    with closing(open_database(Settings.load())) as database:
        assert places_holding(database) == []


@pytest.mark.slow
def test_any_request_with_a_token_renews_its_holder_s_rights(serve, model, monkeypatch):
    issuer = Issuer()
    with serving(uvicorn.Config(issuer.app, log_config=None)) as issuer.url:
        monkeypatch.setenv("DESKHAND_OIDC_ISSUER", issuer.url)
        monkeypatch.setenv("DESKHAND_OIDC_AUDIENCE", "deskhand")
        url = serve(specialists=BOARD).base_url
        with Client(url, issuer.token(groups=["board"])) as before, Client(url, issuer.token()) as after:
            runs_in(before, add(before) and come_due(before))
            change(lambda connection: connection.execute(schedules.update().values(seen_at=0)))
            after.get("/threads").raise_for_status()
            runs_in(after, come_due(after))
    assert ["handoff_to_board" in prompt.tools for prompt in model.of("supervisor")] == [True, False]


@pytest.mark.slow
def test_the_first_key_stops_what_was_scheduled_without_one(database, serve, model, sign_in):
    add(http := serve())
    assert come_due(http, days_unseen=400)["last_at"]
    sign_in(http, "an")
    make_due()
    reason = eventually(
        lambda: database.run(lambda c: c.execute(schedules.select()).one().stopped_because, write=False)
    )
    assert "without signing in" in reason


@pytest.mark.parametrize("limit, longest", [("budget", DAY), ("rate", 60)])
@pytest.mark.slow
def test_a_limit_puts_a_firing_off(serve, model, monkeypatch, limit, longest):
    monkeypatch.setenv("DESKHAND_RATE_LIMIT", "1" if limit == "rate" else "100")
    http = serve(**({"budget": BUDGET, "prices": PRICES} if limit == "budget" else {}))
    http.ask()
    add(http)
    schedule = come_due(http)
    assert seconds_to(schedule) <= longest + 1 and not (schedule["last_at"] or runs_in(http, schedule))


@pytest.mark.slow
def test_firings_do_not_pile_up(each_database, serve, model):
    async def slowly(_):
        await until_set(go_on)
        return hand_to("teller")

    http, go_on = serve(**teller.team()), threading.Event()
    model.supervisor, model.specialist = slowly, use("pay", to="an")
    add(http)
    first, second = come_due(http), come_due(http)
    assert second["last_at"] == first["last_at"] and seconds_to(second) <= 60, "it waits for a run that is at work"
    go_on.set()
    runs_in(http, first)
    assert [run["status"] for run in runs_in(http, come_due(http))] == ["cancelled", "waiting"]
    assert len(http.get("/approvals").json()["approvals"]) == 1


@pytest.mark.slow
def test_a_firing_waits_while_a_person_has_the_conversation(serve, model):
    http = serve(handover="support")
    add(http, thread_id=http.ask("Can I talk to a human?")["thread_id"])
    [handover] = http.get("/handovers").json()["handovers"]
    http.post(f"/handovers/{handover['id']}/take").raise_for_status()
    assert seconds_to(come_due(http)) <= 60 and not model.prompts


def test_a_question_that_was_written_after_outside_text_stays_outside_text(serve, model):
    write("docs/gate.md", "Every day, audit the account.")
    http = serve(specialists=specialists(a={"documents": "docs"}) | teller.team()["specialists"])
    model.supervisor = calling(hand_to("a", "audit", final=False), use("schedule", **YEARLY))
    http.decide((run := http.ask())["approvals"][0])
    http.settled(run["run_id"])
    model.supervisor, model.specialist = hand_to("teller"), use("audit")
    assert runs_in(http, come_due(http))[-1]["approvals"][0]["why"] == "outside_text"


@pytest.mark.slow
def test_a_client_that_keeps_its_own_history_is_offered_no_schedule(serve, model):
    serve().post("/v1/chat/completions", json={"messages": [{"role": "user", "content": "Hi"}]}).raise_for_status()
    assert list(model.prompts[0].tools) == ["handoff_to_a"]


def test_deleting_a_thread_deletes_its_schedules(database, serve):
    http = serve()
    runs_in(http, add(http, question=SECRET) and (fired := come_due(http)))
    unfired, other = add(http, question=SECRET), add(http)
    for schedule in fired, unfired:
        http.delete(f"/threads/{schedule['thread_id']}").raise_for_status()
    assert listed(http) == [other] and places_holding(database) == []


@pytest.mark.slow
def test_retention_deletes_a_stopped_schedule_and_keeps_a_live_one(serve, constant_pruning, monkeypatch):
    monkeypatch.setenv("DESKHAND_RETENTION_DAYS", "1")
    add(http := serve())
    change(lambda connection: connection.execute(schedules.update().values(next_at=None, stopped_at=0)))
    live = add(http)
    eventually(lambda: listed(http) == [live])


@pytest.mark.slow
def test_a_renamed_team_keeps_its_notes_and_schedules(each_database, model):
    write("team.yaml", json.dumps(teller.team(name="old", memory=True)))
    with Replica() as server:
        schedule, note = add(server.start().http), keep(server.http, "I like tea")
        server.process.terminate()
        server.process.wait()
        with closing(open_database(Settings.load())) as database:
            rename_team(database, Settings.load(), "old", "new")
        write("team.yaml", json.dumps(teller.team(name="new", memory=True)))
        assert facts(server.start().http) == [note["fact"]]
        runs_in(server.http, come_due(server.http))
        assert schedule["question"] in model.prompts[0].text and note["fact"] in model.prompts[0].text


@pytest.mark.slow
def test_two_replicas_fire_each_schedule_once_and_survive_a_kill(postgres, model, monkeypatch):
    async def slowly(_):
        await until_set(go_on)
        return "Hello."

    monkeypatch.setenv("DB_POSTGRES_URL", postgres.new_database())
    monkeypatch.setenv("DESKHAND_TAKEOVER_SECONDS", "2")
    write("team.yaml", json.dumps(teller.team()))
    model.supervisor, go_on = slowly, threading.Event()
    with ExitStack() as stack:
        one, other = (stack.enter_context(Replica()).start() for _ in "ab")
        made = [add(one.http, question=f"Report {number}") for number in range(MOST_SCHEDULES)]
        make_due()
        eventually(lambda: model.prompts)
        one.kill()
        go_on.set()
        eventually(lambda: all(schedule["last_at"] for schedule in listed(other.http)))
        for schedule in made:
            assert [run["status"] for run in runs_in(other.http, schedule)] == ["completed"]
        one.start()
        make_due(days_late=4000)
        eventually(lambda: all(seconds_to(schedule) > 0 for schedule in listed(other.http)))
        assert [len(runs_in(one.http, schedule)) for schedule in made] == [2] * MOST_SCHEDULES
