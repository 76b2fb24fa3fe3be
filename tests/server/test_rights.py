"""Rights, and the team itself, are judged when a thing is done, and not only when it was asked for."""

from contextlib import closing

import pytest
from langchain_core.messages import AIMessage, ToolMessage
from langgraph.graph import MessagesState, StateGraph

from deskhand import Team
from deskhand.access import reading
from deskhand.agents.state import Call, Round, State, Work
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.user import User
from deskhand.runs import rights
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


@pytest.mark.parametrize("keys", [{}, {"enforce_groups": False}])
def test_without_keys_a_named_user_has_only_the_groups_that_were_sent(serve, model, keys):
    write("pay/bonus.md", "The bonus pool is TAMARIND.")
    http = serve(specialists=specialists(a={"documents": [{"path": "pay", "groups": "staff"}]}), **keys)
    model.supervisor = hand_to("a", "bonus")
    model.specialist = lambda prompt: "TAMARIND [1]." if "TAMARIND" in prompt.text else "I do not know."
    bodies = {
        "/agent": {"question": "The bonus?"},
        "/search/vector": {"query": "bonus"},
        "/api/v1/retrieve": {"query": "bonus"},
        "/v1/chat/completions": {"messages": [{"role": "user", "content": "The bonus?"}]},
        "/mcp": {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": SEARCH},
    }

    def finds(path, body=None, **sent):
        headers = {"Accept": "application/json, text/event-stream"} | sent.pop("headers", {})
        reply = http.post(path, json=bodies[path] | (body or {}), headers=headers, **sent)
        return "TAMARIND" in reply.raise_for_status().text

    webui = {"X-OpenWebUI-User-Id": "an"}
    assert all(finds(path) and finds(path, params={"user_id": "an", "groups": "staff"}) for path in bodies)
    assert finds("/v1/chat/completions", headers=webui | {"X-OpenWebUI-User-Groups": "staff"})
    without_groups = [
        *(finds(path, params={"user_id": "an"}) for path in bodies),
        *(finds(path, {"user_id": "an"}) for path in list(bodies)[:3]),
        finds("/v1/chat/completions", {"user": "an"}),
        finds("/v1/chat/completions", headers=webui),
    ]
    assert set(without_groups) == {bool(keys)}


SEARCH = {"name": "search", "arguments": {"query": "bonus"}}


@pytest.mark.anyio
@pytest.mark.parametrize("user_id", [None, "an"])
async def test_a_program_s_named_user_too(model, user_id):
    model.supervisor = "Hello."
    await Team(specialists=for_staff()["specialists"] | specialists(a={})).ask("Hi", user_id=user_id)
    assert ("handoff_to_teller" in model.prompts[0].tools) == (not user_id)


def test_a_waiting_run_loses_the_rights_that_its_named_user_no_longer_has(database):
    state = State.asking("Hello", run_id="1", thread_id="t", user=User(id="an", role="admin"))
    with database.transaction(write=False) as connection:
        assert rights.renew(connection, TeamConfig(specialists=specialists(a={})), state) is None
    assert not reading.in_groups(state.user, ["staff"])


@pytest.mark.parametrize(("fact", "goes_on"), [("call.key", True), ("user.id", False)])
def test_a_stored_run_that_has_read_its_asker_s_data_does_not_go_on_in_a_room(database, fact, goes_on):
    state = State.asking("My balance?", run_id="1", thread_id="t", user=User(id="an"), shared_thread=True)
    work = Work(agent="a", rounds=[Round(calls=[Call(tool="balance", arguments={}, bound={"x": "an"}, evidence=[1])])])
    state.work.rounds[0].calls = [Call(tool="handoff_to_a", arguments={}, work=work)]
    team = TeamConfig(specialists=specialists(a={"bind": {"x": fact}}))
    with database.transaction(write=False) as connection:
        assert (rights.renew(connection, team, state) is None) == goes_on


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
