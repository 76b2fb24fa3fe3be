"""The command `deskhand ingest`, which uploads files or syncs the sources."""

import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from deskhand.cli.options import TeamFile, load
from deskhand.core.errors import InputError
from deskhand.core.text import split_names

if TYPE_CHECKING:
    from deskhand.store.documents import StoredDocument


def ingest(
    paths: Annotated[list[Path] | None, typer.Argument(metavar="[PATH]...", help="Files and folders.")] = None,
    collection: Annotated[
        str | None, typer.Option(metavar="NAME", help="The collection to add to or sync. [default: the team's first]")
    ] = None,
    groups: Annotated[str, typer.Option(metavar="A,B", help="Only their members will find these files.")] = "",
    confirm: Annotated[
        bool, typer.Option("--confirm-deletions", help="Delete what a source lacks, even if that is most of it.")
    ] = False,
    team: TeamFile = None,
) -> None:
    """Add files to a collection, as uploads. With no PATH, sync the team's folders and other sources."""
    import asyncio

    from deskhand.cli.progress import progress_bar
    from deskhand.cli.view import printable
    from deskhand.knowledge.ingest.uploads import choose_collection
    from deskhand.knowledge.library import Library
    from deskhand.knowledge.ownership import adopt
    from deskhand.models.embeddings import load_embedder
    from deskhand.store.migrate import open_database

    config, settings = load(team)
    chosen = choose_collection(config, collection)
    sources = {chosen: config.sources[chosen]} if collection else config.sources
    if not paths and groups:
        raise InputError("--groups needs a PATH. A synced folder's groups are set in the team file.")
    if paths and confirm:
        raise InputError("--confirm-deletions is for synced sources. Give it without a PATH.")
    if not paths and not any(sources.values()):
        raise InputError("The team has no source to sync. Give a PATH, or set `documents: ./folder` in the team file.")

    async def work(library: Library) -> "list[StoredDocument]":
        for warning in await adopt(database, config):
            print(warning, file=sys.stderr)
        try:
            with progress_bar() as report:
                if paths:
                    named, elsewhere = split_names(groups) or None, () if collection else sources
                    return await library.add(
                        paths, report, collection=chosen, groups=named, elsewhere=elsewhere, sources=config.sources
                    )
                await library.reread(report)
                done = await library.sync(
                    config.sources, report, force=True, confirm=confirm, collection=collection or None
                )
            for status in await library.sources.statuses(sources):
                for why, count in status.report.skipped.items() if status.report else ():
                    print(printable(f"{status.id}: {count} skipped as {why}"), file=sys.stderr)
            return done
        finally:
            await library.close()

    with closing(open_database(settings)) as database:
        done = asyncio.run(work(Library.of(config, database, load_embedder(settings), settings.deskhand_home)))
    _show(done)
    if paths and not groups:
        for kept_to, count in Counter(document.groups for document in done if document.groups).items():
            print(printable(f"{count} restricted to {', '.join(kept_to)}"), file=sys.stderr)
    if any(document.status == "failed" for document in done):
        raise typer.Exit(1)


def _show(done: "list[StoredDocument]") -> None:
    from deskhand.cli.view import printable

    for document in done:
        if document.detail:
            print(printable(f"{document.name}: {document.detail}"), file=sys.stderr)
        if document.status in ("indexed", "unchanged") and (document.excluded or document.superseded_by):
            mark = "excluded" if document.excluded else "superseded"
            print(printable(f"{document.name}: Searches leave it out, since it is marked as {mark}."), file=sys.stderr)
    counts = Counter(document.status for document in done if document.id or document.status == "failed")
    print(", ".join(f"{count} {status}" for status, count in sorted(counts.items())) or "Everything is up to date.")
