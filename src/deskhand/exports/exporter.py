"""Gather what a viewer may see of a run, and have a child process write it as a file."""

import asyncio
from dataclasses import dataclass
from urllib.parse import parse_qsl, urlsplit
from weakref import WeakValueDictionary

from deskhand.core.errors import Conflict, DeskhandError, InputError, NotFound, TooLarge
from deskhand.core.events import FileLink, Run
from deskhand.core.file_names import export_name
from deskhand.core.processes import Crashed, ProcessPool
from deskhand.core.tables import WholeTable
from deskhand.core.user import User
from deskhand.exports.formats import FORMATS, Material, write
from deskhand.runs.runtime import Runtime
from deskhand.store import whole_tables

SECONDS, MEMORY, AT_ONCE = 120, 2**31, 2

_pools: WeakValueDictionary[asyncio.AbstractEventLoop, ProcessPool[bytes | DeskhandError]] = WeakValueDictionary()
"""The processes that write files. A pool lasts only while an export is using it, so an idle server keeps none."""

_NO_ANSWER = {
    "running": "The run has no answer yet. Export it once it has ended.",
    "waiting": "The run has no answer yet, because it waits for an approval.",
    "cancelled": "The run was cancelled, so it has no answer to export.",
    "failed": "The run failed, so it has no answer to export.",
}


@dataclass(frozen=True)
class ExportedFile:
    name: str
    media_type: str
    content: bytes


async def export(runtime: Runtime, run_id: str, viewer: User, format: str, source: int | None = None) -> ExportedFile:
    """Return a run's answer as a file, or only the rows of the source with the id `source`."""
    if format not in FORMATS:
        raise InputError(f"There is no format {format!r}. The formats are {', '.join(FORMATS)}.")
    run = _narrowed(await runtime.get(run_id, viewer, steps=False), source)
    charts = await runtime.charts(run_id, viewer) if run.charts else []
    tables = {} if viewer.public else await _whole_tables(runtime, run)
    material = Material(run, charts, tables, only_rows=source is not None, is_public=viewer.public)
    content = await _written(material, format)
    return ExportedFile(export_name(run.question, format), FORMATS[format].media_type, content)


async def export_linked(runtime: Runtime, link: FileLink, viewer: User) -> ExportedFile:
    """Return one of a run's `files`. Its address may name an earlier run of the thread."""
    address = urlsplit(link.url)
    query = dict(parse_qsl(address.query))
    run_id, source = address.path.removeprefix("/runs/").removesuffix("/export"), query.get("source")
    return await export(runtime, run_id, viewer, query.get("format", ""), int(source) if source else None)


def _narrowed(run: Run, source: int | None) -> Run:
    """Return the run with only the wanted source, if one is named. Raise if there is nothing to export."""
    if run.status != "completed" or not run.answer.strip():
        raise Conflict(_NO_ANSWER.get(run.status, "The run has no answer to export."))
    if source is None:
        return run
    if not (wanted := [one for one in run.sources if one.id == source and one.excerpt]):
        raise NotFound(f"The answer has no source {source} with rows that you may see.")
    return run.model_copy(update={"sources": wanted, "charts": []})


async def _whole_tables(runtime: Runtime, run: Run) -> dict[str, WholeTable]:
    ids = {source.table for source in run.sources if source.table}
    return await runtime.database.read(
        lambda connection: {id: table for id in ids if (table := whole_tables.find(connection, id))}
    )


async def _written(material: Material, format: str) -> bytes:
    """Write the file in a child process, because a long table or an intricate text would stall a thread's server."""
    loop = asyncio.get_running_loop()
    pool = _pools.get(loop) or _pools.setdefault(loop, ProcessPool(write, size=AT_ONCE, memory=MEMORY))
    try:
        written = await pool.run(SECONDS, material, format)
    except (TimeoutError, Crashed) as error:
        limit = f"{MEMORY // 2**30} GB of memory" if isinstance(error, Crashed) else f"{SECONDS} seconds"
        raise TooLarge(f"The file could not be written within {limit}. Export one source, or choose csv.") from None
    finally:
        await pool.close()
    if isinstance(written, DeskhandError):
        raise written
    return written
