import re
from pathlib import Path

import pytest

from deskhand.config import tool_kinds
from deskhand.config.settings import Settings
from deskhand.config.team import Limits, Specialist, TeamConfig

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *ROOT.glob("docs/**/*.md"), *ROOT.glob("examples/*/README.md")]


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_example_settings_are_all_the_settings_with_their_defaults():
    listed = dict(re.findall(r"^# ([A-Z_]+)=(.*)", read(".env.example"), re.MULTILINE))
    assert set(listed) == {name.upper() for name in Settings.model_fields}
    assert Settings(**{name.lower(): value for name, value in listed.items() if value}).model_dump() == dict(Settings())


def test_every_key_of_the_team_file_is_documented():
    keys = {*TeamConfig.model_fields, *Specialist.model_fields, *Limits.model_fields, *tool_kinds.installed()}
    assert not {key for key in keys if f"`{key}`" not in read("docs/reference/team-file.md")}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", read(file), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings], anchor


def test_the_index_links_to_every_page():
    docs = ROOT / "docs"
    linked = {docs / target for target in re.findall(r"\]\(([^)#]+)", read("docs/README.md"))}
    assert set(docs.glob("**/*.md")) - linked == {docs / "README.md"}
