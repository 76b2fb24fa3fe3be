"""Prometheus metrics of what this process has done. No label holds anything that a user or a model wrote."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from fastapi import APIRouter, FastAPI, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, CollectorRegistry, Counter, Gauge, Histogram, generate_latest

from deskhand.core.errors import Forbidden
from deskhand.core.events import Run
from deskhand.runs.runtime import Runtime
from deskhand.runs.worker import Spending
from deskhand.server.context import Presented

SECONDS = (0.1, 0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 120, 300)
ENDINGS = [
    *(("completed", verdict) for verdict in ("PASS", "FAIL", "AMBIGUOUS", "UNCHECKED")),
    ("failed", "none"),
    ("cancelled", "none"),
]


class Metrics:
    def __init__(self, runtime: Runtime) -> None:
        self.registry = CollectorRegistry()
        counter = partial(Counter, namespace="deskhand", registry=self.registry)
        histogram = partial(Histogram, namespace="deskhand", registry=self.registry, buckets=SECONDS)
        self._runs = counter("runs", "Runs that have ended.", ["status", "verdict"])
        self._seconds = histogram("run_seconds", "Work on a completed run, without waits in the queue or for approval.")
        self._first_token = histogram("first_token_seconds", "From the request to the first text, draft or not.")
        self._tokens = counter("tokens", "Tokens that models read and wrote.", ["direction"])
        self._cost = counter("cost_dollars", "The cost of model calls whose price is known.")
        self._tool_errors = counter("tool_errors", "Tool calls and workflows that failed.", ["specialist"])
        # Prometheus sees no increase in a series that first appears at 1.
        for ending in ENDINGS:
            self._runs.labels(*ending)
        for name in runtime.team.specialists:
            self._tool_errors.labels(name)
        self._read, self._written = self._tokens.labels("input"), self._tokens.labels("output")

        activity = runtime.activity
        active = Gauge("deskhand_runs_active", "Runs that are being worked on.", registry=self.registry)
        active.set_function(lambda: len(activity.attempts))
        activity.on_settled.append(self._settled)
        activity.on_worked.append(self._worked)

    def _settled(self, run: Run) -> None:
        if run.status != "waiting":
            self._runs.labels(run.status, run.verdict or "none").inc()
        if run.status == "completed":
            self._seconds.observe(run.time_response)

    def _worked(self, used: Spending, first_token_seconds: float | None) -> None:
        self._read.inc(used.input_tokens)
        self._written.inc(used.output_tokens)
        self._cost.inc(used.cost)
        for specialist, count in used.tool_errors.items():
            self._tool_errors.labels(specialist).inc(count)
        if first_token_seconds is not None:
            self._first_token.observe(max(0, first_token_seconds))  # Another replica's clock stamped the request.


@asynccontextmanager
async def _measuring(app: FastAPI) -> AsyncIterator[None]:
    app.state.metrics = Metrics(app.state.runtime)
    yield


router = APIRouter(tags=["metrics"], lifespan=_measuring)


@router.get("/metrics", response_class=Response)
async def read_metrics(request: Request, credential: Presented) -> Response:
    """Return the metrics in Prometheus' text format. This needs an admin's or a service's key."""
    if credential.holder.role == "user":
        raise Forbidden("This needs an admin's or a service's key.")
    return Response(generate_latest(request.app.state.metrics.registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
