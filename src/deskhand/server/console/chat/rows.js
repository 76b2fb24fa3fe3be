// The rows of a query, as its evidence holds them. A value is shown as it is, and is never read as Markdown.

import { h } from "../lib/dom.js";
import { dataTable } from "../lib/parts.js";

const CELL = /(?<=\| )(?:\\.|[^|\\])*?(?= \|)/g;
const MOST_VALUES = 200;

const unescaped = (text) => text.replace(/\\([|\\])/g, "$1");

/** Its lines, each with where it starts, and its cells if it is a row. */
function lines(excerpt) {
  return [...excerpt.matchAll(/.+/g)]
    .filter(([text]) => !/^\|(?:---\|)+$/.test(text))
    .map(({ 0: text, index }) => ({ text, index, cells: text.startsWith("| ") && [...text.matchAll(CELL)] }));
}

/** `show(text, start, tidy)` makes the node for a piece of the excerpt. */
export function queryResult(excerpt, show) {
  const all = lines(excerpt);
  const [head, ...rows] = all
    .filter(({ cells }) => cells)
    .map(({ cells, index }) => cells.map((cell) => show(cell[0], index + cell.index, unescaped)));
  const notes = all.filter(({ cells }) => !cells).map(({ text, index }) => h("p", show(text, index)));
  return h("div.prose", notes, head && dataTable(head, rows));
}

/** The values of the cited rows that the answer repeats, and that Markdown could take for its own signs. */
export function valuesIn(sources, answer) {
  const rows = sources.filter(({ kind }) => kind === "sql").flatMap(({ excerpt }) => lines(excerpt));
  const values = new Set(rows.flatMap(({ cells }) => (cells || []).map(([text]) => unescaped(text))));
  const risky = (value) => /[*_~`\\$&]/.test(value) && /[\p{L}\p{N}]/u.test(value) && value.length <= 400;
  return [...values].filter((value) => risky(value) && answer.includes(value)).slice(0, MOST_VALUES);
}
