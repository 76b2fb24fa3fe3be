"""A visitor whom nobody knows cannot give leave for anything."""

import pytest
from workflows import Workflow, step
from workflows.events import HumanResponseEvent, InputRequiredEvent, StartEvent, StopEvent

from deskhand.agents.notices import notice
from tests.channels.test_widget import SHOP, visitor  # noqa: F401
from tests.conftest import specialists
from tests.scripted import hand_to


class Confirm(Workflow):
    @step
    async def ask(self, ev: StartEvent) -> InputRequiredEvent:
        return InputRequiredEvent(prefix="Go on?")

    @step
    async def go_on(self, ev: HumanResponseEvent) -> StopEvent:
        return StopEvent("Gone on.")


@pytest.mark.parametrize(("keys", "is_asked"), [({}, False), ({"read_only": "*"}, True)])
def test_a_visitor_is_put_a_question_only_by_a_workflow_that_changes_nothing(serve, model, visitor, keys, is_asked):  # noqa: F811
    model.supervisor = [hand_to("a"), "Sorry."]
    channels = {"widget": {"origins": [SHOP], "specialists": ["a"]}}
    client = visitor(serve(specialists=specialists(a={"workflow": Confirm, **keys}), channels=channels))
    run = client.ask("Please cancel my order.")
    assert (notice("sign_in", "English", "`a`") in run["answer"]) != is_asked
    assert [client.decide(approval).status_code for approval in run["approvals"]] == [200] * is_asked
