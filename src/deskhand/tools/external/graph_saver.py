"""Keep the checkpoints of a graph that waits, as JSON that is stored with the run."""

from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields, is_dataclass
from enum import Enum
from typing import Any, get_args

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import (
    WRITES_IDX_MAP,
    BaseCheckpointSaver,
    Checkpoint,
    CheckpointMetadata,
    CheckpointTuple,
)
from langgraph.checkpoint.serde.jsonplus import JsonPlusSerializer
from langgraph.pregel import Pregel
from pydantic import BaseModel

from deskhand.tools.base import ToolError


class RunSaver(BaseCheckpointSaver[int]):
    """A checkpointer for one thread. It stores nothing until `is_needed` returns True.

    It revives only LangGraph's safe types, and the given classes.
    """

    def __init__(self, classes: Iterable[type], saved: dict[str, Any] | None, is_needed: Callable[[], bool]) -> None:
        super().__init__(serde=JsonPlusSerializer(allowed_msgpack_modules=list(classes)))
        self.saved: dict[str, Any] = saved or {"checkpoints": {}, "writes": {}}
        """The checkpoints and their tasks' writes, each by namespace and then by the checkpoint's id."""
        self._is_needed = is_needed

    def get_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        thread, namespace, wanted = _address(config)
        kept = self.saved["checkpoints"].get(namespace, {})
        if not (found := kept.get(id := wanted or max(kept, default=""))):
            return None
        checkpoint = self._load(found["rest"]) | {
            "channel_values": {name: self._load(value) for name, value in found["values"].items()}
        }
        written = self.saved["writes"].get(namespace, {}).get(id, {}).values()
        return CheckpointTuple(
            _config(thread, namespace, id),
            checkpoint,
            self._load(found["metadata"]),
            _config(thread, namespace, found["parent"]) if found["parent"] else None,
            [(task, channel, self._load(value)) for task, channel, value in written],
        )

    def put(
        self, config: RunnableConfig, checkpoint: Checkpoint, metadata: CheckpointMetadata, new_versions: Any
    ) -> RunnableConfig:
        thread, namespace, parent = _address(config)
        if self._is_needed():
            self.saved["checkpoints"].setdefault(namespace, {})[checkpoint["id"]] = {
                "values": {name: self._dump(value, name) for name, value in checkpoint["channel_values"].items()},
                "rest": self._dump({**checkpoint, "channel_values": {}}, "checkpoint"),
                "metadata": self._dump(metadata, "metadata"),
                "parent": parent if parent != checkpoint["id"] else None,
            }
        return _config(thread, namespace, checkpoint["id"])

    def put_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        _, namespace, id = _address(config)
        for place, (channel, value) in enumerate(writes if self._is_needed() else ()):
            kept = self.saved["writes"].setdefault(namespace, {}).setdefault(id, {})
            kept[f"{task_id} {WRITES_IDX_MAP.get(channel, place)}"] = [task_id, channel, self._dump(value, channel)]

    async def aget_tuple(self, config: RunnableConfig) -> CheckpointTuple | None:
        return self.get_tuple(config)

    async def aput(self, *args: Any, **kwargs: Any) -> RunnableConfig:
        return self.put(*args, **kwargs)

    async def aput_writes(
        self, config: RunnableConfig, writes: Sequence[tuple[str, Any]], task_id: str, task_path: str = ""
    ) -> None:
        self.put_writes(config, writes, task_id, task_path)

    def _dump(self, value: Any, name: str) -> list[str]:
        try:
            kind, data = dumped = self.serde.dumps_typed(value)
            loaded = self.serde.loads_typed(dumped)
            # An object of an unknown class would come back as a plain value. A tuple may come back as a list.
            if isinstance(value, BaseException) or self.serde.dumps_typed(loaded) == dumped or loaded == value:
                return [kind, b64encode(data).decode()]
        except (TypeError, ValueError):
            pass
        raise ToolError(
            f"A call must wait, and `{name}` in the graph's state cannot be saved. Keep only messages, plain values, "
            "and the Pydantic models and dataclasses that the state's type names."
        )

    def _load(self, dumped: Sequence[str]) -> Any:
        return self.serde.loads_typed((dumped[0], b64decode(dumped[1])))


def _address(config: RunnableConfig) -> tuple[str, str, str | None]:
    given = config["configurable"]
    return given["thread_id"], given.get("checkpoint_ns", ""), given.get("checkpoint_id")


def _config(thread: str, namespace: str, id: str) -> RunnableConfig:
    return {"configurable": {"thread_id": thread, "checkpoint_ns": namespace, "checkpoint_id": id}}


def declared_classes(graphs: Iterable[Pregel[Any]]) -> set[type]:
    """Return the models, dataclasses and enums that the graphs' states name, at any depth."""
    found: set[type] = set()
    kinds: list[Any] = [getattr(channel, "ValueType", None) for graph in graphs for channel in graph.channels.values()]
    while kinds:
        kind = kinds.pop()
        kinds += get_args(kind)
        if not isinstance(kind, type) or kind in found:
            continue
        if issubclass(kind, BaseModel):
            kinds += [field.annotation for field in kind.model_fields.values()]
        elif is_dataclass(kind):
            kinds += [field.type for field in fields(kind)]
        elif not issubclass(kind, Enum):
            continue
        found.add(kind)
    return found
