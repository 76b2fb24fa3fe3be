"""Every example in the docs runs or loads, and every command, setting and route that they name exists."""

import ast
import asyncio
import inspect
import re
import shlex
import sqlite3
import subprocess
import sys
import textwrap
import time
from contextlib import closing
from types import SimpleNamespace

import jwt
import pytest
import typer
import yaml

from deskhand import Specialist, Team, cli
from deskhand.config import tool_kinds
from deskhand.config.settings import Settings
from deskhand.evals.case_files import read_cases
from tests.conftest import specialists, write
from tests.docs.test_pages import PAGES, ROOT, read
from tests.loopback import Client
from tests.scripted import hand_to, use

NAMES = sorted(page.relative_to(ROOT).as_posix() for page in PAGES)
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.DOTALL | re.MULTILINE)
ADDRESS = "http://127.0.0.1:8001"
OTHERS_PATHS = {"/api/ps", "/data", "/retrieve", "/search", "/stats", "/wiki"}
"""Paths in the docs that are not Deskhand's routes, but another service's routes or a container's folders."""

TUTORIAL = "docs/getting-started/tutorial.md"
"""test_tutorial.py runs all the blocks of this page in order, so they need no tests here."""

tested_pages = set()


def examples(page, language):
    blocks = [] if page == TUTORIAL else BLOCK.findall(read(page))
    return [textwrap.dedent(code) for kind, code in blocks if kind == language]


def runs_python_of(page):
    """Give a test all the page's Python examples. It unpacks them, so that a new one cannot go untested."""
    tested_pages.add(page)
    return pytest.mark.parametrize("python", [examples(page, "python")], ids=[page])


def execute(code, **names):
    """Run an example that may use `await` outside a function, and return the names that it defines."""
    result = eval(compile(code, "example", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    if inspect.iscoroutine(result):
        asyncio.run(result)
    return names


def team_of(page):
    return yaml.safe_load(examples(page, "yaml")[0])


def test_every_page_with_python_has_a_test():
    assert {page for page in NAMES if examples(page, "python")} == tested_pages


@runs_python_of("docs/guides/extending.md")
def test_a_toolset_a_source_and_a_check(python, serve, model):
    toolset, source, check = python
    for code in toolset, source, check:
        write(code.partition("\n")[0].removeprefix("# "), code)
    http = serve(**team_of("docs/guides/extending.md"))
    model.supervisor = hand_to("support", "Are returns free?")

    model.specialist = ["You get a refund [1].", "They are free for 30 days [1]."]
    run = http.ask()
    assert (run["verdict"], run["sources"][0]["url"]) == ("PASS", "https://wiki.example/returns")
    assert "Do not mention a refund" in model.of("specialist")[-1].text
    assert [(one["name"], one["groups"]) for one in http.get("/documents").json()["documents"]] == [
        ("margins.md", ["staff"]),
        ("returns.md", []),
    ]

    model.specialist = [use("cancel_order", customer="binh", number=7), "Order 7 is cancelled [2]."]
    [approval] = (run := http.ask(user_id="an"))["approvals"]
    assert approval["arguments"] == {"customer": "an", "number": 7}
    assert "on the receipt" in model.of("specialist")[-1].text
    http.decide(approval, user_id="an")
    run = http.settled(run["run_id"])
    assert (run["verdict"], run["sources"][0]["excerpt"]) == ("PASS", "Order 7 is cancelled.")


@pytest.mark.slow
@runs_python_of("docs/reference/python-api.md")
def test_the_python_api(python, model):
    [program] = python
    write("docs/rates.md", "The savings rate is 5.5%.")
    model.supervisor, model.specialist = hand_to("library", "savings rate"), "It is 5.5% [1]."
    printed = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert printed == "It is 5.5% [1]. PASS ['rates.md']\nIt is 5.5% [1]."


@runs_python_of("docs/reference/protocols.md")
def test_the_openai_and_mcp_clients(python, serve, model, capsys):
    openai, mcp = python
    write("docs/rates.md", "The savings rate is 5.5%.")
    http = serve(name="bank", specialists=specialists(library={"documents": "docs"}))
    model.supervisor, model.specialist = hand_to("library", "savings rate"), "It is 5.5% [1]."
    assert ADDRESS in openai and ADDRESS in mcp
    execute(openai.replace(ADDRESS, str(http.base_url)))["client"].close()
    assert re.match(r"It is 5\.5% \[1\]\..* PASS .*rates\.md", capsys.readouterr().out, re.DOTALL)
    execute(mcp.replace(ADDRESS, str(http.base_url)))
    assert capsys.readouterr().out.startswith("It is 5.5% [1].")


@pytest.mark.slow
@runs_python_of("docs/guides/python.md")
def test_a_model_s_program_and_the_sandbox(python, serve, model):
    program, sandbox = python
    with closing(sqlite3.connect("sales.sqlite")) as database:
        database.executescript("CREATE TABLE sales (city TEXT, amount INT); INSERT INTO sales VALUES ('Huế', 70)")
    model.supervisor = hand_to("coder")
    model.specialist = [use("run_python", code=program), "The most is 70 [1]."]
    run = serve(**team_of("docs/guides/python.md")).ask()
    assert (run["verdict"], run["charts"][0]["title"]) == ("PASS", "Sales by city")
    assert execute(sandbox)["printed"].strip() == "5050"


@runs_python_of("docs/guides/tools.md")
def test_a_function(python, serve, model):
    [function] = python
    ledger = "class ledger:\n    total = lambda customer, currency: {('an', 'USD'): 420}[customer, currency]\n"
    write("tools.py", f"{ledger}{function}")
    write("bank/cards.py", 'def block_card(customer_id: str) -> str:\n    """Block the card."""\n')
    model.supervisor, model.specialist = hand_to("teller"), [use("balance", currency="USD"), "It is 420 USD [1]."]
    run = serve(**team_of("docs/guides/tools.md")).ask(user_id="an")
    assert run["verdict"] == "PASS" and "420" in model.of("specialist")[-1].results[0]


@runs_python_of("docs/guides/widget.md")
def test_a_signed_customer(python, serve):
    [signing] = python
    secret, origin = "a secret of thirty-two characters", "https://shop.example"
    http = serve(channels={"widget": {"origins": [origin], "secret": secret, "specialists": ["a"]}})
    names = execute(signing, customer=SimpleNamespace(id="an", name="An"), time=time, jwt=jwt, WIDGET_SECRET=secret)
    admitted = http.post("/visitors", headers={"Origin": origin}, json={"identity": names["identity"]})
    with Client(http.base_url, admitted.raise_for_status().json()["token"]) as customer:
        assert customer.get("/me").json()["id"] == "an"


@runs_python_of("docs/guides/workflows.md")
def test_a_workflow(python, serve, model):
    refund, close = python
    write("flows.py", refund)
    closed = []
    names = execute(close, read_ticket=lambda _: "Close binh.", close_account=lambda name: closed.append(name) or "OK.")
    team = team_of("docs/guides/workflows.md")
    http = serve(specialists=team["specialists"] | specialists(closer={"workflow": names["Close"]}))
    model.supervisor, model.specialist = hand_to("closer"), "binh"
    [approval] = (run := http.ask())["approvals"]
    assert (approval["arguments"], closed) == ({"account": "binh"}, [])
    http.decide(approval).raise_for_status()
    assert http.settled(run["run_id"])["status"] == "completed" and closed == ["binh"]
    model.supervisor, model.specialist = hand_to("refunds"), "We are sorry."
    [approval] = (run := http.ask())["approvals"]
    http.decide(approval).raise_for_status()
    assert http.settled(run["run_id"])["answer"] == "We are sorry. [1]"


def whole_team(part):
    """An example may be a part of a team file: some of its keys, specialists, one specialist's keys, or sources."""
    if isinstance(part, list):
        part = {"documents": part}
    if not part.keys() <= Team.model_fields.keys():
        is_specialist = part.keys() <= {*Specialist.model_fields, *tool_kinds.installed()}
        tools = {"mcp": f"{ADDRESS}/mcp"} if {"approve", "bind", "read_only"} & part.keys() else {}
        part = {"specialists": specialists(a=tools | part) if is_specialist else part}
    named = [name for channel in part.get("channels", {}).values() for name in channel.get("specialists", ())]
    return {"specialists": specialists(**{name: {} for name in named or ["a"]})} | part


@pytest.mark.parametrize("page", [page for page in NAMES if examples(page, "yaml")])
def test_yaml_loads_as_a_team_file_or_as_cases(page, monkeypatch):
    for example in examples(page, "yaml"):
        for name in re.findall(r"\$\{(\w+)\}", example):
            monkeypatch.setenv(name, "00000000-0000-0000-0000-000000000000")
        given = yaml.safe_load(example)
        if isinstance(given, list) and "question" in given[0]:
            assert len(read_cases(write("cases.yaml", example), Team(specialists=specialists(a={})))) == len(given)
        else:
            team = whole_team(given)
            assert Team.load(write("team.yaml", yaml.safe_dump(team))).specialists.keys() == team["specialists"].keys()


def code_in(page):
    """Each line of a block of code that is not Python, and each piece of code in a sentence."""
    blocks = [code for kind, code in BLOCK.findall(read(page)) if kind != "python"]
    prose = BLOCK.sub("", read(page))
    return [*"".join(blocks).splitlines(), *re.findall(r"(?m)^    (.+)", prose), *re.findall(r"`([^`]+)`", prose)]


def unknown_words(line):
    """The first word of a command line that is no command, or else its options that the command lacks."""
    command, words = typer.main.get_command(cli.app), shlex.split(line, comments=True)
    while hasattr(command, "commands") and words and not words[0].startswith("-"):
        if not (command := command.commands.get(word := words.pop(0))):
            return [word]
    known = {"--help", *(name for option in command.params for name in (*option.opts, *option.secondary_opts))}
    return [word for word in words if re.match(r"--?[a-z]", word) and word.partition("=")[0] not in known]


def test_a_wrong_command_line_is_noticed():
    lines = "keys create a --role user", "keys make", "asks", "ask 'a --b' --jsn # --c", "--version"
    assert list(map(unknown_words, lines)) == [[], ["make"], ["asks"], ["--jsn"], []]


@pytest.mark.parametrize("page", NAMES)
def test_commands_and_their_options_exist(page):
    lines = [line for code in code_in(page) for line in re.findall(r"(?:^|\s)deskhand ([^|;&>]+)", code)]
    assert {line: unknown for line in lines if (unknown := unknown_words(line))} == {}


def test_the_reference_has_every_command():
    headings = re.findall(r"(?m)^## `(.+)`", read("docs/reference/commands.md"))
    assert headings == list(typer.main.get_command(cli.app).commands)


@pytest.mark.parametrize("page", NAMES)
def test_settings_exist(page):
    """A name counts as ours if it begins as one of ours does. One that ends in `_` stands for all that it begins."""
    settings = [name.upper() for name in Settings.model_fields]
    families = "|".join({name.partition("_")[0] for name in settings})
    named = set(re.findall(rf"(?<![\w{{])(?:{families})_[A-Z0-9_]*", read(page)))
    prefixes = {name[: end + 1] for name in settings for end, letter in enumerate(name) if letter == "_"}
    assert named - {*settings, *prefixes} == set()


def test_routes_exist(serve):
    http = serve()
    described = [*http.get("/api/openapi.json").json()["paths"], "/api/docs", "/channels/slack", "/v1/models"]

    def exists(method, path):
        reply = http.request(method or "OPTIONS", re.sub(r"\{.*?\}", "1", path))
        if reply.status_code == 404 and reply.json().get("detail") == "Not Found":
            return not method and any(route.startswith(f"{path.rstrip('/…')}/") for route in described)
        return not (method and reply.status_code == 405)

    route = r"^(?:(GET|POST|PUT|PATCH|DELETE) )?(/[^\s?]*)(?:\?\S*)?$|:8001(/[^\s?#\"']*)"
    named = {found for page in NAMES for code in code_in(page) for found in re.findall(route, code)}
    named = {(method, path or in_address) for method, path, in_address in named if path not in OTHERS_PATHS}
    assert ("POST", "/agent") in named and not exists("", "/agents") and not exists("PUT", "/agent")
    assert [(method, path) for method, path in sorted(named) if not exists(method, path)] == []
