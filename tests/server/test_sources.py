"""A server's syncs."""

import json
import threading

import pytest
import yaml

from benchmarks import sources as benchmark
from deskhand import Document
from tests.conftest import specialists, write
from tests.loopback import deskhand, eventually, free_port
from tests.scripted import hand_to

pytestmark = pytest.mark.slow


def found(http, query):
    return http.post("/search/vector", json={"query": query}).json()["documents"][0]


def test_an_edit_is_noticed_at_once_while_another_source_is_slow_and_questions_go_on(each_database, serve, monkeypatch):
    def pages():
        calls.append(len(calls))
        release.wait(60)
        yield Document("slow.md", f"Call {calls[-1]}.")

    monkeypatch.setattr("deskhand.server.lifespan.FIRST_SYNC_SECONDS", 0)
    monkeypatch.setenv("DESKHAND_CONCURRENCY", "1")
    calls, release = [], threading.Event()
    write("docs/a.md", "Apples.")
    http = serve(
        specialists=specialists(a={"documents": [{"path": "docs", "every": "1d"}, {"source": pages, "every": "1d"}]})
    )
    eventually(lambda: found(http, "apples"))
    write("docs/a.md", "Berries.")
    eventually(lambda: found(http, "berries"))
    assert http.ask()["answer"] == "Hello."
    slow = http.get("/team/sources").json()["sources"][1]
    assert (slow["state"], slow["finished_at"]) == ("syncing", None)
    for _ in range(3):
        assert http.post(f"/team/sources/{slow['key']}/sync").status_code == 202
    release.set()
    eventually(lambda: found(http, "call") == ["Call 1."])
    eventually(lambda: http.get("/team/sources").json()["sources"][1]["state"] == "idle")
    assert calls == [0, 1] and http.post("/team/sources/nothing/sync").status_code == 404


def test_a_source_is_synced_again_after_its_every(serve):
    calls = iter(range(1000))
    http = serve(
        specialists=specialists(
            a={"documents": {"source": lambda: [Document("a", f"Call {next(calls)}.")], "every": "0.1s"}}
        )
    )
    eventually(lambda: found(http, "call") not in ([], ["Call 0."]))


@pytest.mark.slow
def test_a_site_in_one_line_and_a_source_that_doctor_cannot_reach(model):
    model.supervisor, model.specialist = hand_to("rag_agent", "page1"), "It is there [1]."
    with benchmark.Pages(2) as site:
        done = deskhand("ask", "Well?", "--json", "--docs", site.url)
        assert json.loads(done.stdout)["sources"][0]["url"] == f"{site.url}1.html", done.stderr
        gone = f"http://127.0.0.1:{free_port()}/"
        write("team.yaml", yaml.safe_dump({"specialists": specialists(a={"documents": [site.url, gone]})}))
        told = deskhand("doctor").stdout
    assert f"✓ documents   a: {site.url}" in told and f"✗ documents   {gone}: The source failed" in told


@pytest.mark.slow
def test_the_benchmark_in_short(postgres):
    figures = benchmark.site(60, postgres)
    assert figures["pages stored after the kill"] == 60 and 0 < figures["pages stored before the kill"] < 60
    zeros = ["second sync: bodies sent", "second sync: texts embedded", "passages lost or doubled"]
    assert [figures[name] for name in zeros] == [0, 0, 0]
