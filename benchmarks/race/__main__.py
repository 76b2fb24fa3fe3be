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
from benchmarks.race.script import MISLEADING, TEAM, Model
from tests.loopback import Replica
from tests.postgres import Postgres, programs

ROOT = Path(__file__).parents[2]
GRAPHS = ("textbook", "tuned")
TEAMS = {
    "deskhand": TEAM,
    "speculating": TEAM | {"speculate": True},
    "misled": MISLEADING | {"speculate": True},
    "routed": TEAM | {"router": True},
}
SIDES = [*GRAPHS, *TEAMS]
ROWS = [
    ("Model calls", "alone", "calls", "{:.0f}"),
    ("Checked answer", "alone", "answer", "{:.3f} s"),
    ("First draft token", "alone", "first_token", "{:.3f} s"),
    ("Input tokens", "alone", "tokens", "{:,.0f}"),
    ("Time added to the model's", "alone", "added", "{:.3f} s"),
    ("The same, late in a long thread", "late", "added", "{:.3f} s"),
    ("Server CPU, one user", "alone", "server_cpu", "{:.3f} s"),
    ("Server CPU, many users", "crowded", "server_cpu", "{:.3f} s"),
    ("PostgreSQL CPU, many users", "crowded", "database_cpu", "{:.4f} s"),
    ("Turns a second, many users", "crowded", "rate", "{:.1f}"),
    ("Checked answer, many users", "crowded", "answer", "{:.2f} s"),
    ("Share of a core when idle", "idle", "server_cpu", "{:.2%}"),
]
BARE = {"Checked answer": "answer", "First draft token": "first_token"}


async def bare_call(model: Model) -> dict[str, float]:
    """The floor: one answer from the provider's SDK, with no search, check or server."""
    async with AsyncOpenAI(base_url=model.url, api_key="none") as client:
        began, messages = time.perf_counter(), [{"role": "user", "content": "[1] Notes\nHere is a passage."}]
        chunks = await client.chat.completions.create(model="scripted", messages=messages, stream=True)
        times = [time.perf_counter() - began async for _ in chunks]
    return {"first_token": times[0], "answer": times[-1]}


@asynccontextmanager
async def entrant(side: str, model: Model, embedding: str) -> AsyncIterator[Driver]:
    """A server with a PostgreSQL of its own."""
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        Path(folder, "team.yaml").write_text(json.dumps(TEAMS.get(side, TEAM)))
        settings = {"DB_POSTGRES_URL": postgres.url(), "EMBEDDING_MODEL": embedding, "PYTHONPATH": str(ROOT)}
        with Replica(folder, **model.settings, **settings) as server:
            command = ("benchmarks.race.baseline", side) if side in GRAPHS else ("deskhand", "serve")
            server.launch(("-m", *command)).wait_until_up()
            async with aiohttp.ClientSession(server.url, connector=aiohttp.TCPConnector(limit=0)) as http:
                yield Driver(http, model, server.process.pid, postgres.pid)


def show(rounds: dict[str, list[dict]], bare: dict[str, float]) -> None:
    """The median round, as a Markdown table."""

    def line(title: str, phase: str, measure: str, form: str, unit: float = 1) -> None:
        figures = (median(each[phase][measure] for each in side) / unit for side in rounds.values())
        cells = (form.format(figure) if figure >= 0 else "" for figure in figures)  # Calls that overlap add no time.
        print(f"| {title} |", " | ".join(cells), "|")

    print("One bare call: first token {first_token:.3f} s, whole answer {answer:.3f} s\n".format(**bare))
    print("| A turn |", " | ".join(rounds), "|\n" + "|---" * (len(rounds) + 1) + "|")
    for row in ROWS:
        line(*row)
        if measure := BARE.get(row[0]):
            line("The same, against a bare call", "alone", measure, "{:.2f}×", bare[measure])


async def main(
    sides: list[str], rounds: int, turns: int, users: int, seconds: float, rest: float, thread: int, embedding: str
) -> dict[str, list[dict]]:
    if not programs():
        raise SystemExit("Put PostgreSQL's initdb on PATH, or its folder in POSTGRES_BIN.")
    async with AsyncExitStack() as stack:
        model = stack.enter_context(Model())
        calls = [await bare_call(model) for _ in range(rounds + 1)][1:]  # The first loads the SDK.
        drivers = {side: await stack.enter_async_context(entrant(side, model, embedding)) for side in sides}
        for driver in drivers.values():
            await driver.grow_a_thread(thread)
        await asyncio.sleep(rest / 10)
        idle = await asyncio.gather(*(driver.idle(rest) for driver in drivers.values()))
        results = {side: [] for side in sides}
        for _ in range(rounds):  # The sides take turns, since a machine's speed drifts.
            for (side, driver), at_rest in zip(drivers.items(), idle, strict=True):
                alone, late = await driver.alone(turns), await driver.alone(1, LONG_THREAD)
                crowded = await driver.crowded(users, seconds)
                results[side].append({"idle": at_rest, "alone": alone, "late": late, "crowded": crowded})
        show(results, {measure: median(call[measure] for call in calls) for measure in BARE.values()})
        return results


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sides", nargs="+", choices=SIDES, default=SIDES[:-1])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--turns", type=int, default=3)
    parser.add_argument("--users", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=10, help="of many users")
    parser.add_argument("--rest", type=float, default=60, help="seconds with none")
    parser.add_argument("--thread", type=int, default=50, help="turns of the long thread")
    parser.add_argument("--embedding", default="local", help="EMBEDDING_MODEL")
    asyncio.run(main(**vars(parser.parse_args())))
