"""Syncs: a site's first and second, one that is killed half-way, and an edit in a large folder.

python -m benchmarks.sources [--pages 2000] [--files 10000]

It needs PostgreSQL, as the tests do. Vectors come from the scripted model, so the times leave embedding out.
"""

import argparse
import json
import random
import statistics
import string
import tempfile
import time
from collections import Counter
from contextlib import ExitStack, chdir
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from tests.loopback import Replica, eventually, serving
from tests.postgres import Postgres
from tests.scripted import ScriptedModel

PARAGRAPHS = 5


def paragraph(seed):
    chance = random.Random(seed)
    return (
        " ".join("".join(chance.choices(string.ascii_lowercase[:9], k=chance.randint(2, 7))) for _ in range(90)) + "."
    )


class Pages:
    """A site of 3 kB pages, each of which links to the next ten. `bodies` counts those that it has sent."""

    def __init__(self, count):
        self.count, self.bodies = count, 0

    def __enter__(self):
        app = Starlette(routes=[Route("/docs/", self.page), Route("/docs/{number:int}.html", self.page)])
        self._server = serving(uvicorn.Config(app, log_config=None))
        self.url = f"{self._server.__enter__()}/docs/"
        return self

    def __exit__(self, *error):
        self._server.__exit__(*error)

    async def page(self, request):
        if request.headers.get("If-None-Match") == '"1"':
            return Response(status_code=304)
        number, self.bodies = request.path_params.get("number", 0), self.bodies + 1
        menu = "".join(f'<a href="{other}.html">Next</a>' for other in range(number + 1, min(number + 11, self.count)))
        text = "".join(f"<p>{paragraph(f'{number}.{at}')}</p>" for at in range(PARAGRAPHS))
        return HTMLResponse(f"<nav>{menu}</nav><main><h1>page{number}</h1>{text}</main>", headers={"ETag": '"1"'})


def team(documents):
    Path("team.yaml").write_text(json.dumps({"specialists": {"a": {"description": "Pages.", "documents": documents}}}))


def status(server):
    return server.http.get("/team/sources").json()["sources"][0]


def synced(server, seconds=900):
    def idle():
        time.sleep(0.2)
        return status(server)["state"] == "idle"

    eventually(idle, seconds)
    return status(server)


def passages(server):
    return server.http.get("/api/v1/stats").json()


def site(count, postgres):
    with ExitStack() as stack:
        model, pages = stack.enter_context(ScriptedModel()), stack.enter_context(Pages(count))
        team([{"url": pages.url, "rate": 1000}])
        settings = model.settings | {"EMBEDDING_MODEL": "openai-compatible:scripted", "DESKHAND_TAKEOVER_SECONDS": "3"}

        def replica(database):
            without_waiting = (
                "import deskhand.server.lifespan as s, deskhand.cli as c; s.FIRST_SYNC_SECONDS = 0; c.main()"
            )
            server = stack.enter_context(Replica(**settings, DB_POSTGRES_URL=database))
            return server.launch(("-c", without_waiting, "serve"))

        server, waits = replica(postgres.new_database()).wait_until_up(), []
        began = time.monotonic()
        while status(server)["state"] != "idle":
            asked = time.monotonic()
            server.http.ask()
            waits.append(time.monotonic() - asked)
            time.sleep(0.5)
        figures = {"first sync: pages a second": round(count / (time.monotonic() - began), 1)}
        figures["a greeting meanwhile: median and slowest, s"] = (
            round(statistics.median(waits), 2),
            round(max(waits), 2),
        )
        eventually(lambda: (now := passages(server))["doc_count"] == now["embedded_count"], 900)
        pages.bodies, model.embedded, began = 0, [], time.monotonic()
        server.http.post(f"/team/sources/{status(server)['key']}/sync").raise_for_status()
        synced(server)
        figures["second sync: seconds"] = round(time.monotonic() - began, 1)
        figures |= {"second sync: bodies sent": pages.bodies, "second sync: texts embedded": len(model.embedded)}
        whole = {one["name"]: one["passages"] for one in server.http.get("/documents").json()["documents"]}
        server.kill()

        pages.bodies, database = 0, postgres.new_database()
        team([{"url": pages.url, "rate": min(1000, count / 10)}])
        first = replica(database).wait_until_up()
        eventually(lambda: status(first)["state"] == "syncing")
        second = replica(database)
        eventually(lambda: status(first)["documents"] >= count // 2, 900)
        figures["pages stored before the kill"] = status(first)["documents"]
        first.kill()
        figures["pages stored after the kill"] = synced(second.wait_until_up())["documents"]
        figures["bodies sent in all"] = pages.bodies
        stored = Counter()
        for one in second.http.get("/documents").json()["documents"]:
            stored[one["name"]] += one["passages"]
        differing = sum(abs(stored[name] - whole.get(name, 0)) for name in {*stored, *whole})
        figures["passages lost or doubled"] = differing + abs(passages(second)["doc_count"] - sum(whole.values()))
    return figures


def folder(count):
    for number in range(count):
        (path := Path(f"docs/{number % 100}/{number}.txt")).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(paragraph(number))
    team("docs")
    with ScriptedModel() as model, Replica(**model.settings, EMBEDDING_MODEL="none") as server:
        began, waits = time.monotonic(), []
        synced(server.start())
        figures = {"folder: first sync, files a second": round(count / (time.monotonic() - began))}
        for word in "quince", "tamarind", "lychee", "durian", "longan":
            Path("docs/7/7.txt").write_text(f"It is {word}.")
            began, query = time.monotonic(), {"query": word}
            while not server.http.post("/search/vector", json=query).json()["documents"][0]:
                time.sleep(0.1)
            waits.append(round(time.monotonic() - began, 1))
    return figures | {"folder: an edit is found after, s": waits}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--pages", type=int, default=2000)
    parser.add_argument("--files", type=int, default=10_000)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch), Postgres() as server:
        for measure in (lambda: site(options.pages, server), lambda: folder(options.files)):
            for name, figure in measure().items():
                print(f"{name}: {figure}", flush=True)
