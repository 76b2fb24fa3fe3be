"""Build the graph of a team or a workflow, and render it as Mermaid, SVG or a self-contained web page."""

import re
import unicodedata
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from html import escape
from textwrap import wrap
from types import NoneType
from typing import Any, Literal

from deskhand.access import reading
from deskhand.config.team import Specialist, TeamConfig
from deskhand.core.text import redact
from deskhand.core.user import OPERATOR, User
from deskhand.core.user_code import name_of
from deskhand.diagrams.layout import Edge, NodeBox, Point, arrange

Kind = Literal["agent", "event", "end", "person"]
COLUMNS, CHARACTER, LINE = 44, 7.6, 17

STYLE = """
svg{--page:#fff;--ink:#1c2430;--dim:#566070;--line:#8791a0;--agent:#e6eefc;--end:#dff3e5;--person:#fdf0d3}
@media(prefers-color-scheme:dark){
svg{--page:#14181f;--ink:#e6eaf0;--dim:#a6b0bf;--line:#707b8c;--agent:#1f2f4d;--end:#1b3a29;--person:#463714}}
svg{background:var(--page);font:12px system-ui,sans-serif}
rect{fill:var(--page);stroke:var(--line)}.agent{fill:var(--agent)}.end{fill:var(--end)}.person{fill:var(--person)}
text{fill:var(--dim);text-anchor:middle}rect+text{fill:var(--ink)}.agent+text{font-weight:700}
path{fill:none;stroke:var(--line);stroke-width:1.3}marker path{fill:var(--line);stroke:none}
"""
PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>{title}</title>
<style>body{{color-scheme:light dark;font-family:system-ui,sans-serif;text-align:center;margin:2rem 1rem}}
svg{{max-width:100%;height:auto}}@media(prefers-color-scheme:dark){{body{{background:#14181f;color:#e6eaf0}}}}</style>
<h1>{title}</h1>
{svg}
</html>
"""


@dataclass(frozen=True)
class Node:
    kind: Kind
    name: str
    notes: tuple[str, ...] = ()

    @property
    def lines(self) -> list[str]:
        lines = [_plain(self.name)]
        for note in map(_plain, self.notes):
            lines += wrap(note, COLUMNS * len(note) // max(_columns(note), 1) or 1, max_lines=3, placeholder="…")
        return lines


@dataclass(frozen=True)
class Diagram:
    title: str
    nodes: dict[Hashable, Node]
    edges: list[Edge]
    sideways: bool = False

    def mermaid(self) -> str:
        ids = {key: f"n{number}" for number, key in enumerate(self.nodes)}
        lines = [f"flowchart {'LR' if self.sideways else 'TD'}"]
        for key, node in self.nodes.items():
            label = "<br>".join(re.sub(r"[^\w ,.-]|\b_", lambda sign: f"#{ord(sign[0])};", line) for line in node.lines)
            lines.append(f'    {ids[key]}["{label}"]' if node.kind == "agent" else f'    {ids[key]}(["{label}"])')
        lines += [f"    {ids[source]} --> {ids[target]}" for source, target in self.edges]
        return "\n".join(lines) + "\n"

    def svg(self) -> str:
        boxes = {key: NodeBox(*self._turn(_size(node))) for key, node in self.nodes.items()}
        layout = arrange(boxes, self.edges)
        width, height = (round(length) for length in self._turn(layout.size))
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" role="img" width="{width}" height="{height}"'
                f' viewBox="0 0 {width} {height}"><title>{escape(_plain(self.title))}</title><style>{STYLE}</style>',
                '<marker id="tip" markerWidth="6" markerHeight="6" refX="6" refY="3" orient="auto">'
                '<path d="M0 0L6 3L0 6z"/></marker>',
                *(f'<path d="{"".join(self._curves(route))}" marker-end="url(#tip)"/>' for route in layout.routes),
                *("".join(self._shapes(node, boxes[key])) for key, node in self.nodes.items()),
                "</svg>",
            ]
        )

    def html(self) -> str:
        return PAGE.format(title=escape(_plain(self.title)), svg=self.svg())

    def _turn(self, point: Point) -> Point:
        return (point[1], point[0]) if self.sideways else point

    def _curves(self, route: list[Point]) -> Iterator[str]:
        for number, ((x1, y1), (x2, y2)) in enumerate(zip(route[::2], route[1::2], strict=True)):
            middle, straight = (y1 + y2) / 2, y2 - (y2 - y1) / 5  # An arrowhead needs a straight run.
            points = [(x1, y1), (x1, middle), (x2, middle - (y2 - y1) / 10), (x2, straight), (x2, y2)]
            start, *curve, end = ("{:.1f} {:.1f}".format(*self._turn(point)) for point in points)
            yield f"{'L' if number else 'M'}{start}C{' '.join(curve)}L{end}"

    def _shapes(self, node: Node, box: NodeBox) -> Iterator[str]:
        (x, y), (width, height) = self._turn((box.x, box.y)), self._turn((box.width, box.height))
        yield (
            f'<rect class="{node.kind}" x="{x - width / 2:.1f}" y="{y - height / 2:.1f}"'
            f' width="{width:.1f}" height="{height:.1f}" rx="{6 if node.kind == "agent" else 15}"/>'
        )
        lines = node.lines
        for number, line in enumerate(lines):
            yield f'<text x="{x:.1f}" y="{y + 4 + (number - (len(lines) - 1) / 2) * LINE:.1f}">{escape(line)}</text>'


def of_team(team: TeamConfig, user: User = OPERATOR) -> Diagram:
    """Return a diagram of the specialists that this user may ask. It names kinds of tool, but no address or path."""
    specialists = reading.specialists_for(team, user)
    nodes: dict[Hashable, Node] = {0: Node("end", "question"), "supervisor": Node("agent", "supervisor")}
    nodes |= {name: Node("agent", name, (each.description, *_abilities(each))) for name, each in specialists.items()}
    nodes |= {"validator": Node("agent", "validator", (f"retries: {team.limits.retries}",)), 1: Node("end", "answer")}
    edges: list[Edge] = [(0, "supervisor"), ("validator", 1)]
    edges += [edge for name in specialists for edge in [("supervisor", name), (name, "validator")]]
    if not specialists:
        edges.append(("supervisor", "validator"))
    return Diagram(team.name, nodes, edges, sideways=True)


def of_workflow(reference: Any) -> Diagram:
    """Return a diagram of a workflow's steps, and of the events that their annotations say pass between them."""
    from workflows.events import HumanResponseEvent, InputRequiredEvent, StartEvent, StopEvent

    from deskhand.tools.external.workflow import load

    workflow = load(reference)
    steps = workflow._step_configs()
    edges: list[Edge] = [
        (name, kind) for name, step in steps.items() for kind in step.return_types if kind is not NoneType
    ]
    events = sorted(workflow.events, key=lambda kind: (not issubclass(kind, StartEvent), kind.__name__))
    for name, step in steps.items():
        accepted = tuple(step.accepted_events)
        edges += [
            (kind, name)
            for kind in events
            if kind in accepted or (step.accept_event_subclasses and issubclass(kind, accepted))
        ]
    responses = [kind for kind in events if issubclass(kind, HumanResponseEvent)]
    nodes: dict[Hashable, Node] = {}
    for kind in events:
        if issubclass(kind, InputRequiredEvent):
            nodes[kind] = Node("person", kind.__name__, ("waits for a person",))
            edges += [(kind, each) for each in responses if each is getattr(kind, "answered_by", each)]
        else:
            nodes[kind] = Node("end" if issubclass(kind, StartEvent | StopEvent) else "event", kind.__name__)
    return Diagram(type(workflow).__name__, nodes | {name: Node("agent", name) for name in steps}, edges)


def _abilities(specialist: Specialist) -> Iterator[str]:
    kinds = [kind for kind in specialist.kinds if kind != "functions"]
    functions = [f"{name_of(each)}()" for each in specialist.functions]
    if kinds or functions:
        yield f"uses: {', '.join(kinds + functions)}"
    if specialist.approve:
        yield f"needs approval: {', '.join(gate.tool for gate in specialist.approve)}"
    if specialist.groups:
        yield f"only for: {', '.join(specialist.groups)}"


def _plain(text: str) -> str:
    return " ".join("".join(sign if sign.isprintable() else " " for sign in redact(text)).split())


def _columns(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(sign) in "WF" else 1 for sign in text)


def _size(node: Node) -> Point:
    return max(map(_columns, node.lines)) * CHARACTER + 28, len(node.lines) * LINE + 13
