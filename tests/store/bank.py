"""The team that snapshots are taken of, and the script that its model follows before and after an upgrade.

A snapshot keeps its own copy of FILES. The script serves every snapshot, so add questions to it and remove none.
"""

import json
import threading
from pathlib import Path

from tests.scripted import Reply, hand_to, until_set, use

TEAM = """\
name: lotus
specialists:
  library:
    description: Rates and policies.
    documents: [docs, {path: internal, groups: [staff]}]
  teller:
    description: Accounts and payments.
    functions: ["tools.py:balance", "tools.py:audit", "tools.py:pay", "tools.py:close"]
    bind: {key: call.key}
    approve: [pay, {tool: close, by: managers}]
  analyst: {description: Charts., python: true}
  refunds: {description: Refunds., workflow: "tools.py:Refund"}
"""

TOOLS = '''\
import asyncio
from pathlib import Path

from workflows import Context, Workflow, step
from workflows.events import HumanResponseEvent, InputRequiredEvent, StartEvent, StopEvent

from deskhand import Evidence, current_assignment


async def record(line, hold=False):
    with Path("calls.log").open("a") as log:
        print(line, file=log)
    while hold and Path("hold").exists():
        await asyncio.sleep(0.02)


async def balance(account: str) -> str:
    """Read a balance."""
    await record(f"balance {account}")
    return "The balance is 420 dong."


async def audit(key: str) -> str:
    """Audit the account."""
    await record(f"audit {key}", hold=True)
    return "The audit is clean."


async def pay(to: str) -> str:
    """Pay someone."""
    await record(f"pay {to}", hold=True)
    return "The payment is made."


async def close() -> str:
    """Close the account."""
    await record("close")
    return "The account is closed."


class Review(InputRequiredEvent):
    letter: str


class Refund(Workflow):
    @step
    async def draft(self, ctx: Context, ev: StartEvent) -> Review:
        await record("draft refund")
        await ctx.store.set("amount", 75)
        return Review(letter="We will refund you")

    @step
    async def send(self, ctx: Context, ev: HumanResponseEvent) -> StopEvent:
        await record(f"send refund to {current_assignment().user.id}: {ev.response}")
        letter = f"{ev.letter} {await ctx.store.get('amount')} dong"
        return StopEvent(result=f"{letter} {current_assignment().cite(Evidence(text=letter))}.")
'''

FILES = {
    "team.yaml": TEAM,
    "tools.py": TOOLS,
    "docs/贷款/房贷.md": "# 房贷\n\n房贷利率是 7.2%。\n",
    "internal/vault.md": "# Vault\n\nThe vault's door opens at 8.\n",
}
UPLOADS = {
    "tiết kiệm.md": ("# Tiết kiệm\n\nLãi suất tiết kiệm là 5,5%.\n", ""),
    "bonus.md": ("# Bonus\n\nThe yearly bonus is 900 dong.\n", "staff"),
}
"""By name: the text, and the groups that it is restricted to."""

TOPICS = {"tiết kiệm.md": "deposits", "房贷.md": "mortgages", "bonus.md": "rewards", "vault.md": "strongroom"}
"""For each document, a word that is not in it and that only its vector matches."""

SETTINGS = {"EMBEDDING_MODEL": "openai-compatible:scripted"}
CHART = 'draw_chart("bar", "Loans", ["May", "June"], {"loans": list(range(3, 5))})\nprint("There are 7 loans.")'

QUESTIONS = {
    "Lãi suất tiết kiệm?": ("library", None, "Lãi suất tiết kiệm là 5,5%"),
    "What is the yearly bonus?": ("library", None, "The yearly bonus is 900 dong"),
    "房贷利率是多少？": ("library", None, "房贷利率是 7.2%"),
    "Chart the loans.": ("analyst", use("run_python", code=CHART), "There are 7 loans"),
    "Close my account.": ("teller", use("close"), "The account is closed"),
    "Pay Dung.": ("teller", use("pay", to="dung"), None),
    "Pay Binh.": ("teller", use("balance", account="payer") + use("pay", to="binh"), "The payment is made"),
    "Refund me.": ("refunds", None, None),
    "What is my balance?": ("teller", use("balance", account="own"), "The balance is 420 dong"),
    "What is the joint balance?": ("teller", use("balance", account="joint"), "The balance is 420 dong"),
    "Audit me.": ("teller", use("audit"), "The audit is clean"),
    "Pay Giang.": ("teller", use("pay", to="giang"), None),
    "What is the offer?": ("library", None, "The offer is TAMARIND"),
    "What is in the budget?": ("library", None, "item: rent"),
    "When does the branch open?": ("library", None, "The branch opens at 9"),
    "Is there parking?": ("library", None, "Parking is free for 90 minutes"),
    "Có phòng tập không?": ("library", None, "Phòng tập ở tầng 2"),
    "Do you sell gold?": ("library", None, "We sell gold"),
}
"""By question: the specialist, the tools that it calls, and the words of the evidence that it answers with."""

NOT_FOUND = "I searched, and could not find that."
TWO_PARTS = "What is my balance? When does the vault's door open?"
PREAMBLE = "Thank you for waiting. " * 10
"""Makes an answer long enough to be cut off after some of it has been sent."""


def calls():
    """What the tools have run in this folder."""
    return sorted(Path("calls.log").read_text().splitlines()) if Path("calls.log").exists() else []


class Script:
    """Each reply depends on the prompt alone. So a run that lost a result calls its tool again, or cannot cite it."""

    def __init__(self, model, *, small=False):
        model.supervisor, model.specialist = self._supervisor, self._small if small else self._specialist
        model.validator = lambda prompt: prompt.grade(outcome="not_found" if NOT_FOUND in prompt.text else "answered")
        model.topics = [f"(?i){word}|{name.removesuffix('.md')}" for name, word in TOPICS.items()]
        self.stalls = None
        """A reply never comes to a prompt that holds this phrase."""

    def _supervisor(self, prompt):
        question = prompt.messages[-1]["content"]
        if question == "Fail.":
            return Reply(status=400)
        return hand_to(QUESTIONS[question][0], question) if question in QUESTIONS else "You are welcome."

    async def _specialist(self, prompt):
        await self._stall(prompt)
        [question] = [question for question in QUESTIONS if question in prompt.messages[1]["content"]]
        _, call, evidence = QUESTIONS[question]
        if call and not prompt.results:
            return call
        if not evidence:
            return "I cannot confirm the payment."
        if evidence not in prompt.text:
            return NOT_FOUND
        if question == "What is the joint balance?" and "999" not in prompt.text:
            return f"The balance is 999 dong {prompt.marker(evidence)}."
        return f"{PREAMBLE if question == 'What is my balance?' else ''}{evidence} {prompt.marker(evidence)}."

    async def _small(self, prompt):
        await self._stall(prompt)
        if prompt.schema:
            desk = "library" if "vault" in prompt.text else "teller"
            choice = "answer" if "420" in prompt.text else "balance"
            fields = {"desk": desk, "next": choice, "account": "own"}
            return json.dumps({name: fields[name] for name in prompt.schema["properties"]})
        if "Label each message" in prompt.text:
            return "request"
        if "yes or no" in prompt.text:
            return "Yes"
        evidence = "The vault's door opens at 8" if "opens at" in prompt.text else "The balance is 420 dong"
        return f"{evidence} {prompt.marker(evidence)}."

    async def _stall(self, prompt):
        if self.stalls and self.stalls in prompt.text:
            await until_set(threading.Event())
