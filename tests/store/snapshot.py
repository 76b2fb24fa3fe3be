"""Write what this version stores, for every later one to open: `python -m tests.store.snapshot NAME`.

Add a snapshot whenever the tables or the turn's state change. Never edit or remake an old one.
"""

import json
import sqlite3
import sys
import tempfile
import threading
from contextlib import chdir, closing
from pathlib import Path

from tests.loopback import Replica, deskhand
from tests.runs import teller
from tests.scripted import ScriptedModel, hand_to, use

FOLDER = Path(__file__).parent / "snapshots"
TEAM = teller.team()
TEAM["specialists"]["library"] = {"description": "Documents.", "documents": True}


def store(model, server):
    http = server.http
    http.headers["Authorization"] = (
        f"Bearer {(key := deskhand('keys', 'create', 'an', '--role', 'admin').stdout.strip())}"
    )
    http.post("/documents", files={"file": ("rates.md", "# Tiết kiệm\n\nLãi suất là 5,5%.".encode())})
    model.supervisor, model.specialist = hand_to("library", "lãi suất"), "Lãi suất là 5,5% [1]."
    runs = {"completed": http.ask("Lãi suất?", thread_id="rates")["run_id"]}

    model.supervisor, model.specialist = hand_to("teller"), use("pay", to="binh")
    runs["waiting"] = http.ask("Pay Binh.", thread_id="payment")["run_id"]

    model.specialist, model.pause_after = [use("look"), "All is well, and so on. " * 9], (30, threading.Event())
    runs["killed"] = http.start("Is all well?", thread_id="rates")
    with http.stream("GET", f"/runs/{runs['killed']}/events") as response:
        next(line for line in response.iter_lines() if '"token"' in line)
    runs["queued"] = http.start("And then?", thread_id="rates")
    server.kill()
    return {"key": key, "runs": runs}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder), ScriptedModel() as model:
        Path("team.yaml").write_text(json.dumps(TEAM))
        with Replica(**model.settings, EMBEDDING_MODEL="none").start() as server:
            facts = store(model, server)
        with closing(sqlite3.connect(".deskhand/deskhand.sqlite")) as database:
            lines = [f"-- {json.dumps(facts)}", *database.iterdump(), ""]
    FOLDER.mkdir(exist_ok=True)
    with (FOLDER / f"{sys.argv[1]}.sql").open("x", encoding="utf-8") as file:
        file.write("\n".join(lines))
