from datetime import timedelta
from pathlib import Path

import pytest

from deskhand import ConfigError, Team
from deskhand.core.text import redact
from tests.conftest import write

ONE = "specialists:\n  a:\n    description: A.\n"


def load(text):
    return Team.load(write("sub/team.yaml", text))


def test_short_forms_and_paths_beside_the_file():
    keys = "documents: docs\nsql: ../s.csv\nmcp: http://h/mcp\nfunctions: t.py:f\napprove: [f, {tool: g, expires: 2h}]"
    a = load(ONE + "".join(f"    {line}\n" for line in keys.splitlines())).specialists["a"]
    sub = Path("sub").resolve()
    assert (a.documents[0].path, a.sql.source, a.functions) == (
        sub / "docs",
        str(sub.parent / "s.csv"),
        [f"{sub}/t.py:f"],
    )
    assert (a.mcp[0].url, [gate.expires for gate in a.approve]) == ("http://h/mcp", [None, timedelta(hours=2)])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(encoding):
    assert load(f"name: Ngân hàng\n{ONE}".replace("\n", "\r\n").encode(encoding)).name == "Ngân hàng"


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u2009", " \u200b", "\ufeff ", "\u2060 \u202a"])
def test_a_file_pasted_from_a_web_page(space):
    text = (
        f"name: desk # ours \n{ONE}    groups: [hr, legal] \n    realms:\n      - users\n    sql: {{source: a.csv}}\n"
    )
    assert load(text.replace(" ", space)).model_dump() == load(text).model_dump()


def test_wide_spaces_part_a_key_from_its_value_and_are_kept_inside_a_text():
    team = load(f"name:\u3000员工\u3000手册\u3000\ninstructions: |\n  \u3000\u3000你好。\n  5\u00a0kg\n{ONE}")
    assert (team.name, team.instructions.split("\n")[1]) == ("员工\u3000手册", "5\u00a0kg")


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("\u3000\u3000groups: hr", "U.3000"),
        ("    \u3000groups: hr", "U.3000"),
        ("    groups：hr", "U.FF1A"),
        ("\tgroups: hr", "tab"),
        ("```", "code fence"),
    ],
)
def test_a_character_that_breaks_the_file_is_named(line, named):
    with pytest.raises(ConfigError, match=f"line 4: .*{named}"):
        load(f"{ONE}{line}\n")


def test_variables_come_from_the_environment_then_dot_env_and_stay_text(monkeypatch):
    write(".env", "\ufeffGREETING='a: [b] # c'\r\nHR_TOKEN=from-the-file\r\n")
    monkeypatch.setenv("GREETING", " ")
    monkeypatch.setenv("HR_TOKEN", "from-the-environment")
    team = load("instructions: ${GREETING} ${HR_TOKEN} $${KEPT}\n" + ONE)
    assert team.instructions == "a: [b] # c from-the-environment ${KEPT}"
    assert redact("from-the-environment") == "***"


@pytest.mark.parametrize("blank", ["", '""', '[" "]', "[~]"])
@pytest.mark.parametrize(
    ("key", "line"),
    [
        *((key, f"    {key}: BLANK") for key in ("groups", "approve", "bind", "realms")),
        *((key, f"    approve:\n      - tool: pay\n        {key}: BLANK") for key in ("by", "expires")),
        *((key, f"    sql:\n      source: a.csv\n      {key}: BLANK") for key in ("tables", "hide")),
        *((key, f"    documents:\n      path: docs\n      {key}: BLANK") for key in ("groups", "include", "exclude")),
        *((key, f"{key}: BLANK") for key in ("mask", "checks", "budget", "on_fail")),
        ("tools", "    mcp:\n      url: http://h/mcp\n      tools: BLANK"),
        ("per_day", "budget:\n  per_day: BLANK"),
    ],
)
def test_a_guard_that_is_left_blank_is_a_mistake(key, line, blank):
    with pytest.raises(ConfigError, match=f"`{key}` is blank"):
        load(ONE + line.replace("BLANK", blank))


def test_an_empty_list_and_any_other_blank_key_count_as_absent():
    assert load(ONE + "    groups: []\n    instructions:\nlimits:").model_dump() == load(ONE).model_dump()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (ONE + "    documnets: x", "specialists.a: unknown key `documnets`; did you mean `documents`"),
        (ONE + "limits: {hop: 1}", "limits: unknown key `hop`; did you mean `hops`"),
        (ONE + "limits: {hops: many}", "limits.hops: Input should be a valid integer"),
        (ONE + "on_fail: hide", "on_fail: Input should be 'best_effort' or 'withhold'"),
        (ONE + "    approve: [a]\n    approve: [b]", "`approve` twice; see line 5"),
        (ONE + "    approve: {tool: a, expires: soon}", "expires: write a duration as 90s"),
        (ONE + "    workflow: flows.py", "workflow: write `file.py:name`"),
        (ONE + "    workflow: f.py:F\n    python: true", "`python` belongs in another specialist"),
        (ONE + "    mcp: localhost:8003", "must start with http"),
        (ONE + "    sql: 5", "specialists.a.sql"),
        (ONE + "    sql: {source: 5}", "specialists.a.sql.source"),
        (ONE + "    instructions: ${NOWHERE}", "NOWHERE. is not set"),
        (ONE + "    instructions: Note: be brief", "line 4"),
        (ONE + "model: 4", "model: name a model"),
        ("specialists: {a: {}}", "specialists.a.description: it is missing"),
        ("specialists: {sales team: {description: A.}}", "a specialist's name is"),
        ("", "must hold keys"),
        ("name: Ngân\n".encode("cp1258"), "not UTF-8"),
    ],
)
def test_a_mistake_is_named(text, message):
    with pytest.raises(ConfigError, match=message):
        load(text)


def test_where_the_team_comes_from(monkeypatch):
    assert list(Team.load().specialists) == ["rag_agent"]
    monkeypatch.setenv("SERPER_KEY", "k")
    monkeypatch.setenv("MCP_SERVER_URL", "http://127.0.0.1:1/mcp")
    assert [member.kinds for member in Team.load().specialists.values()] == [["documents", "mcp"], ["web"]]
    write("team.yaml", f"name: nearby\n{ONE}")
    assert Team.load().name == "nearby"
    monkeypatch.setenv("DESKHAND_TEAM", "missing.yaml")
    with pytest.raises(ConfigError, match=r"Cannot read the team file missing\.yaml"):
        Team.load()
