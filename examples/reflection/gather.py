"""Parallel steps: read three sources at once, then write one answer from the notes."""

from pathlib import Path

from workflows import Context, Workflow, step
from workflows.events import Event, StartEvent, StopEvent

from deskhand import Evidence, current_assignment

SOURCES = sorted(Path(__file__).with_name("sources").glob("*.md"))


class Source(Event):
    path: Path


class Note(Event):
    text: str


class Gather(Workflow):
    @step
    async def fan_out(self, ctx: Context, ev: StartEvent) -> Source | None:
        for path in SOURCES:
            ctx.send_event(Source(path=path))
        return None

    @step(num_workers=3)
    async def read(self, ev: Source) -> Note:
        assignment, text = current_assignment(), ev.path.read_text(encoding="utf-8")
        marker = assignment.cite(Evidence(text=text, title=ev.path.stem, location=ev.path.name))
        note = await assignment.complete(
            f"{text}\nQuestion: {assignment.task}\n\n"
            "In one sentence, name this supplier and give its facts that bear on the question. Do not compare."
        )
        return Note(text=f"{marker} {note}")

    @step
    async def combine(self, ctx: Context, ev: Note) -> StopEvent | None:
        if (notes := ctx.collect_events(ev, [Note] * len(SOURCES))) is None:
            return None  # Some are still being read.
        assignment, found = current_assignment(), "\n".join(sorted(note.text for note in notes))
        answer = await assignment.complete(
            f"{found}\n\nQuestion: {assignment.task}\n\n"
            "Answer in one or two sentences, using only the notes. End with the note's number in square brackets."
        )
        return StopEvent(result=answer)
