"""The files under examples/, as they are. Only the model and the search engine are stand-ins."""

import asyncio
import re
import runpy
import sys
from io import BytesIO
from pathlib import Path

import pytest
import uvicorn
import yaml
from docx import Document
from mcp import Client, StdioServerParameters
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

import deskhand
from deskhand import Team
from deskhand.config.team import TeamConfig
from deskhand.config.team_file import read_team
from tests.loopback import serving
from tests.runs.handover.test_limits import SHOP, visiting
from tests.scripted import hand_to, use

pytestmark = [pytest.mark.anyio, pytest.mark.slow]
EXAMPLES = Path(__file__).parents[1] / "examples"


@pytest.fixture
def search_engine(monkeypatch):
    hit = {"url": "https://peaks.test/fansipan", "title": "Fansipan", "content": "Fansipan is 3147 metres high."}
    app = Starlette(routes=[Route("/search", lambda _: JSONResponse({"results": [hit]}))])
    with serving(uvicorn.Config(app, log_level="critical")) as url:
        monkeypatch.setenv("WEB_SEARCH_PROVIDER", "searxng")
        monkeypatch.setenv("WEB_SEARCH_BASE_URL", url)
        yield


def repeat(prompt):
    """Answer with the latest tool result, so that what a test asserts has come from the example."""
    return prompt.results[-1]


def quote(phrase):
    return lambda prompt: f"{phrase} {prompt.marker(phrase)}"


def test_examples_import_only_the_public_api():
    lines = [line for file in EXAMPLES.rglob("*.py") for line in file.read_text().splitlines()]
    imports = [line for line in lines if re.match(r"(from|import) deskhand", line)]
    assert imports
    for line in imports:
        assert set(line.removeprefix("from deskhand import ").split(", ")) <= set(deskhand.__all__)


async def test_bank_answers_from_documents_and_each_customers_own_account(model):
    async with Team.load(EXAMPLES / "bank/team.yaml") as bank:
        model.supervisor, model.specialist = hand_to("products", "12-month term deposit"), quote("5.5% for 12 months")
        run = await bank.ask("What does a 12-month term deposit pay?")
        assert (run.verdict, run.sources[0].location) == ("PASS", "savings.md")

        async def teller(user, call):
            model.supervisor, model.specialist = hand_to("teller"), [call, repeat]
            return await bank.ask("Well?", user_id=user)

        assert "12,500,000" in (await teller("an", use("get_balance", customer="binh"))).answer
        assert "5,000,000" in (await teller(None, use("get_balance"))).answer
        assert "no account" in (await teller("stranger", use("get_balance"))).answer

        waiting = await teller("an", use("transfer_money", to_account=1002, amount=500_000))
        assert waiting.status == "waiting"
        assert "3,200,000" in (await teller("binh", use("get_balance"))).answer
        run = await bank.decide(waiting.approvals[0].id, approve=True, user_id="an")
        assert (run.actions[0].outcome, "12,000,000" in run.answer) == ("done", True)
        listed = (await teller("binh", use("list_transactions"))).answer
        assert "received 500,000 dong from an" in listed
        assert "sent 275,000 dong to City Power" in listed and "640,000" not in listed
    assert Path(".deskhand/bank.sqlite").exists()


async def test_bank_moves_money_once_for_a_key_and_refuses_bad_transfers(tmp_path):
    program = {"command": sys.executable, "args": [str(EXAMPLES / "bank/server.py")]}
    async with Client(StdioServerParameters(**program, env={"BANK_DB": str(tmp_path / "bank.sqlite")})) as client:

        def send(key, to_account, amount):
            arguments = {"customer": "an", "key": key, "to_account": to_account, "amount": amount}
            return client.call_tool("transfer_money", arguments)

        assert not any(reply.is_error for reply in await asyncio.gather(*(send("a", 1002, 100) for _ in range(3))))
        for to_account, amount in [(1002, -5), (1002, 0), (1002, 12_500_000), (9999, 5), (1001, 5)]:
            reply = await send("b", to_account, amount)
            assert reply.is_error and "Nothing was sent" in reply.content[0].text
        for customer, balance in [("an", "12,499,900"), ("binh", "3,200,100")]:
            assert balance in (await client.call_tool("get_balance", {"customer": customer})).content[0].text


@pytest.mark.usefixtures("search_engine")
async def test_bank_with_the_web_is_the_same_team_and_one_more(model):
    plain, with_web = (yaml.safe_load((EXAMPLES / f"bank/{name}.yaml").read_bytes()) for name in ("team", "team-web"))
    del with_web["specialists"]["news"]
    assert with_web == plain
    model.supervisor, model.specialist = hand_to("news"), quote("3147 metres")
    assert (await Team.load(EXAMPLES / "bank/team-web.yaml").ask("Well?")).sources[0].kind == "web"


async def test_support_answers_from_documents_from_sales_and_from_both(model):
    growth = "SELECT round(100 * sum(revenue) FILTER (year = 2025) / sum(revenue) FILTER (year = 2024) - 100, 1)"
    async with Team.load(EXAMPLES / "support/team.yaml") as support:
        model.supervisor, model.specialist = hand_to("care", "blender warranty"), quote("36 months for a blender")
        run = await support.ask("How long is the warranty on a blender?")
        assert (run.verdict, run.sources[0].location) == ("PASS", "warranty.md")

        model.supervisor = hand_to("analyst")
        model.specialist = [use("run_sql", sql=f"{growth} AS growth FROM sales"), "It grew by 16.2% [1]."]
        run = await support.ask("By what percentage did revenue grow from 2024 to 2025?")
        assert (run.verdict, run.sources[0].kind) == ("PASS", "sql")

        def specialist(prompt):
            if "run_sql" not in prompt.tools:
                return quote("24 months for a kettle")(prompt)
            sold = use("run_sql", sql="SELECT sum(units) FROM sales WHERE product = 'kettle' AND year = 2025")
            return quote("1520")(prompt) if prompt.results else sold

        both = hand_to("care", "kettle warranty", final=False) + hand_to("analyst", "Kettles sold?", final=False)
        model.supervisor, model.specialist = [both, lambda prompt: "\n".join(prompt.results)], specialist
        run = await support.ask("How long is the warranty on a kettle, and how many kettles did we sell in 2025?")
        assert (run.verdict, {source.kind for source in run.sources}) == ("PASS", {"document", "sql"})


@pytest.mark.usefixtures("search_engine")
async def test_research_chats_or_searches_and_then_computes(model):
    def compute(prompt):
        metres = re.search(r"(\d+) metres", prompt.text)[1]
        return use("run_python", code=f"print(round({metres} / 0.3048))")

    async with Team.load(EXAMPLES / "research/team.yaml") as research:
        assert (await research.ask("Hello!")).specialists == []
        model.supervisor = [
            hand_to("searcher", "Fansipan height", final=False),
            lambda prompt: hand_to("coder", f"In feet: {prompt.results[-1]}", final=False),
            "It is 3147 metres [1], or 10325 feet [2].",
        ]
        model.specialist = [quote("3147 metres"), compute, repeat]
        run = await research.ask("Find the height of Fansipan in metres, then calculate it in feet.")
    assert (run.verdict, [source.kind for source in run.sources]) == ("PASS", ["web", "python"])


@pytest.mark.usefixtures("search_engine")
async def test_research_writes_a_report_with_a_table_and_a_file(model):
    def reader(prompt):
        price = re.search(r"\$([0-9,]+) a year|([0-9.]+) USD một năm|每年 ([0-9,]+)", prompt.text)
        return prompt.cells(price=(re.sub("[.,]", "", price[price.lastindex]), price[0]))

    def specialist(prompt):
        if "web_search" in prompt.tools:
            return quote("3147 metres")(prompt)
        columns = [{"name": "price", "question": "What is the price for a year, in dollars?"}]
        return prompt.marker("This table") if prompt.results else use("tabulate_documents", columns=columns)

    def report(prompt):
        table, web = (re.search(r"\[\d+\]", result)[0] for result in prompt.results[:2])
        return f"## Offers\n\nThe lowest is 39,000 {table}.\n\n## Route\n\nIt is 3147 metres {web}."

    plan = [use(f"handoff_to_{name}", task="Fansipan", final=False, title=name) for name in ("buyer", "searcher")]
    model.supervisor = [plan[0] + plan[1], use("save_file", format="docx"), report]
    model.specialist, model.reader = specialist, reader
    async with Team.load(EXAMPLES / "research/team.yaml") as research:
        run = await research.ask("Write a report on our freight offers, as a Word file.")
        file = Document(BytesIO(await research.export(run.files[0])))
    assert (run.verdict, run.files[0].name[-5:]) == ("PASS", ".docx")
    assert {"Offers", "Route"} <= {one.text for one in file.paragraphs if one.style.name.startswith("Heading")}
    assert [row.cells[1].text for row in file.tables[0].rows] == ["price", "48000", "41500", "52200", "39000", "45000"]


TESTS = "```python\ndef is_leap(year): return year == 2000\nassert is_leap(2000)\nassert not is_leap(1900)\n```"
WRONG = "```python\ndef is_leap(year):\n    return year % 4 == 0\n```"
RIGHT = "```python\ndef is_leap(year):\n    return [year % 4, year % 400][year % 100 == 0] in [0]\n```"


@pytest.mark.parametrize(
    ("replies", "attempts", "report"),
    [([WRONG, RIGHT], 2, "passed on attempt 2"), ([WRONG], 3, "still fail after 3 attempts: AssertionError")],
)
async def test_reflection_rewrites_code_until_it_passes_or_the_limit(model, replies, attempts, report):
    model.supervisor, model.specialist = hand_to("programmer"), [TESTS, *replies]
    run = await Team.load(EXAMPLES / "reflection/team.yaml").ask("Write is_leap.")
    assert report in run.answer and replies[-1].removesuffix("```") in run.answer
    assert (run.verdict, len(model.of("specialist"))) == ("PASS", 1 + attempts)
    assert "AssertionError" in model.of("specialist")[2].text


async def test_reflection_reads_three_sources_at_once(model):
    all_reading = asyncio.Barrier(3)

    async def specialist(prompt):
        if "Fiction" not in prompt.text:
            return re.sub(r"(?s).*(\[\d\]) (Delivery takes 2 days).*", r"\2 \1.", prompt.text)
        await asyncio.wait_for(all_reading.wait(), 30)
        return re.search(r"Delivery takes \d+ days", prompt.text)[0]

    model.supervisor, model.specialist = hand_to("buyer"), specialist
    run = await Team.load(EXAMPLES / "reflection/team.yaml").ask("Which supplier delivers coffee beans fastest?")
    assert (run.verdict, [source.location for source in run.sources]) == ("PASS", ["red-kite.md"])


@pytest.mark.parametrize(("hours", "energy"), [(4, "50%, which is low"), (9, "100%, which is high")])
def test_barista_checks_the_energy_level(model, monkeypatch, capsys, hours, energy):
    script = EXAMPLES / "barista/barista.py"
    model.supervisor, model.specialist = hand_to("barista"), [use("check_energy", hours_slept=n) for n in (1, hours)]
    model.specialist.append(repeat)  # The second call comes after a result was read, and must not wait.
    monkeypatch.setattr(sys, "argv", [str(script), f"I slept {hours} hours."])
    runpy.run_path(str(script), run_name="__main__")
    assert energy in capsys.readouterr().out
    assert f"I slept {hours} hours." in model.prompts[0].text
    assert len(script.read_text().splitlines()) < 25


@pytest.mark.usefixtures("search_engine")
@pytest.mark.parametrize(
    ("file", "waiting"),
    [
        ("bank/team.yaml", ["transfer_money"]),
        ("bank/team-web.yaml", ["transfer_money", "web_search", "fetch_page"]),
        ("reflection/team.yaml", []),
        ("research/team.yaml", ["web_search", "fetch_page"]),
        ("support/team.yaml", []),
    ],
)
def test_only_a_transfer_or_a_search_after_private_text_can_wait(serve, file, waiting):
    http = serve(**dict(read_team(TeamConfig, EXAMPLES / file)))
    assert [each["tool"] for each in http.get("/team/waiting-tools").json()["tools"]] == waiting


@pytest.mark.usefixtures("search_engine")
async def test_follow_ups_do_not_wait_unless_a_search_could_carry_the_account_away(model):
    async def waits(team, specialist, *moves):
        model.supervisor, model.specialist = hand_to(specialist, "term deposit"), [*moves, "Noted."]
        return [approval.why for approval in (await team.ask("Well?", thread_id="t", user_id="an")).approvals]

    async with Team.load(EXAMPLES / "research/team.yaml") as team:
        assert not await waits(team, "searcher") + await waits(team, "coder", use("run_python", code="print('a')"))
        assert not await waits(team, "searcher")
    async with Team.load(EXAMPLES / "reflection/team.yaml") as team:
        assert not await waits(team, "buyer") + await waits(team, "buyer")
    async with Team.load(EXAMPLES / "bank/team-web.yaml") as team:
        assert not await waits(team, "products") + await waits(team, "news")
        assert not await waits(team, "teller", use("list_transactions"), use("get_balance"))
        assert await waits(team, "news") == ["private_text"]


def test_the_bank_s_anonymous_visitors_are_never_asked_to_approve(serve, model, monkeypatch):
    monkeypatch.setenv("BANK_SITE", SHOP)
    monkeypatch.setenv("WIDGET_SECRET", "s" * 32)
    model.supervisor, model.specialist = hand_to("products", "12-month term deposit"), quote("5.5% for 12 months")
    with visiting(serve(**dict(read_team(TeamConfig, EXAMPLES / "bank/team-website.yaml")))) as visitor:
        assert [visitor.ask(thread_id="t")["verdict"] for _ in range(2)] == ["PASS", "PASS"]
        model.supervisor = hand_to("teller")
        model.specialist = [use("transfer_money", to_account=1002, amount=5), "Please sign in."]
        run = visitor.ask(thread_id="t")
    assert (run["status"], run["approvals"], run["actions"]) == ("completed", [], [])
