"""The messages that the troubleshooting page quotes are ones that Deskhand gives."""

import ast
import re

from tests.docs.test_pages import ROOT, read


def strings_in_the_source():
    trees = (ast.parse(read(file)) for file in ROOT.glob("src/deskhand/**/*.py"))
    return "\n".join(str(node.value) for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant))


def test_quoted_messages_are_in_the_source():
    page, source = read("docs/guides/troubleshooting.md"), strings_in_the_source()
    table = "".join(re.findall(r'(?m)^\| ".+', page))
    quoted = [*re.findall(r"(?m)^> (.+)", page), *re.findall(r'"(.+?)"', table)]
    fixed_parts = [part.strip(" .") for message in quoted for part in message.split("…")]
    assert len(quoted) > 30
    assert [part for part in fixed_parts if part not in source] == []
