import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from deskhand import tool_kinds
from deskhand.settings import Settings
from deskhand.team import Limits, Specialist, TeamConfig
from tests.conftest import write
from tests.scripted import hand_to, use

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("examples/*/README.md")]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_example_settings_are_all_the_settings_with_their_defaults():
    listed = dict(re.findall(r"^(?:# )?([A-Z_]+)=(.*)", read(".env.example"), re.MULTILINE))
    assert set(listed) == {name.upper() for name in Settings.model_fields}
    assert Settings(**{name.lower(): value for name, value in listed.items() if value}).model_dump() == dict(Settings())


def test_every_key_of_the_team_file_is_documented():
    keys = {*TeamConfig.model_fields, *Specialist.model_fields, *Limits.model_fields, *tool_kinds.installed()}
    assert not {key for key in keys if f"`{key}`" not in read("docs/team-file.md")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", read(file), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], anchor


def test_the_examples_of_extending_run(serve, model):
    page = read("docs/extending.md")
    for name, code in re.findall(r"```python\n# (\S+)\n(.*?)```", page, re.DOTALL):
        write(name, code)
    http = serve(**yaml.safe_load(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]))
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
def test_the_python_example_runs(model):
    write("docs/rates.md", "The savings rate is 5.5%.")
    model.supervisor, model.specialist = hand_to("library", "savings rate"), "It is 5.5% [1]."
    [code] = re.findall(r"```python\n(.*?)```", read("docs/python-api.md"), re.DOTALL)
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed == "It is 5.5% [1]. PASS ['rates.md']\nIt is 5.5% [1]."
