"""Work on attempts, each from its run's stored state."""

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from contextvars import Context
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from deskhand.agents.agent import Agents
from deskhand.agents.context import Turn
from deskhand.agents.state import State
from deskhand.agents.streaming import BEFORE_RESET
from deskhand.config.telemetry import current_run, span
from deskhand.core.errors import NotFound, ServiceError
from deskhand.core.events import Done, Event, Failed, Reset, Run, Token
from deskhand.core.user import User
from deskhand.jobs.runner import Runner
from deskhand.runs import admission, history, rights, stored, transitions
from deskhand.runs.checkpoints import Attempt, AttemptEnded, CheckpointWriter
from deskhand.runs.execution import execute
from deskhand.runs.followers import Followers
from deskhand.runs.intake import ClaimedAttempt, over_budget
from deskhand.runs.limits import late_usage
from deskhand.runs.memory.notes import recall
from deskhand.runs.own_tools import current_state
from deskhand.store import events, runs
from deskhand.store.database import Connection

NEW_SECONDS = 0.05
"""For this long after a run is stored, its asker can begin to follow it without reading it from the database."""
COUNTING_SECONDS = 1
"""The time that a stopped attempt gets to record what it has spent."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Spending:
    """What a run has used up. The difference between two is what one attempt did."""

    input_tokens: int
    output_tokens: int
    cost: float
    tool_errors: Counter[str]
    """The failed calls of each specialist. A call that a person did not approve is not counted."""

    @classmethod
    def of(cls, state: State) -> "Spending":
        errors = Counter(
            handoff.work.agent
            for handoff in state.handoffs
            if handoff.work
            for call in (handoff, *handoff.work.calls)
            if call.failed and call.outcome not in ("rejected", "expired")
        )
        return cls(state.usage.input_tokens, state.usage.output_tokens, state.usage.cost or 0, errors)

    def __sub__(self, earlier: "Spending") -> "Spending":
        return Spending(**{name: amount - getattr(earlier, name) for name, amount in vars(self).items()})


@dataclass
class Activity:
    """What this process is working on, for whoever wants to watch."""

    attempts: dict[tuple[str, int], asyncio.Task[None]] = field(default_factory=dict)
    """The task of each attempt that is under way, by its run's id and its number."""
    on_settled: list[Callable[[Run], None]] = field(default_factory=list)
    """Functions to call when this process ends a run, or makes it wait."""
    on_worked: list[Callable[[Spending, float | None], None]] = field(default_factory=list)
    """Functions to call with what each attempt used and, for a run's first, the seconds to its first token."""


class Worker:
    def __init__(
        self,
        runner: Runner,
        agents: Agents,
        followers: Followers,
        activity: Activity,
        concurrency: int,
        on_started: Callable[[], None],
    ) -> None:
        self._runner, self._database, self._agents, self._followers = runner, runner.database, agents, followers
        self._activity, self._attempts, self._on_started = activity, activity.attempts, on_started
        self.writer = CheckpointWriter(runner.database, followers)
        self._begun: dict[str, Any] = {}
        self._room, self._stopped = asyncio.Semaphore(concurrency), False

    def start(self, run_id: str, number: int, claim: ClaimedAttempt | None = None) -> None:
        """Start a task for this attempt, unless it has one. The task waits until there is room for it."""
        if (run_id, number) not in self._attempts and not self._stopped:
            work = self._work_until_settled(run_id, number, claim)
            self._attempts[run_id, number] = task = asyncio.create_task(work, context=Context())
            task.add_done_callback(lambda _: self._attempts.pop((run_id, number)))
            if claim:
                self._begun[run_id] = claim.row
                asyncio.get_running_loop().call_later(NEW_SECONDS, self._begun.pop, run_id, None)
                task.add_done_callback(lambda _: self._begun.pop(run_id, None))
            self._on_started()

    async def work(self, run_id: str, number: int) -> None:
        self.start(run_id, number)
        if task := self._attempts.get((run_id, number)):
            await asyncio.wait([task])

    def just_begun(self, run_id: str, asker: User) -> Any:
        """Return the row of this person's run, if it was begun here a moment ago and is still at work.

        Only the first caller gets it, since the asker's rights are not judged again.
        """
        row = self._begun.pop(run_id, None)
        return row if row and (row.realm, row.user_id) == asker.person else None

    async def finish(self, seconds: float) -> None:
        """Wait up to `seconds` for the running attempts to finish."""
        if self._attempts:
            await asyncio.wait(list(self._attempts.values()), timeout=seconds)

    async def cancel(self, run_id: str) -> None:
        """End the run, whether it is queued, waiting, or being worked on here or elsewhere."""
        run = await self._database.write(partial(self._cancel, run_id))
        self.interrupt(run_id)
        if tasks := [task for (id, _), task in self._attempts.items() if id == run_id]:
            await asyncio.wait(tasks, timeout=COUNTING_SECONDS)
        if run:
            for listener in self._activity.on_settled:
                listener(run)

    def interrupt(self, run_id: str, current_attempt: int | None = None) -> None:
        """Stop what is being done for this run's earlier attempts, or for all of them."""
        for (run, number), task in self._attempts.items():
            if run == run_id and (current_attempt is None or number < current_attempt) and not task.cancelling():
                task.cancel()

    async def stop(self) -> None:
        self._stopped = True
        for task in (tasks := list(self._attempts.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _work_until_settled(self, run_id: str, number: int, claim: ClaimedAttempt | None) -> None:
        """Work on the attempt. After a database outage, go on from what was stored, if the attempt is still ours."""
        current_run.set(run_id)
        unsettled: ClaimedAttempt | None = None
        try:
            while True:
                try:
                    async with self._room:
                        if claim := claim or await self._database.write(partial(self._claim, run_id, number)):
                            if unsettled:
                                late_usage.carry(unsettled.state, claim.state)
                            unsettled = claim
                            unsettled = None if await self._take(*claim) else claim
                    return None
                except NotFound:
                    return None
                except (AttemptEnded, ServiceError):
                    claim = None
                    await asyncio.sleep(0.1)
                except Exception:  # The run is left to be taken over, as if this process had died.
                    log.exception("The run cannot be loaded or stored")
                    return await self._database.write(lambda connection: runs.abandon(connection, run_id, number))
        finally:
            if unsettled:
                await self._count_late(unsettled)

    async def _count_late(self, claim: ClaimedAttempt) -> None:
        """Record what a stopped attempt spent. The write is shielded, since this task may be cancelled at any time."""
        try:
            writing = asyncio.shield(self._database.write(partial(late_usage.record, claim.row, claim.state)))
            await asyncio.wait_for(writing, COUNTING_SECONDS)
        except (ServiceError, TimeoutError) as error:
            log.warning("What the run spent last may not be counted. %s", error)

    def _claim(self, run_id: str, number: int, connection: Connection) -> ClaimedAttempt | None:
        """Take the attempt for this process, and judge again whether the run may go on."""
        if not (row := runs.claim(connection, run_id, number, self._runner.worker_id)):
            return None
        state = stored.parsed(State, row.state)
        reason = rights.renew(connection, self._agents.team, state) if state else stored.UNREADABLE
        is_new = not row.attempt and row.last_event == 1  # Others may have spent the budget while it was queued.
        if spent := is_new and state and over_budget(connection, self._agents.team, row, state):
            reason = str(spent)
        if reason or not state:
            log.warning("The run cannot go on. %s", reason)
            transitions.give_up(connection, row, reason or stored.UNREADABLE, "budget" if spent else "ended")
            admission.move_on(connection, self._runner, row)
            return None
        state.calls_under_way = 0
        if state.work.rounds[0].text is None and not state.own_history:
            state.remember(history.of_thread(connection, self._agents.team, state, row.created_at))
        recall(connection, self._agents.team, state)
        return ClaimedAttempt(
            row, stored.run_in(row), state, row.last_event > 1 and events.shows_text(connection, row.id)
        )

    async def _take(self, row: Any, run: Run, state: State, shows_text: bool) -> bool:
        """Take the turn, and return whether its result was stored. It is not if the attempt was ended meanwhile."""
        attempt = Attempt(self.writer, row.id, row.attempt, row.last_event)
        if shows_text:
            attempt.emit(Token(content=BEFORE_RESET))
            attempt.emit(Reset(reason="The run has resumed."))
        current_state.set(state)
        turn, before = Turn(self._agents, state, attempt, drafts=row.drafts), Spending.of(state)
        try:
            with span("invoke_agent " + self._agents.team.name, {"deskhand.run_id": row.id}):
                run = turn.addresses.in_result(await execute(turn, run))
            turn.stream.show(run.answer)
            unstored = await attempt.finish()
        finally:
            attempt.ended = True
            delay = attempt.first_token_at - row.created_at if attempt.first_token_at and not row.attempt else None
            for listener in self._activity.on_worked:
                listener(Spending.of(state) - before, delay)
        # This is shielded, or a poll that finds the attempt ended would cancel it.
        return await asyncio.shield(self._end(attempt, unstored, run, state))

    async def _end(self, attempt: Attempt, unstored: list[Event], run: Run, state: State) -> bool:
        if last := await self._database.write(partial(self._settle, attempt, unstored, run, state)):
            ending: Event = (Failed if run.status == "failed" else Done)(**dict(run))
            before = last - len(unstored) - 1
            self._followers.publish(attempt.run_id, before, list(enumerate([*unstored, ending], before + 1)))
            log.info("The run is %s after %.1f s: %s", run.status, run.time_response, run.detail or run.verdict or "")
            for listener in self._activity.on_settled:
                listener(run)
        return bool(last)

    def _settle(
        self, attempt: Attempt, unstored: list[Event], run: Run, state: State, connection: Connection
    ) -> int | None:
        if (row := transitions.lock(connection, attempt.run_id)).attempt != attempt.number:
            return None
        last = transitions.settle(connection, row, run, state, unstored)
        admission.move_on(connection, self._runner, row)
        return last

    def _cancel(self, run_id: str, connection: Connection) -> Run | None:
        if (row := transitions.lock(connection, run_id)).status not in runs.UNFINISHED:
            return None
        transitions.cancel(connection, row)
        admission.move_on(connection, self._runner, row)
        return stored.run_in(transitions.lock(connection, run_id))
