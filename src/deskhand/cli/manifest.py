"""`deskhand manifest`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from deskhand.core.errors import InputError

PACKAGE = Path("teams-app.zip")


class ChatPlatform(StrEnum):
    slack = "slack"
    teams = "teams"


def manifest(
    platform: Annotated[ChatPlatform, typer.Argument(help="The platform that the app is for.")],
    url: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="The server's public address. Without it, Slack uses Socket Mode."),
    ] = None,
    client_id: Annotated[str | None, typer.Option(metavar="ID", help="The bot's Microsoft App ID, for Teams.")] = None,
    name: Annotated[str, typer.Option(metavar="TEXT", help="The name that people see for the bot.")] = "Deskhand",
) -> None:
    """Print the manifest of a Slack app, or write the package of a Teams app."""
    import yaml

    from deskhand.channels.manifests import slack_manifest, teams_package

    if url and not (url := url.rstrip("/")).startswith("https://"):
        raise InputError("--url must start with https://. Neither platform calls anything else.")
    if platform == "slack":
        print(yaml.safe_dump(slack_manifest(name, url), sort_keys=False, allow_unicode=True), end="")
    elif url and client_id:
        PACKAGE.write_bytes(teams_package(name, url, client_id))
        print(f"Wrote {PACKAGE}. Upload it to Teams, and set the bot's messaging endpoint to {url}/channels/teams.")
    else:
        raise InputError("A Teams app needs --url and --client-id.")
