"""Nothing of a hidden column reaches the model."""

import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from deskhand.agents.profiles import PROFILES
from deskhand.core.errors import ServiceError
from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.sql.queries import guard
from tests.tools.sql.test_toolset import call
from tests.tools.sql.workbooks import grid, save

pytestmark = pytest.mark.anyio

NAMING = [
    "SELECT city FROM customer",
    'SELECT "city" AS name FROM customer',
    "SELECT c.CITY FROM customer AS c",
    "SELECT name FROM customer WHERE city LIKE 'H%'",
    "SELECT name FROM customer ORDER BY city",
    "WITH a AS (SELECT * FROM customer) SELECT a.city FROM a",
    "SELECT amount FROM sale JOIN customer ON customer.id = customer_id AND city > 'A'",
    "SELECT (SELECT max(city) FROM customer) FROM sale",
    "WITH Customer AS (SELECT 1) SELECT * FROM customer",
    "SELECT customer FROM customer",
    "SELECT CAST(c AS TEXT) FROM customer c",
    "SELECT to_json(c.*) FROM customer c",
]
INDIRECT = [
    "SELECT * FROM customer AS c(a, b, d)",
    "WITH a(x, y, z) AS (SELECT * FROM customer) SELECT z FROM a",
    "SELECT a FROM (SELECT * FROM customer) AS a",
    "SELECT * FROM main.customer",
    "SELECT * FROM 'customer'",
    "SELECT * FROM ONLY (customer)",
    "SELECT * FROM [customer]",
    "SELECT * FROM (customer)",
    'SELECT * FROM public . /* c */ "customer"',
    "SELECT * FROM customer UNION ALL SELECT 1, 'a', 'b'",
    "SELECT name FROM customer NATURAL JOIN (SELECT 'Huế' AS city) AS b WHERE name = 'x'",
    "SELECT COLUMNS('.*') FROM customer",
    "SELECT #3 FROM customer",
    "SELECT * FROM (SUMMARIZE customer)",
    "SELECT * FROM customer ORDER BY 3",
    "SELECT '李' AS x, c.* FROM (customer c JOIN sale ON true)",
]


def run(shop, script):
    if "://" in shop:
        with psycopg.connect(shop) as connection:
            connection.execute(script)
    else:
        with closing(sqlite3.connect(shop)) as connection:
            connection.executescript(script)


@pytest.mark.slow
async def test_a_hidden_column_is_not_described_selected_or_usable(shop, opened):
    sql = opened(shop, hide=["Customer.city"])
    for profile in PROFILES.values():
        described = await sql.instructions(profile.tool_context(OPERATOR))
        assert "name" in described and "city" not in described and "Huế" not in described
    assert (await sql.query("SELECT * FROM customer ORDER BY id")).values == [[1, "An"], [2, "李"]]
    joined = "SELECT '李', c.*, amount FROM customer c JOIN sale ON c.id = customer_id, customer WHERE amount = 5"
    assert (await sql.query(f"{joined} AND customer.id = 1")).values == [["李", 2, "李", 5]]
    for query in NAMING:
        with pytest.raises(ToolError, match="hidden"):
            await sql.query(query)
    for query in INDIRECT:
        try:
            told = (await sql.query(query)).markdown()
        except ToolError as error:
            told = str(error)
        assert "Huế" not in told or "Huế" in query


async def test_sqlite_refuses_a_table_that_the_parser_takes_for_a_column(sqlite_shop, opened):
    with pytest.raises(ToolError, match="prohibited"):
        await opened(sqlite_shop, hide="city").query("SELECT (1, 'An', 'Huế') IN customer")


async def test_the_name_may_be_another_columns(shop, opened):
    sql = opened(shop, hide="customer.id")
    assert (await sql.query("SELECT max(id), count(name) AS n FROM sale, customer")).values == [[3, 6]]


@pytest.mark.parametrize("engine", ["sqlite_shop", "files_shop"])
async def test_the_connection_alone_hides_it(engine, opened, request, monkeypatch):
    monkeypatch.setattr(guard, "_vet_hidden", lambda *_: None)
    monkeypatch.setattr(guard, "_restrict", lambda sql, *_: sql)
    with pytest.raises(ToolError, match="city"):
        await opened(request.getfixturevalue(engine), hide=["city"]).query("SELECT city FROM customer")


@pytest.mark.parametrize("engine", ["sqlite_shop", "postgres_shop"])
async def test_views_that_read_it_are_withheld(engine, opened, request):
    run(
        shop := request.getfixturevalue(engine),
        """CREATE VIEW places AS SELECT city AS place FROM customer;
        CREATE VIEW towns AS SELECT place AS town FROM places;
        CREATE VIEW everyone AS SELECT * FROM customer;
        CREATE VIEW names AS SELECT name, count(*) * 2 AS n FROM customer GROUP BY name;""",
    )
    sql = opened(shop, hide=["customer.city"], tables=["customer", "towns", "everyone", "names"])
    assert "Huế" not in await sql.instructions(ToolContext(OPERATOR))
    assert [problem.split()[0] for problem in await sql.problems()] == ["everyone", "towns"]
    assert len((await sql.query("SELECT * FROM names")).values) == 2
    with pytest.raises(ToolError, match="withheld"):
        await sql.query("SELECT * FROM towns")


async def test_partitions_and_whole_rows_in_views_on_postgresql(postgres_shop, opened):
    run(
        postgres_shop,
        """CREATE SCHEMA hr; CREATE TABLE hr."Staff" (year int, pay text) PARTITION BY LIST (year);
        CREATE TABLE recent PARTITION OF hr."Staff" DEFAULT; INSERT INTO recent VALUES (1, 'SECRET');
        CREATE MATERIALIZED VIEW packed AS SELECT to_json(s) FROM hr."Staff" s;
        CREATE VIEW texts AS SELECT s::text FROM hr."Staff" s;""",
    )
    sql = opened(postgres_shop, hide=["hr.staff.pay", "public.customer.city"])
    described = await sql.instructions(ToolContext(OPERATOR))
    assert "SECRET" not in described and "Huế" not in described and described.count("withheld") == 3
    assert (await sql.query('SELECT * FROM hr."Staff"')).values == [[1]]


async def test_a_misspelt_entry_stops_every_query(shop, opened):
    sql = opened(shop, hide=["customer.cty"])
    with pytest.raises(ServiceError, match=r"`hide` names customer\.cty.*Did you mean customer\.city"):
        await sql.check_health()
    with pytest.raises(ToolError, match="`hide` names"):
        await sql.query("SELECT * FROM customer")
    assert "Huế" not in await sql.instructions(ToolContext(OPERATOR))


async def test_what_a_file_makes_of_it_is_hidden_too(opened):
    Path("pay").mkdir()
    save(
        "pay/staff.csv",
        grid("Name,Pay,Age/CANARY 1,,/a,$1,30/b,€2,31/CANARY 2,,/c,$3,32//Old/Name,Pay,Age/CANARY,$4,9"),
    )
    Path("pay/broken.csv").write_text("Name,Age\na,1\nb,2\nc,3,CANARY\n")
    sql = opened("pay", hide=["staff.name", "staff.pay"])
    assert "CANARY" not in await sql.instructions(ToolContext(OPERATOR))
    assert (await sql.query("FROM staff UNION ALL FROM staff_old")).values == [[30], [31], [32], [9]]
    assert "line 4" in (await sql.problems())[0]


async def test_no_hint_or_example_gives_it_away(shop, opened):
    example = {"question": "Who is there?", "sql": "SELECT name FROM customer WHERE city = 'Huế'"}
    sql = opened(shop, hide=["city"], examples=[example], terms={"local": "customer.city = 'Huế'"})
    assert "Huế" not in await sql.instructions(ToolContext(OPERATOR))
    assert ["hidden" in problem for problem in await sql.problems()] == [True, True]
    [found] = (await call(sql, "run_sql", sql="SELECT * FROM customer WHERE name = 'Hue'")).evidence
    assert "'An'" in found.text and "Huế" not in found.text
