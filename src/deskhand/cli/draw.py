"""`deskhand draw`."""

from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.options import TeamFile, load
from deskhand.core.errors import InputError


def draw(
    workflow: Annotated[str | None, typer.Argument(help="A specialist with a workflow, or `file.py:Name`.")] = None,
    team: TeamFile = None,
    html: Annotated[bool, typer.Option("--html", help="Print a self-contained web page, not Mermaid.")] = False,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Write this .html, .svg or .mmd file.")] = None,
) -> None:
    """Draw the team, or one workflow, as Mermaid or as a web page."""
    from deskhand.diagrams.drawing import of_team, of_workflow

    config, _ = load(team)
    if workflow is None:
        diagram = of_team(config)
    elif ":" in workflow:
        diagram = of_workflow(workflow)
    elif (specialist := config.specialists.get(workflow)) and specialist.workflow:
        diagram = of_workflow(specialist.workflow)
    else:
        raise InputError(f"{workflow} has no workflow in this team. Name a specialist that has one, or `file.py:Name`.")
    suffix = ".html" if html else output.suffix.lower() if output else ""
    drawn = {".html": diagram.html, ".htm": diagram.html, ".svg": diagram.svg}.get(suffix, diagram.mermaid)()
    if not output:
        return print(drawn, end="")
    try:
        output.write_text(drawn, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {output}: {error.strerror}.") from None
    return None
