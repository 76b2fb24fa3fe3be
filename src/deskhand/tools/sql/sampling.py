"""A look at a table's values, for its description."""

from deskhand.tools.sql.catalog import MAX_LISTED, Column, DataSource, Read, Table


async def sample(table: Table, source: DataSource, read: Read) -> None:
    """Samples are a help, not a need: a slow view or a refused table goes without."""
    rows = await read(source.sample_query(table), table, 200)
    table.is_sampled = True
    if rows is None:
        return
    for at, column in enumerate(table.columns):
        sampled = [row[at] for row in rows.values if row[at] is not None]
        column.values, column.rows = list(dict.fromkeys(sampled)), len(sampled)
        column.is_whole = len(rows.values) < 200
        is_code = column.is_text or ("int" in column.type and not column.is_key and not column.references)
        column.may_be_whole = is_code and not column.is_whole and len(column.values) <= MAX_LISTED


async def complete(table: Table, column: Column, source: DataSource, read: Read) -> None:
    """A sample misses rare values, so a column in which it found few is asked for all of them."""
    rows = source.first_rows(f"{column.sql} AS v FROM {table.sql}", source.scan_rows + 1)
    query = f"v, count(*) AS n FROM ({rows}) stored_values GROUP BY v ORDER BY 2 DESC, 1"
    if found := await read(source.first_rows(query, MAX_LISTED + 2), table, MAX_LISTED + 1):
        counts = {value: int(str(count)) for value, count in found.values}
        column.is_whole = not found.cut and sum(counts.values()) <= source.scan_rows
        counts.pop(None, None)
        column.values, column.rows = list(counts), sum(counts.values())
    column.may_be_whole = False
