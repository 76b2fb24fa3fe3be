"""Which document is current: dates from sources, an admin's marks, and what the tools say of both."""

import os
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.errors import Conflict, NotFound
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.sources.changed import TOGETHER, days_of_edits
from deskhand.store import documents
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.documents import Documents
from deskhand.tools.limits import ToolLimits
from tests.conftest import write
from tests.knowledge.helpers import Concepts, add, found, opened
from tests.knowledge.sync.test_sync import sync
from tests.tools.test_documents_reading import call, text_of

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


@pytest.fixture
async def library(database):
    async with opened(database) as library:
        yield library


def written_on(day, name, text):
    moment = datetime.fromisoformat(f"{day}T12:00Z").timestamp()
    os.utime(path := write(name, text), (moment, moment))
    return path


async def by_name(library):
    return {one.name: one for one in await library.documents()}


async def dates(library):
    return {name: one.date and one.date.in_words for name, one in (await by_name(library)).items()}


def faq(topic, count, dated=""):
    sections = "".join(f"## Question {n}\n\nThe {topic} allowance for grade {n} is {n}0.\n\n" for n in range(count))
    return f"# FAQ\n\n{dated}\n\n{sections}"


async def test_a_file_is_dated_by_its_last_edit_and_not_by_a_copy_or_a_touch(library):
    for name in "ab":
        written_on("2024-05-01", f"docs/{name}.md", f"Copied {name}.")
    written_on("2022-03-04", "docs/edited.md", "Apples.")
    written_on("2025-01-01", "docs/stated.md", "Last reviewed in June 2019.")
    await sync(library, "docs")
    first = {"a.md": None, "b.md": None, "edited.md": "file last changed 4 March 2022", "stated.md": "dated June 2019"}
    assert await dates(library) == first

    written_on("2026-02-02", "docs/edited.md", "Apples.")
    written_on("2026-03-03", "docs/a.md", "Now edited.")
    await sync(library, "docs")
    assert await dates(library) == first | {"a.md": "file last changed 3 March 2026"}

    written_on("2026-04-04", "docs/a.md", "")  # It cannot be read, so the old text is searched, with the old date.
    await sync(library, "docs")
    assert (await dates(library))["a.md"] == "file last changed 3 March 2026"


async def test_a_document_from_before_dates_were_kept_gets_its_source_s_without_being_read(library, database):
    written_on("2022-03-04", "docs/a.md", "Apples.")
    await sync(library, "docs")
    [stored] = await library.documents()
    await documents.change(database, lambda c: documents.save(c, stored.with_(changed_on=None)))
    assert await sync(library, "docs") == set()
    assert await dates(library) == {"a.md": "file last changed 4 March 2022"}


@given(st.lists(st.integers(1_700_000_000, 1_700_000_000 + 10 * TOGETHER), max_size=8))
def test_a_time_counts_only_if_no_other_file_was_written_near_it(times):
    alone = {at for at, time in enumerate(times) if sum(abs(time - other) <= TOGETHER for other in times) == 1}
    assert set(days_of_edits(dict(enumerate(times)))) == alone


def test_times_are_read_as_services_give_them():
    given = {"s3": datetime(2021, 1, 2, tzinfo=UTC), "gcs": "2022-03-04T05:06:07.890Z", "zip": 315532800, "none": None}
    assert days_of_edits(given) == {"s3": date(2021, 1, 2), "gcs": date(2022, 3, 4)}


async def test_one_document_does_not_fill_the_results_however_many_of_its_passages_match(library):
    await add(library, "faq.md", faq("meal", 60))
    await add(library, "copy.md", "The meal allowance for grade 1 is 10.")
    await add(library, "memo.md", "# Travel\n\nFood on the road is now repaid in full, with no allowance.")
    await add(library, "other.md", "Parking is free.")
    shown = [
        item.location for item in (await call(library, "search_vectordb", query="meal allowance grade 1")).evidence
    ]
    assert len(shown) == 5 and len(set(shown)) == 2

    await library.delete((await by_name(library))["copy.md"].id, {})
    shown = [item.location for item in (await call(library, "search_vectordb", query="meal allowance grade")).evidence]
    assert shown == ["faq.md"] * 5 + ["memo.md"]
    within = await call(library, "search_vectordb", query="meal allowance grade", document="faq.md")
    assert {item.location for item in within.evidence} == {"faq.md"}


@pytest.mark.parametrize(("dated", "is_added"), [("Effective 1 May 2026.", True), ("Effective 1 May 2020.", False)])
async def test_a_newer_document_is_added_to_results_from_several_older_ones(library, dated, is_added):
    await add(library, "faq.md", faq("meal", 3, "Last reviewed in March 2022."))
    await add(library, "guide.md", faq("meal", 3).replace(" is ", " comes to 1"))
    await add(library, "memo.md", f"{dated} From now on, whatever the grade, the meal allowance is repaid in full.")
    result = await call(library, "search_vectordb", query="meal allowance for grade question")
    assert [item.caption for item in result.evidence[5:]] == ["memo.md | in effect from 1 May 2026"] * is_added


async def test_a_superseded_document_is_found_only_by_name_and_names_its_successor_to_those_who_may_read_it(library):
    old = await add(library, "old.md", "The per diem is 50.")
    new = await add(library, "new.md", "The per diem is 75.", groups=["staff"])
    await library.mark(old.id, superseded_by=new.id)
    staff = User(groups=("staff",))
    assert await found(library, "per diem") == ["new.md"]
    assert await found(library, "per diem", User()) == []
    listed = await call(library, "list_documents", staff, containing="per diem")
    assert "- old.md (superseded)" in text_of(listed) and "- new.md |" in text_of(listed)

    for tool, arguments in ("read_document", {}), ("search_vectordb", {"query": "per diem"}):
        told, untold = [await call(library, tool, user, document="old", **arguments) for user in (staff, User())]
        assert told.evidence[0].caption == untold.evidence[0].caption == "old.md | superseded"
        assert "superseded by new.md" in told.note and new.id in told.evidence[0].label.documents
        assert "new.md" not in untold.note and new.id not in untold.evidence[0].label.documents

    await library.delete(new.id, {})
    assert await found(library, "per diem") == []
    await library.mark(old.id, superseded_by=None)
    assert await found(library, "per diem") == ["old.md"]


async def test_marks_that_would_hide_every_version_or_name_no_document_are_refused(library):
    a, b, c = [await add(library, f"{name}.md", "Words.") for name in "abc"]
    await library.mark(a.id, superseded_by=b.id)
    await library.mark(b.id, superseded_by=c.id)
    for successor in a, b, c:
        with pytest.raises(Conflict, match="neither would be searched"):
            await library.mark(c.id, superseded_by=successor.id)
    with pytest.raises(NotFound, match="another document"):
        await library.mark(c.id, superseded_by="nothing")
    assert await found(library, "words") == ["c.md"]


async def test_an_excluded_document_is_as_if_deleted_until_it_is_included_again(library):
    wrong = await add(library, "wrong.md", "The per diem is 500.")
    await add(library, "right.md", "Parking is free.")
    assert await found(library, "per diem") == ["wrong.md"]
    await library.mark(wrong.id, excluded=True)
    assert await found(library, "per diem") == []
    assert "wrong" not in text_of(await call(library, "list_documents", OPERATOR))
    assert "0 of the 1" in text_of(await call(library, "list_documents", OPERATOR, containing="per diem"))
    with pytest.raises(ToolError, match="no document of that name"):
        await call(library, "read_document", OPERATOR, document="wrong.md")
    with pytest.raises(NotFound):
        await library.original(wrong.id, user=User(), collections=["main"])
    assert (await library.original(wrong.id, user=OPERATOR, collections=["main"]))[0] == "wrong.md"

    assert (await add(library, "wrong.md", "The per diem is 5000.")).excluded
    await library.mark(wrong.id, excluded=False)
    assert await found(library, "5000") == ["wrong.md"]


async def test_an_excluded_document_s_new_text_goes_to_no_embedding_model(database):
    async with opened(database, embedder := Concepts()) as library:
        await library.mark((await add(library, "a.md", "A dog.")).id, excluded=True)
        document = await add(library, "a.md", "A secret cat.")
        assert not any("secret" in text for text in embedder.seen)
        await library.mark(document.id, excluded=False)
        await library.embed()
        assert await found(library, "mèo") == ["a.md"]


async def test_marks_on_a_synced_file_last_through_an_edit_a_move_and_an_absence(library):
    for name in "abcd":
        write(f"docs/{name}.md", f"Other {name}.")
    path = write("docs/wrong.md", "The per diem is 500.")
    await sync(library, "docs")
    await library.mark((await by_name(library))["wrong.md"].id, excluded=True)

    path.write_text("The per diem is 5000.")
    assert await sync(library, "docs") == {("wrong.md", "indexed")}
    path = path.rename("docs/moved.md")
    await sync(library, "docs")
    path.unlink()
    assert await sync(library, "docs") == {("moved.md", "deleted")}
    path.write_text("The per diem is 50000.")
    assert await sync(library, "docs") == {("moved.md", "indexed")}
    assert (await by_name(library))["moved.md"].excluded and await found(library, "per diem") == []


async def test_a_mark_that_is_set_while_a_sync_holds_the_document_is_not_undone(library, database):
    held = await add(library, "a.md", "Words.")
    await library.mark(held.id, excluded=True)
    assert (await documents.change(database, lambda c: documents.save(c, held))).excluded
    assert await found(library, "words") == []


async def test_a_specialist_is_told_of_just_the_documents_that_the_asker_may_read(library):
    english = "The allowance is paid with the salary for that month."
    await add(library, "a.md", english)
    await add(library, "b.html", "<p>Phụ cấp được trả cùng với lương của tháng đó.")
    await add(library, "c.md", "津贴随当月工资一起发放。", groups=["hr"])
    await add(library, "d.md", english, collection="other")
    new, old, wrong = [await add(library, f"{name}.md", english) for name in ("new", "old", "wrong")]
    await library.mark(old.id, superseded_by=new.id)
    await library.mark(wrong.id, excluded=True)

    async def told(user, **limits):
        return await Documents(library, "main").instructions(
            ToolContext(user, task="Pay?", limits=ToolLimits(**limits))
        )

    assert (await told(User())).partition("). ")[2] == (
        "Documents: 3, in 3 passages. Kinds: text 2, web page 1. Languages: English 2, Vietnamese 1. "
        "Superseded, and searched only by name: 1 more."
    )
    assert "Documents: 4" in (to_hr := await told(User(groups=("hr",)))) and "Chinese 1" in to_hr
    assert await told(User(), simple_tools=True) == ""
