"""When a run enters the queue, and where. A thread's runs go one at a time, and people take turns."""

from typing import Any, NamedTuple

import sqlalchemy as sa

from deskhand.core.errors import Busy
from deskhand.jobs.queue import Queue
from deskhand.store.database import Database
from deskhand.store.tables.runs import BEHIND, runs

_RUNNING = runs.c.status == "running"
_IS_BEHIND = runs.c.worker.is_not_distinct_from(BEHIND)


class ThreadKey(NamedTuple):
    """The columns that name a thread. A run's row serves as well."""

    team: str
    realm: str
    user_id: str
    thread_id: str


_THREAD = ThreadKey._fields
IN_THREAD = sa.and_(*(runs.c[name] == sa.bindparam(name) for name in _THREAD))
"""For a statement that is built once, and given a `thread_key` each time."""
_HAS_FOLLOWER = sa.select(sa.exists().where(_RUNNING, IN_THREAD, runs.c.worker == BEHIND))


def thread_key(run: Any) -> dict[str, str]:
    return {name: getattr(run, name) for name in _THREAD}


def thread_of(run: Any) -> sa.ColumnElement[bool]:
    return sa.and_(_person_of(run), runs.c.thread_id == run.thread_id)


def lock_thread(connection: sa.Connection, database: Database, run: Any) -> None:
    database.lock(connection, repr(list(thread_key(run).values())))


def admit(connection: sa.Connection, queue: Queue, run: Any) -> None:
    """Queue the next run of this one's thread, unless the thread has a run in the queue or at work."""
    lock_thread(connection, queue.database, run)
    in_turn = _IS_BEHIND, runs.c.attempt == 0, runs.c.created_at  # What has begun goes before later questions.
    query = sa.select(*runs.c["id", "team", "attempt", "worker"]).where(_RUNNING, thread_of(run))
    first = connection.execute(query.order_by(*in_turn).limit(1)).first()
    if first and first.worker == BEHIND:
        # A person's first run goes before anybody's second, and so on.
        theirs = sa.select(sa.func.count()).where(_RUNNING, _person_of(run), ~_IS_BEHIND)
        priority = 1 if first.attempt else 2 + connection.execute(theirs).scalar_one()
        if connection.execute(runs.update().where(runs.c.id == first.id, _IS_BEHIND), {"worker": None}).rowcount:
            queue.enqueue(connection, first, priority)


def move_on(connection: sa.Connection, queue: Queue, ended: Any) -> bool:
    """This run has stopped, so its thread's next may start. `stalled_threads` finds one that came just too late."""
    if follows := ended.worker != BEHIND and connection.scalar(_HAS_FOLLOWER, thread_key(ended)):
        admit(connection, queue, ended)
    return bool(follows)


def stalled_threads(team: str, connection: sa.Connection) -> list[Any]:
    """Those whose runs all wait for one that is no longer there."""
    query = sa.select(*runs.c[_THREAD]).where(_RUNNING, runs.c.team == team).group_by(*runs.c[_THREAD])
    return list(connection.execute(query.having(sa.func.min(sa.case((_IS_BEHIND, 1), else_=0)) == 1)))


def refuse_past_share(connection: sa.Connection, run: Any, limit: int) -> None:
    """A full queue refuses only those who have more than an equal share of it."""
    unstarted = sa.or_(runs.c.worker.is_(None), runs.c.worker == BEHIND)
    waiting = sa.select(sa.func.count()).where(_RUNNING, runs.c.team == run.team, unstarted)
    if connection.execute(waiting).scalar_one() <= limit:
        return
    people = len(connection.execute(waiting.group_by(runs.c.realm, runs.c.user_id)).all())
    if (theirs := connection.execute(waiting.where(_person_of(run))).scalar_one()) > max(1, limit // people):
        raise Busy(f"The queue is full, and {theirs - 1} of your runs are waiting in it. Try again shortly.", 5)


def _person_of(run: Any) -> sa.ColumnElement[bool]:
    return sa.and_(runs.c.team == run.team, runs.c.realm == run.realm, runs.c.user_id == run.user_id)
