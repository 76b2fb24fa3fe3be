import pytest
from pydantic_ai.exceptions import ModelConnectionError, ModelHTTPError

from deskhand.models.failures import pause


@pytest.mark.parametrize(("retries", "longest"), [(0, 0.5), (1, 1), (2, 2), (5000, 30)])
def test_pauses_double_up_to_a_bound(retries, longest):
    assert 0.75 * longest <= pause(ModelHTTPError(503, "m"), retries, 0) <= longest


@pytest.mark.parametrize(("asked", "expected"), [("7", 7), ("31", None)])
def test_retry_after_is_honoured_within_a_bound(asked, expected):
    assert pause(ModelHTTPError(429, "m", headers={"Retry-After": asked}), 0, 0) == expected


def test_a_server_that_cannot_be_reached_is_given_up_soon():
    assert pause(ModelConnectionError("m", "refused", phase="connect"), 0, elapsed=0)
    assert pause(ModelConnectionError("m", "refused", phase="connect"), 0, elapsed=5) is None
    assert pause(ModelConnectionError("m", "reset", phase="read"), 0, elapsed=5)
