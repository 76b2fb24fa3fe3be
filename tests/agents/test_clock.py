"""Waiting for the embedded model uses up none of a turn's time."""

import asyncio
import threading
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.agents import clock as module
from deskhand.agents.clock import Clock
from deskhand.models import embedded
from tests.loopback import eventually
from tests.scripted import until_set


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(1, 9))))
def test_only_time_in_which_every_model_call_waits_is_left_out(spells):
    with pytest.MonkeyPatch.context() as patch:
        now = [1.0]
        patch.setattr(module, "time", SimpleNamespace(monotonic=lambda: now[0]))
        clock = Clock(5)
        for working, waiting, seconds in spells:
            with ExitStack() as stack:
                for manager in [clock.model_call] * (working + waiting) + [clock.waiting] * waiting:
                    stack.enter_context(manager())
                now[0] += seconds
        assert clock.seconds == 5 + sum(seconds for working, waiting, seconds in spells if working or not waiting)


@pytest.mark.anyio
async def test_a_timeout_does_not_run_during_a_wait_and_goes_on_after_it():
    clock, waited = Clock(0), False
    with pytest.raises(TimeoutError):
        async with clock.timeout(None), clock.timeout(0.02):
            with clock.waiting():
                await asyncio.sleep(0.06)
            waited = True
            await asyncio.Event().wait()
    assert waited


@pytest.fixture
def local(model, monkeypatch):
    """The scripted model stands where the embedded one's server would."""
    monkeypatch.setattr(embedded, "chat_endpoint", lambda *_: embedded.Endpoint(model.url, "key"))
    for name in "LLM_BASE_URL", "LLM_MODEL":
        monkeypatch.delenv(name)
    monkeypatch.setenv("LLM_PROVIDER", "local")
    monkeypatch.setenv("LLM_PROFILE", "standard")
    return model


@pytest.mark.parametrize(("concurrency", "at_work"), [(None, 2), ("20", 6)])
def test_questions_queue_for_the_embedded_model_and_spend_no_time_there(
    local, serve, monkeypatch, concurrency, at_work
):
    async def held(_):
        await until_set(gate)
        return "Hello."

    def counted(*seconds):
        clocks.append(Clock(*seconds))
        return clocks[-1]

    if concurrency:
        monkeypatch.setenv("DESKHAND_CONCURRENCY", concurrency)
    gate, clocks, local.supervisor = threading.Event(), [], held
    monkeypatch.setattr("deskhand.agents.context.Clock", counted)
    http = serve(budget={"per_day": 1})
    run_ids = [http.start() for _ in range(6)]
    eventually(lambda: len(local.prompts) == 2 and len(clocks) == at_work)
    eventually(lambda: sum(clock.seconds != clock.seconds for clock in clocks) == 2)
    gate.set()
    assert [http.settled(run_id)["answer"] for run_id in run_ids] == ["Hello."] * 6
