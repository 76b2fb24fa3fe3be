"""Errors, sorted by who must act. Each message is fit to show to that person, without a traceback."""

from typing import Literal

from deskhand.core.text import clean, clip, redact

ModelCause = Literal["model_silent", "model_busy", "model_declined", "model_failed"]


class DeskhandError(Exception):
    """The base of every error that Deskhand raises on purpose."""


class ConfigError(DeskhandError):
    """The operator must change a setting, the team file or the installation."""


class ServiceError(DeskhandError):
    """An outside service is down, or refused a request."""


class ModelError(ServiceError):
    """The model gave no usable reply, even after retries."""

    cause: ModelCause = "model_failed"

    def because(self, cause: ModelCause) -> "ModelError":
        """Set the cause and return this error, so that it can be raised in the same expression."""
        self.cause = cause
        return self


class InputError(DeskhandError):
    """The caller must change the request."""


class TooLarge(InputError):
    """The input exceeds a stated limit."""


class NotFound(InputError):
    """The thing that was asked for does not exist, or the caller may not know that it does."""


class Unauthenticated(InputError):
    """The caller must say who they are."""


class Forbidden(InputError):
    """The caller's role does not allow the request."""


class Conflict(InputError):
    """The request contradicts something that has already happened."""


class Busy(DeskhandError):
    """The caller must try again later."""

    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class OverBudget(Busy):
    """The day's budget is spent."""


def how_to_install(extra: str) -> str:
    """Return a sentence that says how to install an extra. Deskhand is not published, so pip needs its folder."""
    return f'Run `pip install ".[{extra}]"` in your clone of Deskhand.'


def describe(error: Exception) -> str:
    """Return a short description of any error, with secrets hidden."""
    from pydantic import ValidationError  # Imported here, so that `deskhand --help` starts without Pydantic.

    if isinstance(error, ValidationError):
        text = "; ".join(f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
    else:
        text = str(error) if isinstance(error, DeskhandError) else f"{type(error).__name__}: {error}"
    return clean(clip(redact(text), 2000))
