"""A graph's run, from its start or a person's decision to its end or its next call that waits."""

from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import replace
from typing import Any, cast
from uuid import uuid4

from langchain_core.messages import BaseMessage, HumanMessage, SystemMessage, convert_to_messages
from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.pregel import Pregel

from deskhand.core.evidence import Evidence
from deskhand.tools.base import ToolError, as_text
from deskhand.tools.external.assignment import Assignment, Finding, Held, working_on
from deskhand.tools.external.graph_saver import RunSaver
from deskhand.tools.external.graph_tools import WAITING, ToolWatch, task_ids


class GraphRun:
    def __init__(self, graph: Pregel[Any], classes: Iterable[type], assignment: Assignment) -> None:
        self._graph, self._assignment, guard = graph, assignment, assignment.guard
        self._saved = cast(dict[str, Any], (guard and guard.saved) or {})
        # Each task gets a new thread, so that a graph with a checkpointer cannot show one user's task to the next.
        self._thread: str = self._saved.get("thread") or str(uuid4())
        self._watch = watch = ToolWatch(guard) if guard else None
        self._saver: RunSaver | None = None
        own = graph.checkpointer
        # A checkpointer in memory would lose the thread in a restart, so it is replaced too.
        if watch and (isinstance(own, InMemorySaver) or not isinstance(own, BaseCheckpointSaver)):
            self._saver = RunSaver(classes, self._saved.get("checkpoints"), lambda: bool(watch.held))
            self._graph = graph.copy({"checkpointer": self._saver})
        self._tasks: set[str] = set()
        self._messages: list[BaseMessage] = []
        self._results: dict[str, Evidence] = {}

    async def follow(self) -> Finding | Held:
        with self._watch.watching() if self._watch else nullcontext():
            await self._stream()
        if self._watch and self._watch.held:
            for task, tool in self._watch.held.items():
                await self._require_resumable(self._watch, task, tool)
            checkpoints = self._saver.saved if self._saver else None
            return Held({"thread": self._thread, "checkpoints": checkpoints, "markers": [*self._markers()]})
        last = self._messages[-1] if self._messages else None
        if not last or last.type == "human" or not last.text.strip():
            raise ToolError("The graph ended without adding an answer to `messages`.")
        return Finding(f"{last.text} {''.join(self._markers())}".strip())

    async def _stream(self) -> None:
        assignment, user = self._assignment, self._assignment.user
        rules = [SystemMessage(assignment.rules)] if assignment.rules else []
        task = None if self._saved else {"messages": [*rules, HumanMessage(assignment.task)]}
        user_id = ":".join(user.person) if assignment.is_of_other_realm else user.id
        config: RunnableConfig = {"configurable": {"thread_id": self._thread, "user_id": user_id}}
        options: dict[str, Any] = {"durability": "exit"} if self._saver else {}
        requests: dict[str, str] = {}
        chunk: Any
        with working_on(replace(assignment, cite=self._cite)) as report:
            async for mode, chunk in self._graph.astream(task, config, stream_mode=["tasks", "values"], **options):
                if mode == "tasks":
                    self._tasks.add(chunk["id"])
                    report(chunk["name"], "result" in chunk)
                    if any(interrupt["value"] != WAITING for interrupt in chunk.get("interrupts", ())):
                        raise ToolError("The graph called interrupt(). To wait for a person, use `approve`.")
                elif "messages" in chunk:  # Every state is read, because a later node may trim the messages.
                    self._messages = convert_to_messages(chunk["messages"])
                    requests |= _requests(self._messages)
                    self._results |= _results(self._messages, requests)

    def _cite(self, evidence: Evidence) -> str:
        """Cite what a node has found by itself, which the graph has thereby read."""
        if guard := self._assignment.guard:
            guard.read(evidence.text)
        return self._assignment.cite(evidence)

    def _markers(self) -> Iterable[str]:
        return dict.fromkeys([*self._saved.get("markers", ()), *map(self._assignment.cite, self._results.values())])

    async def _require_resumable(self, watch: ToolWatch, task: str, tool: str) -> None:
        """Raise unless the task can go on later from where it was stopped, with nothing done twice."""
        if not await self._is_saved(task):
            fix = "Let its node pass on `GraphInterrupt`, and give subgraphs no `checkpointer` or `thread_id`"
        elif watch.would_repeat(task, self._tasks):
            fix = "Its node would call another tool or a model again, so call it from a `ToolNode` or a node of its own"
        else:
            return
        raise ToolError(
            f"`{tool}` was not run: it must wait for a person, and the graph cannot pause there. {fix}. "
            "A tool under `read_only` or `unattended` does not wait."
        )

    async def _is_saved(self, task: str) -> bool:
        """Return whether each graph on the task's path has a checkpoint in which that path is interrupted."""
        saver, parts = cast(BaseCheckpointSaver[Any], self._graph.checkpointer), task.split("|")
        for depth, part in enumerate(parts):
            for id in task_ids(part):
                address = {"thread_id": self._thread, "checkpoint_ns": "|".join(parts[:depth])}
                found = await saver.aget_tuple({"configurable": address})
                if not found or (id, "__interrupt__") not in (write[:2] for write in found.pending_writes or ()):
                    return False
        return True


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
