"""Workflows of each shape."""

import asyncio
from typing import ClassVar

from pydantic import BaseModel
from workflows import Context, Workflow, step
from workflows.events import Event, HumanResponseEvent, InputRequiredEvent, StartEvent, StopEvent

from deskhand.core.evidence import Evidence
from deskhand.tools.external.assignment import current_assignment


class Draft(Event):
    text: str


class Critique(Event):
    text: str


class Polish(Workflow):
    """A branch and two loops."""

    @step
    async def write(self, ev: StartEvent | Critique) -> Draft | StopEvent:
        text = ev.text + "!" if isinstance(ev, Critique) else ev.query
        return Draft(text=text) if text else StopEvent(result="Nothing to polish.")

    @step
    async def critic(self, ev: Draft) -> Draft | Critique | StopEvent:
        if ev.text != ev.text.strip():
            return Draft(text=ev.text.strip())
        return StopEvent(result=ev.text) if ev.text.endswith("!!") else Critique(text=ev.text)


class Topic(StartEvent):
    query: str


class News(Event): ...


class Files(Event): ...


class Found(Event):
    marker: str


class Report(StopEvent):
    topic: str
    markers: list[str]


class Gather(Workflow):
    """Two steps that can end only if both are running."""

    def __init__(self):
        super().__init__()
        self.both = asyncio.Barrier(2)

    @step
    async def plan(self, ctx: Context, ev: Topic) -> News | Files | None:
        await ctx.store.set("topic", ev.query)
        ctx.send_event(News())
        ctx.send_event(Files())

    @step
    async def news(self, ev: News) -> Found:
        await self.both.wait()
        return Found(marker=current_assignment().cite(Evidence(text=f"news for {current_assignment().user.id}")))

    @step
    async def files(self, ev: Files) -> Found:
        await self.both.wait()
        return Found(marker=current_assignment().cite(Evidence(text=await current_assignment().complete("files"))))

    @step
    async def join(self, ctx: Context, ev: Found) -> Report | None:
        if found := ctx.collect_events(ev, [Found, Found]):
            return Report(topic=await ctx.store.get("topic"), markers=sorted(each.marker for each in found))
        return None


class Claim(BaseModel):
    item: str


class Confirm(InputRequiredEvent):
    amount: int


class Decision(HumanResponseEvent):
    approved: bool
    response: str


class Refund(Workflow):
    """It asks a person while another step is still at work."""

    @step
    async def assess(self, ctx: Context, ev: StartEvent) -> Confirm | Files:
        await ctx.store.set("claim", Claim(item=ev.query))
        ctx.send_event(Files())
        return Confirm(amount=40, prefix="Hoàn tiền?")

    @step
    async def file(self, ev: Files) -> Found:
        await asyncio.sleep(0.05)
        return Found(marker="filed")

    @step
    async def settle(self, ctx: Context, ev: Decision | Found) -> StopEvent | None:
        if not (both := ctx.collect_events(ev, [Decision, Found])):
            return None
        decision, found = both
        item = (await ctx.store.get("claim")).item
        prompt = f"{item} {found.marker} {decision.amount} {decision.approved} {decision.response}"
        return StopEvent(result=await current_assignment().complete(prompt))


class Signatures(Workflow):
    """It waits inside a step, for two people at once."""

    @step
    async def send(self, ev: StartEvent) -> list[Draft]:
        return [Draft(text="an"), Draft(text="binh")]

    @step
    async def sign(self, ctx: Context, ev: Draft) -> Found:
        who = {"who": ev.text}
        answer = await ctx.wait_for_event(HumanResponseEvent, InputRequiredEvent(**who), requirements=who)
        return Found(marker=f"{ev.text}: {answer.response}")

    @step
    async def join(self, found: list[Found]) -> StopEvent:
        return StopEvent(result=", ".join(sorted(each.marker for each in found)))


class Name(HumanResponseEvent): ...


class AskName(InputRequiredEvent):
    answered_by: ClassVar = Name


class Interview(Workflow):
    """Of its two kinds of question, only the first says what answers it."""

    @step
    async def greet(self, ev: StartEvent) -> AskName:
        return AskName()

    @step
    async def named(self, ev: Name) -> Confirm | StopEvent:
        return StopEvent(result=f"Hello, {ev.response}") if ev.approved else Confirm(amount=1)

    @step
    async def decided(self, ev: Decision) -> StopEvent:
        return StopEvent(result=ev.response)
