"""Rules that keep the source easy to find one's way in."""

import ast
from collections import defaultdict
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src"


@pytest.fixture(scope="module")
def modules():
    return {file.relative_to(SOURCE): ast.parse(file.read_bytes()) for file in SOURCE.rglob("*.py")}


def test_no_two_classes_share_a_name(modules):
    files = defaultdict(list)
    for file, module in modules.items():
        for node in ast.walk(module):
            if isinstance(node, ast.ClassDef):
                files[node.name].append(str(file))
    assert "Team" in files
    assert {name: where for name, where in files.items() if len(where) > 1} == {}


def test_each_package_has_a_docstring_that_says_what_belongs_there(modules):
    """A docstring of under five words is taken for a placeholder."""
    packages = {str(file.parent): module for file, module in modules.items() if file.name == "__init__.py"}
    assert "deskhand" in packages
    assert [name for name, module in packages.items() if len((ast.get_docstring(module) or "").split()) < 5] == []
