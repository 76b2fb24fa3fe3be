"""Notes and schedules on Slack and Teams, where other people may read the room."""

import pytest

from deskhand.store.tables.people import schedules
from deskhand.store.tables.runs import runs
from tests.channels.test_chat_platforms import runs_of
from tests.loopback import eventually
from tests.runs.test_memory import HANOI, calling
from tests.runs.test_schedules import BOARD, YEARLY, change, frequent_looks, make_due, next_prompt  # noqa: F401
from tests.scripted import use

pytestmark = [pytest.mark.usefixtures("hurried"), pytest.mark.slow]


def reply_to(chat, model, *calls, user="an", **where):
    """Have the supervisor make these calls, and return its last prompt."""
    model.supervisor = calling(*calls, then=(answer := f"Reply {'x' * len(model.prompts)}!"))
    chat.say(user, "Please.", **where)
    if any(tool == "schedule" for call in calls for tool, _ in call.calls):
        chat.press(user, "approve")
    chat.shows(answer)
    return model.of("supervisor")[-1]


def stopped_because(database):
    make_due()
    return eventually(lambda: database.run(lambda c: c.execute(schedules.select()).one().stopped_because, write=False))


def test_notes_are_neither_kept_nor_told_in_a_shared_room(slack, serve, model):
    slack.http = serve(memory=True, channels=slack.options())
    reply_to(slack, model, use("remember", fact=HANOI))
    in_room = reply_to(slack, model, use("remember", fact="I like tea"), room="C1")
    assert HANOI not in in_room.text and "direct message" in in_room.results[0]
    alone = reply_to(slack, model).text
    assert HANOI in alone and "I like tea" not in alone


def test_an_answer_arrives_in_the_room_with_the_member_s_groups_of_the_day(database, chat, serve, model, monkeypatch):
    monkeypatch.setattr("deskhand.channels.slack.app.GROUP_SECONDS", 0)
    chat.http = serve(specialists=BOARD, channels=chat.options(groups={chat.group("directors", "an"): ["board"]}))
    reply_to(chat, model, use("schedule", **YEARLY))
    change(lambda connection: connection.execute(runs.delete()))  # As retention does, with the deliveries.
    model.supervisor = ["Sales are up.", "Sales are down."]
    assert "handoff_to_board" in next_prompt(model).tools
    chat.shows("Sales are up.", "dm-an")
    chat.group("directors")
    assert "handoff_to_board" not in next_prompt(model).tools
    chat.shows("Sales are down.", "dm-an")
    chat.remove("an")
    assert "Its owner" in stopped_because(database) and len(runs_of(chat.http)) == 2


def test_a_shared_room_gets_no_groups_and_is_told_only_of_its_own_schedules(chat, serve, model):
    chat.http = serve(specialists=BOARD, channels=chat.options(groups={chat.group("directors", "an"): ["board"]}))
    room = {"room": "C1", "thread": "1.0"}
    reply_to(chat, model, use("schedule", **YEARLY), **room)
    model.supervisor = "Sales are up."
    assert "handoff_to_board" not in next_prompt(model).tools
    chat.shows("Sales are up.", "C1")
    assert [post.thread for post in chat.posts.values() if "Sales are up" in post.text] == ["1.0"]

    reply_to(chat, model, use("schedule", **YEARLY | {"question": "My salary?"}))
    places = room, {}, room | {"user": "binh"}
    in_room, alone, to_other = (reply_to(chat, model, use("list_schedules"), **where).results[0] for where in places)
    assert "The figures" in in_room and "salary" not in in_room
    assert "The figures" in alone and "salary" in alone and "no schedules" in to_other


def test_a_channel_that_other_companies_have_joined_gets_no_more(database, slack, serve, model):
    slack.http = serve(channels=slack.options())
    slack.scopes = slack.SCOPES.replace("channels:read", "")
    assert "missing_scope" in reply_to(slack, model, use("schedule", **YEARLY), room="C1").results[0]
    slack.scopes = slack.SCOPES
    reply_to(slack, model, use("schedule", **YEARLY), room="C1")
    slack.shared_outside.add("C1")
    assert "other companies" in stopped_because(database)


def test_a_firing_is_put_off_while_the_member_s_groups_cannot_be_looked_up(database, slack, serve, model, monkeypatch):
    monkeypatch.setattr("deskhand.channels.slack.app.GROUP_SECONDS", 0)
    monkeypatch.setattr("deskhand.runs.schedules.firing.RETRY_SECONDS", 0.1)
    slack.http = serve(specialists=BOARD, channels=slack.options(groups={slack.group("directors", "an"): ["board"]}))
    reply_to(slack, model, use("schedule", **YEARLY))
    slack.failures += [500, 500]
    assert "handoff_to_board" in next_prompt(model).tools and not slack.failures
