"""Run an evaluation in the terminal: show its progress, print the wrong cases and a summary, and write the report."""

import sys
from pathlib import Path
from tempfile import TemporaryFile

from deskhand.cli.progress import progress_bar
from deskhand.cli.view import printable
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.config.telemetry import configure_traces
from deskhand.core.errors import InputError
from deskhand.evals.cases import Case
from deskhand.evals.page import page
from deskhand.evals.report import Changes, Report, table
from deskhand.evals.scoring import CaseResult
from deskhand.evals.trial import check_approvals, check_models, try_cases
from deskhand.knowledge.ingest.progress import Progress
from deskhand.runs.runtime import Runtime


class Scorecard:
    def __init__(self, output: Path, earlier: Report | None, allow_writes: bool) -> None:
        """Raise `InputError` if the report cannot be written, so that the user learns it before any case is run."""
        if output.is_dir():
            output /= "eval-report"
        self._name = output.with_suffix("") if output.suffix.lower() in (".json", ".html") else output
        self._earlier, self._allow_writes = earlier, allow_writes
        self._results: list[CaseResult] = []
        try:
            output.parent.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=output.parent).close()
        except OSError as error:
            raise InputError(f"Cannot write in {output.parent}: {error.strerror}. Give another --output.") from None

    async def fill(self, team: TeamConfig, settings: Settings, cases: list[Case], concurrency: int | None) -> Report:
        configure_traces(settings)
        async with Runtime.open(team, settings) as runtime:
            await check_approvals(runtime.agents, cases)
            await _prepare(runtime)
            try:
                await self._try(runtime, cases, concurrency)
            except BaseException:
                if self._results:
                    saved = self._save(self._report(runtime), f"{self._name}.partial")
                    print(f"Stopped after {len(self._results)} of {len(cases)} cases: {saved}", file=sys.stderr)
                raise
        report = self._report(runtime)
        self._show(report)
        print(f"\nReport: {self._save(report, str(self._name))}")
        return report

    async def _try(self, runtime: Runtime, cases: list[Case], concurrency: int | None) -> None:
        with progress_bar() as advance:

            def note(result: CaseResult) -> None:
                self._results.append(result)
                wrong = sum(each.right is False for each in self._results)
                advance(Progress(len(self._results), len(cases), f"{wrong} wrong"))

            advance(Progress(0, len(cases), ""))
            await try_cases(runtime.agents, cases, note, concurrency, allow_writes=self._allow_writes)

    def _report(self, runtime: Runtime) -> Report:
        models = list(dict.fromkeys(model.name for model in runtime.agents.models.values()))
        return Report(
            team=runtime.team.name, models=models, results=sorted(self._results, key=lambda each: each.number)
        )

    def _show(self, report: Report) -> None:
        for result in report.results:
            if result.right is False:
                print(f"✗ {_heading(result)}\n    {printable(result.reasons)}\n")
        rows = table(report, self._earlier)
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            print("   ".join(map(str.ljust, row, widths)).rstrip())
        if unscored := len(report.results) - report.accuracy.of:
            print(f"\nNot scored, since nothing is expected of them: {unscored} of {len(report.results)} cases.")
        if not_run := ", ".join(dict.fromkeys(name for result in report.results for name in result.not_run)):
            fix = "List those that change nothing under `read_only`, or give --allow-writes."
            print(f"\nNot run, since they may write: {printable(not_run)}. {fix}")
        if self._earlier:
            changes = Changes.between(self._earlier, report)
            print(f"\nSince the earlier report: {changes}.")
            for word, changed in (("worse ", changes.worse), ("better", changes.better)):
                for result in changed:
                    print(f"  {word}  {_heading(result)}")

    def _save(self, report: Report, name: str) -> str:
        files = {f"{name}.json": report.model_dump_json(indent=2), f"{name}.html": page(report, self._earlier)}
        try:
            for file, content in files.items():
                Path(file).write_text(content, encoding="utf-8")
        except OSError as error:
            raise InputError(f"Cannot write {error.filename or name}: {error.strerror}.") from None
        return ", ".join(files)


async def _prepare(runtime: Runtime) -> None:
    await runtime.agents.prepare()
    await check_models(runtime.agents)
    with progress_bar() as advance:
        synced = await runtime.library.sync(runtime.team.sources, advance)
    for document in synced:
        if document.detail:
            print(printable(f"{document.name}: {document.detail}"), file=sys.stderr)


def _heading(result: CaseResult) -> str:
    question = " ".join(printable(result.case.question).split())
    return f"{result.number}. {question[:100]}{'…' if question[100:] else ''}"
