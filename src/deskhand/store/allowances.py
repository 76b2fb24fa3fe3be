"""The repository of allowances: what the widget's visitors have used on each day."""

from collections.abc import Mapping, Sequence

from deskhand.store.database import Connection, Row, insert_in
from deskhand.store.tables.channels import allowances

_NOTHING = {column.name: 0 for column in allowances.c if not column.primary_key}


def add(connection: Connection, team: str, day: str, whom: Sequence[str], amounts: Mapping[str, float]) -> None:
    """Add these amounts, by column, to what each of `whom` has used that day."""
    rows = [{"team": team, "day": day, "who": who, **_NOTHING, **amounts} for who in whom]
    insert = insert_in(connection.dialect.name, allowances)
    added = {name: allowances.c[name] + insert.excluded[name] for name in amounts}
    connection.execute(insert.on_conflict_do_update(index_elements=["team", "day", "who"], set_=added), rows)


def used(connection: Connection, team: str, day: str, whom: Sequence[str]) -> Sequence[Row]:
    query = allowances.select().where(allowances.c.team == team, allowances.c.day == day, allowances.c.who.in_(whom))
    return connection.execute(query).all()


def delete_before(connection: Connection, day: str) -> None:
    connection.execute(allowances.delete().where(allowances.c.day < day))
