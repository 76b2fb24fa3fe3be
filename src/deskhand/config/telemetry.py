"""Set up logging and tracing. Log lines carry their run's id and have secrets removed."""

import json
import logging
import sys
from contextlib import AbstractContextManager
from contextvars import ContextVar
from datetime import UTC, datetime

from opentelemetry import trace

from deskhand.config.settings import Settings
from deskhand.core.text import redact

current_run: ContextVar[str | None] = ContextVar("current_run", default=None)
_tracer = trace.get_tracer("deskhand")


class _Formatter(logging.Formatter):
    def __init__(self, *, as_json: bool) -> None:
        super().__init__()
        self._as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        message, run_id = redact(super().format(record)), current_run.get()
        time = datetime.fromtimestamp(record.created, UTC)
        if not self._as_json:
            return f"{time.astimezone():%H:%M:%S} {record.levelname:<7} {f'[{run_id}] ' if run_id else ''}{message}"
        fields = {"time": time.isoformat(timespec="milliseconds"), "level": record.levelname.lower()}
        return json.dumps(fields | {"logger": record.name, "run_id": run_id, "message": message}, ensure_ascii=False)


def configure_logs(settings: Settings, *, serving: bool) -> None:
    """Log to standard error. By default a server writes JSON unless on a terminal, and a command only warnings."""
    default = "json" if serving and not sys.stderr.isatty() else "text"
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(as_json=(settings.deskhand_log_format or default) == "json"))
    logging.basicConfig(level="WARNING", handlers=[handler], force=True)
    logging.captureWarnings(True)
    if serving or settings.deskhand_log_level == "debug":
        for name in ("deskhand", "uvicorn"):
            logging.getLogger(name).setLevel(settings.deskhand_log_level.upper())


def configure_traces(settings: Settings) -> None:
    if not settings.otel_exporter_otlp_endpoint:
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.resources import Resource
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    provider = TracerProvider(resource=Resource.create({"service.name": settings.otel_service_name}))
    exporter = OTLPSpanExporter(f"{settings.otel_exporter_otlp_endpoint.rstrip('/')}/v1/traces")
    provider.add_span_processor(BatchSpanProcessor(exporter))
    trace.set_tracer_provider(provider)


def span(name: str, attributes: dict[str, str]) -> AbstractContextManager[trace.Span]:
    """Start a trace span. Exceptions are not recorded in it, since their messages can quote a user."""
    return _tracer.start_as_current_span(
        name, attributes=attributes, record_exception=False, set_status_on_exception=False
    )
