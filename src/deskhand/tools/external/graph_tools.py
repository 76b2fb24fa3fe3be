"""Find a graph's LangChain tools, and show each of their calls to a `CallGuard`.

LangChain tells a callback of every tool that is about to run, and an interrupt raised there stops the node. LangGraph
later runs that node again from its start, so a node is stopped before the first of its calls if any of them must wait.
"""

import inspect
import json
import logging
import threading
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from hashlib import sha256
from typing import Any
from uuid import UUID

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.documents import Document
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import BaseTool
from langchain_core.tracers.context import register_configure_hook
from langgraph.errors import GraphInterrupt
from langgraph.prebuilt.tool_node import ToolInvocationError, ToolNode
from langgraph.pregel import Pregel
from langgraph.types import Interrupt
from pydantic_core import to_jsonable_python

from deskhand.core.errors import describe
from deskhand.tools.base import as_text
from deskhand.tools.external.assignment import CallGuard, InnerCall

WAITING = "deskhand:waiting"
"""The value of the interrupts that are raised here, which tells them from a graph's own."""


def tool_names(graphs: Iterable[Pregel[Any]]) -> list[str]:
    """Return the tools in the graphs' `ToolNode`s, and those that a node's function names."""
    found: list[Any] = []
    for node in (node.bound for each in graphs for node in each.nodes.values()):
        found.append(node)
        for function in filter(inspect.isfunction, (getattr(node, "func", None), getattr(node, "afunc", None))):
            with suppress(ValueError):  # A variable that the function uses has no value yet.
                variables = inspect.getclosurevars(function)
                found += [*variables.nonlocals.values(), *variables.globals.values()]
    return sorted({tool.name for value in found for tool in _members(value) if isinstance(tool, BaseTool)})


def _members(value: Any) -> Collection[Any]:
    value = value.tools_by_name if isinstance(value, ToolNode) else value
    return value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else [value]


class _Refused(ToolInvocationError):
    """A call was not made. This is the one kind of error that a `ToolNode` shows to the model by default."""

    def __init__(self, message: str) -> None:
        Exception.__init__(self, message)
        self.message = message


class ToolWatch(BaseCallbackHandler):
    """Follows one run of a graph. Its methods are not async, since LangChain swallows such errors for a plain tool.

    A *task* is one run of a node. It is named by its path, such as `clerk:ID|tools:ID` for a node of a subgraph.
    """

    raise_error = run_inline = True

    def __init__(self, guard: CallGuard) -> None:
        self.held: dict[str, str] = {}
        """Maps each task that was stopped to a tool that waits in it."""
        self._guard, self._lock, self._is_over = guard, threading.Lock(), False
        self._steps: dict[tuple[str, int], bool] = {}
        """Whether outside text had been read when each step began. Its tasks cannot see each other's results."""
        self._written: dict[str, list[InnerCall]] = {}
        """The calls that each task was given to make, and has not yet made."""
        self._running: dict[UUID, InnerCall] = {}
        self._busy: set[str] = set()
        """The tasks that have called a tool or a model."""
        self._seen: dict[int, Any] = {}
        """The messages that were read, by `id`. They are kept so that no other object gets the same `id`."""

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Follow all that LangChain runs in this context, even with callbacks of its own. No tool starts afterwards."""
        token = _watch.set(self)
        try:
            yield
        finally:
            _watch.reset(token)
            with self._lock:
                self._is_over = True

    def would_repeat(self, task: str, outermost: Collection[str]) -> bool:
        """Return whether to resume this task might call a tool or a model for a second time.

        `outermost` has the ids of the tasks of the graph itself. Any other path starts in a graph that is not saved.
        """
        return any(task_ids(busy)[0] not in outermost or not _are_apart(busy, task) for busy in self._busy)

    def on_chain_start(self, serialized: Any, inputs: Any, *, metadata: Any = None, **_: Any) -> None:
        with self._lock:
            if not (task := _task(metadata)) or task in self._written:
                return
            messages = _messages(inputs)
            self._read_results(messages)
            step = task.rpartition("|")[0], metadata.get("langgraph_step")
            after_outside_text = self._steps.setdefault(step, self._guard.has_read_outside_text)
            self._written[task] = [
                _inner_call(f"{task} {place}", call["name"], call["args"], after_outside_text)
                for place, call in enumerate(_calls_given(inputs, messages))
            ]

    def on_chat_model_start(self, serialized: Any, messages: Any, *, metadata: Any = None, **_: Any) -> None:
        with self._lock:
            self._busy.add(_task(metadata))

    def on_llm_start(self, serialized: Any, prompts: Any, *, metadata: Any = None, **_: Any) -> None:
        self.on_chat_model_start(serialized, prompts, metadata=metadata)

    def on_retriever_end(self, documents: Sequence[Document], **_: Any) -> None:
        for document in documents:
            self._guard.read(as_text([document.page_content, *document.metadata.values()]))

    def on_tool_start(
        self, serialized: Any, input_str: str, *, run_id: UUID, metadata: Any = None, inputs: Any = None, **_: Any
    ) -> None:
        with self._lock:
            if self._is_over:
                raise _Refused("Not run: the task is over.")
            task, arguments = _task(metadata), {"input": input_str} if inputs is None else inputs
            call = _inner_call(task, serialized["name"], arguments, self._guard.has_read_outside_text)
            written = self._written.get(task, [])
            given = next((one for one in written if (one.tool, one.arguments) == (call.tool, call.arguments)), None)
            if waiting := [one for one in (written if given else [call]) if self._guard.waits(one)]:
                self.held[task] = waiting[0].tool
            if task in self.held:
                raise GraphInterrupt([Interrupt(WAITING, id=sha256(task.encode()).hexdigest()[:32])])
            if given:
                written.remove(given)
            if refusal := self._guard.begin(given or call):
                written += [given] if given else []  # A retry is refused too, but an identical call comes first.
                raise _Refused(refusal)
            self._busy.add(task)
            self._running[run_id] = given or call

    def on_tool_end(self, output: Any, *, run_id: UUID, **_: Any) -> None:
        if isinstance(output, ToolMessage):
            text = as_text(output.content) + ("" if output.artifact is None else f"\n{as_text(output.artifact)}")
            self._end(run_id, text, failed=output.status == "error")
        else:
            self._end(run_id, as_text(output), failed=False)

    def on_tool_error(self, error: BaseException, *, run_id: UUID, **_: Any) -> None:
        self._end(run_id, describe(error) if isinstance(error, Exception) else "", failed=True, error=error)

    def _end(self, run_id: UUID, text: str, *, failed: bool, error: BaseException | None = None) -> None:
        with self._lock:
            if not self._is_over and (call := self._running.pop(run_id, None)):
                self._guard.read(text, call.tool)
                self._guard.end(call, failed=failed, error=error)

    def _read_results(self, messages: Sequence[Any]) -> None:
        """Read the results in these messages, since a node or a model's provider may have fetched them with no tool."""
        for message in (message for message in messages if id(message) not in self._seen):
            self._seen[id(message)] = message
            if isinstance(message, ToolMessage) and message.status != "error":
                self._guard.read(as_text(message.content), message.name or "")
            elif isinstance(message, AIMessage):
                for block in message.content_blocks:
                    if block["type"] == "server_tool_result":
                        self._guard.read(as_text(block))


_watch: ContextVar[ToolWatch | None] = ContextVar("watch", default=None)
register_configure_hook(_watch, inheritable=True)
# LangChain logs whatever a callback raises as a fault, and a call that waits or is refused is none.
logging.getLogger("langchain_core.callbacks.manager").addFilter(
    lambda record: not record.getMessage().startswith(f"Error in {ToolWatch.__name__}.on_tool_start")
)


def task_ids(task: str) -> list[str]:
    """Return the ids in a task's path, from the outermost. A number in a path only counts a node's subgraphs."""
    return [part.rpartition(":")[2] for part in task.split("|") if not part.isdigit()]


def _task(metadata: Mapping[str, Any] | None) -> str:
    return str((metadata or {}).get("langgraph_checkpoint_ns", ""))


def _are_apart(one: str, other: str) -> bool:
    """Return whether two paths lead through different tasks of one graph, each of which is saved by itself."""
    parts = zip(one.split("|"), other.split("|"), strict=False)
    return next((":" in mine and ":" in theirs for mine, theirs in parts if mine != theirs), False)


def _inner_call(place: str, tool: str, arguments: Any, after_outside_text: bool) -> InnerCall:
    arguments = to_jsonable_python(arguments, fallback=str, bytes_mode="base64")
    key = sha256(json.dumps([place, tool, arguments], sort_keys=True).encode()).hexdigest()
    return InnerCall(key, tool, arguments, after_outside_text)


def _messages(inputs: Any) -> Sequence[Any]:
    messages = inputs.get("messages") if isinstance(inputs, dict) else getattr(inputs, "messages", inputs)
    return messages if isinstance(messages, list) else []


def _calls_given(inputs: Any, messages: Sequence[Any]) -> Sequence[Any]:
    """Return the calls in a node's input: those that were sent to it one by one, or else those of the last message."""
    if isinstance(inputs, dict) and inputs.get("__type") == "tool_call_with_context":
        return [inputs["tool_call"]]
    if messages and isinstance(messages[-1], AIMessage):
        return messages[-1].tool_calls
    return [call for call in messages if isinstance(call, dict) and call.get("type") == "tool_call"]
