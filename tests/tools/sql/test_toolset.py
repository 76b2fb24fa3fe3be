import asyncio
import sqlite3
import sys
from contextlib import closing
from decimal import Decimal
from pathlib import Path

import duckdb
import psycopg
import pytest

from deskhand.agents.profiles import PROFILES
from deskhand.core.errors import ConfigError, ServiceError
from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.sql import toolset
from deskhand.tools.sql.loading import pipeline
from deskhand.tools.sql.queries.rows import Rows, show
from tests.conftest import lacking
from tests.postgres import free_port

pytestmark = pytest.mark.anyio

ENDLESS = "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT {} FROM r"


async def call(sql, name, /, *, brief=False, **arguments):
    context = PROFILES["small" if brief else "standard"].tool_context(OPERATOR)
    [tool] = [tool for tool in await sql.tools(context) if tool.name == name]
    return await tool.run(arguments, context)


async def test_rows_are_evidence_and_mistakes_can_be_repaired(shop, opened):
    sql = opened(shop)
    await sql.check_health()
    query = (
        "SELECT name, sum(amount) AS spent FROM sale JOIN customer ON customer.id = customer_id"
        " WHERE city LIKE 'H%' GROUP BY name ORDER BY spent;"
    )
    [found] = (await call(sql, "run_sql", sql=query)).evidence
    assert (found.kind, found.request) == ("sql", query)
    assert found.text == "| name | spent |\n|---|---|\n| An | 0.3 |\n| 李 | 5 |"
    assert "SELECT" not in found.title + found.location
    with pytest.raises(ToolError, match=r"no table sales\. The nearest are: sale,"):
        await sql.query("SELECT * FROM sales")
    with pytest.raises(ToolError, match="sale has: id, customer_id, amount"):
        await sql.query("SELECT price FROM sale")
    with pytest.raises(ToolError, match="price"):
        await sql.query('SELECT sum("price") FROM sale')
    assert (await sql.query("```sql\nSELECT id FROM sale WHERE id > 9\n```")).markdown().startswith("No rows")


async def test_headings_give_no_sql_away(shop, opened):
    query = 'SELECT count(*), sum(amount), max(amount) * 1.19, min(id) AS "First (id)" FROM sale'
    head = (await opened(shop).query(query)).markdown().splitlines()[0]
    assert head.replace(" of amount", "") == "| count | sum | value | First (id) |"


async def test_the_instructions_show_listed_tables_and_are_terser_when_brief(shop, opened):
    sql = opened(shop, tables=["customer", "SALE", "refund"])
    full, brief = [await sql.instructions(PROFILES[name].tool_context(OPERATOR)) for name in ("standard", "small")]
    assert "name text in '" in full
    assert "customer(id, name, city in 'Huế')" in brief
    has_keys = not full.startswith("DuckDB")  # A spreadsheet declares none.
    assert ("-> customer.id" in brief, "id integer PK" in full) == (has_keys, has_keys)
    assert len(brief.removesuffix(toolset.NOT_EVIDENCE)) < 0.7 * len(full.removesuffix(toolset.NOT_EVIDENCE))
    assert "salary" not in full and "CANARY" not in full
    assert await sql.problems() == ["`tables` lists refund, but there is no such table."]


async def test_rows_and_time_are_limited(shop, opened, monkeypatch):
    sql = opened(shop, max_rows=3)
    assert not (await sql.query("SELECT * FROM sale")).cut
    rows = await sql.query("SELECT * FROM sale AS a, sale AS b")
    assert len(rows.values) == 3 and rows.markdown().startswith("Only the first 3 rows")
    with monkeypatch.context() as patch:
        patch.setattr(toolset, "SECONDS", 0.3)
        with pytest.raises(ToolError, match=r"stopped after 0\.3 s|statement timeout"):
            await sql.query(ENDLESS.format("max(n)"))
    assert (await sql.query("SELECT 1")).values == [[1]]


async def test_a_slow_query_stalls_no_other_and_a_cancel_stops_it_on_the_server(postgres_shop, opened, monkeypatch):
    monkeypatch.setattr(toolset, "SECONDS", 3600)
    sql, watcher = opened(postgres_shop), await psycopg.AsyncConnection.connect(postgres_shop, autocommit=True)

    async def until_fetching(count):
        query = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND query LIKE 'FETCH%'"
        while await (await watcher.execute(query)).fetchone() != (count,):
            await asyncio.sleep(0.05)

    async with watcher, asyncio.timeout(60):
        slow = asyncio.create_task(sql.query(ENDLESS.format("max(n)")))
        await until_fetching(1)
        assert (await sql.query("SELECT 1")).values == [[1]]
        slow.cancel()
        await until_fetching(0)


async def test_memory_is_bounded(sqlite_shop, files_shop, opened):
    rows = await opened(sqlite_shop, max_rows=10**9).query(ENDLESS.format("hex(zeroblob(20000))"))
    assert rows.cut and len(rows.values) < 1000 and rows.values[0][0].endswith("(cut)")
    if sys.platform != "linux":
        lacking("Linux, which limits a process's memory")
    with pytest.raises(ToolError, match=r"(?i)out of memory"):
        await opened(files_shop).query("SELECT repeat('x', 3000000000)")


async def test_hundreds_of_tables_are_looked_up(sqlite_shop, opened):
    with closing(sqlite3.connect(sqlite_shop)) as connection:
        tables = "".join(f"CREATE TABLE archive_{number} (a, b);" for number in range(300))
        connection.executescript(f"BEGIN; {tables} CREATE TABLE DonHang (gia); COMMIT")
    sql = opened(sqlite_shop)
    small = PROFILES["small"].tool_context(OPERATOR)
    instructions, (_, find) = await sql.instructions(small), await sql.tools(small)
    assert len(instructions) < 700 and "more" in instructions and find.prefetch == "query"
    assert (await call(sql, "find_tables", query="Which customers live in Huế?")).note.startswith("customer(id integer")
    found = (await call(sql, "find_tables", query="Có bao nhiêu đơn hàng?", brief=True)).note
    assert found == f"DonHang(gia) [0 rows]\n{toolset.NOT_EVIDENCE}"
    assert "No table" in (await call(sql, "find_tables", query="weather")).note


async def test_a_broken_view_fails_alone(sqlite_shop, opened):
    with closing(sqlite3.connect(sqlite_shop)) as connection:
        connection.execute("CREATE VIEW old AS SELECT * FROM gone")
    assert (await opened(sqlite_shop).query("SELECT count(*) FROM sale")).values == [[3]]


async def test_postgresql_schemas_capitals_and_types(postgres_shop, opened):
    with psycopg.connect(postgres_shop) as connection:
        connection.execute("""CREATE SCHEMA hr; CREATE TABLE hr."Staff" AS SELECT DATE '2024-03-05' AS "Since %",
            1.50::numeric AS grade, '\\x00ff'::bytea AS photo""")
    sql = opened(postgres_shop.replace("postgresql:", "postgres:"))
    assert 'hr."Staff"("Since %" date from \'2024-03-05\'' in await sql.instructions(ToolContext(OPERATOR))
    assert (await sql.query('SELECT * FROM HR."Staff"')).markdown().endswith("| 2024-03-05 | 1.5 | (2 bytes) |")
    with pytest.raises(ToolError, match=r'hr\."Staff"'):
        await sql.query("SELECT * FROM hr.Staff")


async def test_a_server_that_is_down_is_reported_without_its_password(opened):
    sql = opened(f"postgresql://reader:very-secret-word@127.0.0.1:{free_port()}/shop")
    instructions = await sql.instructions(ToolContext(OPERATOR))
    assert "cannot be read" in instructions and "very-secret-word" not in instructions
    with pytest.raises(ServiceError, match="refused"):
        await sql.check_health()


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("absent.csv", "does not exist"),
        ("sqlite:///absent.db", "No such file"),
        ("notes.txt", "not a SQLite database"),
        ("nosuchdb://127.0.0.1/shop", "needs a driver for nosuchdb"),
        ("mssql+pymssql://127.0.0.1/shop", "pymssql"),
        ("postgresql://127.0.0.1:port/shop", "not a valid URL"),
    ],
)
async def test_a_wrong_source_is_a_configuration_error(opened, source, message):
    Path("notes.txt").write_text("Hello")
    with pytest.raises(ConfigError, match=message):
        opened(source)


async def test_files_are_loaded_once_and_again_when_they_change(files_shop, opened, monkeypatch, tmp_path):
    loaded, load = [], pipeline.load
    monkeypatch.setattr(pipeline, "load", lambda path, *rest: loaded.append(path.stem) or load(path, *rest))
    await asyncio.gather(*map(opened(files_shop).instructions, [ToolContext(OPERATOR)] * 2))
    restarted = opened(files_shop)
    assert (await restarted.query("SELECT count(*) FROM sale")).values == [[3]]
    Path(files_shop, "sale.csv").write_text("id,amount\n1,7\n")
    Path(files_shop, "salary.csv").unlink()
    assert (await restarted.query("SELECT amount FROM sale")).values == [[7]]
    assert loaded == ["customer", "salary", "sale", "sale"]
    assert len(list(tmp_path.glob("home/**/*.duckdb"))) == 2


async def test_a_bad_file_or_column_fails_alone(opened):
    (folder := Path("exports [new]", "2024")).mkdir(parents=True)
    duckdb.connect().execute(f"COPY (SELECT 7 AS n) TO '{folder}/Order.parquet'").close()
    for name in ("broken.xlsx", "broken.parquet", "~$open.xlsx"):
        (folder.parent / name).write_bytes(b"nonsense")
    (folder.parent / "order.csv").write_text("day,group,size\n01/02/2024,a,1\n03/04/2024,b,2\n05/06/2024,c,tbd\n")
    sql = opened("exports [new]")
    await sql.check_health()
    assert (await sql.query('SELECT n FROM "2024_order"')).values == [[7]]
    assert "is not a number" in (await sql.query('SELECT "group", size FROM "order"')).markdown()
    with pytest.raises(ToolError, match=r"order\.csv, line 2: '01/02/2024'.*dates: day_first"):
        await sql.query('SELECT max(day) FROM "order"')
    with pytest.raises(ToolError, match=r"broken\.xlsx: The file is corrupt"):
        await sql.query("SELECT * FROM broken_xlsx")
    assert len(await sql.problems()) == 3
    settled = opened("exports [new]/order.csv", dates="day_first")
    assert (await settled.query('SELECT max(day) FROM "order"')).values == [["2024-06-05"]]
    with pytest.raises(ConfigError, match="no table that can be read"):
        await opened("exports [new]/broken.xlsx").check_health()


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (0.1 + 0.2, "0.3"),
        (2328.600000000004, "2328.6"),
        (1234567890123.45, "1234567890123.45"),
        (1e15, "1000000000000000"),
        (1.5e-7, "0.00000015"),
        (-0.0, "0"),
        (100.0, "100"),
        (float("inf"), "inf"),
        (Decimal("1200.500"), "1200.5"),
        (Decimal("12345678901234567890123456789012.25"), "12345678901234567890123456789012.25"),
        (Decimal("NaN"), "NaN"),
    ],
)
def test_numbers_are_written_without_noise(value, text):
    assert show(value) == text


def test_a_value_cannot_break_out_of_its_cell():
    assert Rows(["a|b"], [["x\\|\n| y\0"]], cut=False).markdown() == "| a\\|b |\n|---|\n| x\\\\\\| \\| y\ufffd |"
