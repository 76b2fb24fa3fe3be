"""Work on the legs that the queue brings, each from its run's stored state."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import sqlalchemy as sa

from deskhand.agents.context import Turn
from deskhand.agents.crew import Crew
from deskhand.agents.state import State
from deskhand.errors import NotFound, ServiceError
from deskhand.events import Done, Event, Failed, Reset, Run
from deskhand.logs import current_run, span
from deskhand.runs import ledger, results, threads
from deskhand.runs.followers import Followers
from deskhand.runs.journal import Leg, LegOver, Writer
from deskhand.store.database import Database
from deskhand.store.runs import runs

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Tally:
    """What a run has used up. The difference between two is what one leg did."""

    input_tokens: int
    output_tokens: int
    cost: float
    tool_errors: Counter[str]
    """By specialist. A call that a person did not approve is no error."""

    @classmethod
    def of(cls, state: State) -> "Tally":
        errors = Counter(
            handoff.work.agent
            for handoff in state.handoffs
            if handoff.work
            for call in (handoff, *handoff.work.calls)
            if call.failed and call.outcome not in ("rejected", "expired")
        )
        return cls(state.usage.input_tokens, state.usage.output_tokens, state.usage.cost or 0, errors)

    def __sub__(self, earlier: "Tally") -> "Tally":
        return Tally(**{name: amount - getattr(earlier, name) for name, amount in vars(self).items()})


class Worker:
    def __init__(self, id: str, database: Database, crew: Crew, followers: Followers) -> None:
        self._id, self._database, self._crew, self._followers = id, database, crew, followers
        self.writer = Writer(database, followers)
        self.working: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._stopped = False
        self.on_settled: list[Callable[[Run], None]] = []
        """Told when this process ends a run, or makes it wait."""
        self.on_worked: list[Callable[[Tally, float | None], None]] = []
        """Told what each leg used, however it ended; and, for a run's first, the seconds to its first token."""

    async def work(self, run_id: str, number: int) -> None:
        if (run_id, number) in self.working or self._stopped:
            return
        current_run.set(run_id)
        self.working[run_id, number] = task = asyncio.create_task(self._persist(run_id, number))
        try:
            await asyncio.wait([task])
        finally:
            task.cancel()
            del self.working[run_id, number]

    async def cancel(self, run_id: str) -> None:
        """End the run, whether it is queued, waiting, or being worked on here or elsewhere."""
        run = await self._database.write(partial(self._cancel, run_id))
        self.interrupt(run_id)
        if run:
            for listener in self.on_settled:
                listener(run)

    def interrupt(self, run_id: str, current_leg: int | None = None) -> None:
        """Stop what is being done for this run's earlier legs, or for all of them."""
        for (run, number), task in self.working.items():
            if run == run_id and (current_leg is None or number < current_leg) and not task.cancelling():
                task.cancel()

    async def stop(self) -> None:
        self._stopped = True
        for task in (tasks := list(self.working.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _persist(self, run_id: str, number: int) -> None:
        """However long the database is away, the leg starts again from what was stored, for as long as it is ours."""
        while True:
            try:
                if not (claim := await self._database.write(partial(self._claim, run_id, number))):
                    return None
                with span("invoke_agent " + self._crew.team.name, {"deskhand.run_id": run_id}):
                    return await self._take(*claim)
            except NotFound:
                return None
            except (LegOver, ServiceError):
                await asyncio.sleep(0.1)
            except Exception:
                log.exception("The run cannot be loaded or stored")
                await self._database.write(partial(self._abandon, run_id, number))
                return None

    def _claim(self, run_id: str, number: int, connection: sa.Connection) -> tuple[ledger.Row, State, bool] | None:
        ours = sa.or_(runs.c.worker.is_(None), runs.c.worker == self._id)
        claim = runs.update().where(runs.c.id == run_id, runs.c.leg == number, runs.c.status == "running", ours)
        if not (row := connection.execute(claim.values(worker=self._id).returning(runs)).first()):
            return None
        state = State.model_validate_json(row.state)
        if state.work.rounds[0].text is None and not state.own_history:
            state.history = threads.history(connection, state.user, state.thread_id)
        return row, state, row.last_event > 1 and ledger.shows_text(connection, row)

    async def _take(self, row: ledger.Row, state: State, shows_text: bool) -> None:
        leg = Leg(self.writer, row.id, row.leg, row.last_event)
        if shows_text:
            leg.emit(Reset(reason="The run has resumed."))
        turn, run = Turn(self._crew, state, leg, drafts=row.drafts), Run.model_validate_json(row.result)
        before = Tally.of(state)
        try:
            run = await results.of_turn(turn, run)
            turn.voice.show(run.answer)
            await leg.save(None)
        finally:
            leg.broken = True
            delay = leg.first_token_at - row.created_at if leg.first_token_at and not row.leg else None
            for listener in self.on_worked:
                listener(Tally.of(state) - before, delay)
        await asyncio.shield(self._end(leg, run, state))  # A poll that sees the leg over would interrupt this.

    async def _end(self, leg: Leg, run: Run, state: State) -> None:
        if last := await self._database.write(partial(self._settle, leg, run, state)):
            ending: Event = (Failed if run.status == "failed" else Done)(**dict(run))
            self._followers.publish(leg.run_id, last - 1, [(last, ending)])
            log.info("The run is %s after %.1f s: %s", run.status, run.time_response, run.detail or run.verdict or "")
            for listener in self.on_settled:
                listener(run)

    def _settle(self, leg: Leg, run: Run, state: State, connection: sa.Connection) -> int | None:
        row = ledger.lock(connection, leg.run_id)
        return ledger.settle(connection, row, run, state, shown=True) if row.leg == leg.number else None

    def _cancel(self, run_id: str, connection: sa.Connection) -> Run | None:
        if (row := ledger.lock(connection, run_id)).status not in ledger.UNFINISHED:
            return None
        ledger.cancel(connection, row)
        return Run.model_validate_json(ledger.lock(connection, run_id).result)

    def _abandon(self, run_id: str, number: int, connection: sa.Connection) -> None:
        """Pass it on as if we had died. Another replica may do better, and takeovers are bounded."""
        connection.execute(runs.update().where(runs.c.id == run_id, runs.c.leg == number), {"worker": "abandoned"})
