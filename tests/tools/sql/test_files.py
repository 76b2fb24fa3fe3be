"""A source includes only the files that it should, and the copies of deleted files are removed."""

from pathlib import Path

import pytest
from pydantic import ValidationError

from deskhand import Team
from deskhand.tools.base import ToolError
from deskhand.tools.sql.options import SqlOptions
from tests.conftest import specialists, write
from tests.readers.excel import xlsb
from tests.scripted import hand_to

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("key", ["tables", "hide"])
@pytest.mark.parametrize("blank", [None, "", " ", {}, [""], ["sale", " "], ["sale", None]])
def test_a_blank_guard_is_a_mistake(key, blank):
    with pytest.raises(ValidationError, match=key):
        SqlOptions(source="shop.db", **{key: blank})


@pytest.mark.parametrize("options", [{"source": ""}, {"source": "shop.db", "tables": []}])
def test_a_blank_source_or_no_tables_is_a_mistake(options):
    with pytest.raises(ValidationError):
        SqlOptions(**options)


async def test_a_link_leads_no_file_in_from_outside_the_folder(opened):
    write("open/sale.csv", "item,cost\ntea,5\n")
    Path("open/alias.csv").symlink_to("sale.csv")
    Path("open/pay.csv").symlink_to(write("pay.csv", "name,pay\nCANARY,5\n").resolve())
    assert (await opened("open").query("FROM alias")).values == [["tea", 5]]
    with pytest.raises(ToolError, match="outside the folder"):
        await opened("open").query("FROM pay")


@pytest.mark.parametrize(
    ("groups", "inner", "is_shown"),
    [
        ([], {"sql": "data/hr", "groups": ["hr"]}, False),
        (["hr", "staff"], {"sql": "data/hr/pay.csv", "groups": ["hr"]}, False),
        ([], {"documents": [{"path": "data/hr", "groups": ["hr"]}]}, False),
        (["hr"], {"sql": "data/hr", "groups": ["hr", "board"]}, True),
        ([], {"sql": "data/hr"}, True),
    ],
)
@pytest.mark.slow
async def test_a_restricted_folder_stays_so_inside_a_wider_one(model, groups, inner, is_shown):
    write("data/sale.csv", "item,cost\ntea,5\n")
    write("data/hr/pay.csv", "name,pay\nCANARY,5\n")
    Path("data/alias.csv").symlink_to("hr/pay.csv")
    model.supervisor = hand_to("a", "What is there?")
    async with Team(specialists=specialists(a={"sql": "data", "groups": groups}, b=inner)) as team:
        await team.ask("Well?")
    told = model.of("specialist")[0].text
    assert ("'tea'" in told, "CANARY" in told) == (True, is_shown)


@pytest.mark.parametrize("next_source", ["pay.csv", "sale.csv"])
async def test_the_copy_of_a_file_goes_with_it(opened, tmp_path, next_source):
    pay, _ = write("pay.csv", "name,pay\nAn,5\n"), write("sale.csv", "item,cost\ntea,5\n")
    await opened("pay.csv").query("FROM pay")
    [copy] = tmp_path.glob("home/**/*.duckdb")
    sql = opened(next_source)
    pay.unlink()
    with pytest.raises(ToolError):
        await sql.query("FROM pay")
    assert not copy.exists()


@pytest.mark.slow
async def test_an_xlsb_file_is_a_source(opened):
    Path("fees.xlsb").write_bytes(xlsb([["Town", "Fee"], ["Hue", 5], ["Vinh", 6]]))
    assert (await opened("fees.xlsb").query("SELECT sum(Fee) FROM fees")).values == [[11]]
