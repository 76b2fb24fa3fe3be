"""Decide when a run enters the queue, and where. A thread's runs go one at a time, and people take turns.

DBOS's partitions could keep a thread's order, but it picks among partitions at random. One person with many threads
would then crowd out the others, so a run waits here, marked `BEHIND`, until its turn has come.
"""

from deskhand.core.errors import Busy
from deskhand.jobs.runner import Runner
from deskhand.store import runs, threads
from deskhand.store.database import Connection, Row
from deskhand.store.threads import ThreadKey


def admit(connection: Connection, runner: Runner, thread: ThreadKey) -> None:
    """Queue the thread's next run, unless the thread has a run in the queue or at work."""
    threads.lock(connection, thread)
    first = threads.first_in_line(connection, thread)
    if first and first.worker == runs.BEHIND:
        # A run that has begun goes first. After those, everybody's first run goes before anybody's second, and so on.
        priority = 1 if first.attempt else 2 + threads.count_admitted(connection, thread.team, thread.person)
        if runs.leave_line(connection, first.id):
            runner.enqueue_attempt(connection, thread.team, first.id, first.attempt, priority)


def move_on(connection: Connection, runner: Runner, ended: Row) -> None:
    """Admit the run that waited for this one. If one is being stored just now, `recovery.py` finds it later."""
    if ended.worker != runs.BEHIND and threads.has_run_in_line(connection, thread := ThreadKey.of(ended)):
        admit(connection, runner, thread)


def first_worker(runner: Runner) -> str:
    """Return the `worker` of a new attempt. A server's attempt waits to be admitted, and a command takes its own."""
    return runs.BEHIND if runner.serving else runner.worker_id


def refuse_past_share(connection: Connection, thread: ThreadKey, limit: int) -> None:
    """Raise `Busy` if the queue is full and this thread's owner has more than an equal share of it."""
    if threads.count_unstarted(connection, thread.team) <= limit:
        return
    by_person = threads.count_unstarted_by_person(connection, thread.team)
    if (theirs := by_person[thread.person]) > max(1, limit // len(by_person)):
        raise Busy(f"The queue is full, and {theirs - 1} of your runs are waiting in it. Try again shortly.", 5)
