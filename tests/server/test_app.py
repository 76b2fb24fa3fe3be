import re
import subprocess
import sys
from pathlib import Path

import pytest
import uvicorn
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tests.conftest import specialists, write
from tests.loopback import deskhand, free_port, serving
from tests.scripted import hand_to


def listening(path, endpoint):
    return serving(uvicorn.Config(Starlette(routes=[Route(path, endpoint, methods=["POST"])]), log_config=None))


def test_the_api_pages_follow_the_context_path_and_load_nothing_from_elsewhere(serve, monkeypatch):
    monkeypatch.setenv("SERVER_CONTEXT_PATH", "desk/")
    http = serve()
    for page in ("/desk/docs", "/desk/redoc"):
        links = re.findall(r'(?:src|href|spec-url)="([^"]+)"', http.get(page).text)
        assert links and all(link.startswith("/desk/") and http.get(link).is_success for link in links)


def test_ready_names_what_is_down_and_a_tool_only_degrades(serve):
    ready = serve(specialists=specialists(a={"mcp": f"http://127.0.0.1:{free_port()}"}, b={"python": True})).get(
        "/ready"
    )
    dependencies = {"database": "UP", "retrieval": "UP", "tools of a": "DOWN", "tools of b": "UP"}
    assert (ready.status_code, ready.json()) == (200, {"status": "DEGRADED", "dependencies": dependencies})


def test_web_search_without_an_agent(serve, monkeypatch):
    hit = {"title": "Lychees", "link": "http://news.test/a", "snippet": "They are ripe."}
    with listening("/search", lambda request: JSONResponse({"organic": [hit]})) as url:
        monkeypatch.setenv("SERPER_KEY", "k")
        monkeypatch.setenv("WEB_SEARCH_BASE_URL", url)
        found = serve().post("/search/web", json={"query": "fruit"}).json()
    assert found == {"query": "fruit", "result": "Lychees\nhttp://news.test/a\nThey are ripe."}


@pytest.mark.slow
def test_a_run_is_one_trace_that_holds_no_text(model, monkeypatch):
    write("docs/a.md", "QUINCE is ripe.")
    model.supervisor, bodies = hand_to("rag_agent", "QUINCE"), []

    async def collect(request):
        bodies.append(await request.body())
        return Response()

    with listening("/v1/traces", collect) as url:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", url)
        assert deskhand("ask", "QUINCE?", "--docs", "docs").returncode == 0
    batches = [batch for body in bodies for batch in ExportTraceServiceRequest.FromString(body).resource_spans]
    spans = [span for batch in batches for scope in batch.scope_spans for span in scope.spans]
    assert sorted(span.name.split()[0] for span in spans) == ["chat", "chat", "chat", "execute_tool", "invoke_agent"]
    assert len({span.trace_id for span in spans}) == 1 and b"QUINCE" not in b"".join(bodies)


@pytest.mark.slow
def test_no_request_that_schemathesis_can_make_gives_a_5xx(serve, each_database):
    http = serve(specialists=specialists(a={"documents": True}), handover="support")
    phases = "coverage,fuzzing" if each_database == "postgres" else "fuzzing"  # PostgreSQL refuses more.
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{http.base_url}/api/openapi.json"]
    options = f"--checks not_a_server_error --phases {phases} --max-examples 10 --seed 1 --request-timeout 60"
    done = subprocess.run([*command, *options.split()], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
