"""What holds alike on Slack and on Teams, through their own SDKs."""

import threading
from unittest.mock import AsyncMock

import pytest
import yaml

from deskhand import Document
from deskhand.core.errors import InputError
from deskhand.runs.runtime import Runtime
from tests.channels.platforms import inside
from tests.conftest import specialists, write
from tests.loopback import Replica, eventually
from tests.runs import teller
from tests.scripted import hand_to, until_set, use

pytestmark = [pytest.mark.usefixtures("hurried"), pytest.mark.slow]


def quote(phrase):
    return lambda prompt: f"{phrase} {prompt.marker(phrase)}" if phrase in prompt.text else "I could not find that."


def runs_of(http):
    return http.get("/team/runs").json()["runs"]


def test_a_cited_answer_a_vote_an_approval_and_a_person(each_database, chat, serve, model):
    write("docs/gate.md", "The gate is green.")
    desks = specialists(library={"documents": "docs"}) | teller.team()["specialists"]
    desks["teller"]["bind"] |= {"to": "user.id"}
    http = chat.http = serve(specialists=desks, channels=chat.options(), handover="support")

    seen = threading.Event()

    async def slowly(prompt):
        await until_set(seen)
        return hand_to("library", "gate")

    model.supervisor, model.specialist = slowly, ["The gate is 7 metres wide [1].", quote("The gate is green")]
    for _ in "ab":
        chat.say("an", "What colour is the gate?", id="1.0")
    chat.shows("Working on it…")
    seen.set()
    assert "✓ Checked against its sources" in chat.shows("[1] gate.md")
    assert chat.texts()[0].startswith("The gate is green [1]")
    assert not any("metres" in text for post in chat.posts.values() for text in post.history), "no draft is posted"
    assert "somebody else" in chat.press("binh", "up")
    assert "noted" in chat.press("an", "down")
    [run] = runs_of(http)
    assert (run["user_id"], run["user_name"], run["feedback"]["vote"]) == ("an", "An", "down")

    model.supervisor, model.specialist = hand_to("teller"), [use("pay"), "Paid an [1]."]
    chat.say("an", "Pay me.")
    assert 'to: "an"' in chat.shows("Approval is needed to run pay")
    assert "What colour is the gate?" in model.of("supervisor")[-1].text
    [approve], [decline] = chat.buttons("approve"), chat.buttons("decline")
    assert "somebody else" in chat.press_button("binh", approve)
    assert teller.ledger() == []
    assert ["noted" in chat.press_button("an", approve) for _ in "ab"] == [True, True]
    assert "changed" in chat.press_button("an", decline)
    chat.shows("Paid an [1].")
    assert "Approved · An" in chat.shows("Approval is needed")
    assert (teller.ledger(), chat.buttons("approve")) == (["pay an"], [])

    model.supervisor, model.specialist = hand_to("library"), "I could not find that."
    model.validator = lambda prompt: prompt.grade(outcome="not_found")
    chat.say("an", "Is there a gym?")
    for _ in "ab":
        chat.press("an", "ask_person")
    chat.shows("Nobody is there just now.")
    [handover] = http.get("/handovers").json()["handovers"]
    http.post(f"/handovers/{handover['id']}/take").raise_for_status()
    chat.shows("has joined")
    asked = len(model.prompts)
    chat.say("an", "Are you real?")
    eventually(lambda: http.get(f"/handovers/{handover['id']}").json()["runs"][-1]["question"] == "Are you real?")
    http.post(f"/handovers/{handover['id']}/replies", json={"text": "Yes. It is on floor *3*."}).raise_for_status()
    assert "(a person; not checked)" in chat.shows(r"floor \*3\*")
    chat.press("an", "leave_person")
    chat.shows("the assistant again")
    assert len(model.prompts) == asked
    assert sum("Nobody is there" in text for text in chat.texts()) == 1


def test_an_address_that_the_platform_vouches_for_counts_in_a_direct_message(chat, serve, model):
    def pages():
        yield Document("pay.md", "The bonus is generous.", readers=[["@lotus.example"]])

    chat.profiles = chat.GUESTS
    chat.http = serve(specialists=specialists(a={"documents": [{"source": pages}]}), channels=chat.options(guests=True))
    eventually(lambda: chat.http.get("/documents").json()["documents"])
    model.supervisor, model.specialist = hand_to("a", "bonus"), quote("The bonus is generous")
    chat.say("an", "The bonus?")
    chat.shows("generous", "dm-an")
    for user, room in ("unvouched", None), ("partner", None), ("an", "general"):
        chat.say(user, "The bonus?", room=room)
        chat.shows("could not find", room or f"dm-{user}")
    chat.hide_addresses()
    chat.say("binh", "The bonus?")
    chat.shows("could not find", "dm-binh")


def test_a_room_sees_nothing_restricted_and_shares_its_threads(chat, serve, model):
    write("pay/pay.md", "The bonus is generous.")
    desks = specialists(a={"documents": [{"path": "pay", "groups": ["hr"]}]})
    groups = {f"other-{n}": "others" for n in range(25)} | {chat.group("people", "an"): "hr"}
    chat.http = serve(specialists=desks, channels=chat.options(groups=groups))
    model.supervisor, model.specialist = hand_to("a", "bonus"), quote("The bonus is generous")

    chat.say("an", "The bonus?")
    chat.shows("generous", "dm-an")
    before = len(model.prompts)
    chat.say("binh", "The bonus?")
    chat.shows("could not find", "dm-binh")
    chat.say("an", "What is the bonus?", room="general", id="5.0")
    chat.shows("could not find", "general")
    model.supervisor = "You are welcome."
    chat.say("binh", "Thanks!", room="general", thread="5.0")
    chat.shows("welcome", "general")

    assert "What is the bonus?" in model.of("supervisor")[-1].text
    assert not any("generous" in prompt.text for prompt in model.prompts[before:])
    assert {post.thread for post in chat.posts.values() if post.room == "general"} == {"5.0"}


def test_a_group_s_approval_is_for_its_other_members(chat, serve, model):
    channels = chat.options(groups={chat.group("leads", "an", "chi"): ["managers"]})
    chat.http = serve(**teller.team({"tool": "pay", "by": "managers"}), channels=channels)
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="dung\u202e"), "Done."]
    chat.say("an", "Pay dung.", room="general")
    assert 'to: "dung\\u{202e}"' in chat.shows("Someone in the group managers must decide.")
    assert ["somebody else" in chat.press(user, "approve") for user in ("an", "binh", "chi")] == [True, True, False]
    eventually(teller.ledger)


def test_guests_and_rooms_with_other_companies_get_no_answer(chat, serve, model):
    chat.profiles = chat.GUESTS | {"colleague": chat.COLLEAGUE}
    chat.http = serve(channels=chat.options())
    for guest in chat.GUESTS:
        chat.say(guest, "What is the bonus?")
        chat.shows("only members of this organisation", f"dm-{guest}")
    chat.say("guest", "Tiền thưởng là bao nhiêu?", room="general")
    chat.shows("chỉ trả lời thành viên", "general")
    chat.say_before_outsiders("an", "What is the bonus?")
    chat.shows("other companies may be able to read this", "partners")
    chat.say("unknown", "What is the bonus?")
    chat.shows("Something went wrong", "dm-unknown")
    assert not model.prompts
    chat.say("colleague", "Hello")
    chat.shows("Hello.", "dm-colleague")


def test_guests_can_be_let_in_and_a_platform_kept_to_some_specialists(chat, serve, model):
    chat.profiles = chat.GUESTS
    chat.http = serve(specialists=specialists(a={}, b={}), channels=chat.options(guests=True, specialists="a"))
    chat.say("guest", "Hello")
    chat.shows("Hello.", "dm-guest")
    chat.say_before_outsiders("partner", "Hello")
    chat.shows("Hello.", "partners")
    chat.http.ask()
    assert [sum("handoff" in name for name in prompt.tools) for prompt in model.of("supervisor")] == [1, 1, 2]


def test_a_guest_cannot_decide_even_as_one_of_the_group(chat, serve, model):
    chat.profiles = chat.GUESTS
    channels = chat.options(groups={chat.group("leads", "guest"): "managers"})
    chat.http = serve(**teller.team({"tool": "pay", "by": "managers"}), channels=channels)
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="dung"), "Done."]
    chat.say("an", "Pay dung.", room="general")
    assert "only members" in chat.press("guest", "approve")
    assert runs_of(chat.http)[0]["status"] == "waiting"


@pytest.mark.parametrize("gated", ["pay", "audit"])
def test_a_tool_that_is_told_who_asks_runs_only_in_a_direct_message(chat, serve, model, gated):
    team = teller.team(gated)
    team["specialists"]["teller"]["bind"] |= {"to": "user.id"}
    chat.http = serve(**team, channels=chat.options())
    model.supervisor, model.specialist = hand_to("teller"), [use("look"), use("pay"), "That is all."]
    chat.say("an", "Pay me.", room="general")
    chat.shows("Ask me in a direct message.", "general")
    assert (teller.ledger(), chat.buttons("approve")) == (["look"], [])

    model.specialist = [use("pay"), "Paid an [1]."]
    chat.say("an", "Pay me.")
    if gated == "pay":
        chat.press("an", "approve")
    chat.shows("Paid an", "dm-an")
    before, model.supervisor = len(model.prompts), "You are welcome."
    chat.say("an", "What did you do for me?", room="general")
    chat.shows("welcome", "general")
    assert not any("Paid an" in prompt.text for prompt in model.prompts[before:])


def test_a_message_that_masking_lengthens_is_answered_whole(chat, serve, model):
    chat.http = serve(channels=chat.options(), mask=["email"])
    chat.say("an", "a@b.co " * 4500 + "Goodbye")
    chat.shows("Hello.")
    assert runs_of(chat.http)[0]["question"] == "[email] " * 4500 + "Goodbye"


@pytest.mark.parametrize("error", [InputError("Refused."), RuntimeError("A bug.")])
def test_a_message_that_cannot_become_a_run_gets_a_reply(chat, serve, model, monkeypatch, error):
    monkeypatch.setattr(Runtime, "start", AsyncMock(side_effect=error))
    chat.http = serve(channels=chat.options())
    chat.say("an", "Hello")
    assert chat.shows("Something went wrong on the server.")


def test_a_workflow_s_question_is_answered_in_a_box(chat, serve, model):
    write("flow.py", ASKING)
    chat.http = serve(specialists=specialists(a={"workflow": "flow.py:Asking"}), channels=chat.options())
    model.supervisor = lambda prompt: prompt.results[-1] if prompt.results else hand_to("a")
    chat.say("an", "Cho tôi một ly cà phê.")
    assert "a có một câu hỏi" in chat.shows("Which size?")
    assert "Hãy viết câu trả lời" in chat.press("an", "approve")
    chat.press("an", "approve", "large")
    chat.shows("One large coffee.")


ASKING = """
from workflows import Workflow, step
from workflows.events import HumanResponseEvent, InputRequiredEvent, StartEvent, StopEvent

class Asking(Workflow):
    @step
    async def ask(self, event: StartEvent) -> InputRequiredEvent:
        return InputRequiredEvent(prefix="Which size?")

    @step
    async def serve(self, event: HumanResponseEvent) -> StopEvent:
        return StopEvent(result=f"One {event.response} coffee.")
"""


def test_text_stays_text_and_a_long_answer_is_posted_whole_with_its_warning(chat, serve, model):
    write("docs/<!here> *a*.md", "The gate is green.")
    chat.http = serve(specialists=specialists(a={"documents": "docs"}), channels=chat.options(), limits={"retries": 0})
    loud = "<!channel> <@U1> <at>Everyone</at> @here ![x](https://elsewhere.example/x.png) 4711 [1]"
    model.supervisor, model.specialist = hand_to("a", "gate"), f"{loud}\n\n" + ("😀" * 500 + "\n\n") * 50 + "The end."
    chat.say("an", "The gate?", room="general")
    assert "Not found in the evidence: 4711" in chat.shows("⚠ Did not pass the check")
    answer = "".join(chat.texts())
    assert (answer.count("😀"), "The end.\n\nNote: this is a best effort." in answer) == (25_000, True)
    parts = [part for post in chat.posts.values() for part in inside(post.content)]
    sent = str([part.get("text") for part in parts if part.get("type") in (None, "message", "markdown", "mrkdwn")])
    assert not [mark for mark in ("<!channel>", "<@U1>", "<at>", "@here", "![", "elsewhere") if mark in sent]
    assert max(getattr(chat, "sizes", [0])) < 80_000


def test_a_reply_is_tried_again_and_in_order(chat, serve, model):
    chat.http = serve(channels=chat.options())
    model.supervisor = lambda prompt: f"Hello, {prompt.messages[-1]['content']}."
    chat.failures = [500, 429, 503]
    for name in "Lan", "Mai":
        chat.say("an", name)
    eventually(lambda: [text[:10] for text in chat.texts() if "Hello" in text] == ["Hello, Lan", "Hello, Mai"])
    assert not chat.failures


def test_what_gets_no_answer_is_told_why(chat, serve, model):
    channels = chat.options(groups={chat.group("people", "an"): "hr"})
    chat.http = serve(channels=channels, budget={"per_day": 0})
    chat.say("an", "", room="general")
    chat.shows("What would you like to know?")
    chat.say("an", "x " * 20_000)
    chat.shows("too long")
    chat.say("an", "", files=[{"id": "F1"}], attachments=[{"contentType": "application/pdf"}])
    chat.shows("Only pictures are read here.")
    chat.failures = [503] * 4
    chat.say("an", "Are my groups known?")
    chat.shows("Something went wrong on the server.")
    chat.say("an", "今天的利率是多少？")
    chat.shows("今天的预算已用完")
    chat.failures = [400]
    chat.say("an", "Hello", room="general")
    chat.shows("could not be posted")
    assert not model.prompts


def test_a_kill_between_the_answer_and_its_record_repeats_one_post_at_most(chat, model):
    write("team.yaml", yaml.safe_dump({"specialists": specialists(a={}), "channels": chat.options()}))
    model.supervisor = "Hello. " * 2000 + "Goodbye."
    chat.hold = "Goodbye.", (acknowledged := threading.Event())
    with Replica(DESKHAND_TAKEOVER_SECONDS="1") as replica:
        chat.http = replica.start().http
        chat.say("an", "Hello", id="1.0")
        chat.shows("Goodbye.")
        replica.kill()
        acknowledged.set()
        replica.start()
        chat.say("an", "Hello", id="1.0")
        chat.say("an", "")
        chat.shows("What would you like to know?")
        assert (len(runs_of(replica.http)), len(model.of("supervisor"))) == (1, 1)
    assert sum("Goodbye." in text for text in chat.texts()) == 2
    assert sum(text.startswith("Hello.") and "Goodbye." not in text for text in chat.texts()) == 1
