import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.pdfgen.canvas import Canvas

from deskhand.core.errors import DeskhandError, NotFound
from deskhand.core.user import User
from deskhand.knowledge.phrase import Phrase
from deskhand.store.documents import ListedDocument
from deskhand.store.passages import PassageHead
from deskhand.tools.base import ToolContext, ToolError
from deskhand.tools.documents import Documents, listing
from deskhand.tools.documents.names import named_in, resolve
from deskhand.tools.documents.outline import outline
from deskhand.tools.limits import ToolLimits
from tests.knowledge.helpers import add, opened

pytestmark = pytest.mark.anyio


@pytest.fixture
async def library(database):
    async with opened(database) as library:
        yield library


async def call(library, tool, user=None, limits=None, **arguments):
    context = ToolContext(user or User(), limits=limits or ToolLimits())
    tools = {tool.name: tool for tool in await Documents(library, "main").tools(context)}
    return await tools[tool].run(arguments, context)


def text_of(result):
    return "\n".join(item.text for item in result.evidence if item.title != "Outline")


def clauses(numbers):
    return "".join(f"# Article {number}\n\nClause c{number}x. {'So it goes. ' * 20}\n\n" for number in numbers)


def numbers_in(text):
    return [int(number) for number in re.findall(r"c(\d+)x", text)]


async def test_following_the_instructions_reads_a_long_document_once_and_in_order(library):
    limits = ToolLimits(document_characters=2000)
    await add(library, "law.md", clauses(range(1, 30, 2)))
    await add(library, "law.md", clauses(range(30)))  # Kept passages now have lower ids than their new neighbours.
    first = result = await call(library, "read_document", limits=limits, document="law.md")
    read = numbers_in(text_of(result))
    while start := re.search(r"start=(\d+)", result.extents[0].text):
        result = await call(library, "read_document", limits=limits, document="law.md", start=start[1])
        read += numbers_in(text_of(result))
    assert read == list(range(30))
    assert "of 30" in first.extents[0].text and result.extents[0].text.endswith("That is its end.")
    assert first.evidence[-1].title == "Outline" and "- Article 29" in first.evidence[-1].text


async def test_a_short_document_is_said_to_be_whole(library):
    await add(library, "law.md", clauses(range(3)))
    result = await call(library, "read_document", document="law", page=1)
    assert (numbers_in(text_of(result)), result.note) == ([0, 1, 2], "That is the whole of law.md.")
    assert not result.extents


async def test_a_section_is_read_with_those_inside_it(library):
    await add(library, "law.md", "# Điều 1. Phạm vi\n\nc1x\n\n## Ngoại lệ\n\nc2x\n\n# Điều 10. Phí\n\nc3x")
    for section, wanted in {"dieu 1": [1, 2], "Điều 10": [3], "Điều 1. Phạm vi > Ngoại lệ": [2], "phí": [3]}.items():
        assert numbers_in(text_of(await call(library, "read_document", document="law.md", section=section))) == wanted
    with pytest.raises(ToolError, match="nearest: Ngoại lệ"):
        await call(library, "read_document", document="law.md", section="Ngoại lề đường")
    with pytest.raises(ToolError, match="has no pages"):
        await call(library, "read_document", document="law.md", page=2)
    with pytest.raises(ToolError, match="has 3 passages"):
        await call(library, "read_document", document="law.md", start=4)


@pytest.mark.slow
async def test_a_page_is_read_and_cited(library):
    canvas = Canvas(file := io.BytesIO())
    for number, word in enumerate(("apples", "pears", "plums"), 1):
        canvas.drawString(72, 400, f"This is clause c{number}x, on {word}.")
        canvas.showPage()
    canvas.save()
    await library.uploads.read_now(await library.uploads.accept("law.pdf", file.getvalue(), "main", None))
    result = await call(library, "read_document", document="law.pdf", page=2)
    assert [(numbers_in(item.text), item.location) for item in result.evidence] == [([2], "law.pdf, page 2")]
    assert "pages 2 to 2 of 3" in result.extents[0].text
    with pytest.raises(ToolError, match="last page is 3"):
        await call(library, "read_document", document="law.pdf", page=9)


async def test_every_row_of_a_table_is_read(library):
    rows = "".join(f"| c{number}x | {number % 3} |\n" for number in range(150))
    await add(library, "fees.md", f"Table 1: Fees (in euros)\n\n| Item | Fee |\n|---|---|\n{rows}")
    result = await call(library, "read_document", document="fees.md")
    assert numbers_in(text_of(result)) == list(range(150))
    assert [item.text.count("in euros") for item in result.evidence] == [1] * len(result.evidence)


async def test_a_long_list_says_how_many_there_are_and_goes_on(library, monkeypatch):
    monkeypatch.setattr(listing, "MOST", 4)
    for number in range(7):
        await add(
            library, f"c{number}x.md", "# Hours\n\n" + ("Use Tallybook." if number else "Use a tally, or a book.")
        )
    first = await call(library, "list_documents", containing="tallybook")
    assert text_of(first).startswith("6 of the 7 documents hold “tallybook”.\n- c1x.md | Hours | Use Tallybook.")
    assert first.extents[0].text == "Shown: documents 1 to 4 of 6. For the rest, call again with start=5."
    assert numbers_in(text_of(await call(library, "list_documents", containing="tallybook", start=5))) == [5, 6]
    assert numbers_in(text_of(await call(library, "list_documents", name="C3X"))) == [3]
    assert (
        text_of(await call(library, "list_documents", name="*.pdf")) == "0 of the 7 documents are named like “*.pdf”."
    )


async def test_a_search_says_how_much_it_left_out(library):
    await add(library, "law.md", clauses(range(8)))
    await add(library, "other.md", "Clause.")
    [everywhere] = (await call(library, "search_vectordb", query="clause")).extents
    assert "best 5 of the 9 passages in 2 documents" in everywhere.text
    within = await call(library, "search_vectordb", query="clause", document="other.md")
    assert (text_of(within), within.extents) == ("Clause.", [])


async def test_what_the_asker_may_not_read_is_neither_counted_named_nor_read(library):
    secret = await add(library, "layoffs.md", "The plan is TAMARIND.", groups=["hr"])
    elsewhere = await add(library, "layoff.md", "The plan is TAMARIND.", collection="other")
    await add(library, "lunch.md", "The plan is soup.")
    assert text_of(await call(library, "list_documents")) == "Documents in all: 1.\n- lunch.md"
    assert text_of(await call(library, "list_documents", containing="tamarind")).startswith("0 of the 1 ")
    for name in ("layoffs.md", "layoff", secret.id, elsewhere.id):
        for tool, more in (("read_document", {}), ("search_vectordb", {"query": "plan"})):
            with pytest.raises(ToolError) as raised:
                await call(library, tool, document=name, **more)
            assert "layoff" not in str(raised.value)
    assert "TAMARIND" in text_of(await call(library, "read_document", User(groups=("hr",)), document="layoffs.md"))


async def test_a_document_that_is_restricted_while_it_is_opened_is_not_read(library):
    await add(library, "plan.md", "TAMARIND")
    visible = library.visible_to(User(), ["main"])
    [document] = await visible.all()
    entries = await visible.contents(document)
    await add(library, "plan.md", "TAMARIND", groups=["hr"])
    with pytest.raises(NotFound):
        await visible.text_of(document, entries)


@pytest.mark.parametrize(
    ("phrase", "holding", "lacking"),
    [
        ("art", "Modern ART.", "A part."),
        ("time sheet", "The time-sheets are due.", "The sheet has a time."),
        ("XR2000", "An XR-2000 pump.", "An XR-20001 pump."),
        ("2.1", "Version 2.1.", "Versions 2.10, 12.1 and 21."),
        ("报销", "報銷須經簽核。", "销售报告"),
        ("bán hàng", "Ban hang online", "Bàn hàng"),
        ("hoà giải", "Hòa giải viên", "Hóa giải"),
        ("a+b (c", "So a + b (c) holds.", "abd"),
    ],
)
def test_a_phrase_is_found_as_people_type_it(phrase, holding, lacking):
    assert (Phrase(phrase).excerpt(holding), Phrase(phrase).excerpt(lacking)) == (holding, "")


@given(st.lists(st.text("abcđếñ12报銷", min_size=1, max_size=8), min_size=1, max_size=80), st.data())
def test_any_run_of_a_text_s_words_is_found_in_it(words, data):
    start = data.draw(st.integers(0, len(words) - 1))
    assert 0 < len(Phrase(" ".join(words[start : start + 3])).excerpt(" ".join(words))) < 200


def test_a_phrase_needs_a_letter():
    with pytest.raises(DeskhandError, match="no letter"):
        Phrase("%")


def listed(*names):
    return [ListedDocument(f"id{at}", name, "main", 1) for at, name in enumerate(names)]


def test_a_name_is_resolved_only_if_it_is_clear():
    files = listed("hr/Nghỉ phép.docx", "2024/plan.md", "2025/plan.md", "ACME_2022_10K.pdf", "a.md", "a.md")
    for name, at in {"nghi phep": 0, "2025/plan": 2, "acme 2022": 3, "ACME_2022_10K.pdf, page 4": 3, "id5": 5}.items():
        assert resolve(name, files) == files[at]
    with pytest.raises(ToolError, match=r"2024/plan\.md; 2025/plan\.md"):
        resolve("plan.md", files)
    with pytest.raises(ToolError, match=r"a\.md \(id id4\); a\.md \(id id5\)"):
        resolve("a.md", files)
    with pytest.raises(ToolError, match="nearest: ACME_2022"):
        resolve("ACME_2023_10K.pdf", files)


def test_a_task_names_its_documents():
    files = listed("travel.md", "travel-2024.md", "travel-2025.md", "差旅制度.docx")
    assert named_in("Compare travel-2024.md with Travel 2025", files) == files[1:3]
    assert named_in("请总结差旅制度的要点", files) == files[3:]


def test_a_long_outline_keeps_the_longest_sections():
    sizes = {"A > Small": 5, "A > Large": 900, "B": 10, "C": 500}
    entries = [PassageHead(at, heading, f"page {at}", at, size) for at, (heading, size) in enumerate(sizes.items(), 1)]
    assert outline(entries, 1000) == "- A (page 1)\n  - Small (page 1)\n  - Large (page 2)\n- B (page 3)\n- C (page 4)"
    assert outline(entries, 50).startswith("- A (page 1)\n  - Large (page 2)\n- C (page 4)\nShorter sections")
