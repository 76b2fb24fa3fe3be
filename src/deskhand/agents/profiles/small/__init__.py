"""The profile for small models, which get lost in tool loops and read slowly.

Each decision is one short multiple-choice question, and the call that writes the answer has no tools. All of a
specialist's prompts, and the validator's, begin with the same text, so the server processes the evidence only once.
`routing.py` is the supervisor, `working.py` a specialist and `grading.py` the validator.
"""

from collections.abc import Sequence

from pydantic_ai.tools import ToolDefinition

from deskhand.agents.profiles.base import ModelReply, Profile, PromptContext
from deskhand.agents.profiles.small.grading import grade
from deskhand.agents.profiles.small.routing import lead
from deskhand.agents.profiles.small.working import work_with
from deskhand.agents.state import SUPERVISOR, Work
from deskhand.agents.streaming import AnswerStream
from deskhand.tools.limits import ToolLimits


async def reply(
    context: PromptContext,
    work: Work,
    tools: Sequence[ToolDefinition],
    tool_instructions: str,
    stream: AnswerStream | None,
) -> ModelReply:
    if work.agent == SUPERVISOR:
        move = await lead(context, tools, stream)
    else:
        move = await work_with(context, work, tools, tool_instructions, stream)
    return ModelReply(move) if isinstance(move, str) else ModelReply(calls=move)


SMALL = Profile(
    reply,
    grade,
    tool_limits=ToolLimits(
        result_characters=3000,
        document_characters=2400,
        listing_characters=800,
        search_tokens=400,
        schema_tokens=600,
        found_tables_tokens=600,
        web_hits=3,
        web_hit_characters=400,
        terse=True,
        simple_tools=True,
    ),
    small_model=True,
    calls_tools=False,
    streams_final_text=False,
    has_spare_capacity=False,
)
