"""What helps a model to write the right query: stored values, comments, terms and examples."""

from pathlib import Path

import pytest

from deskhand.agents.profiles import PROFILES
from deskhand.core.errors import ConfigError
from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.sql.catalog import Column, Table
from deskhand.tools.sql.describing.ranking import relevant
from deskhand.tools.sql.queries import nearest_values
from deskhand.tools.sql.sources.databases import LiveDatabase
from tests.tools.sql.test_hiding import run
from tests.tools.sql.test_toolset import call

pytestmark = pytest.mark.anyio

STANDARD, SMALL = ToolContext(OPERATOR), PROFILES["small"].tool_context(OPERATOR)
CITIES = [*(f"Town {at}" for at in range(400)), "Hà Nội", "Đà Nẵng", "北京市", "São Paulo", "Pittsburgh", "O'Fallon"]


@pytest.fixture
def branches(shop):
    """The rare status comes last, where a sample misses it."""
    rows = [(city, "closed" if city == "O'Fallon" else ("open", "new")[at % 2]) for at, city in enumerate(CITIES)]
    if "://" not in shop and Path(shop).is_dir():
        Path(shop, "branch.csv").write_text("city,status,n\n" + "".join(f"{a},{b},1\n" for a, b in rows), "utf-8")
    else:
        values = ", ".join(f"""('{city.replace("'", "''")}', '{status}', 1)""" for city, status in rows)
        run(shop, f"CREATE TABLE branch (city TEXT, status TEXT, n INTEGER); INSERT INTO branch VALUES {values};")
    return shop


@pytest.mark.slow
async def test_a_filter_that_matches_nothing_names_the_nearest_values(branches, opened):
    sql = opened(branches)
    for query, stored in {
        "SELECT count(*) FROM branch WHERE city = 'Ha Noi'": "'Hà Nội'",
        "SELECT sum(n) FROM branch b WHERE 'DANANG' = b.city": "'Đà Nẵng'",
        "SELECT * FROM branch WHERE lower(city) LIKE '%sao paulo%'": "'São Paulo'",
        "SELECT status, count(*) FROM branch WHERE city = '北京' GROUP BY 1": "'北京市'",
        "SELECT count(*) FROM branch WHERE city IN ('Town 1', 'Pitsburg')": "'Pittsburgh'",
        "SELECT count(*) FROM branch WHERE status <> 'Closed'": "'closed'",
        "WITH a AS (SELECT city AS town FROM branch) SELECT * FROM a WHERE town = 'o''fallon'": "'O''Fallon'",
        "SELECT count(*) FROM branch, customer c WHERE c.city = 'Hue'": "'Huế'",
    }.items():
        assert f"The nearest stored values are {stored}" in (await sql.query(query)).markdown()
    assert (
        "include 'closed', 'new', 'open'" in (await sql.query("SELECT n FROM branch WHERE status = 'shut'")).markdown()
    )
    for query in (
        "SELECT count(*) FROM branch WHERE city = 'Hà Nội' AND status = 'closed'",
        "SELECT count(*) FROM branch WHERE n = '7'",
        "SELECT * FROM (SELECT upper(city) AS city FROM branch) a WHERE city = 'TOWN 1' OR city = 'TOWN 2'",
    ):
        assert not (await sql.query(query)).warnings


async def test_among_too_many_values_one_that_differs_in_accents_is_still_found(branches, opened, monkeypatch):
    monkeypatch.setattr(nearest_values, "MAX_VALUES", 5)
    assert "'Đà Nẵng'" in (await opened(branches).query("SELECT * FROM branch WHERE city = 'da nang'")).markdown()


async def test_a_small_model_is_sent_back_only_for_a_spelling(sqlite_shop, opened):
    sql = opened(sqlite_shop)
    with pytest.raises(ToolError, match="'Huế'"):
        await call(sql, "run_sql", brief=True, sql='SELECT count(*) FROM customer WHERE city = "hue"')
    assert (await call(sql, "run_sql", brief=True, sql="SELECT count(*) FROM customer WHERE city = 'Huey'")).evidence


async def test_a_short_list_of_values_is_whole(branches, opened):
    sql = opened(branches)
    assert "status text in 'open'|'new'|'closed'" in await sql.instructions(STANDARD)
    assert "city, status in 'open'|'new'|'closed'" in await sql.instructions(SMALL)


@pytest.mark.parametrize("shop", ["sqlite_shop"], indirect=True)
async def test_a_list_from_part_of_a_table_is_not_called_whole(branches, opened, monkeypatch):
    monkeypatch.setattr(LiveDatabase, "scan_rows", 299)
    assert "status text e.g. 'new'|'open';" in await opened(branches).instructions(STANDARD)


@pytest.mark.parametrize(
    ("query", "name"),
    [
        ("sales orders", "salesorderheader"),
        ("Which product categories are there?", "dimproductcategory"),
        ("HR staff", "HRStaff2"),
        ("purchaseorder", "purchase_order_line"),
        ("Có bao nhiêu hóa đơn?", "tblhoadon"),
        ("有多少客戶", "客户信息表"),
        ("unit price", "t_0417"),
    ],
)
def test_a_table_is_found_by_words_inside_its_name(query, name):
    names = ["warehouse", "salesorderheader", "dimproductcategory", "HRStaff2", "purchase_order_line", "tblhoadon"]
    tables = [Table(each, each) for each in [*names, "客户信息表"]]
    tables.append(Table("t_0417", "t_0417", [Column("netunitprice", "netunitprice", "real")]))
    found = [table.name for table in relevant(tables, query)]
    assert found[0] == name and "warehouse" not in found


@pytest.mark.parametrize("engine", ["sqlite_shop", "postgres_shop"])
async def test_a_table_is_found_by_its_comments(engine, opened, request):
    script = "".join(f"CREATE TABLE ledger_{at} (id INT);" for at in range(50))
    script += "CREATE TABLE t1 ( -- Refunds of deposits\n a INT,\n b NUMERIC(9, 2), -- Thuế giá trị gia tăng\n c INT);"
    if engine == "postgres_shop":
        script += "COMMENT ON TABLE t1 IS 'Refunds of deposits'; COMMENT ON COLUMN t1.b IS 'Thuế giá trị gia tăng';"
    run(shop := request.getfixturevalue(engine), f"BEGIN; {script} COMMIT;")
    sql = opened(shop)
    for query in ("refund", "thuế"):
        found = (await call(sql, "find_tables", query=query)).note
        assert found.splitlines()[:-1] == [
            "t1(a integer; b numeric (Thuế giá trị gia tăng); c integer) [0 rows] (Refunds of deposits)"
        ]


async def test_terms_and_examples_are_shown_and_wrong_ones_are_reported(shop, opened):
    terms = {"revenue": "sum(sale.amount)", "margin": "sale.amount - sale.cost"}
    examples = [
        {"question": "Who buys most?", "sql": "SELECT customer_id FROM sale ORDER BY amount DESC"},
        {"question": "Refunds?", "sql": "SELECT * FROM refund"},
        {"question": "Prices?", "sql": "SELECT price FROM sale"},
        {"question": "Locals?", "sql": "SELECT * FROM customer WHERE city = 'Hue'"},
    ]
    sql = opened(shop, terms=terms, examples=examples)
    for context in (STANDARD, SMALL):
        told = await sql.instructions(context)
        assert '"revenue" means: sum(sale.amount)' in told and "Who buys most?\nSELECT customer_id" in told
        assert "margin" not in told and "refund" not in told
    margin, refunds, prices, spelling = await sql.problems()
    assert "'margin' names sale.cost" in margin and "'Refunds?' fails: There is no table refund" in refunds
    assert "sale has: id" in prices and "'Huế'" in spelling


async def test_an_example_that_is_no_select_stops_the_start(sqlite_shop, opened):
    with pytest.raises(ConfigError, match=r"the example 'Tidy\?' fails: The database is read-only"):
        opened(sqlite_shop, examples=[{"question": "Tidy?", "sql": "DELETE FROM sale"}])


async def test_of_many_terms_a_small_model_gets_those_of_its_task(sqlite_shop, opened):
    terms = {f"measure {at}": "some other thing" for at in range(50)} | {"doanh thu": "sum(sale.amount)"}
    sql = opened(sqlite_shop, terms=terms)
    assert "doanh thu" in await sql.instructions(STANDARD) and len(await sql.tools(STANDARD)) == 1
    assert "doanh thu" not in await sql.instructions(SMALL) and (await sql.tools(SMALL))[1].prefetch == "query"
    found = await call(sql, "find_tables", brief=True, query="Doanh thu là bao nhiêu?")
    assert found.note == '"doanh thu" means: sum(sale.amount)'
