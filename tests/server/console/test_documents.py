import re
import shutil
from datetime import date

import pytest
from playwright.sync_api import expect

from deskhand import Document
from tests.conftest import specialists, write
from tests.loopback import eventually
from tests.server.console.visit import make_key

pytestmark = pytest.mark.slow


@pytest.fixture
def http(serve):
    write("docs/policies/synced.md", "Branches open at nine.")
    hr = {"documents": True, "approve": {"tool": "read_document", "by": "Managers"}}
    return serve(specialists=specialists(a={"documents": "docs"}, hr=hr))


def choose(admin, *files):
    with admin.page.expect_file_chooser() as chooser:
        admin.button("Choose files").click()
    chooser.value.set_files(files)
    return admin.page.get_by_label("Chosen files").locator("li")


def upload(admin, *statuses):
    admin.button(f"Upload ({len(statuses)})").click()
    expect(admin.page.get_by_label("Uploads").locator(".badge")).to_have_text(list(statuses))


def stored(http):
    found = http.get("/documents").json()["documents"]
    return [(each["name"], each["collection"], each["groups"]) for each in found if not each["folder"]]


def test_nothing_is_sent_until_its_readers_have_been_seen(http, visit, monkeypatch):
    monkeypatch.setattr("deskhand.server.routes.documents.WAIT", 0)  # As for a long file: the reply says `indexing`.
    with (huge := write("huge.txt", "")).open("wb") as file:
        file.truncate(http.get("/team").json()["upload_bytes"] + 1)
    admin = visit(http, "#/documents")
    page, groups = admin.page, admin.page.get_by_label("Only for these groups")
    chosen = choose(admin, write("Điều lệ.md", "Leave is twelve days."), write("empty.txt", ""), huge)
    expect(chosen).to_contain_text(["Open to everyone", "Open to everyone", "The file is over 128"])
    page.locator(".uploader").get_by_label("Collection").select_option("hr")
    for typed in "Manager", "managers，auditors":
        groups.fill(typed)
        expect(page.locator(".advice")).to_contain_text("is not the same group as “Managers”")
    expect(page.locator(".advice")).to_contain_text("Nobody is known to be in “auditors” yet.")
    admin.audit()
    admin.button("Use “Managers”").click()
    expect(chosen.first).to_contain_text("Only for Managers and auditors")
    assert stored(http) == []
    upload(admin, "Indexed", "Failed")
    expect(page.locator(".document")).to_contain_text(["The file is empty.", "Synced", "Only for Managers"])

    admin.button("Leave out huge.txt").click()
    expect(choose(admin, write("menu.md", "Soup."))).to_contain_text("Open to everyone")
    expect(groups).to_have_value("")
    upload(admin, "Indexed")
    restricted = ["Managers", "auditors"]
    assert stored(http) == [("menu.md", "a", []), ("empty.txt", "hr", restricted), ("Điều lệ.md", "hr", restricted)]


def test_a_name_that_exists_is_pointed_out_and_its_new_version_keeps_its_place_and_groups(http, visit):
    http.post("/documents", files={"file": ("pay.md", "Old.")}, data={"collection": "hr", "groups": "Managers"})
    admin = visit(http, "#/documents")
    chosen = choose(admin, write("pay.md", "New."), write("synced.md", "Mine."))
    dated = rf"\(.*{date.today().year}.*\)"
    expect(chosen.first).to_have_text(
        re.compile(f"Only for Managers.*hr.*Changed .*It replaces the file of this name {dated}")
    )
    expect(chosen.last).to_contain_text(re.compile(f"A synced source already has policies/synced.md {dated}"))
    admin.button("Leave out synced.md").click()
    upload(admin, "Indexed")
    assert stored(http) == [("pay.md", "hr", ["Managers"])]
    admin.go("pay.md")
    expect(admin.page.locator(".passage")).to_have_text(["New."])
    admin.audit()


def test_uploads_go_on_while_another_page_is_open_and_closing_the_tab_warns(http, visit):
    admin, held, dialogs = visit(http, "#/documents"), [], []
    admin.page.route(
        "**/documents",
        lambda route: held.append(route) if route.request.method == "POST" and not held else route.fallback(),
    )
    choose(admin, write("a.md", "One."), write("b.md", "Two."), write("empty.md", ""))
    admin.button("Upload (3)").click()
    admin.go("Runs")
    expect(admin.page.get_by_role("heading", name="Runs")).to_be_visible()
    admin.page.on("dialog", lambda dialog: (dialogs.append(dialog.type), dialog.dismiss()))
    with admin.page.expect_event("dialog"):
        admin.page.close(run_before_unload=True)
    held[0].continue_()
    expect(admin.page.locator(".toast")).to_have_text("empty.md: The file is empty.")
    admin.go("Documents")
    expect(admin.page.get_by_label("Uploads").locator(".badge")).to_have_text(["Indexed", "Indexed", "Failed"])
    assert dialogs == ["beforeunload"]


def test_one_document_among_300_is_found_and_many_are_changed_at_once(http, visit):
    files = [("file", (f"{'Lương' if n % 100 == 0 else 'note'} {n:03}.md", f"Text {n}.")) for n in range(300)]
    http.post("/documents", files=files, data={"collection": "hr"}).raise_for_status()
    admin = visit(http, "#/documents?status=indexed&origin=upload")
    page, names = admin.page, admin.page.locator(".document .row-title")
    expect(page.locator(".bulk")).to_contain_text("Files: 300")
    admin.button("Show more").click()
    (link := page.get_by_role("link", name="note 080.md")).click()
    expect(page.get_by_role("heading", name="note 080.md")).to_be_visible()
    page.go_back()
    expect(link).to_be_in_viewport()

    page.get_by_role("searchbox").fill("luong")
    expect(names).to_have_text(["Lương 000.md", "Lương 100.md", "Lương 200.md"])
    page.reload()
    page.get_by_label("Select all that match").check()
    page.get_by_label("Select Lương 200.md").uncheck()
    admin.button("Change groups").click()
    page.get_by_role("dialog").get_by_label("Only for these groups").fill("Managers")
    admin.audit()
    admin.button("Save").click()
    expect(page.locator(".document", has_text="Only for Managers")).to_have_count(2)
    page.get_by_label("Select Lương 200.md").check()
    admin.button("Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(names).to_have_count(2)
    left = stored(http)
    assert (len(left), [name for name, _, groups in left if groups]) == (299, ["Lương 000.md", "Lương 100.md"])


def test_a_search_is_tried_as_a_member_of_some_groups(http, visit):
    http.post("/documents", files={"file": ("pay.txt", "The *bonus* is large.")}, data={"groups": "Managers"})
    admin = visit(http, "#/documents/search", key=make_key("lan", "admin"))
    page = admin.page
    page.get_by_role("searchbox").fill("bonus")
    page.get_by_label("Search as").select_option("member")
    admin.button("Search").click()
    expect(page.get_by_text("No passage matches.")).to_be_visible()
    page.get_by_label("Groups, separated by commas").fill("Managers")
    page.keyboard.press("Enter")
    expect(page.locator(".passage")).to_have_text(["The *bonus* is large."])
    page.reload()
    expect(page.locator(".record").get_by_role("link")).to_have_text(["pay.txt"])
    admin.audit()


def test_a_folder_that_is_lost_is_named_with_the_cause_and_can_be_synced_again(http, visit):
    shutil.rmtree("docs")
    eventually(lambda: http.get("/team/sources").json()["sources"][0]["report"]["problems"])
    admin = visit(http, "#/documents")
    expect(admin.page.locator(".problems")).to_contain_text("docs is not up to date.No such file or directory.")
    admin.go("Sources")
    source = admin.page.locator(".synced")
    expect(source.locator(".badge")).to_have_text("Failed")
    admin.audit()
    write("docs/new.md", "New.")
    write("docs/song.mp3", "?")
    admin.page.get_by_role("button", name="Sync now").click()
    expect(source).to_contain_text("Skipped, of no readable type: 1")
    expect(source.locator(".badge")).to_have_text("Up to date")
    admin.go("Files: 1")
    expect(admin.page.locator(".document .row-title")).to_have_text(["new.md"])


def test_files_that_a_folder_suddenly_lacks_are_kept_until_an_admin_confirms_it(http, visit):
    def status():
        return http.get("/team/sources").json()["sources"][0]

    before = status()["documents"]
    for number in range(5):
        write(f"docs/share/{number}.md", f"Note {number}.")
    eventually(lambda: status()["documents"] == before + 5)
    assert http.post(f"/team/sources/{status()['key']}/confirm").status_code == 409
    shutil.move("docs/share", "unmounted")
    admin = visit(http, "#/documents")
    admin.go("Sources")
    source = admin.page.locator(".synced")
    expect(source).to_contain_text("It suddenly lacks 5 of its documents")
    expect(source.locator(".badge")).to_have_text("Failed")
    admin.audit()
    admin.button("Delete the missing files (5)").click()
    admin.page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(source.locator(".badge")).to_have_text("Up to date")
    assert status()["documents"] == before


def test_readers_from_a_source_are_shown_tried_and_not_undone_by_an_upload(serve, visit):
    def pages():
        yield Document("pay.md", "Pay day is near.", groups="hr", readers=[[f"p{n}@corp.example" for n in range(9)]])

    http = serve(specialists=specialists(a={"documents": [{"source": pages}]}))
    eventually(lambda: http.get("/documents").json()["documents"])
    page = (admin := visit(http, "#/documents")).page
    expect(page.locator(".document")).to_contain_text(re.compile("Shared with p0@corp.example, .* 6 more"))
    expect(choose(admin, write("pay.md", "Pay day is far."))).to_contain_text("Only for admins")
    page.get_by_role("link", name="pay.md").click()
    page.get_by_text("All readers").click()
    expect(page.locator(".about details")).to_contain_text("p8@corp.example")
    admin.audit()
    page.evaluate("location.hash = '#/documents'")
    upload_again = choose(admin, write("pay.md", "Pay day is far."))
    expect(upload_again).to_have_count(1)
    upload(admin, "Indexed")
    assert stored(http) == [("pay.md", "a", ["(admins)"])]
    page.get_by_role("link", name="Try a search").click()
    page.get_by_label("Question or words").fill("pay day")
    page.get_by_label("Search as").select_option("member")
    page.get_by_label("Groups, separated by commas").fill("hr")
    for email, shown in ("p4@corp.example", "Pay day is near."), ("q@corp.example", "No passage matches."):
        page.get_by_label("E-mail address").fill(email)
        admin.button("Search").click()
        expect(page.get_by_text(shown)).to_be_visible()


def test_a_synced_document_is_marked_as_superseded_or_excluded_and_both_can_be_undone(http, visit):
    http.post("/documents", files={"file": ("hours.md", "Effective 1 May 2026. Branches open at eight.")})
    admin = visit(http, "#/documents")
    page, badges = admin.page, admin.page.locator(".about .badge")
    expect(page.locator(".document").first).to_contain_text("In effect from May 1, 2026")
    page.get_by_role("link", name="synced.md").click()
    admin.button("Mark as superseded").click()
    page.get_by_role("dialog").get_by_label("File name").fill("HOURS")
    admin.audit()
    admin.button("Save").click()
    expect(page.get_by_role("link", name="Superseded by hours.md")).to_be_visible()
    admin.button("Exclude").click()
    page.get_by_role("dialog").get_by_role("button", name="Exclude").click()
    expect(badges).to_contain_text(["Excluded", "Superseded"])
    assert len(http.post("/search/vector", json={"query": "branches"}).json()["documents"][0]) == 1

    admin.button("Include again").click()
    expect(badges).to_have_count(3)
    admin.button("Mark as current").click()
    expect(badges).to_have_count(2)
    assert len(http.post("/search/vector", json={"query": "branches"}).json()["documents"][0]) == 2
