"""Which teams a key opens, and for how long."""

import json
import time
from contextlib import closing

import pytest
import sqlalchemy as sa

from deskhand.cli import app
from deskhand.config.settings import Settings
from deskhand.core.errors import Conflict, InputError
from deskhand.core.user import User
from deskhand.store import keys, migrate
from deskhand.store.database import Database, database_url
from tests.conftest import specialists, write


@pytest.fixture
def create(database, capsys, monkeypatch):
    """Run `keys create` beside the team `desk`, and get the secret. `hr.yaml` is another team."""
    monkeypatch.setattr("deskhand.config.telemetry.configure_logs", lambda *_, **__: None)
    for file, name in ("team.yaml", "desk"), ("hr.yaml", "hr"):
        write(file, json.dumps({"name": name, "specialists": specialists(a={})}))

    def create(name, *options, role="user"):
        app(["keys", "create", name, "--role", role, *options], standalone_mode=False)
        return capsys.readouterr().out.strip()

    return create


def find(database, secret):
    with database.transaction(write=False) as connection:
        return keys.find(connection, secret)


def test_a_key_is_for_the_team_at_hand_and_each_team_has_its_own_names(create, database):
    ours, theirs, common = create("an"), create("an", "--team", "hr.yaml"), create("root", "--all-teams")
    assert [find(database, secret).team for secret in (ours, theirs, common)] == ["desk", "hr", None]
    for clash in ("an",), ("an", "--all-teams"), ("root",):
        with pytest.raises(Conflict):
            create(*clash)
    app(["keys", "revoke", "an"], standalone_mode=False)
    assert [bool(find(database, secret)) for secret in (ours, theirs, common)] == [False, True, True]
    app(["keys", "revoke", "root", "--team", "hr.yaml"], standalone_mode=False)
    assert not find(database, common)


def test_a_key_that_has_expired_opens_nothing_and_leaves_its_name_free(create, database, monkeypatch, capsys):
    brief = create("an", "--expires", "12h", "--email", "An@Corp.example")
    long = create("chi", "--expires", "2999-12-31")
    assert find(database, brief).email == "an@corp.example"
    tomorrow = time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert (find(database, brief), find(database, long).name) == (None, "chi")
    with database.transaction(write=False) as connection:
        assert keys.speaking_for(connection, "desk", User(id="an", realm="users")) == []
    assert find(database, create("an"))
    app(["keys", "list"], standalone_mode=False)
    listed = capsys.readouterr().out
    assert "2999-12-31" in listed and "an@corp.example" in listed


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--expires", "soon"], "a duration such as 90d"),
        (["--expires", "0d"], "a duration such as 90d"),
        (["--expires", "9999999d"], "a duration such as 90d"),
        (["--expires", "2020-01-01"], "has passed"),
        (["--email", "an"], "one e-mail address"),
        (["--all-teams", "--team", "hr.yaml"], "not both"),
    ],
)
def test_a_mistake_makes_no_key(create, database, options, said):
    with pytest.raises(InputError, match=said):
        create("an", *options)
    with database.transaction(write=False) as connection:
        assert not keys.any_made(connection)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "teams"),
    [
        ([], [None, None, None]),
        ([("deskhand", "local", "")], [None, None, None]),
        ([("deskhand", "users", "an")], [None, "deskhand", None]),
        ([("desk", "local", "")], ["desk", "desk", "desk"]),
        ([("desk", "users", "an"), ("desk", "users", "root"), ("hr", "service:shop", "an")], [None, "desk", "hr"]),
        ([("desk", "users", "an"), ("hr", "users", "an")], [None, None, None]),
    ],
)
def test_a_stored_key_is_kept_to_its_team_where_the_database_tells(each_database, asked, teams):
    held = [("root", "admin", "users"), ("an", "user", "users"), ("shop", "service", "service:shop")]
    old_key = sa.text(
        "INSERT INTO deskhand_keys (digest, name, role, realm, groups, created_at)"
        " VALUES (:name, :name, :role, :realm, '[]', :at)"
    )
    old_usage = sa.text(
        "INSERT INTO deskhand_usage (run_id, model, team, day, realm, user_id, user_name, status, seconds,"
        " input_tokens, output_tokens) VALUES (:id, '', :team, '', :realm, :user, '', 'completed', 0, 0, 0)"
    )
    (settings := Settings.load()).deskhand_home.mkdir()
    with closing(Database(database_url(settings))) as database, migrate.locked(database) as connection:
        migrate.upgrade(connection, "0011")
        for at, (name, role, realm) in enumerate(held):
            connection.execute(old_key, {"name": name, "role": role, "realm": realm, "at": at})
        for at, (team, realm, user) in enumerate(asked):
            connection.execute(old_usage, {"id": str(at), "team": team, "realm": realm, "user": user})
        migrate.upgrade(connection)
        assert [(key.team, key.is_live) for key in keys.every(connection)] == [(team, True) for team in teams]
