"""A user's own source of documents."""

import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest
from pydantic import ValidationError

from deskhand import Document, Specialist
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.sources.function import FunctionSource
from tests.knowledge.helpers import found, opened

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

APPLES, PEARS = Document("a.md", "Apples."), Document("p.md", "Pears.")


@pytest.fixture
async def library(database):
    async with opened(database) as library:
        yield library


async def sync(library, *items, **keys):
    """An item that is an exception is raised."""

    def pages():
        for item in items:
            if isinstance(item, BaseException):
                raise item
            yield item

    done = await library.sync({"main": [FunctionSource(source=pages, **keys)]})
    return {document.name: document.detail or document.status for document in done}


async def test_documents_come_change_and_go(library):
    assert await sync(library, APPLES, PEARS) == {"a.md": "indexed", "p.md": "indexed"}
    assert await sync(library, APPLES, PEARS) == {}
    assert await sync(library, Document("a.md", b"Apricots.")) == {"a.md": "indexed", "p.md": "deleted"}
    assert await found(library, "apples pears") == [] and await found(library, "apricots") == ["a.md"]


async def test_content_is_fetched_only_for_a_new_version_but_groups_and_url_always_apply(library):
    content = Mock(return_value="Apples.")
    await sync(library, Document("a.md", content, version=1))
    await sync(library, Document("a.md", content, version=1, groups="hr", url="https://wiki.example/a b"))
    [passage] = await library.search("apples", user=OPERATOR, collections=["main"], limit=5)
    assert (content.call_count, passage.url, await found(library, "apples", User())) == (
        1,
        "https://wiki.example/a%20b",
        [],
    )
    await sync(library, Document("a.md", content, version=2, groups=[]), groups="staff")
    assert (content.call_count, await found(library, "apples", User())) == (2, [])
    assert await found(library, "apples", User(groups=("staff",))) == ["a.md"]


@pytest.mark.parametrize(
    ("item", "message"),
    [
        (ConnectionError("no route"), "ConnectionError: no route"),
        (SystemExit(3), "tried to exit"),
        ({"name": "b.md"}, "It yielded a dict"),
        (PEARS, "two documents named p.md"),
    ],
)
async def test_a_source_that_fails_is_reported_and_removes_nothing(library, item, message):
    await sync(library, APPLES)
    done = await sync(library, PEARS, item, groups="staff")
    assert message in done["function:pages"] and done["p.md"] == "indexed"
    assert await found(library, "apples") == ["a.md"] and await found(library, "apples", User()) == []


async def test_a_source_that_forgets_to_yield_removes_nothing(library):
    def pages():
        pass

    await sync(library, APPLES)
    [failure] = await library.sync({"main": [FunctionSource(source=pages)]})
    assert "must yield" in failure.detail and await found(library, "apples") == ["a.md"]


@pytest.mark.parametrize(
    ("content", "message"), [(Mock(side_effect=KeyError("a")), "KeyError"), (lambda: None, "NoneType")]
)
async def test_content_that_cannot_be_fetched_fails_alone_and_is_tried_again(library, content, message):
    await sync(library, APPLES)
    done = await sync(library, Document("a.md", content, version=2), PEARS)
    assert message in done["a.md"] and done["p.md"] == "indexed" and await found(library, "apples") == ["a.md"]
    assert await sync(library, Document("a.md", "Apricots.", version=2), PEARS) == {"a.md": "indexed"}


async def test_content_is_fetched_while_the_generator_still_holds_its_row(library):
    def rows():
        with closing(sqlite3.connect(":memory:")) as connection:
            for name, text in connection.execute("VALUES ('a', 'Apples.'), ('p', 'Pears.')"):
                yield Document(name, lambda: text)  # noqa: B023 (users write this)

    async def more():
        async def content():
            return "Quinces."

        yield Document("q", content)

    await library.sync({"main": [FunctionSource(source=rows), FunctionSource(source=more)]})
    assert [await found(library, word) for word in ("apples", "pears", "quinces")] == [["a"], ["p"], ["q"]]


@pytest.mark.parametrize(
    ("name", "text", "file"),
    [
        ("Phí v2.1", "# Phí\n\nMiễn phí.", "Phí v2.1.md"),
        ("fees.pdf", "# Phí\n\nMiễn phí.", "fees.pdf.md"),
        ("fees.html", '<meta charset="gbk"><h1>Phí</h1><p>Miễn phí.</p>', "fees.html"),
    ],
)
async def test_text_is_read_under_any_name(library, name, text, file):
    await sync(library, Document(name, text))
    [passage] = await library.search("phí", user=OPERATOR, collections=["main"], limit=5)
    assert (passage.source, passage.heading, passage.text) == (name, "Phí", "Miễn phí.")
    assert (await library.original(passage.document_id, user=OPERATOR, collections=["main"]))[0] == file


@pytest.mark.parametrize("keys", [{"name": ""}, {"content": 3}, {"url": "javascript:alert(1)"}])
def test_a_wrong_field_is_named(keys):
    with pytest.raises(ValidationError, match=next(iter(keys))):
        Document(**{"name": "a", "content": "b"} | keys)


def test_two_sources_of_one_name_are_refused():
    with pytest.raises(ValidationError, match=r"both called wiki\.py:pages"):
        Specialist(description="A.", documents=[{"source": "a/wiki.py:pages"}, {"source": "b/wiki.py:pages"}])
