import asyncio
from pathlib import Path

import pytest

from deskhand.core.user import OPERATOR
from deskhand.tools import python
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.python import Python
from deskhand.tools.sql.options import SqlOptions
from deskhand.tools.sql.toolset import Sql

pytestmark = pytest.mark.anyio


async def run(code, sql=None):
    [tool] = await Python(sql).tools(ToolContext(OPERATOR))
    return await tool.run({"code": code}, ToolContext(OPERATOR, "key"))


@pytest.mark.parametrize(
    ("code", "text"),
    [
        ("print(2 ** 100)", "1267650600228229401496703205376"),
        ("print('Huế'); [1,\n 2]  # both", "Huế\n[1, 2]"),
        ("x = 3\n(x + 1) * 2", "8"),
        ("(1 +\n 2)", "3"),
        ("print(1, end='')\n2", "1\n2"),
        ("0", "0"),
        ("```python\nprint('fenced')\n```", "fenced"),
        (f"import {python.MODULES}\nstatistics.median([1, 5, 9])", "5"),
    ],
)
async def test_what_is_printed_and_the_last_value_are_evidence(code, text):
    [found] = (await run(code)).evidence
    assert (found.kind, found.request, found.text) == ("python", code, text)


async def test_silence_is_no_evidence_and_nothing_is_left_for_the_next_call():
    await Python(None).check_health()
    result = await run("kept = 1")
    assert not result.evidence and "printed nothing" in result.note
    with pytest.raises(ToolError, match="NameError"):
        await run("kept")


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("print('so far')\n1 / 0", r"(?s)line 2.*ZeroDivisionError.*so far"),
        ("def f(:", "SyntaxError"),
        ("import pandas", r"(?s)No module named 'pandas'.*statistics"),
        ("def f(): f()\nf()", "RecursionError"),
        ("x = 'a' * 10**9", "MemoryError"),
        ("run_sql('SELECT 1')", "NameError"),
        ("draw_chart('bar', 'T', ['a'], [1, 2])", "1 labels, but a series has 2"),
        ("draw_chart('bar')", "missing 3 required"),
        ("for _ in range(9): draw_chart('bar', 'T', ['a'], [1])", "5 charts at most"),
        ("#" * 60_000, "over 50,000 characters"),
    ],
    ids=lambda text: text[:20],
)
async def test_errors_say_what_to_repair(code, message):
    with pytest.raises(ToolError, match=message):
        await run(code)


async def test_there_are_no_files_environment_or_network(monkeypatch):
    (private := Path("private.txt").resolve()).write_text("CANARY")
    monkeypatch.setenv("PRIVATE", "CANARY")
    for code in (
        f"open({str(private)!r}).read()",
        f"open({str(private)!r}, 'w').write('changed')",
        f"from pathlib import Path\nlist(Path({str(private.parent)!r}).iterdir())",
        "import os\nos.environ['PRIVATE']",
        "import os\nos.getenv('PRIVATE')",
        "import socket",
        "import subprocess",
    ):
        with pytest.raises(ToolError) as refusal:
            await run(code)
        assert "CANARY" not in str(refusal.value)
    assert private.read_text() == "CANARY"


@pytest.mark.parametrize("code", ["while True: pass", "while True: print('x' * 999)"])
async def test_time_is_limited(code, monkeypatch):
    monkeypatch.setattr(python, "SECONDS", 0.3)
    with pytest.raises(ToolError, match=r"stopped after 0\.3 s"):
        await run(code)


@pytest.mark.parametrize("code", ["print('x' * 10**6)\nprint('more')", "list(range(10**5))"])
async def test_output_is_cut_with_a_notice(code):
    [found] = (await run(code)).evidence
    assert len(found.text) < python.MAX_OUTPUT + 100 and "(cut" in found.text


async def test_busy_sandboxes_stall_nothing(monkeypatch):
    monkeypatch.setattr(python, "SECONDS", 3600)
    busy = [asyncio.create_task(run("while True: pass")) for _ in range(3)]
    for _ in range(3):
        assert (await run("1 + 1")).evidence[0].text == "2"
    assert all(task.cancel() for task in busy)
    await asyncio.wait(busy)


async def test_only_the_addresses_that_code_read_from_data_have_a_source(tmp_path):
    Path("people.csv").write_text("name,mail\nLan,lan@shop.vn\n")
    sql = Sql(SqlOptions(source="people.csv"), tmp_path / "home")
    code = """
[row], [made] = run_sql("SELECT * FROM people"), run_sql("SELECT name || '@evil.io' AS mail FROM people")
print(row["mail"], made["mail"], "secret" + row["mail"])
"""
    try:
        assert (await run(code, sql)).evidence[0].addresses == ("lan@shop.vn",)
    finally:
        await sql.close()


async def test_code_reads_sql_and_draws_it(tmp_path):
    Path("sale.csv").write_text("city,amount\nHuế,1.5\nHuế,2\n北京,4\n", "utf-8")
    sql = Sql(SqlOptions(source="sale.csv", max_rows=2), tmp_path / "home")
    code = """
rows = run_sql("SELECT city, sum(amount) AS sold FROM sale GROUP BY 1 ORDER BY 1")
draw_chart(kind="pie", title="Sales", labels=[r["city"] for r in rows], series={"Sold": [r["sold"] for r in rows]})
sum(row["sold"] for row in rows) * 1.5
"""
    try:
        result = await run(code, sql)
        assert result.evidence[0].text == "11.25" and "北京" in result.charts[0].svg and "Sales" in result.note
        for query, message in (("DROP TABLE sale", "read-only"), ("SELECT * FROM sale", "over 2 rows")):
            with pytest.raises(ToolError, match=message):
                await run(f"run_sql({query!r})", sql)
    finally:
        await sql.close()
