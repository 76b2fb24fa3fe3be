"""Receive Slack's events and button presses, over HTTP or Socket Mode, and call its Web API."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import aclosing, suppress
from urllib.parse import parse_qs, urlsplit

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.signature import SignatureVerifier
from slack_sdk.socket_mode.aiohttp import SocketModeClient
from slack_sdk.socket_mode.async_client import AsyncBaseSocketModeClient
from slack_sdk.socket_mode.request import SocketModeRequest
from slack_sdk.web.async_client import AsyncWebClient
from slack_sdk.web.async_slack_response import AsyncSlackResponse

from deskhand.channels.manifests import slack_manifest
from deskhand.channels.pictures import on_host_of
from deskhand.channels.platform import (
    NO_ADDRESSES,
    Inbox,
    Json,
    Message,
    Platform,
    Post,
    Press,
    RateLimited,
    Rejected,
    SentPicture,
)
from deskhand.channels.slack import blocks
from deskhand.config.channels import SlackOptions
from deskhand.core.errors import ConfigError, InputError, ServiceError, Unauthenticated
from deskhand.knowledge.ingest.attachments import NAME_CHARACTERS
from deskhand.knowledge.sources.fetching import Fetcher
from deskhand.readers import is_picture

ACKNOWLEDGE_SECONDS = 2
"""How long a button press may take before we acknowledge it anyway. Slack waits for 3 seconds."""
GROUP_SECONDS = 60
"""How long the members of user groups are cached. Slack lists them at most 20 times a minute."""
EMAIL_SCOPE = "users:read.email"
"""Without this scope the app works, and Slack leaves addresses out of its replies."""
FILES_SCOPE = "files:read"
"""Without this scope the app works too, and Slack sends its sign-in page in place of a picture."""
ROOM_SCOPES = ("channels:read", "groups:read", "mpim:read")
"""Without these scopes the app works too, but cannot tell who is in a channel when a schedule is due there."""
_TEMPORARY_ERRORS = {"internal_error", "fatal_error", "service_unavailable", "request_timeout", "missing_scope"}
_TEMPORARY_ERRORS |= {"invalid_auth", "not_authed", "token_expired", "token_revoked", "account_inactive"}
"""Slack's error codes that are worth a retry, since time or the operator may fix their cause."""

log = logging.getLogger(__name__)


class Slack(Platform):
    name, pause = "slack", 1
    options: SlackOptions

    def __init__(self, options: SlackOptions) -> None:
        self.options = options
        # The courier retries. The SDK's own retry after a lost connection could repeat a post once more.
        self._client = AsyncWebClient(options.bot_token, options.api_url, timeout=15, retry_handlers=[])
        self._members: dict[str, list[str]] = {}
        self._members_until, self._listing = 0.0, asyncio.Lock()
        self._home: AsyncSlackResponse | None = None
        """Slack's description of the workspace that the app is installed in."""
        self._presses: set[asyncio.Task[None]] = set()

    async def handle(self, inbox: Inbox, body: bytes, headers: Mapping[str, str]) -> Json:
        secret = self.options.signing_secret
        if not (secret and SignatureVerifier(secret).is_valid_request(body, headers)):
            raise Unauthenticated("The signature is wrong or over five minutes old. Check `signing_secret`.")
        try:
            is_form = not body.lstrip().startswith(b"{")
            payload = json.loads(parse_qs(body.decode()).get("payload", ["{}"])[0] if is_form else body)
            await self._take(inbox, payload)
        except (ValueError, LookupError):
            raise InputError("This is not an event or an interaction of Slack's.") from None
        return {"challenge": payload["challenge"]} if payload.get("type") == "url_verification" else {}

    async def listen(self, inbox: Inbox) -> None:
        if not self.options.app_token:
            return

        async def take(client: AsyncBaseSocketModeClient, request: SocketModeRequest) -> None:
            await self._take(inbox, request.payload)
            await client.send_socket_mode_response({"envelope_id": request.envelope_id})

        client = SocketModeClient(self.options.app_token, web_client=self._client)
        client.socket_mode_request_listeners.append(take)
        try:
            await client.connect()  # type: ignore[no-untyped-call]
            await asyncio.Event().wait()
        finally:
            await client.close()  # type: ignore[no-untyped-call]

    async def _take(self, inbox: Inbox, payload: Json) -> None:
        if payload.get("type") == "event_callback":
            await self._event(inbox, payload)
        elif payload.get("type") == "block_actions" and payload["actions"][0]["type"] == "button":
            self._presses.add(task := asyncio.create_task(self._press(inbox, payload)))
            task.add_done_callback(self._presses.discard)
            await asyncio.wait([task], timeout=ACKNOWLEDGE_SECONDS)

    async def _event(self, inbox: Inbox, payload: Json) -> None:
        event = payload["event"]
        by_a_person = not event.get("bot_id") and event.get("subtype") in (None, "file_share", "thread_broadcast")
        if event["type"] not in ("app_mention", "message") or not (by_a_person and event.get("user")):
            return
        text, shared = event.get("text") or "", event.get("channel_type") != "im"
        overheard = shared and event["type"] == "message"
        if overheard and ("<@" in text or "thread_ts" not in event):  # A mention of us comes as an event of its own.
            return
        thread = event.get("thread_ts") or (event["ts"] if shared else "")
        bot = next((each.get("user_id") for each in payload.get("authorizations") or ()), None)
        files = event.get("files") or []
        pictures = [picture for file in files if (picture := _as_picture(file))]
        message = Message(
            id=event["ts"],
            room=event["channel"],
            thread=thread if shared else "",
            reply_to={"thread_ts": thread} if thread else {},
            shared=shared,
            with_outsiders=bool(payload.get("is_ext_shared_channel")),
            user_id=event["user"],
            text=blocks.plain_text(text, bot),
            pictures=pictures,
            has_files=len(pictures) < len(files),
        )
        await inbox.receive(message, only_if_following=overheard)

    async def _press(self, inbox: Inbox, payload: Json) -> None:
        user, press = payload["user"], Press.model_validate_json(payload["actions"][0]["value"])
        box = payload.get("state", {}).get("values", {}).get(blocks.WRITTEN, {}).get(blocks.WRITTEN, {})
        room, name, written = payload["channel"]["id"], user.get("name", ""), box.get("value") or ""
        said = await inbox.press(
            press, Message(id="", room=room, shared=False, user_id=user["id"], user_name=name, text=written)
        )
        place = {"channel": room, "thread_ts": payload.get("message", {}).get("thread_ts")}
        try:
            await self._call("chat.postEphemeral", user=user["id"], text=said, **place)
        except ServiceError as error:
            log.warning("%s", error)

    async def name_of(self, message: Message) -> str:
        with suppress(ServiceError):  # A failed look-up of the name must not stop the answer.
            user = (await self._call("users.info", user=message.user_id))["user"]
            return str(user.get("real_name") or user.get("name") or "")
        return ""

    async def is_from_guest(self, message: Message) -> bool:
        user = (await self._call("users.info", user=message.user_id))["user"]
        return await self._is_outsider(user) or bool(user.get("is_restricted") or user.get("is_ultra_restricted"))

    async def has_left(self, message: Message) -> bool:
        return bool((await self._call("users.info", user=message.user_id))["user"].get("deleted"))

    async def has_outsiders(self, message: Message) -> bool:
        """Look the channel up, since it can be shared with another company at any time."""
        if not message.shared:
            return message.with_outsiders
        return bool((await self._call("conversations.info", channel=message.room))["channel"].get("is_ext_shared"))

    async def email_of(self, user_id: str) -> str | None:
        """Return a confirmed address. That of an outsider does not count, since their own company's admins set it."""
        user = (await self._call("users.info", user=user_id))["user"]
        is_vouched_for = user.get("is_email_confirmed") and not await self._is_outsider(user)
        return user.get("profile", {}).get("email") if is_vouched_for else None

    async def _is_outsider(self, user: Json) -> bool:
        """Return whether the user is of another company. Another workspace of our Enterprise Grid counts as inside."""
        self._home = self._home or await self._call("auth.test")
        if user.get("is_stranger"):
            return True
        organisation = (user.get("enterprise_user") or {}).get("enterprise_id")
        is_colleague = organisation and organisation == self._home.get("enterprise_id")
        workspaces = {user.get("team_id"), self._home.get("team_id")} - {None}
        return len(workspaces) > 1 and not is_colleague

    async def groups_of(self, user_id: str) -> Collection[str]:
        return [group for group, members in (await self._groups()).items() if user_id in members]

    async def _groups(self) -> dict[str, list[str]]:
        """Return the members of each user group, keyed both by its handle and by its id."""
        async with self._listing:
            if time.monotonic() >= self._members_until:
                listed = (await self._call("usergroups.list", include_users=True))["usergroups"]
                self._members = {
                    name: group.get("users", [])
                    for group in listed
                    for name in (group["id"], group["handle"], f"@{group['handle']}")
                }
                self._members_until = time.monotonic() + GROUP_SECONDS
        return self._members

    async def download(self, message: Message, picture: SentPicture) -> bytes:
        async def as_bot(_: bool) -> str:
            return f"Bearer {self.options.bot_token}"

        api = self.options.api_url
        async with aclosing(Fetcher(as_bot)) as fetcher:
            reply = await fetcher.send("GET", on_host_of(api, picture.url, urlsplit(api).netloc.removeprefix("www.")))
        if reply.headers.get("content-type", "").startswith("text/html"):
            raise Rejected(f"Slack sent a web page in its place. Give the app the scope {FILES_SCOPE}.")
        return reply.content

    def render(self, post: Post) -> list[Json]:
        return [blocks.of_post(post)]

    async def send(self, beside: Message, content: Json, replacing: str | None) -> str:
        # With previews on, Slack would fetch any address that an answer holds.
        new = {**beside.reply_to, "unfurl_links": False, "unfurl_media": False}
        method, place = ("chat.update", {"ts": replacing}) if replacing else ("chat.postMessage", new)
        return str((await self._call(method, channel=beside.room, **place, **content))["ts"])

    async def check(self) -> AsyncIterator[str]:
        reply = await self._call("auth.test")
        yield f"{reply.get('user')} in {reply.get('team')}"
        granted = {name.lower(): value for name, value in reply.headers.items()}.get("x-oauth-scopes", "")
        needed = set(slack_manifest("", None)["oauth_config"]["scopes"]["bot"])
        missing = needed - {scope.strip() for scope in granted.split(",")}
        if EMAIL_SCOPE in missing:
            yield f"the app lacks the scope {EMAIL_SCOPE}, so {NO_ADDRESSES}"
        if FILES_SCOPE in missing:
            yield f"the app lacks the scope {FILES_SCOPE}, so pictures are not read"
        if lacking := [scope for scope in ROOM_SCOPES if scope in missing and not self.options.guests]:
            yield f"the app lacks the scopes {', '.join(lacking)}, so schedules work only in direct messages"
        if missing := missing - {EMAIL_SCOPE, FILES_SCOPE, *ROOM_SCOPES}:
            raise ConfigError(f"The app lacks the scopes {', '.join(sorted(missing))}. Add them, and install it again.")
        if self.options.groups and (unknown := self.options.groups.keys() - (await self._groups()).keys()):
            raise ConfigError(f"Slack has no user group {min(unknown)}. Correct channels.slack.groups.")
        if self.options.app_token:
            await self._call("apps.connections.open", token=self.options.app_token)
        yield "events come by Socket Mode" if self.options.app_token else "events must reach /channels/slack"

    async def close(self) -> None:
        await asyncio.gather(*self._presses, return_exceptions=True)

    async def _call(self, method: str, **arguments: object) -> AsyncSlackResponse:
        given = {name: value for name, value in arguments.items() if value is not None}
        try:
            if method.startswith("chat."):  # The methods that only read do not take JSON.
                return await self._client.api_call(method, json=given)
            return await self._client.api_call(method, params=given)
        except SlackApiError as error:
            reply = error.response
            if not isinstance(reply, AsyncSlackResponse):
                raise ServiceError(f"Slack did not answer {method} with JSON.") from None
            code = reply.data.get("error") if isinstance(reply.data, dict) else None
            said = f"Slack refused {method}: {code or f'HTTP {reply.status_code}'}."
            if reply.status_code == 429 or code in ("ratelimited", "rate_limited"):
                raise RateLimited(said, reply.headers.get("Retry-After")) from None
            raise (Rejected if code and code not in _TEMPORARY_ERRORS else ServiceError)(said) from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise ServiceError(f"Slack cannot be reached ({type(error).__name__}).") from None


def _as_picture(file: Json) -> SentPicture | None:
    """Return the file if it is a picture that Slack holds, and not a link to one in another service."""
    name, url = file.get("name") or "", file.get("url_private_download") or file.get("url_private")
    if not is_picture(name):  # A person may give a picture any name.
        name = f"{name or 'picture'}.{file.get('filetype')}"
    return (
        SentPicture(name=name[-NAME_CHARACTERS:], url=url)
        if url and is_picture(name) and not file.get("is_external")
        else None
    )
