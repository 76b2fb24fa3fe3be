import re

import pytest

from tests.conftest import specialists, write
from tests.loopback import eventually, on_show
from tests.scripted import hand_to, use

CHART = use("draw_chart", kind="bar", title="Sales")


def query(columns="city, amount"):
    return use("run_sql", sql=f"SELECT {columns} FROM sales")


def earlier(prompt):
    return re.findall(r"\[9\d\d\]", prompt.text)[-1]


def drawn(http, run):
    return [re.search("<desc[^>]*>(.*)</desc>", http.get(chart["url"]).text)[1] for chart in run["charts"]]


@pytest.fixture
def sales(serve, model):
    write("sales.csv", "city,amount,cost\nNorth,1250,70\nSouth,400,90\n")
    model.supervisor, model.specialist = hand_to("a"), [query(), CHART, "North sold 1,250 [1]."]
    return serve(specialists=specialists(a={"sql": "sales.csv"}))


@pytest.fixture
def filings(serve, model):
    write("docs/acme.md", "Acme had revenue of 120 million dollars. Bolt had revenue of 80 million dollars.")
    model.supervisor, model.specialist = hand_to("a", "revenue"), "Acme had 120 million dollars [1]."
    return lambda *sources: serve(specialists=specialists(a={"documents": ["docs", *sources]}))


def test_a_translation_keeps_the_sources_and_the_chart_and_can_translate_its_labels(sales, model):
    first = sales.ask(thread_id="t")
    model.supervisor = lambda prompt: f"Miền Bắc đã bán 1.250 {earlier(prompt)}."
    events = sales.ask_streaming("Translate that.", thread_id="t")
    run = events[-1]
    assert on_show(events) == run["answer"] == "Miền Bắc đã bán 1.250 [1]." and "reset" not in [
        e["type"] for e in events
    ]
    assert (run["verdict"], run["sources"], drawn(sales, run)) == ("PASS", first["sources"], drawn(sales, first))

    def translating(**shown):
        return use("draw_chart", kind="bar", translations=[{"text": old, "shown": new} for old, new in shown.items()])

    refused = [translating(North="South", South="North"), translating(North="Bắc 2031"), translating(East="Đông")]
    model.supervisor = [*refused, translating(North="Bắc", South="Nam"), model.supervisor]
    run = sales.ask("And the chart.", thread_id="t")
    assert all("The tool failed" in result for result in model.of("supervisor")[-1].results[:3])
    assert (
        "Bắc, amount: 1,250; Nam, amount: 400" in drawn(sales, run)[0]
        and "North -> Bắc" in model.of("validator")[-1].text
    )


@pytest.mark.slow
def test_a_chart_waits_for_the_query_beside_it(sales, model):
    cost, broken = use("draw_chart", kind="bar", title="Cost"), query("nothing")
    for calls, expected in [
        ([query(), CHART + query("city, cost")], ["North: 70"]),
        ([query() + CHART + query("city, cost") + cost], ["North: 1,250", "North: 70"]),
        ([query("city, cost"), query(), query("city, cost") + CHART], ["North: 70"]),
        ([query(), broken + CHART], []),
    ]:
        model.specialist = [*calls, "See the chart."]
        assert ["North: " + re.search(": ([0-9,]+)", text)[1] for text in drawn(sales, sales.ask())] == expected


def test_a_specialist_charts_the_passages_that_its_task_cites_without_a_search(filings, model):
    http = filings()
    http.ask(thread_id="t")
    model.supervisor = lambda prompt: hand_to("a", f"Chart the revenue in {earlier(prompt)}.")
    chart = use("draw_chart", kind="bar", labels=["Acme", "Bolt"], series=[{"values": [120, 80]}])
    model.specialist = [chart, "Bolt had 80 million dollars [1]."]
    run = http.ask("Chart that.", thread_id="t", include_steps=True)
    assert run["verdict"] == "PASS" and "Acme: 120; Bolt: 80" in drawn(http, run)[0]
    assert run["sources"][0]["location"] == "acme.md" and "search_vectordb" not in [s["tool"] for s in run["steps"]]


@pytest.mark.parametrize("change", ["closed", "excluded", "rewritten"])
def test_earlier_evidence_is_cited_again_only_as_it_stands_today(filings, model, sign_in, change):
    admin = sign_in(http := filings(), "root", "admin")
    asker = sign_in(http, "an", groups=("board",)) if change == "closed" else admin

    def upload(text):
        sent = admin.post("/documents", files={"file": ("cole.md", text)}, data={"collection": "a", "groups": "board"})
        return sent.raise_for_status().json()["documents"][0]["id"]

    id = upload("Cole had revenue of 55 million dollars.")
    model.specialist = lambda prompt: f"Cole had 55 million dollars {prompt.marker('Cole had')}."
    assert eventually(lambda: asker.ask(thread_id="t")["sources"])
    if change == "rewritten":
        upload("Cole had revenue of 56 million dollars.")
    else:
        changed = {"groups": ["other"]} if change == "closed" else {"excluded": True}
        admin.patch(f"/documents/{id}", json=changed).raise_for_status()
    model.supervisor = "Cole có 55 triệu đô la [901]."
    run = asker.ask("Translate that.", thread_id="t")
    assert (run["verdict"], run["sources"]) == ("FAIL", [])


def test_a_long_answer_is_shown_whole_to_be_reworded(filings, model):
    model.specialist = "Acme had revenue [1]. " * 400 + "That is the end of it."
    (http := filings()).ask(thread_id="t")
    model.supervisor = "Hello."
    http.ask("Translate that.", thread_id="t")
    assert "That is the end of it." in model.of("supervisor")[-1].text


@pytest.mark.slow
def test_a_file_holds_this_answer_the_last_one_or_one_result(sales, model):
    model.specialist = [
        query(),
        query("city, cost") + use("save_file", format="csv", evidence=2),
        "North sold 1,250 [1].",
    ]
    first = sales.ask(thread_id="t")
    assert sales.get(first["files"][0]["url"]).content.decode("utf-8-sig").replace(chr(34), "").split() == [
        "city,cost",
        "North,70",
        "South,90",
    ]
    for reply, expected in [("I have created the file.", "North sold 1,250"), ("Bắc bán 1.250 [901].", "Bắc bán")]:
        model.supervisor = [use("save_file", format="md"), reply]
        run = sales.ask("As Markdown, please.", thread_id="t")
        assert run["verdict"] == "PASS" and run["files"][0]["name"].endswith(".md")
        assert expected in sales.get(run["files"][0]["url"]).text
