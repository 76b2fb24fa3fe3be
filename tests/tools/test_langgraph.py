import asyncio
import operator
import sys
from typing import Annotated, TypedDict

import pytest
from langchain_core.messages import AIMessage, RemoveMessage
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode, tools_condition
from langgraph.types import interrupt

from deskhand.core.errors import ConfigError
from deskhand.core.evidence import Evidence
from deskhand.tools.base import ToolError
from deskhand.tools.external.assignment import Finding, current_assignment
from deskhand.tools.external.langgraph import LangGraphAgent
from tests.tools.outside import Run

pytestmark = pytest.mark.anyio


def of_one(node, state=MessagesState, **options):
    return StateGraph(state).add_node("only", node).add_edge(START, "only").compile(**options)


def order(number: int) -> str:
    """Look up an order."""
    return f"Order {number} is in Huế."


async def test_nodes_are_steps_and_tool_results_are_evidence_even_if_trimmed():
    async def agent(state):
        if len(state["messages"]) == 1:
            calls = [{"name": "order", "args": {"number": n}, "id": str(n)} for n in (7, "seven")]
            return {"messages": [AIMessage("", tool_calls=calls)]}
        answer = await current_assignment().complete(state["messages"][2].text)
        trimmed = [RemoveMessage(message.id) for message in state["messages"]]
        return {"messages": [*trimmed, AIMessage([{"type": "text", "text": answer}])]}

    graph = StateGraph(MessagesState).add_node(agent).add_node(ToolNode([order]))
    graph.add_edge(START, "agent").add_conditional_edges("agent", tools_condition).add_edge("tools", "agent")
    run = Run()
    assert await run.give(LangGraphAgent(graph.compile())) == Finding("ORDER 7 IS IN HUẾ. [1]")
    assert run.steps == ["agent", "/agent", "tools", "/tools", "agent", "/agent"]
    assert run.evidence == [Evidence(text=order(7), title="order", location="order", request='{"number": 7}')]


async def test_the_team_s_rules_come_before_the_task():
    def echo(state):
        return {"messages": [AIMessage("; ".join(f"{one.type}: {one.text}" for one in state["messages"]))]}

    assert await Run().give(LangGraphAgent(of_one(echo)), rules="Be kind.") == Finding("system: Be kind.; human: Shine")


async def test_a_checkpointer_carries_nothing_from_one_task_to_the_next():
    class Plain(TypedDict):
        messages: Annotated[list, operator.add]

    def count(state, config):
        return {"messages": [("assistant", f"{len(state['messages'])} from {config['configurable']['user_id']}")]}

    agent = LangGraphAgent(of_one(count, Plain, checkpointer=InMemorySaver()))
    assert [(await Run().give(agent, user=user)).text for user in ("an", "binh")] == ["1 from an", "1 from binh"]


@pytest.mark.parametrize(
    ("node", "raised", "message"),
    [
        (lambda state: {}, ToolError, "without adding an answer"),
        (lambda state: interrupt("Sure?"), ToolError, "wait for a person"),
        (lambda state: 1 / 0, ZeroDivisionError, "division"),
    ],
)
async def test_a_graph_that_gives_no_answer_fails(node, raised, message):
    run = Run()
    with pytest.raises(raised, match=message):
        await run.give(LangGraphAgent(of_one(node)))
    assert run.steps == ["only", "/only"]


async def test_cancelling_stops_its_nodes():
    started, stopped = asyncio.Event(), asyncio.Event()

    async def hang(state):
        started.set()
        try:
            await asyncio.Event().wait()
        finally:
            stopped.set()

    task = asyncio.create_task(Run().give(LangGraphAgent(of_one(hang))))
    await started.wait()
    task.cancel()
    await asyncio.wait([task])
    assert task.cancelled() and stopped.is_set()


def test_mistakes_are_named_at_once(monkeypatch):
    class Other(TypedDict):
        text: str

    for graph in (StateGraph(MessagesState), of_one(lambda state: {}, Other)):
        with pytest.raises(ConfigError, match=r"compile.*messages"):
            LangGraphAgent(graph)
    monkeypatch.setitem(sys.modules, "langgraph.pregel", None)
    with pytest.raises(ConfigError, match=r'pip install "\.\[langgraph\]"'):
        LangGraphAgent("graph.py:graph")
