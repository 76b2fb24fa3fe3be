"""Move what a team has stored to another name. `knowledge/ownership.py` does the same for its documents."""

from deskhand.store import realms, runs
from deskhand.store.database import Connection
from deskhand.store.tables.channels import deliveries, handovers
from deskhand.store.tables.documents import answers
from deskhand.store.tables.people import memories, schedules
from deskhand.store.tables.runs import approvals, keys, usage


def rename(connection: Connection, old: str, new: str) -> dict[str, int]:
    """Move everything but the team's documents. Return how many rows were moved, by the name of their table."""
    realms.rename_team(connection, old, new)
    moved = {"runs": runs.rename_team(connection, old, new)}
    for table in approvals, keys, usage, handovers, deliveries, answers, memories, schedules:
        renaming = table.update().where(table.c.team == old).values(team=new)
        moved[table.name.removeprefix("deskhand_")] = connection.execute(renaming).rowcount
    return moved
