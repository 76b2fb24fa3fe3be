"""What a chart is made of: labels and numbers, checked."""

import re
import unicodedata
from datetime import date
from decimal import Decimal
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from deskhand.tools.charts.page import COLOURS

MAX_BARS = 200


def _as_text(value: object) -> object:
    """Years and dates are labels too. XML has no way to write control characters."""
    if value is None or isinstance(value, str | int | float | Decimal | date):
        printable = re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", str("–" if value is None else value)[:200])
        return unicodedata.normalize("NFC", " ".join(printable.split()))
    return value


def _as_series(given: object) -> object:
    """Also take the shapes that come naturally in code: `{"name": values}`, and the bare values."""
    if isinstance(given, dict):
        return [given] if "values" in given else [{"name": name, "values": values} for name, values in given.items()]
    if isinstance(given, list | tuple) and given and not isinstance(given[0], dict | Series):
        return [{"values": each} for each in (given if isinstance(given[0], list | tuple) else [given])]
    return given


Text = Annotated[str, BeforeValidator(_as_text)]


class Series(BaseModel):
    name: Text = ""
    values: list[float | None] = Field(max_length=1000)


class DrawChart(BaseModel):
    """Show the user a chart. Each series has one value for each label."""

    kind: Literal["bar", "line", "pie"]
    title: Text = ""
    labels: list[Text] = Field(min_length=1, max_length=1000)
    series: Annotated[list[Series], BeforeValidator(_as_series), Field(min_length=1, max_length=len(COLOURS))]

    @property
    def numbers(self) -> list[float]:
        return [value for each in self.series for value in each.values if value is not None]

    @model_validator(mode="after")
    def _drawable(self) -> Self:
        for each in self.series:
            if len(each.values) != len(self.labels):
                raise ValueError(f"there are {len(self.labels)} labels, but a series has {len(each.values)} values")
        if not all(value == 0 or 1e-100 < abs(value) < 1e100 for value in self.numbers):
            raise ValueError("values must be finite and of ordinary size; give null for a missing one")
        if self.kind == "pie" and (len(self.series) > 1 or min(self.numbers, default=0) < 0):
            raise ValueError("a pie takes one series, with no negative value; draw a bar chart instead")
        if self.kind == "bar" and len(self.labels) * len(self.series) > MAX_BARS:
            raise ValueError(f"there are over {MAX_BARS} bars; show the largest, or draw a line chart")
        return self
