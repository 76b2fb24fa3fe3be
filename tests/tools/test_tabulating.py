import asyncio
import re
import threading

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.evidence import Evidence
from deskhand.core.tables import WholeTable
from deskhand.core.user import OPERATOR
from deskhand.knowledge.retriever import Passage
from deskhand.tools.base import ToolContext
from deskhand.tools.documents.tabulating.quotes import confirmed
from deskhand.tools.table_queries import query_tool
from tests.conftest import specialists, write
from tests.loopback import eventually
from tests.scripted import Reply, hand_to, until_set, use

NOTICE = {"name": "notice", "question": "How many days of notice end it?"}
RENEWS = {"name": "renews", "question": "Does it renew by itself?"}


def reading(prompt):
    cells = {"notice": re.search(r"ends on (\d+) days of notice", prompt.text).group(1, 0)}
    if renews := re.search("It renews each year", prompt.text):
        cells["renews"] = "Yes." if "c3.md" in prompt.text else "yes", renews[0]
    return prompt.cells(**{name: cell for name, cell in cells.items() if f"- {name}:" in prompt.text})


def tabulate(model, *columns, then="Done.", **more):
    model.prompts.clear()
    model.specialist = lambda prompt: (
        then.format(prompt.marker("tabulate_documents |")) if prompt.results and "{}" in then
        else then if prompt.results else use("tabulate_documents", columns=list(columns), **more)
    )  # fmt: skip


def table_of(model):
    return model.of("specialist")[-1].results[0]


@pytest.fixture
def contracts(serve, model):
    for at in range(6):
        renews = " It renews each year." * (at % 3 == 0)
        write(f"docs/c{at}.md", f"# Contract\n\nWe supply goods.{renews}\n\nIt ends on {100 + at} days of notice.")
    write("board/secret.md", "It ends on 777 days of notice.")
    model.supervisor, model.reader = hand_to("a", "Qqq"), reading
    tabulate(model, NOTICE)
    sources = ["docs", {"path": "board", "groups": "board"}]
    return lambda own=None, **team: serve(specialists=specialists(a={"documents": sources, **(own or {})}), **team)


@pytest.mark.parametrize(
    ("text", "value", "quote", "kept"),
    [
        ("It ends on 90 days' notice.", "90", "it ends on 90 days’  notice", "It ends on 90 days' notice."),
        ("It is new. It ends on ninety days. Sign.", "90 days", "ninety days", "It ends on ninety days."),
        ("Phí là 1.250.000 đồng.", "1,250,000 VND", "Phí là 1.250.000 đồng", "Phí là 1.250.000 đồng."),
        ("提前三十日\n书面通知。", "30", "三十日书面通知", "提前三十日 书面通知。"),
        ("(in millions)\nRevenue | 1,234", "$1,234 million", "Revenue | 1,234", "Revenue | 1,234"),
        ("It ends on March 1, 2027.", "2027-03-01", "ends on March 1, 2027", "It ends on March 1, 2027."),
        ("Interest is 5% a year.", "5%", "Interest is 5", "Interest is 5% a year."),
        ("We shall not renew it.", "yes", "renew it", "We shall not renew it."),
        ("Either party can end it.", "是，任何一方", "Either party", "Either party can end it."),
        ("It lasts two years.", "one year", "It lasts two years", None),
        ("It ends on 120 days.", "20", "20 days", None),
        ("The fee is 1,200 dollars.", "200", "200 dollars", None),
        ("The fee is 15 dollars.", "1.5", "The fee is 1.5 dollars", None),
        ("The fee is 1.5 dollars.", "15", "The fee is 15 dollars", None),
        ("It ends on 90 days.", "60", "It ends on 90 days", None),
        ("It lasts 3 years.", "3 months", "It lasts 3 years", None),
        ("It is nonrenewable.", "yes", "renewable", None),
        ("It renews.", "yes", "", None),
        ("It renews.", "see evil.example/x", "It renews", None),
    ],
)
def test_a_cell_is_kept_only_with_the_document_s_own_words(text, value, quote, kept):
    cell = confirmed(
        value, quote, [Passage(text="Nothing.", source="a"), Passage(text=text, source="a", place="page 2")]
    )
    assert (cell.value, cell.quote, cell.place) == ((value, kept, "page 2") if kept else ("", "", ""))
    assert cell.is_unconfirmed == (not kept)


@given(st.integers(1, 10**7), st.integers(1, 10**7), st.booleans())
def test_no_other_number_passes_for_the_one_in_a_document(true, said, is_grouped):
    def clause(number):
        return f"{number:{',' * is_grouped}} dollars are due"

    passages = [Passage(text=f"Each year, {clause(true)}.", source="a")]
    for quote in clause(true), clause(said):
        assert bool(confirmed(str(said), quote, passages).value) == (said == true)
    assert confirmed(str(true), clause(true), passages).value


def test_each_readable_document_gets_a_row_and_is_read_once(each_database, contracts, model, sign_in):
    http = contracts()
    an = sign_in(http, "an")
    tabulate(model, NOTICE, RENEWS, then="2 of the 6 documents renew {}.")
    run = an.ask(include_steps=True)
    assert run["verdict"] == "PASS" and [source["kind"] for source in run["sources"]] == ["table"]
    assert "covers 6 of the 6 documents" in table_of(model) and "renews is “yes”: 2." in table_of(model)
    assert "| c3.md | 103 | yes | It ends on 103 days of notice. | Contract | It renews each year. |" in table_of(model)
    assert not any("777" in prompt.text for prompt in model.prompts)
    progress = [step["progress"] for step in run["steps"] if step["status"] == "progress"]
    assert (progress[0], progress[-1], run["usage"]["model_calls"]) == ([0, 6], [6, 6], 6 + 4)

    def read_for(client, *columns):
        tabulate(model, *columns)
        client.ask()
        return len(model.of("reader"))

    binh = sign_in(http, "binh")
    assert [read_for(an, NOTICE), read_for(binh, RENEWS, NOTICE)] == [0, 0]
    assert read_for(binh, NOTICE) == 6, "another person's other column may have steered the model"
    assert read_for(sign_in(http, "chi", groups=("board",)), NOTICE) == 1 and "777" in table_of(model)
    write("docs/c2.md", "It ends on 45 days of notice.")
    eventually(lambda: read_for(an, NOTICE, RENEWS))
    assert len(model.of("reader")) == 1 and "| c2.md | 45 |" in table_of(model)


def test_a_table_says_what_was_not_confirmed_or_not_read(contracts, model, monkeypatch):
    monkeypatch.setenv("LLM_MAX_RETRIES", "0")

    def reader(prompt):
        if "c1.md" in prompt.text or ("c2.md" in prompt.text and "were refused" not in prompt.text):
            return prompt.cells(notice=("999", "It ends on 999 days"))
        return Reply(status=400) if "c4.md" in prompt.text else reading(prompt)

    model.reader = reader
    tabulate(model, NOTICE, then="See {}.", containing="supply goods")
    run = contracts().ask()
    table = table_of(model)
    assert "covers 5 of the 6 documents that hold “supply goods”" in table and "confirm their quote: 1." in table
    assert "| c1.md | NULL | notice not confirmed |" in table and "| c4.md | NULL | not read |" in table
    assert "| c2.md | 102 |" in table and "999" not in table and "(5/6)" in run["answer"]


@pytest.mark.slow
def test_a_table_proves_its_cells_and_not_the_model_s_own_words(contracts, model):
    http, column = contracts(limits={"retries": 0}), {"name": "999", "question": "Does it end on 103 days of notice?"}
    model.reader = lambda prompt: prompt.cells(notice=re.search(r"ends on (\d+) days", prompt.text).group(1, 0))

    def judged(answer):
        tabulate(model, column, then=answer)
        run = http.ask()
        return run["verdict"], [proof["kind"] for proof in run["proofs"] if len(proof["figure"]) > 2]

    assert judged("c3.md ends on 103 days {}.") == ("PASS", ["found"])
    assert column["question"] in model.of("validator")[-1].text
    assert judged("c3.md ends on 104 days {}.") != ("PASS", ["found"])
    assert judged("The fee is 999 {}.") != ("PASS", ["found"])


def test_a_long_document_is_read_by_its_relevant_parts(contracts, model):
    clauses = [f"# Clause {at}\n\n" + f"The goods of lot {at} are packed with care. " * 20 for at in range(60)]
    write("docs/long.md", "\n\n".join([*clauses[:40], "# End\n\nIt ends on 42 days of notice.", *clauses[40:]]))
    tabulate(model, NOTICE, name="long")
    contracts().ask()
    assert len(model.of("reader")[0].text) < 14_000 and "| long.md | 42 | read in part |" in table_of(model)


@pytest.mark.slow
def test_past_the_limit_the_asker_approves_and_the_reading_takes_none_of_the_turn_s_budget(contracts, model):
    async def slowly(prompt):
        await asyncio.sleep(0.6)
        return reading(prompt)

    model.reader, model.tokens_read = slowly, lambda prompt: 90_000 if prompt.role == "reader" else 100
    limits = {"reading_tokens": 1000, "readers": 1}
    http = contracts({"limits": limits}, limits={"seconds": 3}, prices={"scripted": {"input": 100, "output": 0}})
    [approval] = (run := http.ask())["approvals"]
    assert approval["why"] == "cost" and re.search(
        r"read 7 documents.* about [12],\d00 \(\$0.[12]\d\)", approval["reason"]
    )
    assert not model.of("reader")
    http.decide(approval)
    run = http.settled(run["run_id"])
    assert (run["verdict"], run["cut_short"]) == ("PASS", False) and run["usage"]["input_tokens"] > 600_000
    assert run["time_response"] > 7 * 0.6
    assert http.ask()["status"] == "completed", "nothing is left to read, so nobody is asked"


def test_calls_that_are_made_together_are_held_to_the_limit_together(contracts, model):
    calls = [use("tabulate_documents", columns=[column]) for column in (NOTICE, RENEWS)]
    model.specialist = calls[0] + calls[1]
    run = contracts(limits={"reading_tokens": 3000}).ask()
    assert [approval["why"] for approval in run["approvals"]] == ["cost"] and len(model.of("reader")) == 7


def test_no_approval_lifts_the_day_s_budget(contracts, model):
    run = contracts(budget={"per_day": 0.1}, prices={"scripted": {"input": 100, "output": 0}}).ask()
    assert run["status"] == "completed" and "cost more than is allowed" in table_of(model) and not model.of("reader")


def test_a_cancel_stops_the_reading_and_keeps_what_was_read(contracts, model):
    released = threading.Event()

    async def reader(prompt):
        if len(model.of("reader")) > 2:
            await until_set(released)
        return reading(prompt)

    model.reader, http = reader, contracts(limits={"readers": 1})
    run_id = http.start()
    eventually(lambda: len(model.of("reader")) == 3)
    assert http.post(f"/runs/{run_id}/cancel").json()["status"] == "cancelled"
    released.set()
    http.ask()
    assert len(model.of("reader")) in (3 + 5, 3 + 6), "the second document may not have been stored yet"


@pytest.mark.slow
def test_a_table_too_long_to_show_is_queried_and_charted_whole_in_a_later_turn(contracts, model):
    for at in range(300):
        write(f"docs/{'a-long-folder-name/' * 4}d{at}.md", f"It ends on {30 + at % 2 * 30} days of notice.")
    http = contracts()
    eventually(lambda: len(http.get("/documents").json()["documents"]) == 307, 60)
    tabulate(model, NOTICE, then="Here they are {}.", name="*name/d*")
    [source] = http.ask(thread_id="t")["sources"]
    assert source["cut"] and "covers 300 of the 300" in source["excerpt"] and "d99.md" not in source["excerpt"]
    query = use("query_table", sql="SELECT notice || ' days' AS notice, count(*) AS n FROM documents GROUP BY 1")
    model.supervisor = [
        use("draw_chart", kind="bar") + query,
        lambda p: f"150 need 30 days {p.marker('query_table |')}.",
    ]
    run = http.ask("Chart that.", thread_id="t")
    assert run["verdict"] == "PASS" and run["sources"][0]["table"] == source["table"]
    assert "60 days, n: 150" in http.get(run["charts"][0]["url"]).text


@pytest.mark.anyio
async def test_no_row_of_a_table_is_taken_for_a_total_or_a_heading():
    rows = [
        ["a.md", None],
        ["b.md", "$1,200"],
        ["c.md", "$300"],
        ["d.md", None],
        ["e.md", "$5"],
        ["Total.md", "$1,505"],
    ]

    async def find(id):
        return WholeTable(columns=["document", "fee"], rows=rows)

    made = [Evidence(kind="table", text="", table="id")]
    asked = {"sql": "SELECT count(*) AS n, sum(fee) AS fees FROM documents"}
    result = await query_tool(find, made).run(asked, ToolContext(OPERATOR, evidence=made))
    assert result.evidence[0].text.endswith("| 6 | 3010 |")
