"""Commands that only look change nothing."""

import os
import subprocess
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.conftest import write
from tests.loopback import Replica, deskhand, free_port
from tests.postgres import programs
from tests.store import bank

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("model", "unused_port")]


@pytest.fixture
def unused_port(monkeypatch):
    monkeypatch.setenv("SERVER_PORT", str(free_port()))


def everything():
    """The folder's files, and the dump of any PostgreSQL database. Readers too write to SQLite's `-shm` file."""
    found = {path: path.is_file() and path.read_bytes() for path in Path().rglob("*") if not path.name.endswith("-shm")}
    if url := os.environ.get("DB_POSTGRES_URL"):
        dump = subprocess.check_output([programs() / "pg_dump", url], encoding="utf-8")
        found["dump"] = [line for line in dump.splitlines() if not line.startswith(("\\restrict", "\\unrestrict"))]
    return found


def test_no_home_and_no_table_is_made(each_database, monkeypatch):
    for name, text in bank.FILES.items():
        write(name, text)
    write("sales.csv", "city,total\nHuế,1\n")
    write("team.yaml", f"{bank.TEAM}  sales: {{description: Sales., sql: sales.csv}}\n")
    monkeypatch.setenv("EMBEDDING_MODEL", bank.SETTINGS["EMBEDDING_MODEL"])
    before, told = everything(), deskhand("doctor")
    assert told.returncode == 0, told.stdout + told.stderr
    assert "to be made at the first start" in told.stdout and "tools of sales" in told.stdout
    assert deskhand("keys", "list", check=True).stdout.count("\n") == 1
    assert "has been voted down" in deskhand("export-cases", "--voted-down").stderr
    assert everything() == before


@pytest.mark.parametrize("snapshot", ["format-1/sqlite", "format-1/postgresql", "format-2/sqlite"])
def test_an_earlier_release_s_database_is_read_and_not_migrated(restore, snapshot):
    restore(snapshot)
    before, told = everything(), deskhand("doctor")
    assert told.returncode == 0, told.stdout + told.stderr
    assert "A migration is pending" in told.stdout and "a key or token is needed" in told.stdout
    assert "shop" in deskhand("keys", "list", check=True).stdout
    assert "What is the yearly bonus?" in deskhand("export-cases", "--voted-down", check=True).stdout
    assert everything() == before


def test_what_a_killed_server_left_is_read_and_left_alone(each_database):
    write("docs/gate.md", "The gate is green.")
    write("team.yaml", "specialists: {a: {description: A., documents: docs}}")
    deskhand("ingest", check=True)
    with Replica().start():
        deskhand("keys", "create", "root", "--role", "admin", check=True)
    write("team.yaml", "specialists: {b: {description: B., documents: docs}}")
    before, told = everything(), deskhand("doctor").stdout
    assert "a key or token is needed" in told and "deskhand rename specialist a" in told and "pending" not in told
    assert everything() == before


def test_doctor_names_a_home_that_cannot_be_used(monkeypatch):
    monkeypatch.setenv("DESKHAND_HOME", str(write("file", "") / "home"))
    assert "Check DESKHAND_HOME" in deskhand("doctor").stdout
    monkeypatch.setenv("DESKHAND_HOME", str(write("home/deskhand.sqlite", "Not a database. " * 99).parent))
    assert "Check DESKHAND_HOME" in deskhand("doctor").stdout


def test_the_version_is_printed():
    assert deskhand("--version", check=True).stdout == f"deskhand {version('deskhand')}\n"
