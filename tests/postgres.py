"""A real PostgreSQL on loopback, in a scratch folder."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.loopback import eventually, free_port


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


def bouncer_program():
    return shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")


@contextmanager
def bouncer(postgres, url, mode):
    """A PgBouncer in front of this database. Gives the address to use instead."""
    port, folder = free_port(), postgres.folder
    (folder / "users").write_text('"postgres" ""')
    (folder / "pgbouncer.ini").write_text(
        f"[databases]\n* = host=127.0.0.1 port={postgres.port}\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = trust\nauth_file = users\npool_mode = {mode}\n"
        f"default_pool_size = {50 if mode == 'session' else 10}\n"
    )
    command = [bouncer_program(), "--quiet", "pgbouncer.ini"]
    with subprocess.Popen(command, cwd=folder, user=postgres.owner) as process:
        try:
            eventually(lambda: _listens(port))
            yield url.replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
