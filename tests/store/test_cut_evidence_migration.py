"""The migration that turns sentences in stored evidence into the fields `cut` and `empty`."""

import json

from deskhand.agents.state import State
from tests.store.test_migrations import EACH_KIND, execute, upgrade


@EACH_KIND
def test_a_run_that_an_earlier_release_left_waiting_still_knows_what_was_cut(restore, kind):
    expected = {
        ("sql", "Only the first 1 rows are shown. There are more.\n\n| n |\n|---|\n| 1 |"): (True, False),
        ("web", "The start.\n… (cut: the rest is too long to show)"): (True, False),
        ("sql", "No rows match.\n\n| n |\n|---|"): (False, True),
        ("sql", "| a | b |\n|---|---|\n| NULL | NULL |"): (False, True),
        ("sql", "| n |\n|---|\n| 0 |"): (False, False),
        ("document", "No rows match."): (False, False),
    }
    id = restore(f"format-1/{kind}")["runs"]["waiting for approval"]
    [(stored,)] = execute("SELECT state FROM deskhand_runs WHERE id = :id", id=id)
    state = json.loads(stored) | {"evidence": [{"kind": source, "text": text} for source, text in expected]}
    execute("UPDATE deskhand_runs SET state = :state WHERE id = :id", state=json.dumps(state), id=id)
    upgrade()
    [(stored,)] = execute("SELECT state FROM deskhand_runs WHERE id = :id", id=id)
    evidence = State.model_validate_json(stored).evidence
    assert {(item.kind, item.text): (item.cut, item.empty) for item in evidence} == expected
