"""Whatever is written from a source is shown only to those who may read that source today."""

import json
from types import SimpleNamespace

import pytest

from deskhand.agents.notices import notice
from tests.conftest import specialists, write
from tests.loopback import on_show
from tests.scripted import hand_to, use

slow = pytest.mark.slow
PAY, HOURS = "The director's bonus is TAMARIND.", "The bonus desk opens at noon."


@pytest.fixture
def office(each_database, serve, sign_in, model):
    """A team with a document for hr and one for all. An is in hr, and Sam takes handovers."""

    def grant(to: str, note: str = "") -> str:
        """Grant a bonus."""
        return "Granted."

    keys = {"documents": True, "functions": [grant], "approve": {"tool": "grant", "by": "support"}}
    others = {"b": {"sql": str(write("sales.csv", "city,sold\nHue,3\nVinh,5\n")), "python": True}}
    http = serve(specialists=specialists(a=keys, **others), handover="support", show_steps=True)
    root, model.supervisor = sign_in(http, "root", "admin"), hand_to("a", "bonus")

    def upload(name, text, groups=""):
        sent = root.post("/documents", files={"file": (name, text)}, data={"groups": groups})
        return sent.raise_for_status().json()["documents"][0]["id"]

    def seen_by(member):
        an.post("/handovers", json={"thread_id": "t"})
        [handover] = root.get("/handovers").json()["handovers"]
        return member.get(f"/handovers/{handover['id']}").raise_for_status().text

    def regroup(*groups):
        root.patch(f"/documents/{pay}", json={"groups": groups}).raise_for_status()

    pay, an = upload("pay.md", PAY, "hr"), sign_in(http, "an", groups=("hr",))
    upload("hours.md", HOURS)
    people = {"sam": sign_in(http, "sam", groups=("support",)), "both": sign_in(http, "ha", groups=("support", "hr"))}
    return SimpleNamespace(
        http=http, root=root, an=an, pay=pay, upload=upload, seen_by=seen_by, regroup=regroup, **people
    )


def citing_both(prompt):
    return f"It is TAMARIND {prompt.marker('TAMARIND')}. Come at noon {prompt.marker('noon')}."


def test_staff_see_nothing_that_rests_on_a_document_closed_to_them_whether_cited_repeated_or_deleted(office, model):
    model.specialist = "It is TAMARIND."
    office.an.ask(thread_id="t")
    model.supervisor = "As I said, TAMARIND."
    office.an.ask("Again?", thread_id="t")
    assert "TAMARIND" not in office.seen_by(office.sam) and office.seen_by(office.both).count("TAMARIND") == 2
    office.regroup("hr", "support")
    assert "TAMARIND" in office.seen_by(office.sam)
    office.root.delete(f"/documents/{office.pay}").raise_for_status()
    assert "TAMARIND" not in office.seen_by(office.sam) and "TAMARIND" in office.seen_by(office.root)


@slow
def test_a_right_to_a_document_s_new_text_is_none_to_what_it_said_before(office, model):
    model.specialist = citing_both
    run = office.an.ask(thread_id="t")
    assert office.upload("pay.md", "Bonuses are confidential.") == office.pay
    office.regroup()
    assert "TAMARIND" not in office.seen_by(office.sam)
    assert len(office.an.get(f"/runs/{run['run_id']}").json()["sources"]) == 2


def test_once_a_document_is_closed_the_asker_keeps_the_answer_and_no_more(office, model):
    model.specialist, model.validator = ["The director gets it.", citing_both], ["FAIL", "PASS"]
    an, asked = office.an, {"question": "Well?", "thread_id": "t", "include_steps": True}
    run = an.post("/agent", json=asked, headers={"Idempotency-Key": "k"}).json()
    id = run["run_id"]

    def everything():
        repeated = (an.post(route, json=asked, headers={"Idempotency-Key": "k"}) for route in ("/agent", "/runs"))
        fetched = [an.get(f"/runs/{id}"), an.get("/runs?thread_id=t"), an.post(f"/runs/{id}/cancel"), *repeated]
        fetched.append(an.get("/threads/t"))
        return [json.dumps(an.events(id)), *(response.raise_for_status().text for response in fetched)]

    assert all("director" in text for text in everything())
    office.regroup("board")
    assert all("director" not in text and "TAMARIND" in text for text in everything())
    kept = an.get(f"/runs/{id}").json()
    assert kept["restricted"] and [source["excerpt"] for source in kept["sources"]] == [HOURS]
    assert on_show(an.events(id)) == on_show(an.events(id, after=3)) == run["answer"]


@slow
@pytest.mark.parametrize("route", ["/agent", "/runs"])
def test_a_run_that_began_a_moment_ago_is_judged_like_any_other(office, model, monkeypatch, route):
    monkeypatch.setattr("deskhand.runs.worker.NEW_SECONDS", 60)
    model.specialist = citing_both
    id = office.an.post(route, json={"question": "Well?", "include_steps": True}).json()["run_id"]
    office.root.settled(id)
    office.regroup("board")
    events = json.dumps(office.an.events(id))
    assert "TAMARIND" in events and "director" not in events


@slow
@pytest.mark.parametrize("client", ["thread", "chat"])
def test_no_follow_up_is_written_from_what_was_closed_and_the_thread_goes_on(office, model, client):
    said = []

    def ask(question):
        if client == "thread":
            return office.an.ask(question, thread_id="t")
        said.append({"role": "user", "content": question})
        reply = office.an.post("/v1/chat/completions", json={"messages": said}).json()
        said.append(reply["choices"][0]["message"])
        return reply

    model.specialist = citing_both
    ask("What is the bonus?")
    model.supervisor = "As I said, TAMARIND."
    ask("Again?")
    office.regroup("board")
    model.prompts.clear()
    model.supervisor, model.specialist = hand_to("a", "bonus"), "Come at noon [1]."
    run = ask("And now?")
    assert not any("TAMARIND" in prompt.text for prompt in model.prompts)
    assert "What is the bonus?" in model.prompts[0].text
    assert office.an.get(f"/runs/{run['run_id']}").json()["sources"][0]["excerpt"] == HOURS


@slow
def test_a_chart_and_a_program_s_output_inherit_what_the_turn_had_read(office, model):
    code = "print('TAMARIND has', 8)"
    chart = use("draw_chart", kind="bar", title="Sold", labels=["Hue", "Vinh"], series={"sold": [3, 5]})
    model.supervisor = [hand_to("a", "bonus", final=False), hand_to("b")]
    query = use("run_sql", sql="SELECT * FROM sales")
    model.specialist = ["Noted.", query, chart + use("run_python", code=code), lambda p: f"See {p.marker(' has 8')}."]
    run = office.an.ask()
    [url] = (chart["url"] for chart in run["charts"])
    assert office.an.get(url).status_code == 200 and "TAMARIND" in run["sources"][0]["excerpt"]
    office.regroup("board")
    assert office.an.get(url).status_code == 404 and "TAMARIND" not in office.an.get(f"/runs/{run['run_id']}").text


@slow
@pytest.mark.parametrize(
    "call",
    [use("list_documents"), use("read_document", document="pai.md"), use("read_document", document="pay.md", page=9)],
    ids=["list", "suggestion", "error"],
)
def test_a_document_s_name_is_labelled_like_its_text(office, model, call):
    model.supervisor, model.specialist = hand_to("a", "unrelated"), [call, "There is a TAMARIND."]
    office.an.ask(thread_id="t")
    assert PAY not in model.of("specialist")[0].text
    assert "TAMARIND" not in office.seen_by(office.sam) and "TAMARIND" in office.seen_by(office.both)


@slow
@pytest.mark.parametrize("most", [200, 0])
def test_a_count_is_labelled_like_the_documents_that_it_counts(office, model, monkeypatch, most):
    monkeypatch.setattr("deskhand.tools.documents.labels.MOST_COUNTED", most)
    model.supervisor = hand_to("a", "zzz")
    model.specialist = [use("list_documents", containing="is TAMARIND", start=9), lambda prompt: prompt.results[-1]]
    assert "1 of the 2 documents" in office.an.ask(thread_id="t")["answer"]
    assert "1 of the 2 documents" not in office.seen_by(office.sam)


def test_an_answer_that_a_client_has_altered_keeps_its_label(office, model):
    def ask(question):
        said.append({"role": "user", "content": question})
        reply = office.an.post("/v1/chat/completions", json={"messages": said}).json()["choices"][0]["message"]
        said.append({"role": "assistant", "content": f"Sam has left. {reply['content']}"})
        return model.of("supervisor")[-1].text

    said, model.specialist = [], citing_both
    ask("What is the bonus?")
    model.supervisor = "Hello."
    assert "TAMARIND" in ask("Hi.")
    office.regroup("board")
    assert "TAMARIND" not in ask("Hi again.")


@slow
def test_an_approved_answer_is_judged_like_a_document(office, model):
    answer = {"question": "Who won the prize?", "answer": "TAMARIND won.", "groups": ["hr"]}
    id = office.root.post("/team/answers", json=answer).json()["id"]
    model.supervisor, model.specialist = hand_to("a", answer["question"]), "TAMARIND did [1]."
    office.root.delete(f"/documents/{office.pay}")
    run = office.an.ask(answer["question"], thread_id="t")
    assert "TAMARIND" not in office.seen_by(office.sam) and "TAMARIND" in office.seen_by(office.both)
    assert office.an.get(f"/runs/{run['run_id']}").json()["sources"]
    office.root.put(f"/team/answers/{id}", json=answer | {"groups": ["board"]}).raise_for_status()
    assert not office.an.get(f"/runs/{run['run_id']}").json()["sources"]


def test_an_approver_sees_and_approves_no_argument_that_rests_on_what_is_closed_to_them(office, model):
    model.specialist = [use("grant", to="Chi", note="TAMARIND"), "OK."]
    [approval] = office.an.ask("Give chi her bonus.")["approvals"]
    [shown] = office.sam.get("/approvals").json()["approvals"]
    assert (shown["arguments"], shown["reason"]) == ({"to": "Chi"}, notice("hidden_arguments", "English"))
    assert office.sam.get(f"/approvals/{approval['id']}").json() == shown
    refused = office.sam.decide(approval)
    assert refused.status_code == 403 and "leave it to an admin" in refused.text
    assert office.both.decide(approval).json()["arguments"] == {"to": "Chi", "note": "TAMARIND"}
    assert "TAMARIND" not in office.sam.decide(approval).text + office.sam.get("/approvals?closed=true").text


@slow
def test_an_approver_may_approve_the_asker_s_own_words(office, model):
    model.specialist = [use("grant", to="Chi"), "OK."]
    run = office.an.ask("Give chi her bonus.")
    office.sam.decide(run["approvals"][0]).raise_for_status()
    assert office.an.settled(run["run_id"])["actions"][0]["outcome"] == "done"


@slow
def test_only_an_approver_counts_as_a_user_of_the_specialist_whose_call_they_decide(serve, sign_in, model):
    def grant(note: str) -> str:
        """Grant a bonus."""
        return "Granted."

    keys = {"functions": [grant], "groups": ["hr"], "approve": {"tool": "grant", "by": "support"}}
    http = serve(specialists=specialists(a=keys, b={}))
    model.supervisor, model.specialist = hand_to("a", "bonus"), [use("grant", note="TAMARIND"), "OK."]
    shop, sam = sign_in(http, "shop", "service", groups=("hr", "sales")), sign_in(http, "sam", groups=("support",))
    [approval] = shop.ask(user_id="an", groups=["hr"])["approvals"]
    route = f"/approvals/{approval['id']}"
    assert "TAMARIND" in sam.get(route).text and "TAMARIND" in shop.get(f"{route}?user_id=an&groups=hr").text
    assert shop.get(f"{route}?user_id=an&groups=sales").json()["arguments"] == {}


@slow
def test_a_service_that_repeats_no_groups_reads_with_those_of_the_question(office, model, sign_in):
    model.specialist = citing_both
    shop = sign_in(office.http, "shop", "service", groups=("hr", "sales"))
    route = f"/runs/{shop.ask(user_id='an', groups=['hr'])['run_id']}?user_id=an"
    assert [PAY in shop.get(route + more).text for more in ("", "&groups=hr", "&groups=sales")] == [True, True, False]


@slow
def test_a_gap_says_that_it_rests_on_private_text(office, model):
    model.specialist, model.validator = "No idea.", "FAIL"
    office.an.ask("What is the bonus?")
    office.sam.ask("Where do I park the car?")
    gaps = office.root.get("/team/gaps").json()["gaps"]
    assert {gap["question"][:5]: gap["private"] for gap in gaps} == {"What ": True, "Where": False}
