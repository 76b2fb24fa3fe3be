"""A restricted file stays so, whichever source, link or upload leads to it."""

import shutil
import unicodedata
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import ValidationError

from deskhand import Document, Specialist
from deskhand.access import reading
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.file_names import are_namesakes
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.ingest.progress import unreported
from deskhand.knowledge.library import Library
from deskhand.knowledge.restrictions import Restrictions, SpecialistGroups, narrowed
from deskhand.knowledge.sources.folder import Folder, list_folder
from deskhand.store.migrate import open_database
from tests.conftest import write
from tests.knowledge.helpers import add, found

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

ANYBODY, HR, BOARD = User(), User(groups=("hr",)), User(groups=("board",))
PAY = {"path": "book/pay", "groups": "hr"}


def team_of(**specialists):
    keys = {name: one if isinstance(one, dict) else {"documents": one} for name, one in specialists.items()}
    return TeamConfig(specialists={name: Specialist(description="A.", **one) for name, one in keys.items()})


@asynccontextmanager
async def synced(team):
    library = Library.of(team, database := open_database(Settings.load()), None, Path(".deskhand"))
    try:
        await library.sync(team.sources)
        yield library
    finally:
        await library.close()
        database.close()


async def readable(library, team, user):
    return {Path(one.name).name for one in await library.visible_to(user, reading.collections_for(team, user)).all()}


@pytest.fixture
def book():
    write("book/leave.md", "Leave is twenty days.")
    return write("book/pay/pay.md", "The director earns QUINCE.").resolve().parents[1]


@pytest.mark.parametrize(
    ("other", "open_to_all"),
    [
        ([PAY], {"leave.md"}),
        ([PAY | {"path": "book/pay/pay.md"}], {"leave.md"}),
        ([PAY | {"path": "book"}], set()),
        ([PAY | {"path": "book", "include": "pay/**"}], {"leave.md"}),
        ({"documents": "book/pay", "groups": "hr"}, {"leave.md"}),
        ({"documents": "book", "groups": "hr"}, {"leave.md", "pay.md"}),
    ],
)
async def test_a_restricted_folder_stays_so_in_another_specialist_s(book, other, open_to_all):
    async with synced(team := team_of(a="book", b=other)) as library:
        assert await readable(library, team, ANYBODY) == open_to_all
        assert await readable(library, team, HR) == {"leave.md", "pay.md"}


@pytest.mark.parametrize(("sql", "is_open"), [("book/pay", False), ("book/pay/pay.csv", False), ("book", True)])
async def test_a_restricted_specialist_s_tables_stay_so_in_a_folder_of_documents(book, sql, is_open):
    write("book/pay/pay.csv", "name,pay\nAn,5\n")
    async with synced(team := team_of(a="book", b={"sql": sql, "groups": "hr"})) as library:
        names = await readable(library, team, ANYBODY)
        assert ("leave.md" in names, "pay.csv" in names) == (True, is_open)


async def test_a_new_restriction_holds_while_the_outer_source_is_down(book):
    async with synced(team := team_of(a=book.as_uri())) as library:
        assert len(await readable(library, team, ANYBODY)) == 2
    shutil.rmtree(book)
    async with synced(team := team_of(a=book.as_uri(), b=[PAY])) as library:
        assert await readable(library, team, ANYBODY) == {"leave.md"}


@pytest.mark.parametrize("order", [1, -1])
def test_a_folder_that_one_specialist_names_twice_is_restricted(order):
    assert [one.groups for one in team_of(a=["book/pay", PAY][::order]).sources["a"]] == [["hr"]]
    with pytest.raises(ValidationError, match="named twice"):
        team_of(a=["book/pay", PAY | {"include": "*.md"}])


WIKI = {"confluence": "https://a.test", "groups": "everyone"}


@pytest.mark.parametrize(
    ("outer", "inner", "closed", "left_open"),
    [
        ("https://a.test/docs", {"url": "https://a.test/docs/lương/"}, "lương/a.html", "lương-2/a.html"),
        ("s3://bank", {"url": "s3://bank/pay/"}, "pay/a.md", "a.md"),
        (
            {"git": "https://a.test/o/r"},
            {"git": "git@a.test:o/r.git", "ref": "main", "path": "pay"},
            "pay/a.md",
            "a.md",
        ),
        (WIKI | {"spaces": ["HR", "IT"]}, WIKI | {"spaces": "HR"}, "HR/a.html", "IT/a.html"),
    ],
)
def test_every_kind_of_source_leaves_out_what_another_restricts(outer, inner, closed, left_open):
    sources = team_of(a=[outer], b=[inner | {"groups": "hr"}]).sources
    restrictions, [ours], [theirs] = Restrictions(sources, SpecialistGroups()), *sources.values()
    assert [restrictions.closes("a", ours.id, ours.place_of(name)) for name in (closed, left_open)] == [True, False]
    assert not restrictions.closes("b", theirs.id, ours.place_of(closed))


def test_a_restricted_branch_closes_no_other():
    sources = team_of(a=[{"git": "r", "ref": "main"}, {"git": "r", "ref": "next", "groups": "hr"}]).sources
    main = sources["a"][0]
    assert not Restrictions(sources, SpecialistGroups()).closes("a", main.id, main.place_of("a.md"))


async def test_a_link_is_followed_only_to_a_file_that_the_folder_has_anyway(book):
    targets = {"outside": "private/board.md", "hidden": "book/.env", "excluded": "book/draft.md"}
    for name, target in (targets | {"mounted": "book/..data/mounted.md"}).items():
        (book / f"{name}.md").symlink_to(write(target, "Words.").resolve())
    for name, target in {"inner": "pay/pay.md", "own": "leave.md", "broken": "nothing.md"}.items():
        (book / f"{name}.md").symlink_to(target)
    for team in team_of(a=[outer := {"path": "book", "exclude": "draft.md"}, PAY]), team_of(a=[outer], b=[PAY]):
        async with synced(team) as library:
            assert await readable(library, team, ANYBODY) == {"leave.md", "own.md", "mounted.md"}
            report = (await library.sources.statuses(team.sources))[0].report
            assert (report.skipped["link"], report.problems) == (5, [])


def test_a_file_that_became_a_link_after_the_listing_is_not_read(book):
    file = list_folder(book).files["leave.md"]
    file.path.unlink()
    file.path.symlink_to(write("board.md", "Secret.").resolve())
    with pytest.raises(OSError, match="replaced by a link"):
        file.read()


@pytest.mark.parametrize(
    ("path", "groups", "expected"),
    [
        ("book", None, {"leave.md": (), "pay/pay.md": ("hr",), "own.md": ("hr",)}),
        ("book", ["hr", "staff"], {"leave.md": ("hr", "staff"), "pay/pay.md": ("hr",), "own.md": ("hr",)}),
        ("book/pay/pay.md", None, {"pay.md": ("hr",)}),
        ("book/pay", ["board"], {"pay.md": ("board",)}),
    ],
)
async def test_files_that_are_ingested_keep_their_folder_s_restriction(book, path, groups, expected):
    (book / "own.md").symlink_to("pay/pay.md")
    (book / "link.md").symlink_to(write("board.md", "Secret.").resolve())
    async with synced(team := team_of(a=True, b=[PAY])) as library:
        await library.add([Path(path)], unreported, collection="a", groups=groups, sources=team.sources)
        assert {one.name: one.groups for one in await library.documents("a")} == expected


@pytest.mark.parametrize(
    ("before", "sent", "readers"),
    [
        (None, ["board"], [BOARD]),
        (["hr", "board"], ["hr"], [HR]),
        (["hr"], ["hr", "board"], [HR]),
        (["hr"], ["board"], []),
    ],
)
async def test_a_version_that_cannot_be_read_narrows_the_old_one_and_never_widens_it(before, sent, readers):
    async with synced(team_of(main=True)) as library:
        await add(library, "plan.md", "QUINCE.", groups=before)
        failed = await add(library, "plan.md", "", groups=sent)
        assert [user for user in (ANYBODY, HR, BOARD) if await found(library, "quince", user)] == readers
        assert await found(library, "quince") and ("Only admins" in failed.detail) == (not readers)


async def test_a_file_that_cannot_be_opened_is_restricted_all_the_same(book, monkeypatch):
    def refuse(_):
        raise OSError(5, "Input/output error")

    async with synced(team_of(main=True)) as library:
        await library.add([book / "leave.md"], unreported, collection="main")
        monkeypatch.setattr("deskhand.knowledge.sources.folder.File.read", refuse)
        [failed] = await library.add([book / "leave.md"], unreported, collection="main", groups=["hr"])
        assert (failed.status, await found(library, "leave", ANYBODY)) == ("failed", [])


async def test_a_function_that_fails_is_narrowed_to_its_entry_s_new_groups():
    def pages():
        yield from [Document("a.md", "A."), Document("own.md", "B.", groups=["legal"])] if working else 1 / 0

    for working, groups in (True, ["hr", "board"]), (False, ["board"]):  # noqa: B007 (`pages` reads it)
        async with synced(team_of(main=[{"source": pages, "groups": groups}])) as library:
            assert [one.groups for one in await library.documents()] == [tuple(sorted(groups)), ("legal",)]


async def test_a_replica_with_an_older_team_file_does_not_reopen_a_source(book):
    async with synced(older := team_of(main="book")) as library, synced(team_of(main=[PAY | {"path": "book"}])):
        [entry] = library.sources.entries(older.sources)
        await library.sources.request([entry.key])
        assert await library.sync_one(entry) and await found(library, "leave", ANYBODY) == []


@pytest.mark.parametrize(
    "name", ["LƯƠNG.MD", unicodedata.normalize("NFD", "Lương.md"), "lương\u200b.md", "\uff4cương.md", "2026/lương.md"]
)
async def test_an_upload_is_restricted_as_its_namesake_is(database, name):
    library = Library(database, None)
    await add(library, "lương.md", "Old.", groups=["hr"])
    assert (await add(library, name, "New.")).groups == ("hr",)
    assert await found(library, "old", OPERATOR) and (await add(library, "luong 2.md", "Other.")).groups == ()
    await library.close()


async def test_an_upload_is_restricted_as_a_synced_file_or_another_specialist_s_upload_is(book):
    team = team_of(a=True, b=[PAY], c={"documents": True, "groups": "board"})
    async with synced(team) as library:
        await add(library, "merger.md", "Secret.", collection="c")
        for name in "Pay.md", "Merger.md":
            await library.uploads.read_now(await library.uploads.accept(name, b"Secret.", "a", None, team.sources))
        assert await readable(library, team, ANYBODY) == set()
        assert "Pay.md" in await readable(library, team, HR) and "Merger.md" in await readable(library, team, BOARD)


def test_files_of_one_name_in_two_folders_are_not_namesakes():
    assert not are_namesakes("2025/report.md", "2026/report.md") and not are_namesakes("report.md", "my-report.md")


GROUPS = st.lists(st.sampled_from("abc"), unique=True)


@settings(derandomize=True, deadline=None)
@given(GROUPS, GROUPS, GROUPS)
def test_narrowed_groups_admit_nobody_whom_either_keeps_out(one, other, own):
    user = User(groups=tuple(own))
    assert not reading.in_groups(user, narrowed(one, other)) or (
        reading.in_groups(user, one) and reading.in_groups(user, other)
    )


@settings(derandomize=True, deadline=None)
@given(st.dictionaries(st.sampled_from(["/r", "/r/a", "/r/a/b", "/r/c"]), GROUPS, min_size=1), GROUPS)
def test_a_file_reaches_nobody_whom_its_innermost_folder_keeps_out(folders, own):
    sources = {path: [Folder(path=path, groups=groups)] for path, groups in folders.items()}
    restrictions, user = Restrictions(sources, SpecialistGroups()), User(groups=tuple(own))
    for innermost, groups in folders.items():
        around = [path for path in folders if Path(innermost).is_relative_to(path)]
        holders = [path for path in around if not restrictions.closes(path, path, f"{innermost}/file.md")]
        assert any(reading.in_groups(user, folders[path]) for path in holders) == reading.in_groups(user, groups)
