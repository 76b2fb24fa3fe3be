"""The repository of first realms: for each team, the realm whose user ids its tools were first given."""

import sqlalchemy as sa

from deskhand.store.database import insert_in
from deskhand.store.tables.runs import first_realms


def claim(team: str, realm: str, connection: sa.Connection) -> str:
    """Make this the team's first realm, unless it has one. Return the one that it then has."""
    row = insert_in(connection.dialect.name, first_realms).values(team=team, realm=realm)
    connection.execute(row.on_conflict_do_nothing())
    first: str = connection.execute(sa.select(first_realms.c.realm).where(first_realms.c.team == team)).scalar_one()
    return first


def rename_team(connection: sa.Connection, old: str, new: str) -> None:
    """Move the first realm to the team's new name, unless that name has one already."""
    if realm := connection.scalar(
        first_realms.delete().where(first_realms.c.team == old).returning(first_realms.c.realm)
    ):
        claim(new, realm, connection)
