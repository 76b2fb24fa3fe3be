import pytest
from playwright.sync_api import expect

from deskhand import OutcomeUnknown
from deskhand.agents.notices import notice
from tests.conftest import specialists
from tests.runs.teller import ledger, team
from tests.scripted import Reply, hand_to, use
from tests.server.console.visit import make_key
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
    expect(cards.first.locator(".badge")).to_have_text("Approved")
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
    chi.page.get_by_label("Note").fill("Within the limit.")
    chi.button("Approve").click()
    expect(chi.page.locator(".approval-foot")).to_have_text("Carried outApproved by chi")
    expect(chi.page.get_by_text("Nothing is waiting for you.")).to_be_visible()
    chi.go("Decided")
    for record in chi.page.locator(".record"), an.answer.locator(".action"):
        for told in "Carried out", "Approved by chi", "Within the limit.":
            expect(record).to_contain_text(told)
    chi.audit()

    expect(an.answer.locator(".final")).to_have_text("Paid1.")
    assert ledger() == ["pay binh"]
    an.answer.locator(".prose .cite").click()
    expect(an.panel).to_contain_text("This team does not show its tools’ results.")
    an.page.get_by_role("button", name="How it was made").click()
    expect(an.panel.locator(".spans code")).to_have_text(["pay"])


def test_a_workflow_s_questions_are_answered_or_cancelled(serve, model, visit):
    model.supervisor = [hand_to("a"), hand_to("b")]
    an = visit(serve(specialists=specialists(a={"workflow": Interview}, b={"workflow": Refund, "unattended": "*"})))
    an.ask(until="waiting")
    an.page.get_by_label("Your answer").fill(" ")
    an.button("Send answer").click()
    expect(an.page.get_by_label("Your answer")).to_have_js_property(
        "validationMessage", "Write an answer, or decline the question."
    )
    an.page.get_by_label("Your answer").fill("Lan")
    an.button("Send answer").click()
    expect(an.answer.locator(".final")).to_have_text("Hello, Lan")
    an.ask(until="waiting")
    expect(an.answer.locator(".asked, .arguments")).to_have_text(["Hoàn tiền?", "amount40"])
    an.button("Cancel the request").click()
    an.wait_until("cancelled")
    expect(an.page.locator(".approval")).to_have_count(0)
    expect(an.answer.locator(".badge")).to_have_text(["Cancelled", "Cancelled"])


def test_a_question_that_nobody_answered_is_expired_and_not_declined(serve, model, visit):
    model.supervisor = hand_to("a")
    flow = {"workflow": Refund, "approve": {"tool": "human_input", "expires": "1s"}}
    an = visit(serve(specialists=specialists(a=flow)))
    an.ask()
    expect(an.answer.locator(".action .badge")).to_have_text("Expired")
    expect(an.answer.locator(".final")).to_contain_text("expired, since nobody answered it in time")


def test_a_call_whose_run_is_cancelled_says_so(serve, model, visit):
    model.supervisor, model.specialist = hand_to("teller"), use("pay", to="binh")
    an = visit(serve(**team()))
    an.ask(until="waiting")
    an.button("Cancel the request").click()
    expect(an.answer.locator(".action .badge")).to_have_text("Cancelled")
    expect(an.answer.locator(".final")).to_have_text("pay did not run: the request was cancelled.")


def test_all_of_120_approvals_can_be_reached_and_none_moves_when_the_list_changes(serve, model, visit):
    def places():
        return cards.evaluate_all("all => all.slice(0, 5).map(card => card.getBoundingClientRect().y)")

    def ask_for(count):
        model.specialist = [Reply(calls=tuple(("pay", {"to": f"p{count}.{n}"}) for n in range(count))), "Done."]
        return http.ask()["approvals"]

    model.supervisor = hand_to("teller")
    http = serve(**team(limits={"tool_calls": 200}))
    waiting = ask_for(120)
    chi = visit(http, "#/approvals")
    cards = chi.page.locator(".approval")
    expect(chi.page.get_by_role("link", name="Approvals")).to_have_text("Approvals120")
    chi.button("Show more").click()
    expect(cards).to_have_count(120)
    cards.nth(2).get_by_role("button", name="Approve").hover()
    shown, before = cards.locator("dd").all_text_contents(), places()
    http.decide(next(each for each in waiting if each["arguments"]["to"] == shown[1]), False)
    ask_for(1)
    expect(cards.nth(1).locator(".badge")).to_have_text("Declined")
    expect(cards.last).to_contain_text("p1.0")
    chi.page.mouse.down()
    chi.page.mouse.up()
    expect(cards.nth(2).locator(".badge")).to_have_text("Approved")
    assert places() == before and len(set(shown)) == 120


def test_a_call_that_may_have_been_made_is_shown_and_its_repeat_carries_a_warning(serve, model, visit):
    def refund(order: int) -> str:
        """Refund an order."""
        made.append(order)
        if len(made) == 1:
            raise OutcomeUnknown
        return "Refunded."

    made = []
    model.supervisor, model.specialist = hand_to("a"), [use("refund", order=7), use("refund", order=7), "Refunded [1]."]
    an = visit(serve(specialists=specialists(a={"functions": [refund]})))
    an.ask("Please refund my order.", until="waiting")
    expect(an.page.locator(".approval")).to_contain_text(notice("repeated", "English"))
    an.audit()
    an.button("Approve").click()
    an.wait_until("completed")
    expect(an.answer.locator(".action .badge")).to_have_text(["Outcome unknown", "Carried out"])
