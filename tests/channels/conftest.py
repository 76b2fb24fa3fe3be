import pytest

from deskhand.channels import courier
from deskhand.channels.slack.app import Slack as SlackApp
from deskhand.channels.teams.app import Teams as TeamsApp
from tests.channels.platforms import Slack, Teams


@pytest.fixture
def hurried(monkeypatch):
    """No rest between posts, and little between tries."""
    monkeypatch.setattr(SlackApp, "pause", 0)
    monkeypatch.setattr(TeamsApp, "pause", 0)
    monkeypatch.setattr(courier, "FIRST_PAUSE", 0.01)
    monkeypatch.setattr(courier, "LOOK_SECONDS", 0.1)


@pytest.fixture
def slack():
    with Slack() as server:
        yield server


@pytest.fixture
def teams():
    with Teams() as server:
        yield server


@pytest.fixture(params=["slack", "teams"])
def chat(request):
    return request.getfixturevalue(request.param)
