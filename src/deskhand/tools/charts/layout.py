"""Draw a chart: place the marks and labels of bars, lines and pies on a canvas."""

import math
from collections.abc import Iterator
from itertools import groupby

from deskhand.core.evidence import Chart
from deskhand.tools.charts.arguments import MAX_BARS, DrawChart
from deskhand.tools.charts.canvas import COLOURS, MARGIN, WIDTH, Axis, Canvas, in_full, in_short, text_width, wrap

PLOT_HEIGHT = 260
DASHES = ("none", "7 4", "2 4", "10 4 2 4")


def draw(chart: DrawChart) -> Chart:
    title = chart.title or ", ".join(filter(None, (each.name for each in chart.series))) or "Chart"
    canvas = Canvas()
    for line in wrap(title, (WIDTH - 2 * MARGIN) * 12 / 17.5, lines=2):
        canvas.y += 22
        canvas.text(MARGIN, canvas.y, line, font_size=16, font_weight=600)
    if chart.kind != "pie" and any(each.name not in ("", title) for each in chart.series):
        _legend(canvas, chart)
    canvas.y += 26
    slot = (WIDTH - 100) / len(chart.labels)
    fits_beneath = slot >= max(16 * len(chart.series), *(text_width(label) + 6 for label in chart.labels))
    {"pie": _pie, "line": _vertical, "bar": _vertical if fits_beneath else _horizontal}[chart.kind](canvas, chart)
    return Chart(title=title, untitled=not chart.title, svg=canvas.svg(title, _description(chart)))


def _legend(canvas: Canvas, chart: DrawChart) -> None:
    x = float(WIDTH)
    for at, each in enumerate(chart.series):
        [name] = wrap(each.name, 260, lines=1)
        if x + text_width(name) + 26 > WIDTH - MARGIN:
            x, canvas.y = MARGIN, canvas.y + 22
        look = _stroke(at) if chart.kind == "line" else {"stroke": COLOURS[at], "stroke_width": 10}
        canvas.add("path", "", "", d=f"M{x:.1f} {canvas.y - 4}h20", **look)
        canvas.text(x + 26, canvas.y, name)
        x += text_width(name) + 44


def _vertical(canvas: Canvas, chart: DrawChart) -> None:
    """Draw a line chart, or a chart of vertical bars whose labels fit beneath them."""
    axis, count = Axis(chart.numbers, from_zero=chart.kind == "bar"), len(chart.labels)
    left, bottom = MARGIN + 8 + max(text_width(in_full(tick)) for tick in axis.ticks), canvas.y + PLOT_HEIGHT
    slot = (WIDTH - MARGIN - left) / count
    xs = [left + slot * (at + 0.5) for at in range(count)]

    def y(value: float) -> float:
        return bottom - PLOT_HEIGHT * axis.share(value)

    for tick in axis.ticks:
        canvas.rule(left, y(tick), WIDTH - MARGIN, y(tick), zero=tick == 0)
        canvas.text(left - 8, y(tick) + 4, in_full(tick), "end")
    thickness = min(56, slot * 0.76 / len(chart.series))
    room = slot if len(chart.series) == 1 else thickness if chart.kind == "bar" else 0
    shows_values = all(text_width(in_short(value)) <= room - 2 for value in chart.numbers)
    if chart.kind == "line":
        for number, each in enumerate(chart.series):
            points = ("" if v is None else f"{x:.1f} {y(v):.1f}" for x, v in zip(xs, each.values, strict=True))
            path = "".join("M" + "L".join(run) for present, run in groupby(points, bool) if present)
            canvas.add("path", "", "", d=path, fill="none", stroke_linejoin="round", **_stroke(number))
    for at, number, value, tip in _points(chart):
        x, below = xs[at], value < 0
        if chart.kind == "bar":
            x += thickness * (number - (len(chart.series) - 1) / 2)
            top, height = min(y(value), y(0)), abs(y(value) - y(0))
            box = {"x": x - thickness / 2 + 1, "y": top, "width": thickness - 2, "height": height}
            canvas.add("rect", "", tip, **box, rx=2, fill=COLOURS[number])
        else:
            around = [v for v in chart.series[number].values[max(0, at - 1) : at + 2] if v is not None]
            below = value < sum(around) / len(around)
            if count <= 40 or len(around) == 1:
                canvas.add("circle", "", tip, cx=x, cy=y(value), r=3.5, fill=COLOURS[number])
        if shows_values:
            canvas.text(x, y(value) + (17 if below else -8), in_short(value), "middle")
    every = math.ceil(min(110, max(map(text_width, chart.labels)) + 14) / slot)
    canvas.y = bottom = bottom + 12 * shows_values
    for x, label in zip(xs[::every], chart.labels[::every], strict=True):
        for row, line in enumerate(wrap(label, min(slot * every - 4, 300), lines=3)):
            canvas.text(
                min(max(x, text_width(line) / 2), WIDTH - text_width(line) / 2), bottom + 20 + 15 * row, line, "middle"
            )
            canvas.y = max(canvas.y, bottom + 20 + 15 * row)


def _horizontal(canvas: Canvas, chart: DrawChart) -> None:
    """Draw horizontal bars. With many or long labels, a row for each means that none is dropped or rotated."""
    low, high = min([0, *chart.numbers]), max([0, *chart.numbers])
    labels = [wrap(label, 210, lines=2) for label in chart.labels]
    edge = MARGIN + max(text_width(line) for lines in labels for line in lines)
    left = edge + 10 + max((text_width(in_short(value)) + 5 for value in chart.numbers if value < 0), default=0)
    right = WIDTH - MARGIN - max((text_width(in_short(value)) for value in chart.numbers if value >= 0), default=0)
    slot = max(16 * len(chart.series), 15 * max(map(len, labels))) + 8
    top, bottom = canvas.y - 8, canvas.y - 8 + slot * len(labels)

    def x(value: float) -> float:
        return left + (right - left) * (value - low) / (high - low or 1)

    canvas.rule(x(0), top, x(0), bottom, zero=True)  # Each bar has its figure, so no grid is needed.
    for at, lines in enumerate(labels):
        for row, line in enumerate(lines):
            canvas.text(edge, top + slot * (at + 0.5) + 15 * (row - len(lines) / 2) + 12, line, "end")
    for at, number, value, tip in _points(chart):
        y = top + slot * (at + 0.5) + 16 * (number - len(chart.series) / 2)
        box = {"x": min(x(value), x(0)), "y": y + 1, "width": abs(x(value) - x(0)), "height": 14}
        canvas.add("rect", "", tip, **box, rx=2, fill=COLOURS[number])
        canvas.text(x(value) + (-5 if value < 0 else 5), y + 12, in_short(value), "end" if value < 0 else "start")
    canvas.y = bottom


def _pie(canvas: Canvas, chart: DrawChart) -> None:
    slices = [(chart.labels[at], value) for at, _, value, _ in _points(chart)]
    if len(slices) > len(COLOURS):
        slices.sort(key=lambda each: -each[1])
        rest = slices[len(COLOURS) - 1 :]
        slices[len(COLOURS) - 1 :] = [(f"… (+{len(rest)})", sum(value for _, value in rest))]
    total, radius = sum(value for _, value in slices), 110
    cx, cy, turn = MARGIN + radius + 5, canvas.y + radius, 0.0

    def rim(share: float) -> str:
        return f"{cx + radius * math.sin(math.tau * share):.2f} {cy - radius * math.cos(math.tau * share):.2f}"

    if not total:
        canvas.add("circle", cx=cx, cy=cy, r=radius, fill="none", stroke="#7d8894", stroke_dasharray="4 4")
    for at, (label, value) in enumerate(slices):
        share = value / total if total else 0
        figure = f"{in_short(value)} ({share:.1%})" if total else "0"
        if share:
            # The arc is drawn in two halves, since one SVG arc cannot make a whole circle.
            arcs = "".join(f"A{radius} {radius} 0 0 1 {rim(turn + share * part)}" for part in (0.5, 1))
            path = f"M{rim(turn)}{arcs}" + (f"L{cx} {cy}Z" if share < 1 else "Z")
            canvas.add("path", "", f"{label}: {figure}", d=path, fill=COLOURS[at], stroke="#fff", class_="slice")
        turn += share
        y, x = cy + 28 * (at - (len(slices) - 1) / 2), cx + radius + 30
        canvas.add("rect", x=x, y=y - 6, width=12, height=12, rx=2, fill=COLOURS[at])
        canvas.text(x + 20, y + 4, wrap(label, WIDTH - MARGIN - x - 30 - text_width(figure), lines=1)[0])
        canvas.text(WIDTH - MARGIN, y + 4, figure, "end")
    canvas.y = cy + radius


def _points(chart: DrawChart) -> Iterator[tuple[int, int, float, str]]:
    """Yield the label's index, the series' index, the value and the tooltip of each point."""
    for number, each in enumerate(chart.series):
        for at, value in enumerate(each.values):
            if value is not None:
                yield at, number, value, f"{', '.join(filter(None, (chart.labels[at], each.name)))}: {in_full(value)}"


def _description(chart: DrawChart) -> str:
    """Return the chart's data as text, for screen readers."""
    tips = [tip for *_, tip in _points(chart)]
    return "; ".join(tips if len(tips) <= MAX_BARS else [*tips[:20], "…", *tips[-20:]])


def _stroke(number: int) -> dict[str, object]:
    """Return a line's style. Lines differ in their dashes too, for readers who cannot tell the colours apart."""
    return {"stroke": COLOURS[number], "stroke_width": 2, "stroke_dasharray": DASHES[number % len(DASHES)]}
