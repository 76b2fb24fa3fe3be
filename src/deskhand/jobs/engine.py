"""DBOS, as a team's servers use it: named queues in the database, whose entries any of those servers may take.

A workflow's arguments are ids, and it has no steps. What has been done is kept in our own tables, so DBOS's log holds
no text, and no upgrade can strand a workflow halfway.
"""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import CancelledError
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar

from dbos import DBOS, DBOSClient, DBOSConfig, EnqueueOptions, WorkflowSerializationFormat
from dbos import error as dbos_errors

from deskhand.core.errors import ConfigError
from deskhand.store import workers
from deskhand.store.database import POSTGRES_ARGUMENTS, Connection, Database

APPLICATION, VERSION, ATTEMPT = "deskhand", "1", "attempt"
"""These are stored with what is queued, so changing one needs a migration."""
POLL_SECONDS = 5
"""The time between DBOS's own looks at a queue. It is long, because `wake` is called whenever there is work."""
_JSON = WorkflowSerializationFormat.PORTABLE


@dataclass(frozen=True)
class Queue:
    name: str
    work: Callable[..., Coroutine[Any, Any, None]]
    """Is called on the application's event loop, with the arguments that were queued."""
    at_once: int
    """The most entries that one server works on at a time."""
    cron: str | None = None
    """A schedule on which DBOS adds an entry by itself."""


@dataclass(frozen=True)
class Entry:
    """One piece of work for a queue. The queue's function is called with its key and its slot."""

    key: str
    slot: int = 0
    """0 or 1. A queue holds one entry for each key and slot, so an entry can queue its retry in the other slot."""
    delay: float | None = None
    is_urgent: bool = False


class Engine:
    _launched: ClassVar["Engine | None"] = None
    """A process can have only one DBOS instance."""

    def __init__(self, database: Database, team: str, worker_id: str) -> None:
        self._database, self._team, self._worker_id = database, team, worker_id
        self._client = DBOSClient(system_database_engine=database.engine, application_name=APPLICATION, lazy=True)
        self._loop = asyncio.get_running_loop()
        self._queues: Sequence[Queue] = ()
        self._is_running = False
        self._at_work: set[str | None] = set()
        """The ids of the workflows that this server is running."""
        self._unattended: set[str] = set()
        """The ids of this server's workflows that DBOS showed as pending at the last `recover`, though none ran."""

    async def start(self, queues: Sequence[Queue]) -> None:
        if Engine._launched:
            raise ConfigError("A process can serve only one team.")
        Engine._launched, self._queues = self, queues
        await asyncio.to_thread(self._start)
        self._is_running = True

    async def stop(self, seconds: float) -> None:
        """Take no more entries, and give those under way up to `seconds` to finish."""
        if Engine._launched is self:
            self._is_running = False
            logging.getLogger("dbos").setLevel("CRITICAL")  # It would complain of each workflow that is cut off.
            await asyncio.to_thread(DBOS.destroy, destroy_registry=True, workflow_completion_timeout_sec=round(seconds))
            Engine._launched = None

    def wake(self, name: str) -> None:
        """Have this server look at the queue now. Any thread may call this."""
        if self._is_running:
            with suppress(Exception):  # DBOS may have been stopped since, by another thread.
                DBOS.wake_queue(_queue_name(name, self._team))

    def enqueue(self, connection: Connection, name: str, team: str, *arguments: object, **options: Any) -> None:
        """Add an entry to a team's queue, in the caller's transaction. `options` are DBOS's `EnqueueOptions`."""
        where = {"workflow_name": _workflow_name(name), "queue_name": _queue_name(name, team)}
        given: EnqueueOptions = {"app_version": VERSION, "serialization_type": _JSON, **where, **options}  # type: ignore[typeddict-item]
        self._client.enqueue_in_transaction(connection, given, *arguments)

    async def enqueue_once(self, name: str, entries: Sequence[Entry]) -> bool:
        """Add these entries in one transaction. Add none, and return False, if the queue has one of them already."""

        def add(connection: Connection) -> None:
            for entry in entries:
                id, priority = f"{entry.slot} {entry.key}", 1 if entry.is_urgent else 2
                options = {"deduplication_id": id, "priority": priority, "delay_seconds": entry.delay}
                self.enqueue(connection, name, self._team, entry.key, entry.slot, **options)

        try:
            await self._database.write(add)
        except dbos_errors.DBOSQueueDeduplicatedError:
            return False
        self.wake(name)
        return True

    async def holders(self, name: str) -> dict[str, str | None]:
        """Return the keys that the queue has an entry for, each with the id of the server that has taken it, if any."""
        entries = await asyncio.to_thread(
            _list, queue_name=_queue_name(name, self._team), status=["ENQUEUED", "DELAYED", "PENDING"]
        )
        return {
            (entry.deduplication_id or "").partition(" ")[2]: entry.executor_id if entry.status == "PENDING" else None
            for entry in entries
        }

    async def recover(self) -> None:
        """Free the entries that count as taken, although nobody is working on them.

        Those of a server that is gone from the workers' table are put back in their queues. One of our own is deleted
        if it is found twice in a row: its work has ended, and the database refused to record that.
        """
        taken = await asyncio.to_thread(_list, queue_name=self._queue_names(), status="PENDING")
        ours = {entry.workflow_id for entry in taken if entry.executor_id == self._worker_id} - self._at_work
        ended, self._unattended = ours & self._unattended, ours
        if ended:
            await asyncio.to_thread(DBOS.delete_workflows, list(ended))
        others = {entry.executor_id for entry in taken} - {self._worker_id}
        if others and (gone := others - await self._database.read(workers.ids)):
            await asyncio.to_thread(DBOS.recover_workflows, list(gone))
            for queue in self._queues:
                self.wake(queue.name)

    async def tidy(self) -> None:
        """Delete the records of finished entries, and the scheduled ones that a stopped team never took."""
        scheduled = [queue for queue in self._queues if queue.cron]
        await asyncio.to_thread(_delete_old, self._queues, ["SUCCESS", "ERROR"])
        await asyncio.to_thread(_delete_old, scheduled, ["ENQUEUED"])

    def _start(self) -> None:
        logging.getLogger("dbos").handlers = [logging.NullHandler()]  # Or it would add one that skips our redaction.
        logging.getLogger("dbos").setLevel("WARNING")
        workflows = {queue.name: self._workflow_of(queue) for queue in self._queues}
        self._launch(migrate=True)
        known = {queue.name for queue in DBOS.list_queues()}
        for queue in self._queues:
            name = _queue_name(queue.name, self._team)
            DBOS.register_queue(
                name, worker_concurrency=queue.at_once, polling_interval_sec=POLL_SECONDS, on_conflict="always_update"
            )
            if queue.cron:
                schedule = {"schedule_name": name, "workflow_fn": workflows[queue.name], "schedule": queue.cron}
                DBOS.apply_schedules([{**schedule, "queue_name": name, "context": None}])  # type: ignore[typeddict-item]
        for entry in _list(queue_name=self._queue_names(), status="DELAYED"):  # The restart may have mended its fault.
            DBOS.set_workflow_delay(entry.workflow_id, delay_seconds=0)
        if not known.issuperset(self._queue_names()):  # DBOS would take a second to notice a new queue.
            DBOS.destroy()
            self._launch(migrate=False)

    def _launch(self, *, migrate: bool) -> None:
        config: DBOSConfig = {
            "name": APPLICATION,
            "application_version": VERSION,
            "executor_id": self._worker_id,
            "system_database_url": self._database.url.render_as_string(hide_password=False),
            "sys_db_pool_size": 6,
            "sys_db_idle_transaction_timeout_sec": 5,
            "run_migrations": migrate,
            "use_listen_notify": False,
            "notification_listener_polling_interval_sec": 0.05,  # We send it none, but a stop waits out this sleep.
            "enable_otlp": False,
            "log_level": "WARNING",
        }
        if self._database.postgres:
            config["db_engine_kwargs"] = {"connect_args": dict(POSTGRES_ARGUMENTS)}
        DBOS(config=config)
        DBOS.listen_queues(self._queue_names())
        DBOS.launch()

    def _queue_names(self) -> list[str]:
        return [_queue_name(queue.name, self._team) for queue in self._queues]

    def _workflow_of(self, queue: Queue) -> Callable[..., None]:
        @DBOS.workflow(name=_workflow_name(queue.name), max_recovery_attempts=None, serialization_type=_JSON)
        def workflow(*arguments: object) -> None:
            """DBOS calls this on a thread of its own, so the work is handed to the event loop, in a fresh context."""
            work = queue.work(*arguments)
            self._at_work.add(id := DBOS.workflow_id)
            try:
                contextvars.Context().run(asyncio.run_coroutine_threadsafe, work, self._loop).result()
            except CancelledError:  # DBOS records no outcome for a BaseException, so another server will recover this.
                raise asyncio.CancelledError from None
            finally:
                self._at_work.discard(id)

        return workflow


def _workflow_name(name: str) -> str:
    return f"deskhand.{name}"


def _queue_name(name: str, team: str) -> str:
    return f"deskhand:{team}" if name == ATTEMPT else f"deskhand-{name}:{team}"


def _list(**filters: Any) -> list[Any]:
    return DBOS.list_workflows(load_input=False, load_output=False, **filters)


def _delete_old(queues: Sequence[Queue], statuses: list[str]) -> None:
    """Delete the entries that are over an hour old, whichever team's they are."""
    names, before = [_workflow_name(queue.name) for queue in queues], datetime.now(UTC) - timedelta(hours=1)
    while names and (old := _list(name=names, status=statuses, end_time=before.isoformat(), limit=500)):
        DBOS.delete_workflows([entry.workflow_id for entry in old])
