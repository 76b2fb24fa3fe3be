"""The tools for a thread's attachments, which every specialist gets beside its own."""

import asyncio
import json
from collections.abc import AsyncIterator, Collection, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from deskhand.access.places import TABLE_SUFFIXES
from deskhand.core.events import Attachment
from deskhand.core.file_names import unnumbered, unused_name
from deskhand.core.scratch import scratch_folder, sweep
from deskhand.core.text import markers, paragraphs
from deskhand.core.text.intents import asks_for_summary
from deskhand.knowledge.library import Library
from deskhand.readers import has_pages
from deskhand.readers.formats import suffix_of
from deskhand.store.attachments import ATTACHED
from deskhand.tools.base import Result, Tool, ToolContext
from deskhand.tools.documents.reading import ReadDocument, read, read_document
from deskhand.tools.documents.search import Search, SearchWithin, search
from deskhand.tools.documents.viewing import VIEW_PAGE, viewing_tool
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.toolset import Sql

SEARCH = "Search the files that the user has attached."
READ = "Read a file that the user has attached: from its start, or one page or section."
NAMESAKES = (
    "These are different files that were attached under one name, the oldest first: {}. "
    "Use them all, unless the user says that one replaces another, and say which you used."
)


@asynccontextmanager
async def tools_for(
    library: Library, attached: Sequence[Attachment], context: ToolContext, taken: Collection[str]
) -> AsyncIterator[tuple[list[Tool], str]]:
    """Yield the tools for these attachments, and the instructions for them. `taken` has the names already in use."""
    ids, namesakes = [one.id for one in attached], _about_namesakes(attached)
    collections = [ATTACHED + id for id in ids]
    visible = library.visible_to(context.user, collections)

    async def look(asked: Search, context: ToolContext) -> Result:
        """Search the files, or else show how they begin: "What is this?" shares no word with any of them."""
        found = (
            Result() if asks_for_summary(asked.query) else await search(visible, SearchWithin(**dict(asked)), context)
        )
        if found.evidence or not (newest := [one for one in await visible.all() if one.id in ids[-3:]]):
            return found
        room = context.limits.document_characters // len(newest)
        openings = [
            await read(visible, one, ReadDocument(document=one.name), context, room, with_outline=False)
            for one in newest
        ]
        return Result(
            [item for one in openings for item in one.evidence],
            note=f"These are not shown: {_names(attached[:-3])}." if attached[:-3] else "",
            extents=[extent for one in openings for extent in one.extents],
        )

    tools = [replace(Tool.typed("search_attachments", Search, look, prefetch="query"), description=SEARCH)]
    if not context.limits.simple_tools:
        tools.append(
            replace(Tool.typed("read_attachment", ReadDocument, partial(read_document, visible)), description=READ)
        )
        viewable = (one for one in attached if one.id in context.viewable_attachments and has_pages(one.name))
        if context.sees and VIEW_PAGE not in taken and any(viewable):
            tools.append(viewing_tool(library, []))
    if not (tables := [one for one in attached if suffix_of(one.name) in TABLE_SUFFIXES]):
        yield tools, namesakes
        return
    with scratch_folder() as scratch:
        (folder := scratch / "attached").mkdir()
        for table in tables:
            _, content = await library.original(table.id, user=context.user, collections=collections)
            short = (Path(table.name).stem.lstrip(".~")[:60] or "data") + suffix_of(table.name)
            name = unused_name(short, [path.name for path in folder.iterdir()])  # Two long names may begin alike.
            await asyncio.to_thread(content.write_to, folder / name)
        sql = Sql(SqlOptions(source=str(folder)), scratch)
        try:
            names = (
                {"run_sql": "query_attachments", "find_tables": "find_attached_tables"} if "run_sql" in taken else {}
            )
            queries = [replace(tool, name=names.get(tool.name, tool.name)) for tool in await sql.tools(context)]
            told = f"The attached files are tables too. Count and add up with {queries[0].name}, not from passages."
            schema = (await sql.instructions(context)).replace("find_tables", names.get("find_tables", "find_tables"))
            yield [*tools, *queries], paragraphs(namesakes, told, schema)
        finally:
            sql.after_loading(sweep)  # A run that was stopped may leave a load under way, which goes on writing.
            await sql.close()


def _about_namesakes(attached: Sequence[Attachment]) -> str:
    groups: dict[str, list[Attachment]] = {}
    for one in attached:
        groups.setdefault(unnumbered(one.name).casefold(), []).append(one)
    return paragraphs(*(NAMESAKES.format(_names(group)) for group in groups.values() if group[1:]))


def _names(attached: Sequence[Attachment]) -> str:
    return markers.escape(json.dumps([one.name for one in attached], ensure_ascii=False))
