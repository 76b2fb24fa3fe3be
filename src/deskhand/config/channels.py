"""The team file's `channels`: where people reach the team besides its own console and API."""

from typing import Annotated, Literal, Self

import httpx2
from pydantic import AfterValidator, Field, model_validator

from deskhand.config.sections import Groups, Listed, Secret, Section, ServiceAddress
from deskhand.core.user import User

Specialists = Annotated[list[str], Listed, Field(min_length=1)]


def _origin(given: str) -> str:
    """As a browser writes it in `Origin`."""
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
    """What one visitor may use in a day, by UTC."""

    runs: int = Field(default=100, ge=0)
    attachments: int = Field(default=10, ge=0)
    megabytes: float = Field(default=10, ge=0)
    tokens: int = Field(default=500_000, ge=0)
    dollars: float = Field(default=1, ge=0)


class OverallAllowance(Allowance):
    """What all visitors together may use."""

    runs: int = Field(default=2000, ge=0)
    attachments: int = Field(default=200, ge=0)
    megabytes: float = Field(default=200, ge=0)
    tokens: int = Field(default=10_000_000, ge=0)
    dollars: float = Field(default=20, ge=0)


class WidgetOptions(Section):
    origins: Annotated[list[Annotated[str, AfterValidator(_origin)]], Listed] = []
    specialists: Specialists = []
    """The only specialists that the public reaches."""
    secret: Annotated[Secret, Field(min_length=32)] | None = Field(default=None, repr=False)
    proxies: int = Field(default=0, ge=0)
    """How many proxies stand in front of the server. Each adds an address to X-Forwarded-For."""
    runs_a_minute: int = Field(default=10, ge=1)
    per_address: Allowance = Allowance()
    overall: OverallAllowance = OverallAllowance()

    @model_validator(mode="after")
    def _names_specialists(self) -> Self:
        if not self.specialists:
            raise ValueError("name the specialists that anybody on the site may use, as in `specialists: [products]`")
        return self


class ChatOptions(Section):
    groups: dict[str, Groups] = {}
    """From each of the platform's groups to ours."""
    specialists: Specialists | None = None
    """The only specialists that are reached from the platform. By default, all are."""
    guests: bool = False
    """Whether guests and other companies' people are answered."""


class SlackOptions(ChatOptions):
    bot_token: Secret = Field(repr=False)
    signing_secret: Secret | None = Field(default=None, repr=False)
    app_token: Secret | None = Field(default=None, repr=False)
    api_url: ServiceAddress = "https://slack.com/api"

    @model_validator(mode="after")
    def _can_receive(self) -> Self:
        if not (self.signing_secret or self.app_token):
            raise ValueError("give `signing_secret` for events over HTTP, or `app_token` for Socket Mode")
        return self


class TeamsOptions(ChatOptions):
    client_id: str = Field(min_length=1)
    client_secret: Secret = Field(repr=False)
    tenant_id: str = Field(min_length=1)
    cloud: Literal["Public", "USGov", "USGovDoD", "China"] = "Public"
    login_url: ServiceAddress | None = None
    keys_url: ServiceAddress | None = None
    graph_url: ServiceAddress | None = None
    """These three replace the cloud's addresses."""


class ChannelOptions(Section):
    widget: WidgetOptions | None = None
    slack: SlackOptions | None = None
    teams: TeamsOptions | None = None

    @property
    def chats(self) -> dict[str, ChatOptions]:
        """The chat platforms that are turned on."""
        return {name: options for name, options in self if isinstance(options, ChatOptions)}

    def offers(self, specialist: str, user: User) -> bool:
        """Whether the channel that this user came by, if they came by one, lets them reach this specialist."""
        if user.public:
            return self.widget is not None and specialist in self.widget.specialists
        realm = user.stands_in_for or user.realm
        chat = next((options for name, options in self.chats.items() if realm == chat_realm(name)), None)
        return not (chat and chat.specialists) or specialist in chat.specialists


def chat_realm(platform: str) -> str:
    return f"channel:{platform}"
