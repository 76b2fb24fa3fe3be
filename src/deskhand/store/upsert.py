"""An insert that updates the row instead when its primary key is taken."""

from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from deskhand.store.database import Connection, insert_in


def upsert(connection: Connection, table: sa.Table, rows: Sequence[dict[str, Any]]) -> None:
    insert = insert_in(connection.dialect.name, table)
    rest = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=rest), rows)
