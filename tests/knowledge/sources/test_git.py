import base64
import gc
import random
import shutil
import subprocess
import threading
from pathlib import Path
from urllib.parse import quote
from wsgiref.simple_server import WSGIRequestHandler, make_server

import pytest
from dulwich import porcelain
from dulwich.repo import Repo
from dulwich.web import ChunkReader

from deskhand.knowledge.sources.git import Git
from tests.conftest import write

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

TOKEN = "glpat-0123456789abcdef%41"


@pytest.fixture
def repo():
    Path("repo").mkdir()
    with Repo.init("repo", default_branch=b"trunk") as made:
        yield made


def commit(repo, files):
    porcelain.add(repo, [str(write(f"repo/{name}", content).resolve()) for name, content in files.items()])
    porcelain.add(repo)
    porcelain.commit(repo, "Change", author="Docs <docs@example.com>", committer="Docs <docs@example.com>", all=True)


@pytest.fixture
def remote(repo):
    """Git's own server, which wants the token. Gives its address, and the size of each reply that it has sent."""
    if not shutil.which("git"):
        pytest.skip("Git is not installed.")
    wanted, sent = f"Basic {base64.b64encode(f'x-access-token:{TOKEN}'.encode()).decode()}", []

    def guarded(environ, start_response):
        if environ.get("HTTP_AUTHORIZATION") != wanted:
            start_response("401 Unauthorized", [])
            return []
        variables = {name: value for name, value in environ.items() if isinstance(value, str)} | {
            "GIT_PROJECT_ROOT": str(Path(repo.path).resolve()),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": environ["PATH_INFO"].removeprefix("/handbook.git"),
        }
        body = environ["wsgi.input"]
        if environ.get("HTTP_TRANSFER_ENCODING") == "chunked":
            asked = ChunkReader(body).read(2**20)
        else:
            asked = body.read(int(environ["CONTENT_LENGTH"] or 0))
        reply = subprocess.run(["git", "http-backend"], env=variables, input=asked, capture_output=True, check=True)
        head, _, content = reply.stdout.partition(b"\r\n\r\n")
        start_response("200 OK", [tuple(line.split(": ")) for line in head.decode().splitlines()])
        sent.append(len(content))
        return [content]

    quiet = type("Quiet", (WSGIRequestHandler,), {"log_message": lambda *_: None})
    with make_server("127.0.0.1", 0, guarded, handler_class=quiet) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}/handbook.git", sent
        server.shutdown()


async def test_a_subfolder_of_the_default_branch_is_followed_a_change_at_a_time(repo, remote, sync, library):
    (url, sent), secret = remote, write("secret.md", "Secret.").resolve()
    write("repo/docs/old.md", "Old.")
    Path("repo/docs/link.md").symlink_to(secret)
    noise = random.Random(0).randbytes(200_000)
    commit(repo, {"docs/Hà Nội.md": "Phở.", "docs/logo.png": noise, "docs/.github/a.md": "No.", "README.md": "No."})
    entry = {"git": url, "path": "docs/", "token": TOKEN}
    report, texts = await sync(entry)
    assert (texts, report.skipped) == ({"Hà Nội.md": "Phở.", "old.md": "Old."}, {"unreadable": 1, "link": 1}), report
    assert (await library.documents())[0].url == f"{url.removesuffix('.git')}/blob/trunk/docs/H%C3%A0%20N%E1%BB%99i.md"
    Path("repo/docs/old.md").unlink()
    commit(repo, {"docs/new.md": "New."})
    sent.clear()
    report, texts = await sync(entry)
    assert (set(texts), report.indexed) == ({"Hà Nội.md", "new.md"}, 1) and 0 < sum(sent) < 10_000


@pytest.mark.filterwarnings("ignore::ResourceWarning")  # dulwich leaves a refused response to the garbage collector.
async def test_a_failure_names_its_cause_and_no_token_and_deletes_nothing(repo, remote, sync, library, caplog):
    commit(repo, {"docs/a.md": "Apples."})
    entry = {"git": remote[0].replace("//", f"//x-access-token:{quote(TOKEN)}@"), "path": "docs"}
    await sync(entry)
    report, texts = await sync(entry | {"token": "wrong-0123456789"})
    assert "`token` was refused" in report.problems[0].detail and texts == {"a.md": "Apples."}
    Path("repo/docs").rename("repo/moved")
    commit(repo, {})
    report, texts = await sync(entry)
    assert "It has no folder docs" in report.problems[0].detail and texts == {"a.md": "Apples."}
    assert TOKEN not in f"{report} {await library.documents()} {caplog.text} {Git(**entry)!r}"
    assert "no branch or tag named main" in (await sync(entry | {"ref": "main"}))[0].problems[0].detail
    gc.collect()


def cache_of_the_source():
    [cache] = Path(".deskhand/sources").iterdir()
    return cache


async def test_the_cache_holds_no_deleted_file_and_leaves_with_its_source(repo, remote, sync, library):
    entry = {"git": remote[0], "token": TOKEN}
    commit(repo, {"a.md": "Apples.", "deep/secret.md": "QUINCE.", "edited.md": "QUINCE, too."})
    await sync(entry)
    Path("repo/deep/secret.md").unlink()
    for text in "Pears.", "Plums.":
        commit(repo, {"edited.md": text})
        assert (await sync(entry))[1] == {"a.md": "Apples.", "edited.md": text}
        with Repo(str(cache_of_the_source())) as cache:
            objects = [cache[id] for id in cache.object_store]
        assert {one.data for one in objects if one.type_name == b"blob"} == {b"Apples.", text.encode()}
        assert len(list(cache_of_the_source().rglob("*.pack"))) == 1
    await library.sync({"renamed": []})
    assert not any(Path(".deskhand/sources").iterdir())


@pytest.mark.parametrize(
    ("pattern", "damage"),
    [
        ("refs/heads/*", lambda file: file.with_suffix(".lock").touch()),
        ("HEAD", lambda file: file.with_name("shallow.lock").touch()),
        ("objects/pack/*.pack", lambda file: file.write_bytes(file.read_bytes()[:40])),
        ("objects/pack/*.pack", lambda file: file.write_bytes(file.read_bytes()[:20] + b"??" + file.read_bytes()[22:])),
        ("objects/pack/*.idx", Path.unlink),
        ("objects/pack/*.idx", lambda file: file.write_bytes(b"")),
        ("config", lambda file: file.write_bytes(b"[co")),
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning")  # dulwich leaves a damaged file to the garbage collector.
async def test_a_damaged_cache_is_made_anew_in_the_same_sync(repo, sync, pattern, damage):
    commit(repo, {"a.md": "Apples.", "b.md": "Berries."})
    await sync({"git": "repo"})
    [file] = cache_of_the_source().glob(pattern)
    file.chmod(0o600)
    damage(file)
    commit(repo, {"a.md": "Apricots."})
    report, texts = await sync({"git": "repo"})
    assert (report.problems, texts) == ([], {"a.md": "Apricots.", "b.md": "Berries."})
    gc.collect()


async def test_a_subfolder_whose_last_file_was_deleted_empties_once_that_is_confirmed(repo, sync):
    commit(repo, {"docs/a.md": "Apples.", "README.md": "No."})
    await sync(entry := {"git": "repo", "path": "docs"})
    shutil.rmtree("repo/docs")
    commit(repo, {})
    assert (await sync(entry))[1] == {"a.md": "Apples."}
    assert (await sync(entry, confirm=True))[1] == {}


async def test_a_tag_of_a_repository_on_this_machine(repo, sync):
    commit(repo, {"a.md": "One."})
    porcelain.tag_create(repo, "2026", author="Docs <docs@example.com>", message="Tag", annotated=True)
    commit(repo, {"a.md": "Two."})
    assert [(await sync({"git": "repo", "ref": ref}))[1] for ref in (2026, "trunk")] == [
        {"a.md": "One."},
        {"a.md": "Two."},
    ]


@pytest.mark.parametrize(
    ("address", "link"),
    [
        ("git@github.com:o/r.git", "https://github.com/o/r/blob/main/a.md"),
        ("https://t0ken@gitlab.example.com/o/r", "https://gitlab.example.com/o/r/-/blob/main/a.md"),
        ("https://bitbucket.org/o/r.git", "https://bitbucket.org/o/r/src/main/a.md"),
    ],
)
def test_a_citation_leads_to_the_file_on_its_host(address, link):
    assert Git(git=address)._link("main", "a.md") == link
