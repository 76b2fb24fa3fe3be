import asyncio
from contextlib import aclosing

import pytest
from pydantic_ai.messages import ModelResponse, TextPart, ThinkingPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

import deskhand
from deskhand import InputError, ModelError, Specialist, Team
from deskhand.core.events import FileLink
from tests.conftest import write
from tests.loopback import on_show
from tests.runs import teller
from tests.scripted import Reply, hand_to, use

pytestmark = pytest.mark.anyio


@pytest.fixture
def team(model):
    write("docs/rates.md", "The savings rate is 5.5%.")
    model.supervisor, model.specialist = hand_to("docs", "savings rate"), "It is 5.5% [1]."
    return Team(specialists={"docs": Specialist(description="Rates.", documents="docs")})


def test_every_public_name_exists():
    assert all(getattr(deskhand, name) for name in deskhand.__all__)


@pytest.mark.usefixtures("each_database")
async def test_ask_then_stream_a_follow_up(team, model):
    run = await team.ask("Rate?")
    assert (run.answer, run.verdict, run.sources[0].location) == ("It is 5.5% [1].", "PASS", "rates.md")
    events = [event async for event in team.stream("Sure?", thread_id=run.thread_id)]
    assert (events[0].type, events[-1].type, on_show(events)) == ("run", "done", run.answer)
    assert "Rate?" in model.of("supervisor")[1].text
    assert await asyncio.to_thread(int) == 0, "the caller's loop is left as it was"


async def test_questions_at_once_on_one_thread_take_turns(team, model):
    async with team:
        await asyncio.gather(*(team.ask(f"Question {name}", thread_id="t") for name in "ABC"))
    assert [prompt.text.count("Question") for prompt in model.of("supervisor")] == [1, 2, 3]


async def test_two_teams_in_one_process(team, model):
    other = Team(name="other", specialists={"docs": Specialist(description="Nothing.")})
    async with team, other:
        runs = await asyncio.gather(team.ask("Rate?"), other.ask("Rate?"))
    assert [run.verdict for run in runs] == ["PASS", "FAIL"]


async def test_a_waiting_run_is_decided_later_by_a_new_team_object(model):
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="an"), "Paid."]
    waiting = await Team(**teller.team()).ask("Pay An.", user_id="binh")
    assert (waiting.status, teller.ledger()) == ("waiting", [])
    run = await Team(**teller.team()).decide(waiting.approvals[0].id, approve=True, user_id="binh")
    assert (run.answer, run.actions[0].outcome, teller.ledger()) == ("Paid.", "done", ["pay an"])


async def test_leaving_a_stream_cancels_its_run(team, model):
    model.supervisor = [lambda prompt: asyncio.sleep(100), "Hello."]
    async with team:
        async with aclosing(team.stream("Rate?", thread_id="t")) as events:
            await anext(events)
            while not model.prompts:
                await asyncio.sleep(0.01)
        assert (await team.ask("Hi", thread_id="t")).answer == "Hello."


async def test_errors_are_ours(team, model):
    model.supervisor = Reply(status=404)
    async with team:
        with pytest.raises(InputError, match="blank"):
            await team.ask(" ")
        with pytest.raises(ModelError, match="scripted"):
            await team.ask("Rate?")


async def test_a_provider_s_opaque_fields_go_back_to_it_after_a_pause_and_a_restart():
    opaque = [
        ThinkingPart("Hm.", signature="c2lnbg==", provider_name="function"),
        ToolCallPart("pay", {"to": "an"}, "c1", provider_name="function", provider_details={"thought_signature": "x"}),
    ]
    returned = []

    def reply(messages, info):
        if info.output_tools:
            return ModelResponse([ToolCallPart(info.output_tools[0].name, {"grade": "PASS"})])
        if info.function_tools[0].name == "handoff_to_teller":
            return ModelResponse([ToolCallPart("handoff_to_teller", {"task": "Pay.", "final": True})])
        returned.extend(part for message in messages[1:2] for part in message.parts)
        return ModelResponse([TextPart("Paid.")] if returned else opaque)

    waiting = await Team(model=FunctionModel(reply), **teller.team()).ask("Pay An.")
    run = await Team(model=FunctionModel(reply), **teller.team()).decide(waiting.approvals[0].id, approve=True)
    assert (run.answer, returned) == ("Paid.", opaque)


@pytest.mark.slow
async def test_an_answer_is_exported_by_its_run_its_id_or_a_link(team):
    async with team:
        run = await team.ask("Rate?", user_id="an")
        link = FileLink(id=1, name="Rate.csv", url=f"/runs/{run.run_id}/export?format=csv&source=1")
        whole, same, rows = await asyncio.gather(
            team.export(run, "md"), team.export(run.run_id, "md", user_id="an"), team.export(link)
        )
        assert whole == same and b"It is 5.5% [1]." in whole and b"The savings rate" in rows and b"It is" not in rows
        for arguments, said in ((run,), "Give a format"), ((run, "pdf"), "no format 'pdf'"), ((link, "md"), "its own"):
            with pytest.raises(InputError, match=said):
                await team.export(*arguments)
        with pytest.raises(InputError, match="no such run"):
            await team.export(run, "md", user_id="binh")
