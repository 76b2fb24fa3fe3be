"""Documents, approvals, workers and keys belong to a team. Documents have an address and a format."""

import re

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

UNOWNED, DISPUTED = "", "(several teams)"


def upgrade() -> None:
    op.alter_column("deskhand_runs", "leg", new_column_name="attempt")
    op.drop_index("deskhand_runs_idempotency", "deskhand_runs")
    op.create_index(
        "deskhand_runs_idempotency", "deskhand_runs", ["team", "realm", "user_id", "idempotency_key"], unique=True
    )
    op.add_column("deskhand_keys", sa.Column("team", sa.Text))
    op.add_column("deskhand_workers", _text("team"))
    op.add_column("deskhand_approvals", _text("team"))
    op.execute(
        "UPDATE deskhand_approvals"
        " SET team = coalesce((SELECT team FROM deskhand_runs WHERE id = deskhand_approvals.run_id), '')"
    )

    # SQLite gave the old constraint no name, so it gets the one that PostgreSQL gave it.
    old_name = "deskhand_documents_collection_folder_name_key"
    with op.batch_alter_table("deskhand_documents", naming_convention={"uq": old_name}) as table:
        table.add_column(_text("team"))
        table.add_column(_text("format"))
        table.add_column(sa.Column("url", sa.Text))
        table.drop_constraint(old_name, type_="unique")
        table.create_unique_constraint("deskhand_documents_place", ["team", "collection", "folder", "name"])

    connection = op.get_bind()
    for collection in connection.scalars(sa.text("SELECT DISTINCT collection FROM deskhand_documents")).all():
        owned = sa.text("UPDATE deskhand_documents SET team = :team WHERE collection = :collection")
        connection.execute(owned, {"team": _owner(connection, collection), "collection": collection})


def _text(name: str) -> sa.Column[str]:
    return sa.Column(name, sa.Text, nullable=False, server_default="")


def _owner(connection: sa.Connection, collection: str) -> str:
    """Return the team that owns this collection. Only the runs record which teams had a specialist of its name."""
    runs = sa.table("deskhand_runs", sa.column("team"), sa.column("realm"), sa.column("result", sa.Text))
    used = runs.c.result.regexp_match(rf'"specialists":\[[^\]]*"{re.escape(collection)}"')
    found = connection.execute(sa.select(runs.c.team, runs.c.realm).where(used).distinct())
    # A trial without a key, before the team had a name, does not make the collection anybody's.
    teams = {team for team, realm in found if (team, realm) != ("deskhand", "local")}
    return DISPUTED if len(teams) > 1 else teams.pop() if teams else UNOWNED
