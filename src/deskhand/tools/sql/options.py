"""The options of the `sql` key."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from deskhand.config.sections import Listed, Section, beside_the_file


def _path_or_url(source: object, info: ValidationInfo) -> str:
    if not isinstance(source, str | Path) or not str(source).strip():  # A blank path is the team's whole folder.
        raise ValueError("give a file, a folder or a database URL")
    return source if isinstance(source, str) and "://" in source else str(beside_the_file(Path(source), info))


def _some(names: list[str]) -> list[str]:
    if not names:
        raise ValueError("list the tables that may be read, or delete the key to allow them all")
    return names


class Example(Section):
    question: str = Field(min_length=1)
    sql: str = Field(min_length=1)


class SqlOptions(Section):
    source: Annotated[str, BeforeValidator(_path_or_url)] = Field(repr=False)
    tables: Annotated[list[str], Listed, AfterValidator(_some)] | None = None
    hide: Annotated[list[str], Listed] = []
    terms: dict[str, Annotated[str, Field(min_length=1)]] = {}
    examples: Annotated[list[Example], Listed] = []
    max_rows: int = Field(default=200, ge=1)
    dates: Literal["day_first", "month_first"] | None = None
    decimal: Literal[".", ","] | None = None
