"""Each rule of the policy, with a patch that takes it out. The simulation must then find a breach."""

import sys
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from inspect import ismodule
from unittest.mock import patch

import sqlalchemy as sa

from deskhand.access import calls, labelling, links, origins, privacy, reading
from deskhand.access.clearance import Clearance
from deskhand.agents import binding, external, tool_call
from deskhand.agents.agent import Agent
from deskhand.agents.sourced import SourcedAddresses
from deskhand.agents.state import State
from deskhand.config.channels import ChannelOptions
from deskhand.core.labels import Label
from deskhand.runs import approvals, history, presentation, rights
from deskhand.runs.handover import views
from deskhand.runs.presentation import RunView
from deskhand.runs.runtime import Runtime
from deskhand.store import approvals as stored_approvals
from deskhand.store import threads
from deskhand.tools.base import ToolError
from deskhand.tools.documents import labels as document_labels
from deskhand.tools.sql.limiting import conditions
from tests.access.simulation.play import simulate

TURNS_A_WORLD = 25
"""A rule may matter only in some teams, so a search for its absence tries more of them."""


def always(value):
    return lambda rule: lambda *_, **__: value


def changing(change):
    """Return a mutation that passes the rule's result through `change`."""
    return lambda rule: lambda *arguments, **keywords: change(rule(*arguments, **keywords))


def without(field):
    """Return a mutation that leaves this field out of the label that the rule gives."""
    return changing(lambda label: label.model_copy(update={field: getattr(Label(), field)}))


def given(**fixed):
    return lambda rule: lambda *arguments, **keywords: rule(*arguments, **keywords | fixed)


def forgetting(field):
    """Return a mutation of `State.remember`, after which a turn does not inherit this field from its history."""

    def mutation(remember):
        def mutant(state, earlier):
            before = getattr(state.label, field)
            remember(state, earlier)
            state.label = state.label.model_copy(update={field: before})

        return mutant

    return mutation


def unchanged(place):
    """Return a mutation that gives back the argument in this place."""
    return lambda rule: lambda *arguments, **_: arguments[place]


def _keeping(field):
    def mutation(rule):
        def mutant(view, shown):
            kept = rule(view, shown)
            return kept.model_copy(update={field: getattr(shown, field)}) if hasattr(shown, field) else kept

        return mutant

    return mutation


def _in_a_shared_room(rule):
    return lambda rows, user_id: [one for row in rows for one in rule([row], row.user_id)]


def _awaited(value):
    async def mutant(*_):
        return value

    return lambda rule: mutant


def _any_chart(rule):
    async def charts(runtime, run_id, viewer):
        return (await runtime.row(run_id, viewer, "charts")).charts or []

    return charts


def _offer_with_no_label(rule):
    async def offer(*arguments):
        return replace(await rule(*arguments), label=Label())

    return offer


def _whatever_their_groups(rule):
    return lambda team, user: {name: one for name, one in team.specialists.items() if team.channels.offers(name, user)}


MUTATIONS = {
    # Who may read what.
    "groups": ("everything", reading, "in_groups", always(True)),
    "readers": (
        "documents",
        reading,
        "in_audience",
        lambda rule: lambda user, audience: rule(user, audience._replace(readers=())),
    ),
    "a person's names": ("documents", reading, "names_of", changing(lambda names: names | {"@corp.example"})),
    "specialists' groups": ("everything", reading, "specialists_for", _whatever_their_groups),
    "channels' specialists": ("channels", ChannelOptions, "offers", always(True)),
    "collections": ("collections", reading, "collections_for", lambda rule: lambda team, user: list(team.sources)),
    "steps": ("visitors", reading, "sees_steps", always(True)),
    "who takes handovers": ("documents", reading, "takes_handovers", always(True)),
    "approved answers": ("answers", reading, "gets_answer", always(True)),
    "approved answers and the widget": ("answers", reading, "gets_answer", given(public=True)),
    "whose run it is": ("everything", reading, "owns", always(True)),
    "the row filter": ("tables", conditions, "_test", always("1 = 1")),
    "realms": ("tables", binding.Realms, "admits", _awaited(True)),
    "nothing personal in a room": ("rooms", binding, "is_personal", always(False)),
    # Labels.
    "a document is outside text": ("planted", labelling, "of_document", without("outside")),
    "a restricted document is private": ("searches", labelling, "of_document", without("private")),
    "a label names its documents": ("documents", labelling, "of_document", without("documents")),
    "a label names their versions": ("versions", labelling, "of_document", without("versions")),
    "an approved answer's version": ("answers' versions", labelling, "digest_of", always("")),
    "a document's name is labelled": ("names", document_labels, "label_of_all", always(Label())),
    "a tool's error is labelled": ("names", ToolError, "labelled", unchanged(0)),
    "an attachment is outside and private": ("own things", labelling, "ATTACHMENT", lambda label: Label()),
    "a label names its specialists": ("specialists", labelling, "of_handoff", always(Label())),
    "a result is outside text": ("results", labelling, "of_result", given(trusted=True)),
    "words are outside text": ("results", labelling, "has_words", always(False)),
    "a bound result is private": ("own things", labelling, "of_result", given(personal=False)),
    "a restricted specialist's result is private": ("specialists", labelling, "is_restricted", always(False)),
    "samples in a schema are labelled": ("samples", Agent, "offer", _offer_with_no_label),
    "a workflow's finding is labelled": ("results", external.ExternalCaller, "_record_reading", always(Label())),
    # History.
    "history passes on outside text": ("planted", State, "remember", forgetting("outside")),
    "history passes on private text": ("searches", State, "remember", forgetting("private")),
    "history passes on documents": ("documents", State, "remember", forgetting("documents")),
    "history passes on specialists": ("specialists", State, "remember", forgetting("specialists")),
    "closed answers leave the history": ("documents", history, "_still_visible", unchanged(3)),
    "a client's history is recognised": ("own history", threads, "with_same_words", always([])),
    "an altered history may be private": ("altered history", threads, "has_private_run", always(False)),
    "others' words in a room are outside text": ("rooms", history, "_exchanges", _in_a_shared_room),
    # Today's rights.
    "a source that is restricted later is private": ("closing", privacy, "as_of_today", unchanged(2)),
    "clearance": ("documents", Clearance, "may_read", always(True)),
    "clearance for specialists": ("specialists", Clearance, "may_use_specialists", always(True)),
    "clearance for documents": ("documents", Clearance, "closed_documents", always(frozenset())),
    "clearance for versions": ("versions", Clearance, "replaced_documents", always(frozenset())),
    "an onlooker is no asker": ("versions", Clearance, "as_onlooker", unchanged(0)),
    "rights are judged again after a wait": ("cards", rights, "renew", always(None)),
    "a key's groups of today": ("cards", rights, "_as_the_keys_allow", unchanged(1)),
    "a service's later word on groups": ("services", rights, "narrowed", unchanged(0)),
    # What is shown.
    "a closed run keeps only its answer": ("documents", RunView, "_only_the_answer", unchanged(1)),
    "a closed run's sources": ("documents", RunView, "_only_the_answer", _keeping("sources")),
    "a closed run's steps": ("documents", RunView, "_only_the_answer", _keeping("steps")),
    "a closed run's actions": ("cards", RunView, "_only_the_answer", _keeping("actions")),
    "a closed run's charts": ("charts", Runtime, "charts", _any_chart),
    "a closed run's cards": ("cards", RunView, "of_approval", unchanged(1)),
    "a user sees no arguments": ("visitors", presentation, "_for_a_user", unchanged(0)),
    "staff see no closed answer": ("documents", views, "_for_staff", lambda rule: lambda view, run: view.of(run)),
    "staff get attachments only by handover": ("own things", views, "shares_attachment", _awaited(True)),
    "approvers' cards": ("cards", approvals.Approvals, "_as_seen_by", unchanged(3)),
    "arguments' origins": ("cards", origins, "origins_of", changing(lambda found: dict.fromkeys(found, "asker"))),
    # Calls.
    "a write waits after outside text": ("planted", calls, "may_obey", always(False)),
    "a search waits after private text": ("searches", calls, "may_leak", always(False)),
    "a workflow waits": ("results", external, "_why_it_waits", always(None)),
    "a tool under approve waits": ("cards", Agent, "gate", always(None)),
    "who decides": ("cards", stored_approvals, "_decided_by", always(sa.true())),
    "a gap writes nothing": ("gaps", State, "may_write", lambda rule: True),
    "a call that is held back is not made": ("gaps", tool_call, "hold_back", always("")),
    # Links.
    "only sourced addresses": ("links", links, "is_sourced", always(True)),
    "an echo is no source": ("links", links, "is_echo", always(False)),
    "links in the stream": (
        "links",
        SourcedAddresses,
        "cutter",
        lambda rule: lambda _: links.Cutter(lambda address: True, None),
    ),
    "links in the answer": ("links", SourcedAddresses, "cut", unchanged(1)),
    "links in steps": ("links", SourcedAddresses, "masked", unchanged(1)),
    "links in sources and charts": ("links", SourcedAddresses, "in_result", unchanged(1)),
}
"""For each rule: the theme in which it matters, where it is, and a function that is given it and returns its mutant."""


def hunt(name, seed, turns, new_home=None):
    """Play worlds with a rule taken out. Return the number of turns played, and the breach that ended them, if any."""
    played, breach = 0, ""
    with taken_out(name):
        while not breach and played < turns:
            size = min(TURNS_A_WORLD, turns - played)
            result = simulate(seed + played // TURNS_A_WORLD, MUTATIONS[name][0], size, new_home)
            played, breach = played + result.counts["turns"], result.breach
    return played, breach


@contextmanager
def taken_out(name):
    """Take a rule out, in its own place and in each module that has imported it by name."""
    _, owner, attribute, mutation = MUTATIONS[name]
    rule = getattr(owner, attribute)
    modules = [module for key, module in list(sys.modules.items()) if key.startswith("deskhand.")]
    owners = [module for module in modules if vars(module).get(attribute) is rule] if ismodule(owner) else [owner]
    with ExitStack() as stack:
        for each in owners:
            stack.enter_context(patch.object(each, attribute, mutation(rule)))
        yield
