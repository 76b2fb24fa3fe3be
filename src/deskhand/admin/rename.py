"""Keep what is stored when a team or a specialist gets a new name, and end the runs of a team that has gone."""

import shutil

import sqlalchemy as sa

from deskhand.agents.prompts import HANDOFF
from deskhand.agents.state import State
from deskhand.config.settings import Settings
from deskhand.core.errors import Conflict, NotFound
from deskhand.knowledge import ownership
from deskhand.knowledge.index.part_files import folder_of
from deskhand.runs import stored, transitions
from deskhand.store import documents, realms
from deskhand.store.database import Database, now_in
from deskhand.store.tables.channels import deliveries, handovers
from deskhand.store.tables.runs import ABANDONED, approvals, keys, runs, usage, worker_is_alive, workers


def rename_team(database: Database, settings: Settings, old: str, new: str) -> str:
    """If the new name is in use, the two are merged. Returns what was moved, in words."""
    with database.transaction(write=True) as connection:
        _refuse_if_running(database, connection, settings, old)
        moved, answers = ownership.rename_team(connection, database, old, new)
        theirs, other = runs.update().where(runs.c.team == old), runs.alias()
        same_key = (other.c[name] == runs.c[name] for name in ("realm", "user_id", "idempotency_key"))
        connection.execute(theirs.where(sa.exists().where(other.c.team == new, *same_key)), {"idempotency_key": None})
        # These are in the queue of the old name. A takeover puts them in the new one.
        queued = theirs.where(runs.c.status == "running", runs.c.worker.is_(None))
        connection.execute(queued, {"worker": ABANDONED})
        counts = [
            connection.execute(table.update().where(table.c.team == old), {"team": new}).rowcount
            for table in (runs, approvals, keys, usage, handovers, deliveries)
        ]
        realms.rename_team(connection, old, new)
        shutil.rmtree(folder_of(settings.deskhand_home, old), ignore_errors=True)
        if not (moved or answers or any(counts)):
            known = sorted({*connection.scalars(sa.select(runs.c.team).distinct()), *documents.teams(connection)})
            raise NotFound(f"Nothing is stored for a team named {old}. There is: {', '.join(filter(None, known))}.")
        return "{} documents, {} runs, {} approvals and {} keys".format(moved, *counts[:3])


def rename_specialist(database: Database, settings: Settings, team: str, old: str, new: str) -> str:
    """Finished runs keep the name under which they were answered. Returns what was moved, in words."""
    with database.transaction(write=True) as connection:
        _refuse_if_running(database, connection, settings, team)
        moved, unfinished = ownership.rename_collection(connection, database, team, old, new), 0
        states = sa.select(runs.c.id, runs.c.state).where(runs.c.team == team, runs.c.state.is_not(None))
        for row in connection.execute(states.with_for_update()).all():
            if (state := stored.parsed(State, row.state)) and (renamed := _renamed(state, old, new)) != state:
                connection.execute(runs.update().where(runs.c.id == row.id), {"state": renamed.model_dump_json()})
                unfinished += 1
        if not (moved or unfinished):
            raise NotFound(f"Nothing is stored for a specialist named {old} in the team {team}.")
        return f"{moved} documents and {unfinished} unfinished runs"


def retire_team(database: Database, settings: Settings, team: str) -> int:
    """Returns how many runs were ended."""
    with database.transaction(write=True) as connection:
        _refuse_if_running(database, connection, settings, team)
        unfinished = runs.select().where(runs.c.team == team, runs.c.status.in_(transitions.UNFINISHED))
        for row in (rows := connection.execute(unfinished.with_for_update()).all()):
            transitions.give_up(connection, row, f"The team {team} has been retired.")
        return len(rows)


def stranded(settings: Settings, team: str, connection: sa.Connection) -> list[str]:
    """A warning for each other team that has unfinished runs and no process. Only the operator knows if it is gone."""
    alive = sa.select(workers.c.team).where(worker_is_alive(now_in(connection), settings.deskhand_takeover_seconds))
    left = runs.c.status.in_(transitions.UNFINISHED), runs.c.team != team, runs.c.team.not_in(alive)
    return [
        f"The team {name} is not running, and has {count} unfinished runs. If it is gone for good, `deskhand retire "
        f"{name}` ends them; if it became this team, `deskhand rename team {name} {team}` brings them here."
        for name, count in connection.execute(
            sa.select(runs.c.team, sa.func.count()).where(*left).group_by(runs.c.team)
        )
    ]


def _renamed(state: State, old: str, new: str) -> State:
    state = state.model_copy(deep=True)
    for call in state.work.calls:
        if call.tool == HANDOFF + old:
            call.tool = HANDOFF + new
        if call.work and call.work.agent == old:
            call.work.agent = new
    for draft in state.drafts:
        draft.author = new if draft.author == old else draft.author
    state.work.plan = [(new if name == old else name, task) for name, task in state.work.plan]
    return state


def _refuse_if_running(database: Database, connection: sa.Connection, settings: Settings, team: str) -> None:
    alive = worker_is_alive(database.now(), settings.deskhand_takeover_seconds)
    if connection.scalar(sa.select(sa.exists().where(workers.c.team == team, alive))):
        raise Conflict(f"The team {team} is running. Stop its servers first, or they would go on under the old name.")
