"""Drive runs with approvals through two replicas on PostgreSQL, while replicas and the database are knocked over.

    python -m benchmarks.faults

Besides, one tool crashes its process, one blocks its event loop, and one replica's clock is ten minutes fast.
That takes libfaketime.
"""

import argparse
import json
import random
import signal
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, chdir, suppress
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

import httpx
import psycopg

from tests.loopback import Replica, on_show, read_events, skewed_clock
from tests.postgres import Postgres
from tests.scripted import ScriptedModel, hand_to, use

WAIT_SECONDS = 240
TOOL = '''
import asyncio, os, time

def note(word):
    with open("ledger", "a") as ledger:
        print(word, file=ledger)

async def crash() -> str:
    """End the process."""
    note("crash")
    os._exit(1)

async def block(seconds: float) -> str:
    """Hold up the event loop."""
    note("block")
    time.sleep(seconds)
    return "Done."

async def pay(to: str) -> str:
    """Pay someone."""
    note(to)
    await asyncio.sleep(0.3)
    return "Paid."

async def notify(to: str) -> str:
    """Send someone a message."""
    note(f"notified-{to}")
    await asyncio.sleep(0.3)
    return "Sent."
'''
FUNCTIONS = [f"tool.py:{name}" for name in ("pay", "notify", "crash", "block")]
TELLER = {"description": "Money.", "functions": FUNCTIONS, "approve": ["pay"], "read_only": ["crash", "block"]}
TEAM = {"specialists": {"teller": TELLER}}


@dataclass
class Customer:
    """Asks once, decides once and follows to the end, turning to either replica whenever one lets it down."""

    name: str
    approves: bool
    chance: random.Random
    replicas: list[Replica]
    run_id: str | None = None
    events: list[dict] = field(default_factory=list)

    @property
    def ending(self) -> dict | None:
        last = self.events[-1] if self.events else {}
        return last if last.get("type") in ("done", "error") and last["status"] != "waiting" else None

    def outcomes(self, tool: str) -> list[str]:
        return [action["outcome"] for action in self.events[-1]["actions"] if action["tool"] == tool]

    def live(self, delay: float) -> None:
        time.sleep(delay)
        deadline = time.monotonic() + WAIT_SECONDS
        while not self.ending and time.monotonic() < deadline:
            url = self.chance.choice(self.replicas).url
            # A pool that hundreds of threads shared would itself be what held them up. There is no TLS to verify.
            with suppress(httpx.HTTPError), httpx.Client(base_url=url, verify=False, trust_env=False) as http:
                self._go_on(http)
                continue
            time.sleep(0.2)

    def _go_on(self, http: httpx.Client) -> None:
        if not self.run_id:
            asked = http.post("/runs", json={"question": self.name}, headers={"Idempotency-Key": self.name}, timeout=5)
            self.run_id = asked.raise_for_status().json()["run_id"]
        for approval in self.events[-1].get("approvals", []) if self.events else []:
            for _ in range(self.chance.choice([1, 2])):
                http.post(f"/approvals/{approval['id']}", json={"approve": self.approves}, timeout=5).raise_for_status()
        resume = {"Last-Event-ID": str(self.events[-1]["id"] if self.events else 0)}
        with http.stream("GET", f"/runs/{self.run_id}/events", headers=resume, timeout=15) as response:
            for event in read_events(response.raise_for_status()):
                self.events.append(event)


def script(model: ScriptedModel, takeover: float) -> None:
    bad = {"crash": use("crash"), "block": use("block", seconds=2 * takeover)}
    model.first_token_seconds, model.token_seconds = 0.1, 0.01
    model.supervisor = lambda prompt: (
        "Hello." if (asked := prompt.messages[-1]["content"]).startswith("Hi") else hand_to("teller", asked)
    )
    model.specialist = lambda prompt: (
        " ".join(random.choices(["So", "it", "is", "settled"], k=80))  # A repeated call gives other words.
        if prompt.results
        else bad.get(task := prompt.messages[1]["content"], use("pay", to=task) + use("notify", to=task))
    )


def keeps_order(replicas: list[Replica]) -> bool:
    """Of a thread whose questions go to the two replicas in turn, without waiting for answers."""
    thread = uuid4().hex
    asked = [replicas[number % 2].http.start("Hi", thread_id=thread) for number in range(10)]
    replicas[0].http.settled(asked[-1])
    messages = replicas[0].http.get(f"/threads/{thread}").json()["messages"]
    return [message["run_id"] for message in messages if message["role"] == "assistant"] == asked


def restart_until_done(job: Future, replicas: list[Replica]) -> None:
    """As an orchestrator would."""
    while not job.done():
        for replica in replicas:
            if replica.process.poll() is not None:
                replica.launch()
        time.sleep(0.1)
    for replica in replicas:
        replica.start() if replica.process.poll() is not None else replica.wait_until_up()


def seconds_to_move_on(url: str, killed_at: float) -> float:
    """From a kill until no run is held by a process that has not been heard from since."""
    query = """SELECT count(*) FROM deskhand_runs WHERE status = 'running' AND worker <> 'behind'
        AND worker NOT IN (SELECT id FROM deskhand_workers WHERE seen_at > %s)"""
    with psycopg.connect(url, autocommit=True) as connection:
        while connection.execute(query, [killed_at]).fetchone()[0]:
            time.sleep(0.1)
    print(f"Taken over in {time.time() - killed_at:.1f} s", file=sys.stderr, flush=True)
    return time.time() - killed_at


def measure(runs: int, kills: int, freezes: int, restarts: int, seed: int, takeover: float = 8) -> dict[str, float]:
    chance, fast_clock = random.Random(seed), skewed_clock(600) or sys.exit("Install libfaketime.")
    faults = ["kill"] * kills + ["freeze"] * freezes + ["restart"] * restarts + ["crash", "block"]
    chance.shuffle(faults)
    with ExitStack() as stack:
        stack.enter_context(chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        for name, content in {"tool.py": TOOL, "team.yaml": json.dumps(TEAM), "ledger": ""}.items():
            Path(name).write_text(content)
        postgres = stack.enter_context(Postgres())
        script(model := stack.enter_context(ScriptedModel()), takeover)
        settings = model.settings | {"DB_POSTGRES_URL": postgres.url(), "EMBEDDING_MODEL": "none"}
        settings["DESKHAND_TAKEOVER_SECONDS"] = str(takeover)
        replicas = [stack.enter_context(Replica(**settings, **clock)).launch() for clock in ({}, fast_clock)]
        for replica in replicas:
            replica.wait_until_up()
        customers = [
            Customer(f"payee-{number}", chance.random() < 0.7, random.Random(chance.random()), replicas)
            for number in range(runs)
        ]
        bad = {name: Customer(name, True, random.Random(seed), replicas) for name in ("crash", "block")}
        jobs, takeovers, in_order = [], [], [keeps_order(replicas)]
        with ThreadPoolExecutor(runs + kills + 2) as pool:
            for number, fault in enumerate(faults):  # Each fault lands amid its own wave of runs.
                if fault != "kill":
                    wait(takeovers)  # Or its own delay would count as theirs.
                wait(jobs[: -2 * runs // len(faults)])  # No backlog may build up from wave to wave.
                model.prompts.clear()
                jobs += [pool.submit(one.live, chance.uniform(0, 3)) for one in customers[number :: len(faults)]]
                time.sleep(chance.uniform(2, 4))
                victim = chance.choice(replicas)
                if fault == "kill":
                    victim.kill()
                    takeovers.append(pool.submit(seconds_to_move_on, postgres.url(), time.time()))
                    victim.start()
                elif fault == "freeze":
                    victim.signal(signal.SIGSTOP)
                    time.sleep(2 * takeover)
                    victim.signal(signal.SIGCONT)
                elif fault == "restart":
                    postgres.restart()
                else:
                    restart_until_done(pool.submit(bad[fault].live, 0), replicas)
        for job in jobs:
            job.result()
        in_order.append(keeps_order(replicas))
        with psycopg.connect(postgres.url()) as connection:
            counts = "SELECT count(*), sum(takeovers) FROM deskhand_runs WHERE question LIKE 'payee%'"
            [stored, taken_over] = connection.execute(counts).fetchone()
        paid = Counter(Path("ledger").read_text().split())
        crashes, blocks = paid.pop("crash", 0), paid.pop("block", 0)
        notified = {customer.name: paid.pop(f"notified-{customer.name}", 0) for customer in customers}
    ended = [customer for customer in customers if customer.ending]
    outcomes = {customer.name: customer.outcomes("pay") for customer in ended}
    truthful = {(True, 1): (["done"], ["unknown"]), (True, 0): (["unknown"],), (False, 0): (["rejected"],)}
    return {
        "runs stored": stored,
        "takeovers": taken_over,
        "longest takeover, s": round(max((job.result() for job in takeovers), default=0), 1),
        "gated calls run": paid.total(),
        "gated calls reported as unknown": sum(outcome == ["unknown"] for outcome in outcomes.values()),
        "ungated writes made": sum(notified.values()),
        "ungated writes reported as unknown": sum(bool(c.outcomes("notify")) for c in ended),
        "streams with a reset in mid-answer": sum(sum(e["type"] == "reset" for e in c.events) > 1 for c in ended),
        "crashes before the crashing tool's run was given up": crashes,
        "FAULT crashing runs that did not fail": int((bad["crash"].ending or {}).get("status") != "failed"),
        "FAULT blocking runs that did not complete": int((bad["block"].ending or {}).get("status") != "completed"),
        "FAULT repeats of the blocking tool": blocks - 1,
        "FAULT threads out of order": in_order.count(False),
        "FAULT runs lost, stuck or failed": runs - sum(c.ending["status"] == "completed" for c in ended),
        "FAULT gated calls run twice": sum(count > 1 for count in paid.values()),
        "FAULT gated calls run unapproved": sum(paid[c.name] for c in customers if not c.approves),
        "FAULT ungated writes made twice": sum(count > 1 for count in notified.values()),
        "FAULT ungated writes dropped in silence": sum(not (notified[c.name] or c.outcomes("notify")) for c in ended),
        "FAULT actions misreported": sum(
            outcomes[c.name] not in truthful.get((c.approves, paid[c.name]), ()) for c in ended
        ),
        "FAULT streams that differ from the answer": sum(on_show(c.events) != c.ending["answer"] for c in ended),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, default in {"runs": 2000, "kills": 50, "freezes": 1, "restarts": 2, "seed": 1}.items():
        parser.add_argument(f"--{option}", type=int, default=default)
    figures = measure(**vars(parser.parse_args()))
    for name, figure in figures.items():
        print(f"{figure:>6}  {name.removeprefix('FAULT ')}")
    sys.exit(any(figure for name, figure in figures.items() if name.startswith("FAULT")))
