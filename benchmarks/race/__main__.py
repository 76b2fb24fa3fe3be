"""Race Deskhand against LangGraph. Needs Linux, PostgreSQL with pgvector, and the `race` extra.

python -m benchmarks.race
"""

import argparse
import asyncio
import json
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median

import aiohttp
from openai import AsyncOpenAI

from benchmarks.race.measure import LONG_THREAD, Driver
from benchmarks.race.script import TEAM, Model
from tests.loopback import Replica
from tests.postgres import Postgres, programs

SIDES = {
    "textbook": ("-m", "benchmarks.race.baseline", "textbook"),
    "tuned": ("-m", "benchmarks.race.baseline", "tuned"),
    "deskhand": ("-m", "deskhand", "serve"),
    "routed": ("-m", "deskhand", "serve"),
}
ROWS = [
    ("Model calls", "alone", "calls", "{:.0f}"),
    ("Checked answer", "alone", "answer", "{:.2f} s"),
    ("First draft token", "alone", "first_token", "{:.2f} s"),
    ("Input tokens", "alone", "tokens", "{:,.0f}"),
    ("Time added to the model's", "alone", "added", "{:.3f} s"),
    ("The same, from the 200th turn", "late", "added", "{:.3f} s"),
    ("Server CPU, one user", "alone", "server_cpu", "{:.3f} s"),
    ("Server CPU, many users", "crowded", "server_cpu", "{:.3f} s"),
    ("PostgreSQL CPU, many users", "crowded", "database_cpu", "{:.3f} s"),
    ("Turns a second, many users", "crowded", "rate", "{:.1f}"),
    ("Checked answer, many users", "crowded", "answer", "{:.2f} s"),
]


async def bare_call(model: Model) -> tuple[float, float]:
    """The floor: one answer from the provider's SDK, with no search, check or server."""
    async with AsyncOpenAI(base_url=model.url, api_key="none") as client:
        began, messages = time.perf_counter(), [{"role": "user", "content": "[1] Notes\nHere is a passage."}]
        chunks = await client.chat.completions.create(model="scripted", messages=messages, stream=True)
        times = [time.perf_counter() - began async for _ in chunks]
    return times[0], times[-1]


@asynccontextmanager
async def entrant(side: str, model: Model) -> AsyncIterator[Driver]:
    """A server with a PostgreSQL of its own, warmed up."""
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        Path(folder, "team.yaml").write_text(json.dumps(TEAM | {"router": side == "routed"}))
        settings = {"DB_POSTGRES_URL": postgres.url(), "EMBEDDING_MODEL": "local", "PYTHONPATH": str(Path.cwd())}
        with Replica(folder, **model.settings, **settings) as server:
            server.launch(SIDES[side]).wait_until_up()
            async with aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as http:
                await (driver := Driver(http, model, server.process.pid, postgres.pid)).grow_a_thread(199)
                yield driver


def show(rounds: dict[str, list[dict]]) -> None:
    """The median round, as a Markdown table, with each figure's ratio to the first side's."""
    print("| A turn |", " | ".join(rounds), "|\n" + "|---" * (len(rounds) + 1) + "|")
    for title, phase, measure, form in ROWS:
        first, *others = (median(each[phase][measure] for each in side) for side in rounds.values())
        cells = [form.format(first), *(f"{form.format(other)} ({other / first:.2f}×)" for other in others)]
        print(f"| {title} |", " | ".join(cells), "|")


async def main(sides: list[str], rounds: int, turns: int, users: int, seconds: int) -> None:
    if not programs():
        raise SystemExit("Put PostgreSQL's initdb on PATH, or its folder in POSTGRES_BIN.")
    async with AsyncExitStack() as stack:
        model = stack.enter_context(Model())
        first, last = map(median, zip(*[await bare_call(model) for _ in range(3)], strict=True))
        print(f"One bare call: first token {first:.2f} s, whole answer {last:.2f} s\n", flush=True)
        drivers = {side: await stack.enter_async_context(entrant(side, model)) for side in sides}
        results = {side: [] for side in sides}
        for _ in range(rounds):  # The sides take turns, since a machine's speed drifts.
            for side, driver in drivers.items():
                alone, late = await driver.alone(turns), await driver.alone(2, LONG_THREAD)
                results[side].append({"alone": alone, "late": late, "crowded": await driver.crowded(users, seconds)})
        show(results)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=list(SIDES))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--users", type=int, default=50)
    parser.add_argument("--seconds", type=int, default=15)
    asyncio.run(main(**vars(parser.parse_args())))
