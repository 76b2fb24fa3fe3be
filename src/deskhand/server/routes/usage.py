"""The admins' route for what was used, and what it cost."""

from datetime import date
from functools import partial
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from deskhand.admin import usage
from deskhand.admin.usage import UsageRow
from deskhand.config.team import Budget
from deskhand.server.context import Admin, TheRuntime
from deskhand.server.downloads import attachment
from deskhand.store.usage import By

router = APIRouter(tags=["usage"])


class UsageReport(BaseModel):
    rows: list[UsageRow]
    budget: Budget = Field(description="The budgets that the team file sets.")


@router.get("/team/usage", response_model=UsageReport, responses={200: {"content": {"text/csv": {}}}})
async def read_usage(
    runtime: TheRuntime,
    _: Admin,
    by: By = "day",
    since: date | None = None,
    until: date | None = None,
    format: Literal["json", "csv"] = "json",
) -> UsageReport | Response:
    """Report usage. `since` and `until` are days by UTC, and both count. A run counts for each model it called."""
    rows = await runtime.database.search(partial(usage.report, runtime.team.name, by, since, until))
    if format == "csv":
        return Response(usage.as_csv(by, rows), headers=attachment(f"usage-by-{by}.csv"), media_type="text/csv")
    return UsageReport(rows=rows, budget=runtime.team.budget)
