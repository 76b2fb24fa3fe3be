"""Gather the addresses that a turn may show: those in its sources and in what people wrote, never a model's own."""

from collections.abc import Iterator
from urllib.parse import unquote

from pydantic import JsonValue

from deskhand.access import links, reading
from deskhand.agents import earlier, prompts
from deskhand.agents.state import SUPERVISOR, Call, State
from deskhand.config.team import TeamConfig
from deskhand.core.events import Run, Source
from deskhand.core.evidence import Evidence
from deskhand.core.text import as_stored, paragraphs

RUN_CODE = ("run_python", "run_sql", "query_attachments", "query_table")
"""The tools that run a model's code. That can make their errors say anything, and they mark what it has `computed`."""


class SourcedAddresses:
    """The addresses that one turn may show. Its sources are read only once a text has an address, and then once."""

    def __init__(self, state: State, team: TeamConfig) -> None:
        self._state, self._team = state, team
        self._keys: set[str] = set()
        self._read: set[str] = set()
        """The keys of the calls whose results have been read."""
        self._read_evidence: set[int] = set()
        self._written = self._composed = ""
        """The arguments of those calls, and the same without the sourced addresses in them."""
        self._has_begun = False

    def allows(self, address: str) -> bool:
        return self._knows(address) or (self._catch_up() and self._knows(address))

    def cut(self, text: str) -> str:
        """Return Markdown with a notice in place of each address that has no source."""
        return links.cut(text, self.allows, self._state.language)

    def cutter(self) -> links.Cutter:
        return links.Cutter(self.allows, self._state.language)

    def masked(self, text: str, *, is_code: bool = False) -> str:
        """Return plain text with dots over each address that has no source."""
        return links.masked(text, self.allows, is_code=is_code)

    def in_result(self, run: Run) -> Run:
        """Return the run without unsourced addresses in the texts that go with its answer."""
        charts = [chart.model_copy(update={"title": self.masked(chart.title)}) for chart in run.charts]
        sources = [self._in_source(source) for source in run.sources]
        # A completed run's answer has been cut already, and its proofs point into it.
        answer = run.answer if run.status == "completed" else self.cut(run.answer)
        return run.model_copy(update={"answer": answer, "charts": charts, "sources": sources})

    def _in_source(self, source: Source) -> Source:
        texts: dict[str, str | None] = {"request": self.masked(source.request, is_code=True)}
        if not source.document_id:
            texts |= {name: self.masked(getattr(source, name)) for name in ("title", "location", "excerpt")}
            texts["url"] = source.url if source.url and self.masked(source.url) == source.url else None
        return source.model_copy(update=texts)

    def _knows(self, address: str) -> bool:
        return links.is_sourced(address, self._keys)

    def _catch_up(self) -> bool:
        """Read the sources that have not been read yet, and return whether that gave more addresses."""
        state, known = self._state, len(self._keys)
        if not self._has_begun:
            self._keys |= links.spellings_in(paragraphs(*self._from_people()))
            self._has_begun = True
        if len(self._read_evidence) < len(state.evidence):
            for number, item in enumerate(state.evidence, 1):
                if number not in self._read_evidence and item.document_id and not item.computed:
                    self._keys |= links.spellings_in(_text_of(item))
                    self._read_evidence.add(number)
        for call in (call for handoff in state.work.calls for call in _with_inner_calls(handoff)):
            if call.key not in self._read and call.result is not None:
                self._read_result(call)
                self._read.add(call.key)
        return len(self._keys) > known

    def _from_people(self) -> Iterator[str]:
        state, team = self._state, self._team
        specialists = reading.specialists_for(team, state.user)
        yield from (prompts.instructions(team, SUPERVISOR, *specialists), team.fallback or "", state.question)
        yield from (specialist.description for specialist in specialists.values())
        yield prompts.asker(state)
        for exchange in state.history:
            yield from (exchange.question, *exchange.vouched_addresses)
        yield from (item.url or "" for item in earlier.evidence_of(state).values() if item.kind == "web")

    def _read_result(self, call: Call) -> None:
        """Add the addresses that a call returned, except any that a model gave to this call or to an earlier one."""
        evidence = {number: self._state.evidence[number - 1] for number in call.evidence}
        if call.tool in RUN_CODE:
            read = (paragraphs(*item.addresses) if item.computed else _text_of(item) for item in evidence.values())
            self._keys |= links.spellings_in(paragraphs(*read))
            self._read_evidence.update(evidence)
        if call.tool in RUN_CODE or (call.work and not evidence):
            return
        # A model can invent the name of a tool, and the error then repeats that name.
        written = unquote("\n".join(_strings([call.tool if call.hindrance else "", call.arguments])))
        if call.work:
            written = paragraphs(written, *(unquote(item.request) for item in evidence.values()))
        written = paragraphs(*dict.fromkeys([written, as_stored(written)]))
        self._written += f"\n{written.lower()}"
        self._composed += f"\n{links.without_sourced(written, self._knows).lower()}"
        said = [] if call.work else [call.result or ""]
        for number, item in evidence.items():
            if not (number in self._read_evidence or item.computed):
                said.append(_text_of(item))
                if item.kind == "web" and item.url:  # A search may name a site, and still find real pages on it.
                    self._keys |= {key for key in links.spellings_in(item.url) if key.lower() not in self._written}
            self._read_evidence.add(number)
        found = links.spellings_in(paragraphs(*said))
        self._keys |= {key for key in found if not links.is_echo(key, self._written, self._composed)}


def _with_inner_calls(handoff: Call) -> list[Call]:
    return [*(handoff.work.calls if handoff.work else []), handoff]


def _text_of(item: Evidence) -> str:
    return paragraphs(item.title, item.location, item.url or "", item.text)


def _strings(value: JsonValue) -> Iterator[str]:
    """Yield the values in a call's arguments, however deeply they are nested, and any key that could be an address."""
    if isinstance(value, dict):
        yield from (key for key in value if not key.isidentifier())
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _strings(each)
    else:
        yield str(value)
