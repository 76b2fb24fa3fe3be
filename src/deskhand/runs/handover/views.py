"""Show a conversation that was handed over: to the staff, and to a client that can only ask questions."""

from deskhand.access import reading
from deskhand.agents.notices import notice
from deskhand.core.events import Run
from deskhand.core.text import paragraphs
from deskhand.core.text.language import language_of
from deskhand.core.user import User
from deskhand.runs import stored
from deskhand.runs.handover.desk import Handover, name_in
from deskhand.runs.presentation import RunView, view_of
from deskhand.runs.runtime import Runtime
from deskhand.store import attachments, runs, threads
from deskhand.store.database import Connection
from deskhand.store.threads import ThreadKey

MOST_RUNS = 100


async def conversation(runtime: Runtime, handover: Handover, member: User) -> list[Run]:
    """Return the conversation's runs, oldest first, with as much of their evidence as the member may see."""
    thread = handover.thread_in(runtime.team)

    def read(connection: Connection) -> list[Run]:
        rows = threads.latest(connection, thread, MOST_RUNS, *runs.RESULT_COLUMNS, *runs.RIGHTS_COLUMNS)
        return [_for_staff(view_of(connection, runtime.team, member, row), stored.run_in(row)) for row in rows]

    return await runtime.database.search(read)


async def shares_attachment(runtime: Runtime, id: str, member: User) -> bool:
    """Return whether this file is in a conversation that the member may take."""
    team = runtime.team
    return reading.takes_handovers(team, member) and await runtime.database.read(
        lambda c: attachments.is_in_handover(c, team.name, id)
    )


async def with_unread(runtime: Runtime, user: User, run: Run) -> Run:
    """Put what the staff said meanwhile before the answer, for a client that hears only replies to its own requests."""
    if not runtime.team.handover:
        return run
    thread = ThreadKey(runtime.team.name, *user.person, run.thread_id or "")
    rows = await runtime.database.read(
        lambda c: threads.unheard(c, thread, run.run_id, MOST_RUNS, *runs.RESULT_COLUMNS)
    )
    unread = list(map(stored.run_in, rows))
    if not (unread or run.handover):
        return run
    language = language_of(run.question)

    def said(each: Run) -> str:
        if not (step := each.handover) or step.kind not in ("reply", "message"):
            return each.answer
        return paragraphs(notice(f"person_{step.kind}", language, name_in(step, language)), each.answer)

    return run.model_copy(update={"answer": paragraphs(*map(said, [*unread, run]))})


def _for_staff(view: RunView, run: Run) -> Run:
    """Return the run as the member may see it: only its question, if the answer rests on what they may not read."""
    if not view.is_closed:
        return view.of(run).model_copy(update={"sources": run.sources, "charts": []})
    kept = run.model_dump(include={"run_id", "thread_id", "question", "attachments", "created_at"})
    return Run(**kept, status="completed", restricted=True, answer=notice("restricted", language_of(run.question)))
