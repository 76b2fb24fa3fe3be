"""Accept a question as a run, or refuse it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import sha256
from types import SimpleNamespace
from typing import Any, NamedTuple
from uuid import uuid4

from deskhand.access import labelling
from deskhand.agents import prompts
from deskhand.agents.state import Exchange, State
from deskhand.config.team import TeamConfig
from deskhand.core.errors import Conflict, InputError, OverBudget, TooLarge
from deskhand.core.events import Ids, Request, Run, Started
from deskhand.core.labels import Label
from deskhand.core.text.masking import masked
from deskhand.core.user import User
from deskhand.jobs.runner import Runner
from deskhand.knowledge.ingest.attachments import claim
from deskhand.runs import admission, stored, transitions
from deskhand.runs.history import of_thread
from deskhand.runs.limits import allowance, rates, spending
from deskhand.runs.memory.notes import recall
from deskhand.store import documents, events, runs, threads
from deskhand.store.database import Connection
from deskhand.store.threads import ThreadKey

QUESTION_CHARACTERS = 32_000
LEAST_GAP = 0.001
"""The least time between two runs in one thread, so that their order is never in doubt."""


@dataclass(frozen=True)
class Origin:
    """What a request's credential says about its run."""

    key: str | None = None
    """The name of the API key, if it came with one."""
    runs_a_minute: int | None = None
    """The most runs that each person, or each visitor, may start in a minute."""
    visitor: str | None = None
    """A hash of a widget visitor's address, or of a signed customer's id. Their limits are counted by it."""
    shared_thread: bool = False
    """Other people can read the conversation, as in a Slack channel."""

    def caller(self, row: Any) -> str:
        """Return whose limits this run counts against."""
        return self.visitor or repr((self.key, row.realm, row.user_id))


Intercept = Callable[[Connection, Any, Run], Run | None]
"""A function that sees a new run's row before the team does. If it returns the run finished, the team is not asked."""


class ClaimedAttempt(NamedTuple):
    """An attempt that this process has taken, with all that is needed to work on it."""

    row: Any
    run: Run
    state: State
    shows_text: bool = False


def check_question(question: str) -> None:
    if len(question) > QUESTION_CHARACTERS:
        raise TooLarge(f"The question has {len(question):,} characters. The limit is {QUESTION_CHARACTERS:,}.")
    if not question.strip():
        raise InputError("The question is blank.")


def over_budget(connection: Connection, team: TeamConfig, row: Any, state: State) -> OverBudget | None:
    if spent := spending.refusal(connection, team.budget, row):
        return spent
    if state.visitor and team.channels.widget:
        return allowance.refusal(connection, team.name, team.channels.widget, row.realm, state.visitor)
    return None


def masked_history(team: TeamConfig, history: list[Exchange]) -> list[Exchange]:
    """Mask the questions in a history that a client sent back. Only those that a model could be shown are kept."""
    kept = [exchange.model_copy(update={"question": exchange.question[:QUESTION_CHARACTERS]}) for exchange in history]
    kept = kept[-len(prompts.recent(kept, prompts.HISTORY_TOKENS)) :]
    return [exchange.model_copy(update={"question": masked(exchange.question, team.mask)}) for exchange in kept]


class Intake:
    """One request that is to become a run. `store` is safe to repeat."""

    def __init__(
        self,
        team: TeamConfig,
        request: Request,
        user: User,
        origin: Origin,
        idempotency_key: str | None,
        history: list[Exchange] | None,
        intercept: Intercept | None,
        sent: object = None,
        label: Label | None = None,
    ) -> None:
        """`sent` is what came with the request, such as a client's history. A repeat of its key must have the same.

        `label` is what the question rests on, if a model wrote it.
        """
        run_id, thread_id, now = uuid4().hex, request.thread_id or uuid4().hex, datetime.now(UTC)
        ids = request.model_dump(include=set(Ids.model_fields)) | {"thread_id": thread_id, "user_id": user.id or None}
        self._request, self._run = request, Run(run_id=run_id, question=request.question, created_at=now, **ids)
        self._run.user_name, self._origin, self._team, self._intercept = user.name, origin, team, intercept
        self._sent = sent
        self.claim: ClaimedAttempt | None = None
        passed = {name: user.attributes.get(name) for name in team.user_attributes}
        self._state = State.asking(
            request.question,
            run_id=run_id,
            thread_id=thread_id,
            user=user.described(user.name, passed),
            own_history=history is not None,
            by_key=origin.key is not None,
            visitor=origin.visitor,
            shared_thread=origin.shared_thread,
            label=label or Label(),
        )
        self._state.remember(prompts.recent(history or [], prompts.HISTORY_TOKENS))
        self._row = SimpleNamespace(
            id=run_id,
            team=team.name,
            realm=user.realm,
            user_id=user.id,
            thread_id=thread_id,
            groups=None if user.role == "admin" else list(user.groups),
            email=user.email or None,
            idempotency_key=idempotency_key,
            include_steps=request.include_steps,
            drafts=team.drafts if request.drafts is None else request.drafts,
            status="running",
            attempt=0,
            takeovers=0,
            last_event=1,
            label=None,
            question=request.question,
            answer="",
        )

    def store(self, runner: Runner, limit: int, connection: Connection, *, here: bool = False) -> Run:
        """Store the run and return it, or raise if it is refused. `limit` is the size of a full queue.

        With `here`, this process takes the run for itself and sets `claim`, unless the thread has a run at work.
        """
        row, state, key = self._row, self._state, ThreadKey.of(self._row)
        if self._request.thread_id:
            threads.lock(connection, key)
        self.claim, thread = None, threads.overview(connection, key)
        row.created_at, row.title = max(thread.now, (thread.last or 0) + LEAST_GAP), thread.title
        self._run.created_at = datetime.fromtimestamp(row.created_at, UTC)
        row.request_digest = row.idempotency_key and self._digest(connection)
        if earlier := row.idempotency_key and self._earlier(connection):  # Its attachments may be another thread's.
            return earlier
        if self._request.attachments or self._request.thread_id:
            state.attachments = claim(connection, row.team, state.user, row.thread_id, self._request.attachments)
            if state.own_history:  # Such a client sends its files again too, less any that were taken out of the chat.
                state.attachments = [one for one in state.attachments if one.id in self._request.attachments]
        if state.attachments:  # The supervisor is told their names, and every specialist searches them.
            state.label |= labelling.ATTACHMENT
        self._run.attachments = [one for one in state.attachments if one.id in self._request.attachments]
        sent_before = {id for exchange in state.history for id in exchange.attached}  # In a client's own history.
        state.newly_attached = [one.id for one in self._run.attachments if one.id not in sent_before]
        row.state, row.result = state.model_dump_json(), self._run.model_dump_json()
        row.worker = runner.worker_id if (here := here and not thread.running) else admission.first_worker(runner)
        if not runs.add(connection, vars(row)):
            return self._earlier(connection) or self._run
        events.add(connection, events.rows(row.id, 0, [Started(**dict(self._run))]))
        if finished := self._intercept and self._intercept(connection, row, self._run):
            transitions.settle(connection, transitions.lock(connection, row.id), finished, None)
            return finished
        self._count(connection)
        if spent := over_budget(connection, self._team, row, state):
            raise spent
        if here:
            if (thread.last or state.shared_thread) and not state.own_history:
                state.remember(of_thread(connection, self._team, state, row.created_at))
            recall(connection, self._team, state)
            self.claim = ClaimedAttempt(row, self._run.model_copy(), state)
        elif row.worker == runs.BEHIND:
            admission.refuse_past_share(connection, key, limit)
            admission.admit(connection, runner, key)
        return self._run

    def _count(self, connection: Connection) -> None:
        row, origin = self._row, self._origin
        if origin.runs_a_minute:
            rates.take(connection, origin.caller(row), origin.runs_a_minute, "runs")
        if origin.visitor and (limits := self._team.channels.widget):
            allowance.take(connection, row.team, limits, row.realm, origin.visitor, runs=1)

    def _digest(self, connection: Connection) -> str:
        """Hash the request. Files count by their content, since a client that repeats it may attach them again."""
        ids = self._request.attachments
        digests = sorted({file.digest for file in documents.find(connection, id=ids)}) if ids else []
        return sha256(repr((self._request.question, digests, self._sent)).encode()).hexdigest()

    def _earlier(self, connection: Connection) -> Run | None:
        """Return the run that an earlier copy of this request made, or raise if its key came with another request."""
        row = self._row
        if not (found := runs.find_repeat(connection, row)):
            return None
        run = stored.run_in(found)
        is_same = found.request_digest == row.request_digest if found.request_digest else run.question == row.question
        if not is_same or self._request.thread_id not in (None, run.thread_id):
            raise Conflict("This Idempotency-Key was used for another request. Send a new key with each new request.")
        return run
