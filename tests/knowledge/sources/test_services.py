"""Confluence, SharePoint and Google Drive, against servers that page, limit rates and let tokens expire as they do."""

import io
import re
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

import docx
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import rsa
from pydantic import ValidationError

from deskhand import Specialist
from tests.conftest import write
from tests.knowledge.sources.services import SECRET, Google, Graph, Wiki

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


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
    wiki.pages["5"]["type"] = "blogpost"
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


async def test_a_folder_whose_restriction_cannot_be_read_hides_its_pages_and_deletes_none(host, sync, library):
    wiki = Wiki(host, cloud=True)
    wiki.add("1", "Old", above=["90"])
    wiki.others["90"] = wiki.restriction()
    await sync(wiki.entry)
    wiki.add("2", "New", above=["90"])
    wiki.down, wiki.downloads = {"/content/90/"}, []
    report, texts = await sync(wiki.entry)
    assert (texts, wiki.downloads, report.deleted) == ({"HR/New.html": "", "HR/Old.html": "Text."}, [], 0)
    assert "could not be read" in report.problems[0].detail
    assert {one.readers for one in await library.documents()} == {((),)}
    wiki.down = set()
    await sync(wiki.entry)
    assert wiki.downloads == ["2"] and {one.readers for one in await library.documents()} == {()}


async def test_a_result_that_confluence_repeats_is_read_once_and_an_endless_list_is_given_up(host, sync):
    wiki = Wiki(host, cloud=True)
    wiki.add("1", "Home")
    for _ in range(3):
        wiki.attach("a1", "1", "rules.txt", b"Attached.")
    assert set((await sync(wiki.entry))[1]) == {"HR/Home.html", "HR/Home/rules.txt"}
    wiki.answer = lambda *_: {"results": [], "_links": {"next": f"/rest/api/content/search?cursor={wiki.count}"}}
    report, texts = await sync(wiki.entry)
    assert "does not come to an end" in report.problems[0].detail and len(texts) == 2 and wiki.count < 100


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


async def test_each_service_dates_its_documents_by_their_last_change(host, library):
    wiki, graph, google = Wiki(host, cloud=True), Graph(host), Google(host)
    wiki.add("1", "Home")
    graph.children["root"] = [graph.file("a.txt", b"Apples.")]
    google.children["top"] = [google.file("1", "b.txt", content=b"Bananas.")]
    await library.sync(
        {"main": Specialist(description="A.", documents=[wiki.entry, graph.entry, google.entry]).documents}
    )
    assert [one.date.in_words for one in await library.documents()] == ["file last changed 5 March 2024"] * 3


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
