"""Pictures in a turn: who is shown which, what the check makes of them, and what the user is told."""

import base64
from contextlib import closing

import pytest

from deskhand.agents.notices import notice
from deskhand.agents.sight import FOLLOW_UPS, GONE, NO_ROOM
from deskhand.config.settings import Settings
from deskhand.models.vision import NOT_SHOWN
from deskhand.store.migrate import open_database
from deskhand.store.tables.runs import events, runs
from tests.conftest import specialists
from tests.pictures import colours, report, screenshot, without_ocr
from tests.scripted import Reply, hand_to, use

pytestmark = pytest.mark.slow
VIEW = use("view_page", document="people.pdf", page=2)
READ_OFF = "Attrition in Hanoi is about 18% [1]."


def pay(to: str) -> str:
    """Pay somebody."""
    return "Paid."


@pytest.fixture
def desk(serve, model, monkeypatch):
    """Gives a client of a team whose specialist has a report. No file is read by OCR."""

    def start(vision="true", a=None, **team):
        monkeypatch.setenv("LLM_VISION", vision)
        http = serve(specialists=specialists(a={"documents": True, **(a or {})}), **{"limits": {"retries": 0}} | team)
        http.report = upload(http, "people.pdf", report())
        return http

    without_ocr(monkeypatch)
    model.supervisor, model.specialist = hand_to("a", "Qqq"), [VIEW, READ_OFF]
    return start


def upload(http, name, content, **fields):
    [document] = http.post("/documents", files={"file": (name, content)}, data=fields).json()["documents"]
    assert document["status"] == "indexed", document
    return document["id"]


def attach(http, colour="red"):
    return (
        http.post("/attachments", files={"file": (f"{colour}.png", screenshot(colour))}).raise_for_status().json()["id"]
    )


def results_of(http, model, *calls, **fields):
    model.specialist = [sum(calls, Reply()), "Done."]
    http.ask("Look.", **fields)
    return model.of("specialist")[-1].results


def test_a_figure_is_seen_by_the_specialist_and_the_validator_and_its_source_opens_the_same_picture(
    each_database, desk, model
):
    run = (http := desk()).ask("What is attrition in Hanoi?")
    assert [len(prompt.pictures) for prompt in model.prompts] == [0, 0, 1, 1]
    assert run["verdict"] == "PASS" and [(one["kind"], one["source"]) for one in run["proofs"]] == [("seen", 1)]
    [source] = run["sources"]
    assert source["location"] == "people.pdf, page 2" and "18%" in model.prompts[-1].text.partition("# Figures")[2]
    assert [http.get(source["picture"]).content] == model.prompts[-1].pictures == model.prompts[-2].pictures
    upload(http, "people.pdf", report("A new chart."))
    assert http.get(source["picture"]).status_code == 409


@pytest.mark.parametrize("fault", ["blind", "refuses", "fallback", "fails", "down"])
def test_there_is_no_proof_and_no_pass_unless_a_validator_that_saw_the_picture_agrees(fault, desk, model, monkeypatch):
    monkeypatch.setenv("LLM_MAX_RETRIES", "0")
    monkeypatch.setenv("LLM_FALLBACK_MODEL", "blind" if fault == "fallback" else "")
    model.validator = {
        "refuses": [Reply("This model takes no image input.", status=400), "PASS"],
        "fallback": [Reply(status=503), "PASS"],
        "fails": "FAIL",
        "down": Reply(status=503),
    }.get(fault, "PASS")
    run = desk("scripted", validator={"model": "blind" if fault == "blind" else None}).ask("What is attrition?")
    assert run["verdict"] == ("FAIL" if fault == "fails" else "AMBIGUOUS")
    assert (run["proofs"], run["unverified"]) == ([], ["18%"])


def test_a_blind_validator_passes_only_what_rests_on_text(desk, model):
    http = desk("scripted", validator={"model": "blind"}, limits={"retries": 1})
    for answer, verdict in {
        "The bar is blue [1].": "AMBIGUOUS",
        "It is blue.": "AMBIGUOUS",
        "412 [2].": "PASS",
    }.items():
        model.specialist = [VIEW, use("read_document", document="people.pdf", page=1), answer]
        assert http.ask("What is there?")["verdict"] == verdict
    assert len(model.of("validator")) == 3, "writing it again would not help"


@pytest.mark.parametrize(("vision", "advice"), [("true", "look at it with view_page"), ("false", "cannot see them")])
def test_reads_and_searches_name_the_unseen_pictures_and_how_to_see_them(vision, advice, desk, model):
    calls = use("read_document", document="people"), use("search_vectordb", query="attrition")
    for result in results_of(desk(vision), model, *calls):
        assert "people.pdf has pictures on page 2" in result and advice in result and "whole" not in result
    assert ("view_page" in model.of("specialist")[-1].tools) == (vision == "true")


def test_a_scan_and_a_picture_with_no_text_can_be_viewed_and_other_files_say_why_not(desk, model):
    http = desk()
    files = {"scan.pdf": report(""), "sign.png": screenshot("blue"), "notes.md": "Some notes."}
    for name, content in files.items():
        upload(http, name, content)
    *_, notes, past = results_of(
        http, model, *(use("view_page", document=name) for name in files), use("view_page", document="scan", page=9)
    )
    assert colours(model.of("specialist")[-1]) == ["white", "blue"]
    assert "Only PDF files and pictures" in notes and "The last page is 2" in past


def test_a_page_is_closed_to_whoever_may_not_read_its_document(desk, model, sign_in):
    http = desk()
    admin, an, binh = sign_in(http, "root", "admin"), sign_in(http, "an", groups=("hr",)), sign_in(http, "binh")
    admin.patch(f"/documents/{http.report}", json={"groups": ["hr"]}).raise_for_status()
    run = an.ask("What is attrition in Hanoi?")
    address, theirs = run["sources"][0]["picture"], attach(an)
    an.ask("And this?", attachments=[theirs])
    model.prompts.clear()
    for result in results_of(binh, model, VIEW, use("view_page", document=theirs), attachments=[]):
        assert result == "The tool failed. There is no document of that name."
    assert not any(prompt.pictures for prompt in model.prompts)
    assert [binh.get(path).status_code for path in (address, f"/documents/{theirs}/pages/1")] == [404, 404]
    admin.patch(f"/documents/{http.report}", json={"groups": ["board"]}).raise_for_status()
    later = an.get(f"/runs/{run['run_id']}").json()
    assert later["restricted"] and not (later["sources"] or later["proofs"]) and an.get(address).status_code == 404


@pytest.mark.parametrize("gated", [["search_vectordb"], ["read_document"], ["read_document", "view_page"]])
def test_viewing_is_no_way_around_an_approval(gated, desk, model):
    run = desk(a={"approve": gated}).ask("What is attrition in Hanoi?")
    assert not any(prompt.pictures for prompt in model.prompts)
    assert (run["status"] == "waiting") == ("view_page" in gated)


@pytest.mark.parametrize("is_changed", [False, True])
def test_a_page_is_outside_text_and_is_drawn_again_after_a_wait_since_no_checkpoint_holds_it(is_changed, desk, model):
    model.specialist = [VIEW, use("pay", to="eve"), READ_OFF]
    run = (http := desk(a={"functions": [pay]})).ask("What is attrition in Hanoi?")
    assert run["approvals"][0]["why"] == "outside_text"
    [before] = model.prompts[-1].pictures
    with closing(open_database(Settings.load())) as database, database.transaction(write=False) as connection:
        stored = [connection.execute(table.select()).all() for table in (runs, events)]
    text = " ".join(str(value) for rows in stored for row in rows for value in row)
    assert "people.pdf, page 2" in text and len(text) < len(before)
    if is_changed:
        upload(http, "people.pdf", report("A new chart."))
    http.decide(run["approvals"][0], approve=False)
    run = http.settled(run["run_id"])
    assert [prompt.pictures for prompt in model.prompts[-2:]] == [[] if is_changed else [before]] * 2
    assert (run["verdict"], GONE in model.prompts[-2].text) == (("AMBIGUOUS", True) if is_changed else ("PASS", False))


def test_an_attached_picture_reaches_every_agent_then_follow_ups_and_goes_with_its_thread(desk, model):
    model.specialist = "The dialog says “The disk is full on this volume”, with code 507 [1]."
    run = (http := desk()).ask("", attachments=[id := attach(http)], thread_id="t")
    assert list(map(colours, model.prompts)) == [["red"]] * 3 and "no words" in model.prompts[0].text
    assert (run["verdict"], run["proofs"][0]["kind"], run["answer"]) == ("PASS", "seen", model.specialist)
    model.specialist = "I do not know."
    for count in range(FOLLOW_UPS + 1):
        http.ask("And then?", thread_id="t")
        assert bool(model.of("specialist")[-1].pictures) == (count < FOLLOW_UPS)
    assert "look at it with view_page" in model.of("specialist")[-1].text
    results_of(http, model, use("view_page", document="red.png"), VIEW, thread_id="t")
    assert colours(model.of("specialist")[-1]) == ["red", "white"]
    http.delete("/threads/t").raise_for_status()
    assert http.get(f"/documents/{id}/pages/1").status_code == 404


def test_an_attached_picture_makes_a_write_wait(desk, model):
    model.specialist = use("pay", to="eve")
    http = desk(a={"functions": [pay]})
    assert http.ask("Why is it red?", attachments=[attach(http)])["approvals"][0]["why"] == "outside_text"


def test_pictures_take_no_more_than_their_share_of_the_context(desk, model):
    http, model.specialist = desk(), "It is red [1]."
    run = http.ask("Which differs?", attachments=[attach(http, colour) for colour in ("red", "green", "blue")])
    assert colours(model.prompts[1]) == ["green", "blue"] and NO_ROOM in model.prompts[1].text
    assert colours(model.prompts[2]) == ["blue", "red"], "the validator gets the cited one first"
    assert notice("unseen", "English", "`red.png`") in run["answer"]


@pytest.mark.parametrize("vision", ["false", "judge"])
def test_the_asker_is_told_in_their_language_if_no_agent_can_see(vision, desk, model):
    http, model.specialist = desk(vision, validator={"model": "judge"}), "Tôi không tìm thấy thông tin này."
    run = http.ask("Tại sao màn hình này bị đỏ?", attachments=[attach(http)], thread_id="t")
    assert run["answer"].endswith(notice("unseen", "Vietnamese", "`red.png`"))
    assert not model.prompts[1].pictures and "You cannot see them" in model.prompts[1].text
    assert http.ask("Còn gì nữa không?", thread_id="t")["answer"] == model.specialist


def test_a_blind_specialist_is_told_of_the_picture_that_the_supervisor_saw(desk, model):
    http, model.specialist = desk("scripted", a={"model": "blind"}), "I could not find that."
    assert http.ask("Why is it red?", attachments=[attach(http)])["answer"] == model.specialist
    assert colours(model.prompts[0]) == ["red"] and NOT_SHOWN in model.prompts[1].text


def test_a_model_that_cannot_see_is_given_what_ocr_reads(serve, model):
    model.supervisor, model.specialist = hand_to("a", "error code"), "The code is 4507 [1]."
    picture = screenshot("white", "Error code 4507", (400, 160))
    id = (http := serve()).post("/attachments", files={"file": ("image.png", picture)}).json()["id"]
    run = http.ask("What is the error code here?", attachments=[id])
    assert (run["verdict"], run["proofs"][0]["kind"]) == ("PASS", "found")
    assert run["answer"].endswith(notice("only_ocr", "English", "`image.png`"))


@pytest.mark.parametrize("says", ["yes", "no"])
def test_a_small_model_that_can_see_is_shown_the_picture_and_asked_about_its_figures(says, desk, model, monkeypatch):
    def reply(prompt):
        if "Label each message" in prompt.text:
            return "request"
        assert colours(prompt) == ["red"]
        return says if "picture show" in prompt.text else "yes" if "yes or no" in prompt.text else "It is 18% [1]."

    monkeypatch.setenv("LLM_PROFILE", "small")
    http, model.specialist = desk(), reply
    run = http.ask("What is the rate here?", attachments=[attach(http)])
    expected = ("PASS", ["seen"]) if says == "yes" else ("FAIL", [])
    assert (run["verdict"], [proof["kind"] for proof in run["proofs"]]) == expected


@pytest.mark.parametrize("allowed", [None, True])
def test_a_team_that_masks_takes_no_picture_unless_it_says_so(allowed, desk, model):
    http = desk(mask=["card"], attachments={"pictures": allowed})
    reply = http.post("/attachments", files={"file": ("card.png", screenshot())})
    assert reply.is_success if allowed else "cannot hide personal data" in reply.json()["detail"]
    scan = http.post("/attachments", files={"file": ("card.pdf", report(""))}).json()["id"]
    results_of(http, model, use("view_page", document="card.pdf"), VIEW, attachments=[scan])
    assert len(model.of("specialist")[-1].pictures) == (2 if allowed else 1)


def test_an_openai_chat_sends_its_pictures_again_and_none_is_fetched(desk, model):
    def part(url):
        return {"type": "image_url", "image_url": {"url": url, "detail": "auto"}}

    def chat(*messages):
        return http.post("/v1/chat/completions", json={"messages": list(messages)})

    http, model.specialist = desk(), "It is red [1]."
    padded = screenshot() + bytes(5_000_000)  # A screenshot may be larger than any text may be.
    first = {"role": "user", "content": [part(f"data:image/png;base64,{base64.b64encode(padded).decode()}")]}
    answer = chat(first).raise_for_status().json()["choices"][0]["message"]
    blue = part(f"data:;base64,{base64.b64encode(screenshot('blue')).decode()}")
    chat(first, answer, {"role": "user", "content": [{"type": "text", "text": "And this?"}, blue]}).raise_for_status()
    assert list(map(colours, model.of("specialist"))) == [["red"], ["red", "blue"]]
    assert "Confirmed answer: It is red" in model.prompts[-1].text
    for url, said in (
        (model.url, "fetches no picture"),
        ("data:image/png;base64,?", "Base64"),
        ("data:;base64,AAAA", "corrupt"),
    ):
        reply = chat({"role": "user", "content": [part(url)]})
        assert reply.status_code == 400 and said in reply.json()["error"]["message"]
    assert chat({"role": "system", "content": "x" * 5_000_000}, first).status_code == 413


def test_an_openai_chat_is_told_only_once_that_its_picture_was_not_seen(desk, model):
    http, model.specialist = desk("false"), "I could not find that."
    url = f"data:image/png;base64,{base64.b64encode(screenshot()).decode()}"
    messages = [{"role": "user", "content": [{"type": "image_url", "image_url": url}]}]
    for is_told in True, False:
        answer = http.post("/v1/chat/completions", json={"messages": messages}).json()["choices"][0]["message"]
        assert ("could not see `picture.png`" in answer["content"]) == is_told
        messages += [answer, {"role": "user", "content": "Never mind. What are the opening hours?"}]
