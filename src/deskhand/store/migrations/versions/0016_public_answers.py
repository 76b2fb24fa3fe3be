"""Whether an approved answer is for the widget's public too."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("deskhand_answers", sa.Column("public", sa.Boolean, nullable=False, server_default=sa.false()))
