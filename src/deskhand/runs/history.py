"""Find the earlier turns that a run is told of: its thread's, or those that a client sends back."""

from collections import defaultdict
from collections.abc import Sequence

from deskhand.access import privacy
from deskhand.access.clearance import Clearance
from deskhand.agents import prompts
from deskhand.agents.state import Exchange, State
from deskhand.config.team import TeamConfig
from deskhand.core.events import Action, Run
from deskhand.core.labels import Label
from deskhand.core.text import markers
from deskhand.core.user import User
from deskhand.runs import earlier_work
from deskhand.runs.stored import label_in, parsed
from deskhand.store import threads
from deskhand.store.database import Connection, Row
from deskhand.store.threads import ThreadKey

MOST_EXCHANGES = 30


def stored(
    connection: Connection, thread: ThreadKey, asked_at: float, *, shared: bool = False, only_before: bool = False
) -> list[Exchange]:
    """Return the thread's answered or cancelled turns. A failed one is left out, as it might make later ones fail."""
    rows = threads.answered(connection, thread, asked_at, MOST_EXCHANGES, shared=shared, only_before=only_before)
    exchanges = _exchanges(rows, thread.user_id)
    kept = prompts.recent(exchanges, prompts.HISTORY_TOKENS, prompts.LAST_ANSWER_TOKENS)
    for dropped in exchanges[: -len(kept)]:  # Its words do not fit, but its cut-off calls must still not be repeated.
        kept[0].unknown_actions = [*kept[0].unknown_actions, *dropped.unknown_actions]
    return kept


def of_thread(connection: Connection, team: TeamConfig, state: State, asked_at: float) -> list[Exchange]:
    """Return the history for a turn, without the answers that rest on what its asker may no longer read."""
    thread = ThreadKey(team.name, *state.user.person, state.thread_id)
    return _still_visible(
        connection, team, state.user, stored(connection, thread, asked_at, shared=state.shared_thread)
    )


def recognised(team: TeamConfig, user: User, sent: list[Exchange], connection: Connection) -> list[Exchange]:
    """Return a client's history, with our own record in place of each exchange that we had with this person."""
    sent = sent[-len(prompts.recent(sent[-MOST_EXCHANGES:], prompts.HISTORY_TOKENS)) :]  # No model is shown the rest.
    answered = [exchange for exchange in sent if exchange.answer.strip()]
    questions, answers = {one.question for one in answered}, {one.answer.strip() for one in answered}
    alike = threads.with_same_words(connection, team.name, user.person, questions, answers, 4 * MOST_EXCHANGES)
    ours = _exchanges(alike, user.id)
    by_words = {_words(exchange): exchange for exchange in ours}
    longest = 2 * max((len(exchange.answer) for exchange in ours), default=0)  # Renumbering lengthens markers.
    known = [by_words.get(_words(one), one) if len(one.answer.strip()) <= longest else one for one in sent]
    unknown = [at for at, one in enumerate(known) if one is sent[at] and one.answer]
    # Such an answer may be one of ours that was altered: most likely an answer to the same question, but perhaps any.
    may_be_private = Label(private=bool(unknown) and threads.has_private_run(connection, team.name, user.person))
    for at in unknown:
        same = (exchange.label for exchange in ours if exchange.question.strip() == known[at].question.strip())
        known[at] = known[at].model_copy(update={"label": Label.joined([known[at].label, may_be_private, *same])})
    return _with_unknown_actions(connection, team.name, user, _still_visible(connection, team, user, known))


def _with_unknown_actions(connection: Connection, team: str, user: User, sent: list[Exchange]) -> list[Exchange]:
    """Add the calls that were cut off, by question alone, since a client has no answer from a run that failed."""
    questions = {exchange.question for exchange in sent}
    unknown = defaultdict[str, list[Action]](list)
    for exchange in _exchanges(threads.with_unknown_outcome(connection, team, user.person, questions), user.id):
        unknown[exchange.question] += exchange.unknown_actions
    return [one.model_copy(update={"unknown_actions": one.unknown_actions or unknown[one.question]}) for one in sent]


def _words(exchange: Exchange) -> tuple[str, str]:
    """Return the question and the answer without its markers, which are renumbered for some clients."""
    return exchange.question.strip(), markers.strip(exchange.answer).strip()


def _exchanges(rows: Sequence[Row], user_id: str) -> list[Exchange]:
    """Return the runs as exchanges. What anybody but this user wrote, such as a member of staff, is outside text."""

    def exchange(run: Run, row: Row) -> Exchange:
        is_reply = run.handover is not None and run.handover.kind == "reply"
        made = Exchange.of(run, label_in(row) | Label(outside=is_reply or row.user_id != user_id))
        made.run_id = run.run_id if run.status == "completed" and row.user_id == user_id and not run.handover else ""
        made.work = earlier_work.of(run, row.charts or [])
        return made

    return [exchange(run, row) for row in rows if (run := parsed(Run, row.result))]


def _still_visible(connection: Connection, team: TeamConfig, user: User, history: list[Exchange]) -> list[Exchange]:
    """Leave out each answer that rests on something which is now closed to the user, so that nothing repeats it."""
    labels = privacy.as_of_today(connection, team, [exchange.label for exchange in history])
    history = [exchange.model_copy(update={"label": label}) for exchange, label in zip(history, labels, strict=True)]
    clearance = Clearance.of(connection, team, user, labels)
    visible = [exchange if clearance.may_read(exchange.label) else exchange.without_answer() for exchange in history]
    return earlier_work.still_usable(connection, visible)
