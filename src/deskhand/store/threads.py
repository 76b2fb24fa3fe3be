"""Queries on threads. A thread has no table: it is one person's runs, in one team, with one `thread_id`."""

from collections.abc import Collection, Sequence
from functools import cache
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from deskhand.store.database import Connection, Row, lock_name, now_in
from deskhand.store.tables.channels import handovers
from deskhand.store.tables.runs import BEHIND, UNFINISHED, runs

Person = tuple[str, str]
"""A realm, and a user's id in it."""


class ThreadKey(NamedTuple):
    """The four columns that name a thread."""

    team: str
    realm: str
    user_id: str
    thread_id: str

    @classmethod
    def of(cls, run: Any) -> Self:
        """Return the key of the thread that a run's row belongs to."""
        return cls(run.team, run.realm, run.user_id, run.thread_id)

    @property
    def person(self) -> Person:
        return self.realm, self.user_id


HAS_READ_PRIVATE_TEXT = runs.c.label.contains('"private":true')
_RUNNING = runs.c.status == "running"
_IS_BEHIND = runs.c.worker.is_not_distinct_from(BEHIND)
_NEWEST_FIRST = runs.c.created_at.desc()
_IN_BOUND_THREAD = sa.and_(*(runs.c[name] == sa.bindparam(name) for name in ThreadKey._fields))
_HAS_RUN_IN_LINE = sa.select(sa.exists().where(_RUNNING, _IN_BOUND_THREAD, runs.c.worker == BEHIND))


def of_person(team: str, person: Person) -> sa.ColumnElement[bool]:
    return sa.and_(runs.c.team == team, runs.c.realm == person[0], runs.c.user_id == person[1])


def in_thread(thread: ThreadKey, table: sa.Table = runs) -> sa.ColumnElement[bool]:
    return sa.and_(*(table.c[name] == value for name, value in thread._asdict().items()))


def lock(connection: Connection, thread: ThreadKey) -> None:
    """Make other transactions that lock this thread wait until this one ends."""
    lock_name(connection, repr(list(thread)))


# What a thread holds.


def overview(connection: Connection, thread: ThreadKey) -> Row:
    """Return the database's time as `now`, with the thread's `title`, `last` run's time and count of `running` runs."""
    return connection.execute(_overview(now_in(connection)), thread._asdict()).one()


def run_ids(connection: Connection, thread: ThreadKey) -> Sequence[str]:
    """Return the ids of the thread's runs, oldest first."""
    return connection.scalars(sa.select(runs.c.id).where(in_thread(thread)).order_by(runs.c.created_at)).all()


def run_ids_in_realm(connection: Connection, realm: str, thread_ids: Collection[str]) -> Sequence[str]:
    return connection.scalars(sa.select(runs.c.id).where(runs.c.realm == realm, runs.c.thread_id.in_(thread_ids))).all()


def summaries(connection: Connection, team: str, person: Person, limit: int, offset: int) -> Sequence[Row]:
    """Return the `thread_id`, `title`, `turns` and `updated_at` of a person's threads, most recently used first.

    A thread with no title of its own is named after its first question.
    """
    updated = sa.func.max(runs.c.created_at).label("updated_at")
    turns, given = sa.func.count().label("turns"), sa.func.max(runs.c.title).label("given")
    grouped = sa.select(runs.c.thread_id, turns, updated, given).where(of_person(team, person))
    page = grouped.group_by(runs.c.thread_id).order_by(updated.desc()).limit(limit).offset(offset).subquery()
    asked = of_person(team, person), runs.c.thread_id == page.c.thread_id, runs.c.question != ""
    first = sa.select(sa.func.substr(runs.c.question, 1, 100)).where(*asked).order_by(runs.c.created_at).limit(1)
    title = sa.func.coalesce(page.c.given, first.scalar_subquery(), "…").label("title")
    return connection.execute(sa.select(page, title).order_by(page.c.updated_at.desc())).all()


def last_question(connection: Connection, thread: ThreadKey, besides: str) -> str:
    """Return the last question that the team was asked in the thread, leaving out the run with the id `besides`."""
    asked = sa.select(runs.c.question).where(in_thread(thread), runs.c.handover.is_(None), runs.c.id != besides)
    return connection.scalar(asked.order_by(_NEWEST_FIRST).limit(1)) or ""


def latest(connection: Connection, thread: ThreadKey, limit: int, *columns: str) -> list[Row]:
    """Return these columns of the thread's latest runs, oldest first."""
    return _latest(connection, limit, columns, in_thread(thread))


def unheard(connection: Connection, thread: ThreadKey, run_id: str, limit: int, *columns: str) -> list[Row]:
    """Return the runs between this one and the question before it, oldest first. They are what the staff said."""
    asked_at = sa.select(runs.c.created_at).where(runs.c.id == run_id).correlate(None).scalar_subquery()
    before = sa.and_(in_thread(thread), runs.c.created_at < asked_at)
    heard = sa.select(sa.func.max(runs.c.created_at)).where(before, runs.c.question != "").correlate(None)
    return _latest(connection, limit, columns, before, runs.c.created_at > heard.scalar_subquery())


# The earlier turns that a model is shown. Each run's `result`, `label` and `user_id` are returned, oldest first.


def answered(
    connection: Connection, thread: ThreadKey, asked_at: float, limit: int, *, shared: bool, only_before: bool
) -> list[Row]:
    """Return the runs that have an answer, that were written to a person, or that were cancelled before `asked_at`.

    In a `shared` thread, everybody's runs in the realm count. With `only_before`, no run after `asked_at` does.
    """
    whose = [runs.c[name] == value for name, value in thread._asdict().items() if not (shared and name == "user_id")]
    before = runs.c.created_at < asked_at
    counts = sa.or_(runs.c.answer != "", sa.and_(runs.c.status == "cancelled", before), runs.c.handover == "message")
    return _results(connection, limit, *whose, counts, before if only_before else sa.true())


def with_same_words(
    connection: Connection, team: str, person: Person, questions: set[str], answers: set[str], limit: int
) -> list[Row]:
    """Return the person's recent completed runs that have one of these questions or answers."""
    alike = sa.or_(runs.c.answer.in_(answers), runs.c.question.in_(questions))
    return _results(connection, limit, _is_recent(team, person), runs.c.status == "completed", alike)


def with_unknown_outcome(connection: Connection, team: str, person: Person, questions: set[str]) -> list[Row]:
    """Return the person's recent runs that have one of these questions, and a call whose outcome is unknown."""
    unknown = runs.c.result.contains('"outcome":"unknown"')
    return _results(connection, None, _is_recent(team, person), runs.c.question.in_(questions), unknown)


def has_private_run(connection: Connection, team: str, person: Person) -> bool:
    """Return whether any of the person's recent runs has read private text."""
    return bool(_latest(connection, 1, ["id"], _is_recent(team, person), HAS_READ_PRIVATE_TEXT))


# The order in which a thread's runs are worked on.


def first_in_line(connection: Connection, thread: ThreadKey) -> Row | None:
    """Return the run whose turn it is: one that is queued or at work, else one that is to resume, else the oldest."""
    query = sa.select(*runs.c["id", "attempt", "worker"]).where(_RUNNING, in_thread(thread))
    return connection.execute(query.order_by(_IS_BEHIND, runs.c.attempt == 0, runs.c.created_at).limit(1)).first()


def has_run_in_line(connection: Connection, thread: ThreadKey) -> bool:
    return bool(connection.scalar(_HAS_RUN_IN_LINE, thread._asdict()))


def count_admitted(connection: Connection, team: str, person: Person) -> int:
    """Return how many of the person's runs are queued or at work."""
    query = sa.select(sa.func.count()).where(_RUNNING, of_person(team, person), ~_IS_BEHIND)
    return connection.execute(query).scalar_one()


def count_unstarted(connection: Connection, team: str) -> int:
    """Return how many of the team's runs are queued, or wait for their turn in a thread."""
    return connection.execute(_count_unstarted(team)).scalar_one()


def count_unstarted_by_person(connection: Connection, team: str) -> dict[Person, int]:
    query = _count_unstarted(team).add_columns(*runs.c["realm", "user_id"]).group_by(*runs.c["realm", "user_id"])
    return {(realm, user_id): count for count, realm, user_id in connection.execute(query)}


def stalled(connection: Connection, team: str) -> list[ThreadKey]:
    """Return the threads whose runs all wait for an earlier run that is no longer there."""
    key = runs.c[ThreadKey._fields]
    query = sa.select(*key).where(_RUNNING, runs.c.team == team).group_by(*key)
    all_behind = sa.func.min(sa.case((_IS_BEHIND, 1), else_=0)) == 1
    return [ThreadKey(*row) for row in connection.execute(query.having(all_behind))]


# Retention.


def expired_runs(
    connection: Connection, team: str, seconds: float, limit: int, among: Collection[str] | None = None
) -> dict[str, ThreadKey]:
    """Return, by id, the thread of each finished run that was asked and last resumed more than `seconds` ago.

    The runs of a thread that is handed over to a person are left out.
    """
    before = now_in(connection) - seconds
    handed_over = sa.exists().where(*(handovers.c[name] == runs.c[name] for name in ThreadKey._fields))
    query = sa.select(*runs.c["id", *ThreadKey._fields]).where(
        runs.c.team == team,
        runs.c.created_at < before,
        sa.or_(runs.c.resumed_at.is_(None), runs.c.resumed_at < before),
        runs.c.status.not_in(UNFINISHED),
        ~handed_over.correlate(runs),
        sa.true() if among is None else runs.c.id.in_(among),
    )
    return {row.id: ThreadKey.of(row) for row in connection.execute(query.limit(limit))}


def _latest(
    connection: Connection, limit: int | None, columns: Sequence[str], *where: sa.ColumnElement[bool]
) -> list[Row]:
    query = sa.select(*runs.c[*columns]).where(*where).order_by(_NEWEST_FIRST).limit(limit)
    return list(reversed(connection.execute(query).all()))


def _results(connection: Connection, limit: int | None, *where: sa.ColumnElement[bool]) -> list[Row]:
    return _latest(connection, limit, ["result", "label", "user_id", "charts"], *where)


def _is_recent(team: str, person: Person) -> sa.ColumnElement[bool]:
    """Match the person's latest thousand runs."""
    return runs.c.id.in_(sa.select(runs.c.id).where(of_person(team, person)).order_by(_NEWEST_FIRST).limit(1000))


def _count_unstarted(team: str) -> sa.Select[int]:
    unstarted = sa.or_(runs.c.worker.is_(None), runs.c.worker == BEHIND)
    return sa.select(sa.func.count()).where(_RUNNING, runs.c.team == team, unstarted)


@cache
def _overview(now: sa.ColumnElement[float]) -> sa.Executable:
    last, title = sa.func.max(runs.c.created_at).label("last"), sa.func.max(runs.c.title).label("title")
    running = sa.func.count().filter(_RUNNING).label("running")
    return sa.select(now.label("now"), last, title, running).where(_IN_BOUND_THREAD)
