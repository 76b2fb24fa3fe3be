import base64
import hashlib
import re
import secrets
import time
from contextlib import closing
from urllib.parse import urlencode

import jwt
import pytest
import uvicorn
from cryptography.hazmat.primitives.asymmetric import rsa
from playwright.sync_api import expect
from starlette.applications import Starlette
from starlette.responses import JSONResponse, RedirectResponse
from starlette.routing import Route

from deskhand.config.settings import Settings
from deskhand.store import keys
from deskhand.store.migrate import open_database
from tests.loopback import serving
from tests.server.console.visit import make_key

pytestmark = pytest.mark.slow


class Issuer:
    """It signs everybody in as Lan, and holds the client to PKCE."""

    def __init__(self):
        self.key, self.codes, self.grants = rsa.generate_private_key(65537, 2048), {}, []
        self.reply, self.first_lifetime, self.scopes, self.secret = {}, 600, [], None
        self.refreshes = []
        """What the next refreshes do in place of working: "fail", or bring "no id_token"."""
        routes = [Route("/.well-known/openid-configuration", self.describe), Route("/keys", self.publish)]
        routes += [Route("/authorize", self.authorize), Route("/token", self.token, methods=["POST"])]
        self.app = Starlette(routes=routes)

    def describe(self, _):
        places = {"jwks_uri": "keys", "authorization_endpoint": "authorize", "token_endpoint": "token"}
        return JSONResponse(
            {"issuer": self.url, "scopes_supported": self.scopes}
            | {name: f"{self.url}/{path}" for name, path in places.items()}
        )

    def publish(self, _):
        return JSONResponse({"keys": [jwt.algorithms.RSAAlgorithm.to_jwk(self.key.public_key(), True)]})

    def authorize(self, request):
        asked, code = request.query_params, secrets.token_hex()
        assert (asked["response_type"], asked["code_challenge_method"]) == ("code", "S256")
        self.codes[code] = asked
        reply = {"code": code, "state": asked["state"], **self.reply}
        return RedirectResponse(f"{asked['redirect_uri']}?{urlencode(reply)}")

    async def token(self, request):
        form, lifetime = await request.form(), 600
        self.grants.append(form["grant_type"])
        assert form.get("client_secret") == self.secret
        allowed = {"Access-Control-Allow-Origin": request.headers.get("origin", "")}
        odd = self.refreshes.pop() if self.refreshes and form["grant_type"] == "refresh_token" else None
        if odd:
            self.first_lifetime = 600
            return JSONResponse({"access_token": "opaque"}, 503 if odd == "fail" else 200, allowed)
        if form["grant_type"] == "authorization_code":
            self.asked, lifetime = self.codes.pop(form["code"]), self.first_lifetime
            challenge = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
            assert challenge.decode().rstrip("=") == self.asked["code_challenge"]
            assert form["redirect_uri"] == self.asked["redirect_uri"]
        else:
            assert form["refresh_token"] == "again"
        claims = {"iss": self.url, "sub": "u1", "name": "Trần Lan", "groups": ["it"], "exp": time.time() + lifetime}
        tokens = {
            "id_token": claims | {"aud": form["client_id"], "nonce": self.asked["nonce"]},
            "access_token": claims | {"aud": self.asked.get("audience", "something else")},
        }
        signed = {name: jwt.encode(token, jwt.Key.load(self.key, "RS256")) for name, token in tokens.items()}
        return JSONResponse(signed | {"refresh_token": "again"}, headers=allowed)


@pytest.fixture
def issuer(monkeypatch):
    issuer = Issuer()
    with serving(uvicorn.Config(issuer.app, log_config=None)) as issuer.url:
        for name, value in {"ISSUER": issuer.url, "CLIENT_ID": "console", "ADMIN_GROUP": "it"}.items():
            monkeypatch.setenv(f"DESKHAND_OIDC_{name}", value)
        yield issuer


def revoke(name):
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        keys.revoke(connection, name)


def test_a_key_signs_in_until_it_is_revoked(serve, visit):
    http, key = serve(), make_key("an")
    an = visit(http, key="dh_wrong")
    problem = an.page.locator(".gate .problem")
    expect(problem).to_contain_text("unknown or revoked")
    an.audit()
    an.sign_in(make_key("shop", "service"))
    expect(problem).to_contain_text("That key is for a service.")
    an.sign_in(f" {key} ")
    an.ask()
    expect(an.page.locator(".pages a")).to_have_text(["New chat", "Approvals", "Schedules"])
    assert an.page.evaluate("localStorage.length") == 0 and not any(key in each.url for each in an.requests)

    revoke("an")
    an.box.fill("Still there?")
    an.box.press("Enter")
    expect(problem).to_have_text("Your sign-in has ended. Sign in again.")
    an.page.get_by_label("Stay signed in").check()
    an.sign_in(make_key("an"))
    expect(an.box).to_have_value("Still there?")
    assert an.page.evaluate("localStorage.length") == 1
    an.button("Sign out").click()
    expect(an.page.get_by_label("Access key")).to_be_focused()
    assert an.page.evaluate("[...Object.keys(localStorage), ...Object.keys(sessionStorage)]") == ["deskhand.sign-out"]


def test_signing_out_leaves_nothing_in_any_tab(serve, visit):
    one = visit(serve(), key=(key := make_key("an")))
    one.ask("My salary?")
    two = one.another_tab()
    two.sign_in(key)
    two.box.fill("My secret")
    one.button("Sign out").click()
    for tab in one, two:
        tab.sign_in(make_key(f"binh{tab is one}"))
        expect(tab.box).to_have_value("")
        assert not re.search("salary|secret", tab.page.content() + tab.page.evaluate("JSON.stringify(sessionStorage)"))
        assert tab.page.url == f"{tab.origin}/"


def test_whoever_signs_in_after_a_sign_in_has_ended_finds_nothing_of_it(serve, visit):
    tab = visit(serve(), key=make_key("an"))
    tab.ask("My salary?")
    revoke("an")
    tab.box.fill("My secret")
    tab.box.press("Enter")
    tab.sign_in(make_key("binh"))
    expect(tab.page.get_by_role("heading", name="What would you like to know?")).to_be_visible()
    assert not re.search("salary|secret", tab.page.content() + tab.page.evaluate("JSON.stringify(sessionStorage)"))


def test_single_sign_on_leads_back_to_the_page_that_was_asked_for(issuer, serve, visit):
    lan = visit(serve(), "#/runs")
    for issuer.reply, message in [
        ({"error": "access_denied", "error_description": "Not staff."}, "The identity provider refused: Not staff."),
        ({"state": "another"}, "That sign-in did not start in this tab. Sign in again."),
    ]:
        lan.button("Continue with single sign-on").click()
        expect(lan.page.locator(".gate .problem")).to_have_text(message)
    issuer.reply = {}
    lan.button("Continue with single sign-on").click()
    expect(lan.page.get_by_role("heading", name="Runs")).to_be_visible()
    expect(lan.page.locator(".account")).to_contain_text("Trần Lan")
    lan.audit()
    assert (lan.page.url, issuer.grants) == (f"{lan.origin}/#/runs", ["authorization_code"])


def test_an_access_token_for_another_audience_is_renewed_once_when_it_expires(issuer, serve, visit, monkeypatch):
    monkeypatch.setenv("DESKHAND_OIDC_AUDIENCE", "https://deskhand.test")
    issuer.first_lifetime = -60
    lan = visit(serve())
    lan.button("Continue with single sign-on").click()
    lan.ask()
    assert issuer.grants == ["authorization_code", "refresh_token"]


@pytest.mark.parametrize(("setting", "asked"), [("", "openid profile email offline_access"), ("email", "openid email")])
def test_scopes_and_a_client_secret_that_the_browser_never_sees(issuer, serve, visit, monkeypatch, setting, asked):
    issuer.scopes, issuer.secret = ["profile", "email", "phone", "offline_access"], "s3cret-0123456789"
    monkeypatch.setenv("DESKHAND_OIDC_SCOPES", setting)
    monkeypatch.setenv("DESKHAND_OIDC_CLIENT_SECRET", issuer.secret)
    lan = visit(http := serve())
    lan.button("Continue with single sign-on").click()
    lan.ask()
    assert issuer.asked["scope"] == asked and issuer.secret not in http.get("/console/sign-in").raise_for_status().text


def test_a_refresh_that_brings_no_id_token_signs_in_again_by_itself(issuer, serve, visit):
    issuer.first_lifetime, issuer.refreshes = -60, ["no id_token"]
    lan = visit(serve())
    lan.button("Continue with single sign-on").click()
    expect(lan.page.locator(".account")).to_contain_text("Trần Lan")
    assert issuer.grants == ["authorization_code", "refresh_token", "authorization_code"]


def test_a_refresh_that_fails_once_does_not_end_the_session(issuer, serve, visit):
    issuer.first_lifetime, issuer.refreshes = -60, ["fail"]
    lan = visit(serve())
    with lan.page.expect_response(lambda response: response.status == 503):
        lan.button("Continue with single sign-on").click()
    lan.page.reload()
    expect(lan.page.locator(".account")).to_contain_text("Trần Lan")
    first, *later = issuer.grants  # The page may have begun one more refresh, which the reload cut off.
    assert (first, set(later)) == ("authorization_code", {"refresh_token"}) and len(later) >= 2
