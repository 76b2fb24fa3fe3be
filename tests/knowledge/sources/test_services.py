"""Confluence, SharePoint and Google Drive, against servers that page, limit rates and let tokens expire as they do."""

import base64
import io
import json
import re
import time
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlencode

import docx
import jwt
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from pydantic import ValidationError
from starlette.responses import JSONResponse, RedirectResponse, Response

from deskhand import Specialist
from tests.conftest import write

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

SECRET = "s3cret-0123456789"


class Service:
    """Every fifth request meets a rate limit, and a token is good for seven. Paths in `down` answer 503."""

    def __init__(self, host):
        self.url, self.storage = host(self.reply), host(self.download)
        self.count, self.uses, self.tokens, self.down, self.downloads, self.contents = 0, 0, 0, set(), [], {}

    async def reply(self, request):
        if request.method == "POST":
            if not self.accepts(await request.form()):
                return JSONResponse({"error": "invalid_client", "error_description": "Wrong secret."}, 401)
            self.tokens, self.uses = self.tokens + 1, 0
            return JSONResponse({"access_token": f"t{self.tokens}", "expires_in": 3599})
        self.count, self.uses = self.count + 1, self.uses + 1
        if not self.admits(request.headers.get("Authorization")):
            return JSONResponse({"error": {"message": "Not signed in."}}, 401)
        if not self.count % 5:
            return self.limited()
        if any(part in str(request.url) for part in self.down):
            return Response(status_code=503)
        found = self.answer(request.url.path, request.query_params)
        return found if isinstance(found, Response) else JSONResponse(found)

    def admits(self, authorization):
        return authorization == f"Bearer t{self.tokens}" and self.uses <= 7

    def limited(self):
        return Response(status_code=429, headers={"Retry-After": "0"})

    def elsewhere(self, id):
        return RedirectResponse(f"{self.storage}/{id}?signature={SECRET}", 302)

    async def download(self, request):
        self.downloads.append(id := request.url.path[1:])
        refused = "Authorization" in request.headers or self.contents[id] is None
        return Response(status_code=403) if refused else Response(self.contents[id])


class Wiki(Service):
    def __init__(self, host, cloud):
        super().__init__(host)
        self.cloud, self.pages, self.files, self.others = cloud, {}, [], {}
        self.base = self.url + ("/wiki" if cloud else "/confluence")
        self.entry = {
            "confluence": self.base,
            "spaces": "HR",
            "groups": "everyone",
            "token": SECRET,
            "user": "a@example.com" if cloud else None,
        }

    def add(self, id, title, body="Text.", above=(), users=(), groups=(), version=1):
        self.contents[id] = body
        self.pages[id] = {
            "id": id,
            "title": title,
            "version": {"number": version},
            "ancestors": [{"id": each} for each in above],
            "restrictions": {"read": self.restriction(users, groups)},
            "_links": {"webui": f"/spaces/HR/pages/{id}"},
        }

    def attach(self, id, page, title, content):
        links = {"webui": f"/pages/{page}", "download": f"/download/attachments/{page}/{id}?version=1"}
        self.files.append(
            {"id": id, "title": title, "container": {"id": page}, "version": {"number": 1}, "_links": links}
        )
        self.contents[id] = content

    def restriction(self, users=(), groups=()):
        return {"restrictions": {"user": {"results": list(users)}, "group": {"results": list(groups)}}}

    def admits(self, authorization):
        basic = base64.b64encode(f"a@example.com:{SECRET}".encode()).decode()
        return authorization == (f"Basic {basic}" if self.cloud else f"Bearer {SECRET}")

    def answer(self, path, query):
        if path.endswith("/content/search"):
            found = self.files if "type=attachment" in query["cql"] else list(self.pages.values())
            found = found if 'space="HR"' in query["cql"] else []
            place = "cursor" if self.cloud else "start"
            start = int(query.get(place, 0))
            more = {"next": f"/rest/api/content/search?{urlencode({**query, place: start + 2})}"}
            expanded = {name.partition(".")[0] for name in query["expand"].split(",")} | {"id", "title", "_links"}
            results = [{key: item[key] for key in item if key in expanded} for item in found[start : start + 2]]
            return {"results": results, "_links": more if found[start + 2 :] else {}}
        if found := re.search(r"/content/(\w+)/restriction/byOperation/read$", path):
            return self.others.get(found[1]) or Response(status_code=403)
        if found := re.search(
            r"/child/attachment/(\w+)/download$" if self.cloud else r"/download/attachments/\w+/(\w+)", path
        ):
            return self.elsewhere(found[1])
        if found := re.search(r"/content/(\d+)$", path):
            self.downloads.append(found[1])
            return {"title": self.pages[found[1]]["title"], "body": {"storage": {"value": self.contents[found[1]]}}}
        return Response(status_code=401)


@pytest.mark.parametrize("cloud", [True, False])
async def test_confluence_gives_only_pages_that_the_whole_space_may_read(host, sync, library, cloud):
    wiki = Wiki(host, cloud)
    code = '<ac:parameter ac:name="language">py</ac:parameter><ac:plain-text-body><![CDATA[a <b]]></ac:plain-text-body>'
    link = '<ac:link><ri:page ri:content-title="Leave" /></ac:link>'
    wiki.add("1", "Home", f'<p>See {link}.</p><ac:structured-macro ac:name="code">{code}</ac:structured-macro>')
    wiki.add("2", "Pay", groups=[{"name": "hr"}], above=["1"])
    wiki.add("3", "Bonus", above=["1", "2"])
    wiki.add("4", "Mine", users=[{"accountId": "a"}])
    wiki.add("5", "In/out", above=["1", "90"])
    wiki.add("6", "Under a folder that cannot be asked about", above=["91"])
    wiki.add("7", "With no word of restrictions")
    del wiki.pages["7"]["restrictions"]
    wiki.others["90"] = wiki.restriction()
    for id, page, title in ("a1", "1", "rules.txt"), ("a2", "3", "sums.txt"), ("a3", "1", "logo.png"):
        wiki.attach(id, page, title, b"Attached.")
    report, texts = await sync(wiki.entry | {"groups": "staff"})
    assert texts == {"HR/Home.html": "See Leave .\na <b", "HR/Home/rules.txt": "Attached.", "HR/In∕out.html": "Text."}
    assert report.skipped == {"restricted": 6, "unreadable": 1} and sorted(wiki.downloads) == ["1", "5", "a1"]
    home = (await library.documents())[0]
    assert (home.url, home.groups) == (f"{wiki.base}/spaces/HR/pages/1", ("staff",))

    wiki.downloads, wiki.down = [], {"type%3Dattachment"}
    wiki.others["90"] = wiki.restriction(groups=["hr"])
    report, texts = await sync(wiki.entry)
    assert (set(texts), wiki.downloads, len(report.problems)) == ({"HR/Home.html", "HR/Home/rules.txt"}, [], 1)
    wiki.pages.clear()
    report, texts = await sync(wiki.entry)
    assert len(texts) == 2 and "No page of it can be seen" in report.problems[0].detail


class Graph(Service):
    def __init__(self, host):
        super().__init__(host)
        self.children, self.next_host, self.not_before = {}, self.url, 0
        self.entry = {"sharepoint": "https://bank.sharepoint.com/sites/hr", "groups": "hr", "api_url": self.url}
        self.entry |= {"login_url": self.url, "tenant_id": "t", "client_id": "c", "client_secret": SECRET}

    def accepts(self, form):
        wanted = {"grant_type": "client_credentials", "client_id": "c", "client_secret": SECRET}
        return dict(form) == wanted | {"scope": f"{self.url}/.default"}

    def limited(self):
        """The first time, it must really be waited for."""
        self.not_before = self.not_before or time.monotonic() + 1
        return Response(status_code=429, headers={"Retry-After": str(int(self.not_before > time.monotonic()))})

    def file(self, name, content, tag=1):
        self.contents[name] = content
        return {
            "id": name,
            "name": name,
            "file": {},
            "cTag": f"c:{tag}",
            "webUrl": f"https://bank.sharepoint.com/{name}",
        }

    def answer(self, path, query):
        if time.monotonic() < self.not_before:
            return Response(status_code=400)
        if path == "/v1.0/sites/bank.sharepoint.com:/sites/hr":
            return {"id": "bank.sharepoint.com,1,2"}
        if path == "/v1.0/sites/bank.sharepoint.com,1,2/drives":
            return {"value": [{"id": "d", "name": "Documents"}]}
        id, _, what = path.removeprefix("/v1.0/drives/d/items/").partition("/")
        if what == "content":
            return self.elsewhere(id)
        start, found = int(query.get("$skiptoken", 0)), self.children[id]
        if isinstance(found, int):
            return Response(status_code=found)
        more = {"@odata.nextLink": f"{self.next_host}{path}?$skiptoken={start + 200}"} if found[start + 200 :] else {}
        return {"value": found[start : start + 200], **more}


async def test_sharepoint_is_listed_past_200_items_and_a_folder_that_is_down_is_kept(host, sync, caplog):
    graph = Graph(host)
    graph.children["root"] = [graph.file(f"{number}.mp3", b"") for number in range(200)]
    graph.children["root"] += [{"id": "f", "name": "Pay", "folder": {}}, graph.file("a.txt", b"Apples.")]
    graph.children["f"] = [graph.file(f"{name}.txt", name.encode()) for name in "bcdefg"] + [
        graph.file("locked.txt", None)
    ]
    report, texts = await sync(graph.entry)
    assert (len(texts), texts["Documents/Pay/b.txt"], report.failed, report.skipped) == (8, "b", 1, {"unreadable": 200})
    assert graph.tokens > 1 and SECRET not in str(report) + caplog.text

    graph.downloads, graph.down = [], {"/items/f/"}
    graph.children["root"][-1] = graph.file("a.txt", b"Apricots.", tag=2)
    report, after = await sync(graph.entry)
    assert (after, graph.downloads) == (texts | {"Documents/a.txt": "Apricots."}, ["a.txt"])
    graph.next_host = graph.storage
    assert "goes on outside" in (await sync(graph.entry))[0].problems[0].detail
    report, texts = await sync(graph.entry | {"client_secret": "wrong-0123456789"})
    assert "Signing in failed" in report.problems[0].detail and "Wrong secret" in report.problems[0].detail
    assert texts == after


async def test_a_file_or_folder_that_sharepoint_refuses_leaves_at_once(host, sync):
    graph = Graph(host)
    graph.children["root"] = [{"id": "f", "name": "Pay", "folder": {}}, graph.file("a.txt", b"Apples.")]
    graph.children["f"] = [graph.file(f"{name}.txt", name.encode()) for name in "bcde"]
    _, before = await sync(graph.entry)
    graph.children["f"] = 401
    assert (await sync(graph.entry))[1] == before and len(before) == 5
    graph.children["f"], graph.children["root"][1] = 403, graph.file("a.txt", None, tag=2)
    report, texts = await sync(graph.entry)
    assert (texts, report.skipped, report.failed) == ({"Documents/a.txt": ""}, {"restricted": 4}, 1)


class Google(Service):
    def __init__(self, host):
        super().__init__(host)
        self.key, self.children, self.incomplete = rsa.generate_private_key(65537, 2048), {}, False
        pem = self.key.private_bytes(
            serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        )
        account = {"client_email": "desk@example.com", "private_key": pem.decode(), "token_uri": f"{self.url}/token"}
        self.entry = {"drive": "https://drive.google.com/drive/folders/top?usp=sharing", "groups": "everyone"}
        self.entry |= {"credentials": write("account.json", json.dumps(account)), "api_url": self.url}

    def accepts(self, form):
        claims = jwt.decode(form["assertion"], self.key.public_key(), ["RS256"], audience=f"{self.url}/token")
        return form["grant_type"].endswith("jwt-bearer") and claims["scope"].endswith("/drive.readonly")

    def limited(self):
        return JSONResponse({"error": {"errors": [{"reason": "userRateLimitExceeded"}]}}, 403)

    def file(self, id, name, kind=None, content=b""):
        self.contents[id] = content
        return {
            "id": id,
            "name": name,
            "mimeType": f"application/vnd.google-apps.{kind}" if kind else "text/plain",
            "modifiedTime": "1",
        }

    def answer(self, path, query):
        id, _, export = path.removeprefix("/drive/v3/files").strip("/").partition("/")
        if not id:
            assert query["supportsAllDrives"] == query["includeItemsFromAllDrives"] == "true"
            found = self.children.get(re.fullmatch(r"'(\w+)' in parents and trashed = false", query["q"])[1], [])
            start = int(query.get("pageToken", 0))
            more = {"nextPageToken": str(start + 2)} if found[start + 2 :] else {}
            return {"files": found[start : start + 2], "incompleteSearch": self.incomplete, **more}
        if not (export or query.get("alt") == "media"):
            return {"id": id} if id in self.children else JSONResponse({"error": {"message": "File not found"}}, 404)
        self.downloads.append(id)
        if self.contents[id] is None:
            return JSONResponse({"error": {"message": "This file is too large to be exported."}}, 403)
        return (
            Response(self.contents[id])
            if bool(export) == self.contents[id].startswith(b"PK")
            else Response(status_code=403)
        )


async def test_google_docs_are_exported_and_one_that_is_too_large_fails_alone(host, sync, library):
    google, word = Google(host), docx.Document()
    word.add_paragraph("Leave is twelve days.")
    word.save(exported := io.BytesIO())
    google.children["top"] = [
        google.file("1", "Leave", "document", exported.getvalue()),
        google.file("2", "Huge", "document", None),
        google.file("3", "Survey", "form"),
        google.file("sub", "Notes", "folder"),
    ]
    google.children["sub"] = [google.file(id, "a.txt", content=id.encode()) for id in ("x", "y", "z")]
    report, texts = await sync(google.entry)
    notes = {"Notes/a.txt": "x", "Notes/a (y).txt": "y", "Notes/a (z).txt": "z"}
    assert texts == {"Leave.docx": "Leave is twelve days.", "Huge.docx": "", **notes}
    huge = (await library.documents())[0]
    assert "too large to be exported" in huge.detail and (huge.groups, report.problems) == ((), [])

    google.downloads = []
    google.children["sub"].pop()
    report, texts = await sync(google.entry)
    assert (report.deleted, google.downloads) == (1, ["2"]) and google.tokens > 2
    google.incomplete = True
    assert "did not list all" in (await sync(google.entry))[0].problems[0].detail
    google.children.clear()
    report, after = await sync(google.entry)
    assert after == texts and "shared with desk@example.com" in report.problems[0].detail


async def test_a_key_that_google_refuses_is_reported_and_deletes_nothing(host, sync, caplog):
    google = Google(host)
    google.children["top"] = [google.file("1", "a.txt", content=b"Apples.")]
    await sync(google.entry)
    assertions = []
    google.accepts = lambda form: assertions.append(form["assertion"])
    report, texts = await sync(google.entry)
    assert texts == {"a.txt": "Apples."} and re.search("Signing in failed.*Wrong secret", report.problems[0].detail)
    assert assertions[0] not in str(report) + caplog.text


def over_tls(host):
    """Return a `host` that serves HTTPS, with a self-signed certificate that it writes to `tls.pem`."""
    key, now = rsa.generate_private_key(65537, 2048), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), timedelta(days=1)
    unsigned = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    certificate = unsigned.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    Path("tls.pem").write_bytes(certificate.public_bytes(pem) + private)
    return lambda handler: host(handler, ssl_certfile="tls.pem").replace("http://", "https://")


async def test_signing_in_to_google_trusts_the_certificates_of_ssl_cert_file(host, sync, monkeypatch):
    google = Google(over_tls(host))
    google.children["top"] = [google.file("1", "a.txt", content=b"Apples.")]
    monkeypatch.setenv("SSL_CERT_FILE", "tls.pem")
    assert (await sync(google.entry))[1] == {"a.txt": "Apples."}


async def test_signing_in_to_google_sends_no_password_from_netrc(host, sync, monkeypatch):
    sent = set()

    class Watched(Google):
        async def reply(self, request):
            if request.method == "POST":
                sent.add(request.headers.get("Authorization"))
            return await super().reply(request)

    monkeypatch.setenv("NETRC", str(write("netrc", f"default login ann password {SECRET}")))
    await sync(Watched(host).entry)
    assert sent == {None}


async def test_a_restricted_drive_folder_stays_so_inside_an_open_one_and_a_limit_closes_nothing(host, library):
    google = Google(host)
    google.children["top"] = [google.file("1", "a.txt", content=b"Apples."), google.file("pay", "Pay", "folder")]
    google.children["pay"] = [google.file("2", "b.txt", content=b"Bonus.")]
    entries = [google.entry, google.entry | {"drive": "pay", "groups": "hr"}]
    sources = {"main": Specialist(description="A.", documents=entries).documents}
    await library.sync(sources)
    google.children["top"][0] = google.file("1", "a.txt", content=None) | {"modifiedTime": "2"}
    await library.sync(sources, force=True)
    stored = [(one.name, one.groups, one.status, one.passages) for one in await library.documents()]
    assert stored == [("a.txt", (), "failed", 1), ("b.txt", ("hr",), "indexed", 1)]


@pytest.mark.parametrize(
    "entry",
    [
        {"drive": "top", "credentials": "a.json"},
        {"confluence": "https://a.test", "spaces": "HR"},
        {"sharepoint": "https://a.test", "tenant_id": "t", "client_id": "c", "client_secret": "s"},
    ],
)
def test_a_service_must_say_who_may_read_it(entry):
    with pytest.raises(ValidationError, match="`groups: everyone` opens it to all"):
        Specialist(description="A.", documents=[entry])
