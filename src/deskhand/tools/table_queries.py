"""The tool `query_table`, which runs SQL on the whole of a table that `tabulate_documents` made."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated

from pydantic import BaseModel, Field

from deskhand.core.evidence import Evidence
from deskhand.core.scratch import scratch_folder, sweep
from deskhand.core.tables import WholeTable
from deskhand.core.text import clean, paragraphs
from deskhand.tools.base import Result, Tool, ToolContext, ToolError

QUERY_TABLE, NAME = "query_table", "documents"

FindTable = Callable[[str], Awaitable[WholeTable | None]]


class QueryTable(BaseModel):
    """Run one DuckDB SELECT on all the rows of a table of documents, as in `SELECT count(*) FROM documents`."""

    sql: str
    evidence: Annotated[int | None, Field(description="The n of the table's marker. By default, the latest.")] = None


def query_tool(find: FindTable, tables: Sequence[Evidence]) -> Tool:
    """Return the tool, with the columns of the latest of these tables, which an earlier turn may have made."""
    tool = Tool.typed(QUERY_TABLE, QueryTable, partial(_query, find))
    heads = [re.search(r"^\| document \|.*", item.text, re.MULTILINE) for item in tables if item.kind == "table"]
    columns = "".join(f" Its columns include: {found[0]}" for found in heads[-1:] if found)
    return replace(tool, description=tool.description + columns, uses_results=True)


async def _query(find: FindTable, asked: QueryTable, context: ToolContext) -> Result:
    # These imports are late because they load DuckDB, which most teams do not use.
    from deskhand.tools.sql.loading.plain_rows import write_parquet
    from deskhand.tools.sql.options import SqlOptions
    from deskhand.tools.sql.toolset import Sql

    named = context.evidence[asked.evidence - 1 : asked.evidence] if asked.evidence else []
    source = next((item for item in named or reversed([*context.evidence, *context.results]) if item.table), None)
    if not (source and source.table and (table := await find(source.table))):
        raise ToolError("There is no such table of documents. Make it with tabulate_documents.")
    with scratch_folder() as scratch:
        remarks = await asyncio.to_thread(write_parquet, table, path := scratch / f"{NAME}.parquet")
        sql = Sql(SqlOptions(source=str(path)), scratch)
        try:
            rows = await sql.query(asked.sql, context.user)
        finally:
            sql.after_loading(sweep)  # A run that was stopped may leave a load under way, which goes on writing.
            await sql.close()
    found = await asyncio.to_thread(replace(rows, warnings=[table.note, *rows.warnings]).evidence, clean(asked.sql))
    found = found.model_copy(update={"location": QUERY_TABLE, "table": source.table, "label": source.label})
    return Result([found], note=clean(paragraphs(*remarks)))
