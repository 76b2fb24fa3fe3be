"""Write the reference pages and .env.example from the code. Run it as `python docs/generate.py`.

A setting or a key of the team file is described by the string under its field, and a command by its `--help`. The
text around those entries is in this file.
"""

import ast
import inspect
import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from enum import Enum
from fractions import Fraction
from functools import cache
from itertools import pairwise
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import typer
from pydantic import BaseModel

from deskhand import cli
from deskhand.config import sections, settings, tool_kinds
from deskhand.config.team import ModelChoice, Specialist, TeamConfig
from deskhand.knowledge import sources

ROOT = Path(__file__).parents[1]
NOTICE = "Generated from the code by `python docs/generate.py`. Do not edit it by hand."
UNDESCRIBED = "(no description)"
"""The text that stands in for a missing description. A test fails if any page holds it."""

COMMANDS_INTRODUCTION = """
This page lists every command with its options, as `--help` does.

A command that needs a team reads the file given with `--team`, or else `DESKHAND_TEAM`, or else `./team.yaml`. With
none of these, or with `--docs`, it uses the [default team](../guides/team.md#where-the-team-comes-from). Errors go to
standard error, with exit code 1. `deskhand --version` prints the version.
"""

COMMAND_GUIDES = {
    "ask": "[Attachments](../guides/attachments.md)",
    "serve": "[Deploying](../guides/deploy.md)",
    "init": "[The team file](../guides/team.md)",
    "ingest": "[Uploads](../guides/documents.md#uploads) and [An outage](../guides/sources.md#an-outage)",
    "draw": "[Diagrams](../guides/workflows.md#diagrams)",
    "manifest": "[Slack and Teams](../guides/slack-and-teams.md)",
    "eval": "[Evaluating a team](../guides/evaluating.md)",
    "export-cases": "[Evaluating a team](../guides/evaluating.md)",
    "claim": "[Uploads that teams shared](../../CHANGELOG.md#uploads-that-teams-shared)",
    "keys": "[Keys](../guides/access.md#keys)",
    "rename": "[Renaming](../guides/team.md#renaming)",
}

SETTINGS_INTRODUCTION = """
Settings are read from the environment, and then from the file `.env` in the current folder. Every setting is optional,
and a blank value counts as unset. Copy [.env.example](../../.env.example) to start, and run `deskhand doctor` to check
the result. The values of secrets are removed from logs and error messages.

Settings say where Deskhand runs and which services it uses. What the team does is in the [team file](team-file.md).
"""

SETTING_GROUPS = {
    "llm_provider": (
        "Models",
        "See [Models](../guides/models.md) and [Embedded models](../guides/embedded-models.md).",
    ),
    "gemini_api_key": (
        "Model providers",
        "Set one provider's key, and Deskhand uses that provider. With none, it runs the embedded model.",
    ),
    "server_host": ("The server", "See [Deploying](../guides/deploy.md)."),
    "db_postgres_url": (
        "PostgreSQL",
        "Without these, Deskhand uses SQLite in `DESKHAND_HOME`. If PostgreSQL cannot be reached, it does not start.",
    ),
    "rag_client_service_url": ("A remote retrieval service", "See [Documents](../guides/documents.md)."),
    "web_search_provider": ("Web search", "See [Web search](../guides/tools.md#web-search)."),
    "mcp_server_url": (
        "The team and its data",
        "See [Where the team comes from](../guides/team.md#where-the-team-comes-from).",
    ),
    "deskhand_concurrency": ("Runs", "See [Runs](../guides/runs.md) and [Replicas](../guides/deploy.md#replicas)."),
    "deskhand_auth": ("Access", "See [Access](../guides/access.md) and [Open WebUI](protocols.md#open-webui)."),
    "deskhand_log_level": ("Logs and traces", "Logs go to standard error."),
}
"""The heading and introduction of each group of settings, by the first field of `Settings` that is in the group."""

TEAM_FILE_INTRODUCTION = f"""
This page lists every key of the team file. [The guide](../guides/team.md) shows how to write one.

- A path is relative to the team file.
- `${{NAME}}` in a value is read from the environment, and then from `.env`. Write `$${{` for a literal `${{`.
  `${{DESKHAND_HOME}}` is always set, and absolute.
- A list of one item can be written as the item alone, except for an MCP server's `args`.
- A duration is written as `90s`, `15m`, `24h` or `7d`.
- A Python reference is written as `file.py:name` or `package.module:name`.
- An unknown key, a repeated key and an unset variable are errors.
- A key with no value counts as absent, unless it restricts something. These keys are errors when they are blank or
  have a blank entry: {", ".join(f"`{key}`" for key in sorted(sections.GUARDS))}.
"""

TOOLS_INTRODUCTION = """
These keys of a specialist give it tools. An installed package can
[add more](../guides/extending.md#a-kind-of-tool-from-a-package). `workflow`, `langgraph` and `azure_agent` each do the
whole task, so a specialist with one of them can have no other key of this table.
"""

TOOL_KINDS = {
    "workflow": "A LlamaIndex [workflow](../guides/workflows.md) that does the specialist's whole task.",
    "langgraph": "A LangGraph [graph](../guides/workflows.md) that does the specialist's whole task.",
    "azure_agent": "An [agent hosted in Azure](../guides/workflows.md) that does the specialist's whole task.",
    "documents": "The [documents](../guides/documents.md) that the specialist searches and reads. `true` gives it a "
    "collection that holds only uploads.",
    "web": "Whether the specialist can [search the web](../guides/tools.md#web-search).",
    "sql": "The data that the specialist [queries with SQL](../guides/sql.md). A database URL, or the path of a "
    "SQLite, CSV, workbook or Parquet file or of a folder, is short for `{source: …}`.",
    "python": "Whether the specialist can [run Python](../guides/python.md) in a sandbox.",
    "functions": "Your own [functions](../guides/tools.md), each of which becomes a tool.",
    "toolsets": "Your own [`Toolset` classes](../guides/extending.md#a-toolset).",
    "mcp": "The [MCP servers](../guides/tools.md) whose tools the specialist gets. A URL alone is short for "
    "`{url: …}`.",
}

SOURCES_INTRODUCTION = """
Each entry under `documents` is a [source](../guides/sources.md). A path alone is short for `{path: …}`, and a URL alone
for `{url: …}`. Every kind of source takes these keys.
"""

SOURCE_KINDS = {
    "folder": ("A folder", "An entry with `path`, and none of the keys that choose another kind, is a folder or file."),
    "site": ("A site", "An entry whose `url` begins with `http://` or `https://` is a website."),
    "git": ("A Git repository", "An entry with `git` is a repository."),
    "storage": ("S3 and other storage", "An entry with any other `url` is a folder in a storage service."),
    "confluence": ("Confluence", "An entry with `confluence` is a Confluence site. It requires `groups`."),
    "sharepoint": ("SharePoint and OneDrive", "An entry with `sharepoint` is a site or a drive. It requires `groups`."),
    "drive": ("Google Drive", "An entry with `drive` is in Google Drive. It requires `groups`."),
    "source": ("A function", "An entry with `source` is [your code](../guides/extending.md#a-source-of-documents)."),
}

KEY_GUIDES = {
    "name": "deploy.md#several-teams",
    "rules": "team.md#house-rules",
    "user_attributes": "access.md#what-agents-know-of-the-asker",
    "model": "models.md#naming-a-model",
    "limits": "../how-it-works/turn.md#budgets",
    "prices": "usage.md",
    "budget": "usage.md",
    "attachments": "attachments.md#limits",
    "mask": "masking.md",
    "enforce_groups": "access.md#an-open-server",
    "router": "../how-it-works/turn.md#the-router",
    "speculate": "../how-it-works/turn.md#speculation",
    "handover": "handover.md",
    "checks": "extending.md#a-check",
    "bind": "team.md#telling-a-tool-who-is-asking",
    "realms": "team.md#realms",
    "approve": "runs.md#approvals",
    "read_only": "runs.md#tools-that-may-write",
    "channels.widget": "widget.md",
    "channels.slack": "slack-and-teams.md",
    "channels.teams": "slack-and-teams.md",
}
"""The page that a key's name links to, relative to docs/guides."""

ALIASES = [
    (sections.Reference, "Python reference"),
    (sections.Secret, "secret"),
    (sections.ServiceAddress, "URL"),
    (settings.Secret, "secret"),
    (settings.Url, "URL"),
    (ModelChoice, "model"),
]
PLAIN_TYPES = {
    str: "text",
    int: "whole number",
    float: "number",
    bool: "`true` or `false`",
    Fraction: "proportion",
    Path: "path",
    timedelta: "duration",
    Any: "any value",
}
BOUNDS = {"ge": "at least", "gt": "above", "le": "at most"}


def generated_files() -> dict[str, str]:
    """Return the text of each generated file, by its path in the repository."""
    return {
        "docs/reference/commands.md": page("Commands", COMMANDS_INTRODUCTION, commands()),
        "docs/reference/settings.md": page("Settings", SETTINGS_INTRODUCTION, setting_tables()),
        "docs/reference/team-file.md": page("Keys of the team file", TEAM_FILE_INTRODUCTION, team_file_tables()),
        ".env.example": "\n".join(env_example()) + "\n",
    }


def page(title: str, introduction: str, blocks: Iterable[str]) -> str:
    return (
        "\n\n".join(block.strip("\n") for block in (f"# {title}", f"<!-- {NOTICE} -->", introduction, *blocks)) + "\n"
    )


def table(headings: list[str], rows: Iterable[list[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)


def commands(group: Any = None, words: tuple[str, ...] = ()) -> Iterator[str]:
    """Yield a section for each command, and a subsection for each of its subcommands."""
    for name, command in (group or typer.main.get_command(cli.app)).commands.items():
        path, is_group = " ".join([*words, name]), hasattr(command, "commands")
        yield f"{'#' * (len(words) + 2)} `{path}`"
        if not is_group:
            yield f"    deskhand {path} {usage(command)}".rstrip()
        yield inspect.cleandoc(command.help or UNDESCRIBED)
        if command.params:
            yield table(["Argument or option", "Type", "Default", "Description"], map(parameter_row, command.params))
        if path in COMMAND_GUIDES:
            yield f"See {COMMAND_GUIDES[path]}."
        if is_group:
            yield from commands(command, (*words, name))


def usage(command: Any) -> str:
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    words = [parameter_name(one) if one.required else f"[{parameter_name(one)}]" for one in arguments]
    return " ".join([*words, "[OPTIONS]"] if len(command.params) > len(arguments) else words)


def parameter_name(parameter: Any) -> str:
    if parameter.param_type_name == "option":
        return f"{', '.join(parameter.opts)} {parameter.metavar or ''}".strip()
    return (parameter.metavar or parameter.name).strip("[].").upper() + ("..." if parameter.nargs < 0 else "")


def parameter_row(parameter: Any) -> list[str]:
    """Return the cells for an argument or option. A help text may end in its own `[default: …]`."""
    text, default = re.fullmatch(r"(.*?) ?(?:\[default: (.*)\])?", parameter.help or "").groups()
    if getattr(parameter, "is_flag", False):
        kind = "flag"
    else:
        kind = type_in_words(parameter.type_descriptor.annotation, "")
        default = "required" if parameter.required else default or default_in_words(parameter.default)
    return [f"`{parameter_name(parameter)}`", kind, default or "", text or UNDESCRIBED]


def setting_groups() -> Iterator[tuple[str, str, list[str]]]:
    """Yield each group's heading, introduction and fields."""
    names = list(settings.Settings.model_fields)
    starts = [0, *(names.index(first) for first in list(SETTING_GROUPS)[1:]), len(names)]
    for (heading, introduction), (start, end) in zip(SETTING_GROUPS.values(), pairwise(starts), strict=True):
        yield heading, introduction, names[start:end]


def setting_tables() -> Iterator[str]:
    for heading, introduction, names in setting_groups():
        rows = ([f"`{name.upper()}`", *field_cells(settings.Settings, name)] for name in names)
        yield from (f"## {heading}", introduction, table(["Setting", "Type", "Default", "Description"], rows))


def env_example() -> Iterator[str]:
    yield "# Copy to .env, and uncomment what you need. docs/reference/settings.md describes each setting."
    yield f"# {NOTICE}"
    for heading, _, names in setting_groups():
        yield f"\n# --- {heading}"
        for name in names:
            default = settings.Settings.model_fields[name].default
            yield f"# {name.upper()}={'' if default is None else default}"


def team_file_tables() -> Iterator[str]:
    yield "## The team"
    yield from key_tables(TeamConfig)
    yield "## A specialist"
    yield from key_tables(Specialist)
    yield from tool_tables()
    yield from source_tables()


def key_tables(model: type[BaseModel], prefix: str = "", names: Iterable[str] | None = None) -> Iterator[str]:
    """Yield the table of a mapping's keys, and then a subsection for each mapping inside it."""
    names = list(model.model_fields if names is None else names)
    rows = ([key_cell(prefix, name), *field_cells(model, name, prefix + name)] for name in names)
    yield table(["Key", "Type", "Default", "Description"], rows)
    for name in names:
        yield from inner_tables(annotations(model)[name], prefix + name)


def inner_tables(annotation: Any, path: str) -> Iterator[str]:
    """Yield a subsection for the mapping that a key of this type holds, unless it has a section of its own."""
    if not is_model(annotation):
        for argument in get_args(annotation):
            yield from inner_tables(argument, path)
    elif annotation not in (Specialist, sources.DocumentSource):
        yield f"### `{path}`"
        yield from key_tables(annotation, f"{path}.")


def key_cell(prefix: str, name: str) -> str:
    if not (guide := KEY_GUIDES.get(prefix + name)):
        return f"`{name}`"
    return f"[`{name}`]({guide if guide.startswith('../') else f'../guides/{guide}'})"


def tool_tables() -> Iterator[str]:
    built_in = [key for key, entry in tool_kinds.installed().items() if entry.module.startswith("deskhand.")]
    options = {key: tool_kinds.load(key).Options for key in built_in}
    rows = ([f"`{key}`", type_in_words(options[key], key), TOOL_KINDS.get(key, UNDESCRIBED)] for key in built_in)
    yield from ("## Tools", TOOLS_INTRODUCTION, table(["Key", "Type", "Description"], rows))
    for key in built_in:
        yield from inner_tables(options[key], key)


def source_tables() -> Iterator[str]:
    shared = sources.DocumentSource.model_fields
    yield from ("## Sources", SOURCES_INTRODUCTION)
    yield from key_tables(sources.DocumentSource, "documents.")
    kinds = {source.kind: source for source in (sources.Folder, *sources.KINDS)}
    for kind in SOURCE_KINDS | kinds:
        heading, introduction = SOURCE_KINDS.get(kind, (kind, UNDESCRIBED))
        fields = kinds[kind].model_fields
        own = [name for name in fields if name not in shared]
        changed = [name for name in shared if fields[name].default != shared[name].default]
        yield from (f"### {heading}", introduction)
        yield from key_tables(kinds[kind], f"{kind}.", own + changed)


def field_cells(model: type[BaseModel], name: str, path: str = "") -> list[str]:
    """Return a field's type, default and description. `path` is the heading of the mapping that it holds, if any."""
    field = model.model_fields[name]
    bounds = [
        f"{words} {getattr(constraint, bound)}"
        for constraint in field.metadata
        for bound, words in BOUNDS.items()
        if isinstance(getattr(constraint, bound, None), int | float)
    ]
    kind = ", ".join([type_in_words(annotations(model)[name], path), *bounds])
    return [kind, "required" if field.is_required() else default_in_words(field.default), description(model, name)]


def type_in_words(annotation: Any, path: str) -> str:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        known = (words for alias, words in ALIASES if get_args(alias) == arguments[: len(get_args(alias))])
        return next(known, None) or type_in_words(arguments[0], path)
    if origin in (Union, UnionType):
        return " or ".join(type_in_words(one, path) for one in arguments if one is not NoneType)
    if origin is Literal:
        *others, last = (f"`{value}`" for value in arguments)
        return f"{', '.join(others)} or {last}" if others else last
    if origin in (list, tuple):
        return f"list of {plural(type_in_words(arguments[0], path))}"
    if origin in (dict, Mapping):
        return f"mapping of names to {plural(type_in_words(arguments[1], path))}"
    if inspect.isclass(annotation) and issubclass(annotation, Enum):
        return type_in_words(Literal[tuple(choice.value for choice in annotation)], path)
    if annotation is Specialist:
        return "[specialist](#a-specialist)"
    if annotation is sources.DocumentSource:
        return "[source](#sources)"
    if is_model(annotation):
        return f"[mapping](#{path.replace('.', '')})"
    return PLAIN_TYPES[annotation]


def plural(words: str) -> str:
    if words.startswith("["):
        return words.replace("]", "s]", 1)
    if words.startswith("list "):
        return words.replace("list", "lists", 1)
    return words if words == "text" or words.startswith("`") else f"{words}s"


def default_in_words(default: object) -> str:
    if default in (None, "", [], (), {}) or isinstance(default, BaseModel):
        return ""
    if isinstance(default, timedelta):
        units = {"d": timedelta(days=1), "h": timedelta(hours=1), "m": timedelta(minutes=1), "s": timedelta(seconds=1)}
        return next(f"`{default // unit}{letter}`" for letter, unit in units.items() if not default % unit)
    return f"`{str(default).lower() if isinstance(default, bool) else default}`"


def description(model: type[BaseModel], name: str) -> str:
    """Return the string under a field. A field that overrides another and has no string gets the base class's."""
    documented = (attribute_docstrings(base) for base in model.__mro__ if base.__module__.startswith("deskhand."))
    return next((docstrings[name] for docstrings in documented if name in docstrings), UNDESCRIBED)


@cache
def attribute_docstrings(model: type) -> dict[str, str]:
    [definition] = ast.parse(textwrap.dedent(inspect.getsource(model))).body
    found = {}
    for statements in pairwise(definition.body):
        match statements:
            case ast.AnnAssign(target=ast.Name(id=name)), ast.Expr(value=ast.Constant(value=str(text))):
                found[name] = " ".join(text.split())
    return found


@cache
def annotations(model: type[BaseModel]) -> dict[str, Any]:
    return get_type_hints(model, include_extras=True)


def is_model(annotation: Any) -> bool:
    return inspect.isclass(annotation) and issubclass(annotation, BaseModel)


if __name__ == "__main__":
    for name, text in generated_files().items():
        (ROOT / name).write_text(text, encoding="utf-8", newline="\n")
