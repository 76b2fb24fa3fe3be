"""Erase runs, with every copy of their text."""

from collections.abc import Iterator, Sequence

from deskhand.agents.state import GAPS_REALM
from deskhand.core.events import Approval
from deskhand.runs import stored, transitions
from deskhand.store import approvals, runs, threads
from deskhand.store.database import Connection

BATCH = 500


def cancel_unfinished(connection: Connection, run_ids: Sequence[str]) -> None:
    for some in _batches(run_ids):
        for row in runs.lock_unfinished(connection, some):
            transitions.cancel(connection, row)


def erase(connection: Connection, run_ids: Sequence[str]) -> int:
    """Stop and delete these runs, and those that asked their questions again as gaps. Return how many were found."""
    cancel_unfinished(connection, run_ids)
    count = 0
    for some in _batches(run_ids):
        count += len(runs.delete(connection, some))
        _erase_approvals(connection, some)
        erase(connection, threads.run_ids_in_realm(connection, GAPS_REALM, some))
    return count


def _erase_approvals(connection: Connection, run_ids: Sequence[str]) -> None:
    """Remove the arguments and notes. The record keeps who asked for which tool, who decided, when, and the outcome."""
    for id, body in approvals.of_runs(connection, run_ids):
        approval = stored.parsed(Approval, body)
        kept = approval.model_copy(update={"arguments": {}, "note": None}).model_dump_json() if approval else ""
        approvals.replace_body(connection, id, kept)


def _batches(run_ids: Sequence[str]) -> Iterator[Sequence[str]]:
    in_order = sorted(run_ids)
    return (in_order[start : start + BATCH] for start in range(0, len(in_order), BATCH))
