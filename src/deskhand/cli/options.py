"""The options that commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from deskhand.settings import Settings
    from deskhand.team import TeamConfig

TeamFile = Annotated[
    Path | None, typer.Option("--team", metavar="FILE", help="The team file. [default: DESKHAND_TEAM, ./team.yaml]")
]
Docs = Annotated[
    str | None, typer.Option("--docs", metavar="PATH", help="Use the default team, on this folder, file or site.")
]


def load(team: Path | None = None, docs: str | None = None) -> "tuple[TeamConfig, Settings]":
    from deskhand.logs import configure_logs
    from deskhand.settings import Settings
    from deskhand.team import TeamConfig
    from deskhand.team_file import find_team

    settings = Settings.load()
    configure_logs(settings, serving=False)
    return find_team(TeamConfig, settings, team, docs), settings
