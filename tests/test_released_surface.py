"""Every name that a release has had still works, and needs no argument that it did not need then.

released_surface.txt has one name a line, written as its parent's name and one more word. At a release,
`python -m tests.test_released_surface` appends the new ones. Lines for the team file hold a sample value, and so are
added by hand. No line is ever removed.
"""

import inspect
import io
import json
import re
import runpy
import sys
import tempfile
from contextlib import chdir, redirect_stdout, suppress
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml
from pydantic import BaseModel, TypeAdapter

import deskhand
from tests.conftest import write
from tests.loopback import Replica
from tests.scripted import ScriptedModel

LIST = Path(__file__).with_name("released_surface.txt")
REQUIRED = " (required)"
PAGES = ("/", "/console/sign-in", "/api/docs", "/api/redoc", "/api/openapi.json")
"""The routes that the OpenAPI description leaves out, /mcp aside."""
INTERNAL = re.compile(r"python Team\.(folders|shows_steps_to|specialists_for|collections_for)\b")
"""`Team` inherits these from an internal class. They take or give internal types, and are never listed."""


def released(kind):
    return [line for line in LIST.read_text(encoding="utf-8").splitlines() if line.startswith(f"{kind} ")]


def breaks(then, now):
    """What would stop working for someone who relies on the earlier list."""
    old, new = ({line.removesuffix(REQUIRED) for line in lines} for lines in (then, now))
    required = {line.removesuffix(REQUIRED) for line in now if line.endswith(REQUIRED)}
    was_optional = required & set(then)
    added_to_old = {name for name in required - old if name.rpartition(" ")[0] in old}
    gone = [f"gone: {name}" for name in sorted(old - new)]
    return gone + [f"now required: {name}" for name in sorted(was_optional | added_to_old)]


def entry(name, required):
    return name + REQUIRED if required else name


def fields(name, schema, root, *, given, inside=()):
    """The fields of a JSON schema, at every depth. For what a caller gives, also their choices and what is required."""
    if reference := schema.get("$ref"):
        if reference not in inside:
            target = root
            for part in reference.split("/")[1:]:
                target = target[part]
            yield from fields(name, target, root, given=given, inside=(*inside, reference))
        return
    for part in (*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("allOf", ()), schema.get("items")):
        if part:
            yield from fields(name, part, root, given=given, inside=inside)
    if given:
        yield from (f"{name} ={choice}" for choice in schema.get("enum", ()))
    properties = schema.get("properties", {})
    if tag := properties.get("type", {}).get("const"):
        yield (name := f"{name} type={tag}")
    for key, value in properties.items():
        yield entry(f"{name} {key}", given and key in schema.get("required", ()))
        yield from fields(f"{name} {key}", value, root, given=given, inside=inside)


def arguments(name, function):
    yield name
    if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
        yield f"{name} async"
    parameters = [one for one in inspect.signature(function).parameters.values() if one.name != "self"]
    for position, one in enumerate(parameters, 1):
        if one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY):
            yield entry(f"{name} {one.name}", one.default is one.empty)
        if one.kind in (one.POSITIONAL_OR_KEYWORD, one.POSITIONAL_ONLY):
            yield f"{name} {one.name} position={position}"


def exports():
    exported = {name: getattr(deskhand, name) for name in deskhand.__all__}
    for name, value in exported.items():
        yield f"python {name}"
        if inspect.isfunction(value):
            yield from arguments(f"python {name}()", value)
        elif inspect.isclass(value):
            yield from members(name, value)
            bases = [base for base, kind in exported.items() if kind in value.__mro__[1:]]
            yield from (f"python {name} subclass-of={base}" for base in bases)
    schema = TypeAdapter(deskhand.Event).json_schema(mode="serialization")
    yield from fields("python Event", schema, schema, given=False)


def members(name, kind):
    # A specialist's keys are spread over the kinds of tool, so the lines for the team file check them instead.
    if issubclass(kind, BaseModel) and kind is not deskhand.Specialist:
        yield from arguments(f"python {name}()", kind)
        yield from (f"python {name}.{field}" for field in kind.model_fields)
    elif not issubclass(kind, BaseModel) and inspect.isfunction(kind.__init__):
        yield from arguments(f"python {name}()", kind)
    for member in dir(kind):
        public = not member.startswith("_") or member in ("__aenter__", "__aexit__")
        if public and not any(hasattr(base, member) for base in (BaseModel, Exception)):
            value = getattr(kind, member)
            if inspect.isroutine(value) and callable(value):  # A cached property is a routine too.
                yield from arguments(f"python {name}.{member}()", value)
            else:
                yield f"python {name}.{member}"


def commands(*words):
    """From `--help`. A positional argument is known by its position, since nobody types its name."""
    asking = patch.object(sys, "argv", ["deskhand", *words, "--help"])
    with asking, redirect_stdout(io.StringIO()) as printed, suppress(SystemExit):
        runpy.run_module("deskhand", run_name="__main__")

    def section(title):
        found = re.search(rf"(?m)^{title}:\n((?:  .*\n)+)", printed.getvalue())
        return re.findall(r"(?m)^  (\S.*(?:\n   .*)*)", found[1]) if found else []

    yield (name := " ".join(["command deskhand", *words]))
    for position, text in enumerate(section("Arguments"), 1):
        yield entry(f"{name} argument-{position}", "required]" in text)
    for text in section("Options"):
        usage = re.split(r"\s\s", text)[0]
        choices = re.search(r"<(\S+\|\S+)>", usage)
        for flag in re.findall(r"(?<!\S)--?\w[\w-]*", usage):
            yield entry(f"{name} {flag}", "required]" in text)
            yield from (f"{name} {flag} ={choice}" for choice in (choices[1].split("|") if choices else ()))
    for text in section("Commands"):
        yield from commands(*words, text.split()[0])


def settings():
    """test_docs.py proves that this file lists exactly the settings that are read."""
    example = (Path(__file__).parents[1] / ".env.example").read_text(encoding="utf-8")
    return [f"setting {name}" for name in re.findall(r"(?m)^(?:# )?([A-Z][A-Z0-9_]*)=", example)]


def routes(http):
    """A parameter in a path is written `*`, since no caller sends its name."""
    yield from (f"route GET {path}" for path in PAGES if http.get(path).is_success)
    api = http.get("/api/openapi.json").json()
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            yield (name := f"route {method.upper()} {re.sub('{.*?}', '*', path)}")
            for parameter in operation.get("parameters", ()):
                if parameter["in"] != "path":
                    yield entry(full := f"{name} {parameter['in']}:{parameter['name']}", parameter.get("required"))
                    yield from fields(full, parameter["schema"], api, given=True)
            if body := operation.get("requestBody"):
                for media_type, content in body["content"].items():
                    yield entry(full := f"{name} {media_type.partition('/')[2]}", body.get("required"))
                    yield from fields(full, content["schema"], api, given=True)
            for status, response in operation["responses"].items():
                if status.startswith("2"):
                    yield f"{name} {status}"
                    for content in response.get("content", {}).values():
                        yield from fields(f"{name} {status}", content.get("schema", {}), api, given=False)


def mcp_tools(http):
    request = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    response = http.post("/mcp", json=request, headers={"Accept": "application/json, text/event-stream"})
    for tool in json.loads(re.search("{.*}", response.raise_for_status().text)[0])["result"]["tools"]:
        yield (name := f"mcp {tool['name']}")
        yield from fields(name, tool["inputSchema"], tool["inputSchema"], given=True)


def team_with(line, *, misspelt=False):
    """The smallest team with the line's keys. The first is the one under test, and the others are those it needs."""
    team = {"specialists": {"a": {"description": "A desk."}}}
    for index, (path, value) in enumerate(yaml.safe_load(f"{{{line.removeprefix('team-file ')}}}").items()):
        *parents, key = path.split(".")
        section = team
        for parent in parents:
            section = section.setdefault(parent, {})
        section[f"{key}x" if misspelt and not index else key] = value
    return team


def load(team):
    return deskhand.Team.load(write("team.yaml", json.dumps(team)))


@pytest.mark.parametrize(("kind", "read"), [("python", exports), ("command", commands), ("setting", settings)])
def test_released_exports_commands_and_settings_remain(kind, read):
    assert released(kind)
    assert breaks(released(kind), list(read())) == []


@pytest.mark.slow
def test_released_routes_and_mcp_tools_remain(serve):
    http = serve()
    assert released("route") and released("mcp")
    assert breaks(released("route") + released("mcp"), [*routes(http), *mcp_tools(http)]) == []


@pytest.mark.parametrize("line", released("team-file"), ids=lambda line: line.removeprefix("team-file "))
def test_a_released_key_is_taken_by_the_team_file_and_by_python(line):
    load(team := team_with(line))
    team["specialists"] = {name: deskhand.Specialist(**keys) for name, keys in team["specialists"].items()}
    deskhand.Team(**team)
    # If loading let any key through, the lines above would prove nothing.
    with pytest.raises(deskhand.ConfigError):
        load(team_with(line, misspelt=True))


def test_every_line_of_the_list_is_of_a_kind_that_is_checked():
    kinds = {line.split()[0] for line in LIST.read_text(encoding="utf-8").splitlines()}
    assert kinds == {"#", "team-file", "python", "command", "setting", "route", "mcp"}


@pytest.mark.parametrize(
    ("changed", "faults"),
    [
        (lambda question, thread=None: 0, []),
        (lambda question="", thread=None, user=None: 0, []),
        (lambda question: 0, ["gone: ask thread", "gone: ask thread position=2"]),
        (lambda question, *, thread=None: 0, ["gone: ask thread position=2"]),
        (lambda question, thread: 0, ["now required: ask thread"]),
        (lambda question, thread=None, *, user: 0, ["now required: ask user"]),
    ],
)
def test_a_loss_or_a_new_demand_is_a_break_and_an_addition_is_not(changed, faults):
    then = list(arguments("ask", lambda question, thread=None: 0))
    now = [*arguments("ask", changed), *arguments("new", lambda needed: 0)]
    assert breaks(then, now) == faults


def append():
    with (
        tempfile.TemporaryDirectory() as folder,
        chdir(folder),
        ScriptedModel() as model,
        Replica(**model.settings, EMBEDDING_MODEL="none").start() as server,
    ):
        now = [*exports(), *commands(), *settings(), *routes(server.http), *mcp_tools(server.http)]
    text = LIST.read_text(encoding="utf-8")
    new = [line for line in dict.fromkeys(now) if line not in text.splitlines() and not INTERNAL.match(line)]
    LIST.write_text(text + "".join(f"{line}\n" for line in new), encoding="utf-8")
    print(f"Appended {len(new)} names. Add a line by hand for each new key of the team file.")


if __name__ == "__main__":
    append()
