// Small elements that many views use, such as badges, links and tables.

import { h } from "./dom.js";
import { t } from "./i18n.js";
import { icon } from "./icons.js";

export const badge = (tone, sign, label) => h(`span.badge.${tone}`, icon(sign), label);
export const codeBlock = (text) => h("pre", h("code", text));
export const facts = (...items) =>
  h(
    "p.facts",
    items.map((item) => item && h("span", item)),
  );

/** Return a link that opens in a new tab, or null unless `href` is an http, https or mailto URL. */
export function link(href, ...label) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return null;
  return h("a", { href, title: href, target: "_blank", rel: "noopener noreferrer" }, label);
}

/** Wrap a table or a formula so that it scrolls sideways if it is too wide. The keyboard can scroll it too. */
export function scroller(content, ...more) {
  const label = content.localName === "math" ? t("Formula") : t("Table");
  return h("div.scroller", { tabindex: 0, role: "group", "aria-label": label }, content, more);
}

/** Return a table whose cells are shown verbatim. `marked` has the indexes of the rows to highlight. */
export function dataTable(columns, rows, marked = []) {
  const isFigure = (cell) => !cell || /^[-+−(]?\p{Sc}? ?\d[\d.,\s]*(?:%|\)|\p{Sc}|\p{L}{1,3})?$|^–$/u.test(cell);
  const ends = columns.map((_, at) => at > 0 && rows.every((row) => isFigure(row[at]?.textContent ?? row[at])));
  const cell = (tag, content, at) => h(tag, { class: ends[at] && "end" }, content);
  const head = h(
    "tr",
    columns.map((name, at) => cell(name ? "th" : "td", name, at)),
  );
  const line = (row, place) =>
    h(
      "tr",
      { class: marked.includes(place) && "cited" },
      row.map((content, at) => cell("td", content, at)),
    );
  return scroller(h("table", columns.some(Boolean) && h("thead", head), h("tbody", rows.map(line))));
}

/**
 * Make an inline element act as a button. A real `button` allows a line break after it, which can leave the full stop
 * that follows alone on the next line.
 */
export function pressable(element, label, press) {
  const onPress = (event) => {
    event.preventDefault();
    press();
  };
  for (const attribute of Object.entries({ role: "button", tabindex: 0, "aria-label": label, title: label }))
    element.setAttribute(...attribute);
  element.addEventListener("click", onPress);
  element.addEventListener("keydown", (event) => (event.key === "Enter" || event.key === " ") && onPress(event));
  return element;
}
