"""Work out what a file says, whatever its format: the verdict and its caveats, the answer, its tables and sources."""

from dataclasses import dataclass
from typing import NamedTuple

from deskhand.core.events import Run, Source
from deskhand.core.text import web_address
from deskhand.core.text.language import language_of
from deskhand.exports.formats import Material
from deskhand.exports.nodes import Node, parsed, text_of
from deskhand.exports.tables import FileTable, name_of, tables_of_answer, tables_of_sources
from deskhand.exports.wording import FileWording


class ListedSource(NamedTuple):
    source: Source
    name: str
    """The source's name and place, with its date and any warning."""
    url: str | None


@dataclass(frozen=True)
class FileContents:
    run: Run
    say: FileWording
    only_rows: bool
    """Whether the file has one source's rows and nothing else."""
    verdict: str
    is_sound: bool
    """Whether the answer passed its check, answers the question, and has no caveat."""
    caveats: list[str]
    blocks: list[Node]
    """The answer's paragraphs, lists and tables."""
    charts: list[str]
    answer_tables: list[FileTable]
    source_tables: list[FileTable]
    sources: list[ListedSource]

    @property
    def title(self) -> str:
        return " ".join(self.run.question.split())

    @property
    def byline(self) -> str:
        """The verdict and the day of the answer, on one line."""
        return f"{self.verdict} · {self.run.created_at:%Y-%m-%d}"


def contents_of(material: Material) -> FileContents:
    run = material.run
    languages = (language_of(text, by_common_words=True) for text in (run.question, run.answer))
    say = FileWording(next(filter(None, languages), None))
    results = [source.excerpt for source in run.sources if source.kind in ("sql", "table")]
    blocks = [] if material.only_rows else parsed(run.answer, results)
    verdict, caveats = _verdict(run), _caveats(run, say)
    return FileContents(
        run,
        say,
        material.only_rows,
        verdict=say(verdict),
        is_sound=verdict == "sourced" and not caveats,
        caveats=caveats,
        blocks=blocks,
        charts=material.charts,
        answer_tables=list(tables_of_answer(run, blocks, say)),
        source_tables=list(tables_of_sources(material, say)),
        sources=[_listed(source, material, say) for source in run.sources],
    )


def _verdict(run: Run) -> str:
    """Return the name of the words for the verdict. A reply of "not found" may pass, but it proves nothing."""
    if run.verdict not in ("FAIL", "AMBIGUOUS") and run.outcome in ("not_found", "needs_input"):
        return str(run.outcome)
    return "sourced" if run.verdict == "PASS" and (run.sources or run.restricted) else run.verdict or "UNCHECKED"


def _caveats(run: Run, say: FileWording) -> list[str]:
    seen = dict.fromkeys(proof.figure for proof in run.proofs if proof.kind == "seen")
    caveats = [
        run.notice,
        run.cut_short and say("cut_short"),
        run.unverified and say("unverified", "; ".join(run.unverified)),
        *(say("doubted", " ".join(map(text_of, parsed(sentence)))) for sentence in run.unsupported),
        seen and say("seen", "; ".join(seen)),
        run.restricted and say("restricted"),
    ]
    return [str(caveat) for caveat in caveats if caveat]


def _listed(source: Source, material: Material, say: FileWording) -> ListedSource:
    is_whole = source.kind == "table" and source.table in material.tables
    parts = [
        name_of(source, say),
        source.date.value if source.date and source.date.kind in ("effective", "stated") else "",
        say("superseded") if source.superseded else "",
        say("cut") if source.cut and not is_whole else "",
    ]
    return ListedSource(source, " · ".join(filter(None, parts)), web_address(source.url))
