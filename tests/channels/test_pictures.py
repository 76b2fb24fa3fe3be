"""Screenshots on Slack, on Teams and in the widget."""

import pytest

from tests.channels.test_widget import SHOP, admit
from tests.loopback import Client
from tests.pictures import colours, screenshot, without_ocr
from tests.scripted import hand_to

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("hurried")]


@pytest.fixture(autouse=True)
def _seeing(model, monkeypatch):
    without_ocr(monkeypatch)
    monkeypatch.setenv("LLM_VISION", "true")
    model.supervisor, model.specialist = hand_to("a", "Qqq"), "The code is 507 [1]."


@pytest.mark.parametrize(("text", "room"), [("What is the code?", "general"), ("", None)])
def test_a_screenshot_is_answered_with_or_without_words(text, room, chat, serve, model):
    chat.http = serve(channels=chat.options())
    chat.say("an", text, room=room, **chat.with_pictures(screenshot()))
    assert "Only pictures" not in chat.shows("Read off a picture: 507")
    assert list(map(colours, model.prompts)) == [["red"]] * 3


def test_a_picture_that_is_uploaded_in_a_personal_chat_is_fetched_without_the_token(teams, serve, model):
    teams.http, teams.files["signed"] = serve(channels=teams.options()), screenshot("blue")
    kind, content = "application/vnd.microsoft.teams.file.download.info", {"downloadUrl": f"{teams.url}/drive/signed"}
    teams.say("an", "What is it?", attachments=[{"contentType": kind, "name": "shot.png", "content": content}])
    teams.shows("shot.png, page 1")
    assert colours(model.prompts[0]) == ["blue"] and teams.downloads == [None]


def test_the_writer_is_told_of_a_picture_that_cannot_be_read_and_no_other_server_is_asked(chat, serve, model):
    chat.http = serve(channels=chat.options())
    chat.say("an", "这个错误代码是什么意思？", **chat.with_pictures(b"not a picture", screenshot()))
    assert "507" in chat.shows("无法读取这些图片")
    with type(chat)() as other:
        chat.say("binh", "", **other.with_pictures(screenshot()))
        chat.shows("These pictures could not be read")
        assert not other.downloads


def test_a_team_that_masks_fetches_no_picture(chat, serve, model):
    chat.http, model.supervisor = serve(channels=chat.options(), mask=["card"]), "Hello."
    chat.say("an", "Hi, here is my card.", **chat.with_pictures(screenshot()))
    chat.shows("This team takes no pictures.")
    assert not (chat.downloads or model.prompts[0].pictures)


@pytest.mark.parametrize("limit", ["thread", "person"])
def test_old_pictures_make_room_since_nobody_can_delete_them_here(limit, slack, serve, model, monkeypatch):
    monkeypatch.setattr("deskhand.knowledge.ingest.attachments.MOST_IN_A_THREAD", 2 if limit == "thread" else 20)
    slack.http = serve(channels=slack.options(), attachments={"files": 2 if limit == "person" else 100})
    for colour in "red", "green", "blue":
        model.specialist = f"It is {colour} [1]."
        slack.say("an", "And this?", **slack.with_pictures(screenshot(colour)))
        slack.shows(model.specialist)
    assert colours(model.of("specialist")[-1]) == ["green", "blue"]


def test_a_visitor_s_screenshot_is_answered_from_though_they_can_open_no_page(serve, model):
    http = serve(channels={"widget": {"origins": [SHOP], "specialists": ["a"]}})
    with Client(http.base_url, admit(http).json()["token"]) as guest:
        id = guest.post("/attachments", files={"file": ("image.png", screenshot())}).json()["id"]
        run = guest.ask("What is the code?", attachments=[id])
        assert (run["verdict"], run["proofs"][0]["kind"]) == ("PASS", "seen")
        assert guest.get(run["sources"][0]["picture"]).status_code == 403
