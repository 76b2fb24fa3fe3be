"""From a specialist's keys to its toolsets. Each module is imported only by a team that uses it."""

from deskhand.errors import ConfigError
from deskhand.knowledge.retriever import Retriever
from deskhand.settings import Settings
from deskhand.team import Specialist
from deskhand.tools.base import Toolset


def toolsets(name: str, specialist: Specialist, settings: Settings, retriever: Retriever) -> list[Toolset]:
    try:
        return _toolsets(name, specialist, settings, retriever)
    except ConfigError as error:
        raise ConfigError(f"specialists.{name}: {error}") from error


def _toolsets(name: str, specialist: Specialist, settings: Settings, retriever: Retriever) -> list[Toolset]:
    made: list[Toolset] = []
    sql = None
    if specialist.documents is not None:
        from deskhand.tools.documents import Documents

        made.append(Documents(retriever, name))
    if specialist.web:
        from deskhand.tools.web import Web

        made.append(Web(settings))
    if specialist.sql:
        from deskhand.tools.sql import Sql

        made.append(sql := Sql(specialist.sql, settings.deskhand_home.expanduser().resolve()))
    if specialist.python:
        from deskhand.tools.python import Python

        made.append(Python(sql))
    if specialist.sql or specialist.python:
        from deskhand.tools.charts import Charts

        made.append(Charts())
    if specialist.functions:
        from deskhand.tools.functions import Functions

        made.append(Functions(specialist.functions))
    if specialist.mcp:
        from deskhand.tools.mcp import Mcp

        made += map(Mcp, specialist.mcp)
    if specialist.workflow:
        from deskhand.tools.external.workflow import WorkflowAgent

        made.append(WorkflowAgent(specialist.workflow))
    if specialist.langgraph:
        from deskhand.tools.external.langgraph import LangGraphAgent

        made.append(LangGraphAgent(specialist.langgraph))
    if specialist.azure_agent:
        from deskhand.tools.external.azure import FoundryAgent

        made.append(FoundryAgent(specialist.azure_agent))
    return made
