"""Background work where several processes share a team, and where a server stops."""

import asyncio
import tempfile
from pathlib import Path

import pytest
import uvicorn
from starlette.applications import Starlette
from starlette.responses import Response
from starlette.routing import Route

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.events import Request
from deskhand.core.user import OPERATOR
from deskhand.runs.runtime import Runtime
from tests.conftest import specialists
from tests.loopback import eventually, serving
from tests.runs.teller import team
from tests.scripted import hand_to, use


@pytest.mark.anyio
async def test_two_commands_with_no_server_announce_an_approval_once(model, database, monkeypatch):
    model.supervisor, model.specialist = hand_to("teller"), [use("pay", to="an")]
    heard, answered = [], []

    async def hook(request):
        heard.append(request.headers["Idempotency-Key"])
        await asyncio.sleep(1.5)  # Both commands look for announcements meanwhile.
        answered.append(True)
        return Response(status_code=204)

    with serving(uvicorn.Config(Starlette(routes=[Route("/", hook, methods=["POST"])]), log_config=None)) as url:
        monkeypatch.setenv("DESKHAND_APPROVAL_WEBHOOK", f"{url}/")
        given = TeamConfig(**team()), Settings.load()
        async with Runtime.open(*given) as one, one.working(), Runtime.open(*given) as other, other.working():
            run = await one.wait((await one.start(Request(question="Pay An."), OPERATOR)).run_id, OPERATOR)
            await asyncio.to_thread(eventually, lambda: answered)
            await asyncio.sleep(0.5)
    assert heard == [approval.id for approval in run.approvals]


@pytest.mark.anyio
async def test_a_stopping_server_does_not_wait_for_an_upload_that_it_will_not_read(model, database):
    async with Runtime.open(TeamConfig(specialists=specialists(a={"documents": True})), Settings.load()) as runtime:
        library = runtime.library
        async with runtime.working(library.uploads.job, serving=True):
            runtime.drain()
            accepted = await library.uploads.accept("fees.md", b"Fees.", "a", None)
            [document] = await asyncio.wait_for(library.settle([accepted], 3600), 10)
    assert document.status == "indexing"


def test_a_server_deletes_leftover_copies_on_its_machine_although_it_does_not_prune(serve, monkeypatch, tmp_path):
    async def prune_elsewhere(*_):
        raise asyncio.CancelledError

    monkeypatch.setattr("deskhand.jobs.runner.Runner.tidy", prune_elsewhere)
    monkeypatch.setattr("deskhand.server.lifespan.SWEEP_SECONDS", 0.05)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    serve()
    (left := Path(".deskhand-scratch-left/files")).mkdir(parents=True)
    eventually(lambda: not left.exists(), 10)
