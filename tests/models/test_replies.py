import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic_ai.messages import ModelMessagesTypeAdapter, ModelResponse, TextPart, ThinkingPart, ToolCallPart

from deskhand.core.errors import ModelError
from deskhand.models.replies import Unusable, structured, usable

texts = st.text(st.sampled_from([" ", "\n", "\x00", "\ud83d", "a", "利", "{", '"']), max_size=4)
arguments = st.dictionaries(texts, texts | st.lists(texts, max_size=2), max_size=2)
calls = st.builds(ToolCallPart, texts, arguments | arguments.map(json.dumps), tool_call_id=texts)


@given(st.lists(st.builds(TextPart, texts) | st.builds(ThinkingPart, texts) | calls, max_size=5))
def test_a_usable_reply_can_be_stored_and_sent_back(parts):
    asked = [part for part in parts if isinstance(part, ToolCallPart)]
    try:
        response = usable(ModelResponse(parts), may_call=True, wants_object=False)
    except Unusable:
        assert not asked
        assert not any(part.content.strip() for part in parts if isinstance(part, TextPart))
        return
    assert rb"\u0000" not in ModelMessagesTypeAdapter.dump_json([response])
    assert all(part.content.strip() for part in response.parts if isinstance(part, TextPart))
    assert len({call.tool_call_id for call in response.tool_calls} - {""}) == len(asked)


@pytest.mark.parametrize("text", ['{"a": "x\ny"}', '```json\n{"a": "x\\ny"}\n```', 'In {braces}: {"a": "x\\ny"} Done.'])
def test_an_object_is_found_in_text(text):
    assert structured(ModelResponse([TextPart(text)])) == {"a": "x\ny"}


@pytest.mark.parametrize("text", ["PASS", "[1]", '{"claims": [{"grade": "PASS"}], "grade": "FA'])
def test_a_fragment_is_not_the_object(text):
    with pytest.raises(ModelError, match="no structured output"):
        structured(ModelResponse([TextPart(text)]))
