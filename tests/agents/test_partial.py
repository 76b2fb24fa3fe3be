import json
from dataclasses import replace

import pytest

from deskhand.agents.notices import notice
from deskhand.agents.profiles import PROFILES
from deskhand.tools.documents import listing
from deskhand.tools.limits import ToolLimits
from tests.conftest import specialists, write
from tests.scripted import hand_to, use


@pytest.fixture
def notes(serve, model, monkeypatch):
    limits = ToolLimits(document_characters=300)
    monkeypatch.setitem(PROFILES, "standard", replace(PROFILES["standard"], tool_limits=limits))
    monkeypatch.setattr(listing, "MOST", 6)
    for name in "abcdefgh":
        write(f"docs/note-{name}.md", f"Team {name} enters hours in Tallybook.")
    write("docs/law.md", "".join(f"# {word}\n\n{word * 50}.\n\n" for word in ("Pay ", "Tax ", "Tip ", "Fee ")))
    model.supervisor = hand_to("a", "Tallybook")
    return lambda **keys: serve(limits={"retries": 0}, specialists=specialists(a={"documents": "docs", **keys}))


def then_citing(phrase, *calls):
    def reply(prompt):
        return calls[len(prompt.results)] if len(prompt.results) < len(calls) else f"See {prompt.marker(phrase)}."

    return reply


def test_an_answer_says_what_was_not_read(notes, model):
    http, law, listed = notes(), {"document": "law.md"}, {"containing": "Tallybook"}
    whole = [use("read_document", **law, start=start) for start in (1, 2, 3, 4)]
    for question, phrase, calls, warning in [
        ("Summarise the law.", "Pay Pay", whole[:1], notice("part_of_document", "English", "`law.md` (25%)")),
        ("Summarise the law.", "Pay Pay", whole, ""),
        ("What is the tip?", "Tip Tip", [use("read_document", **law, section="Tip")], ""),
        ("Who uses Tallybook?", "enters hours", [], ""),
        ("Which notes mention Tallybook?", "enters hours", [], notice("part_of_search", "English")),
        ("哪些文档提到它？", "8 of the", [use("list_documents", **listed)], notice("part_of_list", "Chinese", "6/8")),
        ("Which notes name it?", "8 of the", [use("list_documents", **listed, start=at) for at in (1, 7)], ""),
    ]:
        model.specialist = then_citing(phrase, *calls)
        run = http.ask(question)
        assert (run["answer"].partition("\n\n")[2], run["verdict"]) == (warning, "PASS"), question


def test_a_section_that_was_read_to_its_end_is_not_partial(notes, model):
    write(
        "docs/long.md",
        "# Leave\n\n" + "\n\n".join(f"{word * 110}." for word in ("Rest ", "Sick ")) + "\n\n# Pay\n\nSoon.",
    )
    http, first = notes(), use("read_document", document="long.md", section="Leave")
    for calls, partial in [
        ([first], True),
        ([first, use("read_document", document="long.md", section="Leave", start=2)], False),
    ]:
        model.specialist = then_citing("Rest Rest", *calls)
        http.ask("What does it say of leave?")
        assert ("passages of long.md" in model.of("validator")[-1].text) == partial


def test_the_size_of_a_collection_confirms_no_figure(notes, model):
    write("docs/more.md", "# One\n\nText.\n\n# Other\n\nText.\n\n" * 15)
    http = notes()
    for answer, verdict in {"The document allows 42 days [1].": "FAIL", "I searched 42 passages [1].": "PASS"}.items():
        model.specialist = answer
        assert http.ask("How long?")["verdict"] == verdict
        assert "best 5 of the 42 passages" in model.of("validator")[-1].text


def test_reading_is_no_way_around_a_gated_search(notes, model):
    notes(approve=["search_vectordb", "list_documents"]).ask("Well?")
    assert list(model.of("specialist")[0].tools) == ["search_vectordb", "list_documents"]


def test_a_team_s_own_tool_of_the_same_name_is_kept(notes, model):
    def read_document(number: int) -> str:
        """Read from the archive."""
        return f"Scroll {number}"

    model.specialist = then_citing("Scroll", use("read_document", number=7))
    assert (
        notes(functions=[read_document], read_only="read_document").ask("Well?")["sources"][0]["location"]
        == "read_document"
    )


def test_a_small_model_is_given_the_list_or_the_documents_that_it_needs(notes, model, monkeypatch):
    monkeypatch.setenv("LLM_PROFILE", "small")
    replies = {
        "Label each": "request",
        "Which is needed next": json.dumps({"next": "list_documents"}),
        "Give the arguments": json.dumps({"containing": "hours"}),
        "Reply yes or no": "Yes",
        "": "See [1].",
    }
    model.specialist = lambda prompt: next(reply for phrase, reply in replies.items() if phrase in prompt.text)
    http = notes()
    assert http.ask("Which documents mention hours?")["sources"][0]["excerpt"].startswith("8 of the 9 documents")
    assert http.ask("Compare note-b with note-h.")["verdict"] == "PASS"
    assert "[1] note-b.md\nTeam b enters hours in Tallybook.\n\n[2] note-h.md\nTeam h" in model.prompts[-1].text
