"""Files and long work in the terminal."""

from pathlib import Path

import pytest

from deskhand.cli.conversation import converse
from deskhand.cli.view import TerminalView
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.events import FileLink, Step
from deskhand.runs import results
from tests.conftest import specialists, write
from tests.exports.samples import answered, text_in
from tests.loopback import deskhand


@pytest.mark.slow
def test_ask_exports_its_answer_and_refuses_a_bad_target_before_any_model_call(model):
    write("old.md", "Mine.")
    for target, said in ("old.md", "already exists"), ("a.pdf", ".docx, .xlsx"), ("gone/a.md", "gone is not a folder"):
        done = deskhand("ask", "Hi", "--export", target)
        assert done.returncode == 1 and said in done.stderr
    assert not model.prompts and Path("old.md").read_text() == "Mine."
    assert "Saved new.DOCX" in deskhand("ask", "Hi", "--json", "--export", "new.DOCX").stderr
    assert "Hello." in text_in(Path("new.DOCX").read_bytes(), "docx")


@pytest.mark.slow
def test_chat_exports_its_last_answer(model):
    model.supervisor = ["Hello.", "Goodbye."]
    done = deskhand("chat", stdin="/export a.md\nHi\nBye\n/export\n/export 'my notes.md'\n/export my\\ notes.md\n")
    assert all(said in done.stderr for said in ("no answer to export yet", "Name a file", "already exists"))
    assert "Goodbye." in Path("my notes.md").read_text() and len(model.of("supervisor")) == 2


@pytest.mark.slow
@pytest.mark.anyio
async def test_a_run_s_files_are_saved_even_if_they_are_of_an_earlier_answer(model, monkeypatch):
    completed, ids = results.completed, []

    def with_a_file(run, *rest, **named):
        ids.append(run.run_id)
        file = FileLink(id=1, name="Hi.md", url=f"/runs/{ids[0]}/export?format=md")
        return completed(run, *rest, **named).model_copy(update={"files": [file]})

    monkeypatch.setattr(results, "completed", with_a_file)
    model.supervisor = ["Hello.", "Goodbye."]
    for question in "Hi", "Bye":
        await converse(TeamConfig(specialists=specialists(a={})), Settings.load(), question, thread="t", user_id=None)
    assert ["Hello." in Path("files", name).read_text() for name in ("Hi.md", "Hi (2).md")] == [True, True]


@pytest.mark.anyio
async def test_the_parts_of_a_plan_and_the_documents_read_are_shown(capsys):
    async def events():
        for call, title in ("1", "Risks"), ("2", "Sales\x1b"):
            yield Step(status="tool_start", agent="supervisor", tool="handoff_to_legal", call=call, title=title)
        for done in 600, 1200:
            yield Step(status="progress", agent="legal", tool="tabulate_documents", call="3", progress=(done, 1200))
        yield Step(status="tool_end", agent="supervisor", call="2", failed=True)
        yield Step(status="tool_end", agent="supervisor", call="1")
        yield answered()

    await TerminalView().watch(events())
    assert capsys.readouterr().err.strip().splitlines() == [
        "○ Risks  legal",
        "○ Sales  legal",
        "legal: 1,200 of 1,200 documents",
        "✗ Sales: failed",
        "● Risks: done",
    ]
