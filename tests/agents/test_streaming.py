from hypothesis import given
from hypothesis import strategies as st

from deskhand.agents.streaming import AnswerStream
from tests.loopback import on_show


@given(st.lists(st.lists(st.text("ab \n", max_size=4))), st.text("ab "), st.integers(0, 5), st.booleans())
def test_tokens_since_the_last_reset_join_to_the_answer(drafts, answer, hold, shown):
    events = []
    voice = AnswerStream(events.append, drafts=shown)
    for draft in drafts:
        listeners = voice.draft("a", hold)
        for text in draft if listeners else ():
            listeners["on_text"](text)
    voice.show(answer)
    assert on_show(events) == answer
    assert shown or all(event.type == "token" for event in events)
