"""Evidence says in a field, and not in its words, whether it was cut."""

import pytest
from workflows import Workflow, step
from workflows.events import StartEvent, StopEvent

from deskhand import Evidence, current_assignment, run_python
from tests.conftest import specialists, write
from tests.scripted import hand_to, use


def flood() -> str:
    """List the orders."""
    return "An order was shipped.\n" * 2000


def quote() -> str:
    """Read a note."""
    return "Only the first 5 rows are shown in the shop's window, says the note."


def page() -> Evidence:
    """List one page of the orders."""
    return Evidence(text="An order was shipped.", cut=True)


async def compute() -> str:
    """List the orders with a program. The sandbox cuts its output to less than the turn would keep."""
    return await run_python("print(('x' * 6000 + ' ') * 4)")


class Citing(Workflow):
    @step
    async def work(self, event: StartEvent) -> StopEvent:
        marker = current_assignment().cite(Evidence(text=await compute()))
        return StopEvent(f"All orders were shipped {marker}.")


class Reporting(Workflow):
    @step
    async def work(self, event: StartEvent) -> StopEvent:
        return StopEvent(await compute())


FUNCTIONS = {"functions": [flood, quote, page, compute]}
SQL = {"sql": {"source": "orders.csv", "max_rows": 2}}
SLOW = pytest.mark.slow


@pytest.mark.parametrize(
    ("tools", "call", "verdict"),
    [
        (FUNCTIONS, use("flood"), "FAIL"),
        (FUNCTIONS, use("page"), "FAIL"),
        (FUNCTIONS, use("quote"), "PASS"),
        pytest.param(FUNCTIONS, use("compute"), "FAIL", marks=SLOW),
        pytest.param(SQL, use("run_sql", sql="SELECT * FROM orders"), "FAIL", marks=SLOW),
        pytest.param(SQL, use("run_sql", sql="SELECT DISTINCT status FROM orders"), "PASS", marks=SLOW),
        pytest.param({"python": True}, use("run_python", code="print(('x' * 6000 + ' ') * 4)"), "FAIL", marks=SLOW),
    ],
)
def test_a_claim_about_all_fails_only_on_evidence_that_was_cut(serve, model, tools, call, verdict):
    write("orders.csv", "item,status\nkettle,shipped\ntoaster,shipped\nfan,shipped\n")
    model.supervisor, model.specialist = hand_to("a"), [call, "All orders were shipped [1]."]
    assert serve(limits={"retries": 0}, specialists=specialists(a=tools)).ask()["verdict"] == verdict


@SLOW
@pytest.mark.parametrize(("workflow", "final"), [(Citing, True), (Reporting, False)])
def test_output_that_the_sandbox_cut_is_still_cut_when_a_workflow_passes_it_on(serve, model, workflow, final):
    model.supervisor = [hand_to("a", final=final), "All orders were shipped [1]."]
    run = serve(limits={"retries": 0}, specialists=specialists(a={"workflow": workflow})).ask()
    assert run["verdict"] == "FAIL"
