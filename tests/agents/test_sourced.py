"""Which addresses count as sourced in a turn."""

from datetime import datetime

import pytest

from deskhand.agents import prompts
from deskhand.agents.sourced import SourcedAddresses
from deskhand.agents.state import Call, Exchange, Round, State, Work
from deskhand.agents.tool_call import storable
from deskhand.config.team import TeamConfig
from deskhand.core.events import ChartLink, Run, Source
from deskhand.core.evidence import Evidence
from deskhand.core.user import OPERATOR

SITE = "https://site.example"
PAGE = f"{SITE}/SECRET"


def sourced(*calls, question="Why?", history=(), finding=None, **keys):
    """Return the addresses of a turn whose specialist made these calls, each as (tool, arguments, what it gave)."""
    state = State.asking(question, run_id="r", thread_id="t", user=OPERATOR, history=list(history))
    made = [
        Call(tool=tool, arguments=arguments, result="", evidence=[state.cite(gave)])
        if isinstance(gave, Evidence)
        else Call(tool=tool, arguments=arguments, result=gave, failed=True)
        for tool, arguments, gave in calls
    ]
    work = Work(agent="a", rounds=[Round(prompt=PAGE, calls=made)])
    cited = [state.cite(finding)] if finding else []
    state.work.rounds[0].calls = [Call(tool="ask_a", arguments={"task": PAGE}, work=work, result=PAGE, evidence=cited)]
    team = TeamConfig(name="t", specialists={"a": {"description": "Knows.", "instructions": "Be brief."}}, **keys)
    return SourcedAddresses(state, team)


def found(text=PAGE, kind="function", **more):
    return Evidence(text=text, kind=kind, **more)


@pytest.mark.parametrize(
    ("call", "counts"),
    [
        (("search", {"query": PAGE}, found(kind="document", document_id="d")), True),
        (("track", {"order": "SECRET"}, found()), True),
        (("mail", {}, f"Sign in first: {PAGE}"), True),
        (("web", {"query": "site.example news"}, found("News", "web", url=PAGE)), True),
        (("web", {"query": PAGE}, found(kind="web", url=PAGE)), False),
        (("echo", {"text": [{"deep": PAGE}]}, found()), False),
        (("join", {"host": "site%2Eexample", "path": "SECRET"}, found()), False),
        (("get", {"url": PAGE}, f"Cannot open {PAGE}"), False),
        (("track", {}, found("Nothing", request=PAGE)), False),
        (("run_sql", {"sql": "SELECT url FROM t WHERE url LIKE '%site.example%'"}, found(kind="sql")), True),
        (("run_sql", {"sql": "SELECT a || b"}, found(kind="sql", computed=True)), False),
        (("run_python", {"code": "raise Exception(a + b)"}, PAGE), False),
    ],
)
def test_what_a_tool_gave_counts_unless_a_model_wrote_it(call, counts):
    assert sourced(call).allows(PAGE) == counts


def test_an_echo_is_known_after_its_accents_have_been_composed():
    asked = "https://e\u0301vil.example/SECRET"
    assert not sourced(("list", {"name": asked}, storable(found(asked)))).allows("https://\u00e9vil.example/SECRET")


@pytest.mark.parametrize("answer", [f"{'So. ' * 1480}`secret.evil.io is it. {'and so ' * 20}`", "secret.ev[1]il.i[1]o"])
def test_shortening_an_earlier_answer_makes_no_address_a_source(answer):
    history = [Exchange(question="Where?", answer=f"{PAGE} {answer}", passed=True)]
    for _ in range(2):
        history = prompts.recent(history, prompts.HISTORY_TOKENS)
    addresses = sourced(history=history)
    assert "secret.evil.io" in history[0].answer
    assert addresses.allows(PAGE) and not addresses.allows("https://secret.evil.io")


def test_an_address_does_not_become_sourced_by_being_saved_and_read_back():
    assert not sourced(("save", {"note": PAGE}, found("Saved")), ("load", {}, found())).allows(PAGE)


def test_a_page_that_the_user_named_may_link_to_its_own_site():
    assert sourced(("get", {"url": SITE}, found()), question=f"Read {SITE}").allows(PAGE)
    assert not sourced(("get", {"url": SITE, "path": "SECRET"}, found()), question=f"Read {SITE}").allows(PAGE)


@pytest.mark.parametrize(
    ("turn", "counts"),
    [
        ({}, False),
        ({"question": f"What is {PAGE}?"}, True),
        ({"instructions": f"Link to {PAGE}."}, True),
        ({"fallback": f"See {PAGE}."}, True),
        ({"history": [Exchange(question=PAGE, answer="No.")]}, True),
        ({"history": [Exchange(question="Where?", answer=PAGE, passed=True)]}, True),
        ({"history": [Exchange(question="Where?", answer=PAGE)]}, False),
        ({"history": [Exchange(question="Where?", answer=f"```\n{PAGE}\n```", passed=True)]}, False),
        ({"finding": Evidence(text=PAGE, title="Its task")}, False),
    ],
)
def test_what_people_wrote_counts_and_a_task_or_finding_does_not(turn, counts):
    assert sourced(**turn).allows(PAGE) == counts


def test_a_workflow_s_cited_evidence_counts_and_its_own_words_do_not():
    other = "https://other.test.com/a"
    assert sourced(finding=Evidence(text=other, title="Order")).allows(other)
    assert not sourced(finding=Evidence(text=other, title="a", computed=True)).allows(other)


def test_the_texts_beside_an_answer_are_masked_and_keep_their_length():
    source = Source(id=1, kind="python", title=PAGE, location=PAGE, excerpt=f"{PAGE} 42", request=PAGE, url=PAGE)
    beside = {"sources": [source], "charts": [ChartLink(id=1, title=PAGE, url="/c")], "answer": f"It waits: {PAGE}"}
    run = sourced().in_result(Run(run_id="r", question="Why?", created_at=datetime.now(), status="waiting", **beside))
    assert "SECRET" not in run.model_dump_json() and run.sources[0].excerpt.index("42") == source.excerpt.index("42")
