import json
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from deskhand.models.joined_chunks import joined


def event(delta, **more):
    return b"data: " + json.dumps({"choices": [{"delta": delta, **more}]}, ensure_ascii=False).encode() + b"\n\n"


def meaning(stream):
    """Its text a character at a time, and every other event whole."""
    found = []
    for raw in stream.split(b"\n\n")[:-1]:
        found += [raw] if raw + b"\n\n" in OTHERS else json.loads(raw[6:])["choices"][0]["delta"]["content"]
    return found


OTHERS = [
    event({"content": "<think>"}),
    event({"content": "a", "reasoning": "b"}),
    event({"content": "a"}, finish_reason="stop"),
    event({"content": None, "tool_calls": [{"index": 0}]}),
    b'data: {"choices": [], "usage": {"total_tokens": 1}}\n\n',
    b'data: {"error": "no"}\n\n',
    b": ping\n\n",
    b"data: [DONE]\n\n",
]
TEXTS = st.text('a 好\n"\\', max_size=3).map(lambda text: event({"content": text}))


@given(st.lists(TEXTS | st.sampled_from(OTHERS)).map(b"".join), st.lists(st.integers(0, 600), max_size=4))
def test_a_stream_means_the_same_wherever_it_is_cut(stream, cuts):
    edges = [0, *sorted(cuts), None]
    pieces = (stream[start:end] for start, end in pairwise(edges))
    assert meaning(b"".join(map(joined, pieces))) == meaning(stream)


def test_text_is_joined():
    assert joined(event({"content": "a"}) + event({"content": "b"})) == event({"content": "ab"})
