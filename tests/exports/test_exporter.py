"""Exports over HTTP: who gets what, and the errors."""

from contextlib import closing

import pytest

from deskhand import Evidence
from deskhand.config.settings import Settings
from deskhand.core.file_names import export_name
from deskhand.store import keys, whole_tables
from deskhand.store.migrate import open_database
from tests.channels.test_widget import SHOP, visitor  # noqa: F401
from tests.conftest import specialists, write
from tests.exports.samples import contracts, document_in, records_in, text_in
from tests.runs import teller
from tests.scripted import hand_to, use


def export(http, run, format="md", **more):
    return http.get(f"/runs/{run['run_id']}/export", params={"format": format, **more})


def sell(model):
    write("sales.csv", "city,amount\nHuế,1250.5\nVinh,40\n")
    query, chart = use("run_sql", sql="SELECT * FROM sales"), use("draw_chart", kind="bar", title="Sales")
    model.supervisor, model.specialist = hand_to("a"), [query, chart, "Huế sold 1,250.5 [1]."]


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("Hà Nội bán bao nhiêu?", "Hà-Nội-bán-bao-nhiêu.csv"),
        ('../../etc/"passwd"\r\n', "etc-passwd.csv"),
        ("seventeen " * 9, "seventeen-seventeen-seventeen-seventeen.csv"),
        ("城" * 300, "城" * 48 + ".csv"),
        ("📎", "answer.csv"),
        ("NUL", "answer.csv"),
    ],
)
def test_a_file_is_named_after_its_question(question, name):
    assert export_name(question, "csv") == name


def test_an_answer_is_downloaded_by_its_asker_alone(serve, model, sign_in):
    sell(model)
    http = serve(specialists=specialists(a={"sql": "sales.csv"}))
    an, binh = sign_in(http, "an"), sign_in(http, "binh")
    run = an.ask("What did Huế sell?")
    reply = export(an, run, "docx")
    assert reply.headers["content-disposition"] == "attachment; filename*=UTF-8''What-did-Hu%E1%BA%BF-sell.docx"
    assert len(document_in(reply.content).inline_shapes) == 1 and "SELECT" not in text_in(reply.content, "docx")
    assert records_in(export(an, run, "csv", source=1).content) == [["city", "amount"], ["Huế", 1250.5], ["Vinh", 40]]
    refused = export(binh, run), export(an, run, source=2), export(an, run, "pdf")
    assert [reply.status_code for reply in refused] == [404, 404, 422] and "no source 2" in refused[1].text


@pytest.mark.slow
def test_a_run_without_an_answer_says_why(serve, model):
    model.supervisor, model.specialist = hand_to("teller"), use("pay", to="an")
    http = serve(**teller.team())
    waiting = export(http, run := http.ask())
    assert waiting.status_code == 409 and "waits for an approval" in waiting.text
    http.post(f"/runs/{run['run_id']}/cancel").raise_for_status()
    assert "was cancelled" in export(http, run).text


@pytest.mark.slow
def test_somebody_who_has_lost_their_rights_gets_the_answer_without_its_rows_or_chart(serve, model, sign_in):
    sell(model)
    http = serve(specialists=specialists(a={"sql": "sales.csv", "groups": "sales"}))
    run = sign_in(http, "an", groups=("sales",)).ask()
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        keys.revoke(connection, "an")
    text = export(an := sign_in(http, "an"), run).text
    assert "Huế sold" in text and "you may not read" in text and "Vinh" not in text and "data:image" not in text
    assert export(an, run, source=1).status_code == 404


@pytest.mark.slow
@pytest.mark.usefixtures("each_database")
def test_staff_get_the_whole_table_and_the_public_never_does(serve, model, visitor):  # noqa: F811
    table, source = contracts(30)

    def list_contracts() -> Evidence:
        """List the contracts."""
        return Evidence(kind="table", text=source.excerpt, table="t")

    model.supervisor = hand_to("a")
    model.specialist = lambda prompt: "It ends on 100 days [1]." if prompt.results else use("list_contracts")
    channels = {"widget": {"origins": [SHOP], "specialists": "a"}}
    http = serve(specialists=specialists(a={"functions": [list_contracts]}), channels=channels)
    public = visitor(http)
    ours, theirs = http.ask(), public.ask()
    with closing(open_database(Settings.load())) as database, database.transaction(write=True) as connection:
        whole_tables.save(connection, "t", ours["run_id"], table)
    assert "c29.md" in export(http, ours).text
    for text in export(public, theirs).text, export(public, theirs, "csv", source=1).text:
        assert "only the values that the answer uses" in text and "100" in text and "c29.md" not in text


@pytest.mark.slow
def test_a_file_that_takes_too_long_is_given_up(serve, monkeypatch):
    monkeypatch.setattr("deskhand.exports.exporter.SECONDS", 0.001)
    http = serve()
    reply = export(http, http.ask(), "docx")
    assert reply.status_code == 413 and "within 0.001 seconds" in reply.text
