"""What each release stored opens whole, and what was under way goes on."""

import json
from collections import Counter
from itertools import count

import pytest
import yaml

from deskhand.channels.slack.app import Slack
from deskhand.channels.teams.app import Teams
from tests.channels.platforms import Shown
from tests.loopback import deskhand, eventually, on_show
from tests.runs import teller
from tests.store import bank, desk
from tests.store.snapshot import FOLDER, acting_as, reply_to

pytestmark = pytest.mark.slow

FORMATS = sorted({"format-1", "format-2", *(folder.name for folder in FOLDER.glob("format-*"))})
EACH_KIND = pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
CONTENT = {
    *("id", "run_id", "thread_id", "user_id", "document_id", "key", "name", "title", "location", "url", "groups"),
    *("role", "question", "answer", "content", "excerpt", "status", "verdict", "outcome", "kind", "created_at"),
    *("tool", "arguments", "decided_by", "decided_at", "note", "vote", "comment", "author", "approved_at", "count"),
    *("digest", "runs", "passed", "votes_up", "input_tokens", "output_tokens", "cost", "doc_count", "embedded_count"),
}
"""The fields of a reply that hold what was stored. How a reply is laid out, and its other fields, may change."""


@pytest.fixture
def upgraded(restore, serve):
    """Restore a snapshot, and give its facts and a client of a server that has opened it."""

    def start(name, outside=None):
        facts = restore(name, outside)
        return facts, serve(**with_upgrade_steps(yaml.safe_load(facts["files"]["team.yaml"])))

    return start


def with_upgrade_steps(team):
    """Do to the team file what the changelog asks for."""
    if widget := team.get("channels", {}).get("widget"):
        widget.setdefault("specialists", ["library"])
    return team


def content_of(value, field="content"):
    """Each piece of content in a reply, with the name of its field."""
    if isinstance(value, dict) and field != "arguments":
        return sum((content_of(item, name) for name, item in value.items()), Counter())
    if isinstance(value, list):
        return sum((content_of(item, field) for item in value), Counter())
    text = json.dumps(round(value, 9) if isinstance(value, float) else value, ensure_ascii=False, sort_keys=True)
    return Counter([(field, text)] if field in CONTENT and value else [])


def check_content(facts, http):
    """Whoever could read something still can, and whoever was refused still is."""
    assert any(content_of(then.get("body")) for then in facts["replies"])
    for then in facts["replies"]:
        now = reply_to(acting_as(http, facts["keys"][then["key"]]), then["path"])
        lost = content_of(then.get("body")) - content_of(now.get("body"))
        assert ("body" in now, dict(lost)) == ("body" in then, {}), f"GET {then['path']} as {then['key']}"


@EACH_KIND
@pytest.mark.parametrize("format", FORMATS)
def test_a_release_s_snapshot_opens_whole_and_its_runs_finish(format, kind, upgraded, model):
    bank.Script(model)
    facts, http = upgraded(f"{format}/{kind}")
    check_content(facts, http)
    check_keys(facts, http)
    check_search(facts, http, model)
    check_killed_runs(facts, http, model)
    check_waiting_runs(facts, http)

    [audit] = [call for call in facts["calls"] if call.startswith("audit")]
    # The audit was cut off, and so is made again with the same idempotency key. Nothing that had finished is.
    assert bank.calls() == [audit, "pay binh", "send refund to chi: Go on."]
    assert [prompt.messages[-1]["content"] for prompt in model.of("supervisor")] == ["Thanks!"]

    acting_as(http, facts["keys"]["an"]).ask("Thanks!", thread_id="rates")
    assert "5,5%" in model.of("supervisor")[-1].text, "an old thread goes on with its history"


def check_keys(facts, http):
    statuses = {name: acting_as(http, key).get("/documents").status_code for name, key in facts["keys"].items()}
    assert statuses == {"root": 200, "an": 403, "chi": 403, "mai": 403, "shop": 403, "former": 401}
    assert acting_as(http, "dh_unknown").get("/me").status_code == 401

    listed = deskhand("keys", "list", check=True).stdout.splitlines()
    for now, then in zip(listed, facts["key list"].splitlines(), strict=True):
        undated = [word for word in then.split() if not word.startswith("20")]  # Dates are shown in local time.
        assert set(undated) <= set(now.split())

    request = {"question": "房贷利率是多少？", "user_id": "李", "thread_id": "rates"}
    again = acting_as(http, facts["keys"]["shop"]).post("/runs", json=request, headers={"Idempotency-Key": "once"})
    assert again.json()["run_id"] == facts["runs"]["idempotent"]


def check_search(facts, http, model):
    def found(key, query, **parameters):
        reply = acting_as(http, facts["keys"][key]).post("/search/vector", json={"query": query}, params=parameters)
        return [metadata["source"].rpartition("/")[2] for metadata in reply.raise_for_status().json()["metadatas"][0]]

    for name, word in bank.TOPICS.items():
        assert found("an", word)[0] == name, "found by its vector"
    keywords = {"tiết kiệm.md": "lai suat", "房贷.md": "利率", "bonus.md": "yearly", "vault.md": "door"}
    for name, words in keywords.items():
        assert found("an", words)[0] == name, "found by its words"
    for name in ("bonus.md", "vault.md"):
        for query in (bank.TOPICS[name], keywords[name]):
            assert name in found("shop", query, groups="staff")
            assert name not in found("chi", query) + found("shop", query, groups="vip")
    assert set(model.embedded) == {*bank.TOPICS.values(), *keywords.values()}, "no passage is embedded again"


def check_killed_runs(facts, http, model):
    acting_as(http, facts["keys"]["chi"])
    answers = {
        "killed in its answer": f"{bank.PREAMBLE}The balance is 420 dong [1].",
        "killed after a failed draft": "The balance is 420 dong [1].",
        "killed in a tool": "The audit is clean [1].",
    }
    for name, answer in answers.items():
        events = http.events(facts["runs"][name])
        assert (on_show(events), events[-1]["answer"], events[-1]["verdict"]) == (answer, answer, "PASS"), name
    [rewrite] = [prompt for prompt in model.of("specialist") if "joint" in prompt.text]
    assert "999" in rewrite.text, "the author is still told what was wrong with its draft"

    cut_off = http.settled(facts["runs"]["killed in a gated tool"])
    assert (cut_off["status"], [action["outcome"] for action in cut_off["actions"]]) == ("completed", ["unknown"])

    assert http.settled(facts["runs"]["queued"])["status"] == "completed"
    said = [message["content"] for message in http.get("/threads/balance").json()["messages"]]
    assert said[2:] == ["What is my balance?", answers["killed in its answer"], "Thanks!", "You are welcome."]


def check_waiting_runs(facts, http):
    answers = {
        "waiting for approval": "The payment is made [2].",
        "waiting for input": "We will refund you 75 dong [1].",
    }
    for name, answer in answers.items():
        [approval] = acting_as(http, facts["keys"]["chi"]).settled(facts["runs"][name])["approvals"]
        assert acting_as(http, facts["keys"]["an"]).decide(approval).status_code == 404
        acting_as(http, facts["keys"]["chi"]).decide(approval, note="Go on.").raise_for_status()
        run = http.settled(facts["runs"][name])
        assert (run["answer"], run["verdict"]) == (answer, "PASS"), name
    assert [action["outcome"] for action in http.settled(facts["runs"]["waiting for approval"])["actions"]] == ["done"]


@EACH_KIND
@pytest.mark.parametrize("format", FORMATS)
def test_a_write_that_a_release_cut_off_is_not_made_again(format, kind, restore, serve, model):
    """Without its key, the audit cannot tell that it has seen the call before."""
    bank.Script(model)
    facts = restore(f"{format}/{kind}")
    team = yaml.safe_load(facts["files"]["team.yaml"])
    del team["specialists"]["teller"]["bind"]
    run = acting_as(serve(**team), facts["keys"]["chi"]).settled(facts["runs"]["killed in a tool"])
    assert ([(action["tool"], action["outcome"]) for action in run["actions"]], bank.calls()) == (
        [("audit", "unknown")],
        [],
    )


@pytest.mark.parametrize("format", FORMATS)
def test_a_run_that_a_release_began_in_the_small_profile_finishes(format, upgraded, model, monkeypatch):
    monkeypatch.setenv("LLM_PROFILE", "small")
    bank.Script(model, small=True)
    facts, http = upgraded(f"{format}/small-sqlite")
    run = acting_as(http, facts["keys"]["an"]).settled(facts["runs"]["killed"])
    assert (run["verdict"], run["specialists"]) == ("PASS", ["teller", "library"])
    assert "420 dong [1]" in run["answer"] and "opens at 8 [2]" in run["answer"]
    assert (facts["calls"], bank.calls()) == (["balance own"], [])
    assert not any("desk" in str(prompt.schema) for prompt in model.prompts), "the plan is not made again"


def test_what_version_0_1_stored_opens_whole_and_its_runs_finish(restore, serve, model):
    facts, team = restore("0.1"), teller.team()
    team["specialists"]["library"] = {"description": "Documents.", "documents": True}
    http, run_ids = serve(**team), facts["runs"]
    http.headers["Authorization"] = f"Bearer {facts['key']}"

    completed = http.events(run_ids["completed"])
    spent = http.get("/team/usage", params={"until": completed[-1]["created_at"][:10]}).json()["rows"][0]
    assert spent["passed"] >= 1 and spent["input_tokens"] >= completed[-1]["usage"]["input_tokens"] > 0
    assert on_show(completed) == completed[-1]["answer"] == "Lãi suất là 5,5% [1]."
    [source] = completed[-1]["sources"]
    assert "5,5%" in http.get(f"/documents/{source['document_id']}/file").text
    assert http.post("/search/vector", json={"query": "lai suat"}).json()["documents"] == [[source["excerpt"]]]

    assert on_show(http.events(run_ids["killed"])) == "Done."
    assert http.settled(run_ids["queued"])["answer"] == "Hello."
    said = [message["content"] for message in http.get("/threads/rates").json()["messages"]]
    assert said == ["Lãi suất?", "Lãi suất là 5,5% [1].", "Is all well?", "Done.", "And then?", "Hello."]

    http.decide(http.settled(run_ids["waiting"])["approvals"][0])
    assert http.settled(run_ids["waiting"])["actions"][0]["outcome"] == "done"
    assert (teller.ledger(), len(model.of("supervisor"))) == (["pay binh"], 1), "nothing that had finished is repeated"


@EACH_KIND
@pytest.mark.parametrize("format", FORMATS[1:])
def test_a_help_desk_opens_whole_and_its_conversations_go_on(format, kind, upgraded, model, monkeypatch):
    for platform in Slack, Teams:
        monkeypatch.setattr(platform, "pause", 0)
    bank.Script(model)
    with desk.outside() as outside:
        for name, posts in json.loads((FOLDER / format / f"desk-{kind}.json").read_bytes())["posts"].items():
            outside.chats[name].posts = {id: Shown(*post) for id, post in posts.items()}
            outside.chats[name].ids = count(100)
        facts, http = upgraded(f"{format}/desk-{kind}", outside)
        check_content(facts, http)
        check_sources(facts, http, outside.site, model)
        check_attachments_and_answers(facts, http)
        check_handovers(facts, http, model)
        for name, chat in outside.chats.items():
            check_chat(name, chat, http)


def check_sources(facts, http, site, model):
    def sources():
        return acting_as(http, facts["keys"]["root"]).get("/team/sources").json()["sources"]

    began = {source["key"]: source["finished_at"] for source in sources()}
    for key in began:
        http.post(f"/team/sources/{key}/sync").raise_for_status()
    eventually(lambda: all(one["finished_at"] != began[one["key"]] for one in sources()))
    assert [(source["documents"], source["report"]["problems"]) for source in sources()] == [(1, []), (1, []), (2, [])]
    assert model.embedded == [], "no passage is embedded again"
    assert site.sent == [], "what the site's pages were like is remembered"


def check_attachments_and_answers(facts, http):
    acting_as(http, facts["keys"]["an"])
    for question, source in ("What is the offer?", "ưu đãi.md"), ("What is in the budget?", "预算.csv"):
        assert http.ask(question, thread_id="offer")["sources"][0]["location"].startswith(source)
    assert "90 minutes" in http.ask("Is there parking?")["answer"]
    assert acting_as(http, facts["keys"]["chi"]).ask("Is there parking?")["answer"] == bank.NOT_FOUND

    http.headers["Authorization"] = f"Bearer {desk.admit(http, 'binh')}"
    assert "7.2%" in http.get("/threads/loan").json()["messages"][-1]["content"]


def check_handovers(facts, http, model):
    def said(person, thread):
        messages = acting_as(http, facts["keys"][person]).get(f"/threads/{thread}").json()["messages"]
        return [message["content"] for message in messages]

    asked, taken, waiting = len(model.prompts), facts["runs"]["taken handover"], facts["runs"]["waiting handover"]
    assert acting_as(http, facts["keys"]["chi"]).ask("Xong chưa?", thread_id="help")["handover"]["kind"] == "message"
    acting_as(http, facts["keys"]["lan"])
    http.post(f"{taken}/replies", json={"text": "Xong rồi."}).raise_for_status()
    http.post(f"{waiting}/take").raise_for_status()
    http.post(f"{waiting}/replies", json={"text": "您好。"}).raise_for_status()
    assert said("chi", "help")[-4:] == ["Thẻ của tôi bị khóa.", "Tôi đang kiểm tra.", "Xong chưa?", "Xong rồi."]
    assert (said("visitor", "web")[-1], len(model.prompts)) == ("您好。", asked)

    acting_as(http, facts["keys"]["lan"]).delete(taken).raise_for_status()
    assert acting_as(http, facts["keys"]["chi"]).ask("Thanks!", thread_id="help")["answer"] == "You are welcome."
    assert "Tôi đang kiểm tra." in model.of("supervisor")[-1].text


def check_chat(name, chat, http):
    """The answer that was owed is posted, an old button works, and a message that is delivered again is known."""
    chat.http, paid = http, bank.calls().count("pay binh")
    chat.shows("7.2%", f"dm-chi-{name}")
    chat.say("an", "When does the branch open?", id="1.0")
    chat.press("an", "approve")
    chat.shows("The payment is made")
    assert bank.calls().count("pay binh") == paid + 1
    assert sum("The branch opens at 9" in text for text in chat.texts()) == 1
    assert sum("Approval is needed" in text for text in chat.texts()) == 1, "the old post is changed in place"
