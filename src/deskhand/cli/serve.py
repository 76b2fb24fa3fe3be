"""`deskhand serve`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.options import Docs, TeamFile, load
from deskhand.core.errors import DeskhandError


def serve(
    team: TeamFile = None,
    docs: Docs = None,
    reload: Annotated[bool, typer.Option("--reload", help="Restart when a .py, .yaml or .env file changes.")] = False,
) -> None:
    """Serve the HTTP API and the console.

    The server waits up to 10 seconds for the sources of documents to sync, and the sync then goes on in the background.
    """
    if not reload:
        return _serve(team, docs)
    from watchfiles import DefaultFilter, run_process

    def matters(change: int, path: str) -> bool:
        return path.endswith((".py", ".yaml", ".yml", ".env")) and DefaultFilter()(change, path)  # type: ignore[arg-type]

    run_process(
        *{Path.cwd(), (team or Path()).parent}, target=_serve_or_report, args=(team, docs), watch_filter=matters
    )
    return None


def _serve(team: Path | None, docs: str | None) -> None:
    config, settings = load(team, docs)
    from deskhand.server.serve import serve

    serve(config, settings)


def _serve_or_report(team: Path | None, docs: str | None) -> None:
    """Serve under `--reload`, where an error is printed and the next change to a file starts the server again."""
    try:
        _serve(team, docs)
    except DeskhandError as error:
        print(f"deskhand: {error}\nWaiting for a change.", file=sys.stderr)
