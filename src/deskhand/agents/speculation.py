"""With `speculate: true`, the likeliest specialist searches and writes its first reply while the supervisor decides.

It works on a copy of the turn's state, with its events held back, so a wrong guess leaves nothing to undo.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from deskhand.access import labelling, reading
from deskhand.agents.context import Turn
from deskhand.agents.guess import Guesser
from deskhand.agents.specialist import next_move
from deskhand.agents.state import HANDOFF, SUPERVISOR, Call, Round, State, Work
from deskhand.core.events import Event, Step, Token

log = logging.getLogger(__name__)


@asynccontextmanager
async def speculating(turn: Turn) -> AsyncIterator["Speculation | None"]:
    """Speculate during the block, if this is a thread's first question. Work that is not kept is then cancelled."""
    guesser = turn.agents.guesser
    if not (guesser and turn.state.is_opening):
        yield None
        return
    speculation = Speculation(turn, guesser)
    try:
        yield speculation
    finally:
        await speculation.cancel()


class Speculation:
    """The work on one guess. It acts as the checkpointer of its copy of the turn, which is never stored."""

    def __init__(self, turn: Turn, guesser: Guesser) -> None:
        turn.journal.record_time()
        state = turn.state.model_copy(deep=True)
        # The usage is shared with the real turn, since tokens are spent even on a wrong guess.
        state.usage, state.usage_by_model = turn.state.usage, turn.state.usage_by_model
        self._turn, self._copy = turn, Turn(turn.agents, state, self, drafts=turn.stream.drafts)
        self._work: Work | None = None
        self._held: list[Step] | None = []
        """The steps that are being held back, or None once the work has been kept."""
        self._text = ""
        self._task = asyncio.create_task(self._begin(guesser))

    async def keep(self, handoff: Call) -> None:
        """Adopt the work so far, if the supervisor's only handoff is to the specialist that was guessed."""
        turn, work = self._turn, self._work
        if not work or handoff.tool != HANDOFF + work.agent or (self._task.done() and self._task.exception()):
            return
        turn.journal.step("tool_start", SUPERVISOR, work.task, handoff)
        held, self._held = self._held or [], None
        for step in held:
            turn.journal.emit(step.model_copy(update={"at": turn.journal.record_time()}))
        turn.stream.show(self._text, work.agent)
        await self.save(self._copy.state)
        await self._task
        state, copy = turn.state, self._copy.state
        handoff.work, state.evidence, state.label = work, copy.evidence, state.label | copy.label
        state.cause, state.cut_short = copy.cause or state.cause, copy.cut_short or state.cut_short

    async def cancel(self) -> None:
        self._task.cancel()
        [ending] = await asyncio.gather(self._task, return_exceptions=True)
        if isinstance(ending, Exception) and self._held is not None:
            log.info("The work on a guess failed: %r", ending)

    def emit(self, event: Event) -> None:
        if isinstance(event, Step):
            (self._turn.journal.emit if self._held is None else self._held.append)(event)
            return
        self._text = self._text + event.content if isinstance(event, Token) else ""
        if self._held is None and self._work:
            self._turn.stream.show(self._text, self._work.agent)

    async def save(self, state: State | None) -> None:
        """Save the real turn if the work has been kept, so that no model call starts after a cancel."""
        if self._held is None:
            self._turn.state.label |= self._copy.state.label
            await self._turn.journal.save()

    def save_soon(self, state: State) -> None: ...

    async def _begin(self, guesser: Guesser) -> None:
        copy, state = self._copy, self._copy.state
        if not (
            name := await guesser.guess(
                state.question, state.user, reading.specialists_for(copy.agents.team, state.user)
            )
        ):
            return
        if (agent := copy.agents.specialists[name]).external or not copy.agents.can_speculate(name):
            return
        async with copy.briefing.offer_to(agent, state.question) as offer:
            if all(tool.own_search for tool in offer.tools if tool.prefetch):
                self._work = Work(agent=name, rounds=[Round(prompt=state.question, query=state.question)])
                state.label |= labelling.of_handoff(name)
                await next_move(copy, agent, offer, self._work, streamed=True)
                if self._held is not None:
                    self._turn.journal.save_soon()  # This records the tokens spent, in case the process dies.
