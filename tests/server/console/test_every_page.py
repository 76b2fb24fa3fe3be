"""axe-core audits every page. With SCREENSHOTS set to a folder, it does so in all twelve looks, and saves each."""

import os
import shutil
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

from deskhand.config.settings import Settings
from deskhand.store.migrate import open_database
from deskhand.store.tables.runs import usage
from tests.conftest import specialists, write
from tests.loopback import Client
from tests.runs.teller import team
from tests.scripted import Reply, hand_to, use
from tests.server.console.visit import PHONE, make_key
from tests.server.test_previews import leaflet, price_list

pytestmark = pytest.mark.slow

FOLDER = os.environ.get("SCREENSHOTS")
SIZES = {"phone": PHONE, "desktop": {"viewport": {"width": 1280, "height": 860}}}
ALL_LOOKS = list(product(SIZES, ["light", "dark"], ["en-GB", "vi-VN", "zh-CN"]))
LOOKS = ALL_LOOKS if FOLDER else [("phone", "dark", "vi-VN"), ("desktop", "light", "zh-CN")]
RICH = r"""The replacement fee is **50,000 dong** [1]. For three cards:

\[ 3 \times 50{,}000 = 150{,}000 \]

| Card | Replaced | Where to collect it | Fee |
|---|---|---|---|
| Lost | At once | At any branch, with your identity card | 50,000 [1] |"""


def busy_day(http, admin, model):
    """Returns the address of each page."""

    def ask(client, question, supervisor, *specialist, outcome="answered", **fields):
        model.supervisor, model.specialist = supervisor, list(specialist)
        model.validator = lambda prompt: prompt.grade(outcome=outcome)
        return client.post("/agent", json={"question": question, **fields}).json()

    files = [
        ("file", (name, content))
        for name, content in [("Bảng lương 2026.md", "# Lương\n\nTrả ngày 5."), ("扫描件.pdf", "?")]
    ]
    [pay, _] = admin.post("/documents", files=files, data={"collection": "hr", "groups": "hr"}).json()["documents"]
    ask(
        admin,
        "What does it cost to replace a lost card?",
        hand_to("cards", "again replacement fee"),
        RICH,
        thread_id="pdf",
    )
    ask(admin, "Giá của part101?", hand_to("cards", "part101"), "Giá nằm trong bảng [1].", thread_id="sheet")
    failed = ask(admin, "利率是多少？", Reply("The model is gone.", status=404), thread_id="failed")
    for question in "Phí gửi xe là bao nhiêu?", "phi gui xe", "Is there a gym at the head office?", "停车费是多少？":
        gap = ask(http, question, hand_to("cards"), "I could not find that.", outcome="not_found")
        http.put(f"/runs/{gap['run_id']}/feedback", json={"vote": "down", "comment": "Cần thông tin này."})
    admin.post(
        "/team/answers", json={"question": "Is there a gym?", "answer": "Yes, on the third floor.", "groups": ["hr"]}
    )
    for client, to in (http, "binh"), (http, "nobody"), (http, "chi"), (admin, "dung"):
        run = ask(client, f"Pay {to}", hand_to("teller"), use("pay", to=to), "That is all.", thread_id=to)
        if to in ("binh", "nobody"):
            admin.decide(run["approvals"][0], note="Within the limit.")
            http.settled(run["run_id"])
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        for number, row in enumerate(connection.execute(usage.select()).all() * 9):
            day = datetime.now(UTC).date() - timedelta(number * number % 29)
            connection.execute(usage.insert(), row._asdict() | {"run_id": f"r{number}", "day": str(day)})
    for fact in "I work in the Hanoi office, on the cards desk.", "Trả lời ngắn gọn.":
        admin.post("/me/memories", json={"fact": fact})
    for question, cron in ("Which cards were replaced last week?", "0 9 * * MON"), ("利率是多少？", "0 */6 * * *"):
        admin.post("/schedules", json={"question": question, "cron": cron, "timezone": "Asia/Ho_Chi_Minh"})
    paid = http.get("/runs?thread_id=binh").json()["runs"][0]
    places = ["", "chat/pdf", "chat/sheet", "chat/failed", "chat/dung", "approvals", "approvals/decided", "documents"]
    places += [
        f"document/{pay['id']}",
        "documents/search?q=luong&as=member&groups=hr,HR",
        "sources",
        "gaps",
        f"gap/{gap['run_id']}",
    ]
    return [
        *places,
        "gaps?show=answers",
        "runs",
        f"run/{failed['run_id']}",
        f"run/{paid['run_id']}",
        "usage",
        "usage?by=user",
        "team",
        "notes",
        "schedules",
    ]


@pytest.mark.timeout(900)
def test_every_page_passes_the_audit(serve, model, visit):
    def look(name):
        expect(
            page.locator(
                "main[aria-busy], .answer:not([data-status]), .preview:empty, .picture:empty, fieldset:disabled"
            )
        ).to_have_count(0)
        person.audit()
        if FOLDER:
            page.screenshot(
                path=Path(FOLDER, f"{size}-{theme}-{locale[:2]}", f"{len(taken):02}-{name[:8].replace('/', '-')}.png")
            )
            taken.append(name)

    write("docs/fees.pdf", leaflet())
    write("docs/prices.xlsx", price_list())
    write("gone/notes.md", "Notes.")
    desks = specialists(
        cards={"documents": "docs", "examples": ["What does a new card cost?"]}, hr={"documents": "gone"}
    )
    desks |= team({"tool": "pay", "by": "managers", "expires": "24h"})["specialists"]
    prices = {"scripted": {"input": 5, "output": 15}}
    budget = {"per_day": 50, "per_user_per_day": 2}
    server = serve(name="Lotus Bank", specialists=desks, prices=prices, budget=budget, memory=True)
    shutil.rmtree("gone")
    key = make_key("lan", "admin")
    with Client(server.base_url, make_key("an")) as http, Client(server.base_url, key) as admin:
        places = busy_day(http, admin, model)
    for size, theme, locale in LOOKS:
        person, taken = visit(server, color_scheme=theme, locale=locale, **SIZES[size]), []
        page = person.page
        page.locator("[type=password]").fill(key)
        look("sign-in")
        page.keyboard.press("Enter")
        page.locator(".shell").wait_for()
        for place in places:
            page.goto(f"{person.origin}/#/{place}")
            page.reload()
            page.locator("main > *").wait_for()
            look(place)
            if place in ("chat/pdf", "chat/sheet"):
                page.locator(".source").click()
                look("source")
            elif place == "documents":
                page.locator(".uploader [type=file]").set_input_files(
                    [write("Bảng lương 2026.md", "New."), write("fees.pdf", "New.")]
                )
                page.locator(".groups input").fill("HR")
                page.locator(".review").scroll_into_view_if_needed()
                look("upload")
                page.locator(".bulk > input").check()
                page.locator(".document").last.scroll_into_view_if_needed()
                look("bulk")
            elif place.startswith("gap/"):
                page.locator(".about .primary").click()
                look("answer")
            elif place == "schedules":
                page.locator(".bulk .button").click()
                look("new")
            elif place == "usage":
                page.locator(".figures").evaluate("table => table.scrollIntoView({block: 'center'})")
                look("table")
        page.close()
