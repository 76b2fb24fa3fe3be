import logging

import boto3
import pytest
from s3fs import S3FileSystem

from tests.conftest import write

pytestmark = [pytest.mark.anyio, pytest.mark.slow]


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::ResourceWarning")
async def test_a_bucket_is_followed_and_a_folder_that_cannot_be_listed_is_kept(sync, monkeypatch, request):
    from moto.server import ThreadedMotoServer

    async def failing(self, path, *arguments, **options):
        if path.endswith("deep"):
            raise ConnectionError("no route, with s3cret-0123456789")
        return await listing(self, path, *arguments, **options)

    logging.getLogger("werkzeug").setLevel("ERROR")
    (server := ThreadedMotoServer("127.0.0.1", 0, verbose=False)).start()
    request.addfinalizer(server.stop)
    address, secret = "http://{}:{}".format(*server.get_host_and_port()), "s3cret-0123456789"
    s3 = boto3.client("s3", "us-east-1", endpoint_url=address, aws_access_key_id="id", aws_secret_access_key=secret)
    s3.create_bucket(Bucket="bank")
    files = {
        "hr/a.md": "Apples.",
        "hr/b.md": "Berries.",
        "hr/deep/": "",
        "hr/deep/c.md": "Cherries.",
        "hr2/d.md": "No.",
    }
    for key, text in (files | {"hr/song.mp3": "?"}).items():
        s3.put_object(Bucket="bank", Key=key, Body=text)
    entry = {"url": "s3://bank/hr", "options": {"endpoint_url": address, "key": "id", "secret": secret}}
    report, texts = await sync(entry)
    assert (texts, report.skipped) == (
        {"a.md": "Apples.", "b.md": "Berries.", "deep/c.md": "Cherries."},
        {"unreadable": 1},
    )

    s3.put_object(Bucket="bank", Key="hr/a.md", Body="Apricot")
    s3.delete_object(Bucket="bank", Key="hr/b.md")
    listing = S3FileSystem._ls
    monkeypatch.setattr(S3FileSystem, "_ls", failing)
    report, texts = await sync(entry)
    assert (texts, report.indexed) == ({"a.md": "Apricot", "deep/c.md": "Cherries."}, 1)
    assert "no route, with ***" in report.problems[0].detail

    monkeypatch.setattr(S3FileSystem, "_ls", listing)
    for key in files | {"hr/song.mp3": "?"}:
        s3.delete_object(Bucket="bank", Key=key)
    assert (await sync(entry))[0].missing == 2
    report, texts = await sync(entry, confirm=True)
    assert (texts, report.problems, report.remarks) == ({}, [], ["It holds no files."])
    assert (await sync(entry | {"url": "s3://no-such-bucket/hr"}))[0].problems


async def test_another_file_system_and_one_that_is_unknown(sync):
    folder = write("share/deep/a.md", "Apples.").resolve().parents[1]
    (folder / "link.md").symlink_to(write("secret.md", "Secret.").resolve())
    assert (await sync(folder.as_uri()))[1] == {"deep/a.md": "Apples."}
    assert "nope:// cannot be read" in (await sync("nope://a"))[0].problems[0].detail
