"""Tabulate many documents through a server: the time beside the model's own, a kill halfway, and a repeat.

    python -m benchmarks.tabulating [--documents 1000] [--readers 8] [--seconds 0.5] [--postgres]

The scripted model takes `seconds` for each document, so its own time is documents × seconds / readers.
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, chdir
from pathlib import Path

from benchmarks.load import megabytes
from tests.loopback import Replica, eventually
from tests.postgres import Postgres
from tests.scripted import ScriptedModel, hand_to, use

CLAUSE = "The supplier packs lot {} with care, insures it in transit, and answers complaints promptly. "


def write_contracts(count: int) -> dict[str, int]:
    """Write contracts of about 4 kB, and return the days of notice of each."""
    chance = random.Random(1)
    notices = {f"c{number:05}.md": chance.choice([30, 45, 60, 90]) for number in range(count)}
    Path("docs").mkdir()
    for name, days in notices.items():
        clauses = [f"## Clause {at}\n\n{CLAUSE.format(chance.randrange(10**6)) * 5}" for at in range(8)]
        clauses.insert(chance.randrange(8), f"## Ending\n\nIt ends on {days} days of notice.")
        Path("docs", name).write_text("\n\n".join(["# Contract", *clauses]))
    return notices


def script(model: ScriptedModel, seconds: float, read: Counter[str]) -> None:
    async def reader(prompt):
        read[re.search(r"Document: (\S+)", prompt.text)[1]] += 1
        model.prompts.clear()
        await asyncio.sleep(seconds)
        return prompt.cells(notice=re.search(r"It ends on (\d+) days of notice", prompt.text).group(1, 0))

    def specialist(prompt):
        if prompt.results:
            return f"Here is the table {prompt.marker('This table covers')}."
        question = re.search("Task: (.*)", prompt.text)[1]
        return use("tabulate_documents", columns=[{"name": "notice", "question": question}])

    model.supervisor = lambda prompt: hand_to("contracts", prompt.messages[-1]["content"])
    model.specialist, model.reader = specialist, reader


def main(documents: int, readers: int, seconds: float, postgres: bool) -> None:
    with ExitStack() as stack:
        stack.enter_context(chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        model, read, notices = stack.enter_context(ScriptedModel()), Counter[str](), write_contracts(documents)
        script(model, seconds, read)
        limits = {"readers": readers, "reading_tokens": 10**9}
        contracts = {"description": "Contracts.", "documents": "docs"}
        Path("team.yaml").write_text(json.dumps({"limits": limits, "specialists": {"contracts": contracts}}))
        settings = {**model.settings, "EMBEDDING_MODEL": "none", "DESKHAND_TAKEOVER_SECONDS": "5"}
        if postgres:
            settings["DB_POSTGRES_URL"] = stack.enter_context(Postgres()).new_database()
        server = stack.enter_context(Replica(**settings)).start()
        http, own = server.http, documents * seconds / readers

        def are_read() -> bool:
            time.sleep(1)
            return sum(one["status"] == "indexed" for one in http.get("/documents").json()["documents"]) == documents

        def table(run_id: str) -> None:
            """Wait for the run, and make sure that its file has the right row for each document."""
            run = http.events(run_id)[-1]
            assert run["verdict"] == "PASS", run
            file = http.get(f"/runs/{run_id}/export", params={"format": "csv", "source": run["sources"][0]["id"]})
            assert {name: int(days) for name, days in re.findall(r'(c\d+\.md)",(\d+)', file.text)} == notices

        def timed(question: str) -> float:
            read.clear()
            began, run_id = time.perf_counter(), http.start(question)
            http.events(run_id)
            took = time.perf_counter() - began
            table(run_id)
            return took

        eventually(are_read, 1200)
        took = timed("How many days of notice end it?")
        print(f"{documents:,} documents, {readers} at once: {took:.1f} s, {took / own:.2f} times the model's {own:g} s")
        print(f"The server's peak memory: {megabytes(server.process.pid, 'VmHWM')} MB")
        took = timed("How many days of notice end it?")
        print(f"The same question again: {took:.2f} s, and {read.total()} documents read")
        read.clear()
        run_id = http.start("After how many days of notice does it end?")
        eventually(lambda: len(read) >= documents // 2, 10 * own + 60)
        server.kill().start()
        table(run_id)
        twice = sum(count > 1 for count in read.values())
        print(f"Killed halfway: all {len(read):,} rows are right, and {twice} documents were read twice")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--documents", type=int, default=1000)
    parser.add_argument("--readers", type=int, default=8)
    parser.add_argument("--seconds", type=float, default=0.5)
    parser.add_argument("--postgres", action="store_true")
    main(**vars(parser.parse_args()))
