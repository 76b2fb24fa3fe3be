"""Rights, and the team itself, are judged when a thing is done, and not only when it was asked for."""

import logging
from contextlib import closing

import pytest
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.graph import MessagesState, StateGraph

from deskhand import Team
from deskhand.settings import Settings
from deskhand.store import keys
from deskhand.store.migrate import open_database
from tests.conftest import specialists, write
from tests.loopback import deskhand
from tests.runs.teller import ledger, team
from tests.scripted import hand_to, use

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def _script(model):
    model.supervisor, model.specialist = [hand_to("teller"), "Sorry."], [use("pay", to="an"), "Finished."]


def for_staff(approve="pay"):
    keys = team(approve)
    keys["specialists"]["teller"]["groups"] = ["staff"]
    return keys


@pytest.mark.parametrize(
    ("new_groups", "reason"),
    [(None, "has been revoked"), ((), "may no longer use the specialist teller"), (("staff",), None)],
)
def test_a_waiting_run_has_the_rights_that_its_asker_has_now(serve, sign_in, new_groups, reason):
    http = serve(**for_staff({"tool": "pay", "by": "managers"}))
    run = sign_in(http, "an", groups=("staff",)).ask()
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        keys.revoke(connection, "an")
    if new_groups is not None:
        sign_in(http, "an", groups=new_groups)
    sign_in(http, "manager", groups=("managers",)).decide(run["approvals"][0]).raise_for_status()
    ended = sign_in(http, "root", "admin").settled(run["run_id"])
    if reason:
        assert (ended["status"], ledger()) == ("failed", []) and reason in ended["detail"]
    else:
        assert (ended["status"], ledger()) == ("completed", ["pay an"])


def test_a_service_s_user_who_has_left_a_group_cannot_approve_with_it(serve, sign_in):
    http = serve(**for_staff())
    shop = sign_in(http, "shop", "service", groups=("staff", "guests"))
    run = shop.ask(user_id="an", groups=["staff"])
    shop.decide(run["approvals"][0], user_id="an", groups=["guests"]).raise_for_status()
    assert (sign_in(http, "root", "admin").settled(run["run_id"])["status"], ledger()) == ("failed", [])


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("left", "reason"),
    [("clerk", "The specialist teller is no longer in the team."), ("teller", "There is no tool named pay just now.")],
)
async def test_a_waiting_run_says_what_has_gone(serve, left, reason):
    run = await Team(**team()).ask("Pay.")
    http = serve(specialists=specialists(**{left: {}}))
    http.decide({"id": run.approvals[0].id}).raise_for_status()
    [action] = http.settled(run.run_id)["actions"]
    assert (action["outcome"], action["detail"], ledger()) == ("failed", reason, [])


@pytest.mark.anyio
async def test_the_runs_of_a_team_that_has_gone_are_named_and_can_be_ended(serve, caplog):
    [approval] = (await Team(**team(name="old")).ask("Pay.")).approvals
    http = serve(name="new")
    assert "The team old is not running, and has 1 unfinished runs" in caplog.text
    assert deskhand("retire", "old").stdout == "Ended 1 runs.\n"
    assert deskhand("retire", "new").returncode and http.decide({"id": approval.id}).status_code == 404


@pytest.mark.parametrize("enforced", [False, True])
def test_without_keys_a_named_user_has_only_their_groups_if_the_team_says_so(serve, caplog, enforced):
    write("pay/bonus.md", "The bonus pool is TAMARIND.")
    with caplog.at_level(logging.WARNING):
        http = serve(specialists=specialists(pay={"documents": "pay", "groups": ["staff"]}), enforce_groups=enforced)

    def finds(**asker):
        return "TAMARIND" in http.post("/search/vector", json={"query": "bonus"}, params=asker).text

    assert (finds(), finds(user_id="an", groups="staff"), finds(user_id="an")) == (True, True, not enforced)
    assert ("enforce_groups: true" in caplog.text) != enforced


@pytest.mark.anyio
@pytest.mark.parametrize("enforced", [False, True])
async def test_a_program_s_named_user_too(model, caplog, enforced):
    model.supervisor = "Hello."
    keys = for_staff()
    await Team(specialists=keys["specialists"] | specialists(a={}), enforce_groups=enforced).ask("Hi", user_id="an")
    assert ("handoff_to_teller" in model.prompts[0].tools) == ("enforce_groups: true" in caplog.text) == (not enforced)


def test_a_card_shows_what_the_tool_will_get_and_none_is_made_for_a_call_it_would_refuse(serve, model):
    got = []

    def pay(amount: float, days: int = 1) -> str:
        """Pay."""
        got.append(amount)
        return "Paid."

    model.specialist = [use("pay", amount="a lot"), use("pay", amount="500.000"), "Finished."]
    http = serve(specialists=specialists(teller={"functions": [pay], "approve": ["pay"]}))
    [approval] = (run := http.ask())["approvals"]
    assert "arguments are not valid" in model.prompts[-1].results[0]
    http.decide(approval)
    http.settled(run["run_id"])
    assert approval["arguments"] == {"amount": 500, "days": 1} and got == [500]


def test_code_cannot_call_a_tool_past_its_approval(serve, model):
    write("data/pay.csv", "word\nTAMARIND\n")
    model.specialist = [use("run_python", code="print(run_sql('SELECT * FROM pay'))"), "Finished."]
    run = serve(specialists=specialists(teller={"sql": "data", "python": True, "approve": ["run_sql"]})).ask()
    [said] = model.of("specialist")[-1].results
    assert run["status"] == "completed" and "run_sql" in said and "TAMARIND" not in said


def test_one_service_key_gives_each_of_its_users_their_own_rate(serve, model, sign_in):
    model.supervisor = "Hello."
    shop = sign_in(serve(), "shop", "service", rate_limit=1)
    replies = [shop.post("/agent", json={"question": "Hi", "user_id": name}) for name in ("an", "an", "binh")]
    assert [reply.status_code for reply in replies] == [200, 429, 200]


def test_a_user_does_not_see_what_a_graph_s_tools_returned(serve, model, sign_in):
    def look(state):
        call = {"id": "1", "name": "look", "args": {}}
        messages = [AIMessage("", tool_calls=[call]), ToolMessage("RAW-RESULT", tool_call_id="1", name="look")]
        return {"messages": [*messages, AIMessage("All is well.")]}

    graph = StateGraph(MessagesState).add_node(look).set_entry_point("look").compile()
    http = serve(specialists=specialists(teller={"langgraph": graph}))
    path = f"/runs/{(an := sign_in(http, 'an')).ask(include_steps=True)['run_id']}"
    assert "RAW-RESULT" in sign_in(http, "root", "admin").get(path).text
    assert "RAW-RESULT" not in an.get(path).text + an.get(f"{path}/events").text
