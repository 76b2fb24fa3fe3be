// Reads the table of rows in evidence of the kinds `sql` and `table`. Values are shown verbatim, and not as Markdown.

import { h } from "../lib/dom.js";
import { dataTable } from "../lib/parts.js";

const CELL = /(?<=\| )(?:\\.|[^|\\])*?(?= \|)/g;
const MOST_VALUES = 200;

const unescaped = (text) => text.replace(/\\([|\\])/g, "$1");

/** Return the excerpt's lines, each with the `index` at which it starts, and its `cells` if it is a table row. */
function lines(excerpt) {
  return [...excerpt.matchAll(/.+/g)]
    .filter(([text]) => !/^\|(?:---\|)+$/.test(text))
    .map(({ 0: text, index }) => ({ text, index, cells: text.startsWith("| ") && [...text.matchAll(CELL)] }));
}

/**
 * Render the excerpt as notes and a table. `show(text, start, tidy)` returns the node for the piece of the excerpt that
 * begins at the index `start`, and `tidy` removes a cell's escapes.
 */
export function queryResult(excerpt, show) {
  const all = lines(excerpt);
  const [head, ...rows] = all
    .filter(({ cells }) => cells)
    .map(({ cells, index }) => cells.map((cell) => show(cell[0], index + cell.index, unescaped)));
  const notes = all.filter(({ cells }) => !cells).map(({ text, index }) => h("p", show(text, index)));
  return h("div.prose", notes, head && dataTable(head, rows));
}

/** Return the values of the cited rows that the answer repeats, and that contain Markdown's special characters. */
export function valuesIn(sources, answer) {
  const rows = sources
    .filter(({ kind }) => kind === "sql" || kind === "table")
    .flatMap(({ excerpt }) => lines(excerpt));
  const values = new Set(rows.flatMap(({ cells }) => (cells || []).map(([text]) => unescaped(text))));
  const risky = (value) => /[*_~`\\$&]/.test(value) && /[\p{L}\p{N}]/u.test(value) && value.length <= 400;
  return [...values].filter((value) => risky(value) && answer.includes(value)).slice(0, MOST_VALUES);
}
