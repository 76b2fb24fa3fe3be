"""Report usage by day, person or model, as JSON or as CSV."""

import csv
import io
import re
from datetime import date

from pydantic import BaseModel, Field

from deskhand.store import usage
from deskhand.store.database import Connection
from deskhand.store.usage import By


class UsageRow(BaseModel):
    key: str = Field(description="The day by UTC, the person's id, or the model's name.")
    name: str = Field(default="", description="The person's name.")
    realm: str = ""
    runs: int
    passed: int
    not_found: int
    not_passed: int = Field(description="Answers that were `FAIL` or `AMBIGUOUS`.")
    failed: int = Field(description="Runs that ended in an error.")
    votes_up: int
    votes_down: int
    seconds: float = Field(description="The average time of work on a run.")
    input_tokens: int
    output_tokens: int
    cost: float | None = Field(description="US dollars; null where no price is known.")
    unpriced: int = Field(description="Runs that `cost` leaves out.")


def report(team: str, by: By, since: date | None, until: date | None, connection: Connection) -> list[UsageRow]:
    """Return the usage from `since` to `until`, both included. Days come in order, and the others costliest first."""
    rows = [UsageRow(**row._asdict()) for row in usage.totals(connection, team, by, since, until)]
    return rows if by == "day" else sorted(rows, key=lambda row: (-(row.cost or 0), -row.runs))


def as_csv(by: By, rows: list[UsageRow]) -> bytes:
    """Return the report as CSV with a byte order mark, without which Excel garbles names."""
    names = [name for name in UsageRow.model_fields if by == "user" or name not in ("name", "realm")]
    file = io.StringIO()
    writer = csv.writer(file)
    writer.writerow([by, *names[1:]])
    for row in rows:
        values = (getattr(row, name) for name in names)
        writer.writerow(values if by == "day" else map(_as_text, values))
    return file.getvalue().encode("utf-8-sig")


def _as_text(value: object) -> object:
    """Keep a value as text. A spreadsheet would run `=…` as a formula, and make a number or date of `007` or `3-4`.

    Where the list separator is a semicolon, it also starts a new cell at each of those, whatever the quotes.
    """
    if not (isinstance(value, str) and value):
        return value
    return re.sub(r"(^(?=[\W\d])|[;\t\r\n](?=[\s\"]*[-=+@]))", r"\1'", value)
