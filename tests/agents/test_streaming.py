import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.access import links
from deskhand.agents.streaming import AnswerStream
from tests.loopback import on_show

HELP = "https://good.example/help"


def cutter():
    return links.Cutter(HELP.__eq__, None)


@given(st.lists(st.lists(st.text("ab \n", max_size=4))), st.text("ab "), st.integers(0, 5), st.booleans())
def test_tokens_since_the_last_reset_join_to_the_answer(drafts, answer, hold, shown):
    events = []
    voice = AnswerStream(events.append, cutter, drafts=shown)
    for draft in drafts:
        listeners = voice.draft("a", hold)
        for text in draft if listeners else ():
            listeners["on_text"](text)
    voice.show(answer)
    assert on_show(events) == answer
    assert shown or all(event.type == "token" for event in events)


def streamed(*drafts):
    """Return the events of drafts that arrive a character at a time, each of which is then taken back but the last."""
    events = []
    stream = AnswerStream(events.append, cutter, drafts=True)
    for draft in drafts:
        stream.withdraw("Again.")
        listeners = stream.draft("a")
        for sign in draft:
            listeners["on_text"](sign)
    stream.show(cutter().add(drafts[-1], is_last=True))
    return events


@pytest.mark.parametrize(
    "draft",
    [
        f"Hello! It earns 5.5% [1], e.g. 5.5k. See [the page]({HELP}) or {HELP}.",
        f"利率是5.5%[1]。请访问{HELP}了解详情。",
        "Dùng `os.path`:\n\n```py\nx = f[0](a)\n```\n\n| a | b |\n|---|---|\n| 1 | 2 |",
    ],
)
def test_an_ordinary_draft_starts_at_once_and_is_never_reset(draft):
    events = streamed(draft)
    assert events[0].content == draft[0] and {event.type for event in events} == {"token"}


@pytest.mark.parametrize(
    "drafts", [(f"See {HELP}?SECRET now",), (f"See {HELP[:-1]} now",), (f"See {HELP} ", "?SECRET")]
)
def test_no_moment_of_a_stream_holds_an_unsourced_address(drafts):
    joined = ""
    for event in streamed(*drafts):
        joined += getattr(event, "content", "")
        assert set(links.addresses_in(joined)) <= {HELP}


def test_a_text_that_keeps_turning_into_addresses_is_reset_once():
    assert [event.type for event in streamed("请看秘密.com，" * 50)].count("reset") == 1
