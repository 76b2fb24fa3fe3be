"""A compiled LangGraph graph over `messages`, as a specialist."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from deskhand.core.errors import ConfigError, how_to_install
from deskhand.core.evidence import Evidence
from deskhand.core.user_code import resolve
from deskhand.tools.base import ToolError, as_text
from deskhand.tools.external.assignment import Assignment, ExternalAgent, Finding, working_on

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage


class LangGraphAgent(ExternalAgent):
    sends_bare_id = True

    def __init__(self, reference: Any) -> None:
        try:
            from langgraph.pregel import Pregel
        except ImportError as error:
            raise ConfigError(f"The key `langgraph` needs an extra. {how_to_install('langgraph')}") from error
        self._graph = resolve(reference)
        if not (isinstance(self._graph, Pregel) and "messages" in self._graph.channels):
            raise ConfigError(f"{reference} must be the result of `.compile()`, on a graph whose state has `messages`.")

    async def run(self, assignment: Assignment) -> Finding:
        from langchain_core.messages import HumanMessage, SystemMessage, convert_to_messages

        rules = [SystemMessage(assignment.rules)] if assignment.rules else []
        task = {"messages": [*rules, HumanMessage(assignment.task)]}
        user_id = ":".join(assignment.user.person) if assignment.is_of_other_realm else assignment.user.id
        # Each task gets a new thread, so that a graph with a checkpointer cannot show one user's task to the next.
        config = {"configurable": {"thread_id": str(uuid4()), "user_id": user_id}}
        messages: list[BaseMessage] = []
        requests: dict[str, str] = {}
        results: dict[str, Evidence] = {}
        with working_on(assignment) as report:
            async for mode, chunk in self._graph.astream(task, config, stream_mode=["tasks", "values"]):
                if mode == "tasks":
                    report(chunk["name"], "result" in chunk)
                    if chunk.get("interrupts"):
                        raise ToolError("The graph called interrupt(). Only a `workflow` can wait for a person.")
                else:  # Every state is read, because a later node may trim the messages.
                    messages = convert_to_messages(chunk["messages"])
                    requests |= _requests(messages)
                    results |= _results(messages, requests)
        if not messages or messages[-1].type == "human" or not messages[-1].text.strip():
            raise ToolError("The graph ended without adding an answer to `messages`.")
        markers = "".join(assignment.cite(evidence) for evidence in results.values())
        return Finding(f"{messages[-1].text} {markers}".strip())


def _requests(messages: Iterable[Any]) -> dict[str, str]:
    calls = (call for message in messages if message.type == "ai" for call in message.tool_calls)
    return {call["id"]: as_text(call["args"]) for call in calls}


def _results(messages: Iterable[Any], requests: dict[str, str]) -> dict[str, Evidence]:
    return {
        message.id or message.tool_call_id: Evidence(
            text=str(message.text) or as_text(message.content),
            title=message.name or "tool",
            location=message.name or "tool",
            request=requests.get(message.tool_call_id) or "{}",
        )
        for message in messages
        if message.type == "tool" and message.status != "error"
    }
