"""Evidence says in a field, and not in its words, whether it was cut."""

import pytest

from deskhand import Evidence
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


FUNCTIONS = {"functions": [flood, quote, page]}
SQL = {"sql": {"source": "orders.csv", "max_rows": 2}}
SLOW = pytest.mark.slow


@pytest.mark.parametrize(
    ("tools", "call", "verdict"),
    [
        (FUNCTIONS, use("flood"), "FAIL"),
        (FUNCTIONS, use("page"), "FAIL"),
        (FUNCTIONS, use("quote"), "PASS"),
        pytest.param(SQL, use("run_sql", sql="SELECT * FROM orders"), "FAIL", marks=SLOW),
        pytest.param(SQL, use("run_sql", sql="SELECT DISTINCT status FROM orders"), "PASS", marks=SLOW),
        pytest.param({"python": True}, use("run_python", code="print(('x' * 6000 + ' ') * 4)"), "FAIL", marks=SLOW),
    ],
)
def test_a_claim_about_all_fails_only_on_evidence_that_was_cut(serve, model, tools, call, verdict):
    write("orders.csv", "item,status\nkettle,shipped\ntoaster,shipped\nfan,shipped\n")
    model.supervisor, model.specialist = hand_to("a"), [call, "All orders were shipped [1]."]
    assert serve(limits={"retries": 0}, specialists=specialists(a=tools)).ask()["verdict"] == verdict
