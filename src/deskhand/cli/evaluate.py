"""`deskhand eval` and `deskhand export-cases`."""

import asyncio
import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import Annotated

import typer

from deskhand.cli.options import Docs, TeamFile, load, load_for_asking
from deskhand.core.errors import InputError

BELOW_THRESHOLD = 3
"""The exit code when accuracy is below `--fail-under`. An error exits with 1, and a wrong option with 2."""


def _proportion(given: str) -> Fraction:
    """Parse `90%`, `90` or `0.9` as a fraction between 0 and 1."""
    if found := re.fullmatch(r"([0-9]{1,3}(?:\.[0-9]{1,9})?) ?(%?)", given):
        number = Fraction(found[1])
        if (share := number / 100 if found[2] or number > 1 else number) <= 1:
            return share
    raise typer.BadParameter("write it as 90% or 0.9")


def evaluate(
    file: Annotated[Path, typer.Argument(metavar="CASES", help="The cases, as a YAML, CSV or JSON Lines file.")],
    team: TeamFile = None,
    docs: Docs = None,
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="NAME", help="Write NAME.json and NAME.html.")
    ] = Path("eval-report"),
    compare: Annotated[
        Path | None, typer.Option(metavar="REPORT", help="Compare with an earlier report's .json file.")
    ] = None,
    fail_under: Annotated[
        Fraction | None, typer.Option(parser=_proportion, metavar="90%", help="Exit with 3 if accuracy is lower.")
    ] = None,
    concurrency: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="How many cases run at once. [default: 4; 1 with a small model]"),
    ] = None,
    allow_writes: Annotated[
        bool, typer.Option("--allow-writes", help="Run tools that may write too, unless they need approval.")
    ] = False,
) -> None:
    """Ask each case's question and score the answers. Only read-only tools are run."""
    config, settings = load_for_asking(team, docs)
    from deskhand.cli.scorecard import Scorecard
    from deskhand.evals.case_files import read_cases
    from deskhand.evals.report import Report

    cases = read_cases(file.expanduser(), config)
    if fail_under is not None and not any(case.expects for case in cases):
        raise InputError(f"--fail-under needs a case that expects something, such as `facts`. {file} has none.")
    scorecard = Scorecard(output.expanduser(), Report.read(compare.expanduser()) if compare else None, allow_writes)
    accuracy = asyncio.run(scorecard.fill(config, settings, cases, concurrency)).accuracy
    if fail_under is not None and accuracy.count < fail_under * accuracy.of:
        print(f"Accuracy is {accuracy}, below {float(fail_under * 100):g}%.", file=sys.stderr)
        raise typer.Exit(BELOW_THRESHOLD)


def export_cases(
    runs: Annotated[
        list[str] | None, typer.Argument(metavar="[RUN_ID]...", help="The ids of the runs to export.")
    ] = None,
    voted_down: Annotated[
        bool, typer.Option("--voted-down", help="Export every run that its asker voted down.")
    ] = False,
    team: TeamFile = None,
) -> None:
    """Print stored runs as YAML cases for `deskhand eval`."""
    if not (runs or voted_down):
        raise InputError("Give the id of a run, or --voted-down.")
    config, settings = load(team)
    from deskhand.evals.export import export
    from deskhand.store.looking import looking

    with looking(settings) as connection:
        cases = export(connection, runs or [], voted_down_in=config.name if voted_down else None)
    if not cases:
        print(f"No run of the team {config.name} has been voted down.", file=sys.stderr)
    sys.stdout.buffer.write(cases.encode())
