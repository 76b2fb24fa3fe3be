"""The options that commands share, and the loading of the team and settings that those options choose."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from deskhand.config.settings import Settings
    from deskhand.config.team import TeamConfig

TeamFile = Annotated[
    Path | None, typer.Option("--team", metavar="FILE", help="The team file. [default: DESKHAND_TEAM, ./team.yaml]")
]
Docs = Annotated[
    str | None, typer.Option("--docs", metavar="PATH", help="Use the default team, on this folder, file or site.")
]


def load(team: Path | None = None, docs: str | None = None) -> "tuple[TeamConfig, Settings]":
    from deskhand.config.settings import Settings
    from deskhand.config.team import TeamConfig
    from deskhand.config.team_file import find_team
    from deskhand.config.telemetry import configure_logs

    settings = Settings.load()
    configure_logs(settings, serving=False)
    return find_team(TeamConfig, settings, team, docs), settings


def load_for_asking(team: Path | None, docs: str | None) -> "tuple[TeamConfig, Settings]":
    """Load the team for a command that asks questions, so that it leaves a running server's documents unchanged."""
    config, settings = load(team, docs)
    import asyncio

    from deskhand.knowledge.guest_teams import for_asking

    return asyncio.run(for_asking(config, settings, is_passing=bool(docs))), settings
