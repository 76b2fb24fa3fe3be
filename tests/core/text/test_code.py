import pytest

from deskhand.checks import addresses
from deskhand.core.text import figures
from deskhand.core.text.code import first_block, unfenced
from deskhand.core.text.sentences import sentences_in

CLAIM = "It is 7% at https://a.example [2]."


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        (f"```sh\n{CLAIM}\n```", False),
        (f"- a\n\n  ~~~sh\n  {CLAIM}\n  ~~~", False),
        (f"```sh\n{CLAIM}", True),
        (f"Use ``` here. {CLAIM}", True),
    ],
)
def test_every_reader_of_a_draft_agrees_on_what_is_a_program(text, seen):
    found = [figures.claimed(text), addresses.claimed(text), any("7%" in one.text for one in sentences_in(text))]
    assert list(map(bool, found)) == [seen] * 3


@pytest.mark.parametrize(
    "reply", ["SELECT 1", "```sql SELECT 1```", "Try:\n```sql\nSELECT 1\n```\nDone.", "```\nSELECT 1"]
)
def test_the_code_in_a_reply(reply):
    assert first_block(reply) == "SELECT 1"


@pytest.mark.parametrize("wrap", ["{}", "```python\n{}```\n"])
def test_fences_inside_a_program_stay(wrap):
    code = "print('```a```')\n"
    assert unfenced(wrap.format(code)) == code
