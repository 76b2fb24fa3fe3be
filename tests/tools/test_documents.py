import pytest

from deskhand.agents.profiles import PROFILES
from deskhand.core.errors import ServiceError
from deskhand.core.user import User
from deskhand.knowledge.retriever import Passage
from deskhand.tools.base import ToolError
from deskhand.tools.documents import Documents
from tests.knowledge.helpers import add, opened

pytestmark = pytest.mark.anyio


async def search(retriever, query, profile="standard"):
    context = PROFILES[profile].tool_context(User())
    tool, *_ = await Documents(retriever, "main").tools(context)
    assert tool.name == "search_vectordb"
    return await tool.run({tool.prefetch: query}, context)


async def test_the_tool_searches_its_collection_as_the_asker(database):
    async with opened(database) as library:
        await add(library, "fees.md", "".join(f"# Card {number}\n\nA fee.\n\n" for number in range(8)))
        await add(library, "secret.md", "Bonus.", groups=["staff"])
        await add(library, "elsewhere.md", "Bonus.", collection="other")
        await add(library, "long.md", "".join(f"# Loan {number}\n\n{'Interest. ' * 80}\n\n" for number in range(8)))
        for query, counts in {"fee": [5, 5], "interest": [5, 3]}.items():
            assert [
                len((await search(library, query, profile)).evidence) for profile in ("standard", "small")
            ] == counts
        nothing = await search(library, "bonus")
        assert (nothing.evidence, nothing.note) == ([], "No passage matches.")


async def test_evidence_leads_to_the_place():
    class One:
        async def search(self, query, **_):
            return [Passage(text="20", source="fees.pdf", heading="Cards > Gold", place="page 2", document_id="d")]

    [found] = (await search(One(), "fee")).evidence
    assert (found.title, found.location, found.document_id) == ("Cards > Gold", "fees.pdf, page 2", "d")


async def test_a_service_that_is_down_is_said_to_be():
    class Down:
        async def search(self, query, **_):
            raise ServiceError("http://inside.test is unreachable.")

    with pytest.raises(ToolError, match="is down") as raised:
        await search(Down(), "fee")
    assert "inside.test" not in str(raised.value)
