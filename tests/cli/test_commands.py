"""The commands, as processes."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import write
from tests.loopback import Replica, deskhand, eventually, free_port
from tests.pictures import colours, screenshot
from tests.runs import teller
from tests.scripted import Reply, hand_to, use

pytestmark = pytest.mark.slow


def test_help_imports_nothing_heavy():
    probe = "import sys, deskhand.cli; print({'pydantic', 'sqlalchemy', 'numpy', 'httpx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", probe], text=True) == "set()\n"


def test_init_writes_a_team_that_answers_with_its_sources_and_verdict(model):
    model.supervisor, model.specialist = hand_to("rag_agent", "docs folder"), "PDF \x1b[Kfiles [1]."
    assert [deskhand("init").returncode for _ in range(2)] == [0, 1]
    done = deskhand("ask", "What can I put there?")
    answer, _, source, verdict = done.stdout.splitlines()
    assert (answer, source) == ("PDF [Kfiles [1].", "[1] welcome.md · The docs folder")
    assert verdict.startswith("✓ PASS") and "supervisor → rag_agent" in done.stderr


def test_chat_keeps_a_thread_and_asks_for_approval(model):
    write("team.yaml", json.dumps(teller.team()))
    model.supervisor = ["Hello.", hand_to("teller")]
    model.specialist = [use("pay", to="an") + use("pay", to="binh"), "Finished."]
    done = deskhand("chat", stdin="I am MIMOSA.\n\nPay them.\ny\n\n")
    assert (done.returncode, teller.ledger()) == (0, ["pay an"]), done.stderr
    assert '"to": "binh"' in done.stderr and "pay: done\npay: rejected" in done.stdout
    assert "MIMOSA" in model.of("supervisor")[1].text


def test_chat_sends_a_screenshot_with_the_next_question_and_says_what_was_read_off_it(model, monkeypatch):
    monkeypatch.setenv("LLM_VISION", "true")
    write("my shot.png", screenshot())
    model.supervisor = "The code is 507 [1]."
    done = deskhand("chat", stdin="/attach absent.png\n/attach 'my shot.png' \nWhat is the code?\n")
    assert "Cannot attach absent.png" in done.stderr and "Read off a picture: 507 [1]" in done.stdout
    assert colours(model.prompts[0]) == ["red"]


def test_with_nobody_to_ask_a_run_waits_and_a_server_finishes_it(model):
    write("team.yaml", json.dumps(teller.team()))
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="an"), "Finished."]
    run = json.loads(deskhand("ask", "Pay.", "--json").stdout)
    assert (run["status"], teller.ledger()) == ("waiting", [])
    key = deskhand("keys", "create", "root", "--role", "admin").stdout.strip()
    assert "root  admin" in deskhand("keys", "list").stdout
    with Replica().start() as server:
        server.http.headers["Authorization"] = f"Bearer {key}"
        assert server.http.get("/approvals").json()["approvals"] == run["approvals"]
        assert deskhand("keys", "revoke", "root").returncode == 0
        assert server.http.get("/approvals").status_code == 401


@pytest.mark.usefixtures("model")
@pytest.mark.parametrize(
    ("arguments", "settings", "message"),
    [
        (["ask", " "], {}, "The question is blank."),
        (["ask", "x" * 32_001], {}, "The limit is 32,000."),
        (["ask", "Hi", "--docs", "nowhere"], {}, "There is no folder or file at nowhere."),
        (["ask", "Hi"], {"LLM_PROVIDER": "groq"}, "GROQ_API_KEY"),
        (["ask", "Hi"], {"LLM_BASE_URL": "http://127.0.0.1:{port}/v1"}, "127.0.0.1:{port}"),
        (["serve"], {"DB_POSTGRES_URL": "postgresql://u:hunter2@127.0.0.1:{port}/d"}, "Cannot open the database"),
        (["serve"], {"SERVER_HOST": "0.0.0.0", "SERVER_PORT": "{port}"}, "deskhand keys create"),
    ],
)
def test_bad_input_gets_one_line_and_no_traceback(arguments, settings, message, monkeypatch):
    port = free_port()
    for name, value in settings.items():
        monkeypatch.setenv(name, value.format(port=port))
    done = deskhand(*arguments)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and message.format(port=port) in line and "hunter2" not in line


def test_a_port_in_use_is_named(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("SERVER_PORT", str(taken.getsockname()[1]))
        assert "Set SERVER_PORT" in deskhand("serve").stderr


@pytest.mark.usefixtures("model")
def test_doctor_names_each_fault_with_its_fix(monkeypatch):
    monkeypatch.setenv("SERVER_PORT", str(free_port()))
    healthy = deskhand("doctor")
    assert healthy.returncode == 0 and "scripted replies" in healthy.stdout
    monkeypatch.setenv("LLM_MODLE", "x")
    write(
        "team.yaml", f"specialists: {{a: {{description: A., documents: gone, mcp: 'http://127.0.0.1:{free_port()}'}}}}"
    )
    ill = deskhand("doctor")
    assert ill.returncode == 1
    assert all(fix in ill.stdout for fix in ("Did you mean LLM_MODEL?", "specialists.a.documents", "MCP server"))


@pytest.mark.usefixtures("model")
def test_reload_picks_up_a_changed_team():
    write("team.yaml", "{name: before, specialists: {a: {description: A.}}}")
    with Replica().launch(("-m", "deskhand", "serve", "--reload")).wait_until_up() as server:
        write("team.yaml", "{name: after, specialists: {a: {description: A.}}}")
        eventually(lambda: server.log.read_text().count("Ready at") == 2)
        assert "after" in server.wait_until_up().http.get("/api/openapi.json").json()["info"]["title"]


def test_draw_prints_mermaid_or_writes_a_page():
    write("team.yaml", "specialists: {coder: {description: Sums., python: true}}")
    assert "coder<br>Sums." in deskhand("draw").stdout
    assert deskhand("draw", "--output", "team.html").returncode == 0
    assert "<svg" in Path("team.html").read_text()
    assert "coder has no workflow" in deskhand("draw", "coder").stderr


def test_doctor_tries_a_tool_call_and_a_grade(model):
    model.specialist = lambda prompt: use("look_up", topic="fees") if prompt.may_call else "OK"
    model.validator = Reply("Forced tools are not supported.", status=400)
    ill = deskhand("doctor")
    assert ill.returncode == 1 and "scripted calls tools" in ill.stdout and "not supported" in ill.stdout
