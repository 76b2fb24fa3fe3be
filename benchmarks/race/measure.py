"""Time a server's turns from outside, as its clients would. Needs Linux."""

import asyncio
import json
import os
import time
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from statistics import mean, median

import aiohttp

from benchmarks.race.script import Model, question

LONG_THREAD = "long"


@dataclass
class Timing:
    first_token: float
    answer: float


def cpu_seconds(pid: int) -> float:
    """Of the process and its descendants, living and dead."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = [c for file in Path(f"/proc/{pid}/task").glob("*/children") for c in file.read_text().split()]
    except (FileNotFoundError, ProcessLookupError):
        return 0
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(cpu_seconds(int(child)) for child in children)


class Driver:
    def __init__(self, http: aiohttp.ClientSession, model: Model, server: int, database: int) -> None:
        self._http, self._model, self._pids = http, model, {"server_cpu": server, "database_cpu": database}
        self._questions = map(question, count(100))

    async def turn(self, thread: str | None = None) -> Timing:
        began, first = time.perf_counter(), None
        asked = {"question": next(self._questions), "thread_id": thread}
        async with self._http.post("/agent-stream", json=asked) as response:
            async for line in response.content:
                if line.startswith(b"data: "):
                    event, now = json.loads(line[6:]), time.perf_counter() - began
                    first = first or (now if event["type"] == "token" else None)
        assert first and event.get("verdict") == "PASS", event
        return Timing(first, now)

    async def alone(self, turns: int, thread: str | None = None) -> dict[str, float]:
        """One turn after another, on an idle server."""
        self._model.prompts.clear()
        self._model.seconds_taken = 0
        before, timings = self._cpu(), [await self.turn(thread) for _ in range(turns)]
        answers = [timing.answer for timing in timings]
        return {
            "first_token": median(timing.first_token for timing in timings),
            "answer": median(answers),
            "added": mean(answers) - self._model.seconds_taken / turns,
            "calls": len(self._model.prompts) / turns,
            "tokens": sum(map(self._model.tokens_read, self._model.prompts)) / turns,
            **{name: (seconds - before[name]) / turns for name, seconds in self._cpu().items()},
        }

    async def idle(self, seconds: float) -> dict[str, float]:
        before = self._cpu()
        await asyncio.sleep(seconds)
        return {name: (used - before[name]) / seconds for name, used in self._cpu().items()}

    async def grow_a_thread(self, turns: int) -> None:
        self._model.take_time(False)
        for _ in range(turns):
            await self.turn(LONG_THREAD)
        self._model.take_time(True)

    async def crowded(self, users: int, seconds: float) -> dict[str, float]:
        """Each user asks again as soon as an answer ends. They start at different times, so as not to be in step."""
        before, end, timings = self._cpu(), time.perf_counter() + seconds, []

        async def user(number: int) -> float:
            await asyncio.sleep(seconds / 5 * number / users)
            began, turns = time.perf_counter(), 0
            while time.perf_counter() < end:
                timings.append(await self.turn())
                turns += 1
            return turns / (time.perf_counter() - began)

        rates = await asyncio.gather(*map(user, range(users)))
        return {
            "rate": sum(rates),
            "answer": median(timing.answer for timing in timings),
            **{name: (seconds - before[name]) / len(timings) for name, seconds in self._cpu().items()},
        }

    def _cpu(self) -> dict[str, float]:
        return {name: cpu_seconds(pid) for name, pid in self._pids.items()}
