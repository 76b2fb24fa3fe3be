"""What a model is told of each table's number of rows and range of dates."""

from dataclasses import replace
from datetime import date, timedelta

import pytest

from deskhand.agents.profiles import PROFILES
from deskhand.checks import figures
from deskhand.core.text import count_tokens
from deskhand.tools.sql import toolset
from deskhand.tools.sql.sources.databases import LiveDatabase
from tests.checks.drafts import draft_of
from tests.tools.sql.test_limiting import AN, BY_ID, on_postgresql, on_sqlite, run, stored, told

__all__ = ["stored"]
pytestmark = pytest.mark.anyio

TABLES = {
    "orders(id INTEGER, customer TEXT, day DATE, paid TEXT)": [
        (n, "an" if 100 <= n < 110 else "binh", str(date(2021, 1, 1) + timedelta(n)), f"2019-03-{n % 28 + 1:02}")
        for n in range(437)
    ],
    "offers(name TEXT, starts TEXT, note TEXT)": [("a", "2024-06-01", "2024-01-01"), ("b", "2024-02-01", "soon")],
}
LATER = "SELECT count(*) FROM orders WHERE day > '2030-01-01'"


@pytest.fixture(autouse=True)
def _time_enough(monkeypatch):
    monkeypatch.setattr(toolset, "SAMPLE_SECONDS", 120)
    monkeypatch.setattr(toolset, "COVERAGE_SECONDS", 120)


async def schema(sql, profile="standard"):
    return await sql.instructions(PROFILES[profile].tool_context(AN))


@pytest.mark.slow
async def test_each_table_s_rows_and_dates_are_given(stored, opened):
    sql = opened(stored(TABLES))
    for text in await schema(sql), await schema(sql, "small"):
        assert "from '2021-01-01' to '2022-03-13'" in text and "from '2019-03-01' to '2019-03-28') [437 rows]" in text
        assert "from '2024-02-01' to '2024-06-01'" in text and "[2 rows]" in text and "to 'soon'" not in text
        assert toolset.NOT_EVIDENCE in text


@pytest.mark.slow
async def test_nothing_is_told_of_hidden_columns_unlisted_tables_or_other_people_s_rows(stored, opened):
    source = stored(TABLES)
    hiding = opened(source, tables=["orders"], hide=["paid"])
    text = await schema(hiding) + await told(hiding, LATER + " AND customer <> 'paid'")
    assert "[437 rows]" in text and "2019" not in text and "2024" not in text
    limited = opened(source, rows=BY_ID)
    assert "runs from 2021-04-11 to 2021-04-20." in await told(limited, LATER)
    text = await schema(limited)
    assert "[2 rows]" in text and not any(figure in text for figure in ("437", "10 rows", "2021", "2022", "2019"))


@pytest.mark.slow
@on_sqlite
async def test_a_range_is_evidence_only_where_it_explains_an_empty_result(stored, opened):
    sql = opened(source := stored(TABLES))
    await schema(sql)
    run(source, "INSERT INTO orders VALUES (0, 'an', '2023-05-17', '')")
    empty, full = [(await sql.query(query)).evidence(query) for query in (LATER, LATER.replace("2030", "2023"))]
    assert figures.check(draft_of("The latest order is of 17 May 2023 [1].", empty)) is None
    assert figures.check(draft_of("The latest order is of 17 May 2023 [1].", full))
    assert figures.check(draft_of("There are 438 such orders [1].", empty))


@on_postgresql
async def test_a_large_table_on_a_server_gets_only_the_ranges_that_an_index_gives(stored, opened, monkeypatch):
    monkeypatch.setattr(LiveDatabase, "scan_rows", 300)
    run(source := stored(TABLES), "CREATE INDEX ON orders (day); CREATE INDEX ON orders (paid) WHERE id < 5")
    text = await schema(opened(source))
    assert "from '2021-01-01' to '2022-03-13'" in text and "[over 300 rows]" in text and "from '2019" not in text


@pytest.mark.slow
@on_sqlite
async def test_the_figures_give_way_to_the_columns_where_room_is_short(stored, opened):
    sql, context = opened(stored(TABLES)), PROFILES["small"].tool_context(AN)
    limits = replace(context.limits, schema_tokens=count_tokens(await schema(sql, "small")) - 20)
    text = await sql.instructions(replace(context, limits=limits))
    assert "orders(id, customer" in text and "rows]" not in text
