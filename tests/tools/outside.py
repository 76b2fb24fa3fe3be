"""What outside agents and services are tested against: a run, and an HTTP server on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

from deskhand.core.user import User
from deskhand.tools.external.assignment import Assignment


class Run:
    """Gives an agent its task, and keeps what the agent reports. Its model shouts the prompt back."""

    def __init__(self):
        self.steps, self.evidence = [], []

    async def give(self, agent, task="Shine", *, user="an", reply=None, rules=""):
        return await agent.run(Assignment(task, User(id=user), self.complete, self.cite, self.report, reply, rules))

    async def complete(self, prompt):
        return prompt.upper()

    def cite(self, evidence):
        self.evidence.append(evidence)
        return f"[{len(self.evidence)}]"

    def report(self, step, ended):
        self.steps.append(f"/{step}" if ended else step)


@contextmanager
def service():
    """Answers with `replies` in turn, the last for ever: each (status, body[, headers]), or None to hang up."""
    state = SimpleNamespace(replies=[], requests=[])

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            sent = json.loads(self.rfile.read(int(self.headers["Content-Length"] or 0)) or "null")
            state.requests.append(SimpleNamespace(method=self.command, path=self.path, headers=self.headers, json=sent))
            if reply := state.replies.pop(0) if len(state.replies) > 1 else state.replies[0]:
                status, body, *headers = reply
                self.send_response(status)
                self.send_header("Content-Type", "text/html" if isinstance(body, str) else "application/json")
                for header in headers:
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

        do_GET = do_POST = do_CONNECT = respond

        def log_message(self, *args): ...

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        state.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield state
        finally:
            server.shutdown()
