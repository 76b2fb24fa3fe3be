"""`Section`, the base class of every mapping in the team file, and the field types that sections share."""

import re
from collections.abc import Collection
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, ValidationInfo, model_validator

from deskhand.core.text import conceal, web_address


def beside_the_file(path: Path, info: ValidationInfo) -> Path:
    """Resolve a path against the team file's folder, or against the current folder if there is no file."""
    folder: Path = (info.context or {}).get("folder", Path.cwd())
    return (folder / path.expanduser()).resolve()


def _reference(value: object, info: ValidationInfo) -> object:
    """Check a reference to Python code, and make its file's path absolute. An object is returned as it is."""
    if not isinstance(value, str):
        return value
    where, _, name = value.rpartition(":")
    if not (where and name):
        raise ValueError(f"write `file.py:name` or `package.module:name`, not {value!r}")
    return f"{beside_the_file(Path(where), info)}:{name}" if where.endswith(".py") else value


def _duration(value: object) -> object:
    if isinstance(value, str):
        if not (match := re.fullmatch(r"(\d+(?:\.\d+)?) ?([smhd])", value)):
            raise ValueError("write a duration as 90s, 15m, 24h or 7d")
        return float(match[1]) * {"s": 1, "m": 60, "h": 3600, "d": 86400}[match[2]]
    return value


def link(url: str) -> str:
    """Return the URL with its spaces escaped, or raise `ValueError` unless it is an http or https address."""
    if not (safe := web_address(url.replace(" ", "%20"))):
        raise ValueError("give an http:// or https:// address")
    return safe


def short_for(key: str) -> BeforeValidator:
    """Return a validator that accepts a lone string or path as short for the mapping `{key: value}`."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | Path) else value)


def as_list(value: object) -> object:
    return value if isinstance(value, list | tuple) else [value]


Listed = BeforeValidator(as_list)
"""An annotation that lets a list of one item be written as the item alone."""
Groups = Annotated[list[str], Listed]
Duration = Annotated[timedelta, BeforeValidator(_duration), Field(gt=timedelta())]
Reference = Annotated[Any, AfterValidator(_reference)]
"""A Python object, given as `file.py:name` or `package.module:name`, or in Python as the object itself."""
Secret = Annotated[str, Field(min_length=1), AfterValidator(conceal)]
ServiceAddress = Annotated[str, AfterValidator(lambda url: link(url).rstrip("/"))]
RelativePath = Annotated[Path, AfterValidator(beside_the_file)]


GUARDS = frozenset(
    {"groups", "approve", "by", "expires", "bind", "realms", "tables", "hide", "tools", "path", "include"}
    | {"exclude", "mask", "checks", "on_fail", "budget", "per_day", "per_user_per_day", "specialists"}
)
"""The keys that restrict something. A blank one is an error, since treating it as absent would lift the restriction."""


def _is_blank(value: object) -> bool:
    """Return whether the value is None, blank text, or a list with such an entry. An empty list is not blank."""
    if isinstance(value, list | tuple):
        return any(map(_is_blank, value))
    return value is None or (isinstance(value, str) and not value.strip())


class Section(BaseModel, extra="forbid"):
    """A mapping in the team file. A key with no value counts as absent, unless it is one of the `guards`."""

    guards: ClassVar[Collection[str]] = GUARDS

    @model_validator(mode="before")
    @classmethod
    def _check_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        keys = cls._keys()
        for key in given:
            if key not in keys:
                [nearest] = get_close_matches(str(key), keys, n=1, cutoff=0)
                raise ValueError(f"unknown key `{key}`; did you mean `{nearest}`?")
            if key in cls.guards and _is_blank(given[key]):
                raise ValueError(f"`{key}` is blank, or has a blank entry; give it a value, or remove the key")
        return {key: value for key, value in given.items() if value is not None}

    @classmethod
    def _keys(cls) -> Collection[str]:
        return cls.model_fields
