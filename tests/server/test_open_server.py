"""A server with no keys is for whoever sits at its machine."""

import asyncio
import socket

import pytest

from deskhand import ConfigError
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.server.auth.access import Access
from tests.conftest import specialists

PROXIED = [
    *("X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Forwarded-Prefix", "X-Forwarded-User"),
    *("Forwarded", "Via", "X-Real-IP", "X-Client-IP", "True-Client-IP", "CF-Connecting-IP", "CF-Ray"),
    *("X-Original-Forwarded-For", "X-Envoy-External-Address", "X-Amzn-Trace-Id", "Tailscale-User-Login"),
]


def test_a_request_that_a_proxy_passed_on_is_refused_until_there_is_a_key(serve, sign_in):
    http = serve()
    assert {http.get("/team/runs", headers={name: "192.0.2.1"}).status_code for name in PROXIED} == {403}
    via = {"Via": "1.1 proxy"}
    for refused in http.post("/agent", json={"question": "Hello"}, headers=via), http.get("/v1/models", headers=via):
        assert "the header via" in refused.text and "deskhand keys create" in refused.text
    assert http.get("/ready", headers=via).is_success
    assert http.get("/team/runs", headers={"X-Request-Id": "1", "Traceparent": "1", "Max-Forwards": "1"}).is_success

    with socket.create_connection((http.base_url.host, http.base_url.port)) as bare, bare.makefile("rb") as reply:
        bare.sendall(b"GET /team/runs HTTP/1.0\r\nHost: 127.0.0.1\r\n\r\n")
        assert b" 403 " in reply.readline()
    assert sign_in(http, "root", "admin").get("/team/runs", headers=via).is_success


def test_a_gateway_of_the_operator_s_own_is_trusted_if_they_say_so(serve, monkeypatch):
    monkeypatch.setenv("DESKHAND_AUTH", "off")
    assert serve().get("/team/runs", headers={"X-Forwarded-For": "192.0.2.1"}).is_success


def test_a_widget_cannot_stand_behind_such_a_gateway_with_no_key(database, monkeypatch):
    monkeypatch.setenv("DESKHAND_AUTH", "off")
    widget = {"origins": "https://shop.example", "specialists": "a"}
    team = TeamConfig(specialists=specialists(a={}), channels={"widget": widget})
    with pytest.raises(ConfigError, match="a visitor of the widget would become an admin"):
        asyncio.run(Access(database, Settings.load(), team).check())
