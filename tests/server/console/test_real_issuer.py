import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import lacking
from tests.loopback import Client, eventually, free_port

pytestmark = pytest.mark.slow


@pytest.fixture
def lan(serve, visit, monkeypatch):
    """Call it, with whether the issuer gives refresh tokens, to have Lan signed in. Her tokens last 3 s."""
    folder = os.environ.get("OIDC_PROVIDER_FOLDER")
    if not (folder and shutil.which("node")):
        lacking("Node.js, and in OIDC_PROVIDER_FOLDER the folder where `npm install oidc-provider@8` was run")
    port = free_port()
    for name, value in {"ISSUER": f"http://127.0.0.1:{port}", "CLIENT_ID": "console", "ADMIN_GROUP": "it"}.items():
        monkeypatch.setenv(f"DESKHAND_OIDC_{name}", value)
    monkeypatch.setattr("deskhand.server.auth.oidc.LEEWAY_SECONDS", 0)

    def start(refresh_tokens):
        http = serve()
        arguments = [folder, str(port), f"{str(http.base_url).rstrip('/')}/", "yes" if refresh_tokens else "no"]
        command = ["node", Path(__file__).with_name("issuer.mjs"), *arguments]
        issuer = stack.enter_context(subprocess.Popen(command, stdout=stack.enter_context(open("issuer.log", "w"))))  # noqa: PTH123, SIM115
        stack.callback(issuer.kill)
        eventually(lambda: "ready" in Path("issuer.log").read_text())
        sign_in(person := visit(http, "#/runs"), "Lan")
        return person

    with ExitStack() as stack:
        yield start


def sign_in(person, name):
    person.button("Continue with single sign-on").click()
    person.page.get_by_label("Name", exact=True).fill(name)
    person.page.keyboard.press("Enter")
    expect(person.page.locator(".account")).to_contain_text(f"Trần {name}")


def outstay_the_token(person):
    with Client(person.origin, person.page.evaluate("JSON.parse(sessionStorage['deskhand.session']).token")) as http:
        eventually(lambda: http.get("/me").status_code == 401)


def test_a_sign_in_is_renewed_again_and_again_and_back_leads_to_no_error(lan):
    person = lan(refresh_tokens=True)
    page = person.page
    for move in page.go_back, page.go_forward, page.go_forward:
        move()
        expect(page.get_by_role("heading", name="Runs")).to_be_visible()
    person.go("New chat")
    for _ in range(2):  # This issuer takes each refresh token only once.
        outstay_the_token(person)
        person.ask()
    log = Path("issuer.log").read_text()
    assert log.count("granted authorization_code") == 1 and log.count("granted refresh_token") >= 2

    person.button("Sign out").click()
    sign_in(person, "Binh")
    expect(page.locator(".threads a")).to_have_count(0)


def test_with_no_refresh_token_the_issuer_s_own_session_renews_it_and_no_text_is_lost(lan):
    person = lan(refresh_tokens=False)
    person.go("New chat")
    person.box.fill("Still there?")
    outstay_the_token(person)
    with person.page.expect_request(lambda request: "prompt=none" in request.url):
        person.box.press("Enter")
    person.page.wait_for_url(f"{person.origin}/#/")
    expect(person.box).to_have_value("Still there?")
    assert "refresh_token" not in Path("issuer.log").read_text()

    person.page.context.clear_cookies()
    outstay_the_token(person)
    person.page.reload()
    expect(person.page.locator(".gate .problem")).to_have_text("Your sign-in has ended. Sign in again.")
