// The Markdown that models write, as DOM. HTML in it is text like any other.

import { h } from "./dom.js";
import { unfenced } from "./fences.js";
import { t } from "./i18n.js";
import { inline } from "./inline.js";

const DEEPEST = 8;
const FENCE = /^\s*(`{3,}|~{3,})[^`]*$/;
const HEADING = /^ {0,3}(#{1,6}) +(.*)/;
const RULE = /^ {0,3}([-*_])(?: *\1){2,} *$/;
const QUOTE = /^ {0,3}> ?/;
const ITEM = /^( *)(?:[-*+•]|(\d{1,3})[.)]) +/;
const FIGURE = /^[*(]*[-+−]?\p{Sc}? ?\d[\d.,\s]*(?:%|\p{Sc}|\p{L}{1,7})?[*)]*(?: ?\[\d+\])*$/u;

/** `cite` makes the node for a marker such as `[3]`. Without it, markers stay as they are. */
export function markdown(text, cite) {
  return h("div.prose", blocks(text.replaceAll("\t", "    ").split(/\r\n?|\n/), { cite, depth: 0 }));
}

export function codeBlock(text) {
  return h("pre", h("code", text));
}

/** Each reader takes the lines and a position, and gives `[node, next position]` if the block there is its kind. */
function blocks(lines, context) {
  const readers = context.depth < DEEPEST ? [code, heading, rule, quote, list, table] : [];
  const nodes = [];
  let paragraph = [];
  const flush = () => {
    if (paragraph.length) nodes.push(h("p", inline(paragraph.join("\n"), context.cite)));
    paragraph = [];
  };
  for (let at = 0; at < lines.length;) {
    const found = readers.reduce((found, read) => found || read(lines, at, context), null);
    if (found || !lines[at].trim()) flush();
    else paragraph.push(lines[at].trim());
    if (found) nodes.push(found[0]);
    at = found ? found[1] : at + 1;
  }
  flush();
  return nodes;
}

const nested = (lines, context) => blocks(lines, { ...context, depth: context.depth + 1 });
const indent = (line) => line.search(/[^ ]|$/);

function until(lines, at, ends) {
  while (at < lines.length && !ends(lines[at])) at++;
  return at;
}

function code(lines, at) {
  const fence = FENCE.exec(lines[at])?.[1];
  if (!fence) return null;
  const end = until(lines, at + 1, (line) => line.trim().startsWith(fence));
  return [codeBlock(lines.slice(at + 1, end).join("\n")), end + 1];
}

function heading(lines, at, { cite }) {
  const found = HEADING.exec(lines[at]);
  return found && [h(found[1].length < 4 ? "h3" : "h4", inline(found[2], cite)), at + 1];
}

function rule(lines, at) {
  return RULE.test(lines[at]) && [h("hr"), at + 1];
}

function quote(lines, at, context) {
  const end = until(lines, at, (line) => !QUOTE.test(line));
  const quoted = lines.slice(at, end).map((line) => line.replace(QUOTE, ""));
  return end > at && [h("blockquote", nested(quoted, context)), end];
}

function list(lines, at, context) {
  const first = ITEM.exec(lines[at]);
  if (!first) return null;
  const outside = (line) => line.trim() && indent(line) < first[1].length + 2;
  const items = [];
  for (let item = first; item && !item[2] === !first[2]; item = ITEM.exec(lines[at] ?? "")) {
    const width = item[0].length;
    const end = until(lines, at + 1, outside);
    const rest = lines.slice(at + 1, end).map((line) => line.slice(Math.min(width, indent(line))));
    // A model's own numbers are kept: an answer may refer to them.
    items.push(h("li", { value: item[2] }, nested([lines[at].slice(width), ...rest], context)));
    at = end;
  }
  return [h(first[2] ? "ol" : "ul", items), at];
}

function table(lines, at, { cite }) {
  if (!lines[at].includes("|") || !lines[at + 1]?.includes("|")) return null;
  const [head, rules] = [cells(lines[at]), cells(lines[at + 1])];
  if (!rules.every((cell) => /^:?-+:?$/.test(cell))) return null;
  const end = until(lines, at + 2, (line) => !line.includes("|"));
  const rows = lines.slice(at + 2, end).map(cells);
  const alignments = rules.map((rule, column) => {
    if (rule.endsWith(":")) return rule.startsWith(":") ? "centre" : "end";
    const figures = rows.every((row) => !row[column] || FIGURE.test(unfenced(row[column])));
    return column > 0 && rows.length && figures && "end";
  });
  const line = (tag, row) =>
    h(
      "tr",
      row.map((cell, n) => h(tag, { class: alignments[n] }, inline(cell, cite))),
    );
  const grid = h(
    "table",
    h("thead", line("th", head)),
    h(
      "tbody",
      rows.map((row) => line("td", row)),
    ),
  );
  return [h("div.scroller", { tabindex: 0, role: "group", "aria-label": t("Table") }, grid), end];
}

function cells(line) {
  const inner = line.trim().replace(/^\||(?<!\\)\|$/g, "");
  return inner.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll("\\|", "|"));
}
