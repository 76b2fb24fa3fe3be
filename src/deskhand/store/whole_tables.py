"""The repository of whole tables. Each belongs to the run that made it, and is deleted with that run."""

from deskhand.core.tables import WholeTable
from deskhand.store.database import Connection, upsert
from deskhand.store.tables.runs import whole_tables


def save(connection: Connection, id: str, run_id: str, table: WholeTable) -> None:
    upsert(connection, whole_tables, [{"id": id, "run_id": run_id, "body": table.model_dump_json()}])


def find(connection: Connection, id: str) -> WholeTable | None:
    """Return the table. The caller must have its id from evidence or a source that the user may see."""
    row = connection.execute(whole_tables.select().where(whole_tables.c.id == id)).first()
    return WholeTable.model_validate_json(row.body) if row else None
