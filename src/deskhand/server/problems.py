"""Errors become statuses here, and nowhere else."""

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse

from deskhand import errors
from deskhand.text import clean, redact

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


def problem(error: errors.DeskhandError) -> JSONResponse:
    status = next(STATUSES[kind] for kind in type(error).__mro__ if kind in STATUSES)
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else {}
    if isinstance(error, errors.Busy):
        headers["Retry-After"] = str(error.retry_after)
    return JSONResponse({"detail": clean(redact(str(error)))}, status, headers)


def handle_errors(app: FastAPI) -> None:
    @app.exception_handler(errors.DeskhandError)
    async def ours(_: Request, error: errors.DeskhandError) -> JSONResponse:
        return problem(error)

    @app.exception_handler(RequestValidationError)
    async def malformed(_: Request, error: RequestValidationError) -> JSONResponse:
        """FastAPI's own reply quotes the input, which may be huge, or not encodable."""
        faults = [
            {"loc": [clean(str(part)) for part in fault["loc"]], "msg": clean(fault["msg"]), "type": fault["type"]}
            for fault in error.errors()[:20]
        ]
        return JSONResponse({"detail": faults}, 422)
