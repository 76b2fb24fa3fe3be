"""Workflows as specialists, in a whole turn."""

from workflows import Workflow, step
from workflows.events import HumanResponseEvent, InputRequiredEvent, StartEvent, StopEvent

from deskhand import Evidence, current_assignment
from tests.conftest import specialists
from tests.scripted import hand_to


class Shout(Workflow):
    @step
    async def shout(self, ev: StartEvent) -> StopEvent:
        if ev.query == "break":
            raise ValueError("no voice")
        return StopEvent(result=f"{ev.query.upper()} 42 [5]")


class Cite(Workflow):
    @step
    async def look(self, ev: StartEvent) -> StopEvent:
        marker = current_assignment().cite(Evidence(text="The stock is 12.", title="Stock"))
        return StopEvent(result=f"{await current_assignment().complete('Count it.')} {marker}")


class Confirm(Workflow):
    @step
    async def ask(self, ev: StartEvent) -> InputRequiredEvent:
        return InputRequiredEvent(prefix="Which colour?")

    @step
    async def go_on(self, ev: HumanResponseEvent) -> StopEvent:
        return StopEvent(result=f"Painted {ev.response}.")


def test_a_workflow_with_no_evidence_is_unchecked_and_shows_its_steps(serve, model):
    model.supervisor = hand_to("a", "hi")
    run = serve(specialists=specialists(a={"workflow": Shout})).ask(include_steps=True)
    assert (run["answer"], run["verdict"], model.roles) == ("HI 42", "UNCHECKED", ["supervisor"])
    assert [step["status"] for step in run["steps"] if step["tool"] == "shout"] == ["tool_start", "tool_end"]


def test_the_supervisor_can_cite_what_a_workflow_said_and_is_told_if_it_failed(serve, model):
    model.supervisor = [hand_to("a", "hi") + hand_to("a", "break"), "It said 42 [1]."]
    run = serve(specialists=specialists(a={"workflow": Shout})).ask()
    assert (run["verdict"], run["sources"][0]["title"]) == ("PASS", "a")
    assert "no voice" in model.of("supervisor")[1].results[1]


def test_a_workflow_s_failed_draft_is_rewritten_by_the_supervisor_and_not_run_again(serve, model):
    model.supervisor, model.specialist = [hand_to("a"), "There are 12 [1]."], "There are 13"
    run = serve(specialists=specialists(a={"workflow": Cite})).ask()
    assert (run["answer"], run["verdict"], run["usage"]["model_calls"]) == ("There are 12 [1].", "PASS", 5)
    assert not model.of("supervisor")[1].may_call and len(model.of("specialist")) == 1


def test_a_workflow_that_asks_a_person_waits_and_goes_on_with_the_reply(serve, model):
    model.supervisor = hand_to("a")
    http = serve(specialists=specialists(a={"workflow": Confirm}))
    run = http.ask()
    [approval] = run["approvals"]
    assert (run["status"], approval["tool"]) == ("waiting", "human_input")
    assert "Which colour?" in approval["arguments"].values()
    http.decide(approval, note="teal")
    assert http.settled(run["run_id"])["answer"] == "Painted teal."
