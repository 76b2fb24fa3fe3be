"""DBOS queues the attempts that cannot start at once, and the syncs, and spreads them over a team's servers.

A workflow's arguments are ids, and it has no steps. What a run has done is in our own versioned state, so DBOS's log
holds no text, and no upgrade can strand a run.
"""

import asyncio
import contextvars
import logging
import threading
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any, ClassVar
from uuid import uuid4

import sqlalchemy as sa
from dbos import DBOS, DBOSClient, DBOSConfig, EnqueueOptions, WorkflowSerializationFormat

from deskhand.core.errors import ConfigError
from deskhand.store.database import POSTGRES_ARGUMENTS, Database

APPLICATION, VERSION, WORKFLOW, SYNC = "deskhand", "1", "deskhand.attempt", "deskhand.sync"
"""These are stored with what is queued, so a change to one needs a migration."""
JSON = WorkflowSerializationFormat.PORTABLE
POLL_SECONDS = 1
"""For work that another replica has queued. Our own is taken at once."""
REST_SECONDS = 2
SYNCS_AT_ONCE = 2
"""Syncs have a queue of their own, so they never take a question's place."""

Work = Callable[[str, int], Coroutine[Any, Any, None]]
SyncWork = Callable[[str], Coroutine[Any, Any, None]]


@DBOS.workflow(name=WORKFLOW, max_recovery_attempts=None, serialization_type=JSON)
def _attempt(run_id: str, attempt: int) -> None:
    if queue := Queue.of_server:
        queue.wait_for(queue.work(run_id, attempt))


@DBOS.workflow(name=SYNC, max_recovery_attempts=None, serialization_type=JSON)
def _sync(key: str) -> None:
    if (queue := Queue.of_server) and queue.sync:
        queue.wait_for(queue.sync(key))


class Queue:
    """A server takes attempts from its team's queue. Any other process runs its own, and only those."""

    of_server: ClassVar["Queue | None"] = None
    """A process can have only one DBOS instance."""

    def __init__(
        self, database: Database, team: str, work: Work, sync: SyncWork | None, *, concurrency: int | None
    ) -> None:
        self.worker, self.work, self.loop = uuid4().hex, work, asyncio.get_running_loop()
        self.sync = sync
        """None for a team with no source of documents."""
        self.serving, self.team = concurrency is not None, team
        self.database = database
        self._queues = {_queue_of(team): concurrency} | ({_syncs_of(team): SYNCS_AT_ONCE} if sync else {})
        self._wanted, self._switching, self._under_way = asyncio.Event(), threading.Lock(), set[Future[None]]()
        self._running = self._stopped = False
        self._client = DBOSClient(system_database_engine=database.engine, application_name=APPLICATION, lazy=True)

    async def start(self) -> None:
        if Queue.of_server:
            raise ConfigError("A process can serve only one team.")
        Queue.of_server = self
        await self._switch(partial(self._launch, first=True))

    async def attend(self) -> None:
        """Wait until there is work, and have DBOS take it; or until there has been none for a while, and let it rest.

        Otherwise its threads would go on polling, and use more CPU than all the rest of an idle server.
        """
        with suppress(TimeoutError):
            async with asyncio.timeout(REST_SECONDS if self._running else None):
                await self._wanted.wait()
        if self._wanted.is_set():
            self._wanted.clear()
            await self._switch(self._wake)
        elif not self._under_way:
            await self._switch(self._rest)

    def wake(self) -> None:
        self._wanted.set()

    async def stop(self, seconds: float = 0) -> None:
        """Take no more attempts, and give those under way this many seconds."""
        if Queue.of_server is self:
            self._stopped = True
            await asyncio.to_thread(self._alone, partial(self._destroy, seconds))
            Queue.of_server = None

    async def recover(self, dead_servers: Sequence[str]) -> None:
        """Requeue the attempts that these servers had taken from the queue, and perhaps not yet claimed."""

        def recover() -> None:
            self._wake()
            DBOS.recover_workflows(list(dead_servers))

        await self._switch(recover)
        self.wake()

    async def tidy(self) -> None:
        await self._switch(self._tidy)

    def wait_for(self, work: Coroutine[Any, Any, None]) -> None:
        """DBOS calls each workflow on a thread of its own. The work is handed to the application's event loop."""
        self._under_way.add(future := contextvars.Context().run(asyncio.run_coroutine_threadsafe, work, self.loop))
        future.add_done_callback(self._under_way.discard)
        with suppress(CancelledError):
            future.result()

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
        self._client.enqueue_in_transaction(connection, options, run.id, run.attempt)

    def enqueue_sync(self, connection: sa.Connection, key: str, priority: int) -> None:
        options: EnqueueOptions = {
            "workflow_name": SYNC,
            "queue_name": _syncs_of(self.team),
            "priority": priority,
            "app_version": VERSION,
            "serialization_type": JSON,
        }
        self._client.enqueue_in_transaction(connection, options, key)

    async def _switch(self, change: Callable[[], None]) -> None:
        await asyncio.to_thread(self._alone, lambda: None if self._stopped else change())

    def _alone(self, change: Callable[[], None]) -> None:
        with self._switching:
            change()

    def _wake(self) -> None:
        if not self._running:
            self._launch(first=False)
        for name in self._queues:
            DBOS.wake_queue(name)

    def _rest(self) -> None:
        self._tidy()
        self._destroy(0)

    def _launch(self, *, first: bool) -> None:
        config: DBOSConfig = {
            "name": APPLICATION,
            "application_version": VERSION,
            "executor_id": self.worker,
            "system_database_url": self.database.url.render_as_string(hide_password=False),
            "sys_db_pool_size": 6,
            "sys_db_idle_transaction_timeout_sec": 5,
            "run_migrations": first,
            "use_listen_notify": False,
            "notification_listener_polling_interval_sec": 0.05,  # We send it none, but a stop waits out this sleep.
            "enable_otlp": False,
            "log_level": "WARNING",
        }
        if self.database.postgres:
            config["db_engine_kwargs"] = {"connect_args": dict(POSTGRES_ARGUMENTS)}
        logging.getLogger("dbos").handlers = [logging.NullHandler()]  # Or it would add one that skips our redaction.
        logging.getLogger("dbos").setLevel("WARNING")
        self._running = True
        try:
            DBOS(config=config)
            DBOS.listen_queues(list(self._queues))
            DBOS.launch()
            for name, at_once in self._queues.items() if first else ():
                DBOS.register_queue(
                    name, worker_concurrency=at_once, polling_interval_sec=POLL_SECONDS, on_conflict="always_update"
                )
        except BaseException:
            self._destroy(0)
            raise

    def _destroy(self, seconds: float) -> None:
        if self._running:
            self._running = False
            DBOS.destroy(workflow_completion_timeout_sec=round(seconds))
            logging.getLogger("dbos").setLevel("CRITICAL")  # An attempt that is cut off now cannot record that.

    def _tidy(self) -> None:
        before = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
        while self._running and (
            old := DBOS.list_workflows(
                name=[WORKFLOW, SYNC],
                status=["SUCCESS", "ERROR"],
                end_time=before,
                limit=500,
                load_input=False,
                load_output=False,
            )
        ):
            DBOS.delete_workflows([workflow.workflow_id for workflow in old])


def _queue_of(team: str) -> str:
    return f"deskhand:{team}"


def _syncs_of(team: str) -> str:
    return f"deskhand-sync:{team}"
