import pytest
from playwright.sync_api import expect

from tests.conftest import specialists
from tests.console.visit import make_key
from tests.runs.teller import ledger, team
from tests.scripted import hand_to, use
from tests.tools.flows import Interview, Refund

pytestmark = pytest.mark.slow


def test_the_asker_decides_each_call_on_its_exact_arguments(serve, model, visit):
    def transfer(account: int, memo: str) -> str:
        """Move money."""
        made.append((account, memo))
        return "Sent."

    made = []
    calls = use("transfer", account=12345678901234567891, memo="<b>a\u202eb") + use("transfer", account=7, memo="")
    model.supervisor, model.specialist = hand_to("a"), [calls, "One was sent [1]."]
    an = visit(serve(specialists=specialists(a={"functions": [transfer], "approve": ["transfer"]})))
    an.ask(until="waiting")
    an.page.reload()
    cards = an.page.locator(".approval")
    expect(cards.locator("dd")).to_have_text(["12345678901234567891", r"<b>a\u{202e}b", "7", '""'])
    expect(an.page.get_by_role("link", name="Approvals")).to_have_text("Approvals2")
    an.audit()
    cards.last.get_by_label("Note").fill("Wrong account.")
    an.button("Approve").first.click()
    expect(cards).to_have_count(1)
    assert made == []
    an.button("Decline").click()
    an.wait_until("completed")
    expect(an.answer.locator(".action .badge")).to_have_text(["Carried out", "Declined"])
    assert made == [(12345678901234567891, "<b>a\u202eb")] and "Wrong account." in model.of("specialist")[-1].text


def test_a_group_decides_in_its_inbox_and_the_asker_s_chat_goes_on(serve, model, visit):
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="binh"), "Paid [1]."]
    http = serve(**team({"tool": "pay", "by": "managers", "expires": "1h"}))
    an = visit(http, key=make_key("an", groups=("managers",)))
    an.ask(until="waiting")
    expect(an.answer).to_contain_text("Someone in the group managers must decide.")
    expect(an.button("Approve")).to_have_count(0)

    chi = visit(http, "#/approvals", key=make_key("chi", groups=("managers",)), color_scheme="dark")
    expect(chi.page.locator(".approval")).to_contain_text("Asked by an")
    chi.audit()
    chi.button("Approve").click()
    expect(chi.page.get_by_text("Nothing is waiting for you.")).to_be_visible()
    chi.go("Decided")
    expect(chi.page.locator(".record")).to_contain_text("Decided by chi")
    chi.audit()

    expect(an.answer.locator(".final")).to_have_text("Paid1.")
    assert ledger() == ["pay binh"]
    an.answer.locator(".prose .cite").click()
    expect(an.panel).to_contain_text("This team does not show its tools’ results.")
    an.page.get_by_role("button", name="How it was made").click()
    expect(an.panel.locator(".spans code")).to_have_text(["pay"])


def test_a_workflow_s_questions_are_answered_or_cancelled(serve, model, visit):
    model.supervisor = [hand_to("a"), hand_to("b")]
    an = visit(serve(specialists=specialists(a={"workflow": Interview}, b={"workflow": Refund})))
    an.ask(until="waiting")
    an.page.get_by_label("Your answer").fill("Lan")
    an.button("Send answer").click()
    expect(an.answer.locator(".final")).to_have_text("Hello, Lan")
    an.ask(until="waiting")
    expect(an.answer.locator(".asked, .arguments")).to_have_text(["Hoàn tiền?", "amount40"])
    an.button("Cancel the request").click()
    an.wait_until("cancelled")
    expect(an.page.locator(".approval")).to_have_count(0)
