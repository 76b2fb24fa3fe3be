from contextlib import ExitStack, closing

import pytest

from deskhand.settings import Settings
from deskhand.store import keys
from deskhand.store.migrate import open_database
from tests.loopback import Client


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
