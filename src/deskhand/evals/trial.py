"""Run evaluation cases against a team, in memory: nothing is stored or announced, and no approval can be granted."""

import asyncio
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from uuid import uuid4

from pydantic_ai.messages import ModelRequest

from deskhand.admin import waiting_tools
from deskhand.agents import prompts
from deskhand.agents.agent import Agents
from deskhand.agents.context import Turn
from deskhand.agents.state import State
from deskhand.core.errors import InputError
from deskhand.core.events import HUMAN_INPUT, Event, Run, Step
from deskhand.core.labels import Label
from deskhand.core.text.masking import masked
from deskhand.evals.cases import Case, Earlier
from deskhand.evals.scoring import CaseResult, score
from deskhand.runs.execution import execute
from deskhand.runs.intake import masked_history

CONCURRENCY = 4


async def check_models(agents: Agents) -> None:
    """Raise if any of the team's models gives no reply. The scores would then measure the outage, and not the team."""
    for model in dict.fromkeys(agents.models.values()):
        await model.request([ModelRequest.user_text_prompt("Say OK.")])


async def check_approvals(agents: Agents, cases: Sequence[Case]) -> None:
    """Raise if a case expects a tool to wait that never does. The tools are known only once their servers are asked."""
    specialists = agents.team.specialists.values()
    waiting = {one.tool for one in await waiting_tools.of_team(agents)}
    waiting |= {gate.tool for specialist in specialists for gate in specialist.approve}
    waiting |= {HUMAN_INPUT for specialist in specialists if specialist.workflow}
    for number, case in enumerate(cases, 1):
        try:
            case.check_approval(waiting)
        except ValueError as error:
            raise InputError(f"Case {number}: {error}") from None


async def try_cases(
    agents: Agents,
    cases: Sequence[Case],
    on_result: Callable[[CaseResult], None],
    concurrency: int | None = None,
    *,
    allow_writes: bool = False,
) -> None:
    """Run the cases, and pass each result to `on_result`. Threads run concurrently, and each one's cases in order."""
    threads: dict[object, list[tuple[int, Case]]] = defaultdict(list)
    for number, case in enumerate(cases, 1):
        threads[(case.user, case.thread) if case.thread else number].append((number, case))
    waiting = iter(threads.values())

    async def work() -> None:
        for thread in waiting:
            thread_id, history, label = uuid4().hex, list[Earlier](), Label()
            for number, case in thread:
                history += case.history
                label |= Label(outside=any(earlier.sources for earlier in case.history))
                run, state = await _ask(agents, case, thread_id, history, label, allow_writes)
                label = state.label
                not_run = list(dict.fromkeys(call.name for call in state.calls if call.held_back == "no_writes"))
                if run.status == "failed":
                    await check_models(agents)
                history += [Earlier.of(run)] if run.answer else []
                on_result(
                    CaseResult(number=number, case=case, run=run, faults=score(case, run, not_run), not_run=not_run)
                )

    # Without spare capacity, turns would queue for the model and run out of time.
    default = CONCURRENCY if all(profile.has_spare_capacity for profile in agents.profiles.values()) else 1
    try:
        async with asyncio.TaskGroup() as group:
            for _ in range(min(concurrency or default, len(threads))):
                group.create_task(work())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


@dataclass
class Unstored:
    """A checkpointer that collects the steps in memory, and stores nothing."""

    steps: list[Step] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        if isinstance(event, Step):
            self.steps.append(event)

    async def save(self, state: State | None) -> None:
        pass

    def save_soon(self, state: State) -> None:
        pass


async def _ask(
    agents: Agents, case: Case, thread_id: str, history: list[Earlier], label: Label, allow_writes: bool
) -> tuple[Run, State]:
    """Run one case, after a history that has this label. Return the run, and the state of its turn."""
    question, exchanges = case.question, [earlier.exchange for earlier in history]
    if agents.team.mask:
        question, exchanges = masked(question, agents.team.mask), masked_history(agents.team, exchanges)
    run = Run(run_id=uuid4().hex, question=question, created_at=datetime.now(UTC))
    recent = prompts.recent(exchanges, prompts.HISTORY_TOKENS)
    state = State.asking(question, run_id=run.run_id, thread_id=thread_id, user=case.asker, history=recent)
    state.is_eval, state.no_writes = True, not allow_writes
    state.label = label
    turn = Turn(agents, state, checkpointer := Unstored(), drafts=False)
    run = turn.addresses.in_result(await execute(turn, run))
    return run.model_copy(update={"steps": checkpointer.steps, "charts": []}), state
