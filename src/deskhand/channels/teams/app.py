"""Receive Teams' activities, reply through the Bot Framework, and look up people in Microsoft Graph."""

import asyncio
import html
import json
import logging
import re
import warnings
from collections.abc import AsyncIterator, Collection, Mapping
from contextlib import aclosing, asynccontextmanager
from urllib.parse import quote, urlsplit

import httpx  # Teams' SDK raises the errors of httpx, not of httpx2.
import jwt
from microsoft_teams.api.activities.message import MessageActivityInput
from microsoft_teams.api.auth.cloud_environment import from_name, with_overrides
from microsoft_teams.api.clients import ConversationClient
from microsoft_teams.common import Client, ClientOptions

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
from deskhand.channels.teams import cards
from deskhand.config.channels import TeamsOptions
from deskhand.core.errors import Forbidden, InputError, ServiceError, Unauthenticated
from deskhand.core.text import clean
from deskhand.knowledge.sources.fetching import Authorize, Fetcher, entra_sign_in, is_denial
from deskhand.readers import is_picture

with warnings.catch_warnings(action="ignore"):  # The SDK warns of its own preview features on import.
    from microsoft_teams.apps.auth import TokenValidator

PRESS_SECONDS = 10
"""How long a button press may take. Teams waits for 15 seconds."""
GROUPS_AT_ONCE = 20
"""The most groups that Graph checks in one request."""
EMAIL_SECONDS = 5
"""How long the look-up of an address may take. A bot that needs no addresses may have no way to reach Graph."""
UPLOADED = "application/vnd.microsoft.teams.file.download.info"
"""The type of a file that was attached in a personal chat. It is in the writer's OneDrive, at a signed address."""
FILE_DOMAINS = ("sharepoint.com", "sharepoint.us", "sharepoint-mil.us", "sharepoint.cn")
_PASTED = re.compile(r"(?:/[\w-][\w.-]*)*/v3/attachments/[\w-]+/views/\w+")
"""Matches the path of a picture that was pasted into a message, which the Bot Framework gives to the bot's token."""

log = logging.getLogger(__name__)


class Teams(Platform):
    name, pause = "teams", 0.5
    options: TeamsOptions

    def __init__(self, options: TeamsOptions) -> None:
        self.options = options
        replaced = {"login_endpoint": options.login_url, "openid_metadata_url": options.keys_url}
        self._cloud = cloud = with_overrides(from_name(options.cloud), **replaced)
        self._validator = TokenValidator.for_service(options.client_id, cloud=cloud)
        self._as_bot, self._refused = self._signed_in(cloud.bot_scope), False
        self._http = Client(ClientOptions(timeout=15, token=self._token))
        self._graph = Fetcher(self._signed_in(cloud.graph_scope))
        self._graph_url = f"{options.graph_url or cloud.graph_scope.removesuffix('/.default')}/v1.0"

    async def handle(self, inbox: Inbox, body: bytes, headers: Mapping[str, str]) -> Json:
        try:
            activity = json.loads(body)
            await self._verify(headers.get("authorization", ""), activity["serviceUrl"])
            return await self._take(inbox, activity)
        except (ValueError, LookupError, TypeError):
            raise InputError("This is not an activity of Teams'.") from None

    async def _verify(self, authorization: str, service_url: object) -> None:
        """Verify the caller's token. It must vouch for the `serviceUrl` too, since replies go there with our token."""
        if not (isinstance(service_url, str) and service_url):
            raise Unauthenticated("The activity has no `serviceUrl`.")
        try:
            # This runs on a thread, since the SDK blocks while it fetches Microsoft's keys.
            await asyncio.to_thread(asyncio.run, self._validator.validate_token(authorization[7:], service_url))
        except jwt.PyJWKClientConnectionError:
            raise ServiceError("Microsoft's signing keys cannot be fetched.") from None
        except jwt.PyJWTError as error:
            raise Unauthenticated(f"The token was refused: {error}.") from None

    async def _take(self, inbox: Inbox, activity: Json) -> Json:
        is_press = activity["type"] == "invoke" and activity.get("name") == "adaptiveCard/action"
        if activity["type"] != "message" and not is_press:
            return {}
        sender, conversation, about = activity["from"], activity["conversation"], activity.get("channelData") or {}
        tenant = conversation.get("tenantId") or about.get("tenant", {}).get("id")
        if str(tenant).lower() != self.options.tenant_id.lower():
            raise Forbidden("This bot serves another organisation. Check `tenant_id`.")
        pressed = activity["value"]["action"]["data"] if is_press else {}
        files = [each for each in activity.get("attachments") or () if each.get("contentType") != "text/html"]
        pictures = [picture for file in files if (picture := _as_picture(file))]
        message = Message(
            id=activity["id"],
            room=conversation["id"],  # Each thread of a channel is a conversation of its own.
            reply_to={"service_url": activity["serviceUrl"]},
            shared=conversation.get("conversationType") != "personal",
            with_outsiders=(about.get("channel") or {}).get("type") == "shared",
            user_id=sender.get("aadObjectId") or sender["id"],
            user_name=sender.get("name") or "",
            text=(pressed.get(cards.WRITTEN) if is_press else activity.get("text")) or "",
            pictures=pictures,
            has_files=len(pictures) < len(files),
        )
        if is_press:
            try:
                async with asyncio.timeout(PRESS_SECONDS):
                    said = await inbox.press(Press.model_validate(pressed), message)
            except TimeoutError:
                raise ServiceError("That took too long. Press the button again.") from None
            return {"statusCode": 200, "type": "application/vnd.microsoft.activity.message", "value": said}
        mentions = [entity for entity in activity.get("entities") or () if entity.get("type") == "mention"]
        of_us = [mention for mention in mentions if mention["mentioned"]["id"] == activity["recipient"]["id"]]
        if of_us or not message.shared:
            for mention in of_us:
                message.text = message.text.replace(mention.get("text") or "", "")
            message.text = clean(html.unescape(re.sub("</?at>", "", message.text)))
            await inbox.receive(message)
        return {}

    async def is_from_guest(self, message: Message) -> bool:
        """Look the writer up in the roster, since an activity names only the tenant of its conversation."""
        if not _is_in_directory(message.user_id):
            return True
        async with self._conversations(message, "a look-up of a member") as conversations:
            member = await conversations.get_member_by_id(message.room, message.user_id)
        is_invited = (member.user_role or "user").lower() != "user" or "#ext#" in (
            member.user_principal_name or ""
        ).lower()
        return is_invited or (member.tenant_id or "").lower() != self.options.tenant_id.lower()

    async def has_left(self, message: Message) -> bool:
        """Look the writer up in the roster. Teams refuses that for somebody who is no longer in the conversation."""
        async with self._conversations(message, "a look-up of a member") as conversations:
            return not await conversations.get_member_by_id(message.room, message.user_id)

    async def groups_of(self, user_id: str) -> Collection[str]:
        if not _is_in_directory(user_id):
            return []
        named, url = list(self.options.groups), f"{self._graph_url}/users/{quote(user_id, safe='')}/checkMemberGroups"
        found: set[str] = set()
        for start in range(0, len(named), GROUPS_AT_ONCE):
            reply = await self._graph.send("POST", url, json={"groupIds": named[start : start + GROUPS_AT_ONCE]})
            found.update(map(str.lower, reply.json()["value"]))
        return [group for group in named if group.lower() in found]

    async def email_of(self, user_id: str) -> str | None:
        """Return the address that the tenant's directory has for one of its own members, if Graph gives it."""
        if not _is_in_directory(user_id):
            return None
        try:
            user = await self._from_directory(f"users/{quote(user_id, safe='')}", {})
        except ServiceError as error:
            if not is_denial(error):
                log.warning("Somebody in Teams is answered without their e-mail address. %s", error)
            return None
        return user.get("mail") or user.get("userPrincipalName") if user.get("userType") == "Member" else None

    async def _from_directory(self, path: str, options: Mapping[str, int]) -> Json:
        wanted = {"$select": "mail,userPrincipalName,userType"}
        try:
            async with asyncio.timeout(EMAIL_SECONDS):
                return dict(await self._graph.json(f"{self._graph_url}/{path}", **wanted, **options))
        except TimeoutError:
            raise ServiceError("Microsoft Graph did not answer in time.") from None

    async def download(self, message: Message, picture: SentPicture) -> bytes:
        service = message.reply_to["service_url"]
        is_pasted = bool(_PASTED.fullmatch(urlsplit(on_host_of(service, picture.url, *FILE_DOMAINS)).path))
        async with aclosing(Fetcher(self._as_bot if is_pasted else None)) as fetcher:
            return await fetcher.content(on_host_of(service, picture.url) if is_pasted else picture.url)

    def render(self, post: Post) -> list[Json]:
        return cards.of_post(post)

    async def send(self, beside: Message, content: Json, replacing: str | None) -> str:
        activity = MessageActivityInput.model_validate(content)
        async with self._conversations(beside, "a message") as conversations:
            if replacing:
                await conversations.update_activity(beside.room, replacing, activity)
            return replacing or (await conversations.create_activity(beside.room, activity)).id

    @asynccontextmanager
    async def _conversations(self, message: Message, request: str) -> AsyncIterator[ConversationClient]:
        """Yield a client of the message's service, and turn its errors into ours, which name the `request`."""
        url = message.reply_to["service_url"]
        try:
            yield ConversationClient(url, self._http)
        except httpx.HTTPStatusError as error:
            status, said = error.response.status_code, f"Teams refused {request}: HTTP {error.response.status_code}."
            self._refused = status == 401
            if status == 429:
                raise RateLimited(said, error.response.headers.get("Retry-After")) from None
            raise (ServiceError if status in (401, 412) or status >= 500 else Rejected)(said) from None
        except httpx.HTTPError as error:
            raise ServiceError(f"{urlsplit(url).hostname} cannot be reached ({type(error).__name__}).") from None

    async def check(self) -> AsyncIterator[str]:
        await self._token()
        yield "the client's id and secret are accepted"
        async with aclosing(Fetcher()) as fetcher:
            await fetcher.json(self._validator.options.jwks_uri)
        for group in self.options.groups:
            yield f"the group {(await self._graph.json(f'{self._graph_url}/groups/{quote(group)}'))['displayName']}"
        try:
            await self._from_directory("users", {"$top": 1})
        except ServiceError as error:
            yield f"{NO_ADDRESSES}, since the app needs Graph's permission User.Read.All ({error})"
        yield "activities must reach /channels/teams"

    async def close(self) -> None:
        await self._graph.aclose()
        await self._http.http.aclose()

    def _signed_in(self, scope: str) -> Authorize:
        bot = self.options
        return entra_sign_in(self._cloud.login_endpoint, bot.tenant_id, bot.client_id, bot.client_secret, scope)

    async def _token(self) -> str:
        refused, self._refused = self._refused, False
        return (await self._as_bot(refused)).removeprefix("Bearer ")


def _as_picture(file: Json) -> SentPicture | None:
    """Return the attachment if it is a picture. A pasted one has no name, and its type is only `image/*`."""
    kind, name = file.get("contentType") or "", file.get("name") or ""
    if kind == UPLOADED and is_picture(name):
        return SentPicture(name=name, url=file["content"]["downloadUrl"])
    if kind.startswith("image/") and file.get("contentUrl"):
        return SentPicture(name=name if is_picture(name) else "picture.png", url=file["contentUrl"])
    return None


def _is_in_directory(user_id: str) -> bool:
    """Return whether this is an Entra object id. A meeting's anonymous guest has Teams' own id instead, like `29:…`."""
    return ":" not in user_id
