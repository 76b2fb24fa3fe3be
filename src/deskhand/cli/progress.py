"""A progress bar for long jobs, such as reading documents or running an evaluation."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, TextColumn, TimeRemainingColumn
from rich.progress import Progress as Bar

from deskhand.cli.view import printable
from deskhand.knowledge.ingest.progress import Progress, Report


@contextmanager
def progress_bar() -> Iterator[Report]:
    """Yield a function that reports progress. The bar appears at the first report, if standard error is a terminal."""
    console = Console(stderr=True)
    columns = BarColumn(), MofNCompleteColumn(), TimeRemainingColumn(), TextColumn("{task.description}", markup=False)
    bar = Bar(*columns, console=console, transient=True)
    task = bar.add_task("")

    def report(progress: Progress) -> None:
        if console.is_terminal:
            bar.update(task, completed=progress.done, total=progress.total, description=printable(progress.name))
            bar.start()

    try:
        yield report
    finally:
        if bar.live.is_started:
            bar.stop()
