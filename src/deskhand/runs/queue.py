"""DBOS runs each attempt and each sync as a workflow: it queues them, spreads them over replicas, and bounds them.

A workflow's arguments are ids, and it has no steps. What a run has done is in our own versioned state, so DBOS's log
holds no text, and no upgrade can strand a run.
"""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar
from uuid import uuid4

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSConfig, EnqueueOptions, SetWorkflowID, WorkflowSerializationFormat

from deskhand.errors import ConfigError
from deskhand.store.database import POSTGRES_ARGUMENTS, Database

APPLICATION, VERSION, WORKFLOW = "deskhand", "1", "deskhand.leg"
SYNC = "deskhand.sync"
"""These are stored with queued runs, so they never change."""
JSON = WorkflowSerializationFormat.PORTABLE
POLL_SECONDS = 0.25
SYNC_POLL_SECONDS, SYNCS_AT_ONCE = 1, 2
"""Syncs have a queue of their own, so they never take a question's place."""

Work = Callable[[str, int], Coroutine[Any, Any, None]]
SyncWork = Callable[[str], Coroutine[Any, Any, None]]


@DBOS.workflow(name=WORKFLOW, max_recovery_attempts=None, serialization_type=JSON)
def _attempt(run_id: str, attempt: int, worker: str | None) -> None:
    """DBOS calls this on a thread of its own. The work is handed to the application's event loop."""
    queue = next(queue for queue in Queue.open if worker in (None, queue.worker))
    _wait_for(queue.work(run_id, attempt), queue.loop)


@DBOS.workflow(name=SYNC, max_recovery_attempts=None, serialization_type=JSON)
def _sync(key: str) -> None:
    if (queue := Queue.open[0]).sync:
        _wait_for(queue.sync(key), queue.loop)


def _wait_for(work: Coroutine[Any, Any, None], loop: asyncio.AbstractEventLoop) -> None:
    future = contextvars.Context().run(asyncio.run_coroutine_threadsafe, work, loop)
    with suppress(CancelledError):
        future.result()


class Queue:
    """A server takes attempts from its team's queue. Any other process runs its own, and only those."""

    open: ClassVar[list["Queue"]] = []
    """A process can have only one DBOS instance, so its queues share it."""

    def __init__(
        self, database: Database, team: str, work: Work, sync: SyncWork | None, *, concurrency: int | None
    ) -> None:
        self.worker, self.work, self.loop = uuid4().hex, work, asyncio.get_running_loop()
        self.sync = sync
        """None for a team with no source of documents."""
        self.serving, self.team = concurrency is not None, team
        self.database, self._concurrency = database, concurrency
        self._client = DBOSClient(system_database_engine=database.engine, application_name=APPLICATION, lazy=True)

    def launch(self) -> None:
        if others := Queue.open:
            if self.serving or others[0].serving or others[0].database.url != self.database.url:
                raise ConfigError("Teams in one process must share one database, and none of them can be a server.")
            others.append(self)
            return
        config: DBOSConfig = {
            "name": APPLICATION,
            "application_version": VERSION,
            "executor_id": self.worker,
            "system_database_url": self.database.url.render_as_string(hide_password=False),
            "sys_db_pool_size": 6,
            "sys_db_idle_transaction_timeout_sec": 5,
            "use_listen_notify": False,
            "enable_otlp": False,
            "log_level": "WARNING",
        }
        if self.database.postgres:
            config["db_engine_kwargs"] = {"connect_args": dict(POSTGRES_ARGUMENTS)}
        logging.getLogger("dbos").handlers = [logging.NullHandler()]  # Or it would add one that skips our redaction.
        logging.getLogger("dbos").setLevel("WARNING")
        Queue.open.append(self)
        try:
            DBOS(config=config)
            queues = {_queue_of(self.team): (self._concurrency, POLL_SECONDS)} if self.serving else {}
            if self.serving and self.sync:
                queues[_syncs_of(self.team)] = SYNCS_AT_ONCE, SYNC_POLL_SECONDS
            DBOS.listen_queues(list(queues))
            DBOS.launch()
            for name, (at_once, seconds) in queues.items():
                DBOS.register_queue(
                    name, worker_concurrency=at_once, polling_interval_sec=seconds, on_conflict="always_update"
                )
        except BaseException:
            self.stop()
            raise

    def stop(self, seconds: float = 0) -> None:
        """Take no more attempts, and give those under way this many seconds."""
        if Queue.open == [self]:
            DBOS.destroy(workflow_completion_timeout_sec=round(seconds))
            logging.getLogger("dbos").setLevel("CRITICAL")  # An attempt that is cut off now cannot record that.
        if self in Queue.open:
            Queue.open.remove(self)

    def enqueue(self, connection: sa.Connection, run: Any, priority: int) -> None:
        """In the caller's transaction, so that no run is ever stored and not queued. Priority 1 goes first."""
        options: EnqueueOptions = {
            "workflow_name": WORKFLOW,
            "workflow_id": f"{run.id}:{run.attempt}",
            "queue_name": _queue_of(run.team),
            "priority": priority,
            "app_version": VERSION,
            "serialization_type": JSON,
        }
        self._client.enqueue_in_transaction(connection, options, run.id, run.attempt, None)

    def enqueue_sync(self, connection: sa.Connection, key: str, priority: int) -> None:
        options: EnqueueOptions = {
            "workflow_name": SYNC,
            "queue_name": _syncs_of(self.team),
            "priority": priority,
            "app_version": VERSION,
            "serialization_type": JSON,
        }
        self._client.enqueue_in_transaction(connection, options, key)

    def wake(self, *, syncs: bool = False) -> None:
        if self.serving and self in Queue.open:
            with suppress(Exception):  # It may be stopping. Another replica's polling finds the work then.
                DBOS.wake_queue((_syncs_of if syncs else _queue_of)(self.team))

    def run_here(self, run_id: str, attempt: int) -> None:
        """Blocks until the attempt is over."""
        with SetWorkflowID(f"{run_id}:{attempt}"):
            _attempt(run_id, attempt, self.worker)

    def recover(self, dead_servers: Sequence[str]) -> None:
        """Requeue the attempts that these servers had taken from the queue, and perhaps not yet claimed."""
        DBOS.recover_workflows(list(dead_servers))

    def tidy(self) -> None:
        before = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
        while old := DBOS.list_workflows(
            name=[WORKFLOW, SYNC],
            status=["SUCCESS", "ERROR"],
            end_time=before,
            limit=500,
            load_input=False,
            load_output=False,
        ):
            DBOS.delete_workflows([workflow.workflow_id for workflow in old])


def _queue_of(team: str) -> str:
    return f"deskhand:{team}"


def _syncs_of(team: str) -> str:
    return f"deskhand-sync:{team}"
