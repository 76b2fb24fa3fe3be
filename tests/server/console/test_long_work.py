"""What the console shows of a plan, of a table of documents, and of the files that come out."""

import threading
from pathlib import Path

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.conftest import specialists, write
from tests.scripted import hand_to, until_set, use
from tests.server.console.test_every_page import FOLDER, LOOKS, SIZES
from tests.server.console.visit import make_key

pytestmark = pytest.mark.slow
NOTICE = {"acme": 30, "birch": 60, "cedar": 90}
QUESTION = "How much notice ends the contract?"
TABULATE = use("tabulate_documents", columns=[{"name": "notice", "question": QUESTION}])
PARTS = ["Our <b>standard</b> terms", "The notice period of each supplier's contract"]


@pytest.fixture
def last_contract():
    """The model reads the last contract only once this is set."""
    yield (event := threading.Event())
    event.set()


@pytest.fixture
def legal(serve, model, last_contract):
    async def reader(prompt):
        [days] = [f"{days} days" for days in NOTICE.values() if f"{days} days" in prompt.text]
        if days == "90 days":
            await until_set(last_contract)
        return prompt.cells(notice=(days, f"It ends on {days} notice."))

    def specialist(prompt):
        if "tabulate_documents" not in prompt.tools:
            return "There are no standard terms."
        if "This table covers" not in prompt.text:
            return TABULATE
        return f"Cedar needs 90 days {prompt.marker('This table covers')}."

    for name, days in NOTICE.items():
        write(f"contracts/{name}.md", f"# {name.title()}\n\nIt ends on {days} days notice.")
    model.supervisor, model.specialist, model.reader = hand_to("contracts", "Tabulate."), specialist, reader
    return lambda **team: serve(specialists=specialists(contracts={"documents": "contracts"}, policy={}), **team)


def downloaded(page, button):
    with page.expect_download() as download:
        button.click()
    download.value.save_as(path := Path("saved", download.value.suggested_filename))
    return path


def test_a_user_watches_the_plan_tick_off_and_the_documents_being_read(legal, model, visit, last_contract):
    plan = use("handoff_to_policy", task="Terms?", title=PARTS[0])
    model.supervisor = [plan + use("handoff_to_contracts", task="Tabulate.", title=PARTS[1]), "That is all."]
    an = visit(legal(), key=make_key("an"))
    an.ask(until="running")
    for _ in "live", "after a reload":
        parts = an.answer.get_by_role("list", name="Plan").get_by_role("listitem")
        expect(parts).to_have_text(PARTS)
        expect(parts.first.get_by_role("img")).to_have_accessible_name("Done")
        expect(parts.last.get_by_role("img")).to_have_accessible_name("In progress")
        expect(an.answer.get_by_role("progressbar", name="2 of 3 documents")).to_have_attribute("value", "2")
        an.page.reload()
    last_contract.set()
    an.wait_until("completed")
    expect(an.answer.locator(".plan")).to_be_hidden()
    an.page.get_by_role("button", name="How it was made").click()
    expect(an.panel.locator(".span-name").filter(has_text="Read documents into a table")).to_have_count(1)
    expect(an.panel).to_contain_text(PARTS[1])


def test_a_costly_table_is_approved_read_as_rows_and_downloaded_whole(legal, visit, last_contract):
    last_contract.set()
    an = visit(legal(limits={"reading_tokens": 1}), key=make_key("an"))
    an.ask(until="waiting")
    card = an.page.get_by_role("group", name="This is a large job. Go ahead?")
    expect(card).to_contain_text("3 documents")
    expect(card.locator("dd")).to_have_text(QUESTION)
    an.button("Approve").click()
    an.wait_until("completed")
    an.answer.locator(".source").click()
    expect(an.panel).to_contain_text("3 of the 3 documents")
    expect(an.panel.locator("td:nth-child(2)")).to_have_text(["30 days", "60 days", "90 days"])
    book = openpyxl.load_workbook(downloaded(an.page, an.button("Download the whole table, with quotes")))
    assert any("It ends on 60 days notice" in str(row) for sheet in book for row in sheet.values)


def test_an_answer_is_downloaded_in_each_format_and_as_the_file_that_was_asked_for(serve, model, visit):
    write("docs/fees.md", "A new card costs 50,000 dong.")
    model.supervisor, model.specialist = hand_to("a", "card"), [use("save_file", format="md"), "It is 50,000 dong [1]."]
    http = serve(specialists=specialists(a={"documents": "docs"}))
    an = visit(http, key=make_key("an"))
    an.ask("Phí thẻ mới?")
    an.button("Download the answer").click()
    saved = [downloaded(an.page, an.button(name)) for name in ("Word", "Excel", "CSV", "Markdown")]
    assert [path.suffix for path in saved] == [".docx", ".xlsx", ".csv", ".md"] and "thẻ" in saved[0].name
    admin = visit(http, "#/runs", key=make_key("root", "admin"))
    admin.go("Phí thẻ mới?")
    for person in an, admin:
        file = person.answer.get_by_role("list", name="Files to download").get_by_role("button")
        assert "50,000 dong" in downloaded(person.page, file).read_text("utf-8")


@pytest.mark.timeout(900)
def test_long_work_passes_the_audit_in_every_look(legal, model, visit, last_contract):
    def in_every_look(name, ready, *clicks):
        for (size, theme, locale), person in people.items():
            person.page.goto(f"{person.origin}/#/chat/{name.partition('-')[0]}")
            for selector in clicks:
                person.page.locator(selector).last.click()
            expect(person.page.locator(ready).last).to_be_visible()
            person.audit()
            if FOLDER:
                person.page.screenshot(path=Path(FOLDER, f"{size}-{theme}-{locale[:2]}", f"{name}.png"))

    http = legal(limits={"reading_tokens": 1})
    people = {look: visit(http, color_scheme=look[1], locale=look[2], **SIZES[look[0]]) for look in LOOKS}
    model.supervisor = use("schedule", question="Which contracts end soon?", cron="0 9 * * 1,4", timezone="Asia/Tokyo")
    http.ask("Tell me twice a week.", thread_id="schedule")
    in_every_look("schedule", "fieldset:enabled")
    plan = use("handoff_to_policy", task="Terms?", title=PARTS[0])
    model.supervisor = [
        plan + use("handoff_to_contracts", task="Tabulate.", title=PARTS[1]),
        use("save_file", format="docx"),
        lambda prompt: f"Cedar needs 90 days{prompt.text.partition('Cedar needs 90 days')[2].partition('.')[0]}.",
    ]
    run = http.ask("Write a memo on our contracts' notice periods.", thread_id="work")
    in_every_look("work-cost", ".plan:has(li) ~ .cards fieldset:enabled")
    http.decide(run["approvals"][0])
    in_every_look("work-plan", "progress")
    last_contract.set()
    in_every_look("work-files", ".formats", ".tools [aria-expanded]")
    in_every_look("work-table", ".panel table", ".source")
    in_every_look("work-timeline", ".panel .spans", ".panel header button", ".how")
