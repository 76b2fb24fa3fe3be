"""The repository of first realms: for each team, the realm of the first user whose id was given to a tool."""

import sqlalchemy as sa

from deskhand.store.database import insert_if_new
from deskhand.store.tables.runs import first_realms


def claim(team: str, realm: str, connection: sa.Connection) -> str:
    """Make this the team's first realm, unless it has one. Return the one that it then has."""
    connection.execute(insert_if_new(connection.dialect.name, first_realms), {"team": team, "realm": realm})
    first: str = connection.execute(sa.select(first_realms.c.realm).where(first_realms.c.team == team)).scalar_one()
    return first


def rename_team(connection: sa.Connection, old: str, new: str) -> None:
    """Move the first realm to the team's new name, unless that name has one already."""
    if realm := connection.scalar(
        first_realms.delete().where(first_realms.c.team == old).returning(first_realms.c.realm)
    ):
        claim(new, realm, connection)
