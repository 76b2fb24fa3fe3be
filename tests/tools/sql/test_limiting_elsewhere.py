"""What one specialist limits with `rows` is not shown whole by another, or as a document."""

from pathlib import Path

import pytest

from deskhand import Team
from deskhand.core.errors import ConfigError
from deskhand.tools.sql.sources.databases import location
from tests.conftest import specialists, write
from tests.knowledge.test_restrictions import ANYBODY, HR, readable, synced, team_of
from tests.scripted import hand_to
from tests.tools.sql.test_hiding import run

pytestmark = pytest.mark.anyio

ROWS = {"orders": {"customer": "user.id"}}


@pytest.fixture(autouse=True)
def data():
    write("data/orders.csv", "customer,item\nan,kettle\nbinh,CANARY\n")
    write("data/products.csv", "name,cost\ntea,5\n")
    write("data/guide.md", "Order by noon.")


async def briefing(model, **team):
    model.supervisor = hand_to("a", "What is there?")
    async with Team(specialists=specialists(**team)) as running:
        await running.ask("Well?")
    return model.of("specialist")[0].text


@pytest.mark.parametrize(
    ("ours", "theirs", "shown"),
    [
        ({"source": "data"}, "data", {"'tea'"}),
        ({"source": "data"}, "data/orders.csv", {"'tea'"}),
        ({"source": "data/orders.csv"}, "data/orders.csv", set()),
        ({"source": "data/orders.csv"}, "data", set()),
        ({"source": "data", "rows": {"orders": "all"}}, "data/orders.csv", {"'tea'", "CANARY"}),
    ],
)
@pytest.mark.slow
async def test_another_specialist_reads_the_table_only_if_it_says_so(model, ours, theirs, shown):
    told = await briefing(model, a={"sql": ours, "groups": ["staff"]}, b={"sql": {"source": theirs, "rows": ROWS}})
    assert {word for word in ("'tea'", "CANARY") if word in told} == shown


@pytest.mark.parametrize("keys", [{"tables": ["sold"]}, {"rows": {"orders": "all"}}])
@pytest.mark.slow
async def test_the_same_goes_for_a_view_in_the_same_database(model, keys):
    run(
        "shop.db",
        """CREATE TABLE orders (customer, item); INSERT INTO orders VALUES ('binh', 'CANARY');
        CREATE VIEW sold AS SELECT item FROM orders""",
    )
    ours = {"source": f"sqlite:///{Path('shop.db').resolve()}", **keys}
    told = await briefing(model, a={"sql": ours}, b={"sql": {"source": "shop.db", "rows": ROWS}})
    assert ("withheld" in told, "CANARY" in told) == ("tables" in keys, "rows" in keys)


@pytest.mark.parametrize(("limited", "listed"), [("mine", "orders"), ("orders", "entries")])
@pytest.mark.slow
async def test_what_leads_to_a_table_that_only_the_other_specialist_lists_is_withheld(model, limited, listed):
    run(
        "shop.db",
        """CREATE TABLE orders (id PRIMARY KEY, buyer, item); CREATE TABLE entries (parent REFERENCES orders(id), note);
        CREATE VIEW mine AS SELECT buyer AS who, item FROM orders""",
    )
    rows = {limited: {"who" if limited == "mine" else "buyer": "user.id"}}
    ours, theirs = {"source": "shop.db", "tables": [listed]}, {"source": "shop.db", "rows": rows}
    assert "withheld" in await briefing(model, a={"sql": ours}, b={"sql": theirs})


def test_a_server_is_the_same_for_every_role_and_driver():
    same = location("postgres://a:b@DB/shop")
    assert same == location("postgresql+psycopg://c@db:5432/shop") != location("postgres://a:b@db/other")


@pytest.mark.parametrize(
    ("source", "names"), [("data/orders.csv", {"guide.md", "products.csv"}), ("data", {"guide.md"})]
)
async def test_documents_leave_a_limited_file_out(source, names):
    async with synced(before := team_of(a="data")) as library:
        assert "orders.csv" in await readable(library, before, ANYBODY)
    single = [{"path": "data/orders.csv", "groups": "hr"}]
    async with synced(team := team_of(a="data", b=single, c={"sql": {"source": source, "rows": ROWS}})) as library:
        assert await readable(library, team, ANYBODY) == await readable(library, team, HR) == names


async def test_an_attribute_must_be_one_that_the_team_passes_on(model):
    limited = {"source": "data", "rows": {"orders": {"customer": "user.attributes.account"}}}
    with pytest.raises(ConfigError, match="add account to the team's `user_attributes`"):
        await briefing(model, a={"sql": limited})


@pytest.mark.slow
async def test_tables_follow_the_rule_for_documents(model):
    write("data/hr/pay.csv", "name,pay\nSECRET,5\n")
    write("data/hr/open/days.csv", "name,days\nTết,5\n")
    inner = {"documents": [{"path": "data/hr", "groups": ["hr"]}, "data/hr/open"]}
    Path("data/hr").rename("data/HR")
    Path("data/hr").mkdir(exist_ok=True)
    told = await briefing(model, a={"sql": "data"}, b=inner)
    assert "Tết" in told and "SECRET" not in told


async def test_a_file_that_documents_restrict_is_no_open_specialist_s_source(model):
    restricted = {"documents": [{"path": "data/orders.csv", "groups": ["hr"]}]}
    with pytest.raises(ConfigError, match="Give this specialist `groups` too"):
        await briefing(model, a={"sql": "data/orders.csv"}, b=restricted)
