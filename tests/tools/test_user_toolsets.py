"""A user's toolset, and a kind of tool from an installed package."""

from dataclasses import dataclass, field

import pytest
from pydantic import ValidationError

from deskhand import ConfigError, Evidence, Specialist, Team, Tool, Toolset
from deskhand.config import tool_kinds
from tests.conftest import specialists, write
from tests.scripted import hand_to, use


@dataclass
class Stock(Toolset):
    down: bool = False
    calls: list = field(default_factory=list)
    tool_names = ("restock",)

    def tools(self, context):
        if self.down:
            raise ConnectionError("no route")
        schema = {"type": "object", "properties": {"item": {"type": "string"}, "who": {"type": "string"}}}
        count = Tool("count", "Count an item.", schema, self.count)
        return [count, self.restock] if context.user.id == "manager" else [count]

    def count(self, arguments, context):
        self.calls.append((arguments, bool(context.call_key)))
        return Evidence(text="There are 12.", url=arguments["item"])

    async def restock(self) -> None:
        """Order more."""

    async def check_health(self):
        if self.down:
            raise ConnectionError("no route")

    async def close(self):
        self.calls.append("closed")


@pytest.fixture
def stock(model):
    model.supervisor = hand_to("a")
    return Stock()


@pytest.mark.parametrize(("item", "url"), [("https://shop.example/tea",) * 2, ("javascript:alert(1)", None)])
def test_a_tool_is_bound_and_its_value_is_evidence(serve, model, stock, item, url):
    http = serve(specialists=specialists(a={"toolsets": stock, "bind": {"who": "user.id"}}))
    model.specialist = [use("count", item=item, who="somebody else"), "There are 12 [1]."]
    run = http.ask(f"How many of {item} are there?", user_id="an")
    assert stock.calls == [({"item": item, "who": "an"}, True)]
    [source] = run["sources"]
    assert (run["verdict"], source["location"], source["url"]) == ("PASS", "count", url)
    assert source["request"] == f'{{"item": "{item}"}}'


def test_tools_may_differ_by_user_and_stay_gated(serve, model, stock):
    http = serve(specialists=specialists(a={"toolsets": stock, "approve": "restock"}))
    http.ask(user_id="an")
    assert list(model.of("specialist")[-1].tools) == ["count"]
    model.specialist = use("restock")
    assert http.ask(user_id="manager")["status"] == "waiting"


def test_a_toolset_that_is_down_degrades_the_team(serve, model, stock):
    http, stock.down = serve(specialists=specialists(a={"toolsets": stock})), True
    assert http.ask()["status"] == "completed" and "ConnectionError: no route" in model.of("specialist")[-1].text
    assert http.get("/ready").json()["dependencies"]["tools of a"] == "DOWN"


@pytest.mark.anyio
async def test_it_is_closed_with_its_team(stock):
    await Team(specialists={"a": Specialist(description="A.", toolsets=stock)}).ask("Well?")
    assert stock.calls == ["closed"]


class NeedsKey(Toolset):
    def __init__(self):
        raise KeyError("CRM_KEY")


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("given", "message"), [(NeedsKey, "a.toolsets: KeyError: 'CRM_KEY'"), (dict, "deskhand.Toolset")]
)
async def test_a_toolset_that_cannot_be_made_stops_the_start(model, given, message):
    with pytest.raises(ConfigError, match=message):
        await Team(specialists={"a": Specialist(description="A.", toolsets=given)}).ask("Well?")


PACKAGE = """
from pydantic import BaseModel
from deskhand import Toolset

class Crm(Toolset):
    class Options(BaseModel):
        region: str

    def __init__(self, options):
        self.region = options.region

    async def instructions(self, context):
        return f"The region is {self.region}."
"""


@pytest.fixture
def installed_package(monkeypatch, tmp_path):
    write("site/a_crm_package.py", PACKAGE)
    write("site/crm-1.dist-info/METADATA", "Name: crm\nVersion: 1")
    write("site/crm-1.dist-info/entry_points.txt", "[deskhand.tools]\ncrm = a_crm_package:Crm\nweb = a_crm_package:Crm")
    monkeypatch.syspath_prepend(tmp_path / "site")
    tool_kinds.installed.cache_clear()
    yield
    tool_kinds.installed.cache_clear()


def test_an_installed_package_adds_a_key_and_replaces_none(installed_package, serve, model):
    model.supervisor = hand_to("a")
    http = serve(specialists=specialists(a={"crm": {"region": "eu"}}))
    http.ask()
    assert "The region is eu." in model.of("specialist")[0].text
    assert http.get("/team").json()["specialists"][0]["kinds"] == ["crm"]
    assert Specialist(description="A.", web=True).web is True
    for keys, message in (({"crm": {}}, "crm.region"), ({"cmr": True}, "did you mean `crm`")):
        with pytest.raises(ValidationError, match=message):
            Specialist(description="A.", **keys)


def test_a_kind_that_is_not_given_reads_as_its_default():
    bare = Specialist(description="A.", web=False, functions=[])
    assert (bare.documents, bare.mcp, bare.sql, bare.python, bare.workflow, bare.kinds) == (
        None,
        [],
        None,
        False,
        None,
        [],
    )
