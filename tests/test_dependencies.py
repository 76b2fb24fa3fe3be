"""Whatever the source imports is declared in pyproject.toml, and does not merely come with another package."""

import ast
import re
import sys
import tomllib
from importlib.metadata import distribution
from pathlib import Path

ROOT = Path(__file__).parents[1]
SHIPPED_BY = {"pydantic-monty": "pydantic-monty-client"}
"""For each declared package that is only a wrapper, the package that holds its modules."""


def declared_modules():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    extras = [names for extra, names in project["optional-dependencies"].items() if extra not in ("dev", "race")]
    for requirement in sum(extras, project["dependencies"]):
        name = re.match(r"[\w.-]+", requirement)[0]
        record = distribution(SHIPPED_BY.get(name, name)).read_text("RECORD")
        for path in re.findall(r"^([\w/]+)\.(?:py|[\w.-]*so|[\w.-]*pyd),", record, re.MULTILINE):
            yield path.removesuffix("/__init__").replace("/", ".")


def imports_in(file):
    """Yield each imported module, with the full name of what is taken from it, which may be a module too."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from ((alias.name, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from ((node.module, f"{node.module}.{alias.name}") for alias in node.names)


def test_every_third_party_import_is_a_declared_dependency_or_extra():
    declared, ours = set(declared_modules()), {"deskhand", *sys.stdlib_module_names}
    undeclared = {
        f"{file.relative_to(ROOT)} imports {module}"
        for file in (ROOT / "src").rglob("*.py")
        for module, member in imports_in(file)
        if module.partition(".")[0] not in ours and not {module, member} & declared
    }
    assert not undeclared
