// What the pages other than the chat have in common.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { icon } from "../lib/icons.js";
import { complain } from "../lib/notices.js";

const PAGE = 50;

export function page(title, lead, ...content) {
  const heading = h("h1", { tabindex: -1 }, title);
  const element = h("div.page", h("div.page-column", h("header", heading, lead && h("p.lead", lead)), content));
  return { title, element, focus: () => heading.focus() };
}

export const empty = (sign, text) => h("p.empty", icon(sign), text);

export function tabs(choices, current) {
  const tab = ([href, label], place) => h("a", { href, "aria-current": place === current && "page" }, label);
  return h("div.tabs", choices.map(tab));
}

/** A list that grows on request. `fetch(limit, offset)` gives the next items. */
export async function pagedList(fetch, row, nothing) {
  const rows = h("ul.rows");
  const more = h("button.button.more", { onclick: () => extend().catch(complain) }, t("Show more"));
  async function extend() {
    more.disabled = true;
    const items = await fetch(PAGE, rows.children.length).finally(() => (more.disabled = false));
    rows.append(...items.map((item) => h("li", row(item))));
    more.hidden = items.length < PAGE;
  }
  await extend();
  return rows.children.length ? [rows, more] : nothing;
}
