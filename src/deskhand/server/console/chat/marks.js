// Highlights the figures and sentences of an answer that the check could not confirm. The marks are put on the rendered
// text, so one can span bold words and citations.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

export function markDoubts(prose, unverified, doubted) {
  for (const words of doubted) {
    if (words.trim()) mark(prose, loosely(words), "doubted", t("The check doubts this"));
  }
  for (const figure of unverified) {
    const whole = `(?<![0-9][.,]?)${loosely(figure)}${/\d$/.test(figure) ? "(?![.,]?[0-9])" : ""}`;
    mark(prose, whole, "unverified", t("Not found in the evidence"));
  }
}

/**
 * Return a regex source that matches the text in its NFKD form, with any spacing. The check normalizes text, so it may
 * write a space or a digit differently from the answer.
 */
function loosely(text) {
  const signs = [...text.normalize("NFKD").replace(/\s/g, "")];
  return signs.map((sign) => sign.replace(/[\\^$.*+?()[\]{}|]/, "\\$&")).join("\\s*");
}

function mark(root, pattern, kind, title) {
  const { text, places } = read(root);
  const pieces = [];
  for (const { 0: found, index } of text.matchAll(new RegExp(pattern, "gi"))) {
    const covered = places.slice(index, index + found.length).filter(Boolean);
    for (const [node, within] of Map.groupBy(covered, (place) => place.node)) {
      pieces.push([node, within[0].start, within.at(-1).end]);
    }
  }
  // Work backwards, so that splitting a text node does not shift the offsets that are still to be used.
  for (const [node, start, end] of pieces.reverse()) {
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    range.surroundContents(h(`mark.${kind}`, { title }));
  }
}

/** Return the element's `text` in NFKD form, and `places`, the text node and offsets of each code unit in it. */
function read(root) {
  const places = [];
  let text = "";
  const walker = document.createTreeWalker(root);
  for (let node; (node = walker.nextNode());) {
    if (node instanceof Element && node.matches("p, li, td, th, h3, h4, br, pre, .cite")) text += "\n";
    if (!(node instanceof Text) || node.parentElement.closest(".cite, pre")) continue;
    let start = 0;
    for (const sign of node.data) {
      const from = text.length;
      text += sign.normalize("NFKD");
      places.length = text.length;
      places.fill({ node, start, end: (start += sign.length) }, from);
    }
  }
  return { text, places };
}
