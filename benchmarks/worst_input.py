"""Send each route the worst input that the limits allow, while another process polls /health.

    python -m benchmarks.worst_input [--megabytes 128] [--runs 1000] [--only WORD]

Each case has a new server. It fails if the 99th percentile of /health passes 250 ms, if the server's memory passes
500 MB, or if a reply is a server error. A poll is due every 25 ms, and a late one counts its wait, so no stall hides.
"""

import argparse
import io
import json
import multiprocessing
import random
import re
import string
import sys
import tempfile
import time
import zipfile
from collections import Counter
from contextlib import ExitStack, chdir
from functools import partial
from pathlib import Path

import httpx
import numpy as np

from deskhand.runs.intake import QUESTION_CHARACTERS
from deskhand.server.body import BODY_BYTES, MOST_VALUES
from deskhand.server.routes.markdown import MOST_CHARACTERS
from tests.loopback import Replica
from tests.scripted import ScriptedModel, hand_to

MOST_SECONDS, MOST_MEGABYTES, POLL_SECONDS = 0.25, 500, 0.025
ROOM = BODY_BYTES - 1000
UNITS = ["1 ", "one hundred ", "một triệu ", "一百", "[1", "(1+", "$1 ", "a@a.", "|-", "“a "]
TEAM = {
    "limits": {"retries": 0},  # A retry would only repeat the same work.
    "user_attributes": ["a"],
    "specialists": {"a": {"description": "Files.", "documents": True}},
}
JSON = {"Content-Type": "application/json", "Accept": "application/json, text/event-stream"}
UNLISTED = {
    "/mcp": {"post": {}},
    "/console/token": {"post": {}},
    "/markdown": {"post": {}},
    "/console/{name}": {"get": {}},
}


def filled(unit, size):
    return unit * (size // len(unit.encode()))


def items(item, count):
    return f"[{','.join([item] * count)}]"


def message(role, content):
    return {"role": role, "content": content}


def call(tool, **arguments):
    return {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": tool, "arguments": arguments}}


def post(http, path, body, method="POST"):
    text = body if isinstance(body, str) else json.dumps(body, ensure_ascii=False)
    return http.request(method, path, content=text.encode(), headers=JSON)


def long_addresses(http, routes):
    for path, method in routes:
        yield http.request(method, re.sub("{.*?}", "a" * 20_000, path))
        yield http.request(method, re.sub("{.*?}", "1", path), params={"groups": "a," * 15_000, "user_id": "a"})
        yield http.request(method, re.sub("{.*?}", "1", path) + "?" + "a=1&" * 15_000)


def odd_bodies(http, routes):
    """As many items as fit, of the right type and of wrong ones, in each field that takes a list."""
    lists = [items(item, (MOST_VALUES - 20) // (1 + (item[0] in "[{"))) for item in ('"a"', "1", "[]", "{}")]
    bodies = [
        "[" * ROOM,
        "1" * ROOM,
        '"' * ROOM,
        items("[]", ROOM // 3),
        lists[2],
        f'{{"question": "a", "user_attributes": {{"a": {lists[1]}}}}}',
    ]
    bodies += [
        f'{{"question": "a", "approve": true, "{field}": {one}}}'
        for field in ("groups", "messages", "texts")
        for one in lists
    ]
    keys = dict.fromkeys(map(str, range(MOST_VALUES - 20)), 1)
    bodies += [keys, {"question": "a", "user_attributes": keys}, call("ask", **keys), call("read_document", **keys)]
    bodies += [f'{{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {{"name": {lists[3]}}}}}']
    for path, method in routes:
        for body in bodies if method in ("post", "put", "patch") else ():
            yield post(http, re.sub("{.*?}", "1", path), body, method)
    for path in ("/console/token", "/documents"):
        yield http.post(
            path, content=filled("a=1&", ROOM), headers={"Content-Type": "application/x-www-form-urlencoded"}
        )


def questions(http, _):
    """The model gives each question back as its answer, so that it is checked too."""
    for number, unit in enumerate(UNITS):
        path = ("/agent", "/agent-stream", "/runs")[number % 3]
        yield post(http, path, {"question": (unit * QUESTION_CHARACTERS)[:QUESTION_CHARACTERS], "thread_id": "t"})
    yield post(http, "/mcp", call("ask", question=filled("1 ", QUESTION_CHARACTERS), thread_id="t"))


def markdown(http, _):
    for unit in (*UNITS, "[", "*a ", "> ", "|a", "\\(x^", "$$", "https://"):
        yield post(http, "/markdown", {"texts": [{"text": (unit * MOST_CHARACTERS)[:MOST_CHARACTERS]}]})


def histories(http, _):
    nested = "[1" * (ROOM // 4) + "]" * (ROOM // 4)
    for earlier in (
        *([message("user", "Hi"), message("assistant", text)] for text in (nested, filled("one ", ROOM))),
        [message("user", filled("一百", ROOM))],
        [message("assistant", filled("[1] ", ROOM // 210))] * 200,
        [message("user", "a")] * (MOST_VALUES // 3 - 9),
    ):
        yield post(http, "/v1/chat/completions", {"messages": [*earlier, message("user", "Well?")]})


def searches(http, _):
    for unit in UNITS:
        text = filled(unit, ROOM)
        yield post(http, "/search/vector", {"query": text, "n_results": 100})
        yield post(http, "/api/v1/retrieve", {"query": text, "top_k": 100})
        yield post(http, "/mcp", call("search", query=text, document=""))
    for tool, argument in ("search", "document"), ("read_document", "document"), ("list_documents", "contains"):
        yield post(http, "/mcp", call(tool, **{"query": "a", argument: filled("a ", ROOM)}))


def long_lists(runs, http, _):
    for _ in range(runs):
        yield post(http, "/agent", {"question": "Hi" + "!" * (QUESTION_CHARACTERS - 2), "thread_id": "long"})
    for path in ("/threads", "/threads/long", "/runs", "/team/runs"):
        yield http.get(path, params={"limit": 1000, "thread_id": "long"})
    yield http.delete("/threads/long")


def small_files(http, _):
    with zipfile.ZipFile(archive := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr("a.txt", b"a" * 2**28)
    wide = "|a" * 6000 + "\n" + "|-" * 6000 + "\n" + "|a\n" * 8000
    for file in ("a.zip", archive.getvalue()), ("wide.md", wide), ("deep.md", ">" * 48_000), ("a.json", "[" * 48_000):
        yield from upload(http, [file])
    yield from upload(http, [(f"{number}.txt", f"File {number}.") for number in range(1000)])


def largest_file(megabytes, http, _):
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 9))) for _ in range(50_000)]
    numbers = np.random.default_rng(0).zipf(1.1, megabytes * 2**20 // 5) % len(words)
    text = "\n\n".join(
        " ".join(words[n] for n in part) + "." for part in numbers[: len(numbers) // 80 * 80].reshape(-1, 80)
    )
    yield from upload(http, [("large.txt", text[: megabytes * 2**20])])
    [large] = [one for one in http.get("/documents").json()["documents"] if one["name"] == "large.txt"]
    assert large["status"] == "indexed", large
    yield http.get(f"/documents/{large['id']}/file")
    yield post(http, "/search/vector", {"query": " ".join(words[:300])})
    yield http.delete(f"/documents/{large['id']}")


def upload(http, files):
    yield http.post("/documents", files=[("file", file) for file in files])
    while any(one["status"] == "indexing" for one in http.get("/documents").json()["documents"]):
        time.sleep(1)


def poll(url, stop, results):
    waits = []
    with httpx.Client(timeout=None, trust_env=False) as http:
        results.put(None)
        due = time.monotonic()
        while not stop.is_set() or len(waits) < 40:
            time.sleep(max(0, due - time.monotonic()))
            http.get(f"{url}/health").raise_for_status()
            waits.append(time.monotonic() - due)
            due += POLL_SECONDS
    results.put(waits)


def watched(server, replies):
    """The statuses, the waits for /health, and the server's peak memory in MB."""
    processes = multiprocessing.get_context("spawn")
    stop, results = processes.Event(), processes.Queue()
    processes.Process(target=poll, args=(server.url, stop, results), daemon=True).start()
    results.get()
    Path(f"/proc/{server.process.pid}/clear_refs").write_text("5")  # Resets the peak.
    statuses = Counter(reply.status_code for reply in replies)
    stop.set()
    peak = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())
    return statuses, results.get(), int(peak[1]) / 1000


def echo(prompt):
    return prompt.messages[1]["content"][:QUESTION_CHARACTERS] + " [1]"


def main(megabytes, runs, only):
    cases = {
        "Long paths and queries, on every route": long_addresses,
        "The most JSON values, on every route with a body": odd_bodies,
        "4 MB searches": searches,
        "The longest questions, and answers like them": questions,
        "The longest Markdown to render": markdown,
        "4 MB histories on /v1": histories,
        f"A thread of {runs:,} of the longest questions, listed and deleted": partial(long_lists, runs),
        "Small files that expand, and 1,000 files at once": small_files,
        f"A text file of {megabytes} MB, uploaded, fetched, searched and deleted": partial(largest_file, megabytes),
    }
    faults = 0
    with ExitStack() as stack:
        stack.enter_context(chdir(stack.enter_context(tempfile.TemporaryDirectory())))
        Path("team.yaml").write_text(json.dumps(TEAM))
        model = stack.enter_context(ScriptedModel())
        model.tokens = lambda text: re.findall(r".{1,200}", text, re.DOTALL)
        model.supervisor = lambda prompt: (
            "Hello." if "Hi!" in prompt.text else hand_to("a", prompt.messages[-1]["content"])
        )
        model.specialist = echo
        print("| Input | Replies | /health p99, ms | Slowest, ms | Peak memory, MB |\n|---|---|---|---|---|")
        for number, name in enumerate(name for name in cases if only in name):
            with Replica(**model.settings, EMBEDDING_MODEL="none", DESKHAND_HOME=f"home{number}").start() as server:
                server.http.timeout = 600
                server.http.post("/documents", files={"file": ("a.md", filled("One hundred and 1. ", 100_000))})
                paths = server.http.get("/api/openapi.json").json()["paths"] | UNLISTED
                routes = [(path, method) for path, methods in paths.items() for method in methods]
                statuses, waits, memory = watched(server, cases[name](server.http, routes))
            model.prompts.clear()
            p99 = np.percentile(waits, 99)
            replies = ", ".join(f"{count:,} × {status}" for status, count in sorted(statuses.items()))
            faults += p99 > MOST_SECONDS or memory > MOST_MEGABYTES or max(statuses) >= 500
            print(f"| {name} | {replies} | {1000 * p99:.0f} | {1000 * max(waits):.0f} | {memory:.0f} |", flush=True)
    return faults


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--megabytes", type=int, default=128)
    parser.add_argument("--runs", type=int, default=1000)
    parser.add_argument("--only", default="", help="the cases whose name has this")
    sys.exit(bool(main(**vars(parser.parse_args()))))
