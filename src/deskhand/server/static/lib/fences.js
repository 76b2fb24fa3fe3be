// Find places of a Markdown text again in what was rendered from it. Each is fenced with characters that no text uses.

const [OPEN, CLOSE] = ["\ufdd0", "\ufdd1"];

/** `spans` are `[start, end]` in order, and count Unicode characters. */
export function fenced(text, spans) {
  const signs = [...text.replace(/[\ufdd0\ufdd1]/g, "\ufffd")];
  for (const [start, end] of spans.filter(([start]) => start < signs.length)) {
    signs[start] = OPEN + signs[start];
    signs[Math.min(end, signs.length) - 1] += CLOSE;
  }
  return signs.join("");
}

export const unfenced = (text) => text.replace(/[\ufdd0\ufdd1]/g, "");

/** `make(index)` gives the element for a span. If markup splits a span, its first part is wrapped. */
export function wrapFenced(root, make) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const nodes = [];
  while (walker.nextNode()) nodes.push(walker.currentNode);
  let index = 0;
  for (const node of nodes.filter(({ data }) => data !== unfenced(data))) {
    const [before, ...spans] = node.data.split(OPEN);
    const parts = spans.flatMap((span) => {
      const [inside, ...after] = span.split(CLOSE);
      const element = make(index++);
      if (node.parentElement.closest("a")) return unfenced(span); // A link cannot hold a button.
      element.append(inside);
      return [element, after.join("")];
    });
    node.replaceWith(unfenced(before), ...parts);
  }
}
