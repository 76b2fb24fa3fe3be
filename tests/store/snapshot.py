"""Write what this release stores, for every later one to open: `python -m tests.store.snapshot format-N`.

Run it at a release whose tables or turn state differ from the last snapshot's. Never edit or remake an old snapshot.
Each is a dump of the database of a server that was killed, and a JSON file with the keys, the team's files, the ids
of the runs, and what the server replied to a list of requests. The replies are the record of what users had stored.
"""

import json
import os
import re
import sqlite3
import subprocess
import sys
import tempfile
import threading
from contextlib import chdir, closing, contextmanager, nullcontext
from hashlib import sha256
from pathlib import Path

from tests.conftest import write
from tests.loopback import Replica, deskhand, eventually
from tests.postgres import Postgres, programs
from tests.scripted import ScriptedModel
from tests.store import bank, desk

FOLDER = Path(__file__).parent / "snapshots"
KEYS = {
    "root": "--role admin",
    "an": "--role user --groups staff",
    "chi": "--role user",
    "mai": "--role user --groups managers",
    "shop": "--role service --groups staff,vip --rate-limit 600",
    "former": "--role admin",
    "lan": "--role user --groups support --team team.yaml",
}


def placeholders(outside=None):
    """What a database holds of the place where its team ran, by the text that stands for it in a snapshot.

    A synced document has its folder's path. A waiting workflow names its events' module after a hash of the path, and
    a source's key is a hash of its path or address. The hashes are written out here, since stored ones cannot change.
    """
    places = {"/TEAM_FOLDER": str(Path.cwd())}
    hashes = {"TOOLS_MODULE": f"tools_{_hash(str(Path.cwd() / 'tools.py'))[:8]}"}
    sources = {name: str(Path.cwd() / name) for name in ("docs", "internal")}
    if outside:
        places |= {
            "SITE_URL": outside.site.url,
            **{f"{name.upper()}_URL": one.url for name, one in outside.chats.items()},
        }
        sources["site"] = f"{outside.site.url}/guide/"
        hashes |= {f"NOTE_{n}_KEY": _hash(outside.site.url + path)[:32] for n, path in enumerate(desk.PAGES)}
    hashes |= {f"{name.upper()}_KEY": _hash(repr(("lotus", "library", id)))[:16] for name, id in sources.items()}
    return places | hashes


def _hash(text):
    return sha256(text.encode()).hexdigest()


class Recorder:
    """Sends requests as the holder of any key, and keeps the facts that go with the dump."""

    def __init__(self, server):
        self.server, self.http = server, server.http
        self.keys, self.runs, self.replies, self.posts = {}, {}, [], {}

    def command(self, *arguments):
        return deskhand(*arguments, env=os.environ | self.server.settings, check=True).stdout.strip()

    def create_key(self, name):
        self.keys[name] = self.command("keys", "create", name, *KEYS[name].split())

    def acting_as(self, name):
        return acting_as(self.http, self.keys[name])

    def record(self, name, *paths):
        for path in paths:
            self.replies.append({"key": name, "path": path, **reply_to(self.acting_as(name), path)})


def acting_as(http, key):
    http.headers["Authorization"] = f"Bearer {key}"
    return http


def reply_to(http, path):
    response = http.get(path)
    if not response.is_success:
        return {"status": response.status_code}
    if path.partition("?")[0].endswith("/events"):
        body = [json.loads(data) | {"id": int(id)} for id, data in re.findall("id: (.+)\ndata: (.+)", response.text)]
    else:
        body = response.json() if response.headers["content-type"] == "application/json" else response.text
    return {"status": response.status_code, "body": body}


def store_standard(recorder, model, script):
    names = ("root", "an", "chi", "mai", "shop", "former")
    for name in names:
        recorder.create_key(name)
    recorder.command("keys", "revoke", "former")
    for name in names:
        recorder.record(name, "/me")
    store_documents(recorder)
    store_finished_runs(recorder)
    store_unfinished_runs(recorder, model, script)
    recorder.record("root", "/approvals?closed=true")


def store_documents(recorder):
    http = recorder.acting_as("root")
    for name, (text, groups) in bank.UPLOADS.items():
        http.post("/documents", files={"file": (name, text.encode())}, data={"groups": groups}).raise_for_status()
    eventually(lambda: http.get("/api/v1/stats").json()["embedded_count"] == len(bank.TOPICS))
    files = [f"/documents/{document['id']}/file" for document in http.get("/documents").json()["documents"]]
    for name in ("root", "an", "chi"):
        recorder.record(name, "/documents", "/api/v1/stats", *files)


def store_finished_runs(recorder):
    http = recorder.acting_as("an")
    questions = ("Lãi suất tiết kiệm?", "What is the yearly bonus?", "Chart the loans.")
    rate, bonus, chart = (http.ask(question, thread_id="rates") for question in questions)
    assert all(run["verdict"] == "PASS" and run["sources"] for run in (rate, bonus, chart))
    http.put(f"/runs/{rate['run_id']}/feedback", json={"vote": "up"}).raise_for_status()
    http.put(f"/runs/{bonus['run_id']}/feedback", json={"vote": "down", "comment": "Thiếu năm."}).raise_for_status()

    questions = ("Pay Dung.", "Pay Dung.", "Close my account.")
    rejected, cancelled, approved = (http.ask(question, thread_id="account") for question in questions)
    http.decide(rejected["approvals"][0], approve=False, note="Wrong person.").raise_for_status()
    http.post(f"/runs/{cancelled['run_id']}/cancel").raise_for_status()
    recorder.acting_as("mai").decide(approved["approvals"][0], note="Đồng ý.").raise_for_status()
    failed = recorder.acting_as("an").start("Fail.", thread_id="account")
    ids = [*(run["run_id"] for run in (rate, bonus, chart, rejected, cancelled, approved)), failed]
    assert [http.settled(id)["status"] for id in ids] == [*["completed"] * 4, "cancelled", "completed", "failed"]

    request = {"question": "房贷利率是多少？", "user_id": "李", "thread_id": "rates", "channel": "app"}
    loan = recorder.acting_as("shop").post("/agent", json=request, headers={"Idempotency-Key": "once"}).json()
    recorder.runs["idempotent"] = loan["run_id"]

    for id in ids:
        recorder.record("an", f"/runs/{id}", f"/runs/{id}/feedback")
        recorder.record("root", f"/runs/{id}/events?include_steps=true")
    recorder.record("an", "/threads", "/threads/rates", "/threads/account", "/runs?thread_id=rates")
    recorder.record("an", chart["charts"][0]["url"], f"/runs/{loan['run_id']}")
    recorder.record("chi", "/threads/rates", f"/runs/{bonus['run_id']}")
    recorder.record(
        "shop", "/threads/rates?user_id=李", "/threads/rates?user_id=an", f"/runs/{loan['run_id']}?user_id=李"
    )
    recorder.record("root", "/team/runs?only=voted_down")


def store_unfinished_runs(recorder, model, script):
    http, runs = recorder.acting_as("chi"), recorder.runs
    for name, question in {"waiting for approval": "Pay Binh.", "waiting for input": "Refund me."}.items():
        runs[name] = http.ask(question)["run_id"]
        recorder.record("chi", f"/runs/{runs[name]}")
    recorder.record("chi", "/approvals")
    http.ask("Lãi suất tiết kiệm?", thread_id="balance")

    write("hold", "")
    runs["killed in a tool"] = http.start("Audit me.")
    runs["killed in a gated tool"] = http.start("Pay Giang.")
    http.decide(http.settled(runs["killed in a gated tool"])["approvals"][0]).raise_for_status()
    eventually(lambda: "pay giang" in bank.calls() and any(call.startswith("audit") for call in bank.calls()))

    script.stalls = "999"
    runs["killed after a failed draft"] = http.start("What is the joint balance?")
    eventually(lambda: any("999" in prompt.text for prompt in model.of("specialist")))

    model.pause_after = (30, threading.Event())
    runs["killed in its answer"] = http.start("What is my balance?", thread_id="balance")
    with http.stream("GET", f"/runs/{runs['killed in its answer']}/events") as response:
        next(line for line in response.iter_lines() if '"token"' in line)
    runs["queued"] = http.start("Thanks!", thread_id="balance")


def store_small(recorder, model, script):
    """The run is killed after its first specialist's tool call. Only the stored plan says that a second follows."""
    script.stalls = "420 dong"
    recorder.create_key("an")
    recorder.runs["killed"] = recorder.acting_as("an").start(bank.TWO_PARTS)
    eventually(lambda: any("420 dong" in prompt.text for prompt in model.prompts))


@contextmanager
def sqlite():
    """Gives the settings of an empty database, and a function that dumps it."""

    def dump():
        with closing(sqlite3.connect(".deskhand/deskhand.sqlite")) as database:
            return "\n".join([*database.iterdump(), ""])

    yield {}, dump


@contextmanager
def postgresql():
    """As `sqlite`. The dump is plain SQL, with no command that only psql knows."""

    def dump():
        options = ("--inserts", "--no-owner", "--no-privileges", "--no-comments", "--encoding=UTF8")
        sql = subprocess.check_output([programs() / "pg_dump", *options, url], encoding="utf-8")
        # Servers before version 17 do not know `transaction_timeout`.
        return re.sub(r"(?m)^(--( .*)?|\\(un)?restrict .*|SET transaction_timeout .*|)\n", "", sql)

    with Postgres(durable=False) as server:
        url = server.new_database()
        yield {"DB_POSTGRES_URL": url}, dump


def take(store, database, surroundings=nullcontext, **settings):
    """The text of the dump and of its facts, by suffix."""
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        ScriptedModel() as model,
        database() as (where, dump),
        surroundings() as outside,
    ):
        files = bank.FILES | ({"team.yaml": outside.team_file()} if outside else {})
        for name, text in files.items():
            write(name, text)
        script = bank.Script(model, small=settings.get("LLM_PROFILE") == "small")
        with Replica(**model.settings, **bank.SETTINGS, **where, **settings).start() as server:
            store(recorder := Recorder(server), *([outside] if outside else [model, script]))
            server.kill()
        assert not model.faults, model.faults
        facts = {"files": files, "keys": recorder.keys, "key list": recorder.command("keys", "list")}
        facts |= {"runs": recorder.runs, "calls": bank.calls(), "replies": recorder.replies, "posts": recorder.posts}
        texts = {".sql": dump(), ".json": json.dumps(facts, ensure_ascii=False, indent=1) + "\n"}
        for placeholder, value in placeholders(outside).items():
            texts = {suffix: text.replace(value, placeholder) for suffix, text in texts.items()}
        return texts


def main(name):
    if (FOLDER / name).exists():
        sys.exit(f"{name} exists, and a snapshot is never remade. Choose a new name.")
    snapshots = {
        "sqlite": take(store_standard, sqlite),
        "postgresql": take(store_standard, postgresql),
        "small-sqlite": take(store_small, sqlite, LLM_PROFILE="small"),
        "desk-sqlite": take(desk.store, sqlite, desk.outside),
        "desk-postgresql": take(desk.store, postgresql, desk.outside),
    }
    for stem, texts in snapshots.items():
        for suffix, text in texts.items():
            write(FOLDER / name / f"{stem}{suffix}", text)


if __name__ == "__main__":
    main(*sys.argv[1:])
