"""A server on loopback that plays every provider, each at the path that its SDK must use."""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from tests.models import dialects

ROUTES = {
    r"(/openai)?/v1/chat/completions": dialects.chat,
    r"(/openai)?/v1/responses": dialects.responses,
    r"/v1/messages": dialects.anthropic,
    r"/v1beta/models/(?P<model>.+):(generateContent|(?P<stream>streamGenerateContent\?alt=sse))": dialects.gemini,
    r"/model/(?P<model>.+)/converse(?P<stream>-stream)?": dialects.bedrock,
}
SILENCE = object()
"""In a script: say nothing until the caller hangs up."""


@dataclass
class Raw:
    status: int
    body: object
    headers: dict[str, str] = field(default_factory=dict)


def refusal(status, message="No.", headers=None, **details):
    """An error in the shape that every SDK reads."""
    return Raw(status, {"error": {"message": message, **details}, "message": message}, headers or {})


@dataclass
class Seen:
    path: str
    headers: dict[str, str]
    text: str

    @property
    def body(self):
        return json.loads(self.text)


class Wire(ThreadingHTTPServer):
    """Answers with the items of `script` in turn, and repeats the last."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script, self.seen = [dialects.Reply("Hello there.")], []
        self.asked, self.hung_up = threading.Event(), threading.Event()
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *args):
        pass

    def do_POST(self):
        wire = self.server
        text = self.rfile.read(int(self.headers["Content-Length"])).decode()
        seen = Seen(unquote(self.path), {name.lower(): value for name, value in self.headers.items()}, text)
        reply = wire.script.pop(0) if len(wire.script) > 1 else wire.script[0]
        wire.seen.append(seen)
        wire.asked.set()
        with suppress(ConnectionError):
            self._answer(seen, reply)

    def _answer(self, seen, reply):
        if reply is SILENCE:
            self.rfile.read(1)
            return self.server.hung_up.set()
        if isinstance(reply, Raw):
            return self._send(reply)
        for route, dialect in ROUTES.items():
            if match := re.fullmatch(route, seen.path):
                asked = seen.body | match.groupdict()
                answer = dialect(reply, asked["model"], asked.get("stream"))
                if isinstance(answer, list):
                    events = b"".join(answer[: len(answer) // 2] if reply.breaks_off else answer)
                    return self._send(Raw(200, events, {"Content-Type": "text/event-stream"}))
                return self._send(Raw(200, answer))
        return self._send(refusal(404, f"There is no {seen.path}"))

    def _send(self, raw):
        self.send_response(raw.status)
        for name, value in {"Content-Type": "application/json", **raw.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(raw.body if isinstance(raw.body, bytes) else json.dumps(raw.body).encode())
