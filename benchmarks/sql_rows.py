"""Time a query on a large table with `rows`, and the same query with the filter written into it.

python -m benchmarks.sql_rows [ROWS]
"""

import asyncio
import sqlite3
import statistics
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb
import psycopg

from benchmarks.sql import seconds
from deskhand.core.user import User
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.toolset import Sql
from tests.postgres import Postgres, programs

ORDERS = """CREATE TABLE orders AS WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < {rows})
    SELECT {columns} FROM r; CREATE INDEX by_customer ON orders (customer); ANALYZE"""
COLUMNS = """n AS id, CASE WHEN n % 2 = 0 THEN 'half' ELSE 'c' || (n % 20000) END AS customer,
    'Item ' || (n % 23) AS item, n % 977 AS amount"""
QUERY = "SELECT item, sum(amount) FROM orders {} GROUP BY item ORDER BY item"


async def measure(engine: str, source: str, home: Path) -> None:
    whole = Sql(SqlOptions(source=source), home)
    limited = Sql(SqlOptions(source=source, rows={"orders": {"customer": "user.id"}}), home)
    for sql in whole, limited:
        await sql.query(QUERY.format(""))  # This loads the file, and starts the worker.
    for person in "c7", "half":
        user, filtered = User(id=person), QUERY.format(f"WHERE customer = '{person}'")
        first = await seconds(limited.query(QUERY.format(""), user))
        assert (await limited.query(QUERY.format(""), user)).values == (await whole.query(filtered)).values
        [[count]] = (await limited.query("SELECT count(*) FROM orders", user)).values
        without = statistics.median([await seconds(whole.query(filtered)) for _ in range(5)])
        within = statistics.median([await seconds(limited.query(QUERY.format(""), user)) for _ in range(5)])
        print(
            f"{engine}, {count:,} own rows: {without:.3f} s filtered, {within:.3f} s with rows, {first:.3f} s at first"
        )
    for sql in whole, limited:
        await sql.close()


async def main(folder: Path, rows: int) -> None:
    with duckdb.connect() as connection:
        connection.execute(f"COPY (SELECT {COLUMNS} FROM range(1, {rows} + 1) r(n)) TO '{folder}/orders.parquet'")
    await measure("DuckDB", str(folder / "orders.parquet"), folder)
    with closing(sqlite3.connect(folder / "shop.db")) as file:
        file.executescript(script := ORDERS.format(rows=rows, columns=COLUMNS))
    await measure("SQLite", str(folder / "shop.db"), folder)
    if programs():
        with Postgres(durable=False) as server:
            with psycopg.connect(server.url()) as database:
                database.execute(script)
            await measure("PostgreSQL", server.url(), folder)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
