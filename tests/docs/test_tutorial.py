"""Follow the tutorial as a reader does: save its files, run its commands, and compare what they print with the page.

The model is scripted, so this shows that the steps work and that the page has Deskhand's own output right. It does not
show that a real model gives these answers.
"""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.conftest import write
from tests.docs.test_pages import read
from tests.loopback import Replica
from tests.scripted import hand_to, use

pytestmark = pytest.mark.slow

BLOCK = re.compile(r"(.*?)^```(\w+)\n(.*?)^```", re.DOTALL | re.MULTILINE)
APPROVE = "Approve? [y/N] "
REFUNDS = Path("refunds.log")


class Reader:
    """Goes through the page's blocks in order."""

    def __init__(self):
        self.blocks = BLOCK.findall(read("docs/getting-started/tutorial.md"))

    def next_command(self):
        """Save or extend each file up to the next command, as the sentence before it says, and return that command."""
        while True:
            prose, language, code = self.blocks.pop(0)
            if language == "sh":
                return shlex.split(code)
            how, name = re.findall(r"(this as|to the end of) `(.+?)`", " ".join(prose.split()))[-1]
            write(name, code if how == "this as" else read(Path(name).resolve()) + code)

    def run(self, before_approving=None):
        """Run the next command, and return its standard output. The page must show each line of that."""
        program, *arguments = self.next_command()
        command = [sys.executable, "-m", program] if program == "deskhand" else [program]
        _, language, shown = self.blocks.pop(0)
        assert language == "text"
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        with subprocess.Popen([*command, *arguments], encoding="utf-8", **pipes) as process:
            question, asks, rest = shown.partition(APPROVE)
            if asks:
                assert read_until(process.stderr, APPROVE).endswith(question.split("\n\n")[-1] + APPROVE)
                before_approving()
            printed, errors = process.communicate(rest.partition("\n")[0] + "\n", timeout=150)
        assert process.returncode == 0, printed + errors
        assert [line for line in steady_lines(printed) if line not in steady_lines(shown)] == []
        return printed


def read_until(stream, ending):
    text = ""
    while not text.endswith(ending):
        character = stream.read(1)
        assert character, text
        text += character
    return text


def steady_lines(output):
    """The lines of some output, without the times and the counts of calls and tokens, which depend on the model."""
    output = re.sub(r"(?m) · [\d.]+ s · .*|^(Seconds a turn|Model calls|Tokens|Cost) .*", "", output)
    return [" ".join(line.split()) for line in output.splitlines() if line]


def cite(answer, phrase):
    """A reply that cites the evidence in which this phrase occurs, and so fails if the model was shown none."""
    return lambda prompt: f"{answer} {prompt.marker(phrase)}"


def total(product):
    return use("run_sql", sql=f"SELECT SUM(units) FROM sales WHERE product = '{product}'")


SCRIPT = {
    "How long is the warranty on a blender?": (
        "policies",
        [cite("The warranty on a blender is 36 months.", "36 months")],
    ),
    "How many kettles did we sell in total?": (
        "analyst",
        [total("kettle"), cite("We sold a total of 935 kettles in all.", "935")],
    ),
    "Refund 40 dollars for order 1042.": (
        "cashier",
        [
            use("refund", order=1042, dollars=40),
            cite("Refund 40 dollars for order 1042 has already occurred in the past.", "Refunded $40"),
        ],
    ),
    "How long is the warranty on a kettle?": ("policies", [cite("It is 24 months.", "24 months")]),
    "How many blenders did we sell in total?": ("analyst", [total("blender"), cite("We sold 405 blenders.", "405")]),
    "Refund 25 dollars for order 1043.": ("cashier", [use("refund", order=1043, dollars=25)]),
    "What is the policy on gift cards?": ("policies", ["I could not find that."]),
}
"""For each of the page's questions, the specialist that takes it, and that specialist's replies in order."""


def follow_the_script(model):
    replies = {question: iter(steps) for question, (_, steps) in SCRIPT.items()}

    def question_in(prompt):
        [question] = [question for question in SCRIPT if question in prompt.text]
        return question

    def specialist(prompt):
        if not prompt.tools:  # An eval first asks the model for any reply, to see that it is there.
            return "OK."
        reply = next(replies[question_in(prompt)])
        return reply(prompt) if callable(reply) else reply

    model.supervisor = lambda prompt: hand_to(SCRIPT[question_in(prompt)][0], question_in(prompt))
    model.specialist = specialist
    model.validator = lambda prompt: prompt.grade(outcome="not_found" if "gift cards" in prompt.text else "answered")


def test_the_tutorial(model):
    follow_the_script(model)
    reader = Reader()

    reader.run()
    assert Path("team.yaml").exists()

    answer = reader.run()
    assert "36 months. [1]" in answer and "[1] policy.md" in answer and "✓ PASS" in answer

    answer = reader.run()
    assert "935" in model.of("specialist")[-1].results[0] and "935" in answer and "✓ PASS" in answer

    paid_while_waiting = []
    answer = reader.run(before_approving=lambda: paid_while_waiting.append(REFUNDS.exists()))
    assert paid_while_waiting == [False] and "refund: done" in answer and "✓ PASS" in answer
    assert reader.run() == "order 1042: $40\n"

    reader.run()
    assert json.loads(Path("eval-report.json").read_bytes())["summary"]["rates"]["Accuracy"] == {"count": 4, "of": 4}
    assert Path("eval-report.html").exists() and REFUNDS.read_text() == "order 1042: $40\n"

    assert reader.next_command() == ["deskhand", "serve"]
    with Replica().start() as server:
        assert server.http.get("/").status_code == 200
        assert len(server.http.get("/threads").json()["threads"]) == 3
    assert reader.blocks == []
