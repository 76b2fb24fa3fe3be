"""The arguments of `tabulate_documents`, and the cells that are read for them."""

import json
import re
import unicodedata
from functools import cached_property
from hashlib import sha256
from typing import Annotated, Self

from pydantic import AfterValidator, BaseModel, Field, model_validator

from deskhand.core.events import Filled
from deskhand.core.tables import PLACE, QUOTE

MOST_COLUMNS = 12
DOCUMENT, REMARK = "document", "remark"


def _as_name(name: str) -> str:
    """Return a name that SQL takes without quotes, and that can hold no address."""
    if not (words := re.findall(r"[^\W_]+", unicodedata.normalize("NFC", name))):
        raise ValueError("give the column a name of a few words")
    return "_".join(words)[:60]


class TableColumn(BaseModel):
    name: Annotated[str, AfterValidator(_as_name)]
    question: Annotated[Filled, Field(max_length=1000)]

    @cached_property
    def question_key(self) -> str:
        return digest(" ".join(self.question.casefold().split()))

    @cached_property
    def key(self) -> str:
        """A digest of all that a model is told of the column."""
        return digest(self.name, self.question)


class TabulateDocuments(BaseModel):
    """Ask the same questions of every document, or of those with a name or a text. It gives one table with a row for \
each document, and counts as one call. Use it for "which", "how many" or "each" across documents. Say in a question \
what form its answer takes, such as yes or no, or a number of days."""

    columns: Annotated[list[TableColumn], Field(min_length=1, max_length=MOST_COLUMNS)]
    name: Annotated[str | None, Field(max_length=500, description="As for list_documents.")] = None
    containing: Annotated[str | None, Field(max_length=500)] = None

    @model_validator(mode="after")
    def _names_differ(self) -> Self:
        names = [DOCUMENT, REMARK, *(one.name.casefold() + end for one in self.columns for end in ("", QUOTE, PLACE))]
        if len(set(names)) < len(names):
            raise ValueError(f"each column needs a name of its own, and `{DOCUMENT}` and `{REMARK}` are taken")
        return self


class ReadCell(BaseModel):
    """One document's answer to one question. It has no value if the document does not say."""

    value: str = ""
    quote: str = ""
    """The document's own words that support the value."""
    place: str = ""
    is_unconfirmed: bool = False
    """Whether the model gave a value that was dropped, because its quote did not support it."""
    is_from_part: bool = False
    """Whether only part of the document was read."""


def digest(*texts: str) -> str:
    return sha256(json.dumps(texts).encode()).hexdigest()[:20]
