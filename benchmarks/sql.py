"""Time the SQL tool on a CSV file of a million rows.

python -m benchmarks.sql [ROWS]
"""

import asyncio
import random
import resource
import statistics
import sys
import time
from collections.abc import Awaitable
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.toolset import Sql

QUERIES = {
    "Sum by region and month": "SELECT region, month(day), sum(amount) FROM sales GROUP BY ALL ORDER BY ALL",
    "Ten best of 50,000 customers": "SELECT customer, sum(amount) FROM sales GROUP BY 1 ORDER BY 2 DESC LIMIT 10",
    "Median with a text filter": "SELECT median(amount) FROM sales WHERE product LIKE '%7%'",
    "A misspelt region": "SELECT sum(amount) FROM sales WHERE region = 'Ha Noi'",
    "An unknown one of 50,000 customers": "SELECT sum(amount) FROM sales WHERE customer = '0123456'",
    "Every row, cut by the cap": "SELECT * FROM sales",
}


def write_export(path: Path, rows: int) -> int:
    """Write a title, semicolons, decimal commas, day-first dates and codes. Return the sum of the amounts in cents."""
    pick, total = random.Random(0), 0
    days = [f"{date(2023, 1, 1) + timedelta(day):%d/%m/%Y}" for day in range(730)]
    with path.open("w", encoding="utf-8") as file:
        file.write("Sales report\n\nid;day;region;customer;product;units;amount\n")
        for row in range(rows):
            total += (cents := pick.randrange(1_000_000))
            amount = f"{cents // 100:,}".replace(",", ".") + f",{cents % 100:02} €"
            who = f"{pick.choice(['Hà Nội', 'Huế', '北京', 'London'])};{pick.randrange(50_000):06}"
            file.write(f"{row};{pick.choice(days)};{who};Item {pick.randrange(900)};{pick.randrange(20)};{amount}\n")
    return total


async def seconds(work: Awaitable[object]) -> float:
    started = time.perf_counter()
    await work
    return time.perf_counter() - started


async def longest_stall(task: asyncio.Task[float]) -> float:
    longest = 0.0
    while not task.done():
        longest = max(longest, await seconds(asyncio.sleep(0.01)) - 0.01)
    return longest


async def ask(sql: Sql, query: str) -> None:
    """All that one question costs in the tool: the briefing, then the query."""
    run_sql, *_ = await sql.tools(ToolContext(OPERATOR))
    await run_sql.run({"sql": query}, ToolContext(OPERATOR, "benchmark"))


async def main(folder: Path, rows: int) -> None:
    cents = write_export(path := folder / "sales.csv", rows)
    print(f"{rows:,} rows, {path.stat().st_size / 1e6:.0f} MB")
    sql = Sql(SqlOptions(source=str(path)), folder)
    started = time.process_time()
    loading = asyncio.create_task(seconds(sql.instructions(ToolContext(OPERATOR))))
    stall = await longest_stall(loading)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"First load: {loading.result():.1f} s, {time.process_time() - started:.1f} s of CPU", end=", ")
    print(f"{peak:.0f} MB at most, longest event loop stall {stall:.2f} s")
    assert (await sql.query("SELECT count(*), sum(amount) * 100 FROM sales")).values == [[rows, cents]]
    for name, query in QUERIES.items():
        times = [await seconds(ask(sql, query)) for _ in range(5)]
        print(f"{name}: median {statistics.median(times):.2f} s, worst {max(times):.2f} s")
    await sql.close()
    reopened = Sql(SqlOptions(source=str(path)), folder)
    print(f"First question from the cache on disk: {await seconds(ask(reopened, next(iter(QUERIES.values())))):.2f} s")
    await reopened.close()


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 1_000_000))
