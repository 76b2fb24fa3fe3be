"""The earlier turns that a run is told of: its thread's, or those that a client sends back."""

from collections import defaultdict
from collections.abc import Sequence

import sqlalchemy as sa

from deskhand.agents import prompts
from deskhand.agents.state import Exchange, State
from deskhand.config.team import TeamConfig
from deskhand.core.events import Action, Run
from deskhand.core.text import markers
from deskhand.core.user import User
from deskhand.runs.rights import closed_to
from deskhand.runs.stored import parsed
from deskhand.runs.threads import owned_by
from deskhand.store.tables.runs import runs

MOST_EXCHANGES = 30
MOST_SEARCHED = 1000
"""An answer that a client sends back is looked for among so many of that person's latest runs."""


def stored(connection: sa.Connection, which: sa.ColumnElement[bool], asked_at: float) -> list[Exchange]:
    """These runs, if they were answered or stopped. One that failed is left out: it might fail every later turn."""
    stopped = sa.and_(runs.c.status == "cancelled", runs.c.created_at < asked_at)
    query = sa.select(runs.c.result).where(which, sa.or_(runs.c.answer != "", stopped, runs.c.handover == "message"))
    latest = connection.scalars(query.order_by(runs.c.created_at.desc()).limit(MOST_EXCHANGES)).all()
    exchanges = _exchanges(latest)
    kept = prompts.recent(exchanges, prompts.HISTORY_TOKENS)
    for dropped in exchanges[: -len(kept)]:  # Its words do not fit, but its cut-off calls must still not be repeated.
        kept[0].unknown_actions = [*kept[0].unknown_actions, *dropped.unknown_actions]
    return kept


def of_thread(connection: sa.Connection, team: TeamConfig, state: State, asked_at: float) -> list[Exchange]:
    user, thread = state.user, owned_by(team.name, state.user, state.thread_id)
    if state.shared_thread:
        thread = sa.and_(runs.c.team == team.name, runs.c.realm == user.realm, runs.c.thread_id == state.thread_id)
    return _still_visible(connection, team, user, stored(connection, thread, asked_at))


def recognised(team: TeamConfig, user: User, sent: list[Exchange], connection: sa.Connection) -> list[Exchange]:
    """A client's history, with our own record wherever we gave this person that very answer to that very question."""
    sent = sent[-len(prompts.recent(sent, prompts.HISTORY_TOKENS)) :]  # No model is shown the rest.
    answered = [exchange for exchange in sent[-MOST_EXCHANGES:] if exchange.answer.strip()]
    alike = sa.or_(
        runs.c.answer.in_({exchange.answer.strip() for exchange in answered}),
        runs.c.question.in_({exchange.question for exchange in answered}),
    )
    theirs = sa.select(runs.c.id).where(owned_by(team.name, user)).order_by(runs.c.created_at.desc())
    query = sa.select(runs.c.result).where(
        runs.c.id.in_(theirs.limit(MOST_SEARCHED)), runs.c.status == "completed", alike
    )
    latest = connection.scalars(query.order_by(runs.c.created_at.desc()).limit(4 * MOST_EXCHANGES)).all()
    ours = _still_visible(connection, team, user, _exchanges(latest))
    by_words = {_words(exchange): exchange for exchange in ours}
    longest = 2 * max((len(exchange.answer) for exchange in ours), default=0)  # Renumbering lengthens markers.
    known = [by_words.get(_words(one), one) if len(one.answer.strip()) <= longest else one for one in sent]
    return _with_unknown_actions(connection, runs.c.id.in_(theirs.limit(MOST_SEARCHED)), known)


def _with_unknown_actions(
    connection: sa.Connection, theirs: sa.ColumnElement[bool], sent: list[Exchange]
) -> list[Exchange]:
    """These go by the question alone, since a client has no final answer from a run that failed or waited."""
    asked = runs.c.question.in_({exchange.question for exchange in sent[-MOST_EXCHANGES:]})
    query = sa.select(runs.c.result).where(theirs, asked, runs.c.result.contains('"outcome":"unknown"'))
    unknown = defaultdict[str, list[Action]](list)
    for exchange in _exchanges(connection.scalars(query).all()):
        unknown[exchange.question] += exchange.unknown_actions
    return [one.model_copy(update={"unknown_actions": one.unknown_actions or unknown[one.question]}) for one in sent]


def _words(exchange: Exchange) -> tuple[str, str]:
    """Without markers, which are renumbered for some clients."""
    return exchange.question.strip(), markers.strip(exchange.answer).strip()


def _exchanges(newest_first: Sequence[str]) -> list[Exchange]:
    return [Exchange.of(run) for result in reversed(newest_first) if (run := parsed(Run, result))]


def _still_visible(connection: sa.Connection, team: TeamConfig, user: User, history: list[Exchange]) -> list[Exchange]:
    """Groups change. An answer loses its sources if a specialist or document behind it is now closed to the user."""
    closed = closed_to(connection, user, {cited.document_id for exchange in history for cited in exchange.sources})
    return [
        exchange
        if set(exchange.specialists) <= set(team.specialists_for(user))
        and closed.isdisjoint(cited.document_id for cited in exchange.sources)
        else exchange.model_copy(update={"sources": [], "topic": ""})
        for exchange in history
    ]
