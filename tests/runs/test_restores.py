"""A backup that is restored does not let an approved call be made a second time."""

import json
import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from deskhand.agents.notices import notice
from tests import postgres as pg
from tests.conftest import write
from tests.loopback import Replica
from tests.runs.teller import ledger, team
from tests.scripted import hand_to, use

pytestmark = pytest.mark.slow


@pytest.fixture
def server(model):
    write("team.yaml", json.dumps(team()))
    model.supervisor = hand_to("teller")
    model.specialist = lambda prompt: "Finished." if prompt.results else use("pay", to="an")
    with Replica() as replica:
        yield replica


def approve(server, run):
    server.http.decide(run["approvals"][0]).raise_for_status()
    return server.http.settled(run["run_id"])


def pay_then_restore(server, back_up, restore):
    """Gives the run after its approval, which the backup holds as open, has been given a second time."""
    waiting = server.start().http.ask("Please pay An for me.")
    back_up()
    assert approve(server.kill().start(), waiting)["status"] == "completed", "a restart alone asks nothing again"
    server.kill()
    restore()
    run = approve(server.start(), waiting)
    assert ledger() == ["pay an"]
    return run


def copy_sqlite(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


def test_a_machine_that_made_the_call_does_not_make_it_again(server):
    live = ".deskhand/deskhand.sqlite"
    run = pay_then_restore(server, lambda: copy_sqlite(live, "backup"), lambda: copy_sqlite("backup", live))
    assert (run["status"], run["actions"][0]["outcome"]) == ("completed", "unknown")


def test_a_restored_home_warns_and_asks_again(server):
    def restore():
        shutil.rmtree(".deskhand")
        shutil.copytree("backup", ".deskhand")

    run = pay_then_restore(server, lambda: shutil.copytree(".deskhand", "backup"), restore)
    assert run["approvals"][0]["reason"] == notice("restored", "English")
    assert approve(server, run)["actions"] == [{"tool": "pay", "arguments": {"to": "an"}, "outcome": "done"}]


def test_a_restored_dump_warns_on_a_machine_that_is_new(server, postgres, monkeypatch):
    monkeypatch.setenv("DB_POSTGRES_URL", postgres.new_database())

    def run_program(name, *arguments):
        subprocess.run([pg.programs() / name, "--dbname", os.environ["DB_POSTGRES_URL"], *arguments], check=True)

    def restore():
        monkeypatch.setenv("DESKHAND_HOME", "elsewhere")
        run_program("pg_restore", "--clean", "backup")

    run = pay_then_restore(server, lambda: run_program("pg_dump", "--format=custom", "--file=backup"), restore)
    assert run["approvals"][0]["reason"] == notice("restored", "English")
