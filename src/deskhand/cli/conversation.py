"""Hold a conversation in the terminal: start each run, show its progress, and prompt for its approvals."""

import asyncio
import json
import sys
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import aclosing, suppress
from pathlib import Path
from uuid import uuid4

from rich.text import Text

from deskhand.access import links
from deskhand.cli.progress import progress_bar
from deskhand.cli.saving import check_target, save_new, save_numbered
from deskhand.cli.view import TerminalView, printable
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.config.telemetry import configure_traces
from deskhand.core.errors import DeskhandError, InputError, ModelError
from deskhand.core.events import ID_CHARACTERS, Approval, Request, Run
from deskhand.core.text import clean
from deskhand.core.user import User
from deskhand.exports.exporter import export, export_linked
from deskhand.runs.runtime import Runtime

ATTACH, EXPORT = "/attach ", "/export"


async def converse(
    team: TeamConfig,
    settings: Settings,
    question: str | None,
    *,
    thread: str | None,
    user_id: str | None,
    as_json: bool = False,
    files: Sequence[Path] = (),
    export_to: Path | None = None,
) -> None:
    """Answer `question`. If it is None, answer each question that the user types until the input ends."""
    if max(len(thread or ""), len(user_id or "")) > ID_CHARACTERS:
        raise InputError(f"--thread and --user take at most {ID_CHARACTERS} characters.")
    configure_traces(settings)
    async with Runtime.open(team, settings) as runtime, runtime.working():
        user = runtime.team.named_user(clean(user_id or ""))
        conversation = Conversation(runtime, user, thread or uuid4().hex[:8])
        with progress_bar() as report:
            synced = await runtime.library.sync(team.sources, report)
        for document in synced:
            if document.detail:
                conversation.say(f"{document.name}: {document.detail}", "yellow")
        if question is None:
            await conversation.chat()
        else:
            await conversation.ask(question, as_json=as_json, attached=await runtime.attach_files(files, user))
            if export_to:
                await conversation.export(export_to)


class Conversation:
    def __init__(self, runtime: Runtime, user: User, thread_id: str) -> None:
        self._runtime, self._user, self._thread_id, self._view = runtime, user, thread_id, TerminalView()
        self._last_run_id: str | None = None

    def say(self, text: str, style: str = "dim") -> None:
        self._view.err.print(Text(printable(text), style), soft_wrap=True)

    async def chat(self) -> None:
        self.say(f"Ask {self._runtime.team.name} anything. Ctrl-D leaves; --thread {self._thread_id} comes back.")
        ids: list[str] = []
        while (question := await _read("\n> ")) is not None:
            try:
                if question.startswith(ATTACH):
                    ids += await self._runtime.attach_files([path := _path_in(question)], self._user)
                    self.say(f"{path.name} goes with your next question.")
                elif question.split()[:1] == [EXPORT]:
                    await self.export(_path_in(question))
                elif question.strip():
                    sent, ids = ids, []
                    await self.ask(question, attached=sent)
            except DeskhandError as error:
                self.say(str(error), "red")

    async def ask(self, question: str, *, as_json: bool = False, attached: Sequence[str] = ()) -> None:
        ids = list(attached)
        request = Request(question=question, thread_id=self._thread_id, include_steps=True, attachments=ids)
        run = await self._runtime.start(request, self._user)
        for attachment in run.attachments:
            if attachment.detail:
                self.say(f"{attachment.name}: {attachment.detail}", "yellow")
        run = await self._watch(run)
        while run.status == "waiting" and not as_json and await self._decide(run):
            run = await self._watch(run)
        if as_json:
            print(run.model_dump_json(indent=2))
        if run.status == "failed":
            raise ModelError(run.detail)
        self._last_run_id = run.run_id
        if not as_json:
            self._view.show(run)
            await self._save_charts(run)
            await self._save_files(run)

    async def export(self, path: Path) -> None:
        """Save the last answer as a new file, in the format that its suffix names."""
        format = check_target(path)
        if not self._last_run_id:
            raise InputError("There is no answer to export yet. Ask a question first.")
        save_new(path, (await export(self._runtime, self._last_run_id, self._user, format)).content)
        self.say(f"Saved {path}")

    async def _watch(self, run: Run) -> Run:
        async with aclosing(self._runtime.follow_or_cancel(run.run_id, self._user)) as events:
            return await self._view.watch(events)

    async def _decide(self, run: Run) -> bool:
        """Prompt for each of the run's approvals, and return whether all of them were decided."""
        decided = [await self._put_to_user(approval) for approval in run.approvals]
        return all(decided)

    async def _put_to_user(self, approval: Approval) -> bool:
        self.say(f"\n{approval.agent} asks to run {approval.tool}", "bold yellow")
        self.say(links.inert(json.dumps(approval.arguments, ensure_ascii=False, indent=2)), "none")
        if approval.reason:
            self.say(approval.reason, "yellow")
        asking = approval.is_question
        reply = None if approval.by else await _read("Your answer (none declines): " if asking else "Approve? [y/N] ")
        if reply is None:
            who = f"Someone in the group {approval.by}" if approval.by else "You"
            self.say(f"{who} can decide in the console of `deskhand serve`, or with POST /approvals/{approval.id}.")
            return False
        reply = clean(reply.strip())
        approve = reply.lower() not in ("", "n", "no") if asking else reply.lower() in ("y", "yes")
        await self._runtime.decide(approval.id, self._user, approve=approve, note=reply if asking and reply else None)
        return True

    async def _save_charts(self, run: Run) -> None:
        folder = Path("charts")
        drawn = await self._runtime.charts(run.run_id, self._user) if run.charts else []
        for chart, svg in zip(run.charts, drawn, strict=True):
            folder.mkdir(exist_ok=True)
            (file := folder / f"{run.run_id[:8]}-{chart.id}.svg").write_text(svg, encoding="utf-8")
            self.say(f"{chart.title}: {file}")

    async def _save_files(self, run: Run) -> None:
        for link in run.files:
            file = await export_linked(self._runtime, link, self._user)
            self.say(f"Saved {save_numbered(Path('files'), link.name, file.content)}")


def _path_in(command: str) -> Path:
    """Return the file that a command names. A terminal quotes a file that is dropped on it, or escapes its spaces."""
    return Path(command.strip().partition(" ")[2].strip().strip("'\"").replace("\\ ", " "))


async def _read(prompt: str) -> str | None:
    """Return a typed line, or None at the end of input. A daemon thread reads it, so Ctrl-C need not wait for Enter."""
    line: Future[str | None] = Future()

    def read() -> None:
        typed = None
        with suppress(EOFError):
            typed = input()
        if line.set_running_or_notify_cancel():
            line.set_result(typed)

    print(prompt, end="", file=sys.stderr, flush=True)
    threading.Thread(target=read, daemon=True).start()
    return await asyncio.wrap_future(line)
