import re
import tomllib

from tests.docs.test_pages import ROOT, read


def test_every_file_and_folder_that_the_page_names_exists():
    named = set(re.findall(r"`([\w/]+/(?:\w+\.py)?)`", read("docs/developing.md")))
    assert len(named) > 30
    assert [path for path in named if not any((base / path).exists() for base in (ROOT, ROOT / "src/deskhand"))] == []


def test_the_diagram_has_the_layers_that_are_enforced():
    diagram = read("docs/developing.md").partition("```text\n")[2].partition("```")[0]
    drawn = [re.findall(r"(\w+)(?:/|\.py)(?= )", row) for row in diagram.splitlines()]
    layers = tomllib.loads(read("pyproject.toml"))["tool"]["importlinter"]["contracts"][0]["layers"]
    assert drawn == [layer.split(" | ") for layer in layers]
