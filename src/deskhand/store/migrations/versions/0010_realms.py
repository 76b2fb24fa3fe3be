"""The realm whose ids each team's tools were first given."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.create_table(
        "deskhand_first_realms",
        sa.Column("team", sa.Text, primary_key=True),
        sa.Column("realm", sa.Text, nullable=False),
    )
