"""Ordinary SQL runs, and its values keep their type and digits."""

import sqlite3
from contextlib import closing

import duckdb
import pytest

from deskhand.tools.base import ToolError
from deskhand.tools.sql.queries.rows import show
from tests.tools.test_python import run

pytestmark = pytest.mark.anyio


@pytest.fixture
def prices(tmp_path, opened):
    (folder := tmp_path / "data").mkdir()
    row = "19.99::FLOAT AS narrow, 12345678901234567.89::DECIMAL(20, 2) AS exact, "
    row += "2.5::DECIMAL(4, 1) AS small, [1, 2] AS ids"
    with duckdb.connect() as connection:
        connection.execute(f"COPY (SELECT {row}) TO '{folder}/price.parquet'")
    return opened(str(folder))


async def test_a_listed_view_with_a_with_clause_and_a_full_text_table(sqlite_shop, opened):
    with closing(sqlite3.connect(sqlite_shop)) as connection:
        connection.executescript("""
            CREATE VIEW spent AS WITH each AS (SELECT amount FROM sale) SELECT max(amount) AS most FROM each;
            CREATE VIRTUAL TABLE note USING fts5(body);
            INSERT INTO note VALUES ('green tea'), ('black coffee');
        """)
    sql = opened(sqlite_shop, tables=["spent", "note"])
    assert (await sql.query("SELECT most FROM spent")).values == [[5]]
    for query in ("SELECT body FROM note WHERE note MATCH 'tea' ORDER BY rank", "SELECT body FROM note('tea')"):
        assert (await sql.query(query)).values == [["green tea"]]
    for query in ("WITH each AS (SELECT pay FROM salary) SELECT * FROM each", "SELECT * FROM note_content"):
        with pytest.raises(ToolError):
            await sql.query(query)


async def test_pivot(files_shop, opened):
    rows = await opened(files_shop).query("PIVOT customer ON name USING count(*) GROUP BY city")
    assert (list(rows.columns), rows.values) == (["city", "An", "李"], [["Huế", 1, 1]])


async def test_the_model_sees_the_digits_that_were_stored(prices):
    [row] = (await prices.query("SELECT *, narrow * 100, 0.1::FLOAT FROM price")).values
    assert list(map(show, row)) == ["19.99", "12345678901234567.89", "2.5", "[1, 2]", "1999", "0.1"]
    assert (show(1234.56789012345), show(0.1 + 0.2)) == ("1234.56789012345", "0.3")


@pytest.mark.parametrize(
    ("code", "text"),
    [("row['exact'] + 1", "12345678901234568.89"), ("row['small'] * 1.5", "3.75"), ("sum(row['ids'])", "3")],
)
async def test_code_gets_exact_numbers_and_real_lists(prices, code, text):
    result = await run(f"[row] = run_sql('SELECT * FROM price')\nprint({code})", prices)
    assert [found.text for found in result.evidence if found.kind == "python"] == [text]
