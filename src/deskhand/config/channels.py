"""The team file's `channels`: where people reach the team besides its own console and API."""

from typing import Annotated, Literal, Self

import httpx2
from pydantic import AfterValidator, Field, model_validator

from deskhand.config.sections import Groups, Listed, Secret, Section, ServiceAddress
from deskhand.core.user import User

Specialists = Annotated[list[str], Listed, Field(min_length=1)]


def _origin(given: str) -> str:
    """Return the origin as a browser writes it in the `Origin` header."""
    advice = f"write a site's origin, as in https://shop.example, with no path or wildcard; not {given!r}"
    try:
        url = httpx2.URL(given.strip().lower())
    except httpx2.InvalidURL:
        raise ValueError(advice) from None
    host = url.netloc.decode()
    if url.scheme not in ("http", "https") or url.raw_path != b"/" or not host or set(host) & set("*%;,'\""):
        raise ValueError(advice)
    return f"{url.scheme}://{host}"


class Allowance(Section):
    """What one of the widget's visitors may use in a UTC day."""

    runs: int = Field(default=100, ge=0)
    """The most questions in a day."""
    attachments: int = Field(default=10, ge=0)
    """The most files attached in a day."""
    megabytes: float = Field(default=10, ge=0)
    """The most megabytes attached in a day."""
    tokens: int = Field(default=500_000, ge=0)
    """The most tokens that models read and write in a day."""
    dollars: float = Field(default=1, ge=0)
    """The most US dollars spent in a day on models whose price is known. If you set it above 0, every model needs a
    price."""


class OverallAllowance(Allowance):
    """What all of the widget's visitors together may use in a UTC day."""

    runs: int = Field(default=2000, ge=0)
    attachments: int = Field(default=200, ge=0)
    megabytes: float = Field(default=200, ge=0)
    tokens: int = Field(default=10_000_000, ge=0)
    dollars: float = Field(default=20, ge=0)


class WidgetOptions(Section):
    origins: Annotated[list[Annotated[str, AfterValidator(_origin)]], Listed] = []
    """The sites that may use the widget, each as a scheme, a host and any port, with no wildcard. With none, no site
    may."""
    specialists: Specialists = []
    """The only specialists that the public can reach. At least one is required."""
    secret: Annotated[Secret, Field(min_length=32)] | None = Field(default=None, repr=False)
    """A secret of at least 32 characters, with which the site's server signs the identities of its customers."""
    proxies: int = Field(default=0, ge=0)
    """How many proxies stand in front of the server. A visitor's address is read from that far back in
    `X-Forwarded-For`, and with 0 that header is ignored."""
    runs_a_minute: int = Field(default=10, ge=1)
    """The most questions that one address may ask in a minute."""
    per_address: Allowance = Allowance()
    """What one address, or one signed customer, may use in a UTC day."""
    overall: OverallAllowance = OverallAllowance()
    """What all visitors together may use in a UTC day. Signed customers have a separate allowance of the same size."""

    @model_validator(mode="after")
    def _names_specialists(self) -> Self:
        if not self.specialists:
            raise ValueError("name the specialists that anybody on the site may use, as in `specialists: [products]`")
        return self


class ChatOptions(Section):
    """The keys that Slack and Teams share."""

    groups: dict[str, Groups] = {}
    """A mapping from the platform's groups to Deskhand's. Name a Slack user group by its handle or id, and an Entra
    group by its object id."""
    specialists: Specialists | None = None
    """The only specialists that can be reached from the platform. By default all can."""
    guests: bool = False
    """Whether guests and people from other companies are answered. They can then ask about whatever has no `groups`."""


class SlackOptions(ChatOptions):
    bot_token: Secret = Field(repr=False)
    """The app's bot token."""
    signing_secret: Secret | None = Field(default=None, repr=False)
    """The app's signing secret, for receiving events over HTTP. Give this or `app_token`."""
    app_token: Secret | None = Field(default=None, repr=False)
    """An app-level token with the scope `connections:write`, for Socket Mode, which needs no public address."""
    api_url: ServiceAddress = "https://slack.com/api"
    """The address of Slack's Web API."""

    @model_validator(mode="after")
    def _can_receive(self) -> Self:
        if not (self.signing_secret or self.app_token):
            raise ValueError("give `signing_secret` for events over HTTP, or `app_token` for Socket Mode")
        return self


class TeamsOptions(ChatOptions):
    client_id: str = Field(min_length=1)
    """The bot's Microsoft App ID."""
    client_secret: Secret = Field(repr=False)
    """The bot's client secret."""
    tenant_id: str = Field(min_length=1)
    """The GUID of your tenant. Messages from any other tenant are refused."""
    cloud: Literal["Public", "USGov", "USGovDoD", "China"] = "Public"
    """The Microsoft cloud that the tenant is in."""
    login_url: ServiceAddress | None = None
    """An address that replaces the cloud's sign-in service."""
    keys_url: ServiceAddress | None = None
    """An address that replaces the cloud's OpenID metadata, which names the keys that sign messages."""
    graph_url: ServiceAddress | None = None
    """An address that replaces the cloud's Microsoft Graph."""


class ChannelOptions(Section):
    widget: WidgetOptions | None = None
    """Puts the team's chat on a website."""
    slack: SlackOptions | None = None
    """Answers direct messages and mentions in Slack."""
    teams: TeamsOptions | None = None
    """Answers direct messages and mentions in Microsoft Teams."""

    @property
    def chats(self) -> dict[str, ChatOptions]:
        """The options of the chat platforms that are turned on, by the platform's name."""
        return {name: options for name, options in self if isinstance(options, ChatOptions)}

    def offers(self, specialist: str, user: User) -> bool:
        """Return whether the user's channel lets them reach the specialist. Without a channel, the answer is yes."""
        if user.public:
            return self.widget is not None and specialist in self.widget.specialists
        realm = user.stands_in_for or user.realm
        chat = next((options for name, options in self.chats.items() if realm == chat_realm(name)), None)
        return not (chat and chat.specialists) or specialist in chat.specialists


def chat_realm(platform: str) -> str:
    return f"channel:{platform}"
