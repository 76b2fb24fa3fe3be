"""Put cases to a team. Turns are taken in memory: nothing is stored or announced, and no approval can be granted."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from uuid import uuid4

from pydantic_ai.messages import ModelRequest

from deskhand.agents import prompts
from deskhand.agents.context import Paused, Turn
from deskhand.agents.crew import Crew
from deskhand.agents.state import SUPERVISOR, Round, State, Work
from deskhand.agents.tool_call import describe
from deskhand.agents.turn import take_turn
from deskhand.errors import DeskhandError
from deskhand.evals.cases import Case, Earlier
from deskhand.evals.scoring import Result, score
from deskhand.events import Event, Run, Step
from deskhand.runs import results

CONCURRENCY = 4

log = logging.getLogger(__name__)


async def check_models(crew: Crew) -> None:
    """Raise if one gives no reply. Scores would then measure the outage, and not the team."""
    for model in dict.fromkeys(crew.models.values()):
        await model.request([ModelRequest.user_text_prompt("Say OK.")])


async def try_cases(
    crew: Crew, cases: Sequence[Case], on_result: Callable[[Result], None], concurrency: int | None = None
) -> None:
    """Threads run side by side, and the cases of one thread in order."""
    threads: dict[object, list[tuple[int, Case]]] = defaultdict(list)
    for number, case in enumerate(cases, 1):
        threads[(case.user, case.thread) if case.thread else number].append((number, case))
    waiting = iter(threads.values())

    async def work() -> None:
        for thread in waiting:
            thread_id, history = uuid4().hex, list[Earlier]()
            for number, case in thread:
                history += case.history
                run = await _ask(crew, case, thread_id, history)
                if run.status == "failed":
                    await check_models(crew)
                history += [Earlier.of(run)] if run.answer else []
                on_result(Result(number=number, case=case, run=run, faults=score(case, run)))

    small = any(model.small for model in crew.models.values())  # Turns would queue for it, and run out of time.
    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(min(concurrency or (1 if small else CONCURRENCY), len(threads))):
                group.create_task(work())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


@dataclass
class _Steps:
    """A journal that stores nothing."""

    seen: list[Step] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        if isinstance(event, Step):
            self.seen.append(event)

    async def save(self, state: State) -> None:
        pass


async def _ask(crew: Crew, case: Case, thread_id: str, history: list[Earlier]) -> Run:
    run = Run(run_id=uuid4().hex, question=case.question, created_at=datetime.now(UTC))
    state = State(
        run_id=run.run_id,
        thread_id=thread_id,
        user=case.asker,
        history=prompts.recent([earlier.exchange for earlier in history], prompts.HISTORY_TOKENS),
        work=Work(agent=SUPERVISOR, rounds=[Round(prompt=case.question)]),
    )
    turn = Turn(crew, state, steps := _Steps(), drafts=False)
    try:
        ending = partial(results.completed, draft=await take_turn(turn))
    except Paused:
        ending = partial(results.waiting)
    except Exception as error:
        if not isinstance(error, DeskhandError):
            log.exception("The run failed")
        ending = partial(results.failed, detail=describe(error))
    turn.clock()
    return ending(run, state).model_copy(update={"steps": steps.seen, "charts": []})
