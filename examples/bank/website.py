"""Lotus Bank's website, with the widget on it. This also starts Deskhand, and gives both the same secret."""

import os
import secrets
import subprocess
import sys
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from string import Template
from urllib.parse import parse_qs, urlsplit

import jwt

HERE = Path(__file__).parent
SECRET = secrets.token_urlsafe(32)
PORT, DESKHAND = int(os.environ.get("BANK_PORT", 8080)), f"http://127.0.0.1:{os.environ.get('SERVER_PORT', 8001)}"
CUSTOMERS = {"an": "An", "binh": "Bình"}


def identity_of(customer: str) -> str:
    """Only the site's server has the secret, so only it can say who a visitor is."""
    claims = {"sub": customer, "name": CUSTOMERS[customer], "exp": int(time.time()) + 3600}
    return jwt.encode(claims, jwt.Key.load(SECRET, "HS256"))


class Page(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        [customer, *_] = parse_qs(urlsplit(self.path).query).get("as", [""])  # A real site would ask for a password.
        known = customer in CUSTOMERS
        page = Template((HERE / "website.html").read_text(encoding="utf-8")).substitute(
            deskhand=DESKHAND,
            identity=identity_of(customer) if known else "",
            greeting=f"Welcome back, {CUSTOMERS[customer]}." if known else "Banking that answers back.",
        )
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(page.encode())


if __name__ == "__main__":
    threading.Thread(target=ThreadingHTTPServer(("127.0.0.1", PORT), Page).serve_forever, daemon=True).start()
    print(f"The bank is at http://127.0.0.1:{PORT}, and its staff's inbox at {DESKHAND}/#/handovers", flush=True)
    settings = os.environ | {"WIDGET_SECRET": SECRET, "BANK_SITE": f"http://127.0.0.1:{PORT}"}
    command = [sys.executable, "-m", "deskhand", "serve", "--team", str(HERE / "team-website.yaml")]
    with subprocess.Popen(command, env=settings) as deskhand:
        try:
            sys.exit(deskhand.wait())
        except KeyboardInterrupt:  # Deskhand got it too, and is finishing its runs.
            deskhand.wait()
