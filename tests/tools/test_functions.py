import asyncio
import functools
import json
import subprocess
import sys
import threading
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, ValidationError

from deskhand.core.errors import ConfigError
from deskhand.core.evidence import Evidence
from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext, as_text
from deskhand.tools.functions import Functions

pytestmark = pytest.mark.anyio


async def call(function, **arguments):
    [tool] = await Functions([function]).tools(ToolContext(OPERATOR))
    return (await tool.run(arguments, ToolContext(OPERATOR, "key"))).evidence


def book(city: str, day: date, /, nights: int = 1) -> str:
    """Book a room.

    Args:
        city: Where to stay.
    """
    return f"{city} {day:%A} {nights + 1}"


class Account(BaseModel):
    owner: str
    balance: Decimal = Decimal("1.50")


@dataclass
class Visit:
    day: date


async def test_the_signature_and_docstring_describe_the_tool():
    [tool] = await Functions([book]).tools(ToolContext(OPERATOR))
    assert (tool.name, tool.description) == ("book", "Book a room.")
    assert tool.parameters["properties"]["city"] == {"type": "string", "description": "Where to stay."}
    assert tool.parameters["required"] == ["city", "day"]


async def test_arguments_are_converted_and_recorded():
    request = '{"city": "Huế", "day": "2025-03-03", "nights": "2"}'
    assert await call(book, **json.loads(request)) == [
        Evidence(text="Huế Monday 3", title="book", location="book", kind="function", request=request)
    ]


@pytest.mark.parametrize("arguments", [{}, {"day": "soon"}, {"day": "2025-03-03", "pets": 1}])
async def test_wrong_arguments_are_refused(arguments):
    with pytest.raises(ValidationError):
        await call(book, city="Huế", **arguments)


async def test_a_lone_model_argument_cannot_be_nested_to_get_round_a_bound_field():
    def owner_of(account: Account) -> str:
        return account.owner

    [found] = await call(owner_of, owner="an", account={"owner": "binh"})
    assert found.text == "an"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ({"tên": "银行"}, '{"tên": "银行"}'),
        (Account(owner="An"), '{"owner": "An", "balance": "1.50"}'),
        (Visit(date(2025, 3, 3)), '{"day": "2025-03-03"}'),
        (None, "The call finished and returned nothing."),
        ([], "[]"),
        (0, "0"),
        (b"\xff", r"b'\xff'"),
        ((n for n in (1, 2)), "[1, 2]"),
    ],
)
async def test_any_value_is_one_piece_of_evidence(value, text):
    def give():
        return value

    assert [found.text for found in await call(give)] == [text]


@given(st.recursive(st.none() | st.integers() | st.text(), lambda x: st.lists(x) | st.dictionaries(st.text(), x)))
def test_json_values_survive_as_text(value):
    assert json.loads(as_text([value])) == [value]


async def test_a_function_may_return_its_own_evidence():
    async def look(word: str):
        return [Evidence(text="A", location="a.pdf", kind="document"), Evidence(text="B")]

    found = await call(look, word="x")
    assert [(each.text, each.kind, each.location) for each in found] == [
        ("A", "document", "a.pdf"),
        ("B", "function", "look"),
    ]
    assert {each.request for each in found} == {'{"word": "x"}'}


async def test_an_async_function_behind_a_plain_decorator_is_awaited():
    async def inner() -> int:
        return 7

    [found] = await call(functools.wraps(inner)(lambda: inner()))
    assert found.text == "7"


@pytest.mark.parametrize(
    ("raised", "seen"), [(SystemExit(3), RuntimeError), (StopIteration(), Exception), (KeyError("x"), KeyError)]
)
async def test_failures_reach_the_caller_as_ordinary_exceptions(raised, seen):
    def plain():
        raise raised

    async def awaited():
        raise raised

    for function in (plain, awaited):
        with pytest.raises(seen):
            await asyncio.create_task(call(function))


async def test_blocked_calls_do_not_wait_for_each_other():
    everybody = threading.Barrier(100, timeout=30)

    def meet() -> int:
        return everybody.wait()

    met = await asyncio.gather(*(call(meet) for _ in range(100)))
    assert len({found.text for [found] in met}) == 100


def test_a_hung_call_does_not_hold_up_the_exit():
    program = """
import asyncio, threading
from deskhand.tools.functions import as_tool
started = threading.Event()
def hang():
    started.set()
    threading.Event().wait()
async def main():
    task = asyncio.create_task(as_tool(hang).call({}, None))
    await asyncio.to_thread(started.wait)
asyncio.run(main())
"""
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_mistakes_are_named_at_once(tmp_path):
    def wait(lock: threading.Thread): ...

    Path("tools.py").write_text("LIMIT = 3\n")
    for references, message in [
        ([f"{tmp_path}/tools.py:LIMIT"], "LIMIT must be a function"),
        ([f"{tmp_path}/tools.py:missing"], "Cannot load"),
        ([lambda: 1], "with a name"),
        ([wait], "parameters of `wait`"),
        ([book, book], "named `book`"),
    ]:
        with pytest.raises(ConfigError, match=message):
            Functions(references)
