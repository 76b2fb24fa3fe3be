"""Keep what is stored when a team or a specialist gets a new name, and end the runs of a team that has gone."""

import shutil

from deskhand.agents.state import HANDOFF, State
from deskhand.config.settings import Settings
from deskhand.core.errors import Conflict, NotFound
from deskhand.knowledge import ownership
from deskhand.knowledge.index.part_files import folder_of
from deskhand.runs import stored, transitions
from deskhand.store import documents, run_search, runs, teams, workers
from deskhand.store.database import Connection, Database


def rename_team(database: Database, settings: Settings, old: str, new: str) -> str:
    """Move a team's data to a new name, merging the two if that is in use. Return what was moved, in words."""
    with database.transaction(write=True) as connection:
        _refuse_if_running(connection, settings, old)
        moved = ownership.rename_team(connection, old, new)
        counts = teams.rename(connection, old, new)
        shutil.rmtree(folder_of(settings.deskhand_home, old), ignore_errors=True)
        if not (moved or any(counts.values())):
            known = sorted(run_search.teams(connection) | documents.teams(connection))
            raise NotFound(f"Nothing is stored for a team named {old}. There is: {', '.join(filter(None, known))}.")
        return "{} documents, {runs} runs, {approvals} approvals and {keys} keys".format(moved, **counts)


def rename_specialist(database: Database, settings: Settings, team: str, old: str, new: str) -> str:
    """Move a specialist's documents and runs to a new name. Return what was moved, in words."""
    with database.transaction(write=True) as connection:
        _refuse_if_running(connection, settings, team)
        moved, unfinished = ownership.rename_collection(connection, team, old, new), 0
        for row in runs.lock_unfinished(connection, runs.unfinished_ids(connection, team)):
            if (state := stored.parsed(State, row.state)) and (renamed := _renamed(state, old, new)) != state:
                runs.update(connection, row.id, state=renamed.model_dump_json())
                unfinished += 1
        labelled = runs.with_label_naming(connection, team, old)
        for row in labelled:
            label = stored.label_in(row).renamed(old, new)
            runs.update(connection, row.id, label=label.model_dump_json(exclude_defaults=True))
        if not (moved or unfinished or labelled):
            raise NotFound(f"Nothing is stored for a specialist named {old} in the team {team}.")
        return f"{moved} documents and {unfinished} unfinished runs"


def retire_team(database: Database, settings: Settings, team: str) -> int:
    """End the unfinished runs of a team, and return how many there were."""
    with database.transaction(write=True) as connection:
        _refuse_if_running(connection, settings, team)
        for row in (rows := runs.lock_unfinished(connection, runs.unfinished_ids(connection, team))):
            transitions.give_up(connection, row, f"The team {team} has been retired.")
        return len(rows)


def stranded(settings: Settings, team: str, connection: Connection) -> list[str]:
    """Return a warning for each other team that has unfinished runs and no process, and so may be gone for good."""
    return [
        f"The team {name} is not running, and has {count} unfinished runs. If it is gone for good, `deskhand retire "
        f"{name}` ends them; if it became this team, `deskhand rename team {name} {team}` brings them here."
        for name, count in run_search.stranded(connection, settings.deskhand_takeover_seconds).items()
        if name != team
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
    state.label = state.label.renamed(old, new)
    state.evidence = [item.model_copy(update={"label": item.label.renamed(old, new)}) for item in state.evidence]
    return state


def _refuse_if_running(connection: Connection, settings: Settings, team: str) -> None:
    if workers.is_running(connection, team, settings.deskhand_takeover_seconds):
        raise Conflict(f"The team {team} is running. Stop its servers first, or they would go on under the old name.")
