"""Look for text on which our patterns and parsers take more than linear time or memory.

    python -m benchmarks.growth [--only NAME ...]

Hostile texts repeat a short unit, or nest one, with or without a word before it. They are made from the words and signs
of every regular expression in the source. Each pattern first gets those made from itself. Those that slow any pattern
down, with a fixed list and a seeded sample of the rest, then go to each function that reads outside text, at ten times
the usual size.
Files are read in a process with limits on time and memory, so a reader is at fault here only if it crashes.
"""

import argparse
import ast
import importlib
import itertools
import logging
import pkgutil
import random
import re
import signal
import sys
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path
from re import _parser
from typing import NamedTuple

import deskhand
from deskhand import readers
from deskhand.agents import prompts
from deskhand.agents.state import Exchange
from deskhand.checks import BUILT_IN
from deskhand.checks.base import Draft
from deskhand.checks.figures import tracing
from deskhand.core import text
from deskhand.core.errors import DeskhandError
from deskhand.core.evidence import Evidence
from deskhand.core.text import intents, language, markers, small_talk
from deskhand.knowledge.index import terms
from deskhand.tools.sql.queries import guard

SIZE = 40_000
"""Characters: ten times a long draft, and more than the longest question."""
SLOW_SECONDS, GIVE_UP_SECONDS = 1, 10
WORST_GROWTH, MOST_MEGABYTES = 2.5, 100
"""A text four times as long may take this much more than four times the time."""
UNITS = [
    *'1aA.,-`$([*_<|#>"\\一万ộ@\n\t 十',
    *("1 ", "1,", "1.", "1-", "1+", "1 + ", "1 = ", "(1", "[1", "[1]", "[1] ", "a.", "a@", "a-", "A ", "a. ", "1%"),
    *("one ", "hundred ", "twenty-", "một ", "mươi ", "triệu ", "一百", "$1 ", "1 km ", "1/1/", "May 1 ", "```\n"),
    *("| 1 ", "| a | 1 |\n", "- a\n", "# a\n", "a://", "\\frac{1}{", "“a ", "<b>", "<p>a", "Total: 1\n", "I have "),
]
NESTS = [("[1", "]"), ("(", ")"), ("(1+", ")"), ("\\frac{", "}{2}"), ("<div>", "</div>"), ("[", "]"), ("> ", "\n")]
CLASSES = {"CATEGORY_DIGIT": "1", "CATEGORY_SPACE": " ", "CATEGORY_WORD": "a"}


class Shape(NamedTuple):
    unit: str
    closing: str = ""
    lead: str = ""
    """What a pattern may need to see before it reads the units at all."""

    def text(self, size):
        count = size // len(self.unit + self.closing)
        return f"{self.lead}{self.unit * count}1{self.closing * count}!"

    def __repr__(self):
        return repr(self.text(3 * len(self.unit + self.closing)))


def check(draft, evidence):
    made = Draft(markers.normalise(draft, 1), "What is the total?", [Evidence(text=evidence, kind="document")])
    return [rule(made) for rule in BUILT_IN]


def read(suffix):
    return lambda given: readers.read(f"file{suffix}", given.encode(errors="replace"))


def understand(given):
    wishes = [one for name, one in vars(intents).items() if name.startswith(("asks_", "wants_"))]
    return language.language_of(given), language.is_question(given), [wish(given) for wish in wishes]


TARGETS = {
    "a draft": lambda given: (check(given, "The fee is 25 euros."), small_talk.is_small_talk(given)),
    "evidence": lambda given: check('It says "the fee is 26 euros a month" at a.example, or $312 a year [1].', given),
    "a question": understand,
    "a history": lambda given: prompts.recent([Exchange(question=given, answer=given)], SIZE),
    "a query": terms.weigh,
    "a secret": text.redact,
    "SQL": lambda given: guard.vet(f"SELECT {given[: len(given) * guard.MAX_LENGTH // SIZE - 7]}", "duckdb", []),
    **{f"a {suffix} file": read(suffix) for suffix in (".md", ".txt", ".html", ".csv", ".rst", ".json", ".eml")},
}


def patterns():
    """Those that modules keep, and those that are written into a call."""
    found = set()
    for info in pkgutil.walk_packages(deskhand.__path__, "deskhand."):
        if "__main__" in info.name or "migrations" in info.name:
            continue
        module = importlib.import_module(info.name)
        found |= {value for value in vars(module).values() if isinstance(value, re.Pattern)}
        for node in ast.walk(ast.parse(Path(module.__file__).read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func).startswith("re.") and node.args:
                with suppress(ValueError, TypeError, re.error):
                    found.add(re.compile(ast.literal_eval(node.args[0])))
    return sorted((one for one in found if isinstance(one.pattern, str)), key=lambda one: one.pattern)


def words_of(tree):
    """The runs of literal characters in a parsed pattern, and one member of each class."""
    word = ""
    for kind, value in tree:
        if str(kind) == "LITERAL":
            word += chr(value)
            continue
        yield word
        word = ""
        if str(kind) == "IN":
            for how, member in value[:4]:
                yield (
                    chr(member)
                    if str(how) == "LITERAL"
                    else chr(member[0])
                    if str(how) == "RANGE"
                    else CLASSES.get(str(member), "")
                )
        for inner in value if isinstance(value, tuple) else ():
            for branch in inner[:4] if isinstance(inner, list) else [inner]:
                if isinstance(branch, _parser.SubPattern):
                    yield from words_of(branch)
    yield word


def seconds(function, given):
    signal.setitimer(signal.ITIMER_PROF, GIVE_UP_SECONDS)
    began = time.process_time()
    try:
        with suppress(DeskhandError, KeyboardInterrupt):
            function(given)
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return time.process_time() - began


def shapes_for(pattern, chance):
    def some(things, count):
        return chance.sample(things, min(len(things), count))

    words = sorted(set(words_of(_parser.parse(pattern.pattern, pattern.flags))) - {""})
    pairs = list(map("".join, itertools.product([*words, "1", "a"], [*words, " ", "\n"])))
    plain = [*words[:40], *some(pairs, 60), "a", "1", " "]
    leads = [word + space for word in ["a", "1", *some(words, 20)] for space in ("", " ")]
    signs = [*"aA1 \n", "a ", "A ", *some([word for word in words if len(word) == 1], 8)]
    return [*map(Shape, plain), *(Shape(sign, lead=lead) for lead in leads for sign in signs)]


def suspects(every, chance):
    """For each pattern, the shape on which a search is slowest, if that is slow; and all the shapes that were tried."""
    slow, tried = set(), set()
    for pattern in every:
        times = {}
        for shape in shapes_for(pattern, chance):
            times[shape] = seconds(pattern.findall, shape.text(2000))
            if times[shape] > SLOW_SECONDS:
                break
        tried |= times.keys()
        worst = max(times, key=times.get)
        if times[worst] > 0.004:
            slow.add(worst)
    return sorted(slow), sorted(tried)


def megabytes(function, given):
    tracemalloc.start()
    seconds(function, given)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def main(only):
    logging.disable()
    tracing.MOST_SECONDS = 0.1  # What the limit does not cover is what must be linear.
    signal.signal(signal.SIGPROF, signal.default_int_handler)
    chance, faults = random.Random(0), 0
    slow, tried = suspects(every := patterns(), chance)
    shapes = list(
        dict.fromkeys([*map(Shape, UNITS), *itertools.starmap(Shape, NESTS), *slow, *chance.sample(tried, 30)])
    )
    print(f"{len(every)} patterns, {len(tried):,} shapes tried on them, {len(shapes)} on each function\n")
    print("| Input | Slowest, s | On | Memory then, MB |\n|---|---|---|---|")
    for name, function in TARGETS.items():
        if only and name not in only:
            continue
        seconds(function, "Load what is needed.")
        times, is_limited = {}, name.endswith(" file")
        for shape in shapes:
            try:
                small = seconds(function, shape.text(SIZE // 4))
                times[shape] = seconds(function, shape.text(SIZE)) if small > SLOW_SECONDS / 16 else 4 * small
            except Exception as error:
                faults += 1
                print(f"FAULT: {name} of {shape!r} raises {error!r:.100}")
                continue
            most = min(max(SLOW_SECONDS, 4 * small * WORST_GROWTH), GIVE_UP_SECONDS)
            if times[shape] >= most and not is_limited:
                faults += 1
                print(f"FAULT: {name} of {shape!r} takes {small:.2f} s, then {times[shape]:.2f} s", flush=True)
        worst = max(times, key=times.get)
        memory = megabytes(function, worst.text(SIZE + 8))
        faults += memory > MOST_MEGABYTES and not is_limited
        print(f"| {name.capitalize()} | {times[worst]:.2f} | `{worst!r}` | {memory:.0f} |", flush=True)
    return faults


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    arguments.add_argument("--only", nargs="+", choices=list(TARGETS), metavar="NAME")
    sys.exit(bool(main(arguments.parse_args().only)))
