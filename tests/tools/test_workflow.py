import asyncio
import json
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest
from workflows import Context, Workflow, step
from workflows.errors import WorkflowTimeoutError
from workflows.events import HumanResponseEvent, InputRequiredEvent, StartEvent, StopEvent

from deskhand.core.errors import ConfigError
from deskhand.tools.base import ToolError
from deskhand.tools.external.assignment import Finding, Reply, current_assignment
from deskhand.tools.external.workflow import WorkflowAgent
from tests.tools import flows
from tests.tools.outside import Run

pytestmark = pytest.mark.anyio


class Hang(Workflow):
    def __init__(self, timeout=None):
        super().__init__(timeout=timeout)
        self.started, self.stopped = asyncio.Event(), asyncio.Event()

    @step
    async def wait(self, ev: StartEvent) -> StopEvent:
        self.started.set()
        try:
            await asyncio.Event().wait()
        finally:
            self.stopped.set()


@pytest.mark.parametrize("workflow", [flows.Polish, flows.Polish(), f"{flows.__file__}:Polish"])
async def test_branches_and_loops(workflow):
    agent, run = WorkflowAgent(workflow), Run()
    assert await run.give(agent, "Shine") == Finding("Shine!!")
    assert run.steps == ["write", "/write", "critic", "/critic"] * 3
    assert await Run().give(agent, "") == Finding("Nothing to polish.")


async def test_parallel_steps_share_context_and_parallel_runs_do_not():
    agent, runs = WorkflowAgent(flows.Gather), {"an": Run(), "binh": Run()}
    findings = await asyncio.gather(*(run.give(agent, f"vải {user}", user=user) for user, run in runs.items()))
    for finding, (user, run) in zip(findings, runs.items(), strict=True):
        assert finding.text == f'{{"topic": "vải {user}", "markers": ["[1]", "[2]"]}}'
        assert {each.text for each in run.evidence} == {f"news for {user}", "FILES"}
        assert sorted(name for name in run.steps if name[0] != "/") == sorted(n[1:] for n in run.steps if n[0] == "/")
    with pytest.raises(ConfigError, match="only in a workflow"):
        current_assignment()


async def test_a_sync_step_knows_its_user():
    class Who(Workflow):
        @step
        def tell(self, ev: StartEvent) -> StopEvent:
            return StopEvent(result={"user": current_assignment().user.id, "limit": self._timeout})

    assert await Run().give(WorkflowAgent(Who)) == Finding('{"user": "an", "limit": null}')


async def test_its_own_timeout_stops_it():
    workflow, run = Hang(timeout=0.2), Run()
    with pytest.raises(WorkflowTimeoutError, match="timed out"):
        await run.give(WorkflowAgent(workflow))
    assert run.steps == ["wait", "/wait"] and workflow.started.is_set() == workflow.stopped.is_set()


async def test_cancelling_stops_its_steps():
    workflow = Hang()
    task = asyncio.create_task(Run().give(WorkflowAgent(workflow)))
    await workflow.started.wait()
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled() and workflow.stopped.is_set()


@pytest.mark.parametrize(("task", "message"), [("0", "`divide` failed: ZeroDivisionError"), ("2", "no result")])
async def test_failures_are_named(task, message):
    class Divide(Workflow):
        @step
        async def divide(self, ev: StartEvent) -> StopEvent:
            return StopEvent(result=1 // int(ev.query) or None)

    with pytest.raises(ToolError, match=message):
        await Run().give(WorkflowAgent(Divide), task)


@pytest.mark.parametrize(
    ("approved", "note", "ending"), [(True, None, "TRUE YES"), (False, None, "FALSE NO"), (False, "late", "FALSE LATE")]
)
async def test_it_waits_for_a_person_and_repeats_no_step(approved, note, ending):
    before, after = Run(), Run()
    question = await before.give(WorkflowAgent(flows.Refund), "kettle")
    assert question.details == {"amount": 40, "prefix": "Hoàn tiền?"}
    assert "/file" in before.steps
    finding = await after.give(WorkflowAgent(flows.Refund), reply=Reply(question.saved, approved, note))
    assert (finding.text, after.steps) == (f"KETTLE FILED 40 {ending}", ["settle", "/settle"])


async def test_another_process_resumes_it_from_another_folder(tmp_path):
    question = await Run().give(WorkflowAgent(f"{flows.__file__}:Refund"), "kettle")
    program = """
import asyncio, json, sys
from deskhand.tools.external.assignment import Reply
from deskhand.tools.external.workflow import WorkflowAgent
from tests.tools.outside import Run
run = Run()
print(asyncio.run(run.give(WorkflowAgent(sys.argv[1]), reply=Reply(json.load(sys.stdin), True))).text, *run.steps)
"""
    command = [sys.executable, "-c", program, f"{shutil.copy(flows.__file__, tmp_path)}:Refund"]
    saved = json.dumps(question.saved)
    ended = subprocess.run(command, input=saved, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert (ended.stdout, ended.stderr) == ("KETTLE FILED 40 TRUE YES settle /settle\n", "")


async def test_questions_asked_together_each_get_their_own_answer():
    agent = WorkflowAgent(flows.Signatures)
    outcome = await Run().give(agent)
    for _ in range(2):
        outcome = await Run().give(agent, reply=Reply(outcome.saved, outcome.details["who"] == "an"))
    assert outcome == Finding("an: yes, binh: no")


async def test_one_reply_never_answers_two_questions():
    class Careless(flows.Signatures):
        @step
        async def sign(self, ctx: Context, ev: flows.Draft) -> flows.Found:
            await ctx.wait_for_event(HumanResponseEvent, InputRequiredEvent(who=ev.text))

    with pytest.raises(ToolError, match="`requirements`"):
        await Run().give(WorkflowAgent(Careless))


async def test_a_step_may_wait_twice():
    class Twice(Workflow):
        @step
        async def ask(self, ctx: Context, ev: StartEvent) -> StopEvent:
            name = await ctx.wait_for_event(flows.Name, InputRequiredEvent(prefix="Name?"))
            sure = await ctx.wait_for_event(flows.Decision, InputRequiredEvent(prefix=f"{name.response}?"))
            return StopEvent(result=f"{name.response}: {sure.response}")

    agent = WorkflowAgent(Twice)
    first = await Run().give(agent)
    second = await Run().give(agent, reply=Reply(first.saved, True, "An"))
    assert second.details == {"prefix": "An?"}
    assert await Run().give(agent, reply=Reply(second.saved, False)) == Finding("An: no")


async def test_a_waiting_workflow_holds_no_task():
    before = asyncio.all_tasks()
    await Run().give(WorkflowAgent(flows.Refund))
    assert asyncio.all_tasks() <= before


async def test_with_several_kinds_of_response_a_question_names_its_own():
    agent = WorkflowAgent(flows.Interview)
    question = await Run().give(agent)
    assert await Run().give(agent, reply=Reply(question.saved, True, "An")) == Finding("Hello, An")
    with pytest.raises(ToolError, match="answers Confirm, as `answered_by"):
        await Run().give(agent, reply=Reply(question.saved, False))


async def test_state_that_cannot_be_saved_is_named():
    class Locked(Workflow):
        @step
        async def ask(self, ctx: Context, ev: StartEvent) -> InputRequiredEvent:
            await ctx.store.set("guard", threading.Lock())
            return InputRequiredEvent()

        @step
        async def end(self, ev: HumanResponseEvent) -> StopEvent: ...

    with pytest.raises(ToolError, match=r"only JSON.*guard"):
        await Run().give(WorkflowAgent(Locked))


async def test_the_example_in_the_manual(tmp_path):
    page = (Path(__file__).parents[2] / "docs/guides/workflows.md").read_text(encoding="utf-8")
    (tmp_path / "flows.py").write_text(page.split("```python")[1].split("```")[0])
    agent, run = WorkflowAgent(f"{tmp_path}/flows.py:Refund"), Run()
    question = await run.give(agent, "kettle")
    assert await run.give(agent, reply=Reply(question.saved, True)) == Finding(f"{question.details['letter']} [1]")
    assert "KETTLE" in run.evidence[0].text


def test_mistakes_are_named_at_once():
    class Order(StartEvent):
        number: int

    class Picky(Workflow):
        @step
        async def take(self, ev: Order) -> StopEvent: ...

    class Loose(Workflow):
        @step
        async def begin(self, ev: StartEvent) -> flows.Draft | StopEvent: ...

    class Needy(flows.Polish):
        def __init__(self, llm): ...

    for workflow, message in [(len, "must be a"), (Picky, "Order.number"), (Loose, "Draft"), (Needy, "llm")]:
        with pytest.raises(ConfigError, match=message):
            WorkflowAgent(workflow)
