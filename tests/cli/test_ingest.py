import asyncio
from contextlib import closing

import pytest
import typer
from typer.testing import CliRunner

from deskhand.cli.ingest import ingest
from deskhand.config.settings import Settings
from deskhand.knowledge.library import Library
from deskhand.store.migrate import open_database
from tests.conftest import write


@pytest.fixture(autouse=True)
def _team(_isolated, monkeypatch):
    monkeypatch.setattr("deskhand.config.telemetry.configure_logs", lambda *_, **__: None)
    write("team.yaml", "specialists: {a: {description: A., documents: docs}, b: {description: B., documents: true}}")
    write("docs/one.md", "One.")
    write("more/one.md", "Another.")
    write("more/deep/two.md", "Two.")


def run(*arguments):
    app = typer.Typer()
    app.command()(ingest)
    return CliRunner().invoke(app, arguments)


def stored():
    with closing(open_database(Settings.load())) as database:
        documents = asyncio.run(Library(database, None).documents())
    return [(document.collection, document.name, document.groups) for document in documents]


def test_paths_are_uploaded_and_no_path_syncs():
    assert run("more", "--collection", "b", "--groups", "hr, board").stdout == "2 indexed\n"
    assert run("more", "more/one.md", "--collection", "b").stdout == "2 unchanged\n"
    assert [run().stdout for _ in range(2)] == ["1 indexed\n", "Everything is up to date.\n"]
    assert stored() == [("a", "one.md", ()), ("b", "deep/two.md", ("board", "hr")), ("b", "one.md", ("board", "hr"))]


def test_a_bad_file_fails_alone_and_sets_the_exit_code():
    write("more/empty.md", "")
    result = run("more")
    assert (result.exit_code, result.stdout) == (1, "1 failed, 2 indexed\n")
    assert result.stderr.startswith("empty.md: The file is empty")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["more", "absent"], "absent: No such file"),
        (["docs", "more"], "would both be named one.md"),
        (["more", "--collection", "c"], "Choose from: a, b"),
        (["--groups", "hr"], "needs a PATH"),
        (["--collection", "b"], "no source to sync"),
    ],
)
def test_a_mistake_is_named_before_anything_is_stored(arguments, message):
    assert message in str(run(*arguments).exception)
    assert stored() == []


def test_a_folder_that_lost_most_of_its_files_fails_until_that_is_confirmed():
    files = [write(f"docs/{number}.md", f"Note {number}.") for number in range(3)]
    run()
    for file in files:
        file.unlink()
    held = run()
    assert (held.exit_code, len(stored())) == (1, 4) and "--confirm-deletions" in held.stderr
    assert (run("--confirm-deletions").stdout, stored()) == ("3 deleted\n", [("a", "one.md", ())])
