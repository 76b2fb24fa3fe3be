"""`deskhand doctor`."""

import asyncio
import sys

import typer

from deskhand.cli.options import Docs, TeamFile


def doctor(team: TeamFile = None, docs: Docs = None) -> None:
    """Check each setting and dependency, and name the fix. It changes nothing.

    It says whether a migration is pending, and tries each source of documents. Each hosted model is sent a few short
    requests, which ask for a reply, a tool call and a grade.
    """
    from deskhand.cli.diagnosis import Diagnosis

    sys.dont_write_bytecode = True  # Otherwise, importing the team's Python files would write `__pycache__`.
    diagnosis = Diagnosis()
    asyncio.run(diagnosis.run(team, docs))
    if diagnosis.failed:
        raise typer.Exit(1)
