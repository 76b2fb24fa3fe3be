"""One process: how fast it starts, and how it bears many waiting runs and open streams. Needs Linux.

python -m benchmarks.load
"""

import argparse
import asyncio
import json
import statistics
import tempfile
import time
from contextlib import ExitStack, chdir
from pathlib import Path

import aiohttp

from benchmarks.faults import TEAM, TOOL
from tests.loopback import Replica, deskhand
from tests.scripted import ScriptedModel, hand_to, use

TOKENS_A_SECOND, STREAM_SECONDS = 10, 60


def megabytes(pid: int, measure: str = "VmRSS") -> int:
    """Of the process and its children."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    children = [
        int(child) for file in Path(f"/proc/{pid}/task").glob("*/children") for child in file.read_text().split()
    ]
    return int(status.get(measure, "0").split()[0]) // 1024 + sum(megabytes(child, measure) for child in children)


def seconds(work) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


async def leave_waiting(http: aiohttp.ClientSession, count: int) -> None:
    async def some(count: int) -> None:
        for _ in range(count):
            async with http.post("/agent", json={"question": "Pay.", "drafts": False}) as response:
                assert (await response.json())["status"] == "waiting"

    await asyncio.gather(*(some(len(range(start, count, 40))) for start in range(40)))


async def hold_streams(http: aiohttp.ClientSession, count: int) -> list[float]:
    """The time that /health takes, twenty times a second, for as long as every stream is getting tokens."""
    flowing = set()

    async def stream(number: int) -> None:
        await asyncio.sleep(5 * number / count)
        async with http.post("/agent-stream", json={"question": "Talk."}) as response:
            async for line in response.content:
                if b'"token"' in line:
                    flowing.add(number)
                if line.startswith(b"data"):
                    last = line
        assert json.loads(last[6:])["status"] == "completed"

    streams, times = [asyncio.create_task(stream(number)) for number in range(count)], []
    while not any(task.done() for task in streams):
        began = time.perf_counter()
        async with http.get("/health") as response:
            await response.read()
        if len(flowing) == count:
            times.append(time.perf_counter() - began)
        await asyncio.sleep(0.05)
    await asyncio.gather(*streams)
    return times


async def main(waiting: int, streams: int) -> None:
    with ExitStack() as stack:
        stack.enter_context(chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        Path("tool.py").write_text(TOOL)
        Path("team.yaml").write_text(json.dumps(TEAM))
        model = stack.enter_context(ScriptedModel())
        print(f"deskhand --help: {statistics.median(seconds(lambda: deskhand('--help')) for _ in range(9)):.2f} s")
        server = stack.enter_context(Replica(**model.settings))
        print(f"serve is up in {seconds(server.start):.1f} s and {megabytes(server.process.pid)} MB", flush=True)

        connections, forever = aiohttp.TCPConnector(limit=0), aiohttp.ClientTimeout()
        async with aiohttp.ClientSession(server.url, connector=connections, timeout=forever) as http:
            model.supervisor, model.specialist = hand_to("teller"), use("pay", to="an")
            began = time.perf_counter()
            await leave_waiting(http, waiting)
            print(f"{waiting} runs were left waiting in {time.perf_counter() - began:.0f} s", flush=True)
            model.supervisor = "Chatter " * (TOKENS_A_SECOND * STREAM_SECONDS)
            model.token_seconds = 1 / TOKENS_A_SECOND
            times = await hold_streams(http, streams)
        cuts = statistics.quantiles(times, n=100, method="inclusive")
        print(f"With {streams} streams, /health: p50 {cuts[49]:.3f} s, p99 {cuts[98]:.3f} s, of {len(times)} requests")
        print(f"Peak memory: {megabytes(server.process.pid, 'VmHWM')} MB")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--waiting", type=int, default=10_000)
    parser.add_argument("--streams", type=int, default=200)
    asyncio.run(main(**vars(parser.parse_args())))
