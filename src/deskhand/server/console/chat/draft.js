// The draft of an answer while it streams in. It is rendered as Markdown a few times a second, and any text that has
// arrived since then is appended as plain text.

import { fill, h } from "../lib/dom.js";
import { languageOf, t } from "../lib/i18n.js";
import { markdown } from "../lib/markdown.js";

const PAUSE = 400;

export function draftView() {
  const [body, tail] = [h("div"), h("span.plain-text")];
  const element = h("div.draft", { hidden: true }, h("p.label", t("Draft, not yet checked")), body);
  let [text, parsed, parsing] = ["", null, false];

  function place(prose, upTo) {
    ([...prose.querySelectorAll("p, td, h3, h4, pre code")].at(-1) ?? prose).append(tail);
    fill(body, prose);
    parsed = upTo;
  }

  async function parse() {
    parsing = true;
    while (parsed !== text && element.isConnected) {
      const asked = text;
      const prose = await markdown(asked, { cite: (id) => h("span.cite", id) });
      if (text.startsWith(asked)) place(prose, asked);
      tail.textContent = text.slice(parsed.length);
      await new Promise((resolve) => setTimeout(resolve, PAUSE));
    }
    parsing = false;
  }

  function show(draft) {
    text = draft;
    if (!text.startsWith(parsed)) place(h("div.prose"), "");
    tail.textContent = text.slice(parsed.length);
    element.hidden = !text;
    body.lang = languageOf(text) ?? document.documentElement.lang;
    if (!parsing) parse();
  }

  place(h("div.prose"), "");
  return { element, show };
}
