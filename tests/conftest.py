import gc
import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

import pytest
import uvicorn
from hypothesis import settings as hypothesis_settings

from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.server.app import create_app
from deskhand.store import keys
from deskhand.store.migrate import open_database
from tests import postgres as pg
from tests.loopback import Client, serving, skewed_clock
from tests.scripted import ScriptedModel

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_finish():
    """Each full collection would otherwise look through all that the tests import."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


def lacking(what):
    """Skip, and say why. CI has everything, so there it is a failure."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")


@pytest.fixture(scope="session")
def anyio_backend():
    return "asyncio"


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """No test sees the developer's settings or data."""
    for name in Settings.model_fields:
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setenv("EMBEDDING_MODEL", "none")
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")  # Or NumPy's threads would spin in each process that a test starts.
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def postgres():
    if not pg.programs():
        lacking("PostgreSQL with pgvector: put initdb on PATH, or its folder in POSTGRES_BIN")
    with pg.Postgres(durable=False) as server:
        yield server


@pytest.fixture
def fast_clock():
    """Settings for a replica that is an hour ahead."""
    return skewed_clock(3600) or lacking("libfaketime")


@pytest.fixture
def constant_pruning(monkeypatch):
    """A server prunes every second, and not every ten minutes."""
    monkeypatch.setattr("deskhand.runs.retention.SCHEDULE", "* * * * * *")
    monkeypatch.setattr("deskhand.jobs.engine.POLL_SECONDS", 0.2)


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def each_database(request, monkeypatch):
    """Run the test twice, with the settings pointing at an empty database of each kind."""
    if request.param == "postgres":
        monkeypatch.setenv("DB_POSTGRES_URL", request.getfixturevalue("postgres").new_database())
    return request.param


@pytest.fixture(scope="session")
def new_home(tmp_path_factory):
    """A home whose SQLite file has the tables and no rows. Copying it is far quicker than migrating."""
    home = tmp_path_factory.mktemp("new") / "home"
    open_database(Settings.model_construct(deskhand_home=home)).close()
    return home


def settings_with_tables(new_home):
    settings = Settings.load()
    if not settings.db_postgres_url and not settings.deskhand_home.exists():
        shutil.copytree(new_home, settings.deskhand_home)
    return settings


@pytest.fixture
def database(each_database, new_home):
    opened = open_database(settings_with_tables(new_home))
    yield opened
    opened.close()


@pytest.fixture
def model(monkeypatch):
    """A scripted model, which the settings point at."""
    with ScriptedModel() as scripted:
        for name, value in scripted.settings.items():
            monkeypatch.setenv(name, value)
        yield scripted
    assert not scripted.faults


def write(name, content):
    path = Path(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def specialists(**given):
    return {name: {"description": f"The {name} desk.", **keys} for name, keys in given.items()}


@pytest.fixture
def serve(model, new_home):
    """Call it once, with a team's keys, for a client of that team's server. The server runs in this process."""
    with ExitStack() as stack:

        def start(**team):
            app = create_app(TeamConfig(**{"specialists": specialists(a={}), **team}), settings_with_tables(new_home))
            url = stack.enter_context(
                serving(uvicorn.Config(app, log_config=None, proxy_headers=False, timeout_graceful_shutdown=1))
            )
            return stack.enter_context(Client(url))

        yield start


@pytest.fixture
def sign_in():
    """A client of this server, with a new key."""
    with ExitStack() as stack:

        def sign_in(http, name, role="user", realm=None, **more):
            key = keys.Key(name=name, role=role, realm=realm or (name if role == "service" else "users"), **more)
            with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
                secret = keys.create(connection, key)
            return stack.enter_context(Client(http.base_url, secret))

        yield sign_in
