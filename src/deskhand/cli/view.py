"""Show a run in the terminal: who is working, the answer as it is written, then its verdict and sources."""

import re
from collections.abc import AsyncIterator
from typing import assert_never

from rich.console import Console, Group, RenderableType
from rich.live import Live
from rich.markdown import Markdown
from rich.spinner import Spinner
from rich.text import Text

from deskhand.core.document_dates import age_in_words
from deskhand.core.events import Event, Reset, Run, Started, Step, Token

VERDICTS = {
    "PASS": ("✓ PASS", "green", "checked against the evidence"),
    "FAIL": ("✗ FAIL", "red", "the evidence does not bear this out"),
    "AMBIGUOUS": ("? AMBIGUOUS", "yellow", "it could not be confirmed"),
    "UNCHECKED": ("· UNCHECKED", "dim", "there was no evidence to check"),
}


def printable(text: str) -> str:
    """Remove control characters, so that text from a model or a document cannot send commands to the terminal."""
    return re.sub("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]", "", text)


class TerminalView:
    """A display of runs, which prints the answer on standard output and the steps that lead to it on standard error."""

    def __init__(self) -> None:
        self.out, self.err = Console(highlight=False), Console(stderr=True, highlight=False)
        self._steps_shown = 0
        self._parts: dict[str | None, str] = {}
        """The title of each part of a plan that is under way, by the id of its call."""

    async def watch(self, events: AsyncIterator[Event]) -> Run:
        """Show the events as they arrive, and return the run once it ends or waits.

        A resumed run replays its events from the start, so steps that an earlier call has shown are skipped.
        """
        draft, steps, spinner = "", 0, Spinner("dots", "supervisor", style="cyan")
        with Live(spinner, console=self.err, transient=True, refresh_per_second=12) as live:
            async for event in events:
                match event:
                    case Token():
                        draft += event.content
                    case Reset():
                        draft = ""
                    case Step():
                        spinner.update(text=Text(_spinner_label(event)))
                        line = self._line_of_plan(event) or _line(event)
                        if (steps := steps + 1) > self._steps_shown and line:
                            self.err.print(line, no_wrap=True, overflow="ellipsis")
                    case Run():
                        run = event
                    case Started():
                        pass
                    case _:
                        assert_never(event)
                live.update(Group(self._tail(draft), spinner))
        self._steps_shown = steps if run.status == "waiting" else 0
        return Run(**dict(run))

    def show(self, run: Run) -> None:
        answer = printable(run.answer)
        if self.out.is_terminal:
            self.out.print("", Markdown(answer, hyperlinks=False), "")
        else:
            print(answer, end="\n\n")
        for source in run.sources:
            is_its_own = source.date and source.date.kind in ("effective", "stated")
            age = age_in_words(source.date if is_its_own else None, superseded=source.superseded)
            where = " · ".join(dict.fromkeys(filter(None, (source.location, source.title, age, source.url))))
            self.out.print(Text.assemble((f"[{source.id}] ", "cyan"), printable(where)), soft_wrap=True)
        for action in run.actions:
            self.out.print(Text(f"{printable(action.tool)}: {action.outcome}"))
        if seen := dict.fromkeys(f"{one.figure} [{one.source}]" for one in run.proofs if one.kind == "seen"):
            self.out.print(Text(f"Read off a picture: {printable('; '.join(seen))}", "cyan"))
        if run.unverified:
            self.out.print(Text(f"Not in the evidence: {printable('; '.join(run.unverified))}", "red"))
        for sentence in run.unsupported:
            self.out.print(Text(f"In doubt: {printable(sentence)}", "red"))
        if run.detail:
            self.out.print(Text(printable(run.detail), "red"))
        if run.verdict:
            label, style, meaning = VERDICTS[run.verdict]
            cost = f" · ${run.usage.cost:.4f}" if run.usage.cost else ""
            calls = f"{run.usage.model_calls} model call{'' if run.usage.model_calls == 1 else 's'}"
            facts = f" {meaning} · {run.time_response:.1f} s · {calls}{cost}"
            self.out.print(Text.assemble((label, f"bold {style}"), (facts, "dim")), soft_wrap=True)

    def _line_of_plan(self, step: Step) -> Text | None:
        """Return the line that says that one part of the supervisor's plan has begun or ended."""
        if step.status == "tool_start" and step.title:
            title = self._parts[step.call] = " ".join(printable(step.title).split())
            return Text.assemble((f"○ {title}", "bold"), (f"  {_spinner_label(step)}", "dim"))
        if step.status == "tool_end" and step.call in self._parts:
            title = self._parts.pop(step.call)
            return Text(f"✗ {title}: failed", "yellow") if step.failed else Text(f"● {title}: done", "cyan")
        return None

    def _tail(self, draft: str) -> RenderableType:
        """Return as much of the draft's end as fits the screen. Text that scrolled off could not be erased later."""
        lines = list(Text(printable(draft), "italic").wrap(self.err, self.err.width)) if draft else []
        return Group(*lines[-max(self.err.height - 4, 1) :])


def _spinner_label(step: Step) -> str:
    """Return the name of the agent or tool that works after this step, with its progress if it has any."""
    if step.progress:
        return "{}: {:,} of {:,} documents".format(step.agent, *step.progress)
    if step.status == "tool_start" and step.tool:
        handed_to = step.tool.removeprefix("handoff_to_")
        return handed_to if handed_to != step.tool else f"{step.agent}: {printable(step.tool)}"
    return step.agent


def _line(step: Step) -> Text | None:
    content = " ".join(printable(step.content).split())
    if step.status == "tool_start" and step.agent != "validator":
        target = printable(step.tool or "").removeprefix("handoff_to_")
        return Text.assemble((f"{step.agent} → {target}", "cyan"), (f"  {content}", "dim"))
    if step.progress and step.progress[0] == step.progress[1]:  # Until then, the spinner shows how far it is.
        return Text(_spinner_label(step), "dim")
    if step.status == "tool_end" and (step.failed or step.grade not in (None, "PASS")):
        return Text.assemble((f"{step.agent}: {step.grade or 'failed'}", "yellow"), (f"  {content}", "dim"))
    return None
