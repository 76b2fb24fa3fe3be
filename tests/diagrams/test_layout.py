from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from deskhand.diagrams.layout import NodeBox, arrange

node = st.integers(0, 7)
sizes = st.lists(st.tuples(st.integers(20, 200), st.integers(20, 80)), min_size=8, max_size=8)
edges = st.lists(st.tuples(node, node).filter(lambda edge: edge[0] != edge[1]), unique=True, max_size=16)


def touches(box, x, y):
    return abs(x - box.x) <= box.width / 2 and abs(y - box.y) <= box.height / 2


@given(sizes, edges)
def test_boxes_fit_and_never_overlap_and_each_edge_touches_only_its_own_two(sizes, edges):
    boxes = {number: NodeBox(*size) for number, size in enumerate(sizes)}
    layout = arrange(boxes, edges)
    for box in boxes.values():
        assert box.width / 2 < box.x < layout.size[0] - box.width / 2
        assert box.height / 2 < box.y < layout.size[1] - box.height / 2
    for one, other in combinations(boxes.values(), 2):
        assert one.y != other.y or abs(one.x - other.x) > (one.width + other.width) / 2
    for edge, route in zip(edges, layout.routes, strict=True):
        assert tuple(number for point in route for number, box in boxes.items() if touches(box, *point)) == edge


def test_a_node_that_only_leads_back_sits_on_the_way_up():
    boxes = {name: NodeBox(50, 20) for name in ("write", "draft", "check", "retry")}
    arrange(boxes, [("write", "draft"), ("draft", "check"), ("check", "retry"), ("retry", "write")])
    assert boxes["write"].y < boxes["draft"].y == boxes["retry"].y < boxes["check"].y
