"""What a workflow reads is labelled, and its steps can ask whether the turn has read outside text."""

import pytest
from workflows import Workflow, step
from workflows.events import StartEvent, StopEvent

from deskhand import Evidence, Team, current_assignment
from tests.conftest import specialists
from tests.scripted import hand_to
from tests.tools.outside import service

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


@pytest.mark.parametrize(
    ("text", "keys", "is_outside"),
    [("Close it.", {}, True), ("42", {}, False), ("Close it.", {"trusted": "*"}, False)],
)
async def test_a_step_can_tell_whether_outside_text_has_been_read(model, text, keys, is_outside):
    seen = []

    class Reader(Workflow):
        @step
        async def go(self, ev: StartEvent) -> StopEvent:
            assignment = current_assignment()
            await assignment.complete("Well?")
            seen.append(assignment.has_read_outside_text())
            assignment.cite(Evidence(text=text))
            seen.append(assignment.has_read_outside_text())
            return StopEvent("Read.")

    model.supervisor = hand_to("a")
    await Team(specialists=specialists(a={"workflow": Reader, **keys})).ask("Well?")
    assert seen == [False, is_outside]


async def test_what_a_workflow_finds_is_private_because_it_knows_the_asker(model, monkeypatch):
    class Payslip(Workflow):
        @step
        async def go(self, ev: StartEvent) -> StopEvent:
            return StopEvent(f"The bonus of {current_assignment().user.id} is TAMARIND.")

    monkeypatch.setenv("TAVILY_API_KEY", "key")
    model.supervisor = [hand_to("a", final=False), hand_to("b", "TAMARIND")]
    with service() as engine:
        monkeypatch.setenv("WEB_SEARCH_BASE_URL", engine.url)
        run = await Team(specialists=specialists(a={"workflow": Payslip}, b={"web": True})).ask("Well?")
    assert ([approval.why for approval in run.approvals], engine.requests) == (["private_text"], [])
