"""The arguments of `draw_chart`, and the validated labels and numbers that a chart is drawn from."""

import re
import unicodedata
from datetime import date
from decimal import Decimal
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from deskhand.config.sections import Listed
from deskhand.tools.charts.canvas import COLOURS

MAX_BARS = 200


def xml_safe(text: str) -> str:
    """Cut text to 200 characters on one line, and replace the control characters, which XML cannot hold."""
    printable = re.sub("[\x00-\x1f\ud800-\udfff\ufffe\uffff]", " ", text[:200])
    return unicodedata.normalize("NFC", " ".join(printable.split()))


def _as_label(value: object) -> object:
    """Convert a label to text. It may be given as a number, such as a year, or as a date."""
    if value is None or isinstance(value, str | int | float | Decimal | date):
        return xml_safe("–" if value is None else str(value))
    return value


def _as_series(given: object) -> object:
    """Accept the other shapes in which code naturally gives series: `{"name": values}`, or just the values."""
    if isinstance(given, dict):
        return [given] if "values" in given else [{"name": name, "values": values} for name, values in given.items()]
    if isinstance(given, list | tuple) and given and not isinstance(given[0], dict | Series):
        return [{"values": each} for each in (given if isinstance(given[0], list | tuple) else [given])]
    return given


Kind = Literal["bar", "line", "pie"]
Text = Annotated[str, BeforeValidator(_as_label)]


class Series(BaseModel):
    name: Text = ""
    values: list[float | None] = Field(max_length=1000)

    @property
    def numbers(self) -> list[float]:
        return [value for value in self.values if value is not None]


class Translation(BaseModel):
    text: Text
    shown: Text


class ChartRequest(BaseModel):
    """Show the user a chart.

    For a result that has rows, name it and its columns. For part of one, for several, or for figures in passages, give
    `labels` and `series` instead, exactly as the evidence has them.
    """

    kind: Kind
    title: Text = ""
    evidence: int | None = Field(default=None, description="The n of the result's marker. By default, the latest.")
    label_column: str = ""
    value_columns: Annotated[list[str], Listed] = Field(default=[], description="A series for each.")
    series_column: str = Field(default="", description="To draw a series for each of this column's values.")
    labels: list[Text] = Field(default=[], max_length=1000)
    series: Annotated[list[Series], BeforeValidator(_as_series)] = []
    translations: list[Translation] = Field(default=[], description="Labels and series' names in the user's language.")

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in given.items() if value is not None}


class DrawChart(BaseModel):
    """Each series has one value for each label."""

    kind: Kind
    title: Text = ""
    labels: list[Text] = Field(min_length=1, max_length=1000)
    series: Annotated[list[Series], BeforeValidator(_as_series), Field(min_length=1, max_length=len(COLOURS))]

    @property
    def numbers(self) -> list[float]:
        return [value for each in self.series for value in each.numbers]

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
