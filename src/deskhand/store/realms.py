"""For each team, the realm whose ids its tools were first given."""

import sqlalchemy as sa

from deskhand.store.database import insert_in
from deskhand.store.tables.runs import metadata

first_realms = sa.Table(
    "deskhand_first_realms",
    metadata,
    sa.Column("team", sa.Text, primary_key=True),
    sa.Column("realm", sa.Text, nullable=False),
)


def claim(team: str, realm: str, connection: sa.Connection) -> str:
    """Make this the team's first realm, unless it has one. Return the one that it then has."""
    row = insert_in(connection.dialect.name, first_realms).values(team=team, realm=realm)
    connection.execute(row.on_conflict_do_nothing())
    first: str = connection.execute(sa.select(first_realms.c.realm).where(first_realms.c.team == team)).scalar_one()
    return first


def rename_team(connection: sa.Connection, old: str, new: str) -> None:
    """If the new name has a first realm already, it keeps that one."""
    if realm := connection.scalar(
        first_realms.delete().where(first_realms.c.team == old).returning(first_realms.c.realm)
    ):
        claim(new, realm, connection)
