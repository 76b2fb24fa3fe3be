// Renders Markdown as DOM nodes. The server parses it and sends a tree of `[tag, attributes, ...children]`, so the
// browser never parses any of the text as HTML.

import { api } from "./api.js";
import { fill, h } from "./dom.js";
import { link, scroller } from "./parts.js";

const MATHML = "http://www.w3.org/1998/Math/MathML";
const MOST_TEXTS = 100;
const MOST_CHARACTERS = 150_000;
const PATIENCE = 8;
let waiting = [];

/**
 * Render the text as a `div.prose`. If the server cannot parse it, it is shown as plain text.
 *
 * `cite(n)` returns the node for a citation marker such as `[3]`. `spans` are `[start, end]` ranges of the text, in
 * code points, and `onSpan(element, index)` is called with the element of each. `literals` are strings whose
 * punctuation must not be read as Markdown.
 */
export async function markdown(text, { spans, literals, cite, onSpan } = {}) {
  function build(node, inMath) {
    if (typeof node === "string") return node;
    const [tag, { span, source, ...attributes }, ...rest] = node;
    const children = rest.map((child) => build(child, inMath || tag === "math"));
    if (tag === "cite") return cite?.(source) ?? ` [${source}]`;
    if (tag === "a") return link(attributes.href, children) ?? children;
    const element = inMath || tag === "math" ? mathElement(tag, attributes, children) : h(tag, attributes, children);
    if (span !== undefined) onSpan?.(inMath ? standIn(element) : element, span);
    const whole = tag === "math" ? [element, standIns.splice(0)] : [element];
    return tag === "table" || attributes.display === "block" ? scroller(...whole) : whole;
  }

  /**
   * Return a stand-in element for a span inside a formula. The stand-in is placed after the formula, because keyboards
   * and screen readers cannot reach into one.
   */
  function standIn(number) {
    const twin = h("span.stand-in", { "data-text": number.textContent });
    number.classList.add("proof");
    number.addEventListener("click", () => twin.click());
    standIns.push(twin);
    return twin;
  }

  const standIns = [];
  const tree = await parsed({ text, spans, literals });
  const markers = (part, at) => (at % 2 ? ["cite", { source: Number(part) }] : part);
  const nodes = tree ?? [["p", { class: "plain-text" }, ...text.split(/ ?\[(\d{1,3})\]/).map(markers)]];
  return h(
    "div.prose",
    nodes.map((node) => build(node, false)),
  );
}

export const plainText = async (text) => (await markdown(text, { cite: () => "" })).textContent;

function mathElement(tag, attributes, children) {
  const element = document.createElementNS(MATHML, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return fill(element, children);
}

/** Resolve to the text's tree, or to nothing if the request fails. Texts that are queued together share a request. */
function parsed(source) {
  const size = waiting.reduce((sum, each) => sum + each.source.text.length, source.text.length);
  if (waiting.length === MOST_TEXTS || size > MOST_CHARACTERS) send();
  if (!waiting.length) queueMicrotask(send);
  return new Promise((resolve) => waiting.push({ source, resolve }));
}

async function send() {
  const batch = waiting;
  waiting = [];
  if (!batch.length) return;
  const texts = batch.map(({ source }) => source);
  const trees = await api.post("markdown", { texts }, { patience: PATIENCE }).catch(() => []);
  for (const [at, { resolve }] of batch.entries()) resolve(trees[at]);
}
