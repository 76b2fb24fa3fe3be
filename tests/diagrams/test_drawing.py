import re
from xml.etree import ElementTree

from hypothesis import example, given, settings
from hypothesis import strategies as st

from deskhand.config.team import TeamConfig
from deskhand.core.user import User
from deskhand.diagrams.drawing import of_team, of_workflow
from tests.tools import flows

TEAM = TeamConfig(
    name="bank",
    specialists={
        "teller": {
            "description": "Số dư. See http://me:hunter2@wiki.test",
            "mcp": {"url": "http://me:hunter2@bank.test/sesame", "headers": {"X-Key": "sesame"}},
            "functions": ["sesame/tools.py:pay", len],
            "approve": "pay",
        },
        "analyst": {"description": "销售。", "sql": "postgresql://me:hunter2@db.test/sesame", "groups": "staff"},
    },
)


def arrows(diagram):
    """Parse the diagram's Mermaid text, naming each node by its first line."""
    names = dict(re.findall(r'(n\d+)\(?\["([^<"]*)', diagram.mermaid()))
    return {f"{names[a]}>{names[b]}" for a, b in re.findall(r"(n\d+) --> (n\d+)", diagram.mermaid())}


def texts(diagram):
    return [element.text for element in ElementTree.fromstring(diagram.svg()).findall("{*}text")]


def test_a_team_shows_its_specialists_and_no_secret():
    diagram = of_team(TEAM)
    assert {"question>supervisor", "supervisor>analyst", "teller>validator", "validator>answer"} < arrows(diagram)
    assert {"销售。", "uses: mcp, pay(), len()", "needs approval: pay", "only for: staff"} < set(texts(diagram))
    assert diagram.svg() in diagram.html()
    assert not re.search("hunter2|sesame|<script|href|src=|@import", diagram.html() + diagram.mermaid())


def test_a_user_sees_only_the_specialists_that_reach_them():
    diagram = of_team(TEAM, User(id="an"))
    assert "teller" in texts(diagram) and "analyst" not in diagram.html() + diagram.mermaid()


def test_a_workflow_shows_its_branches_and_loops():
    assert arrows(of_workflow(f"{flows.__file__}:Polish")) == {
        *("StartEvent>write", "write>Draft", "write>StopEvent", "Draft>critic"),
        *("critic>Draft", "critic>Critique", "critic>StopEvent", "Critique>write"),
    }


def test_a_workflow_shows_parallel_steps_and_people():
    assert {"plan>News", "plan>Files", "news>Found", "files>Found"} < arrows(of_workflow(flows.Gather()))
    assert {"Draft>sign", "Found>join"} < arrows(of_workflow(flows.Signatures))
    interview = arrows(of_workflow(flows.Interview))
    assert "AskName>Name" in interview and "AskName>Decision" not in interview


@settings(max_examples=50)
@given(st.text(min_size=1, max_size=100))
@example('"]) --> x\n</title></text><script>alert(1)</script>`&\x00{svg}')
def test_names_stay_text(text):
    plain, odd = (of_team(TeamConfig(name=each, specialists={"end": {"description": each}})) for each in ("a", text))
    tags = [{element.tag for element in ElementTree.fromstring(each.svg()).iter()} for each in (plain, odd)]
    assert tags[0] == tags[1] and "<script" not in odd.html()
    for sign in ('"', "\n", "-->", "`", "["):
        assert odd.mermaid().count(sign) == plain.mermaid().count(sign)
