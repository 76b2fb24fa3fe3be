import io
import json
import time
import zipfile

import pytest
from microsoft_teams.cards import AdaptiveCard
from PIL import Image

from deskhand.channels import opened
from deskhand.channels.manifests import teams_package
from deskhand.channels.platform import Post, Press
from deskhand.channels.teams import cards
from deskhand.config.team import TeamConfig
from deskhand.core.errors import ServiceError
from tests.conftest import specialists


def test_only_microsoft_s_token_for_this_bot_tenant_and_service_is_taken(hurried, teams, serve, model):
    teams.http, hello = serve(channels=teams.options()), teams.event("an", "Hello")
    refused = [
        teams.deliver(hello, key="another"),
        teams.deliver(hello, iss="https://issuer.example"),
        teams.deliver(hello, aud="another-bot"),
        teams.deliver(hello, exp=time.time() - 600),
        teams.deliver(hello | {"serviceUrl": f"{teams.url}/elsewhere"}),
        teams.deliver(hello | {"serviceUrl": ""}),
        teams.http.post("/channels/teams", json=hello),
    ]
    assert [reply.status_code for reply in refused] == [401] * 7
    assert teams.deliver(hello | {"conversation": {"id": "c", "tenantId": "another"}}).status_code == 403
    assert teams.http.post("/channels/teams", content="[").status_code == 400
    teams.say("an", "Not to the bot", room="general", entities=[])
    teams.say("an", "", type="conversationUpdate")
    teams.say("an", "Is 1 &lt; 2, <at>Binh</at>?", room="general")
    teams.shows("Hello.")
    assert [prompt.messages[-1]["content"] for prompt in model.of("supervisor")] == ["Is 1 < 2, Binh?"]


def test_a_card_is_one_that_the_sdk_s_schema_knows():
    buttons = [("Yes", Press(action="approve", target="1"))]
    [text, card] = cards.of_post(Post("**A**", "*b*\nc", [("d", "https://a.example")], "Why?", buttons))
    parsed = AdaptiveCard.model_validate(card["attachments"][0]["content"])
    assert [part.type for part in (*parsed.body, *parsed.actions)] == [
        *["RichTextBlock"] * 3,
        "Input.Text",
        "Action.Execute",
    ]
    assert text == {"text": "**A**", "textFormat": "markdown"}


@pytest.mark.anyio
async def test_the_check_names_what_is_wrong(teams):
    async def check(**more):
        async with opened(TeamConfig(specialists=specialists(a={}), channels=teams.options(**more)), "teams") as app:
            return [finding async for finding in app.check()]

    assert "the group id-of-people" in await check(groups={teams.group("people"): "hr"})
    with pytest.raises(ServiceError, match="groups/people answered HTTP 404"):
        await check(groups={"people": "hr"})
    with pytest.raises(ServiceError, match="Invalid client secret"):
        await check(client_secret="a-wrong-secret")
    assert "User.Read.All" not in str(await check())
    teams.hide_addresses()
    assert "User.Read.All" in str(await check())


def test_the_package_has_the_manifest_and_its_icons():
    with zipfile.ZipFile(io.BytesIO(teams_package('Trợ "lý"', "https://bot.example", "our-bot"))) as package:
        manifest = json.loads(package.read("manifest.json"))
        sizes = [Image.open(io.BytesIO(package.read(name))).size for name in manifest["icons"].values()]
    assert (manifest["bots"][0]["botId"], manifest["name"]["short"]) == ("our-bot", 'Trợ "lý"')
    assert sizes == [(192, 192), (32, 32)]
