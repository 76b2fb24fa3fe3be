"""The team as LangGraph graphs. Each agent has Deskhand's own prompt, so that only the design differs."""

from collections.abc import Awaitable, Callable

from langchain.agents import create_agent
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage, SystemMessage, ToolMessage, trim_messages
from langchain_core.tools import StructuredTool
from langgraph.graph import END, START, MessagesState, StateGraph
from langgraph.types import Command

from benchmarks.race.script import TEAM
from deskhand.agents import prompts
from deskhand.agents.profiles.standard import grading, replying
from deskhand.agents.state import HANDOFF
from deskhand.core.text import markers, paragraphs
from deskhand.tools.documents.search import Search

Searching = Callable[[str], Awaitable[list[str]]]

SUPERVISING = paragraphs(TEAM["instructions"], replying.SUPERVISING.format(language="English"), prompts.today())
SPECIALISING = paragraphs(replying.SPECIALISING.format(language="English"), prompts.today())
VALIDATING = paragraphs(grading.VALIDATING, prompts.today())


class State(MessagesState):
    task: str
    passages: list[str]
    draft: str
    grade: str


class Agents:
    def __init__(self, model: BaseChatModel, search: Searching) -> None:
        handoffs = [
            {"name": HANDOFF + name, "description": spec["description"], "parameters": prompts.TASK}
            for name, spec in TEAM["specialists"].items()
        ]
        grade = {"name": "final_result", "description": "Give the result.", "parameters": grading.GRADE}
        self.model, self.search = model, search
        self.leader = model.bind_tools(handoffs)
        self.grader = model.model_copy(update={"disable_streaming": True}).with_structured_output(
            grade, method="function_calling"
        )
        self.tool = StructuredTool.from_function(
            coroutine=self._search, name="search_vectordb", args_schema=Search, response_format="content_and_artifact"
        )

    async def lead(self, state: State) -> AIMessage:
        recent = trim_messages(
            state["messages"], max_tokens=prompts.HISTORY_TOKENS, token_counter="approximate", start_on="human"
        )
        return await self.leader.ainvoke([SystemMessage(SUPERVISING), *recent])

    async def grade(self, state: State, passages: list[str]) -> str:
        case = paragraphs("# Evidence", *passages, f"# Question\n{state['task']}", f"# Draft\n{state['draft']}")
        return (await self.grader.ainvoke([SystemMessage(VALIDATING), HumanMessage(case)]))["grade"]

    async def _search(self, query: str) -> tuple[str, list[str]]:
        passages = await self.search(query)
        return paragraphs(*passages), passages


def textbook(agents: Agents) -> StateGraph:
    """Five calls: route, ask for a search, answer, grade, and the supervisor's final answer.

    The supervisor sees only the specialist's last message, which is the cheaper of the usual ways.
    """
    react = create_agent(agents.model, [agents.tool], system_prompt=SPECIALISING)

    async def supervisor(state: State) -> Command:
        reply = await agents.lead(state)
        if not reply.tool_calls:
            return Command(update={"messages": reply}, goto=END)
        return Command(update={"messages": reply, "task": reply.tool_calls[0]["args"]["task"]}, goto="documents")

    async def documents(state: State) -> dict:
        messages = (await react.ainvoke({"messages": [HumanMessage(state["task"])]}))["messages"]
        passages = [passage for message in messages if message.type == "tool" for passage in message.artifact]
        return {"draft": messages[-1].text, "passages": passages}

    async def validator(state: State) -> dict:
        grade = await agents.grade(state, state["passages"])
        finding = f"{state['draft']}\n\nThe validator says {grade}."
        call = state["messages"][-1].tool_calls[0]
        return {"grade": grade, "messages": ToolMessage(finding, tool_call_id=call["id"])}

    graph = StateGraph(State).add_node(supervisor).add_sequence([documents, validator])
    return graph.add_edge(START, "supervisor").add_edge("validator", "supervisor")


def tuned(agents: Agents) -> StateGraph:
    """Deskhand's three calls: route, answer from passages that are already found, and grade by the cited ones."""
    writer = agents.model.bind_tools([agents.tool])

    async def supervisor(state: State) -> dict:
        return {"task": (await agents.lead(state)).tool_calls[0]["args"]["task"]}

    async def documents(state: State) -> dict:
        passages = await agents.search(state["task"])
        task = HumanMessage(paragraphs(*passages, f"Task: {state['task']}"))
        return {"draft": (await writer.ainvoke([SystemMessage(SPECIALISING), task])).text, "passages": passages}

    async def validator(state: State) -> dict:
        cited = [state["passages"][number - 1] for number in markers.cited(state["draft"])]
        return {"grade": await agents.grade(state, cited), "messages": AIMessage(state["draft"])}

    return StateGraph(State).add_sequence([supervisor, documents, validator]).add_edge(START, "supervisor")
