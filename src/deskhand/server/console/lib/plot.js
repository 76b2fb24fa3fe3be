// Stacked bar charts. They are made of plain HTML elements, so they follow the theme and the width of the page.

import { h } from "./dom.js";

/**
 * Return a chart with one bar for each row. Each series is `{label, tone, value(row)}`. If `upright`, the bars are
 * vertical, which suits days. Otherwise they are horizontal, and each is labelled with `name(row)`. The caller must
 * also show the same figures in a table, for people who cannot see the chart.
 */
export function plot({ title, rows, name, series, format, upright }) {
  const total = (row) => series.reduce((sum, { value }) => sum + value(row), 0);
  const most = Math.max(0, ...rows.map(total));
  function bar(row) {
    const parts = series.filter(({ value }) => value(row) > 0);
    const told = parts.map(({ label, value }) => `${label ?? title}: ${format(value(row))}`);
    const stack = h(
      "span.stack",
      { title: [name(row), ...told].join("\n") },
      parts.map((each) => part(each, row)),
    );
    return upright ? stack : [h("span.one-line", name(row)), stack, h("span", format(total(row)))];
  }
  function part({ tone, value }, row) {
    const element = h(`span.${tone}`);
    element.style.flexBasis = `${(100 * value(row)) / most}%`;
    return element;
  }
  const legend = series.map(({ label, tone }) => label && h("span", h(`span.swatch.${tone}`), label));
  return h(
    "figure.plot",
    h("figcaption", title),
    h(
      "div",
      { role: "img", "aria-label": title },
      upright && h("p.scale", format(most)),
      h(upright ? "div.columns" : "div.lines", rows.map(bar)),
      upright && h("p.axis", h("span", name(rows[0])), rows.length > 1 && h("span", name(rows.at(-1)))),
    ),
    h("p.legend", legend),
  );
}
