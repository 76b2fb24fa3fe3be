import asyncio
import json
from itertools import pairwise

import pytest
import yaml
from aiohttp import web

from deskhand import ConfigError
from deskhand.channels import opened
from deskhand.channels.slack.blocks import plain_text
from deskhand.config.team import TeamConfig
from deskhand.core.errors import ServiceError
from tests.conftest import specialists, write
from tests.loopback import deskhand, eventually


def test_only_a_fresh_signature_of_the_raw_body_is_taken(slack, serve, model):
    slack.http = serve(channels=slack.options())
    body = json.dumps({"type": "url_verification", "challenge": "Xin chào"}, indent=1, ensure_ascii=False)
    assert slack.deliver(body, age=290).json() == {"challenge": "Xin chào"}
    refused = [slack.deliver(body, secret="another"), slack.deliver(body, age=310), slack.http.post("/channels/slack")]
    assert [reply.status_code for reply in refused] == [401] * 3
    assert slack.deliver("{").status_code == 400
    assert slack.http.post("/channels/teams").status_code == 404


def test_which_messages_are_for_the_team(hurried, slack, serve, model):
    def overheard(user, text, **more):
        event = slack.event(user, "", room="general", type="message", channel_type="channel", **more)
        event["event"]["text"] = text
        slack.deliver(json.dumps(event)).raise_for_status()

    slack.http = serve(channels=slack.options())
    overheard("an", "<@UBOT> One", id="1.0")
    slack.say("an", "One", room="general", id="1.0")
    slack.shows("Hello.")
    overheard("an", "To the room")
    overheard("binh", "To An", thread="1.0")
    overheard("an", "<@UBINH> To Binh", thread="1.0")
    overheard("an", "Edited", thread="1.0", subtype="message_changed")
    slack.say("an", "An echo", bot_id="B1")
    overheard("an", "Two", thread="1.0")
    eventually(lambda: sum("Hello." in text for text in slack.texts()) == 2)
    assert [prompt.messages[-1]["content"] for prompt in model.of("supervisor")] == ["One", "Two"]


def test_an_event_is_acknowledged_with_slack_down_and_a_room_gets_a_post_a_second(slack, serve, model):
    slack.http = serve(channels=slack.options())
    slack.failures = [429]
    for _ in "ab":
        slack.say("an", "")
    assert not slack.posts
    eventually(lambda: len(slack.posts) == 2)
    assert all(later - earlier >= 1 for (_, earlier), (_, later) in pairwise(slack.times))


def test_a_post_that_was_deleted_is_made_again(hurried, slack, serve, model):
    def answer(prompt):
        eventually(lambda: slack.posts)
        slack.posts.clear()
        return "Hello."

    slack.http, model.supervisor = serve(channels=slack.options()), answer
    slack.say("an", "Hello")
    slack.shows("Hello.")


@pytest.mark.anyio
async def test_socket_mode_stores_then_acknowledges(hurried, slack, serve, model):
    sockets = asyncio.Queue()

    async def connect(request):
        await (socket := web.WebSocketResponse()).prepare(request)
        sockets.put_nowait((socket, replies := asyncio.Queue()))
        async for message in socket:
            replies.put_nowait(message.json())
        return socket

    async def deliver(id, kind, payload):
        await socket.send_json({"envelope_id": id, "type": kind, "payload": payload})
        assert await replies.get() == {"envelope_id": id}

    app = web.Application()
    app.router.add_get("/", connect)
    await (runner := web.AppRunner(app, shutdown_timeout=0.1)).setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    try:
        slack.socket_url = f"ws://127.0.0.1:{runner.addresses[0][1]}/"
        slack.http = serve(channels=slack.options(app_token="xapp-test", signing_secret=None))
        socket, replies = await sockets.get()
        await deliver("one", "events_api", slack.event("an", "Hello", id="1.0"))
        await socket.send_json({"type": "disconnect"})  # As Slack does every few hours.
        socket, replies = await sockets.get()
        await deliver("again", "events_api", slack.event("an", "Hello", id="1.0"))
        [button] = await asyncio.to_thread(eventually, lambda: slack.buttons("up"))
        await deliver("vote", "interactive", slack.interaction("an", button))
        assert [run["feedback"]["vote"] for run in slack.http.get("/team/runs").json()["runs"]] == ["up"]
        assert slack.deliver("{}").status_code == 401
    finally:
        await runner.cleanup()


@pytest.mark.parametrize(
    ("sent", "read"),
    [
        ("<@UBOT> Is 1 &lt; 2 &amp;&amp; &amp;lt; here?", "Is 1 < 2 && &lt; here?"),
        ("Hello <@UBOT>, ask <@U2> in <#C1|sales>", "Hello , ask @U2 in #sales"),
        (
            "<https://a.example/x?a=1&amp;b=2> or <http://b.example|b.example>",
            "https://a.example/x?a=1&b=2 or b.example",
        ),
        (
            "<https://a.example|the rules>, <mailto:an@a.example|an@a.example>",
            "the rules (https://a.example), an@a.example",
        ),
    ],
)
def test_slack_s_markup_is_read_as_its_writer_saw_it(sent, read):
    assert plain_text(sent, "UBOT").strip() == read


@pytest.mark.anyio
async def test_the_check_names_what_is_wrong(slack):
    async def check(**more):
        async with opened(TeamConfig(specialists=specialists(a={}), channels=slack.options(**more)), "slack") as app:
            return [finding async for finding in app.check()]

    assert await check(app_token="xapp-test", groups={slack.group("people"): "hr"}) == [
        "deskhand in Lotus",
        "events come by Socket Mode",
    ]
    with pytest.raises(ServiceError, match="open: invalid_auth"):
        await check(app_token="xapp-wrong")
    with pytest.raises(ConfigError, match="no user group peple"):
        await check(groups={"peple": "hr"})
    slack.hide_addresses()
    assert "lacks the scope users:read.email, so people have no e-mail address" in (await check())[1]
    slack.scopes = slack.SCOPES.replace("im:history", "")
    with pytest.raises(ConfigError, match="lacks the scopes im:history"):
        await check()


@pytest.mark.slow
def test_doctor_and_manifest(slack, teams, model):
    channels = slack.options() | teams.options(client_secret="a-wrong-secret") | {"widget": {"specialists": "a"}}
    write("team.yaml", yaml.safe_dump({"specialists": specialists(a={}), "channels": channels}))
    said = " ".join(deskhand("doctor").stdout.split())
    assert "✓ slack deskhand in Lotus" in said
    assert "✗ teams Signing in failed." in said
    assert "! widget `origins` is empty" in said
    settings = yaml.safe_load(deskhand("manifest", "slack", "--url", "https://bot.example/").stdout)["settings"]
    assert settings["interactivity"]["request_url"] == "https://bot.example/channels/slack"
    assert not settings["socket_mode_enabled"]
