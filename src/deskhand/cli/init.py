"""`deskhand init`."""

import shutil
from pathlib import Path
from typing import Annotated

import typer

from deskhand.core.errors import ConfigError

STARTER = Path(__file__).parent / "starter"


def init(folder: Annotated[Path, typer.Argument(help="The folder to write it in.")] = Path()) -> None:
    """Write a commented team file that works.

    A `docs` folder with a sample document is written beside it, unless one exists.
    """
    team, docs = folder / "team.yaml", folder / "docs"
    if team.exists():
        raise ConfigError(f"{team} already exists. Move it away, or name another folder.")
    try:
        if not docs.exists():
            shutil.copytree(STARTER / "docs", docs)
        shutil.copyfile(STARTER / "team.yaml", team)
    except OSError as error:
        raise ConfigError(f"Cannot write in {folder}: {error.strerror}.") from None
    print(f"Wrote {team}. Put your files in {docs}, then run: deskhand chat --team {team}")
