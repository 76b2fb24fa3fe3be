"""The benchmarks that need no data, in a short form, so that they go on working. No time is judged here."""

import asyncio
import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from benchmarks import million, tabulating
from benchmarks.race import __main__ as race
from benchmarks.race import script
from tests.conftest import lacking
from tests.postgres import programs

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]


def test_each_side_of_the_race_answers_with_the_calls_that_it_is_said_to_make(monkeypatch, capsys):
    if not (programs() and find_spec("langchain_openai")):
        lacking("PostgreSQL and the `race` extra")
    monkeypatch.setattr(script, "A_TOKEN", 0.001)
    monkeypatch.setattr(script, "FIRST_TOKEN", 0.3)
    calls = {"textbook": 5, "tuned": 3, "speculating": 3}
    results = asyncio.run(
        race.main(list(calls), rounds=1, turns=1, users=3, seconds=1, rest=0.1, thread=2, embedding="none")
    )
    assert {side: rounds[0]["alone"]["calls"] for side, rounds in results.items()} == calls
    assert "| Checked answer |" in capsys.readouterr().out


def test_a_restarted_server_finds_what_the_first_one_did(capsys):
    million.main(size=17_000, against=None, keep=None, searches=10, kinds=["hybrid"])
    assert capsys.readouterr().out.splitlines()[-1].endswith("MB | 1.000 |")


@pytest.mark.parametrize("postgres", [False, True])
def test_a_table_survives_a_kill_and_is_repeated_with_no_reading(capsys, postgres):
    if postgres and not programs():
        lacking("PostgreSQL")
    tabulating.main(documents=60, readers=4, seconds=0.1, postgres=postgres)
    said = capsys.readouterr().out
    assert "and 0 documents read" in said and int(re.search(r"(\d+) documents were read twice", said)[1]) <= 8


def test_the_simulation_counts_its_turns_and_notices_a_missing_rule():
    def run(*options):
        return subprocess.run(
            [sys.executable, "-m", "benchmarks.secrets", *options], cwd=ROOT, capture_output=True, text=True, check=True
        ).stdout

    assert "| turns | 3 |" in run("--turns", "3", "--seed", "1")
    assert "| steps: " in run("--turns", "25", "--mutations", "steps")
