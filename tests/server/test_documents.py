import socket
from contextlib import closing

import pytest

from deskhand.config.settings import Settings
from deskhand.server.routes import documents
from deskhand.store import keys
from deskhand.store.migrate import open_database
from tests.conftest import specialists, write
from tests.loopback import eventually

TEAM = specialists(a={"documents": True}, b={"documents": True, "groups": ["staff"]})


def upload(client, name, content, **fields):
    response = client.post("/documents", files={"file": (name, content)}, data=fields)
    [document] = response.raise_for_status().json()["documents"]
    return document


def sources(client, query, **options):
    found = client.post("/search/vector", json={"query": query}, **options).raise_for_status().json()
    return {metadata["source"] for metadata in found["metadatas"][0]}


def key(name, role, *groups):
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        secret = keys.create(connection, keys.Key(name=name, role=role, realm="users", groups=groups))
    return {"Authorization": f"Bearer {secret}"}


def test_a_document_from_upload_to_deletion(serve, monkeypatch):
    client = serve(specialists=TEAM)
    files = [("file", ("phí thẻ.html", b"<script>go()</script><p>Fees.</p>")), ("file", ("bad.docx", b"PK"))]
    good, bad = client.post("/documents", files=files).json()["documents"]
    assert [(one["status"], one["collection"]) for one in (good, bad)] == [("indexed", "a"), ("failed", "a")]
    assert client.get("/documents").json() == {"documents": [bad, good]}
    assert client.get("/documents", params={"collection": "b"}).json() == {"documents": []}
    download = client.get(f"/documents/{good['id']}/file")
    assert download.content == files[0][1][1]
    assert download.headers["Content-Type"] == "application/octet-stream"
    assert download.headers["Content-Disposition"] == "attachment; filename*=UTF-8''ph%C3%AD%20th%E1%BA%BB.html"
    assert client.delete(f"/documents/{good['id']}").json()["status"] == "deleted"
    assert sources(client, "fees") == set()
    assert {client.get(f"/documents/{good['id']}{tail}").status_code for tail in ("", "/file")} == {404}

    monkeypatch.setattr(documents, "WAIT", 0)
    slow = upload(client, "slow.csv", b"item,fee\n" + b"card,20\n" * 5000)
    assert slow["status"] == "indexing"
    eventually(lambda: client.get(f"/documents/{slow['id']}").json()["status"] == "indexed")


def test_restricted_text_reaches_no_outsider_s_search_or_download(serve, each_database):
    admin, insider, outsider = key("root", "admin"), key("an", "user", "finance", "staff"), key("binh", "user")
    client = serve(specialists=TEAM)
    client.headers.update(admin)
    upload(client, "open.md", b"Bonus day.")
    upload(client, "pool.md", b"Bonus draft.", groups=["board, audit", "finance"])
    secrets = [upload(client, "pool.md", b"Bonus pool.", groups=""), upload(client, "b.md", b"Bonus.", collection="b")]
    assert sources(client, "bonus", headers=insider) == {"open.md", "pool.md", "b.md"}
    assert sources(client, "bonus", headers=outsider, params={"groups": "finance"}) == {"open.md"}
    assert client.post("/api/v1/retrieve", json={"query": "bonus"}, headers=outsider).json()["raw_count"] == 1
    assert client.get("/api/v1/stats", headers=outsider).json()["doc_count"] == 1
    for path in (f"/documents/{secret['id']}" for secret in secrets):
        assert [client.get(f"{path}/file", headers=who).status_code for who in (insider, outsider)] == [200, 404]
    for method, url in (("GET", "/documents"), ("POST", "/documents"), ("GET", path), ("DELETE", path)):
        assert client.request(method, url, headers=insider).status_code == 403


def test_bad_requests_are_refused_with_the_fix(serve, each_database):
    client, file = serve(specialists=TEAM), {"file": ("a.md", b"Words.")}
    assert "Choose from: a, b" in client.post("/documents", files=file, data={"collection": "\x00"}).json()["detail"]
    for request in (
        {"json": {}},
        {"data": {"file": "text"}},
        {"files": file | {"groups": ("groups.txt", b"finance")}},
        {"content": b"junk", "headers": {"Content-Type": "multipart/form-data; boundary=x"}},
    ):
        assert client.post("/documents", **request).status_code == 400
    assert client.get("/documents?collection=%00").json() == {"documents": []}
    assert {client.get(f"/documents/%00%ED%A0%80{tail}").status_code for tail in ("", "/file")} == {404}
    assert upload(client, "a\x00.md", b"Words.", groups="\x00")["status"] == "indexed"


@pytest.mark.parametrize("declared", [True, False])
def test_an_oversized_upload_is_refused_before_it_ends(serve, monkeypatch, declared):
    monkeypatch.setattr("deskhand.server.body.UPLOAD_BYTES", 1000)
    url = serve(specialists=TEAM).base_url
    part = '--x\r\nContent-Disposition: form-data; name="file"; filename="a.md"\r\n\r\n' + "a" * 1000
    rest = (
        "Content-Length: 1001\r\n\r\n" if declared else f"Transfer-Encoding: chunked\r\n\r\n{len(part):x}\r\n{part}\r\n"
    )
    head = "POST /documents HTTP/1.1\r\nHost: localhost\r\nContent-Type: multipart/form-data; boundary=x\r\n"
    with socket.create_connection((url.host, url.port), timeout=30) as connection:
        connection.sendall((head + rest).encode())
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_a_restricted_file_s_new_version_is_no_open_copy_and_its_groups_can_be_changed(each_database, serve):
    def found(groups):
        return [
            one["text"]
            for one in http.post("/team/search", json={"query": "bonus", "groups": groups}).json()["passages"]
        ]

    write("docs/synced.md", "Open at nine.")
    http = serve(specialists=specialists(a={"documents": "docs"}, hr={"documents": True}))
    http.post("/documents", files={"file": ("pay.md", "No bonus.")}, data={"collection": "hr", "groups": "HR"})
    [new] = http.post("/documents", files={"file": ("pay.md", "A bonus.")}).json()["documents"]
    assert (new["collection"], new["groups"], found([]), found(["HR"])) == ("hr", ["HR"], [], ["A bonus."])
    assert http.patch(f"/documents/{new['id']}", json={"groups": [" "]}).status_code == 422
    http.patch(f"/documents/{new['id']}", json={"groups": ["cn=pay,o=bank"]}).raise_for_status()
    assert (found(["HR"]), found(None), http.get("/team/groups").json()) == (
        [],
        ["A bonus."],
        {"groups": ["cn=pay,o=bank"]},
    )
    synced = http.get("/documents").json()["documents"][0]
    assert http.patch(f"/documents/{synced['id']}", json={"groups": ["HR"]}).status_code == 409
