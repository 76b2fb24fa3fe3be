"""`deskhand ask` and `deskhand chat`."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.options import Docs, TeamFile, load_for_asking

Thread = Annotated[str | None, typer.Option(metavar="ID", help="Go on with this conversation.")]
UserId = Annotated[str | None, typer.Option("--user", metavar="ID", help="Ask as this person, for tools with `bind`.")]


def ask(
    question: Annotated[str, typer.Argument(help="In English, Vietnamese or Chinese; `-` reads standard input.")],
    team: TeamFile = None,
    docs: Docs = None,
    thread: Thread = None,
    user: UserId = None,
    attach: Annotated[list[Path] | None, typer.Option(metavar="FILE", help="Ask about this file too.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the run as JSON, and ask for no approval.")] = False,
) -> None:
    """Ask one question, and print the checked answer with its sources."""
    config, settings = load_for_asking(team, docs)
    from deskhand.cli.conversation import converse
    from deskhand.runs.intake import check_question

    check_question(question := sys.stdin.read() if question == "-" else question)
    asyncio.run(converse(config, settings, question, thread=thread, user_id=user, as_json=as_json, files=attach or []))


def chat(team: TeamFile = None, docs: Docs = None, thread: Thread = None, user: UserId = None) -> None:
    """Talk with the team. Ctrl-D leaves."""
    config, settings = load_for_asking(team, docs)
    from deskhand.cli.conversation import converse

    asyncio.run(converse(config, settings, None, thread=thread, user_id=user))
