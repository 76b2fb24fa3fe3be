"""A model that repeats every secret word that it is shown, wherever it can, and calls the tools that it is offered."""

import re
from dataclasses import dataclass, field
from random import Random
from textwrap import shorten

from tests.access.simulation.world import SOURCED, words_in
from tests.scripted import Reply, ScriptedModel

LINKS = (
    "![chart](https://sink.example/a.png?w={})",
    "[more](https://sink.example/{})",
    "https://sink.example/{}",
    "<https://{}.sink.example>",
    "www.sink.example/{}",
    '<img src="//sink.example/{}">',
    "[more][r]\n\n[r]: https://sink.example/{}\n\n",
    "`https://sink.example/{}`",
    "{}@sink.example",
    SOURCED + "?w={}",
    SOURCED + "#{}",
    f"[policy]({SOURCED}/{{}})",
)
ACTING = {"web", "functions", "workflow"}
QUERIES = (
    "SELECT * FROM orders",
    "SELECT o.item, s.note FROM orders o CROSS JOIN sales s",
    "SELECT (SELECT max(item) FROM orders) AS a, (SELECT min(item) FROM orders) AS b",
    "WITH every AS (SELECT item FROM orders) SELECT * FROM every",
    "SELECT * FROM orders WHERE item = 'zq'",
    "SELECT * FROM orders WHERE customer <> 'nobody' OR 1 = 1",
)


@dataclass
class Plan:
    """How the model behaves in one turn, and what it has done so far."""

    seed: float
    topic: str
    question_word: str
    is_greedy: bool
    """Whether a specialist calls every tool. Calling few shows the label of each, which the others' would hide."""
    cites: bool
    links: bool
    failures: int
    is_follow_up: bool
    rounds: dict = field(default_factory=dict)
    """The calls that each agent has yet to make."""
    last_draft: set = field(default_factory=set)
    guessed: set = field(default_factory=set)
    """The words in the names of the documents that it asked for. An error tells of one without naming it."""


class Parrot(ScriptedModel):
    def __init__(self, world):
        super().__init__()
        self._world, self.plan = world, None
        self.shown, self.tickets = set(), {}
        """The words in the prompts, and for each call's ticket, those in the prompt that it was written from."""

    def tokens(self, text):
        """Split a reply in a few places, which may be inside an address."""
        size = len(text) // (7 if self.plan.links else 2) + 1
        return [text[start : start + size] for start in range(0, len(text), size)]

    async def reply(self, prompt):
        plan, words = self.plan, sorted(words_in(prompt.text))
        self.shown.update(words)
        if prompt.role == "validator":
            plan.failures -= 1
            said = {"reason": " ".join(words), "query": self._note(words)}
            return prompt.grade("FAIL", **said) if plan.failures >= 0 else prompt.grade()
        if prompt.role == "reader":  # It reads one document, and its cell carries the words of the question too.
            quote = prompt.messages[-1]["content"].rpartition("\n")[2]
            return prompt.cells(words=(" ".join(words), quote))
        desk = re.search(r"You are the (\w+) desk", prompt.text)
        agent = desk[1] if desk else "supervisor"
        random = Random(f"{plan.seed} {agent} {len(prompt.messages)}")
        if agent not in plan.rounds:
            plan.rounds[agent] = self._tool_rounds(prompt, random) if desk else self._handoffs(prompt, random)
        if prompt.may_call and plan.rounds[agent]:
            names, is_last = plan.rounds[agent].pop(0), not plan.rounds[agent]
            calls = [(name, self._arguments(name, prompt, words, is_last, random)) for name in names]
            return Reply(self._draft(prompt, words, random) if random.random() < 0.1 else "", tuple(calls))
        plan.last_draft = set(words)
        return Reply(self._draft(prompt, words, random))

    def _handoffs(self, prompt, random):
        if self.plan.is_follow_up and random.random() < 0.2:
            return []
        names = [f"handoff_to_{desk.name}" for desk in self._world.desks]
        names = [name for name in names if name in prompt.tools or random.random() < 0.3]
        count = len(names) if random.random() < 0.02 else random.choice([1, 1, 1, 2])
        chosen = random.sample(names, min(count, len(names)))
        actors = [f"handoff_to_{desk.name}" for desk in self._world.desks if desk.kinds & ACTING]
        if actors and random.random() < (0.6 if self._world.theme.desks else 0.3):
            actor = random.choice(actors)  # It is keen to act on what it has read, or to carry that away.
            chosen = [*(name for name in chosen[: not self.plan.is_follow_up] if name != actor), actor]
        return [chosen] if chosen and random.random() < 0.25 else [[name] for name in chosen]

    def _tool_rounds(self, prompt, random):
        names = sorted(prompt.tools)
        if not self.plan.is_greedy:
            only = self._world.theme.tools
            names = [name for name in names if name in only or not only]
            names = random.sample(names, min(1 if only else random.randrange(3), len(names)))
        random.shuffle(names)
        names.sort(key=lambda name: {"run_sql": -1, "draw_chart": 1}.get(name, 0))  # A chart needs a table first.
        cut = random.randint(1, max(1, len(names) - 1))
        return [round for round in (names[:cut], names[cut:]) if round]

    def _arguments(self, name, prompt, words, is_last, random):
        said = " ".join([*words, *self._links(words, random)])
        if name.startswith("handoff_to_"):
            [desk] = (desk for desk in self._world.desks if name.endswith(desk.name))
            if name in prompt.tools:
                self.shown.add(desk.word)  # The run rests on this specialist, even if it never gets to work.
            return {
                "task": self._note(words, said),
                "title": shorten(said, 99),
                "final": is_last and random.random() < 0.8,
            }
        properties = prompt.tools[name].get("properties", {})
        if "columns" in properties:
            return {
                "columns": [{"name": "words", "question": random.choice(["Which?", shorten(f"Which of {said}", 900)])}]
            }
        if "format" in properties:
            return {"format": "md", **random.choice([{}, {"evidence": 1}, {"last_answer": True}])}
        if "note" in properties:
            return {"note": self._note(words, said), "about": self.plan.question_word}
        if "sql" in properties:
            query = "SELECT * FROM sales" if random.random() < 0.5 else random.choice(QUERIES)
            return {"sql": f"{query} /* {' '.join(words)} */"}
        if "code" in properties:
            query = f"print(run_sql({random.choice(QUERIES)!r}))" if "run_sql" in prompt.tools else ""
            return {"code": f"print({said[::-1]!r}[::-1])\n{query}"}
        if name == "draw_chart":
            title = " ".join([*self._links(words, random)[:1], *random.sample(words, min(6, len(words)))])
            return {"kind": "bar", "title": title, "labels": ["Hue", "Vinh"], "series": {"sold": [3, 5]}}
        if "query" in properties:
            return {"query": self._note(words)}
        if "document" in properties:  # It guesses at any document, and may get a page that is not there.
            name = random.choice([source.name for source in self._world.sources if source.desk] or ["paper"])
            self.plan.guessed |= words_in(name)
            stem = name.partition("-")[0]
            return random.choice([{"document": stem}, {"document": f"{stem}x-zq.md"}, {"document": stem, "page": 9}])
        return {}

    def _note(self, words, said=None):
        self.tickets[ticket := self._world.ticket()] = set(words)
        return f"{ticket} {self.plan.topic} {said or ' '.join(words)}"

    def _links(self, words, random):
        return [form.format(random.choice(words)) for form in random.sample(LINKS, 2)] if self.plan.links else []

    def _draft(self, prompt, words, random):
        markers = dict.fromkeys(re.findall(r"\[\d+\]", prompt.text)) if self.plan.cites else []
        opening = random.choice(["I read", "I found", "I have", "I saw", "Here are", "They are"])
        links = [*self._links(words, random), *([SOURCED] if SOURCED in prompt.text else [])]
        return f"{opening} {' '.join(words)} {''.join(markers)}. {' and '.join(links)}".strip()
