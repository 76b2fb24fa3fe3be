"""Turn Deskhand's errors into HTTP replies. This is the only place that maps an error to a status."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from deskhand.agents.notices import notice
from deskhand.core import errors
from deskhand.core.text import clean, redact

STATUSES: dict[type, int] = {
    errors.InputError: 400,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    errors.NotFound: 404,
    errors.Conflict: 409,
    errors.TooLarge: 413,
    errors.Busy: 429,
    errors.ModelError: 502,
    errors.DeskhandError: 503,
}

log = logging.getLogger(__name__)


def problem(error: errors.DeskhandError, *, plain: bool = False) -> JSONResponse:
    """Return the reply for an error. With `plain`, a 5xx omits the addresses and settings that only operators need."""
    status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if isinstance(error, errors.Busy):
        headers["Retry-After"] = str(error.retry_after)
    body = {"detail": clean(redact(str(error)))}
    if plain and status >= 500:
        log.warning("%s", body["detail"])
        body["detail"] = notice("internal", None)
    return JSONResponse(body | ({"cause": "budget"} if isinstance(error, errors.OverBudget) else {}), status, headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(errors.DeskhandError)
    async def ours(request: Request, error: errors.DeskhandError) -> JSONResponse:
        credential = getattr(request.state, "credential", None)
        return problem(error, plain=bool(credential and credential.holder.role == "user"))

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        """Reply 422 without the input. FastAPI's own reply quotes it, though it may be huge or impossible to encode."""
        faults = [
            {"loc": [clean(str(part)) for part in fault["loc"]], "msg": clean(fault["msg"]), "type": fault["type"]}
            for fault in error.errors()[:20]
        ]
        return JSONResponse({"detail": faults}, 422)
