"""The commands `deskhand rename`, `deskhand retire` and `deskhand claim`."""

from contextlib import closing
from typing import Annotated

import typer

from deskhand.cli.options import TeamFile, load
from deskhand.core.errors import InputError

app = typer.Typer(
    help="After a change of name in the team file, move what is stored to the new name.", no_args_is_help=True
)

OldName = Annotated[str, typer.Argument(help="The name that the data is stored under.")]
NewName = Annotated[str, typer.Argument(help="The name that the team file has now.")]


@app.command("team")
def rename_team(old: OldName, new: NewName, team: TeamFile = None) -> None:
    """Move a team's documents, threads, approvals and keys."""
    from deskhand.admin import rename
    from deskhand.store.migrate import open_database

    config, settings = load(team)
    if old == new or config.name != new:
        raise InputError(
            f"The team file has `name: {config.name}`. Put the new name there first, then give the old one."
        )
    with closing(open_database(settings)) as database:
        print(f"Moved {rename.rename_team(database, settings, old, new)}.")


@app.command("specialist")
def rename_specialist(old: OldName, new: NewName, team: TeamFile = None) -> None:
    """Move a specialist's documents and runs."""
    from deskhand.admin import rename
    from deskhand.store.migrate import open_database

    config, settings = load(team)
    if old == new or new not in config.specialists:
        raise InputError(
            f"The team's specialists are {', '.join(config.specialists)}. Rename it in the team file first."
        )
    with closing(open_database(settings)) as database:
        print(f"Moved {rename.rename_specialist(database, settings, config.name, old, new)}.")


def retire(name: Annotated[str, typer.Argument(help="The team's name.")]) -> None:
    """End the unfinished runs of a team that is gone for good. Its threads and documents stay."""
    from deskhand.admin.rename import retire_team
    from deskhand.config.settings import Settings
    from deskhand.store.migrate import open_database

    with closing(open_database(settings := Settings.load())) as database:
        print(f"Ended {retire_team(database, settings, name)} runs.")


def claim(
    collection: Annotated[str, typer.Argument(help="The collection that holds the uploads.")],
    names: Annotated[
        list[str] | None, typer.Argument(metavar="[NAME]...", help="The uploads to take. With none, they are listed.")
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Take all of the shared uploads.")] = False,
    team: TeamFile = None,
) -> None:
    """Give this team uploads that several teams shared under the first release."""
    from deskhand.cli.view import printable
    from deskhand.knowledge import ownership
    from deskhand.knowledge.ingest.uploads import choose_collection
    from deskhand.store import documents
    from deskhand.store.migrate import open_database

    config, settings = load(team)
    choose_collection(config, collection)
    with closing(open_database(settings)) as database, database.transaction(write=True) as connection:
        documents.lock(connection)
        waiting = sorted(document.name for document in ownership.disputed(connection, collection))
        if names or every:
            count = ownership.claim(connection, config.name, collection, names or waiting)
            print(f"Gave {count} of {len(waiting)} to the team {config.name}.")
        else:
            print(printable("\n".join(waiting)) or "There is nothing to claim.")
