"""`deskhand ask` and `deskhand chat`."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.options import Docs, TeamFile, load_for_asking

Thread = Annotated[str | None, typer.Option(metavar="ID", help="Continue the conversation that has this id.")]
UserId = Annotated[str | None, typer.Option("--user", metavar="ID", help="Ask as this person, for tools with `bind`.")]


def ask(
    question: Annotated[str, typer.Argument(help="The question, or `-` to read it from standard input.")],
    team: TeamFile = None,
    docs: Docs = None,
    thread: Thread = None,
    user: UserId = None,
    attach: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Attach this file. It can be repeated.")
    ] = None,
    export: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also save the answer as this new `.docx`, `.xlsx`, `.csv` or `.md` file."),
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the run as JSON, and ask for no approval.")] = False,
) -> None:
    """Ask one question, and print the checked answer with its sources.

    The answer goes to standard output. In a terminal, the draft shows as it is written. Charts are saved in `./charts`,
    and files that the question asks for in `./files`.
    """
    if export:
        from deskhand.cli.saving import check_target

        check_target(export)
    config, settings = load_for_asking(team, docs)
    from deskhand.cli.conversation import converse
    from deskhand.runs.intake import check_question

    if (question := sys.stdin.read() if question == "-" else question).strip() or not attach:
        check_question(question)
    asyncio.run(
        converse(
            config,
            settings,
            question,
            thread=thread,
            user_id=user,
            as_json=as_json,
            files=attach or [],
            export_to=export,
        )
    )


def chat(team: TeamFile = None, docs: Docs = None, thread: Thread = None, user: UserId = None) -> None:
    """Hold a conversation with the team.

    Type `/attach FILE` to send a file with your next question, `/export FILE` to save the last answer, or Ctrl-D to
    leave.
    """
    config, settings = load_for_asking(team, docs)
    from deskhand.cli.conversation import converse

    asyncio.run(converse(config, settings, None, thread=thread, user_id=user))
