"""A compiled LangGraph graph over `messages`, as a specialist."""

from typing import Any

from deskhand.core.errors import ConfigError, how_to_install
from deskhand.core.user_code import resolve
from deskhand.tools.external.assignment import Assignment, ExternalAgent, Finding, Held


class LangGraphAgent(ExternalAgent):
    sends_bare_id = True
    shows_calls = True

    def __init__(self, reference: Any) -> None:
        try:
            from langgraph.pregel import Pregel

            from deskhand.tools.external.graph_saver import declared_classes
            from deskhand.tools.external.graph_tools import tool_names
        except ImportError as error:
            raise ConfigError(f"The key `langgraph` needs an extra. {how_to_install('langgraph')}") from error
        self._graph = graph = resolve(reference)
        if not (isinstance(graph, Pregel) and "messages" in graph.channels):
            raise ConfigError(f"{reference} must be the result of `.compile()`, on a graph whose state has `messages`.")
        graphs = [graph, *(inner for _, inner in graph.get_subgraphs(recurse=True) if isinstance(inner, Pregel))]
        self.tool_names, self._classes = tool_names(graphs), declared_classes(graphs)

    async def run(self, assignment: Assignment) -> Finding | Held:
        from deskhand.tools.external.graph_run import GraphRun

        return await GraphRun(self._graph, self._classes, assignment).follow()
