"""Render a report as a self-contained web page. The page is built as a tree, so all text from a run is escaped."""

from xml.etree.ElementTree import Element, tostring

from deskhand.evals.report import Changes, Report, table
from deskhand.evals.scoring import CaseResult

POLICY = "default-src 'none'; style-src 'unsafe-inline'"
STYLE = """
:root { color-scheme: light dark; --line: light-dark(#d9dde3, #3a3f47); --dim: light-dark(#5a6270, #a3abb8) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.5rem; margin-bottom: 0 }
h2 { font-size: 1.1rem; margin: 2rem 0 .5rem }
p, dt, th, small { color: var(--dim); font-weight: normal }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { text-align: left; padding: .2rem 2rem .2rem 0; border-bottom: 1px solid var(--line) }
details { border-top: 1px solid var(--line); padding: .5rem 0 }
summary { cursor: pointer }
summary, dd, li { overflow-wrap: anywhere }
summary b { display: inline-block; width: 5.5rem }
summary small { margin-left: .75rem; white-space: nowrap }
dl { display: grid; grid-template-columns: 5.5rem 1fr; gap: .4rem 0; margin: .5rem 0 .25rem 1rem }
dd { margin: 0; white-space: pre-wrap }
.right { color: light-dark(#116932, #6fd693) }
.wrong { color: light-dark(#b3261e, #ff9c94) }
.unscored { color: var(--dim) }
"""


def page(report: Report, earlier: Report | None) -> str:
    title = f"Evaluation of {report.team}"
    about = f"{len(report.results)} cases · {', '.join(report.models)} · {report.created_at:%F %R} UTC"
    head = _tag(
        "head",
        Element("meta", charset="utf-8"),
        Element("meta", {"http-equiv": "Content-Security-Policy", "content": POLICY}),
        Element("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", title),
        _tag("style", STYLE),
    )
    rows = [
        _tag("tr", _tag("th", name), *(_tag("td", cell) for cell in cells)) for name, *cells in table(report, earlier)
    ]
    body = _tag("body", _tag("h1", title), _tag("p", about), _tag("table", *rows))
    if earlier:
        changes = Changes.between(earlier, report)
        body.append(_tag("h2", f"Since {earlier.created_at:%F %R} UTC: {changes}"))
        for word, changed in (("Worse", changes.worse), ("Better", changes.better)):
            links = [_tag("a", _heading(result), href=f"#case-{result.number}") for result in changed]
            body.extend([_tag("p", word), _tag("ul", *(_tag("li", link) for link in links))] if links else [])
    body.append(_tag("h2", "Cases"))
    body.extend(_case(result) for result in sorted(report.results, key=lambda result: result.right is not False))
    return f"<!doctype html>\n{tostring(_tag('html', head, body, lang='en'), 'unicode', method='html')}\n"


def _case(result: CaseResult) -> Element:
    case, run = result.case, result.run
    standing = {True: "right", False: "wrong", None: "unscored"}[result.right]
    steps = [step for step in run.steps if step.status == "tool_start" and step.content]
    fields = {
        "Why": result.reasons,
        "Before": "\n".join(f"{earlier.question}\n→ {earlier.answer}" for earlier in case.history),
        "Thread": case.thread,
        "Answer": run.answer,
        "Sources": "\n".join(f"[{source.id}] {source.location}" for source in run.sources),
        "Steps": "\n".join(f"{step.agent} → {step.tool}  {step.content}" for step in steps),
        "Check": "\n".join(step.content for step in run.steps if step.grade and step.tool and step.content),
        "Note": case.note,
    }
    summary = _tag(
        "summary",
        _tag("b", standing.capitalize(), **{"class": standing}),
        _tag("span", _heading(result)),
        _tag("small", f"{run.verdict or run.status} · {run.time_response:.1f} s"),
    )
    pairs = [part for name, text in fields.items() if text for part in (_tag("dt", name), _tag("dd", text))]
    opened = {"open": ""} if result.right is False else {}
    return _tag("details", summary, _tag("dl", *pairs), id=f"case-{result.number}", **opened)


def _heading(result: CaseResult) -> str:
    return f"{result.number}. {result.case.question}"


def _tag(name: str, *content: Element | str, **attributes: str) -> Element:
    element = Element(name, attributes)
    element.text = "".join(part for part in content if isinstance(part, str))
    element.extend(part for part in content if isinstance(part, Element))
    return element
