"""A real PostgreSQL on loopback, in a scratch folder."""

import os
import shutil
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.loopback import free_port


def programs():
    """The folder of `initdb` and `pg_ctl`: POSTGRES_BIN, or wherever PATH has them."""
    found = shutil.which("initdb", path=os.environ.get("POSTGRES_BIN"))
    return found and Path(found).parent


class Postgres:
    def __init__(self, *, durable=True):
        self.fsync = "on" if durable else "off"
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="deskhand-postgres-")), free_port()
        self.owner = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root.
        if self.owner:
            shutil.chown(self.folder, self.owner)

    def __enter__(self):
        self._run("initdb", "--no-sync", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--locale=C")
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1 -c fsync={self.fsync}"
        self._run("pg_ctl", "start", "--wait", "-l", "log", "-o", options)
        return self

    def __exit__(self, *_):
        self._run("pg_ctl", "stop", "--wait", "-m", "immediate")
        shutil.rmtree(self.folder)

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def restart(self):
        self._run("pg_ctl", "restart", "--wait", "-l", "log", "-m", "fast")

    def url(self, database="postgres"):
        return f"postgresql://postgres@127.0.0.1:{self.port}/{database}"

    def execute(self, sql):
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(sql)

    def new_database(self):
        name = f"d{uuid.uuid4().hex}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self.owner, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
