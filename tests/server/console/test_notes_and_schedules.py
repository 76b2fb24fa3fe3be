"""A person's own pages: the notes that the team keeps for them, and their schedules."""

import pytest
from playwright.sync_api import expect

from tests.conftest import specialists
from tests.loopback import Client
from tests.scripted import hand_to, use
from tests.server.console.visit import make_key

pytestmark = pytest.mark.slow
MARKUP = "<b>I work in Huế.</b>"
HANOI = {"timezone_id": "Asia/Ho_Chi_Minh", "locale": "en-GB"}


def test_a_person_adds_and_deletes_notes_that_nobody_else_sees(serve, visit):
    http = serve(memory=True)
    an = visit(http, key=make_key("an"))
    an.go("Notes")
    an.page.get_by_label("New note").fill(MARKUP)
    an.button("Save").click()
    expect(an.page.locator(".record")).to_have_text(MARKUP)
    an.audit()
    expect(visit(http, "#/notes", key=make_key("root", "admin")).page.locator(".empty")).to_be_visible()
    an.button(f"Delete {MARKUP}").click()
    an.button("Delete").click()
    expect(an.page.locator(".empty")).to_have_text("You have no notes yet.")


def test_a_team_without_memory_has_no_page_of_notes(serve, visit):
    page = visit(serve(), "#/notes").page
    expect(page.get_by_text("There is no such page.")).to_be_visible()
    expect(page.get_by_role("link", name="Notes")).to_have_count(0)


def test_a_schedule_is_made_from_simple_choices_and_stopped(serve, visit):
    http, key = serve(), make_key("an")
    an = visit(http, "#/schedules", key=key, **HANOI)
    choices = [
        {"Day of the week": "Sunday"},
        {"How often": "Every day"},
        {"How often": "Monday to Friday"},
        {"How often": "Every month", "Day of the month": "The last day"},
    ]
    for made, chosen in enumerate(choices, 1):
        an.button("New schedule").click()
        an.page.get_by_role("textbox", name="Question").fill(f"{MARKUP} {made}")
        an.page.get_by_label("Time of day").fill("08:05")
        for name, label in chosen.items():
            an.page.get_by_role("combobox", name=name).select_option(label=label)
        an.button("Save").click()
        expect(an.page.locator(".record")).to_have_count(made)
    an.audit()
    an.button(f"Stop: {MARKUP} 2").click()
    an.button("Stop").click()
    expect(an.page.locator(".row-title")).to_have_text([f"{MARKUP} {made}" for made in (1, 3, 4)])
    with Client(http.base_url, key) as own:
        kept = own.get("/schedules").json()["schedules"]
    assert [one["cron"] for one in kept] == ["5 8 * * 0", "5 8 * * 1-5", "5 8 L * *"]
    assert {one["timezone"] for one in kept} <= {"Asia/Ho_Chi_Minh", "Asia/Saigon"}  # Chromium uses the old name.


def test_a_schedule_leads_to_its_answers_and_says_why_it_stopped(serve, model, visit):
    http, model.supervisor = serve(), "Good morning."
    http.ask("Hello", thread_id="daily")
    made = http.post("/schedules", json={"question": "Hello", "cron": "0 9 * * *", "thread_id": "daily"}).json()
    ended = made | {"next_at": None, "last_at": made["next_at"], "stopped_because": "Its key was revoked."}
    an = visit(http)
    an.page.route("**/schedules", lambda route: route.fulfill(json={"schedules": [ended]}))
    an.go("Schedules")
    expect(an.page.locator(".record")).to_contain_text("Its key was revoked.")
    an.audit()
    an.go("Open the answers")
    expect(an.answer).to_contain_text("Good morning.")


def test_only_a_cron_expression_that_is_fully_understood_is_put_into_words(serve, visit):
    in_words = {
        "30 17 * * *": "Every day at 17:30",
        "0 10 * * mon-fri": "Monday to Friday at 10:00",
        "0 10 * * 7,TUE-3": "Every Tuesday, Wednesday and Sunday at 10:00",
        "0 10 15 * *": "On day 15 of each month at 10:00",
        "0 10 L * *": "On the last day of each month at 10:00",
    }
    others = ["*/5 9 * * *", "0 9,17 * * *", "0 9 1 * MON", "0 9 1 1 *", "0 9 * * 1#2", "0 9 * * 5L", "0 9 * * 1-5/2"]
    in_words |= {cron: f"At the times of the cron rule {cron}" for cron in others}
    script = "async crons => crons.map((await import('./console/lib/cron.js')).cronInWords)"
    assert visit(serve(), **HANOI).page.evaluate(script, list(in_words)) == list(in_words.values())


def test_a_schedule_that_is_asked_for_in_the_chat_is_approved_in_plain_words(serve, model, visit):
    wanted = {"question": "What is new?\u202e", "cron": "0 10 * * MON", "timezone": "Europe/Paris"}
    model.supervisor = [use("schedule", **wanted), "It is scheduled."]
    an = visit(serve(), key=make_key("an"), **HANOI)
    an.ask("Send me the news each Monday.", until="waiting")
    card = an.page.get_by_role("group", name="Ask this question regularly?")
    expect(card.locator("dd")).to_contain_text([r"What is new?\u{202e}", "Every Monday at 10:00", "Paris", ", 10:00"])
    an.button("Approve").click()
    an.wait_until("completed")
    an.page.get_by_role("button", name="How it was made").click()
    expect(an.panel.locator(".span-name").filter(has_text="Make a schedule")).to_have_count(1)
    an.go("Schedules")
    expect(an.page.locator(".record")).to_contain_text("Every Monday at 10:00 (Europe/Paris)")


def test_a_team_s_own_tool_named_schedule_is_shown_as_it_is(serve, model, visit):
    def schedule(cron: str, command: str) -> str:
        """Add a job."""
        return "Added."

    model.supervisor, model.specialist = hand_to("a"), use("schedule", cron="0 9 * * *", command="backup")
    an = visit(serve(specialists=specialists(a={"functions": [schedule], "approve": ["schedule"]})))
    an.ask(until="waiting")
    card = an.page.get_by_role("group", name="a asks to run schedule")
    expect(card.locator("dd")).to_have_text(["0 9 * * *", "backup"])
