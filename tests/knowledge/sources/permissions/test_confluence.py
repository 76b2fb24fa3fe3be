import random

import pytest

from tests.knowledge.sources.permissions.services import SharedWiki

pytestmark = [pytest.mark.anyio, pytest.mark.slow]
PEOPLE = ["an", "binh", "chi", "dung", "em"]


@pytest.fixture(params=[True, False], ids=["cloud", "data center"])
def wiki(request, host):
    return SharedWiki(host, request.param)


async def test_a_reader_must_pass_the_space_every_ancestor_and_the_page(wiki, sync, finders):
    """The pages form a random tree, with folders that no search lists. Each round draws all permissions anew."""
    dice = random.Random(25)

    def some(among):
        return dice.sample(among, dice.randint(1, len(among)))

    above = {}
    for id in map(str, range(1, 16)):
        parent = dice.choice([None, *above])
        above[id] = [*above[parent], parent] if parent else []
    wiki.attach("a1", "14", "attached.txt", b"Bonus.")
    for _ in range(4):
        wiki.groups = {group: some(PEOPLE) for group in ("staff", "hr", "board")}
        wiki.viewers = [("group", "staff"), ("user", person := dice.choice(PEOPLE))]
        space, admitted, expected = {*wiki.groups["staff"], person}, {}, {}
        for id in above:
            users, groups = some(PEOPLE) * (dice.random() < 0.3), some(list(wiki.groups)) * (dice.random() < 0.3)
            admitted[id] = set(users).union(*(wiki.groups[group] for group in groups)) or set(PEOPLE)
            if int(id) % 5 == 1:
                wiki.others[id] = wiki.restriction(users, groups)
            else:
                wiki.add(id, f"p{id}", "Bonus.", above[id], users, groups)
                expected[f"p{id}"] = " ".join(sorted(space.intersection(*(admitted[one] for one in (id, *above[id])))))
        report, _ = await sync(wiki.entry)
        assert await finders() == expected | {"attached": expected["p14"]} and not report.remarks
    assert len(wiki.downloads) == 13


async def test_what_cannot_be_resolved_opens_nothing(wiki, sync, finders):
    wiki.hidden, wiki.inactive = {"binh"}, {"chi"}
    wiki.add("1", "open", "Bonus.")
    wiki.add("2", "hidden", "Bonus.", users=["binh"])
    wiki.add("3", "under", "Bonus.", above=["90"])
    wiki.add("4", "adrift", "Bonus.")
    del wiki.pages["4"]["ancestors"]
    report, _ = await sync(wiki.entry)
    assert await finders() == {"open": "an dung", "hidden": "", "under": "", "adrift": ""}
    assert [remark.partition(".")[0] for remark in report.remarks] == [
        "1 grant opens nothing (binh)",
        "2 grants open nothing (4, …)",
    ]
    assert not wiki.asked(r"/content/\d/restriction")


async def test_cloud_s_roles_and_classes_of_people(host, sync, finders):
    wiki = SharedWiki(host)
    wiki.add("1", "home", "Bonus.")
    wiki.viewers = []
    wiki.roles = [("USER", "an", "viewer"), ("USER", "binh", "none"), ("ACCESS_CLASS", "jsm-project-admins", "viewer")]
    report, _ = await sync(wiki.entry)
    assert await finders() == {"home": "an"} and "jsm-project-admins" in report.remarks[0]
    wiki.roles = [("ACCESS_CLASS", "all-licensed-users", "viewer")]
    await sync(wiki.entry)
    assert await finders() == {"home": "an binh chi dung"}


async def test_data_center_needs_an_admin_and_opens_nothing_to_the_anonymous(host, sync, finders):
    wiki = SharedWiki(host, cloud=False)
    wiki.add("1", "home", "Bonus.")
    wiki.viewers, wiki.failing = [("anonymous", "")], {"/permissions": 500}
    assert "token of an admin" in (await sync(wiki.entry))[0].problems[0].detail and not wiki.downloads
    wiki.failing = {}
    report, _ = await sync(wiki.entry)
    assert await finders() == {"home": ""} and "through a group" in report.remarks[0]
