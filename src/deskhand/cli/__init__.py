"""The `deskhand` command, and what it shows in a terminal.

This file lists the commands; start with `ask.py` for a typical one. Each command imports what it needs only when it
runs, so that `--help` is quick. Docstrings and `help` texts are also the entries of docs/reference/commands.md, so run
`python docs/generate.py` after changing one.
"""

import gc
import sys
from typing import Annotated

import typer

from deskhand.cli import ask, doctor, draw, evaluate, ingest, init, keys, manifest, rename, serve
from deskhand.core.errors import DeskhandError
from deskhand.core.text import redact

app = typer.Typer(
    help="A team of AI agents that checks each answer against its evidence.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (ask.ask, ask.chat, serve.serve, init.init, doctor.doctor, ingest.ingest, draw.draw, manifest.manifest):
    app.command()(command)
app.command("eval")(evaluate.evaluate)
app.command()(evaluate.export_cases)
app.add_typer(keys.app, name="keys")
app.add_typer(rename.app, name="rename")
app.command()(rename.retire)
app.command()(rename.claim)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"deskhand {version('deskhand')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.set_threshold(20_000)  # At the default, importing an SDK or parsing a large body causes full collections.
    try:
        app()
    except DeskhandError as error:
        sys.exit(f"deskhand: {redact(str(error))}")
    finally:
        gc.freeze()  # This skips the garbage collection of every imported object at exit.
