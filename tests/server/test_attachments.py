import base64
import json
import re
from pathlib import Path

import pytest
import yaml

from deskhand import Team
from deskhand.core.errors import InputError
from tests.conftest import specialists, write
from tests.loopback import deskhand, eventually
from tests.scripted import hand_to, use

pytestmark = pytest.mark.slow

OFFER = b"The offer is TAMARIND."


def attach(http, name="offer.md", content=OFFER, **params):
    return http.post("/attachments", files={"file": (name, content)}, params=params)


@pytest.fixture
def quoting(model):
    model.supervisor = hand_to("a", "What is the offer?")
    model.specialist = lambda prompt: "It is TAMARIND [1]." if "TAMARIND" in prompt.text else "I could not find it."


def test_an_attachment_belongs_to_its_thread_and_goes_with_it(each_database, serve, model, quoting, sign_in):
    http = serve(specialists=specialists(a={"documents": True}))
    an, binh, root = sign_in(http, "an"), sign_in(http, "binh"), sign_in(http, "root", "admin")
    id = attach(an).json()["id"]
    asking = {"json": {"question": "Well?", "attachments": [id]}, "headers": {"Idempotency-Key": "k"}}
    assert binh.post("/agent", **asking).status_code == 404
    run, again = (an.post("/agent", **asking).raise_for_status().json() for _ in range(2))
    assert (run["sources"][0]["location"], run["attachments"][0]["name"]) == ("offer.md", "offer.md")
    assert again["run_id"] == run["run_id"] and '["offer.md"]' in model.of("supervisor")[0].text
    assert an.ask(thread_id=run["thread_id"])["sources"] and not an.ask()["sources"]
    assert not binh.ask(thread_id=run["thread_id"])["sources"]
    for ids in [id], ["unknown"]:
        assert an.post("/agent", json={"question": "Well?", "attachments": ids}).status_code == 404
    assert [person.get(f"/documents/{id}/file").status_code for person in (an, binh)] == [200, 404]
    assert root.get("/documents").json() == {"documents": []}
    assert root.post("/search/vector", json={"query": "offer"}).json()["documents"] == [[]]
    an.delete(f"/threads/{run['thread_id']}").raise_for_status()
    assert an.get(f"/documents/{id}/file").status_code == 404
    assert not any(b"TAMARIND" in path.read_bytes() for path in Path(".deskhand").glob("*.sqlite*"))


def test_a_vague_question_is_shown_the_file_and_a_table_is_queried_beside_the_team_s_own(serve, model):
    write("sales.csv", "city,total\nHuế,1\n")
    model.supervisor = hand_to("a", "What is this?")
    model.specialist = [use("query_attachments", sql="SELECT sum(amount) AS total FROM chi_phí"), "It is 1,230 [2]."]
    http = serve(specialists=specialists(a={"sql": "sales.csv"}))
    id = attach(http, "C:\\me\\Chi phí.csv", "item;amount\nrent;1200\ntea;30\n").json()["id"]
    run, first = http.ask(attachments=[id]), model.of("specialist")[0]
    assert "item: rent" in first.text and {"run_sql", "read_attachment"} <= set(first.tools)
    assert (run["verdict"], "| 1230 |" in run["sources"][0]["excerpt"]) == ("PASS", True)


def test_tables_whose_long_names_begin_alike_are_all_there_to_be_found(serve, model):
    write("sales.csv", "city,total\nHuế,1\n")
    model.supervisor = hand_to("a", "What is this?")
    http = serve(specialists=specialists(a={"sql": "sales.csv"}))
    ids = [attach(http, f"{'export' * 11} {day}.csv", f"item,{day}\ntea,1\n").json()["id"] for day in ("mon", "tue")]
    http.ask(attachments=ids)
    schema = model.of("specialist")[0].messages[0]["content"]
    assert re.search(r"\bmon\b", schema) and re.search(r"\btue\b", schema)


def test_quotas_refusals_and_expiry(each_database, serve, quoting, constant_pruning, monkeypatch):
    http = serve(attachments={"files": 2, "megabytes": 0.01})
    refused = [attach(http, "a.exe"), attach(http, content=b""), attach(http, content=b"a " * 6000)]
    assert [reply.status_code for reply in refused] == [400, 400, 413] and "is empty" in refused[1].text
    used, unused = (attach(http).json()["id"] for _ in range(2))
    assert [attach(http).status_code, attach(http, user_id="binh").status_code] == [413, 200]
    http.ask(attachments=[used])
    assert [http.delete(f"/attachments/{id}").status_code for id in (used, unused)] == [404, 200]
    unused = attach(http).json()["id"]
    monkeypatch.setattr("deskhand.runs.retention.UNUSED_SECONDS", 0)
    eventually(lambda: http.get(f"/documents/{unused}/file").status_code == 404)
    assert http.get(f"/documents/{used}/file").content == OFFER


def test_file_parts_of_a_chat_are_stored_once_however_often_they_are_sent(serve, quoting):
    http = serve(attachments={"files": 3})
    data = {"filename": "offer.md", "file_data": f"data:text/markdown;base64,{base64.b64encode(OFFER).decode()}"}
    for file in data, {"file_id": attach(http).json()["id"]}:
        messages = [{"role": "user", "content": [{"type": "text", "text": "Well?"}, {"type": "file", "file": file}]}]
        for _ in range(2):
            reply = http.post("/v1/chat/completions", json={"messages": messages}).raise_for_status().json()
            assert reply["choices"][0]["message"]["content"] == "It is TAMARIND [1]."
            messages += [reply["choices"][0]["message"], {"role": "user", "content": "And?"}]


def test_files_of_one_name_are_told_apart_and_the_same_file_counts_once(each_database, serve, model):
    model.supervisor = hand_to("a", "What is this?")
    query = "SELECT sum(cost) AS total FROM (FROM bill UNION ALL FROM bill_2 UNION ALL FROM bill_3)"
    http = serve(specialists=specialists(a={"documents": True}))

    def bill(cost, name="bill.csv"):
        return attach(http, name, f"item,cost\ntea,{cost}\n").json()["id"]

    first = http.ask(attachments=[bill(100), bill(20)])
    assert [one["name"] for one in first["attachments"]] == ["bill.csv", "bill (2).csv"]
    model.specialist = [use("read_attachment", document="bill (2).csv"), use("run_sql", sql=query), "Done."]
    http.ask(thread_id=first["thread_id"], attachments=[bill(20), bill(3, "Bill.csv")])
    told = model.of("specialist")[-1].text
    assert '["bill.csv", "bill (2).csv", "Bill (3).csv"]' in told and "That is the whole of bill (2).csv" in told
    assert "| 123 |" in told and "bill has the rows of bill.csv only" in told


def file_part(name, text):
    return {"type": "file", "file": {"filename": name, "file_data": base64.b64encode(text.encode()).decode()}}


def chat(http, *turns, **headers):
    """Each turn is the files of one of the user's messages."""
    messages = []
    for files in turns:
        question = {"role": "user", "content": [{"type": "text", "text": "Well?"}, *files]}
        messages += [question, {"role": "assistant", "content": "Done."}]
    return http.post("/v1/chat/completions", json={"messages": messages[:-1]}, headers=headers)


def test_a_chat_that_gains_files_keeps_its_thread_and_counts_each_once(each_database, serve, model, quoting):
    http = serve(attachments={"files": 4})
    turns = [[file_part("note.md", f"Note {number}.")] for number in range(3)]
    turns.append([{"type": "file", "file": {"file_id": attach(http).json()["id"]}}])
    for _ in range(3):  # The good file is stored before the bad one is refused.
        assert chat(http, [*turns[0]], [file_part("empty.md", "")]).status_code == 400
    replies = [chat(http, *turns[:count]).raise_for_status().json() for count in (1, 2, 2, 3, 4, 4)]
    assert len({reply["thread_id"] for reply in replies}) == 1
    assert '["offer.md", "note.md", "note (2).md", "note (3).md"]' in model.of("supervisor")[-1].text


def test_chats_that_begin_with_the_same_file_do_not_read_each_other_s_later_ones(serve, model, quoting):
    http = serve()
    rules, one, other = ([file_part(f"{name}.md", f"The {name}.")] for name in ("rules", "one", "other"))
    threads = [chat(http, *turns).json()["thread_id"] for turns in ([rules, one], [rules], [rules, other]) * 2]
    assert threads[0] == threads[3] != threads[1] == threads[2] == threads[5]
    assert '["rules.md", "other.md"]' in model.of("supervisor")[-1].text


def test_a_file_does_not_take_a_chat_from_the_person_who_has_it(serve, model, sign_in):
    http = serve(handover={"by": "support"})
    root, webui = sign_in(http, "root", "admin"), sign_in(http, "webui", "service")
    headers = {"X-OpenWebUI-User-Id": "an", "X-OpenWebUI-Chat-Id": "c1"}
    asking = {"messages": [{"role": "user", "content": "Can I talk to a human?"}]}
    webui.post("/v1/chat/completions", json=asking, headers=headers).raise_for_status()
    [handover] = root.get("/handovers").json()["handovers"]
    root.post(f"/handovers/{handover['id']}/take").raise_for_status()
    reply = chat(webui, [], [file_part("receipt.md", "Paid.")], **headers).raise_for_status().json()
    assert (reply["handover"]["kind"], model.of("supervisor")) == ("message", [])
    [id] = set(re.findall(r'"id":"(\w+)","name":"receipt.md"', root.get(f"/handovers/{handover['id']}").text))
    assert root.get(f"/documents/{id}/file").content == b"Paid."


@pytest.mark.anyio
async def test_from_python(quoting):
    async with Team(specialists=specialists(a={})) as team:
        assert (await team.ask("Well?", attachments=[write("offer.md", OFFER)])).answer == "It is TAMARIND [1]."
        with pytest.raises(InputError, match=r"Cannot attach gone\.md"):
            await team.ask("Well?", attachments=["gone.md"])


@pytest.mark.slow
def test_from_the_terminal(quoting):
    write("team.yaml", yaml.safe_dump({"specialists": specialists(a={})}))
    done = deskhand("ask", "Well?", "--json", "--attach", str(write("offer.md", OFFER)))
    assert json.loads(done.stdout)["answer"] == "It is TAMARIND [1].", done.stderr
