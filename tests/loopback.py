"""Servers on loopback: any ASGI application in a thread, or `deskhand` as a process of its own."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import httpx
import uvicorn


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=60):
    """Wait for a truthy value, and return it. A long wait asks less often, to leave the CPU to what it waits for."""
    began = time.monotonic()
    while (waited := time.monotonic() - began) < seconds:
        if value := condition():
            return value
        time.sleep(min(0.02 + waited / 30, 0.2))
    raise AssertionError(f"Not true within {seconds} s")


@contextmanager
def serving(config):
    """Run uvicorn in a thread, and give its address."""
    config.host, config.port = "127.0.0.1", 0
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        eventually(lambda: server.started or not thread.is_alive())
        assert server.started, "the server did not start"
        yield f"http://127.0.0.1:{server.servers[0].sockets[0].getsockname()[1]}"
    finally:
        server.should_exit = True
        thread.join()


def read_events(response):
    """Each server-sent event, with its `id` added."""
    assert response.status_code == 200, response.read()
    for line in response.iter_lines():
        if line.startswith("id: "):
            id = int(line[4:])
        elif line.startswith("data: "):
            yield json.loads(line[6:]) | {"id": id}


def on_show(events):
    """The tokens since the last reset, joined."""
    text = ""
    for event in events:
        event = event if isinstance(event, dict) else dict(event)
        if event["type"] in ("token", "reset"):
            text = text + event["content"] if event["type"] == "token" else ""
    return text


class Client(httpx.Client):
    """Deskhand's HTTP API."""

    def __init__(self, url, key=None):
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        super().__init__(base_url=url, headers=headers, timeout=90, trust_env=False)

    def ask(self, question="Well?", **fields):
        response = self.post("/agent", json={"question": question, **fields})
        assert response.status_code == 200, response.text
        return response.json()

    def start(self, question="Well?", **fields):
        return self.post("/runs", json={"question": question, **fields}).raise_for_status().json()["run_id"]

    def ask_streaming(self, question="Well?", **fields):
        with self.stream("POST", "/agent-stream", json={"question": question, **fields}) as response:
            return list(read_events(response))

    def events(self, run_id, after=0):
        with self.stream("GET", f"/runs/{run_id}/events", headers={"Last-Event-ID": str(after)}) as response:
            return list(read_events(response))

    def decide(self, approval, approve=True, **fields):
        return self.post(f"/approvals/{approval['id']}", json={"approve": approve, **fields})

    def settled(self, run_id):
        """The run, once it ends or waits."""
        return eventually(lambda: (run := self.get(f"/runs/{run_id}").json())["status"] != "running" and run)


def skewed_clock(seconds):
    """Settings under which a process's calendar is ahead by so much; None without libfaketime."""
    library = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
    fake = {"FAKETIME": f"{seconds:+}", "FAKETIME_DONT_FAKE_MONOTONIC": "1", "FAKETIME_FORCE_MONOTONIC_FIX": "0"}
    return library and {"LD_PRELOAD": str(library), "PYTHONPATH": str(Path(__file__).with_name("skewed")), **fake}


def deskhand(*arguments, stdin="", **options):
    command = [sys.executable, "-m", "deskhand", *arguments]
    return subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=150, **options)


class Replica:
    """`deskhand serve`, in the current folder unless another is given."""

    def __init__(self, folder=".", **settings):
        self.port, self.folder, self.process = free_port(), Path(folder).resolve(), None
        self.settings = {"SERVER_PORT": str(self.port), **settings}
        self.url, self.log = f"http://127.0.0.1:{self.port}", self.folder / f"serve-{self.port}.log"
        self.http = Client(self.url)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self.http.close()

    def launch(self, command=("-m", "deskhand", "serve")):
        with self.log.open("a") as log:
            options = {"cwd": self.folder, "env": os.environ | self.settings, "stdout": log, "stderr": log}
            self.process = subprocess.Popen([sys.executable, *command], start_new_session=True, **options)
        return self

    def start(self):
        return self.launch().wait_until_up()

    def wait_until_up(self):
        eventually(self._is_up, 120)
        return self

    def signal(self, number):
        self.process.send_signal(number)
        return self

    def kill(self):
        if self.process and self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        return self

    def _is_up(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(httpx.TransportError):
            return self.http.get("/health").is_success
