"""Find and read the team file, or make the default team."""

import re
from pathlib import Path
from typing import Any, TypeVar

import yaml
from pydantic import ValidationError

from deskhand.config.settings import Settings, environment
from deskhand.config.team import TeamConfig
from deskhand.core.errors import ConfigError
from deskhand.core.pasted import PastedYaml, explained
from deskhand.core.text import SECRET_NAME, conceal, redact, split_names

T = TypeVar("T", bound=TeamConfig)


def find_team(kind: type[T], settings: Settings, file: Path | None = None, docs: str | None = None) -> T:
    """Return the team of `file`, or else of DESKHAND_TEAM, or else of ./team.yaml.

    With none of these, or with `docs`, return the default team, whose documents are at `docs`.
    """
    if file and docs:
        raise ConfigError(
            "--docs is for the default team. With --team, name the folder under `documents:` in the file."
        )
    if docs and "://" not in docs and not Path(docs).expanduser().exists():
        raise ConfigError(f"There is no folder or file at {docs}.")
    if file := team_file_for(settings, file, docs):
        return read_team(kind, file)
    knowledge: dict[str, Any] = {
        "description": "Answers from the organisation's documents and systems: its products, prices and policies.",
        "documents": docs or True,
        "mcp": settings.mcp_server_url,
    }
    if settings.mcp_server_url:
        lists = {"read_only": settings.mcp_read_only, "unattended": settings.mcp_unattended}
        knowledge |= {key: split_names(names) for key, names in (lists | {"trusted": settings.mcp_trusted}).items()}
    web = {"description": "Searches the web for news and other public information.", "web": True}
    searching = settings.tavily_api_key or settings.serper_key or settings.web_search_provider == "searxng"
    return build(kind, {"specialists": {"rag_agent": knowledge, **({"web_agent": web} if searching else {})}})


def team_file_for(settings: Settings, file: Path | None, docs: str | None) -> Path | None:
    """Return the file that `find_team` reads, or None if it gives the default team."""
    nearby = Path("team.yaml")
    return None if docs else file or settings.deskhand_team or (nearby if nearby.exists() else None)


def read_team(kind: type[T], file: Path) -> T:
    try:
        given = yaml.load(file.expanduser().read_bytes(), _UniqueKeyLoader)
    except OSError as error:
        raise ConfigError(f"Cannot read the team file {file}: {error.strerror}. `deskhand init` writes one.") from None
    except yaml.MarkedYAMLError as error:
        raise ConfigError(f"{file}, {explained(error, 'Put text that holds `: ` or `#` in quotes.')}") from None
    except yaml.YAMLError:
        raise ConfigError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    if not isinstance(given, dict):
        raise ConfigError(f"{file} must hold keys, such as `specialists:`. `deskhand init` writes an example.")
    try:
        return build(kind, _expand(given, _variables()), file.expanduser().resolve().parent)
    except ConfigError as error:
        raise ConfigError(f"{file}: {error}") from None


def build(kind: type[T], given: dict[str, Any], folder: Path | None = None) -> T:
    """Validate a team's keys, with paths relative to `folder`. Raise a `ConfigError` that names each wrong key."""
    try:
        return kind.model_validate(given, context={"folder": folder or Path.cwd()})
    except ValidationError as error:
        faults = []
        for fault in error.errors():
            key = ".".join(str(part) for part in fault["loc"] if part != "[key]")
            what = "it is missing" if fault["type"] == "missing" else fault["msg"].removeprefix("Value error, ")
            faults.append(f"{key}: {what}" if key else what)
        raise ConfigError(redact("; ".join(faults))) from None


def _variables() -> dict[str, str]:
    """Return the values for `${NAME}`. DESKHAND_HOME is always set and absolute, so a team can keep its data there."""
    return environment() | {"DESKHAND_HOME": str(Settings.load().deskhand_home.expanduser().resolve())}


def _expand(value: Any, variables: dict[str, str]) -> Any:
    """Replace each `${NAME}` in the parsed file with that variable's value, and each `$${` with a literal `${`.

    This is done after parsing, so that a variable's value is never read as YAML.
    """

    def look_up(found: re.Match[str]) -> str:
        escape, name = found.groups()
        if escape:
            return found[0][1:]
        if name not in variables:
            raise ConfigError(f"${{{name}}} is not set. Set it in the environment or in .env.")
        if SECRET_NAME.search(name):
            conceal(variables[name])
        return variables[name]

    if isinstance(value, dict):
        return {key: _expand(item, variables) for key, item in value.items()}
    if isinstance(value, list):
        return [_expand(item, variables) for item in value]
    return re.sub(r"(\$)?\$\{(\w+)\}", look_up, value) if isinstance(value, str) else value


class _UniqueKeyLoader(PastedYaml, yaml.SafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        """Refuse a repeated key. PyYAML would keep the last, so a second `approve` would silently cancel the first."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise ConfigError(f"The team file has `{key.value}` twice; see line {key.start_mark.line + 1}.")
                seen.add(key.value)
        return super().construct_mapping(node, deep)
