"""Place a directed graph in layers from top to bottom. A loop's edge runs back up beside the others."""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean

GAP, LAYER_GAP, MARGIN, PORT_GAP = 22, 44, 16, 14

Point = tuple[float, float]
Edge = tuple[Hashable, Hashable]


@dataclass(eq=False)
class NodeBox:
    """The box of a node. A box with no size is a bend in an edge. `x` and `y` are its centre."""

    width: float = 0
    height: float = 0
    x: float = 0
    y: float = 0


@dataclass(frozen=True)
class Arrangement:
    size: Point
    routes: list[list[Point]]
    """For each edge, the end points of its curves. Between two curves, the edge runs straight through a layer."""


def arrange(boxes: Mapping[Hashable, NodeBox], edges: Sequence[Edge]) -> Arrangement:
    """Set each box's position, and return the routes of the edges. The flow starts at the first box."""
    back_edges = _back_edges(list(boxes), edges)
    downward = [(edge[1], edge[0]) if edge in back_edges else edge for edge in edges]
    above = {node: [source for source, target in downward if target == node] for node in boxes}
    rank: dict[Hashable, int] = {}
    for node in TopologicalSorter(above).static_order():
        rank[node] = max((rank[source] + 1 for source in above[node]), default=0)

    layers = [[boxes[node] for node in boxes if rank[node] == level] for level in range(max(rank.values()) + 1)]
    chains = []
    for source, target in downward:
        bends = {level: NodeBox() for level in range(rank[source] + 1, rank[target])}
        for level, bend in bends.items():
            layers[level].append(bend)
        chains.append([boxes[source], *bends.values(), boxes[target]])

    for node, box in boxes.items():
        most = max(sum(edge[end] == node for edge in downward) for end in (0, 1))
        box.width = max(box.width, (most + 1) * PORT_GAP)
    _spread(layers, chains)
    size = _stack(layers)
    routes = _routes(chains)
    return Arrangement(
        size, [route[::-1] if edge in back_edges else route for edge, route in zip(edges, routes, strict=True)]
    )


def _back_edges(nodes: list[Hashable], edges: Sequence[Edge]) -> set[Edge]:
    """Return the edges that must point up, so that all the others can point down."""
    seen, back_edges = set(), set()

    def visit(path: list[Hashable]) -> None:
        seen.add(path[-1])
        for edge in edges:
            if edge[0] == path[-1] and edge[1] in path:
                back_edges.add(edge)
            elif edge[0] == path[-1] and edge[1] not in seen:
                visit([*path, edge[1]])

    for node in nodes:
        if node not in seen:
            visit([node])
    returning = set()
    for node in nodes:  # A node that only leads back belongs on the way up, not at the bottom.
        into, out = ([edge for edge in edges if edge[end] == node] for end in (1, 0))
        if len(into) == len(out) == 1 and out[0] in back_edges and into[0][0] != out[0][1]:
            returning.add(into[0])
    return back_edges | returning


def _spread(layers: list[list[NodeBox]], chains: list[list[NodeBox]]) -> None:
    """Set each box's `x`. Sweep down and up the layers, pulling each box towards its neighbours in the previous one."""
    above, below = defaultdict(list), defaultdict(list)
    for upper, lower in (link for chain in chains for link in pairwise(chain)):
        above[lower].append(upper)
        below[upper].append(lower)
    for order, neighbours in [(layers, above), (layers[::-1], below)] * 4 + [(layers, above)]:
        for layer in order:
            wanted = {box: fmean(other.x for other in neighbours[box] or [box]) for box in layer}
            layer.sort(key=wanted.__getitem__)
            # Push the boxes apart once to the right and once to the left. The mean has no overlaps, and no bias.
            right, left = dict(wanted), dict(wanted)
            for first, second in pairwise(layer):
                right[second] = max(right[second], right[first] + (first.width + second.width) / 2 + GAP)
            for first, second in pairwise(reversed(layer)):
                left[second] = min(left[second], left[first] - (first.width + second.width) / 2 - GAP)
            for box in layer:
                box.x = (left[box] + right[box]) / 2


def _stack(layers: list[list[NodeBox]]) -> Point:
    shift = MARGIN - min(layer[0].x - layer[0].width / 2 for layer in layers)
    top: float = MARGIN
    for layer in layers:
        height = max(box.height for box in layer)
        for box in layer:
            box.x, box.y, box.height = box.x + shift, top + height / 2, height
        top += height + LAYER_GAP
    return max(layer[-1].x + layer[-1].width / 2 for layer in layers) + MARGIN, top - LAYER_GAP + MARGIN


def _routes(chains: list[list[NodeBox]]) -> list[list[Point]]:
    """Return each edge's points.

    Edges that share a side of a box fan out along it, in the order of their other ends.
    """
    sides = defaultdict(list)
    for number, chain in enumerate(chains):
        for upper, lower in pairwise(chain):
            sides[upper, 1].append((lower.x, number))
            sides[lower, -1].append((upper.x, number))

    def port(box: NodeBox, side: int, number: int) -> Point:
        order = [each for _, each in sorted(sides[box, side])]
        return box.x + (order.index(number) - (len(order) - 1) / 2) * PORT_GAP, box.y + side * box.height / 2

    return [
        [point for upper, lower in pairwise(chain) for point in (port(upper, 1, number), port(lower, -1, number))]
        for number, chain in enumerate(chains)
    ]
