"""The admin's pages of runs, gaps and usage."""

from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from deskhand.config.settings import Settings
from deskhand.store.migrate import open_database
from deskhand.store.tables.runs import runs
from tests.admin.test_gaps import PARKING, answering
from tests.conftest import specialists, write
from tests.scripted import Reply
from tests.server.console.test_documents import choose, upload
from tests.server.console.visit import make_key

pytestmark = pytest.mark.slow


def copy(run, times):
    """Store it again under other ids and numbers, all at one moment, which is the hardest case for paging."""
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        row = connection.execute(runs.select().where(runs.c.id == run["run_id"])).one()._asdict()
        for number in range(times):
            changed = {
                name: row[name].replace(row["id"], f"r{number}").replace("n N.", f"n {number}.")
                for name in ("id", "question", "result")
            }
            connection.execute(runs.insert(), row | changed)


def test_one_run_among_300_is_found_and_back_returns_to_it(serve, model, visit):
    model.supervisor = lambda prompt: Reply("gpu-7 is gone.", status=400) if "Broken" in prompt.text else "Hello."
    http = serve()
    http.post("/agent", json={"question": "Broken", "user_id": "u-9", "user_name": "Trần Bình"})
    copy(http.ask("Question N."), 299)
    admin = visit(http, "#/runs")
    page, titles = admin.page, admin.page.locator(".record .row-title")
    expect(titles).to_have_count(50)
    http.ask("Asked meanwhile")
    admin.button("Show more").click()
    expect(titles).to_have_count(100)
    shown = titles.all_text_contents()
    assert len(set(shown)) == 100
    (link := page.get_by_role("link", name=shown[80])).click()
    expect(page.get_by_role("heading", name=shown[80])).to_be_visible()
    page.go_back()
    expect(link).to_be_in_viewport()

    page.get_by_role("searchbox").fill("question 217.")
    expect(titles).to_have_text(["Question 217."])
    page.get_by_role("searchbox").clear()
    page.get_by_label("Person").select_option(label="Trần Bình")
    page.get_by_label("Outcome").select_option(label="Failed")
    page.get_by_label("From").fill("2020-01-01")
    page.reload()
    expect(page.locator(".record")).to_contain_text(["gpu-7 is gone"])
    admin.audit()
    page.locator(".record").click()
    expect(page.locator(".answer .problem")).to_contain_text("gpu-7 is gone")
    admin.audit()
    page.go_back()
    page.get_by_label("To", exact=True).fill("2020-01-02")
    expect(page.get_by_text("No run matches.")).to_be_visible()


def test_gaps_are_closed_by_an_answer_or_a_document_or_dismissed(serve, model, visit):
    answering(model)
    http = serve(specialists=specialists(a={"documents": True}))
    for question in PARKING, "office parking cost", "What does lunch cost?", "Who won the match?":
        http.ask(question)
    lan = visit(http, "#/gaps", key=make_key("lan", "admin"))
    page, status = lan.page, lan.page.locator(".about .badge")
    expect(page.locator(".record .tag")).to_have_text(["Times asked: 2", "Times asked: 1", "Times asked: 1"])
    lan.audit()
    lan.go(PARKING)
    lan.button("Write an answer").click()
    page.get_by_role("textbox", name="Answer", exact=True).fill("It costs $4.")
    lan.audit()
    lan.button("Save").click()
    expect(status).to_have_text("Closed")
    expect(lan.answer.locator(".source")).to_contain_text("Approved answer, lan, 20")
    lan.audit()
    with page.expect_download() as download:
        lan.button("Save as an eval case").click()
    assert PARKING in Path(download.value.path()).read_text()

    lan.go("Gaps")
    lan.go("What does lunch cost?")
    choose(lan, write("lunch.md", "Lunch costs $4."))
    upload(lan, "Indexed")
    lan.button("Ask again").click()
    expect(status).to_have_text("Closed")
    lan.go("Gaps")
    lan.go("Who won the match?")
    lan.button("Dismiss").click()
    expect(status).to_have_text("Dismissed")
    lan.go("Gaps")
    expect(page.get_by_text("No question has gone unanswered.")).to_be_visible()
    lan.go("Approved answers")
    lan.button(f"Edit {PARKING}").click()
    page.get_by_role("textbox", name="Answer", exact=True).fill("It is free.")
    lan.button("Save").click()
    expect(page.locator(".passage")).to_have_text(["It is free."])
    lan.audit()


def test_usage_is_plotted_by_day_person_and_model_and_exported(serve, visit):
    http = serve(prices={"scripted": {"input": 1e4, "output": 1e4}}, budget={"per_day": 50})
    cost = sum(http.ask(user_id=user, user_name=f"={user}")["usage"]["cost"] for user in ("an", "an", "binh"))
    admin = visit(http, "#/usage")
    page = admin.page
    expect(page.locator(".totals")).to_contain_text(f"Spent today: ${cost:.2f} of $50.00")
    expect(page.get_by_role("img", name="Cost").locator(".stack")).to_have_count(30)
    admin.audit()
    page.get_by_label("Group by").select_option("model")
    expect(page.locator("td:first-child")).to_have_text(["scripted"])
    page.get_by_label("Group by").select_option("user")
    expect(page.locator("td:first-child")).to_have_text(["=an", "=binh"])
    an, binh = (bar.bounding_box()["width"] for bar in page.get_by_role("img", name="Runs").locator(".stack > *").all())
    assert an == pytest.approx(2 * binh, abs=1)
    admin.audit()
    with page.expect_download() as download:
        admin.button("Export as CSV").click()
    assert "an,'=an,local,2," in Path(download.value.path()).read_text("utf-8-sig")
