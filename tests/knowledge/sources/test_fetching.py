"""Which errors say that a document may not be read."""

import httpx
import httpx2
import pytest

from deskhand.knowledge.sources.fetching import is_denial


@pytest.mark.parametrize("client", [httpx, httpx2])
@pytest.mark.parametrize(
    ("status", "headers", "denied"), [(403, {}, True), (403, {"Retry-After": "5"}, False), (500, {}, False)]
)
def test_a_user_s_source_may_report_a_refusal_through_either_client(client, status, headers, denied):
    reply = client.Response(status, headers=headers, request=client.Request("GET", "https://a.test"))
    with pytest.raises(client.HTTPStatusError) as raised:
        reply.raise_for_status()
    assert is_denial(raised.value) == denied
