"""One id in two realms is two people, unless the team file says otherwise."""

import pytest
import uvicorn
from langgraph.graph import MessagesState, StateGraph

from deskhand.admin.rename import rename_team
from deskhand.agents.agent import OTHER_REALM
from deskhand.agents.binding import Realms
from deskhand.agents.state import GAPS_REALM, State
from deskhand.config.settings import Settings
from deskhand.core.user import VISITORS, User
from deskhand.store import keys
from tests.conftest import specialists
from tests.loopback import serving
from tests.scripted import hand_to, use
from tests.tools import mcp_server


@pytest.fixture
def ask_from_two_realms(serve, sign_in, model):
    """The person `an` asks with a user's key, and then another `an` through a service. Gives the calls' results."""

    def ask(tool, **keys):
        model.supervisor = hand_to("a")
        model.specialist = lambda prompt: use(tool) if tool in prompt.tools and not prompt.results else "OK."
        http = serve(specialists=specialists(a=keys))
        for client in sign_in(http, "an"), sign_in(http, "shop", "service", "service:shop"):
            client.ask(user_id="an")
        return [result for prompt in model.of("specialist") for result in prompt.results]

    return ask


def balance(customer: str, realm: str = "") -> str:
    """The customer's balance."""
    return f"{realm}/{customer}"


@pytest.mark.parametrize(
    ("keys", "served"),
    [
        ({}, ["/an"]),
        ({"realms": ["users", "service:shop"]}, ["/an", "/an"]),
        ({"realms": "local"}, []),
        ({"bind": {"customer": "user.id", "realm": "user.realm"}}, ["users/an", "service:shop/an"]),
    ],
)
def test_a_bound_id_reaches_a_tool_from_the_realms_that_share_it(ask_from_two_realms, keys, served):
    results = ask_from_two_realms("balance", **{"functions": [balance], "bind": {"customer": "user.id"}} | keys)
    assert [result.split()[-1] for result in results] == served


def test_whoever_is_left_out_is_told_and_the_log_names_the_fix(ask_from_two_realms, model, caplog):
    ask_from_two_realms("balance", functions=[balance], bind={"customer": "user.id"})
    assert OTHER_REALM in model.of("specialist")[-1].text
    assert "serve the realm users, and not the realm service:shop. List under `realms`" in caplog.text


@pytest.mark.parametrize(("header", "calls"), [("{user.id}", 1), ("{user.realm}:{user.id}", 2)])
def test_an_mcp_header_is_held_to_the_same_rule(ask_from_two_realms, header, calls):
    with serving(
        uvicorn.Config(mcp_server.build().streamable_http_app(), log_config=None, timeout_graceful_shutdown=0.1)
    ) as url:
        results = ask_from_two_realms("caller", mcp={"url": f"{url}/mcp", "headers": {"X-User": header}})
    assert len(results) == calls


def test_a_graph_is_given_the_realm_too_for_anybody_else(ask_from_two_realms):
    seen = []

    def note(state, config):
        seen.append(config["configurable"]["user_id"])
        return {"messages": [("assistant", "Noted.")]}

    ask_from_two_realms("", langgraph=StateGraph(MessagesState).add_node(note).set_entry_point("note").compile())
    assert seen == ["an", "service:shop:an"]


def asked_in(realm):
    return State.asking("Well?", run_id="", thread_id="", user=User(id="an", realm=realm))


@pytest.mark.anyio
async def test_the_first_realm_is_a_real_one_and_outlasts_a_restart_and_a_new_name(database):
    async def admitted(team, *realms):
        return [await Realms(database, team).admits(asked_in(realm), "a", []) for realm in realms]

    assert await admitted("old", VISITORS, GAPS_REALM, "users", "local", "users") == [False, False, True, False, True]
    assert await admitted("other", "local") == [True]
    await database.write(
        lambda connection: keys.create(connection, keys.Key(name="an", role="user", realm="users", team="old"))
    )
    rename_team(database, Settings.load(), "old", "new")
    assert await admitted("new", "local", "users") == [False, True]
