"""A run enters the queue only when its turn in its thread has come."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_index("deskhand_runs_unfinished", "deskhand_runs", ["status", "realm", "user_id", "thread_id"])
    # With a new attempt number, what is in the queue for these runs does nothing, and each is queued again in turn.
    op.execute(
        "UPDATE deskhand_runs SET worker = 'behind', attempt = attempt + 1 WHERE status = 'running' AND worker IS NULL"
    )
