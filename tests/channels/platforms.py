"""Slack and Teams on loopback, as far as a bot sees them. Both have the same ways to speak, press and look."""

import hmac
import json
import time
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from urllib.parse import urlencode

import jwt
import uvicorn
from cryptography.hazmat.primitives.asymmetric import rsa
from slack_sdk.models.blocks import Block
from starlette.applications import Starlette
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from tests.loopback import eventually, serving
from tests.scripted import until_set


def inside(value):
    """Every mapping in a JSON value."""
    if isinstance(value, dict):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from inside(item)


@dataclass
class Shown:
    room: str
    thread: str | None
    content: dict
    history: list = field(default_factory=list)

    @property
    def text(self):
        shown = self.content.get("blocks", self.content)
        return "\n".join(part["text"] for part in inside(shown) if isinstance(part.get("text"), str))


class Platform:
    def __init__(self):
        self.posts, self.times, self.members, self.failures = {}, [], {}, []
        self.profiles = {}
        """What the platform says of a person, where that differs from what it says of a full member."""
        self.hold = None
        """(text, threading.Event): a post with that text is shown, but not acknowledged until the event is set."""
        self.ids, self.http = count(1), None
        self.files, self.downloads = {}, []
        """Each file's content by its id, and the Authorization header of each request for one."""

    def hold_file(self, content):
        self.files[id := f"F{next(self.ids)}"] = content
        return id

    async def file(self, request):
        self.downloads.append(token := request.headers.get("authorization"))
        is_allowed = token == self.FILE_TOKEN or request.url.path.startswith("/drive/")
        return Response(self.files[request.path_params["id"]]) if is_allowed else Response(status_code=403)

    def __enter__(self):
        config = uvicorn.Config(Starlette(routes=self.routes), log_level="critical", timeout_graceful_shutdown=0.1)
        self._server = serving(config)
        self.url = self._server.__enter__()
        return self

    def __exit__(self, *error):
        self._server.__exit__(*error)

    def texts(self, room=None):
        return [post.text for post in list(self.posts.values()) if room in (None, post.room)]

    def shows(self, words, room=None):
        return eventually(lambda: next((text for text in self.texts(room) if words in text), None))

    def buttons(self, action):
        return [button for post in list(self.posts.values()) for button in self.buttons_in(post, action)]

    def press(self, user, action, written=""):
        """The latest such button. Returns what the person is told."""
        return self.press_button(user, eventually(lambda: self.buttons(action))[-1], written)

    async def show(self, room, thread, content, id=None):
        self.times.append((room, time.monotonic()))
        post = self.posts.setdefault(id := id or f"9.{next(self.ids)}", Shown(room, thread, content))
        post.content = content
        post.history.append(post.text)
        if self.hold and self.hold[0] in post.text:
            await until_set(self.hold[1])
        return id


class Slack(Platform):
    GUESTS = {
        "guest": {"is_restricted": True},
        "single-channel": {"is_restricted": True, "is_ultra_restricted": True},
        "partner": {"team_id": "T2", "enterprise_user": {"enterprise_id": "E2"}},
        "stranger": {"team_id": "T2", "is_stranger": True},
    }
    COLLEAGUE = {"team_id": "T3", "enterprise_user": {"enterprise_id": "E1"}}
    SCOPES = "app_mentions:read,chat:write,im:history,channels:history,groups:history,users:read,usergroups:read"
    SCOPES += ",users:read.email,files:read,channels:read,groups:read,mpim:read"
    FILE_TOKEN = "Bearer xoxb-test"

    def __init__(self):
        super().__init__()
        self.whispers, self.scopes, self.socket_url = [], self.SCOPES, None
        self.shared_outside = set()
        """The channels that other companies are in."""
        self.routes = [Route("/api/{method}", self.api, methods=["POST"]), Route("/files-pri/{id}", self.file)]

    def with_pictures(self, *contents):
        urls = [f"{self.url}/files-pri/{self.hold_file(content)}" for content in contents]
        return {"subtype": "file_share", "files": [{"name": "image.png", "url_private": url} for url in urls]}

    def options(self, **more):
        keys = {"bot_token": "xoxb-test", "signing_secret": "the-signing-secret", "api_url": f"{self.url}/api/"}
        return {"slack": keys | more}

    def group(self, name, *members):
        self.members[name] = list(members)
        return name

    def remove(self, user):
        self.profiles[user] = {"deleted": True}

    def hide_addresses(self):
        self.scopes = self.scopes.replace("users:read.email", "")

    async def api(self, request):
        method, token = request.path_params["method"], request.headers["authorization"]
        if token != ("Bearer xapp-test" if method == "apps.connections.open" else "Bearer xoxb-test"):
            return JSONResponse({"ok": False, "error": "invalid_auth"})
        if self.failures and method in ("chat.postMessage", "chat.update", "usergroups.list"):
            status = self.failures.pop(0)
            error = {429: "ratelimited", 400: "invalid_blocks"}.get(status, "internal_error")
            return JSONResponse({"ok": False, "error": error}, 200 if status == 400 else status, {"Retry-After": "1"})
        given = await request.json() if method.startswith("chat.") else dict(request.query_params)
        reply = {
            "ok": True,
            "user": "deskhand",
            "team": "Lotus",
            "team_id": "T1",
            "enterprise_id": "E1",
            "url": self.socket_url,
        }
        if method in ("chat.postMessage", "chat.update"):
            for block in Block.parse_all(given["blocks"]):  # The SDK's models hold Slack's limits.
                block.to_dict()
            if "ts" in given and given["ts"] not in self.posts:
                return JSONResponse({"ok": False, "error": "message_not_found"})
            reply["ts"] = await self.show(given["channel"], given.get("thread_ts"), given, given.get("ts"))
        elif method == "chat.postEphemeral":
            self.whispers.append((given["user"], given["text"]))
        elif method == "users.info":
            reply["user"] = {"real_name": given["user"].title(), "team_id": "T1"} | self.profiles.get(given["user"], {})
            reply |= {"ok": False, "error": "user_not_found"} if given["user"] == "unknown" else {}
            reply["user"].setdefault("is_email_confirmed", given["user"] != "unvouched")
            is_shown = "users:read.email" in self.scopes
            reply["user"]["profile"] = {"email": f"{given['user'].title()}@lotus.example"} if is_shown else {}
        elif method == "conversations.info":
            reply["channel"] = {"is_ext_shared": given["channel"] in self.shared_outside}
            reply |= {} if "channels:read" in self.scopes else {"ok": False, "error": "missing_scope"}
        elif method == "usergroups.list":
            reply["usergroups"] = [{"id": f"S{n}", "handle": n, "users": users} for n, users in self.members.items()]
        return JSONResponse(reply, headers={"x-oauth-scopes": self.scopes})

    def event(self, user, text, *, room=None, thread=None, id=None, **more):
        """In the user's direct messages, unless a room is named. There it is a mention."""
        event = {"type": "message", "channel": f"dm-{user}", "channel_type": "im", "text": text}
        event = {"type": "app_mention", "channel": room, "text": f"<@UBOT> {text}"} if room else event
        event |= {"user": user, "ts": id or f"1.{next(self.ids)}", **({"thread_ts": thread} if thread else {}), **more}
        return {"type": "event_callback", "event": event, "authorizations": [{"user_id": "UBOT"}]}

    def say_before_outsiders(self, user, text):
        event = self.event(user, text, room="partners") | {"is_ext_shared_channel": True}
        self.deliver(json.dumps(event)).raise_for_status()

    def say(self, user, text, **more):
        self.deliver(json.dumps(self.event(user, text, **more))).raise_for_status()

    def deliver(self, body, secret="the-signing-secret", age=0):
        at = str(int(time.time()) - age)
        signature = hmac.new(secret.encode(), f"v0:{at}:{body}".encode(), "sha256").hexdigest()
        headers = {"X-Slack-Request-Timestamp": at, "X-Slack-Signature": f"v0={signature}", "Host": "bot.example"}
        return self.http.post("/channels/slack", content=body, headers=headers)

    def buttons_in(self, post, action):
        return [part for part in inside(post.content) if part.get("action_id") == action]

    def interaction(self, user, button, written=""):
        state = {"values": {"written": {"written": {"value": written or None}}}}
        pressed = {"user": {"id": user, "name": user.title()}, "actions": [button], "channel": {"id": "C1"}}
        return {"type": "block_actions", "state": state, **pressed}

    def press_button(self, user, button, written=""):
        before = len(self.whispers)
        self.deliver(urlencode({"payload": json.dumps(self.interaction(user, button, written))})).raise_for_status()
        [(to, said)] = eventually(lambda: self.whispers[before:])
        assert to == user
        return said


@cache
def signing_key(name):
    return rsa.generate_private_key(65537, 2048)


class Teams(Platform):
    GUESTS = {
        "guest": {"userRole": "guest"},
        "invited": {"userPrincipalName": "an_other.example#EXT#@lotus.example"},
        "partner": {"tenantId": "their-tenant"},
        "29:anonymous": {"userRole": "anonymous"},
    }
    COLLEAGUE = {"tenantId": "OUR-TENANT"}
    FILE_TOKEN = "Bearer https://api.botframework.com/.default"

    def __init__(self):
        super().__init__()
        self.sizes, self.shows_users, self.gone = [], True, {"unknown"}
        self.routes = [
            Route("/keys", self.keys),
            Route("/our-tenant/oauth2/v2.0/token", self.token, methods=["POST"]),
            Route("/v1.0/users/{user}/checkMemberGroups", self.groups, methods=["POST"]),
            Route("/v1.0/users", self.user),
            Route("/v1.0/users/{user}", self.user),
            Route("/v1.0/groups/{id}", self.named_group),
            Route("/v3/conversations/{room}/members/{user}", self.member),
            Route("/v3/conversations/{room}/activities", self.activity, methods=["POST"]),
            Route("/v3/conversations/{room}/activities/{id}", self.activity, methods=["PUT"]),
            Route("/v3/attachments/{id}/views/original", self.file),
            Route("/drive/{id}", self.file),
        ]

    def with_pictures(self, *contents):
        urls = [f"{self.url}/v3/attachments/{self.hold_file(content)}/views/original" for content in contents]
        pasted = [{"contentType": "image/*", "contentUrl": url} for url in urls]
        return {"attachments": [*pasted, {"contentType": "text/html", "content": "<img>"}]}

    def options(self, **more):
        client = {"client_id": "our-bot", "client_secret": "the-client-secret", "tenant_id": "our-tenant"}
        return {"teams": client | {"login_url": self.url, "keys_url": f"{self.url}/keys", "graph_url": self.url} | more}

    def group(self, name, *members):
        self.members[f"id-of-{name}"] = members
        return f"id-of-{name}"

    async def keys(self, _):
        key = jwt.algorithms.RSAAlgorithm.to_jwk(signing_key("ours").public_key(), as_dict=True)
        return JSONResponse({"keys": [key | {"kid": "one", "use": "sig"}]})

    async def token(self, request):
        async with request.form() as form:
            if form["client_secret"] != "the-client-secret":
                return JSONResponse({"error_description": "Invalid client secret provided."}, 401)
            return JSONResponse({"access_token": form["scope"], "expires_in": 3600})

    async def groups(self, request):
        assert request.headers["authorization"] == "Bearer https://graph.microsoft.com/.default"
        asked, user = (await request.json())["groupIds"], request.path_params["user"]
        if self.failures or len(asked) > 20:
            return JSONResponse({}, 403 if self.failures and self.failures.pop(0) else 400)
        return JSONResponse({"value": [id for id in asked if user in self.members.get(id, ())]})

    def remove(self, user):
        self.gone.add(user)

    def hide_addresses(self):
        self.shows_users = False

    async def user(self, request):
        assert request.headers["authorization"] == "Bearer https://graph.microsoft.com/.default"
        if not self.shows_users:
            return JSONResponse({"error": {"code": "Authorization_RequestDenied"}}, 403)
        if not (user := request.path_params.get("user")):
            return JSONResponse({"value": []})
        known = {
            "mail": f"{user.title()}@lotus.example",
            "userType": "Guest" if user in ("unvouched", "partner") else "Member",
        }
        return JSONResponse({key: known.get(key) for key in request.query_params["$select"].split(",")})

    async def named_group(self, request):
        id = request.path_params["id"]
        return JSONResponse({"displayName": id}, 200 if id in self.members else 404)

    async def member(self, request):
        assert request.headers["authorization"] == "Bearer https://api.botframework.com/.default"
        user = request.path_params["user"]
        usual = {"id": f"29:{user}", "aadObjectId": user, "tenantId": "our-tenant", "userRole": "user"}
        return JSONResponse(usual | self.profiles.get(user, {}), 404 if user in self.gone else 200)

    async def activity(self, request):
        assert request.headers["authorization"] == "Bearer https://api.botframework.com/.default"
        given, id = await request.json(), request.path_params.get("id")
        self.sizes.append(len(json.dumps(given, ensure_ascii=False).encode("utf-16")))
        if self.failures:
            return JSONResponse({}, self.failures.pop(0), {"Retry-After": "1"})
        if id and id not in self.posts:
            return JSONResponse({}, 404)
        room, _, thread = request.path_params["room"].partition(";messageid=")
        return JSONResponse({"id": await self.show(room, thread or None, given, id)})

    def event(self, user, text, *, room=None, thread=None, id=None, **more):
        id = id or f"1.{next(self.ids)}"
        where = {"id": f"{room};messageid={thread or id}" if room else f"dm-{user}", "tenantId": "our-tenant"}
        mention = {"type": "mention", "mentioned": {"id": "28:our-bot"}, "text": "<at>Deskhand</at>"}
        return {
            "type": "message",
            "id": id,
            "serviceUrl": f"{self.url}/",
            "from": {"id": f"29:{user}", "aadObjectId": user, "name": user.title()},
            "recipient": {"id": "28:our-bot"},
            "conversation": where | {"conversationType": "channel" if room else "personal"},
            "text": f"<at>Deskhand</at>&nbsp;{text}" if room else text,
            "entities": [mention] if room else [],
            **more,
        }

    def say_before_outsiders(self, user, text):
        self.say(user, text, room="partners", channelData={"channel": {"id": "partners", "type": "shared"}})

    def say(self, user, text, **more):
        self.deliver(self.event(user, text, **more)).raise_for_status()

    def deliver(self, activity, key="ours", **claims):
        usual = {"iss": "https://api.botframework.com", "aud": "our-bot", "serviceurl": f"{self.url}/"}
        signing = jwt.Key.load(signing_key(key), "RS256")
        token = jwt.encode(usual | {"exp": time.time() + 60} | claims, signing, headers={"kid": "one"})
        return self.http.post("/channels/teams", json=activity, headers={"Authorization": f"Bearer {token}"})

    def buttons_in(self, post, action):
        return [part for part in inside(post.content) if part.get("verb") == action]

    def press_button(self, user, button, written=""):
        value = {"action": button | {"data": button["data"] | {"written": written}}}
        invoke = self.event(user, "", type="invoke", name="adaptiveCard/action", value=value)
        return self.deliver(invoke).raise_for_status().json()["value"]
