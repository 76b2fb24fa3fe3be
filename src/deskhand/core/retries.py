"""Retry calls to services, with exponential backoff."""

import logging
import math
import random
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import TypeVar

import httpx2
from tenacity import AsyncRetrying, RetryCallState, retry_if_exception_type

FIRST_PAUSE, LONGEST_PAUSE = 0.5, 30.0
LONGEST_HTTP_PAUSE = 10.0
"""The longest wait before an HTTP retry. A tool's call has a minute in all, so it waits less than a model's call."""

T = TypeVar("T")
Pause = Callable[[Exception, int, float], float | None]
"""A function from the error, the retries so far and the elapsed seconds to the seconds to wait, or None to give up."""

log = logging.getLogger(__name__)


def backoff(retries: int) -> float:
    """Return the seconds to wait, which double with each retry. Jitter spreads out callers that failed together."""
    return min(FIRST_PAUSE * 2.0 ** min(retries, 10), LONGEST_PAUSE) * random.uniform(0.75, 1)


async def with_retries(work: Callable[[], Awaitable[T]], retries: int, pause: Pause) -> T:
    """Return the result of `work`, retrying up to `retries` times while `pause` allows. Raise its last error."""

    def wait(state: RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        assert isinstance(error, Exception)
        seconds = pause(error, state.attempt_number - 1, state.seconds_since_start or 0)
        return math.inf if seconds is None else seconds

    retrying = AsyncRetrying(
        retry=retry_if_exception_type(Exception),
        wait=wait,
        stop=lambda state: state.attempt_number > retries or state.upcoming_sleep == math.inf,
        before_sleep=lambda state: log.info("A request failed. Trying again in %.1f s.", state.upcoming_sleep),
        reraise=True,
    )
    result: T = await retrying(work)
    return result


def seconds_asked(retry_after: str | None) -> float | None:
    """Return the wait that a Retry-After header asks for, in seconds or as a date. Return None if it cannot be read."""
    if retry_after and retry_after.isdecimal():
        return int(retry_after)
    with suppress(ValueError):
        return max(0, parsedate_to_datetime(retry_after or "").timestamp() - time.time())
    return None


def http_pause(error: Exception, retries: int, elapsed: float) -> float | None:
    """The `Pause` for HTTP: retry after no reply, a 429 or a 5xx. Honour Retry-After, or give up if it is too long."""
    if isinstance(error, httpx2.HTTPStatusError):
        if error.response.status_code != 429 and not error.response.is_server_error:
            return None
        if (asked := seconds_asked(error.response.headers.get("Retry-After"))) is not None:
            return asked if asked <= LONGEST_HTTP_PAUSE else None
    elif not isinstance(error, httpx2.RequestError | TimeoutError):
        return None
    return min(backoff(retries), LONGEST_HTTP_PAUSE)
