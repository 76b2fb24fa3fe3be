"""The places where people reach the team besides its console and API: the widget, Slack and Teams.

Start reading at `platform.py`, which says what a chat platform must do. `inbox.py` turns its messages into runs, and
`courier.py` posts the answers. `widget.py` identifies the widget's visitors, who then use the HTTP API.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pkgutil import resolve_name

from deskhand.channels.platform import Platform
from deskhand.config.team import TeamConfig
from deskhand.core.errors import ConfigError, how_to_install

PLATFORMS = {"slack": "deskhand.channels.slack.app:Slack", "teams": "deskhand.channels.teams.app:Teams"}
"""The chat platforms, by their keys under `channels`. Each is imported only if it is used."""


@asynccontextmanager
async def opened(team: TeamConfig, name: str) -> AsyncIterator[Platform]:
    try:
        platform: Platform = resolve_name(PLATFORMS[name])(team.channels.chats[name])
    except ModuleNotFoundError:
        raise ConfigError(f"channels.{name} needs an extra. {how_to_install(name)}") from None
    try:
        yield platform
    finally:
        await platform.close()
