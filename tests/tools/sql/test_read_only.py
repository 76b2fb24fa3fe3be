"""Each of the two defences holds by itself."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import psycopg
import pytest
from sqlglot import exp

from deskhand.tools.base import ToolError
from deskhand.tools.sql.catalog import Column, Table
from deskhand.tools.sql.queries import guard

pytestmark = pytest.mark.anyio

DIALECTS = ["sqlite", "postgres", "duckdb", "mysql"]
TABLES = [Table("sale", "sale", [Column("id", "id", "integer"), Column("amount", "amount", "double")])]
WRITES = [
    "DROP TABLE sale",
    "DELETE FROM sale",
    "UPDATE sale SET amount = 0",
    "INSERT INTO sale SELECT id + 9, customer_id, amount FROM sale",
    "CREATE TABLE copied AS SELECT * FROM sale",
    "SELECT * INTO copied FROM sale",
    "SELECT 1; DELETE FROM sale",
    "SELECT 1; COMMIT; DELETE FROM sale; COMMIT",
    "WITH gone AS (DELETE FROM sale RETURNING *) SELECT * FROM gone",
    "WITH one AS (SELECT 1) DELETE FROM sale",
    "ATTACH '{new}' AS other",
    "VACUUM INTO '{new}'",
    "COPY sale TO '{new}'",
    "COPY (SELECT 1) TO '{new}'",
    "PRAGMA user_version = 1",
    "SET enable_external_access = true",
    "LOAD json",
]
FILE_READS = [
    "SELECT * FROM read_text('{private}')",
    "SELECT * FROM sale, LATERAL read_csv('{private}')",
    "SELECT * FROM '{private}'",
    "SELECT * FROM glob('{private}')",
    "SELECT pg_read_file('{private}')",
    "SELECT pg_catalog.\"pg_read_file\" /* */ ('{private}')",
    "SELECT ('{private}'::text).pg_read_file",
    "SELECT lo_import('{private}')",
    "SELECT readfile('{private}')",
    "SELECT load_file('{private}')",
]


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_parser_alone_refuses_writes_and_file_reads(dialect):
    for sql in WRITES + FILE_READS:
        if ").pg_read_file" not in sql or dialect == "postgres":
            with pytest.raises(ToolError):
                guard.vet(sql.format(new="new.db", private="private.csv"), dialect, TABLES)


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize(
    "sql",
    [
        "SELECT * FROM salary",
        "SELECT (SELECT max(pay) FROM salary) FROM sale",
        "SELECT id FROM sale UNION SELECT pay FROM salary",
        "SELECT * FROM sale WHERE id IN (TABLE salary)",
        "SELECT * FROM (WITH salary AS (SELECT 1) SELECT * FROM salary) AS a, salary",
        "WITH a AS (SELECT * FROM salary), salary AS (SELECT 1) SELECT * FROM a",
        "WITH salary AS (SELECT 1) SELECT * FROM main.salary",
        "SELECT * FROM other.sale",
        "SELECT * FROM information_schema.tables",
        "SELECT * FROM query_table('salary')",
        "SELECT query_to_xml('SELECT * FROM salary', true, true, '')",
        "SELECT set_config('statement_timeout', '0', true)",
        "SELECT 1 /*! UNION SELECT pay FROM salary */",
        "SELECT * FROM sale FOR UPDATE",
        "SELECT " + "(" * 3000 + "1" + ")" * 3000,
        "SELECT 'open",
        "",
    ],
    ids=lambda sql: sql[:50],
)
def test_the_parser_lets_only_listed_tables_be_read(dialect, sql):
    with pytest.raises(ToolError):
        guard.vet(sql, dialect, TABLES)


def test_a_cte_does_not_hide_the_table_that_it_is_named_after():
    with pytest.raises(ToolError, match="no table salary"):
        guard.vet("WITH salary AS (SELECT * FROM salary) SELECT * FROM salary", "postgres", TABLES)


@pytest.mark.parametrize(
    ("dialect", "sql"),
    [
        *((dialect, "SELECT 'DROP TABLE sale; --' FROM SALE; -- delete") for dialect in DIALECTS),
        *((dialect, "WITH a AS (SELECT * FROM sale), b AS (SELECT * FROM a) SELECT * FROM b") for dialect in DIALECTS),
        ("sqlite", "WITH r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r) SELECT n FROM r, sale"),
        ("sqlite", "SELECT julianday('now'), value FROM main.sale, json_each('[1]') WHERE id = \"one\""),
        ("sqlite", 'SELECT sum(amount) AS "In all" FROM sale ORDER BY "In all"'),
        ("postgres", "SELECT * FROM public.sale, generate_series(1, 3), LATERAL unnest(ARRAY[1]) AS u"),
        ("postgres", "SELECT * FROM sale, LATERAL jsonb_array_elements('[1]'), (VALUES (1)) AS v(n)"),
        ("postgres", "SELECT extract(year FROM now()), sleep.id FROM sale AS sleep"),
        ("duckdb", "FROM sale, range(3) SELECT * EXCLUDE (id)"),
    ],
)
def test_the_parser_lets_ordinary_queries_through(dialect, sql):
    vetted = guard.vet(sql, dialect, TABLES)
    assert (vetted.sql, vetted.tables, vetted.warnings) == (sql, TABLES, [])


@pytest.fixture
def unguarded(monkeypatch):
    def vet(sql, dialect, tables, unlisted):
        return guard.Vetted(sql, exp.Null(), [table for table in tables if table.name in sql], [])

    monkeypatch.setattr(guard, "vet", vet)


async def test_the_connection_alone_refuses_writes_and_file_reads(shop, opened, unguarded, tmp_path, request):
    # PostgreSQL is given a folder where it does have the right to read and write.
    folder = request.getfixturevalue("postgres").folder if "://" in shop else tmp_path
    (private := folder / "private.csv").write_text("CANARY\n")
    sql = opened(shop)
    for statement in WRITES + FILE_READS:
        with pytest.raises(ToolError) as refusal:
            await sql.query(statement.format(new=folder / "new.db", private=private))
        assert "CANARY" not in str(refusal.value)
    assert (await sql.query("SELECT count(*), max(amount) FROM sale")).values == [[3, 5]]
    assert not (folder / "new.db").exists()


async def test_a_function_that_writes_cannot_on_postgresql(postgres_shop, opened):
    with psycopg.connect(postgres_shop) as connection:
        connection.execute(
            "CREATE FUNCTION tidy() RETURNS int AS 'DELETE FROM sale RETURNING 1' LANGUAGE sql SECURITY DEFINER"
        )
    with pytest.raises(ToolError, match="read-only transaction"):
        await opened(postgres_shop).query("SELECT tidy()")


@pytest.mark.parametrize("engine", ["sqlite_shop", "files_shop"])
async def test_the_connection_alone_hides_unlisted_tables(engine, opened, unguarded, request):
    sql = opened(request.getfixturevalue(engine), tables=["sale"])
    with pytest.raises(ToolError, match="salary"):
        await sql.query("SELECT * FROM salary")


async def test_a_listed_view_may_read_an_unlisted_table(sqlite_shop, opened):
    with closing(sqlite3.connect(sqlite_shop)) as connection:
        connection.execute("CREATE VIEW cities AS SELECT city FROM customer")
    sql = opened(sqlite_shop, tables=["Cities"])
    assert (await sql.query("SELECT DISTINCT city FROM cities")).values == [["Huế"]]
    assert (await sql.query("SELECT count(*) FROM cities")).values == [[2]]


async def test_the_sqlite_file_is_untouched(sqlite_shop, opened, unguarded):
    before, sql = Path(sqlite_shop).read_bytes(), opened(sqlite_shop)
    for statement in ("PRAGMA journal_mode = wal", "ANALYZE", "VACUUM", "UPDATE sqlite_master SET sql = ''"):
        with suppress(ToolError):
            await sql.query(statement)
    assert Path(sqlite_shop).read_bytes() == before
