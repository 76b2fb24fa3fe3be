"""`deskhand doctor`."""

import asyncio
import sys

import typer

from deskhand.cli.options import Docs, TeamFile


def doctor(team: TeamFile = None, docs: Docs = None) -> None:
    """Check each setting and dependency, and name the fix. It changes nothing.

    Each hosted model is sent a few short requests.
    """
    from deskhand.cli.diagnosis import Diagnosis

    sys.dont_write_bytecode = True  # Or loading the team's Python files would write beside them.
    diagnosis = Diagnosis()
    asyncio.run(diagnosis.run(team, docs))
    if diagnosis.failed:
        raise typer.Exit(1)
