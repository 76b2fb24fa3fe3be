"""A command or program with other sources takes nothing from a server of the same team."""

import asyncio

import pytest
import sqlalchemy as sa
import yaml

from deskhand import Team
from deskhand.config.settings import Settings
from deskhand.knowledge.guest_teams import KEPT_SECONDS, for_asking, forget_idle_guests
from deskhand.knowledge.library import Library
from deskhand.store.tables.documents import documents, sources
from tests.conftest import specialists, write
from tests.loopback import deskhand
from tests.scripted import hand_to

pytestmark = pytest.mark.slow

BOOK = {"path": "book", "groups": "hr"}


@pytest.fixture(autouse=True)
def _folders(_isolated, model):
    write("book/leave.md", "The gate of the book is red.")
    write("other/gate.md", "The gate is green.")
    model.supervisor, model.specialist = hand_to("rag_agent", "gate"), "It is there [1]."


def team_on(documents):
    return Team(specialists=specialists(rag_agent={"documents": documents}))


def listed(http):
    return [(one["id"], one["name"], one["groups"]) for one in http.get("/documents").json()["documents"]]


@pytest.mark.parametrize(("given", "cited"), [("other", "gate.md"), ("book", "leave.md"), (True, None)])
def test_a_program_with_other_sources_leaves_a_server_s_documents_alone(each_database, serve, given, cited, caplog):
    http = serve(specialists=specialists(rag_agent={"documents": BOOK}))
    before = listed(http)
    run = asyncio.run(team_on(given).ask("Which gate?"))
    assert [source.location for source in run.sources] == [cited] * bool(cited)
    assert listed(http) == before != [] and "keeps its documents and threads apart" in caplog.text


def test_a_command_with_the_server_s_own_team_file_shares_its_uploads(serve, model):
    team = specialists(rag_agent={"documents": BOOK})
    write("team.yaml", yaml.safe_dump({"specialists": team}))
    serve(specialists=team).post("/documents", files={"file": ("upload.md", "A gate, a gate.")})
    done = deskhand("ask", "Which gate?", "--json")
    assert "upload.md" in done.stdout and "apart" not in done.stderr


def test_docs_takes_nothing_from_a_team_that_is_not_running_and_its_copies_go_when_unused(database):
    async def stored():
        query = sa.select(documents.c.name).order_by(documents.c.name)
        return await database.read(lambda connection: connection.scalars(query).all())

    async def use(team, **keys):
        team = await for_asking(team, settings := Settings.load(), **keys)
        library = Library.of(team, database, None, settings.deskhand_home)
        await library.sync(team.sources)
        await library.close()
        return team.name

    async def main():
        own = await use(team_on("book"))
        assert await use(team_on("book"), is_passing=True) == own
        guest = await use(team_on("other"), is_passing=True)
        assert own != guest == await use(team_on("other"), is_passing=True)
        await forget_idle_guests(database, own)
        assert await stored() == ["gate.md", "leave.md"]
        earlier = sources.update().values(started_at=sources.c.started_at - KEPT_SECONDS - 1)
        await database.write(lambda connection: connection.execute(earlier))
        await use(team_on("book"))
        assert await stored() == ["leave.md"]

    asyncio.run(main())
