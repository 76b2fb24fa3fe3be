"""Usage, added up by day, person or model."""

import csv
import io
import re
from datetime import date
from typing import Literal

import sqlalchemy as sa
from pydantic import BaseModel, Field

from deskhand.store.tables.runs import ALL_MODELS, usage

By = Literal["day", "user", "model"]

_FOUND = usage.c.outcome.is_distinct_from("not_found")
_COUNTS = {
    "passed": sa.and_(usage.c.verdict == "PASS", _FOUND),
    "not_found": usage.c.outcome == "not_found",
    "not_passed": sa.and_(usage.c.verdict.in_(("FAIL", "AMBIGUOUS")), _FOUND),
    "failed": usage.c.status == "failed",
    "votes_up": usage.c.vote == "up",
    "votes_down": usage.c.vote == "down",
    "unpriced": sa.and_(usage.c.cost.is_(None), usage.c.input_tokens > 0),
}


class UsageRow(BaseModel):
    key: str = Field(description="The day by UTC, the person's id, or the model's name.")
    name: str = Field(default="", description="The person's.")
    realm: str = ""
    runs: int
    passed: int
    not_found: int
    not_passed: int = Field(description="Answers that were `FAIL` or `AMBIGUOUS`.")
    failed: int = Field(description="Runs that ended in an error.")
    votes_up: int
    votes_down: int
    seconds: float = Field(description="Of work on a run, on average.")
    input_tokens: int
    output_tokens: int
    cost: float | None = Field(description="US dollars; null where no price is known.")
    unpriced: int = Field(description="Runs that `cost` leaves out.")


def report(team: str, by: By, since: date | None, until: date | None, connection: sa.Connection) -> list[UsageRow]:
    """Both days count. Days come in order; people and models, the costliest first."""
    key = usage.c[{"day": "day", "user": "user_id", "model": "model"}[by]]
    query = sa.select(
        key.label("key"),
        sa.func.count().label("runs"),
        *(sa.func.count().filter(condition).label(name) for name, condition in _COUNTS.items()),
        sa.func.avg(usage.c.seconds).label("seconds"),
        *(sa.func.sum(usage.c[name]).label(name) for name in ("input_tokens", "output_tokens", "cost")),
    )
    query = query.where(usage.c.team == team, usage.c.day.between(str(since or date.min), str(until or date.max)))
    query = query.where(usage.c.model != ALL_MODELS if by == "model" else usage.c.model == ALL_MODELS).group_by(key)
    if by == "user":
        query = query.add_columns(usage.c.realm, sa.func.max(usage.c.user_name).label("name")).group_by(usage.c.realm)
    rows = [UsageRow(**row) for row in connection.execute(query.order_by(key)).mappings()]
    return rows if by == "day" else sorted(rows, key=lambda row: (-(row.cost or 0), -row.runs))


def as_csv(by: By, rows: list[UsageRow]) -> bytes:
    """With a byte order mark, without which Excel garbles names."""
    names = [name for name in UsageRow.model_fields if by == "user" or name not in ("name", "realm")]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([by, *names[1:]])
    for row in rows:
        values = (getattr(row, name) for name in names)
        writer.writerow(values if by == "day" else map(_as_text, values))
    return file.getvalue().encode("utf-8-sig")


def _as_text(value: object) -> object:
    """A spreadsheet would run `=…` as a formula, and make a number or a date of `007` or `3-4`.

    Where the list separator is a semicolon, it also starts a new cell at each of those, whatever the quotes.
    """
    if not (isinstance(value, str) and value):
        return value
    return re.sub(r"(^(?=[\W\d])|[;\t\r\n](?=[\s\"]*[-=+@]))", r"\1'", value)
