import pytest
from playwright.sync_api import expect

from tests.conftest import specialists, write

pytestmark = pytest.mark.slow


def test_upload_search_and_delete(serve, visit, monkeypatch):
    monkeypatch.setattr("deskhand.server.routes.documents.WAIT", 0)  # As for a long file: the reply says `indexing`.
    write("docs/synced.md", "Branches open at nine.")
    http = serve(specialists=specialists(a={"documents": "docs"}, hr={"documents": True}))
    with (huge := write("huge.txt", "")).open("wb") as file:
        file.truncate(http.get("/team").json()["upload_bytes"] + 1)
    admin = visit(http, "#/documents")
    page = admin.page
    page.get_by_label("Collection").select_option("hr")
    page.get_by_label("Only for these groups").fill("staff")
    with page.expect_file_chooser() as chooser:
        admin.button("Choose files").click()
    chooser.value.set_files([write("Điều lệ.md", "Leave is twelve days."), write("empty.txt", ""), huge])
    uploads = page.locator(".uploads li")
    expect(uploads.locator(".badge")).to_have_text(["Indexed", "Failed", "Failed"])
    expect(uploads).to_contain_text(["Điều lệ.md", "The file is empty.", "The file is over 128"])
    files = page.locator(".document")
    expect(files).to_contain_text(["The file is empty.", "Synced from a folder", "Only for staff"])
    expect(admin.button("Delete synced.md")).to_have_count(0)
    admin.audit()

    search = page.get_by_role("searchbox")
    search.fill("dieu le")
    expect(files.locator(".row-title")).to_have_text(["Điều lệ.md"])
    search.fill("leave")
    search.press("Enter")
    expect(page.locator(".record .prose")).to_have_text(["Leave is twelve days."])
    search.clear()
    admin.button("Delete Điều lệ.md").click()
    admin.button("Cancel").click()
    admin.button("Delete empty.txt").click()
    admin.button("Delete").click()
    expect(files.locator(".row-title")).to_have_text(["synced.md", "Điều lệ.md"])
    stored = [(each["name"], each["collection"], each["groups"]) for each in http.get("/documents").json()["documents"]]
    assert stored == [("synced.md", "a", []), ("Điều lệ.md", "hr", ["staff"])]
