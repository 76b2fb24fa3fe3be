"""The bank's own page, on another origin, with the widget on it."""

import os
import re
import runpy
import shutil
import threading
from http.server import ThreadingHTTPServer
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from deskhand.config.team import TeamConfig
from deskhand.config.team_file import read_team
from deskhand.server.routes.console import STATIC
from tests.conftest import specialists, write
from tests.scripted import hand_to, use
from tests.server.console.visit import PHONE, make_key

pytestmark = pytest.mark.slow
BANK = Path(__file__).parents[3] / "examples/bank"


@pytest.fixture
def bank(serve, monkeypatch):
    """Call it for a client of the server, and the site's address. `localhost` makes that another site altogether."""
    page = runpy.run_path(str(BANK / "website.py"))["Page"]
    settings = page.do_GET.__globals__
    with ThreadingHTTPServer(("127.0.0.1", 0), page) as site:
        threading.Thread(target=site.serve_forever, args=[0.05], daemon=True).start()
        monkeypatch.setenv("BANK_SITE", address := f"http://localhost:{site.server_port}")
        settings["HERE"] = Path(shutil.copy(BANK / "website.html", Path.cwd())).parent
        monkeypatch.setenv("WIDGET_SECRET", settings["SECRET"])

        def start(**changes):
            http = serve(**dict(read_team(TeamConfig, BANK / "team-website.yaml")) | changes)
            settings["DESKHAND"] = str(http.base_url).rstrip("/")
            return http, address

        yield start
        site.shutdown()


def ask(frame, question, until="completed"):
    turns = frame.locator(".turn")
    frame.get_by_role("textbox").fill(question)
    before = turns.count()
    frame.locator(".send").click()
    expect(turns).to_have_count(before + 1)
    if until:
        expect(frame.locator(".answer").last).to_have_attribute("data-status", until)


def look(page, name):
    """axe-core finds nothing in the chat's frame. With SCREENSHOTS set to a folder, the page is saved there."""
    frame = page.frames[-1]
    frame.evaluate(Axe().axe_script)
    found = frame.evaluate("axe.run({resultTypes: ['violations'], preload: false}).then(r => r.violations)")
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
    assert frame.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"))


def test_a_cited_answer_a_signed_transfer_and_a_person(bank, model, visit):
    http, site = bank()
    key = make_key("Mai", groups=("support",))
    customer = visit(http, "health", viewport={"width": 1100, "height": 800})
    page, chat = customer.page, customer.page.frame_locator("iframe")
    page.goto(site)
    launcher = page.get_by_role("button", name="Open the chat")
    launcher.wait_for()
    assert [
        each.url for each in customer.requests[1:] if "localhost" not in each.url and "favicon" not in each.url
    ] == [f"{customer.origin}/widget.js"]
    assert page.evaluate("[document.styleSheets.length, document.adoptedStyleSheets.length]") == [1, 0]
    page.add_style_tag(content="button, dialog, iframe, deskhand-widget { display: none !important; }")
    launcher.press("Enter")
    expect(chat.get_by_role("textbox")).to_be_focused()

    model.supervisor = hand_to("products", "12-month term deposit")
    model.specialist = lambda prompt: f"It pays 5.5% for 12 months {prompt.marker('5.5% for 12 months')}."
    ask(chat, "What does a 12-month term deposit pay?")
    expect(chat.locator(".badge")).to_have_text("Checked against its sources")
    chat.get_by_role("button", name="Download the answer").click()
    with page.expect_download() as download:
        chat.get_by_role("button", name="Markdown").click()
    assert "It pays 5.5% for 12 months" in Path(download.value.path()).read_text("utf-8")
    chat.get_by_role("button", name="Good answer").click()
    chat.locator(".prose .cite").click()
    expect(chat.locator(".panel")).to_contain_text("5.5% for 12 months")
    look(page, "source")
    page.keyboard.press("Escape")
    expect(launcher).to_have_attribute("aria-expanded", "true")
    page.reload()
    expect(chat.get_by_role("button", name="Good answer")).to_have_attribute("aria-pressed", "true")
    chat.get_by_role("textbox").press("Escape")
    expect(launcher).to_be_focused()

    page.get_by_role("link", name="Sign in as An").click()
    page.get_by_text("Welcome back, An.").wait_for()
    launcher.click()
    expect(chat.locator(".welcome")).to_be_visible()
    model.supervisor = hand_to("teller")
    model.specialist = [use("transfer_money", to_account=1002, amount=500_000), lambda prompt: prompt.results[-1]]
    ask(chat, "Send 500,000 dong to account 1002.", until="waiting")
    expect(chat.locator(".arguments")).to_contain_text("customeran")
    expect(chat.get_by_role("button", name="Approve")).to_be_enabled()
    look(page, "approval")
    chat.get_by_role("button", name="Approve").click()
    expect(chat.locator(".final")).to_contain_text("Sent 500,000 dong to account 1002.")

    model.supervisor, model.specialist = hand_to("products"), "I could not find that."
    model.validator = lambda prompt: prompt.grade(outcome="not_found")
    ask(chat, "Can you waive the fee?")
    chat.get_by_role("button", name="Ask a person instead").click()
    expect(chat.locator(".handover-note")).to_contain_text("Nobody is there just now.")
    staff = visit(http, "#/handovers", key=key)
    staff.page.get_by_text("Can you waive the fee?").wait_for()
    staff.audit()
    staff.page.get_by_text("Website, signed in as an").click()
    staff.page.locator(".source").first.click()
    expect(staff.panel).to_contain_text("The balance is now")
    staff.page.keyboard.press("Escape")
    staff.button("Take over").click()
    expect(chat.locator(".handover-bar")).to_contain_text("You are talking to Mai.")
    asked = len(model.prompts)
    ask(chat, "Please do <b>waive</b> it.", until=None)
    expect(staff.page.locator(".question").last).to_have_text("Please do <b>waive</b> it.")
    chat.get_by_role("button", name="Close the chat").click()
    staff.page.get_by_role("textbox", name="Write a reply").fill("Done. See https://bank.example/fees.")
    staff.page.keyboard.press("Enter")
    page.get_by_role("button", name="Open the chat: New message").click()
    expect(chat.locator(".staff-reply")).to_have_text("MaiA person · not checkedDone. See https://bank.example/fees.")
    expect(chat.locator(".staff-reply a")).to_have_attribute("href", "https://bank.example/fees")
    look(page, "person")
    staff.audit()
    look(staff.page, "staff")
    staff.button("Hand back to the assistant").click()
    expect(chat.locator(".handover-note").last).to_have_text("The conversation is back with the assistant.")
    assert len(model.prompts) == asked

    page.get_by_role("link", name="Sign out").click()
    expect(chat.locator(".question")).to_have_text(["What does a 12-month term deposit pay?"])
    assert "dc_" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_it_fills_a_phone_speaks_the_page_s_language_and_keeps_to_its_origins(bank, model, visit):
    http, site = bank(specialists=specialists(products={"examples": ["Lãi suất là bao nhiêu?"]}, teller={}))
    page = visit(http, "health", **PHONE).page
    chat = page.frame_locator("iframe")
    for language, opening, closing in ("vi", "Mở trò chuyện", "Đóng trò chuyện"), ("zh-CN", "打开对话", "关闭对话"):
        write("website.html", (BANK / "website.html").read_text(encoding="utf-8").replace('"en"', f'"{language}"'))
        page.goto(site)
        page.evaluate(
            "localStorage.setItem(`deskhand ${document.querySelector('script').src.slice(0, -9)} token`, 'dv_a.b')"
        )
        page.get_by_role("button", name=opening).tap()
        chat.locator(".starter").tap()
        expect(chat.locator(".final")).to_have_text("Hello.")
        assert page.locator("iframe").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
        look(page, f"phone-{language}")
        chat.get_by_role("button", name=closing).tap()
        expect(page.locator("iframe")).to_be_hidden()
    page.goto(site.replace("localhost", "127.0.0.1"))
    page.get_by_role("button", name="打开对话").tap()
    expect(page.get_by_role("alert")).to_have_text("目前无法对话。")


def test_the_widget_loads_the_style_of_each_class_that_its_scripts_use():
    scripts = [STATIC / "widget/shell.js"]
    for script in scripts:
        imported = {(script.parent / path).resolve() for path in re.findall(r'from "(\.[^"]+)"', script.read_text())}
        scripts += imported.difference(scripts)
    scripts.remove(STATIC / "chat/timeline.js")  # The widget has no button that opens it.
    tags = [tag for script in scripts for tag in re.findall(r'\bh\(\s*"([\w.-]+)"', script.read_text())]
    used = {name for tag in tags for name in tag.split(".")[1:]}

    def styled(sheets):
        return {name for sheet in sheets for name in re.findall(r"^\.([\w-]+)(?: \{|,)", sheet.read_text(), re.M)}

    loaded = [STATIC / path for path in re.findall(r"css/\w+\.css", (STATIC / "widget/frame.html").read_text())]
    assert "one-line" in used
    assert used & styled((STATIC / "css").iterdir()) - styled(loaded) == set()
