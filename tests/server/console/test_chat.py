import asyncio
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import specialists, write
from tests.loopback import eventually
from tests.pictures import colours, screenshot
from tests.scripted import Reply, hand_to, until_set, use
from tests.server.console.visit import PHONE, make_key
from tests.server.test_previews import leaflet, price_list

pytestmark = pytest.mark.slow

RATES = "# Savings\n\n## Term deposits\n\nThe 12-month deposit pays 5.5% a year."
ANSWER = "The 12-month deposit pays **5.5%** a year [1]."
SHOWN = "The 12-month deposit pays 5.5% a year1."


@pytest.fixture
def bank(serve, model):
    write("docs/lãi suất.md", RATES)
    model.supervisor, model.specialist = hand_to("rates", "deposit"), ANSWER
    return serve(specialists=specialists(rates={"documents": "docs", "examples": ["What does a deposit pay?"]}))


@pytest.fixture
def gate():
    yield (event := threading.Event())
    event.set()


def test_a_starter_question_streams_as_a_draft_and_ends_checked_and_cited(bank, model, visit, gate):
    async def validator(_):
        await until_set(gate)
        return "PASS"

    model.validator = validator
    an = visit(bank, permissions=["clipboard-read", "clipboard-write"])
    expect(an.box).to_be_focused()
    an.audit()
    an.button("What does a deposit pay?").click()
    expect(an.answer.locator(".draft")).to_contain_text(f"Draft, not yet checked{SHOWN}")
    expect(an.answer).to_contain_text("Checking against the evidence")
    an.audit()
    gate.set()
    expect(an.answer.locator(".badge")).to_have_text("Checked against its sources")
    expect(an.answer.locator(".draft")).to_have_count(0)
    expect(an.page.get_by_role("status")).to_contain_text("pays 5.5% a year.")

    citation = an.button("Source 1: Savings › Term deposits")
    citation.press("Enter")
    expect(an.panel).to_contain_text("The 12-month deposit pays 5.5% a year.")
    an.audit()
    with an.page.expect_download() as download:
        an.button("Download the file").click()
    assert (download.value.suggested_filename, Path(download.value.path()).read_text()) == ("lãi suất.md", RATES)
    an.page.keyboard.press("Escape")
    expect(citation).to_be_focused()

    an.button("Copy").click()
    expect(an.page.get_by_role("status")).to_have_text("Copied")
    copied = an.page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(f"{ANSWER}\n\n[1] ") and copied.endswith("lãi suất.md")


def test_a_draft_that_fails_is_withdrawn_and_the_timeline_says_why(bank, model, visit, gate):
    async def again(_):
        await until_set(gate)
        return ANSWER

    model.specialist = ["It pays 9.9% [1].", again]
    an = visit(bank)
    an.ask(until="running")
    expect(an.answer).to_contain_text("A draft did not pass the check, and was withdrawn.")
    expect(an.answer).not_to_contain_text("9.9%")
    an.page.get_by_role("button", name="How it was made").click()
    gate.set()
    expect(an.answer.locator(".final")).to_have_text(SHOWN)
    rows = an.panel.locator(".spans > li > :first-child .span-name")
    expect(rows).to_have_text(["Supervisor", "rates", "ValidatorDid not pass", "ratesretry", "ValidatorPassed"])
    expect(an.panel.locator(".reason")).to_contain_text("No evidence holds 9.9%")
    expect(an.panel.locator(".totals")).to_contain_text("Model calls5")
    an.audit()


def test_what_could_not_be_verified_is_marked(bank, model, visit):
    model.specialist = "It pays 5.5% [1], or ５ with a bonus of **9.9%**. It is the *best* rate [1] in town."
    model.validator = lambda prompt: prompt.grade("FAIL", unsupported=["It is the best rate in town."])
    an = visit(bank, color_scheme="dark")
    an.ask()
    expect(an.answer.locator(".final .unverified")).to_have_text(["５", "9.9%"])
    doubted = "".join(an.answer.locator(".final .doubted").all_text_contents())
    assert doubted == "It pays 5.5%, or ５ with a bonus of 9.9%.It is the best rate in town."
    expect(an.answer.locator(".badge")).to_have_text("Did not pass the check")
    an.audit()


def test_a_reload_in_mid_answer_carries_on(bank, model, visit, gate):
    model.specialist = "It pays 5.5% [1]. " + "So it goes. " * 40 + "The end."
    model.pause_after = (100, gate)
    an = visit(bank)
    an.ask(until="running")
    expect(an.answer.locator(".draft")).to_contain_text("So it goes.")
    an.box.fill("And then")
    an.page.reload()
    expect(an.answer.locator(".draft")).to_contain_text("So it goes.")
    expect(an.box).to_have_value("And then")
    gate.set()
    expect(an.answer.locator(".final")).to_have_text(model.specialist.replace(" [1]", "1"))
    assert model.roles == ["supervisor", "specialist", "validator"]


def test_a_broken_stream_resumes_after_its_last_event(bank, model, visit, gate):
    def cut_short(route):
        """The run's own events up to its first token, and then half of another."""
        url = route.request.url
        with bank.stream("GET", url) as response:
            for line in response.iter_lines():
                sent.append(line)
                if '"token"' in line:
                    break
        route.fulfill(content_type="text/event-stream", body="\n".join(sent) + '\n\nid: 999\ndata: {"ty')

    sent = []
    model.specialist = "It pays 5.5% [1]. " + "So it goes. " * 32 + "Halfway: 50%. The end."
    model.pause_after = 102, gate  # A last word of letters may be shown or held back, as the chunks happen to arrive.
    an = visit(bank)
    an.page.route("**/events?*", cut_short, times=1)
    with an.page.expect_request(lambda request: request.headers.get("last-event-id", "0") != "0") as resumed:
        an.ask(until="running")
    assert f"id: {resumed.value.headers['last-event-id']}" == sent[-2]
    expect(an.answer.locator(".draft .prose")).to_have_text("It pays 5.5%1. " + "So it goes. " * 32 + "Halfway: 50%.")
    an.button("Stop").click()
    expect(an.answer.locator(".badge")).to_have_text("Cancelled")


def test_the_enter_that_confirms_an_ime_candidate_does_not_send(serve, model, visit):
    an = visit(serve())
    expect(an.box).to_be_focused()
    keyboard = an.page.context.new_cdp_session(an.page)
    keyboard.send("Input.imeSetComposition", {"text": "lilv", "selectionStart": 4, "selectionEnd": 4})
    keyboard.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    keyboard.send("Input.insertText", {"text": "利率"})
    safari = {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}  # It comes after the composition.
    keyboard.send("Input.dispatchKeyEvent", safari)
    an.page.keyboard.press("Shift+Enter")
    expect(an.box).to_have_value("利率\n")
    an.page.keyboard.insert_text("多少？")
    an.page.keyboard.press("Enter")
    an.wait_until("completed")
    assert [prompt.messages[-1]["content"] for prompt in model.prompts] == ["利率\n多少？"]


def test_a_question_that_is_refused_or_fails_is_not_lost(serve, model, visit):
    model.supervisor = Reply("The model is gone.", status=400)
    an = visit(serve())
    an.box.fill("x" * 32_001)
    an.box.press("Enter")
    expect(an.page.locator(".composer")).to_contain_text("The limit is 32,000.")
    expect(an.box).to_have_value("x" * 32_001)
    an.ask(until="failed")
    expect(an.answer).to_contain_text("The model is gone")


def test_threads_and_feedback_are_kept_until_deleted(bank, model, visit):
    an = visit(bank)
    an.ask("First")
    an.button("Bad answer").click()
    an.page.get_by_label("What was wrong").fill("Thiếu kỳ hạn <b>6</b>")
    an.button("Save").click()
    expect(an.button("Thiếu kỳ hạn <b>6</b>")).to_be_visible()
    an.ask("Second")
    assert "First" in model.of("supervisor")[-1].text
    an.go("New chat")
    expect(an.page.locator(".turn")).to_have_count(0)
    an.go("First")
    expect(an.page.locator(".question")).to_have_text(["First", "Second"])
    expect(an.button("Bad answer").first).to_have_attribute("aria-pressed", "true")

    an.go("Runs")
    an.page.get_by_label("Outcome").select_option(label="Voted down")
    expect(an.page.locator(".record")).to_have_count(1)
    expect(an.page.locator(".record")).to_contain_text(["Thiếu kỳ hạn <b>6</b>"])
    an.audit()
    an.page.locator(".record").click()
    expect(an.page.locator(".spans")).to_contain_text("search_vectordb")
    an.audit()

    an.button("Delete First").press("Enter")
    an.audit()
    an.button("Delete").click()
    expect(an.page.locator(".threads a")).to_have_count(0)
    eventually(lambda: bank.get("/threads").json() == {"threads": []})


def test_parallel_work_tables_charts_and_sql_on_a_phone(serve, model, visit):
    def specialist(prompt):
        if "run_sql" not in prompt.tools:
            return "Nothing to add."
        chart = use("draw_chart", kind="bar", title="Sales", labels=["Huế"], series=[{"values": [120]}])
        return [use("run_sql", sql="SELECT city, total FROM sales"), chart, "120 [1]."][len(prompt.results)]

    write("sales.csv", "city,total\nHuế,120\n")
    both = hand_to("analyst", final=False) + hand_to("other", final=False)
    model.supervisor, model.specialist = [both, "| City | Total |\n|---|---|\n| Huế | 120 [1] |"], specialist
    an = visit(serve(specialists=specialists(analyst={"sql": "sales.csv"}, other={})), **PHONE)
    an.box.fill("Sales?")
    an.button("Send").tap()
    expect(an.answer.get_by_role("cell")).to_have_text(["Huế", "1201"])
    expect(an.answer.get_by_role("img", name="Sales")).to_have_js_property("naturalWidth", 640)
    an.button("Sales").tap()
    expect(an.answer.get_by_role("img", name="Sales")).to_have_js_property("width", 640)
    an.audit()
    an.answer.locator(".prose .cite").tap()
    expect(an.panel.locator("pre")).to_have_text("SELECT city, total FROM sales")
    expect(an.panel.get_by_role("cell")).to_have_text(["Huế", "120"])
    an.audit()
    an.button("Close").tap()
    an.page.get_by_role("button", name="How it was made").tap()
    expect(an.panel.locator(".span-name", has_text="in parallel")).to_have_count(2)
    an.button("Close").tap()
    an.button("Menu").tap()
    an.audit()
    an.go("Team")
    expect(an.page.get_by_role("img", name="Diagram of the team")).not_to_have_js_property("naturalWidth", 0)
    an.audit()


def test_a_figure_opens_its_proof(bank, model, visit):
    model.specialist = "😀 It pays **5.5%** [1].\n\n| Deposit | Earns |\n|---|---|\n| $2,000 | $110 |"
    model.validator = lambda prompt: prompt.grade("PASS", calculations=["$2,000 * 5.5%"])
    an = visit(bank)
    an.box.fill("What does $2,000 earn?")
    an.box.press("Enter")
    an.button("5.5%: Found in source 1").click()
    expect(an.panel.locator("mark.found")).to_have_text("5.5%")
    an.audit()
    an.page.keyboard.press("Escape")
    an.button("$110: Computed from other figures").press("Enter")
    expect(an.panel).to_contain_text("$2,000 × 5.5% → $110")
    assert an.answer.locator(".final").text_content() == "😀 It pays 5.5%1.DepositEarns$2,000$110"


def test_figures_in_a_formula_open_their_rows_and_a_figure_with_no_place_says_so(serve, model, visit):
    def students() -> str:
        """List the students."""
        return "| state | students |\n|---|---|\n| Texas | 5712 |\n| Ohio | 6100 |\n| Utah | 5712 |"

    formula = r"$$\frac{5712}{6100} = 0.94$$"
    text = f"Utah has 5,712 and Ohio 6,100 [1-1], as `rows[0]` shows.\n\n{formula}\n\nTwo states have 5712 [1]."
    model.supervisor, model.specialist = hand_to("a"), [use("students"), text]
    an = visit(serve(specialists=specialists(a={"functions": [students]})))
    an.ask()
    expect(an.answer.locator("math")).to_have_count(1)
    an.button("5,712: Found in source 1").click()
    assert an.panel.locator("mark.found").evaluate("mark => mark.previousSibling.data").endswith("Utah | ")
    an.page.keyboard.press("Escape")
    an.answer.locator("mn", has_text="0.94").click()
    expect(an.panel).to_contain_text("5712 / 6100 → 0.94")
    an.page.keyboard.press("Escape")
    an.button("5712: Found in source 1").last.click()
    expect(an.panel).to_contain_text("could not tell which place is meant")
    expect(an.panel.locator("mark.found")).to_have_count(0)


def test_what_is_typed_outlasts_a_starter_and_asking_again(bank, model, visit):
    model.supervisor = [Reply("No.", status=400), model.supervisor]
    an = visit(bank)
    an.box.fill("Half a thought")
    an.button("What does a deposit pay?").click()
    an.button("Ask again").click()
    expect(an.answer.locator(".final")).to_have_text(SHOWN)
    an.page.reload()
    expect(an.page.locator(".question")).to_have_text(["What does a deposit pay?"] * 2)
    expect(an.box).to_have_value("Half a thought")


def test_a_silent_model_is_named_while_it_is_silent_and_when_time_is_up(serve, model, visit, monkeypatch):
    monkeypatch.setattr("deskhand.server.sse.KEEP_ALIVE_SECONDS", 0.3)
    model.supervisor = [lambda _: asyncio.sleep(100), "Hello."]
    an = visit(serve(limits={"seconds": 5}))
    an.ask(until="running")
    expect(an.answer).to_contain_text("Still waiting for the language model")
    expect(an.answer.locator(".problem")).to_have_text("The language model did not answer in time.")
    expect(an.answer.locator(".badge")).to_have_text("No answer")
    an.button("Ask again").click()
    expect(an.answer.locator(".final")).to_have_text("Hello.")


def test_a_stalled_network_is_named_and_no_question_is_lost_or_asked_twice(serve, model, visit):
    an = visit(serve())
    an.page.route("**/runs", lambda route: route.fetch(), times=1)  # It arrives, and its reply does not.
    an.box.fill("Well?")
    an.box.press("Enter")
    expect(an.page.locator(".composer")).to_contain_text("The server has not answered yet")
    expect(an.page.locator(".composer")).to_contain_text("Check your connection")
    expect(an.box).to_have_value("Well?")
    an.box.press("Enter")
    an.wait_until("completed")
    assert len(model.prompts) == 1


def test_a_stalled_stream_is_named_and_taken_up_again(bank, model, visit, gate):
    model.pause_after = (1, gate)
    an = visit(bank)
    an.page.route("**/events?*", lambda route: None)
    an.ask(until="running")
    expect(an.answer).to_contain_text("The connection is lost")
    an.page.unroute_all(behavior="ignoreErrors")
    gate.set()
    expect(an.answer.locator(".final")).to_have_text(SHOWN)


def test_an_ordinary_user_meets_errors_in_their_own_language(serve, model, visit):
    model.supervisor = [Reply("gpu-7 is gone", status=404), "Chào bạn."]
    prices = {"scripted": {"input": 1e6, "output": 1e6}}
    an = visit(serve(prices=prices, budget={"per_day": 1}), key=make_key("an"))
    an.box.wait_for()
    an.page.get_by_label("Language").select_option("vi")
    an.box = an.page.get_by_role("textbox", name="Đặt câu hỏi")
    an.ask("ok", until="failed")
    plain = "Mô hình ngôn ngữ hiện không hoạt động. Nếu vẫn tiếp diễn, hãy báo cho quản trị viên."
    expect(an.answer.locator(".problem")).to_have_text(plain)
    an.ask("ok")
    an.button("Hỏi lại").click()
    expect(an.page.locator(".composer .problem")).to_have_text(
        "Ngân sách hôm nay đã hết. Vui lòng hỏi lại vào ngày mai."
    )


def test_two_tabs_of_a_conversation_stay_current_as_it_is_renamed_and_deleted(serve, visit):
    one = visit(serve())
    one.ask("First")
    two = one.another_tab()
    two.ask("Second")
    two.button("Good answer").last.click()
    expect(one.page.locator(".question")).to_have_text(["First", "Second"])
    expect(one.button("Good answer").last).to_have_attribute("aria-pressed", "true")
    one.button("Rename First").press("Enter")
    one.audit()
    one.page.get_by_label("Title").fill("Tiền <b>gửi")
    one.page.keyboard.press("Enter")
    for tab in one, two:
        expect(tab.page.locator(".threads a")).to_have_text(["Tiền <b>gửi"])
    one.button("Delete Tiền <b>gửi").press("Enter")
    one.button("Delete").click()
    for tab in one, two:
        expect(tab.page.get_by_role("heading", name="What would you like to know?")).to_be_visible()


def test_a_wide_table_scrolls_on_a_phone(serve, model, visit):
    model.supervisor = "| a | b | c | d | e |\n|--|--|--|--|--|\n|" + " a cell of a few short words |" * 5
    an = visit(serve(), **PHONE)
    an.box.fill("Well?")
    an.button("Send").tap()
    an.wait_until("completed")
    assert an.answer.locator(".final .scroller").evaluate("table => table.scrollWidth > table.clientWidth")
    assert min(cell.bounding_box()["width"] for cell in an.answer.get_by_role("cell").all()) > 100
    an.audit()


def test_a_citation_opens_its_pdf_page_or_its_sheet_s_rows(serve, model, visit):
    write("docs/fees.pdf", leaflet())
    write("docs/prices.xlsx", price_list())
    model.supervisor = [hand_to("a", "again replacement fee"), hand_to("a", "part101")]
    model.specialist = "It is there [1]."
    an = visit(serve(specialists=specialists(a={"documents": "docs"})), key=make_key("an"))
    an.ask()
    an.answer.locator(".source").click()
    picture = an.panel.get_by_role("img", name="Page 2 of 2")
    expect(picture).to_have_js_property("naturalWidth", 1600)
    page, mark = picture.bounding_box(), an.panel.locator(".page-mark").first.bounding_box()
    assert (mark["y"] - page["y"]) / page["height"] == pytest.approx(0.74, abs=0.02)
    an.audit()
    an.ask()
    an.answer.locator(".source").click()
    expect(an.panel.locator("tr.cited", has_text="part101").get_by_role("cell").nth(1)).to_have_text("a | b: *c*")
    expect(an.panel.locator("tbody tr:not(.cited)")).to_have_count(6)
    an.audit()


@pytest.mark.parametrize("event", ["paste", "drop"])
def test_a_screenshot_alone_is_a_question_and_a_figure_read_off_it_opens_it(event, serve, model, visit, monkeypatch):
    monkeypatch.setenv("LLM_VISION", "true")
    model.supervisor, model.specialist = hand_to("a"), "The code is 507 [1]."
    an = visit(serve(), key=make_key("an"))
    an.box.evaluate(
        """(box, [event, bytes]) => {
            const data = new DataTransfer();
            data.items.add(new File([new Uint8Array(bytes)], "image.png", { type: "image/png" }));
            const given = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
            box.dispatchEvent(new (event === "paste" ? ClipboardEvent : DragEvent)(event, given));
        }""",
        [event, list(screenshot())],
    )
    expect(an.page.locator(".attachment img")).to_have_js_property("naturalWidth", 320)
    an.button("Send").click()
    expect(an.page.get_by_role("img", name="image.png")).to_have_js_property("naturalWidth", 320)
    an.page.get_by_role("button", name="507: Read off a picture").click()
    expect(an.panel.get_by_role("img", name="image.png, page 1")).to_have_js_property("naturalWidth", 320)
    expect(an.button("Send")).to_be_disabled()
    assert colours(model.prompts[-1]) == ["red"]
    an.audit()


def test_a_file_is_attached_and_cited_and_one_that_cannot_be_read_holds_the_question_back(serve, model, visit):
    model.supervisor, model.specialist = hand_to("a", "again replacement fee"), "It is 50,000 dong [1]."
    an = visit(serve(), key=make_key("an"))
    with an.page.expect_file_chooser() as chooser:
        an.button("Attach a file").click()
    chooser.value.set_files([write("phí.pdf", leaflet()), write("empty.md", "")])
    an.box.fill("What is the fee?")
    an.box.press("Enter")
    expect(an.page.locator(".composer")).to_contain_text("A file could not be attached.")
    expect(an.page.locator(".attachment.refused")).to_contain_text("The file is empty.")
    an.audit()
    an.button("Leave out empty.md").click()
    an.ask("What is the fee?")
    expect(an.page.locator(".attachment")).to_have_text(["phí.pdf"])
    an.answer.locator(".source").click()
    expect(an.panel.get_by_role("img", name="Page 2 of 2")).to_be_visible()
    an.audit()
