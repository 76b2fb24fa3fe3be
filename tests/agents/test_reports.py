import asyncio

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.agents import reports
from deskhand.checks.base import Draft
from deskhand.core.evidence import Evidence
from tests.conftest import specialists, write
from tests.loopback import on_show
from tests.scripted import use

FRUIT = {"Apples": 3, "Pears": 8, "Plums": 5}
FILLER = " They are picked by hand, and sold at the market." * 9


def section(name, price, marker):
    return f"## {name}\n\n{name} cost {price} dong {marker}.{FILLER}"


@pytest.fixture
def research(serve, model):
    for name, price in FRUIT.items():
        write(f"{name}/{name}.md", f"{name} cost {price} dong.{FILLER}")
    together = asyncio.Barrier(len(FRUIT))

    async def specialist(prompt):
        await together.wait()
        return prompt.marker(" dong")

    plan = [use(f"handoff_to_{name}", task=name, final=False, title=f"The price of {name}") for name in FRUIT]
    model.specialist, model.supervisor = specialist, [sum(plan[1:], plan[0])]
    return lambda **team: serve(specialists=specialists(**{name: {"documents": name} for name in FRUIT}), **team)


def report(prompt, **wrong):
    found = zip((FRUIT | wrong).items(), prompt.results, strict=True)
    return "\n\n".join(["# Fruit", *(section(name, price, marker) for (name, price), marker in found)])


def test_a_plan_shows_and_one_bad_section_is_rewritten_and_checked_alone(research, model, sign_in):
    model.supervisor += [lambda p: report(p, Pears=9), lambda p: section("Pears", 8, p.results[1])]
    events = sign_in(research(), "an").ask_streaming(include_steps=True)
    run = events[-1]
    assert {step["title"] for step in run["steps"] if "title" in step} == {f"The price of {name}" for name in FRUIT}
    assert run["verdict"] == "PASS" and on_show(events) == run["answer"] == report(model.of("supervisor")[-1])
    assert model.of("supervisor")[-1].text.endswith("A heading alone removes its section.\n## Pears")
    drafts = [prompt.text.partition("# Draft\n")[2] for prompt in model.of("validator")]
    assert sorted(draft.count("## ") for draft in drafts) == [1] * 4 and "Pears cost 8" in drafts[-1]
    assert all(run["answer"].startswith(proof["figure"], proof["start"]) for proof in run["proofs"]) and run["proofs"]


def test_a_handoff_that_mends_one_section_does_not_replace_the_report(research, model):
    def mend(prompt):
        model.specialist = "It is 8."
        return use("handoff_to_Pears", task="Pears", final=True)

    model.supervisor += [lambda p: report(p, Pears=9), mend, lambda p: section("Pears", 8, p.results[1])]
    run = research().ask()
    assert run["verdict"] == "PASS" and all(f"{name} cost {price}" in run["answer"] for name, price in FRUIT.items())


def test_a_report_fails_if_any_section_does(research, model):
    model.supervisor += [report, lambda prompt: section("Plums", 5, prompt.results[2])]
    model.validator = lambda prompt: "FAIL" if "Plums cost" in prompt.text.partition("# Draft\n")[2] else "PASS"
    run = research(limits={"retries": 1}, on_fail="withhold").ask(include_steps=True)
    assert run["verdict"] == "FAIL" and len(model.of("validator")) == 3 + 1
    assert not any("title" in step for step in run["steps"]), "a plan is unchecked text too"


def test_evidence_that_does_not_fit_one_request_is_never_cut():
    evidence = [Evidence(text="word " * 600) for _ in range(9)]
    rows = [f"| {at} | x [{at}] |" for at in range(1, 10)]
    parts = reports.parts_of(Draft("\n".join(["| a | b |", "|---|---|", *rows]), evidence=evidence), 3100)
    assert [part.text for part in parts] == [
        "\n".join(["| a | b |", "|---|---|", *rows[at : at + 3]]) for at in (0, 3, 6)
    ]


BODIES = st.lists(st.sampled_from(["Plain.", "- a\n- b", "```\n## Code\n```", "| a |\n|---|\n| 1 |"]), min_size=2)


@given(BODIES, st.data())
def test_a_rewrite_changes_only_the_sections_that_it_gives(bodies, data):
    old = [f"## Part {at}\n\n{body}\n\n{FILLER * 2}".strip() for at, body in enumerate(bodies[:12])]
    chosen = data.draw(st.sets(st.sampled_from(range(len(old))), min_size=1))
    new = {at: f"## Part {at}" + data.draw(st.sampled_from(["", "\n\nNew."])) for at in chosen}
    assert [one.text for one in reports.sections_of("\n\n".join(old))] == old
    expected = [new.get(at, text) for at, text in enumerate(old) if "\n" in new.get(at, text)]
    assert reports.mended("\n\n".join(old), chosen, "Sorry.\n\n" + "\n\n".join(new.values())) == "\n\n".join(expected)
